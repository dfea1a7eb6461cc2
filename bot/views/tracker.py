"""The tracker: the whole fight at a glance."""

from collections.abc import Sequence

from bot.rules.engine.player_view import CreatureView, PlayerView, SlotView
from bot.text.wording import listed
from bot.views import turn
from bot.views.card import PAGE, Button, Card, Control, encode
from bot.views.gauges import gauges
from bot.views.markup import aside, bold, dotted, escape, heading, pages

OVER = Card([heading("This fight is over")])


def _title(view: PlayerView) -> str:
    assert view.fight
    if view.fight.phase == "setup":
        return "Getting ready"
    acting = [f for slot in view.order if slot.current for f in slot.creatures if not f.gone]
    phase = {"foes": "the foes declare", "party": "tactical phase", "lull": "a lull"}
    doing = f"{turn.called(acting)} to act" if acting else phase.get(view.fight.phase, "")
    return dotted([f"Round {view.fight.round}", doing])


def _state(creature: CreatureView) -> list[str]:
    health = creature.health if not creature.gauges or not creature.up else ""
    return [health, *creature.tags * (not creature.gone)]


def _members(creatures: Sequence[CreatureView]) -> list[str]:
    """A group's members, gathered by how they are doing."""
    if creatures[0].gauges:
        return [
            aside(dotted([escape(f.name), gauges(f.gauges * f.up), *map(escape, _state(f))]))
            for f in creatures
        ]
    alike: dict[str, list[str]] = {}
    for creature in creatures:
        alike.setdefault(", ".join(_state(creature)), []).append(
            creature.name.removeprefix(f"{creature.group} ")
        )
    return [aside(escape(dotted(f"{', '.join(names)}: {state}" for state, names in alike.items())))]


def slot_lines(slot: SlotView) -> list[str]:
    standing = [creature for creature in slot.creatures if not creature.gone]
    name = turn.called(standing or slot.creatures)
    count = "–" if slot.initiative is None else slot.initiative
    line = f"{'▶ ' * slot.current}`{count:>2}` {bold(name) if standing else f'~~{escape(name)}~~'}"
    first = (standing or slot.creatures)[0]
    role = first.role if first.role in ("leader", "ally") else ""
    notes = [role, "delaying" * slot.delayed]
    if len(slot.creatures) > 1:
        notes += dict.fromkeys(creature.pick for creature in standing)
        return [dotted([line, *map(escape, notes)]), *_members(slot.creatures) * bool(standing)]
    line = dotted([line, *map(escape, [*notes, first.pick, *_state(first)])])
    return [line, aside(gauges(first.gauges))] if first.gauges and standing else [line]


def lines(view: PlayerView) -> list[str]:
    return [*_top(view), *(line for slot in view.order for line in slot_lines(slot))]


def _top(view: PlayerView) -> list[str]:
    top = [heading(_title(view))]
    if view.fight and view.fight.phase == "party":
        top.append(f"Yet to declare: {escape(listed((f.name for f in view.awaited), most=8))}")
    return top


def card(campaign: int, view: PlayerView) -> Card:
    """When all does not fit, detail goes first, and then the places furthest from the marker."""
    assert view.fight
    book = pages(lines(view), PAGE)
    if len(book) > 1:
        at = next((number for number, slot in enumerate(view.order) if slot.current), 0)
        brief = [slot_lines(slot)[0] for slot in view.order]
        book = pages(_top(view) + brief, PAGE)
        if len(book) > 1:
            book = pages(_top(view) + brief[at:] + brief[:at], PAGE)
        book[0].append(aside("Shortened. /combat show has it all."))
    stamp, phase = view.fight.stamp, view.fight.phase
    controls: list[Control] = [turn.declare(campaign, stamp)] * (phase in ("foes", "party"))
    controls += [turn.end_turn(campaign, stamp)] * (phase == "turns")
    controls += turn.now(campaign, view).controls[:1] if phase in ("setup", "lull") else []
    return Card(book[0], [*controls, Button("GM screen", encode("screen", campaign))])
