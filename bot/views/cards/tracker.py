"""The tracker: the whole fight at a glance."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import CreatureView, SlotView
from bot.views.cards import turn
from bot.views.kit import gauges
from bot.views.kit.card import Accent, Button, Card, Control, encode
from bot.views.kit.markup import (
    DOT,
    PHONE,
    aside,
    bold,
    dotted,
    escape,
    heading,
    narrowed,
    packed,
    pages,
    unmark,
    width,
)
from bot.views.narration import folding

OVER = Card([heading("This fight is over")], accent=Accent.NEUTRAL)

_ROWS = 13  # What a phone shows at once, and an ordinary fight keeps within.
_ORDINARY_SLOTS = 7
_LARGE = 30  # Columns of full-sized text that fit inside the card's frame.
_NAME = 22
_NOTE = 20  # What fits beside a hero's pips.
_TERSE_NAME = 12
_ZONE_LINE = 70  # What two rows hold, once they break between words.
_MOST_NOTES = 12  # Of one slot. Measuring all of a crowd's conditions took too long.
_ROOM = 3800
_MORE = " …"
_Detail = Literal["full", "brief", "tight"]


class _Entry(NamedTuple):
    """One initiative slot: a row in large text, and rows of detail under it."""

    top: str
    details: list[str]
    terse: Sequence[str] = ()  # The details in the fewest words, for when rows must go.


def _name(creatures: Sequence[CreatureView], room: int) -> str:
    """A long name is cut in the middle, so that it keeps its number."""
    name = turn.called(creatures)
    number = name.removeprefix(creatures[0].group) if name.startswith(creatures[0].group) else ""
    return narrowed(name.removesuffix(number), room - len(number)) + number


def title(view: PlayerView) -> str:
    assert view.fight
    if view.fight.phase == "setup":
        return "Getting ready"
    acting = [f for slot in view.order if slot.current for f in slot.creatures if not f.gone]
    phase = {
        "foes": "the foes declare",
        "party": "tactical phase",
        "instants": "the reveal",
        "lull": "a lull",
    }
    doing = _name(acting, 20) if acting else phase.get(view.fight.phase, "")
    words = dotted([f"Round {view.fight.round}", doing])
    return f"{words} to act" if acting and width(f"{words} to act") <= _LARGE else words


def _members(creatures: Sequence[CreatureView]) -> list[str]:
    """How those who are left of a group are doing, by their numbers."""
    having: dict[str, list[str]] = {}
    for each in creatures:
        for state in dict.fromkeys([*each.tags, each.health]):
            having.setdefault(state, []).append(each.name)
    notes = []
    for state, names in having.items():
        if len(names) == len(creatures):
            notes.append(state)
        elif state != gauges.UNHURT:
            numbers = folding.roll_call(names).removeprefix(f"{creatures[0].group} ")
            notes.append(f"{numbers}: {state}")
    return notes


def _notes(slot: SlotView, standing: Sequence[CreatureView], choosing: bool) -> list[str]:
    first = standing[0]
    notes = ["" if first.up else first.health, "delaying" if slot.delayed else ""]
    notes += ["choosing…"] if choosing else dict.fromkeys(each.live_pick for each in standing)
    if len(standing) > 1:
        notes += _members(standing)
    else:
        notes += [*first.tags, first.health if first.up and not first.gauges else ""]
    if down := len(slot.creatures) - len(standing):
        notes.append(f"{down} down" if standing[1:] else f"last of {len(slot.creatures)}")
    return [note for note in notes if note]


def _terse(note: str) -> str:
    """Without its length or its tier."""
    return escape(narrowed(unmark(note).partition(" (")[0], _NOTE))


def _entry(slot: SlotView, awaited: Sequence[int], detail: _Detail) -> _Entry:
    in_full = detail == "full"
    standing = [creature for creature in slot.creatures if not creature.gone]
    named = standing or slot.creatures
    first = named[0]
    name = turn.called(named) if in_full else _name(named, _NAME)
    count = "–" if slot.initiative is None else slot.initiative
    icon = "▶️" if slot.current else gauges.health_icon(first.health, in_party=first.in_party)
    top = f"`{count:>2}` {icon} "
    if not standing:
        return _Entry(packed([f"{top}~~{escape(name)}~~", first.health])[0], [])
    top += bold(name) + (" 👑" if first.role == "leader" else "")
    notes = _notes(slot, standing, any(each.id in awaited for each in standing))
    if not in_full:
        notes = [narrowed(note, PHONE - len(_MORE)) for note in notes[:_MOST_NOTES]]
        notes += [_MORE.strip()] * (len(notes) == _MOST_NOTES)
    left = []
    for note in map(escape, notes):
        if width(top + DOT + note) <= _LARGE:
            top += DOT + note
        elif note != gauges.UNHURT:
            left.append(note)
    if detail == "brief":
        return _Entry(top, packed(gauges.briefly(first.gauges)) + packed(left))
    if detail == "tight":  # What may be cut comes last.
        main, *minor = gauges.briefly(first.gauges) or [""]
        room = PHONE - len(_MORE)
        names = sorted(map(_terse, left), key=width)
        return _Entry(top, packed([main, *left, *minor], room), packed([main, *names], room))
    rows = packed(left)
    for each in standing:
        cells = list(map(gauges.gauge, each.gauges))
        rows += packed([escape(each.name), *cells] if cells and standing[1:] else cells)
    return _Entry(top, rows)


def _entries(view: PlayerView, detail: _Detail) -> list[_Entry]:
    declaring = view.fight and view.fight.phase == "party"
    awaited = [each.id for each in view.awaited] if declaring else []
    return [_entry(slot, awaited, detail) for slot in view.order]


def _lines(entries: Sequence[_Entry]) -> list[str]:
    return [line for entry in entries for line in (entry.top, *map(aside, entry.details))]


def _crowds(
    here: Sequence[CreatureView],
    engaged: Container[int],
    told: Callable[[Sequence[CreatureView]], str],
) -> str:
    """Crossed swords part those who are engaged. The rest follow, the party first."""

    def sides(*, fighting: bool) -> list[str]:
        crowd = [each for each in here if (each.id in engaged) == fighting]
        both = ([each for each in crowd if each.in_party == side] for side in (True, False))
        return [told(side) for side in both if side]

    return "; ".join(filter(None, [" ⚔️ ".join(sides(fighting=True)), *sides(fighting=False)]))


def _first_of(crowd: Sequence[CreatureView]) -> str:
    return _name(crowd[:1], _TERSE_NAME) + (f" +{len(crowd) - 1}" if crowd[1:] else "")


def _zones(view: PlayerView, *, in_full: bool) -> list[str]:
    """A line for each zone that holds anyone. A long one names only the first of each crowd."""
    if not (drawn := view.battlefield):
        return []
    engaged = set(chain(*drawn.engaged))
    found = []
    for zone in filter(lambda zone: zone.creatures, drawn.zones):
        name = zone.name if in_full else narrowed(zone.name, _NOTE)
        who = _crowds(zone.creatures, engaged, partial(turn.roll_call, most=12 if in_full else 3))
        if not in_full and width(escape(name + who)) > _ZONE_LINE:
            who = _crowds(zone.creatures, engaged, _first_of)
        found.append(aside(f"📍 {bold(name)}: {escape(who)}"))
    return found


def lines(view: PlayerView) -> list[str]:
    """All that the viewer may know of the fight, however long."""
    return [heading(title(view)), *_lines(_entries(view, "full")), *_zones(view, in_full=True)]


def _shorten(entries: Sequence[_Entry], rows: int) -> None:
    """Take rows from whichever has most, until they fit. A mark says that there is more."""
    had = [len(entry.details) for entry in entries]
    while sum(1 + len(entry.details) for entry in entries) > rows:
        spare = [entry for entry in entries if len(entry.details) > 1]
        if not spare:
            break
        max(spare, key=lambda entry: len(entry.details)).details.pop()
    for entry, before in zip(entries, had, strict=True):
        if len(entry.details) < before:
            entry.details[:] = entry.terse[: len(entry.details)] or entry.details
            if not entry.details[-1].endswith(_MORE.strip()):
                entry.details[-1] += _MORE


def _accent(view: PlayerView) -> Accent:
    """Whose move it is, as the title says in words."""
    assert view.fight
    if acting := next((slot.creatures for slot in view.order if slot.current), None):
        return Accent.GOOD if acting[0].in_party else Accent.BAD
    return Accent.WAITING if view.fight.phase in ("foes", "party", "instants") else Accent.NEUTRAL


def _controls(campaign: int, view: PlayerView) -> list[Control]:
    assert view.fight
    if view.fight.phase == "turns" and not turn.is_over(view):
        onward: Control = turn.end_turn(campaign, view)
    else:
        onward = turn.now(campaign, view).controls[0]
    sheet = Button("My sheet", encode("mysheet", campaign))
    the_map = [Button("Map", encode("map", campaign))] if view.battlefield else []
    screen = [] if view.is_solo else [Button("GM screen", encode("screen", campaign))]
    return [onward, sheet, *screen, *the_map]


def card(campaign: int, view: PlayerView) -> Card:
    """When all does not fit, detail goes first, and then the slots furthest from the marker."""
    entries = _entries(view, "brief")
    rows = _ROWS if len(entries) <= _ORDINARY_SLOTS else 2 * len(entries) + 2
    if len(_lines(entries)) >= rows:
        entries = _entries(view, "tight")
        _shorten(entries, rows - 1)
    shown = [heading(title(view)), *_lines(entries)]
    every = (gauge for slot in view.order for each in slot.creatures for gauge in each.gauges)
    if len(shown) < rows and (legend := gauges.legend(every)):
        shown.append(aside(legend))
    shown += _zones(view, in_full=False)
    if len(pages(shown, _ROOM)) > 1:
        at = next((number for number, slot in enumerate(view.order) if slot.current), 0)
        tops = [entry.top for entry in entries]
        if len(pages([shown[0], *tops], _ROOM)) > 1:
            tops = tops[at:] + tops[:at]
        shown = pages([shown[0], *tops], _ROOM)[0]
        shown.append(aside("Shortened. /combat show has it all."))
    return Card(shown, _controls(campaign, view), accent=_accent(view))
