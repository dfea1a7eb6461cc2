"""What is kept between fights: the clock, and the last fight's loot."""

from bot.rules.state.ability import Item
from bot.rules.state.model import Id, Model, Name, many
from bot.text import limits


class Find(Model):
    """Something that the last fight's foes left. Only a GM knows of it."""

    id: Id
    item: Item
    carrier: Name
    at_hand: bool = False  # It is no weapon, and its carrier lies in sight.


class Downtime(Model):
    clock: Id = 0  # The seconds that have passed in the campaign.
    loot: list[Find] = many(limits.LOOT)
