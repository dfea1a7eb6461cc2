"""What is kept between fights: the clock, the last fight's loot, and how solo play stands."""

from bot.rules.state.ability import Item
from bot.rules.state.model import Count, Id, Model, Name, many
from bot.text import limits


class Find(Model):
    """Something that the last fight's foes left. Only a GM knows of it."""

    id: Id
    item: Item
    carrier: Name
    at_hand: bool = False  # It is no weapon, and its carrier lies in sight.


class Solo(Model):
    """The players run the table, with no GM at hand."""

    wins: Count = 0
    rung: Count = 0  # A win adds one and a loss takes one, and the next fight follows it.
    levels: Count = 0  # Those that are won and not yet taken.
    met: list[Name] = many(limits.COMBATANTS)  # The last fight's kinds of foe.
    rested: bool = True  # Since the last fight.


class Downtime(Model):
    clock: Id = 0  # The seconds that have passed in the campaign.
    loot: list[Find] = many(limits.LOOT)
    solo: Solo | None = None
