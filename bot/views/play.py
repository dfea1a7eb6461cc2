"""An action's messages: one for the table, and those for the one who acted and for the GMs."""

from typing import NamedTuple

from bot.actions.runner import ActionResult
from bot.rules.engine.attacks import CALLED
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.events import Asked, Attacked, Record, Requested, Said, Waiting
from bot.views import events, questions, turn
from bot.views.card import Button, Card, Control, Item, encode, menus
from bot.views.markup import aside


def _lines(record: Record) -> list[str]:
    """Waits and requests are drawn from how things now stand, and not from their events."""
    told = (event for event in record.events if not isinstance(event, Waiting | Requested))
    return [line for event in told for line in events.of_event(event, record.names)]


def _asked(campaign: int, known: PlayerView, record: Record) -> list[Control]:
    stamps = {event.choice for event in record.events if isinstance(event, Asked)}
    if not stamps:
        return []
    return questions.controls(campaign, known.asked(stamps))


def _requests(campaign: int, known: PlayerView, record: Record) -> list[Card]:
    found = (known.request(e.request) for e in record.events if isinstance(e, Requested))
    return [questions.request(campaign, known, gathering) for gathering in found if gathering]


class Replies(NamedTuple):
    public: list[Card]
    private: list[Card]


def replies(result: ActionResult) -> Replies:
    return Replies(public(result), private(result))


def public(result: ActionResult) -> list[Card]:
    campaign, known = result.origin.campaign, result.known()
    told = [e for e in result.record.events if e.audience == "table" and not e.gathered]
    record = result.record.only(told)
    card = Card(_lines(record), _asked(campaign, known, record))
    if result.moved:
        wait = turn.now(campaign, known)
        card.lines += [""] * bool(card.lines and wait.lines) + wait.lines
        card.controls += wait.controls
        # Declarations are called by DM, and nobody needs telling what they have just done.
        declaring = known.fight and known.fight.phase in ("foes", "party")
        card.pings = (
            [] if declaring else [user for user in wait.pings if user != result.origin.user]
        )
    elif card.lines and known.fight:
        _next_step(campaign, known, result, card)
    if any(isinstance(event, Attacked) for event in result.record.events):
        card.controls.append(
            Button("Adjust (GM)", encode("adjust", campaign, result.origin.interaction))
        )
    if card.lines and known.fight and known.fight.round and _foe_fell(record) and known.won:
        card.lines.append("No foe in sight is left standing.")
        card.controls.append(turn.end_fight(campaign, known.fight.id))
    return [card] * bool(card.lines) + _requests(campaign, known, record)


def _foe_fell(record: Record) -> bool:
    return any(isinstance(event, Said) and event.style == "grave" for event in record.events)


def _next_step(campaign: int, known: PlayerView, result: ActionResult, card: Card) -> None:
    """The likely next tap, on the result itself."""
    assert known.fight
    if known.fight.phase == "setup":
        card.controls += turn.now(campaign, known).controls
    elif known.fight.phase == "turns" and (acting := known.acting):
        took_part = any(member in result.record.names for member in acting.members)
        if took_part and acting.spent and acting.actions:
            card.lines.append(aside(f"Actions left: {acting.actions}"))
        if (took_part or acting.spent) and not known.held_up:
            card.controls.insert(0, turn.end_turn(campaign, known.fight.stamp))


def private(result: ActionResult, *, picked: bool = False) -> list[Card]:
    """What only the one who acted is shown. A picker shows its own pick."""
    if not result.has_secrets:
        return []
    known = result.known(result.origin.user)
    seen = result.record.seen(gm=known.is_gm, actor=True).events
    mine = [e for e in seen if e.audience != "table" and not (e.gathered and known.is_gm)]
    mine = [event for event in mine if not (picked and event.audience == "actor")]
    if any(isinstance(event, Attacked) for event in mine):
        # A foe's resources after every blow would be clutter. Adjust and the screen have them.
        mine = [e for e in mine if not (isinstance(e, Said) and e.style == "aside" and e.gauges)]
    return _secret(result, known, result.record.only(mine))


def for_gm(result: ActionResult, gm: int) -> list[Card]:
    """What a GM is sent of somebody else's action."""
    sent = [e for e in result.record.events if e.audience in ("gm", "secret") and not e.gathered]
    return _secret(result, result.known(gm), result.record.only(sent))


def _secret(result: ActionResult, known: PlayerView, record: Record) -> list[Card]:
    if not record.events:
        return []
    campaign = result.origin.campaign
    card = Card(_lines(record), _asked(campaign, known, record), private=True)
    if any(event.sealed and not event.gathered for event in record.events):
        card.controls.append(
            Button("Reveal", encode("reveal", campaign, result.origin.interaction))
        )
    turns = (known.turn(event.stamp) for event in record.events if isinstance(event, Waiting))
    cards = [card] * bool(card.lines) + _requests(campaign, known, record)
    return cards + [turn.card(campaign, known, each) for each in turns if each and each.figures]


def adjust(campaign: int, interaction: int, record: Record, made: Attacked) -> Card:
    """The GM's panel for remaking an attack."""
    lines = _lines(record) if len(made.swings) == 1 else ["Which roll, and what should it be?"]
    items = []
    for number, swing in enumerate(made.swings):
        who = f"{record.names[swing.attacker].name} → {record.names[swing.target].name}"
        items += [
            Item(
                f"{called}: {who}" if made.swings[1:] else called,
                f"{number} {outcome}",
                f"Roll {number + 1}, now a {swing.outcome}",
            )
            for outcome, called in CALLED.items()
            if outcome != swing.outcome
        ]
    controls = menus("Remake a roll as…", encode("remakes", campaign, interaction), items)
    if len(made.swings) == 1:
        controls = [
            Button(i.label, encode("remake", campaign, interaction, *i.value.split()))
            for i in items
        ]
    return Card(lines, controls, private=True)
