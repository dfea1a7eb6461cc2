"""Lists of items, taking from the stash, and the GM's list of loot."""

from collections.abc import Sequence

from bot.rules.engine.campaign.items import describe
from bot.rules.state import ability
from bot.rules.state.downtime import Find
from bot.text.wording import shorten, times
from bot.views.kit.card import (
    MENU_OPTIONS,
    Blank,
    Button,
    Card,
    Control,
    Form,
    Item,
    Menu,
    encode,
    menus,
    paged,
)
from bot.views.kit.markup import aside, bold, escape

_LINE = 150


def item_list(holders: Sequence[tuple[str, Sequence[str]]]) -> Card:
    lines = []
    for name, held in holders:
        lines += [bold(name), *(map(escape, held) if held else [aside("Nothing")])]
    return Card(lines, private=True)


def stash_menu(campaign: int, stash: Sequence[ability.Item]) -> list[Control]:
    items = [Item(each.name, each.name, each.does or f"{each.count:,} there") for each in stash]
    return menus("Take from the stash…", encode("take", campaign), items, most=4)


def how_many(campaign: int, pile: ability.Item, sharers: int) -> Card:
    share = pile.count // max(1, sharers)
    counts = {share: f"A share ({share:,})", 1: "One", pile.count: f"All {pile.count:,}"}
    controls: list[Control] = [
        Button(counts[count], encode("takes", campaign, pile.key, count))
        for count in sorted(counts)
        if count
    ]
    controls.append(Button("Another number", encode("takeask", campaign, pile.key)))
    if share and sharers > 1:
        controls.append(Button("Split it", encode("split", campaign, pile.key, pile.count)))
    return Card([f"How many of {bold(pile.name)}?"], controls, private=True)


def count_form(campaign: int, pile: ability.Item) -> Form:
    blank = Blank("count", "How many", f"Up to {pile.count:,}", required=True, length=15)
    return Form("Take from the stash", encode("taken", campaign, pile.key), [blank])


def _carrier(find: Find) -> str:
    is_elsewhere = not find.at_hand and find.item.weapon is None
    return find.carrier + " (no body to search)" * is_elsewhere


def loot(campaign: int, finds: Sequence[Find], page: int) -> Card:
    """Its menu has the finds of its page."""
    if not finds:
        return Card(["There is no loot. It lasts from a fight's end to the next."], private=True)
    lines = [escape(shorten(f"{_carrier(each)}: {describe(each.item)}", _LINE)) for each in finds]
    card = paged(Card(list(lines), private=True), page, campaign, "loots")
    shown = [each for each, line in zip(finds, lines, strict=True) if line in card.lines]
    items = [Item(times(e.item.name, e.item.count), str(e.id), _carrier(e)) for e in shown]
    for at in range(0, len(items), MENU_OPTIONS)[:3]:
        some = items[at : at + MENU_OPTIONS]
        card.controls.append(Menu("They find…", encode("finds", campaign, at), some, len(some)))
    card.lines.append(aside("What is found goes to the stash."))
    if any(each.at_hand for each in finds):
        card.lines[-1] += " Searching finds what the fallen carried, but for their weapons."
        card.controls.append(Button("Search the bodies", encode("finds", campaign), "primary"))
    return card
