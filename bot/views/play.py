"""An action's messages: one for the table, and those for the one who acted and for the GMs."""

from typing import NamedTuple

from bot.actions.result import ActionResult
from bot.rules.engine.attacks import CALLED
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.events import Asked, Attacked, Requested, Waiting
from bot.rules.state.facts import Died, Fell, Measured
from bot.rules.state.record import Record, Restored
from bot.views import events, questions, turn
from bot.views.card import Button, Card, Control, Item, encode, menus
from bot.views.markup import aside


def _lines(record: Record) -> list[str]:
    """Waits and requests are drawn from how things now stand, and not from their events."""
    told = [event for event in record.events if not isinstance(event, Waiting | Requested)]
    return events.lines(record.only(told))


def _asked(campaign: int, view: PlayerView, record: Record) -> list[Control]:
    stamps = {event.choice for event in record.events if isinstance(event, Asked)}
    if not stamps:
        return []
    return questions.controls(campaign, view.asked(stamps))


def _redo(campaign: int, record: Record) -> list[Control]:
    undone = (e for e in record.events if isinstance(e, Restored) and e.way == "undo")
    return [Button("Redo", encode("redo", campaign, notice.entry)) for notice in undone]


def _requests(campaign: int, view: PlayerView, record: Record) -> list[Card]:
    found = (view.request(e.request) for e in record.events if isinstance(e, Requested))
    return [questions.request(campaign, view, gathering) for gathering in found if gathering]


class Replies(NamedTuple):
    public: list[Card]
    private: list[Card]


def replies(result: ActionResult) -> Replies:
    return Replies(public(result), private(result))


def public(result: ActionResult) -> list[Card]:
    campaign, view = result.origin.campaign, result.view()
    told = [e for e in result.record.events if e.audience == "table" and not e.gathered]
    record = result.record.only(told)
    card = Card(_lines(record), _asked(campaign, view, record) + _redo(campaign, record))
    if result.moved:
        wait = turn.now(campaign, view)
        card.lines += [""] * bool(card.lines and wait.lines) + wait.lines
        card.controls += wait.controls
        # Declarations are called by DM, and nobody needs telling what they have just done.
        declaring = view.fight and view.fight.phase in ("foes", "party")
        card.pings = (
            [] if declaring else [user for user in wait.pings if user != result.origin.user]
        )
    elif card.lines and view.fight:
        _next_step(campaign, view, result, card)
    if any(isinstance(event, Attacked) for event in result.record.events):
        card.controls.append(
            Button("Adjust (GM)", encode("adjust", campaign, result.origin.interaction))
        )
    if card.lines and view.fight and view.fight.round and _foe_fell(record) and view.won:
        card.lines.append("No foe in sight is left standing.")
        card.controls.append(turn.end_fight(campaign, view.fight.id))
    return [card] * bool(card.lines) + _requests(campaign, view, record)


def _foe_fell(record: Record) -> bool:
    return any(isinstance(event, Fell | Died) for event in record.events)


def _next_step(campaign: int, view: PlayerView, result: ActionResult, card: Card) -> None:
    """The likely next tap, on the result itself."""
    assert view.fight
    if view.fight.phase == "setup":
        card.controls += turn.now(campaign, view).controls
    elif view.fight.phase == "turns" and (acting := view.acting):
        took_part = any(member in result.record.names for member in acting.members)
        if took_part and acting.spent and acting.actions:
            card.lines.append(aside(f"Actions left: {acting.actions}"))
        if (took_part or acting.spent) and not view.held_up:
            card.controls.insert(0, turn.end_turn(campaign, view.fight.stamp))


def private(result: ActionResult, *, picked: bool = False) -> list[Card]:
    """What only the one who acted is shown. A picker shows its own pick."""
    if not result.has_secrets:
        return []
    view = result.view(result.origin.user)
    seen = result.record.seen(gm=view.is_gm, actor=True).events
    mine = [e for e in seen if e.audience != "table" and not (e.gathered and view.is_gm)]
    mine = [event for event in mine if not (picked and event.audience == "actor")]
    if any(isinstance(event, Attacked) for event in mine):
        # A foe's resources after every blow would be clutter. Adjust and the screen have them.
        mine = [e for e in mine if not isinstance(e, Measured)]
    return _secret(result, view, result.record.only(mine))


def for_gm(result: ActionResult, gm: int) -> list[Card]:
    """What a GM is sent of somebody else's action."""
    sent = [e for e in result.record.events if e.audience in ("gm", "secret") and not e.gathered]
    return _secret(result, result.view(gm), result.record.only(sent))


def _secret(result: ActionResult, view: PlayerView, record: Record) -> list[Card]:
    if not record.events:
        return []
    campaign = result.origin.campaign
    card = Card(
        _lines(record), _asked(campaign, view, record) + _redo(campaign, record), private=True
    )
    if any(event.sealed and not event.gathered for event in record.events):
        card.controls.append(
            Button("Reveal", encode("reveal", campaign, result.origin.interaction))
        )
    turns = (view.turn(event.stamp) for event in record.events if isinstance(event, Waiting))
    cards = [card] * bool(card.lines) + _requests(campaign, view, record)
    return cards + [turn.card(campaign, view, each) for each in turns if each and each.creatures]


def adjust(campaign: int, interaction: int, record: Record, made: Attacked) -> Card:
    """The GM's panel for remaking an attack."""
    lines = _lines(record) if len(made.rolls) == 1 else ["Which roll, and what should it be?"]
    items = []
    for number, roll in enumerate(made.rolls):
        who = f"{record.names[roll.attacker].name} → {record.names[roll.target].name}"
        items += [
            Item(
                f"{called}: {who}" if made.rolls[1:] else called,
                f"{number} {outcome}",
                f"Roll {number + 1}, now a {roll.outcome}",
            )
            for outcome, called in CALLED.items()
            if outcome != roll.outcome
        ]
    controls = menus("Remake a roll as…", encode("remakes", campaign, interaction), items)
    if len(made.rolls) == 1:
        controls = [
            Button(i.label, encode("remake", campaign, interaction, *i.value.split()))
            for i in items
        ]
    return Card(lines, controls, private=True)
