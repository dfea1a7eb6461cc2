"""The tracker: the whole fight at a glance."""

from collections.abc import Sequence

from bot.rules.engine.player_view import CreatureView, PlayerView, SlotView
from bot.text.wording import listed
from bot.views import turn
from bot.views.card import PAGE, Button, Card, Control, encode
from bot.views.markup import aside, bold, dotted, escape, gauges, heading, pages

OVER = Card([heading("This fight is over")])


def _title(known: PlayerView) -> str:
    assert known.fight
    if known.fight.phase == "setup":
        return "Getting ready"
    acting = [f for slot in known.order if slot.current for f in slot.figures if not f.gone]
    phase = {"foes": "the foes declare", "party": "tactical phase", "lull": "a lull"}
    doing = f"{turn.called(acting)} to act" if acting else phase.get(known.fight.phase, "")
    return dotted([f"Round {known.fight.round}", doing])


def _state(figure: CreatureView) -> list[str]:
    health = figure.health if not figure.gauges or not figure.up else ""
    return [health, *figure.tags * (not figure.gone)]


def _members(figures: Sequence[CreatureView]) -> list[str]:
    """A group's members, gathered by how they are doing."""
    if figures[0].gauges:
        return [
            aside(dotted([escape(f.name), gauges(f.gauges * f.up), *map(escape, _state(f))]))
            for f in figures
        ]
    alike: dict[str, list[str]] = {}
    for figure in figures:
        alike.setdefault(", ".join(_state(figure)), []).append(
            figure.name.removeprefix(f"{figure.group} ")
        )
    return [aside(escape(dotted(f"{', '.join(names)}: {state}" for state, names in alike.items())))]


def slot_lines(slot: SlotView) -> list[str]:
    standing = [figure for figure in slot.figures if not figure.gone]
    name = turn.called(standing or slot.figures)
    count = "–" if slot.initiative is None else slot.initiative
    line = f"{'▶ ' * slot.current}`{count:>2}` {bold(name) if standing else f'~~{escape(name)}~~'}"
    first = (standing or slot.figures)[0]
    role = first.role if first.role in ("leader", "ally") else ""
    notes = [role, "delaying" * slot.delayed]
    if len(slot.figures) > 1:
        notes += dict.fromkeys(figure.pick for figure in standing)
        return [dotted([line, *map(escape, notes)]), *_members(slot.figures) * bool(standing)]
    line = dotted([line, *map(escape, [*notes, first.pick, *_state(first)])])
    return [line, aside(gauges(first.gauges))] if first.gauges and standing else [line]


def lines(known: PlayerView) -> list[str]:
    return [*_top(known), *(line for slot in known.order for line in slot_lines(slot))]


def _top(known: PlayerView) -> list[str]:
    top = [heading(_title(known))]
    if known.fight and known.fight.phase == "party":
        top.append(f"Yet to declare: {escape(listed((f.name for f in known.awaited), most=8))}")
    return top


def card(campaign: int, known: PlayerView) -> Card:
    """When all does not fit, detail goes first, and then the places furthest from the marker."""
    assert known.fight
    book = pages(lines(known), PAGE)
    if len(book) > 1:
        at = next((number for number, slot in enumerate(known.order) if slot.current), 0)
        brief = [slot_lines(slot)[0] for slot in known.order]
        book = pages(_top(known) + brief, PAGE)
        if len(book) > 1:
            book = pages(_top(known) + brief[at:] + brief[:at], PAGE)
        book[0].append(aside("Shortened. /combat show has it all."))
    stamp, phase = known.fight.stamp, known.fight.phase
    controls: list[Control] = [turn.declare(campaign, stamp)] * (phase in ("foes", "party"))
    controls += [turn.end_turn(campaign, stamp)] * (phase == "turns")
    controls += turn.now(campaign, known).controls[:1] if phase in ("setup", "lull") else []
    return Card(book[0], [*controls, Button("GM screen", encode("screen", campaign))])
