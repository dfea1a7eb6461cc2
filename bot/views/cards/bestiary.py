"""The GM's saved foes and encounters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.engine.view_records import Sheet
from bot.rules.state.prep import Squad
from bot.text.wording import counted, listed, quote, shorten
from bot.views.kit.card import Accent, Card, Item, Menu, add_search_pages, encode, last_page
from bot.views.kit.gauges import maximums
from bot.views.kit.markup import aside, bold, dotted, escape, heading

FOES_A_PAGE = 12
_MOST_SAID = 5


class FoePage(NamedTuple):
    """One page of the foes that a search found."""

    search: str
    number: int  # From 0.
    found: int
    saved: Sequence[Sheet]
    ready_made: Sequence[Sheet]
    near: bool = False  # No name holds the words, and these are only like them.


def listing(campaign: int, page: FoePage) -> Card:
    card = Card([], private=True, accent=Accent.SECRET)
    if page.near and page.found:
        card.lines.append(escape(f"No name holds {quote(page.search)}. The nearest:"))
    elif page.search:
        card.lines.append(escape(f"{counted(page.found, 'foe')} for {quote(page.search)}."))
    if page.saved:
        card.lines += [heading("Your foes"), *map(_foe_line, page.saved)]
    elif not page.search and not page.number:
        how = "Use `/gm bestiary paste`, `/gm bestiary import` or `/gm bestiary add`."
        card.lines += [heading("Your foes"), f"None yet. {how}"]
    if page.ready_made:
        card.lines += [heading("Ready-made foes"), *map(_foe_line, page.ready_made)]
    last = last_page(page.found, FOES_A_PAGE)
    add_search_pages(card, page.number, last, campaign, "bestiary", page.search)
    if names := [sheet.creature.name for sheet in (*page.saved, *page.ready_made)]:
        items = [Item(name, name) for name in names]
        card.controls.append(Menu("Show a sheet", encode("savedfoe", campaign), items))
    return card


def _foe_line(sheet: Sheet) -> str:
    foe = sheet.creature
    role = "" if foe.role == "foe" else foe.role
    return dotted([bold(foe.name), role, escape(sheet.level_line), maximums(foe.gauges)])


def encounters(
    own: Iterable[tuple[str, Sequence[Squad[Any]]]],
    ready_made: Mapping[str, str],
    battlefields: Mapping[str, str],
) -> Card:
    """`ready_made` has a line about each."""
    lines = [heading("Encounters")]
    for name, squads in own:
        lines.append(
            f"{bold(name)}: {escape(shorten(listed(map(str, squads[:100]), most=20), 700))}"
        )
        if name in battlefields:
            lines.append(aside(escape(shorten(f"Battlefield: {battlefields[name]}", 200))))
        said = [f"Round {e.round}: “{e.say}”" if e.round else f"“{e.say}”" for e in squads if e.say]
        lines += [aside(escape(shorten(words, 120))) for words in said[:_MOST_SAID]]
    if not (has_own := len(lines) > 1):
        lines.append("None yet. Make one with `/gm encounter add`.")
    if ready_made:
        lines.append(heading("Ready-made encounters"))
        lines += [f"{bold(name)}: {escape(blurb)}" for name, blurb in ready_made.items()]
    if has_own or ready_made:
        lines.append(aside("`/combat start` and `/combat add` take an encounter's name."))
    return Card(lines, private=True)
