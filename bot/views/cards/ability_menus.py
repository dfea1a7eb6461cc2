"""Choosing an ability's targets or a reaction."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.player_view import PlayerView
from bot.views.cards import turn
from bot.views.kit.card import Button, Card, Control, Item, encode, menus
from bot.views.kit.markup import bold

_MOST_BUTTONS = 5


class Reaction(NamedTuple):
    creature: int
    name: str
    option: TurnOption


def targets(
    campaign: int, view: PlayerView, creature: int, option: TurnOption, made_in: int
) -> Card:
    menu = turn.target_menu(campaign, view, 0, option)
    menu = menu._replace(id=encode("useon", campaign, creature, option.key, made_in))
    return Card([f"{bold(option.label)}: on whom?"], [menu], private=True)


def reactions(campaign: int, view: PlayerView, offered: Sequence[Reaction]) -> Card:
    """Each is one tap where it can be aimed at the one whose turn it is."""
    assert view.fight
    acting = set(view.acting.members) if view.acting else set()
    items = []
    for creature, name, option in offered:
        likely = [each for each in option.targets if each.id in acting] or option.targets
        target = likely[0] if len(likely) == 1 else None
        label = f"{name}: {option.label}" + (f" → {target.name}" if target else "")
        items.append(
            Item(label, f"{creature} {option.key} {target.id if target else 0}", option.hint)
        )
    controls: list[Control] = menus("React…", encode("reacts", campaign, view.fight.round), items)
    if len(items) <= _MOST_BUTTONS:
        controls = [
            Button(item.label, encode("use", campaign, *item.value.split(), view.fight.round))
            for item in items
        ]
    return Card(["Each creature has one reaction a round."], controls, private=True)
