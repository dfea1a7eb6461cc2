"""An action's messages: one for the table, and those for the one who acted and for the GMs."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.core.journal_changes import Redone
from bot.actions.runtime.result import ActionResult
from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.resolution.turn_menu import MOVE
from bot.rules.engine.rolling.rolls import CALLED
from bot.rules.engine.view_records import Question
from bot.rules.state.events import Asked, Attacked, Requested, Suggested, Waiting
from bot.rules.state.facts import Died, Fell, FightEnded, Measured, Stabilized, Woke
from bot.rules.state.record import Record, Restored
from bot.storage.journal import Entry
from bot.views.cards import onward, questions, restored, turn
from bot.views.kit.card import Button, Card, Control, Item, encode, menus
from bot.views.kit.markup import aside, escape
from bot.views.narration import events, folding
from bot.views.narration.folding import Roll, is_attack


def _telling(record: Record) -> Record:
    """Waits and requests are drawn from how things now stand, and not from their events."""
    return record.only([e for e in record.events if not isinstance(e, Waiting | Requested)])


def _lines(record: Record) -> list[str]:
    return events.lines(_telling(record))


def _hides_dice(record: Record) -> bool:
    return folding.hides_dice(folding.fold(_telling(record)))


def _told(result: ActionResult, record: Record, asked: Sequence[Question]) -> Card:
    campaign = result.origin.campaign
    card = Card(_lines(record), _answers(result, asked) + _redo(campaign, record))
    card.controls += [
        Button(event.label, encode(event.verb, campaign, *event.args))
        for event in record.events
        if isinstance(event, Suggested)
    ]
    if _hides_dice(record):
        card.controls.append(Button("Dice", encode("dice", campaign, result.origin.interaction)))
    return card


def dice(record: Record) -> Card:
    """An action with nothing folded."""
    return Card(events.lines(_telling(record), folded=False), private=True)


def _open_questions(view: PlayerView, record: Record) -> Sequence[Question]:
    stamps = {event.choice for event in record.events if isinstance(event, Asked)}
    return view.asked(stamps) if stamps else []


def _answers(result: ActionResult, asked: Sequence[Question]) -> list[Control]:
    if not asked:
        return []
    # Beside the controls of a new turn, a lone question's must say whose they are.
    named = result.moved and len(asked) == 1
    return questions.controls(result.origin.campaign, asked, named=named)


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
    cards = Replies(public(result), private(result))
    if isinstance(result.change, Redone) and result.change.following:
        _offer_next_redo(result, result.change.following, cards)
    restored.add_controls(result, cards.public, cards.private)
    return cards


def _offer_next_redo(result: ActionResult, entry: Entry, cards: Replies) -> None:
    """On the notice, unless that would tell the table that something was done in secret."""
    user = result.origin.user
    button = Button("Redo", encode("redo", result.origin.campaign, entry.id))
    if not result.has_secrets and entry.record.seen().events:
        cards.public[0].controls.insert(0, button)
    elif result.view(user).is_gm or entry.actor == user:
        cards.private[:1] = cards.private[:1] or [Card(["There is more to redo."], private=True)]
        cards.private[0].controls.insert(0, button)


def _for_the_table(result: ActionResult) -> Record:
    record = result.record
    return record.only([e for e in record.events if e.audience == "table" and not e.gathered])


def public(result: ActionResult) -> list[Card]:
    campaign, view, record = result.origin.campaign, result.view(), _for_the_table(result)
    asked = _open_questions(view, record)
    card = _told(result, record, asked)
    fell = any(isinstance(event, Fell | Died) for event in record.events)
    ending = turn.ending(view)
    is_over = turn.is_over(view)
    is_decided = result.moved and view.anyone_may_end and view.fight and view.fight.phase == "lull"
    if ending and not is_decided and (fell or (is_over and card.lines)):
        card.lines.append(ending)
    if is_decided or (result.moved and not is_over):
        wait = turn.now(campaign, view)
        if card.lines and wait.lines:
            card.lines.append("")
        card.lines += wait.lines
        card.controls += wait.controls
        # Declarations are called by DM, and nobody needs telling what they have just done.
        if not (view.fight and view.fight.phase in ("foes", "party")):
            card.pings = _to_call(result, wait.pings)
    elif card.lines and view.fight and not is_over:
        _next_step(campaign, view, result, card)
    if card.lines and not view.fight and record.names:
        card.controls += turn.first_aid(campaign, [e for e in view.heroes if e.id in record.names])
    if card.lines and not view.fight and view.is_solo:
        card.controls += onward.solo_steps(campaign, view)
    elif any(isinstance(event, FightEnded) for event in record.events):
        card.controls += onward.rest(campaign, view)
    owners = (question.player for question in asked)
    card.pings += [user for user in owners if user and user != result.origin.user]
    if not view.is_solo and any(isinstance(event, Attacked) for event in result.record.events):
        card.controls.append(
            Button("Adjust (GM)", encode("adjust", campaign, result.origin.interaction))
        )
    if ending and view.fight and not is_decided:
        card.controls.append(turn.end_fight(campaign, view))
        if fell and result.origin.user not in view.gms and not view.anyone_may_end:
            card.pings += view.gms
    return ([card] if card.lines else []) + _requests(campaign, view, record)


def _to_call(result: ActionResult, waited_on: Sequence[int]) -> list[int]:
    """A GM who is at the table, and has no hero, runs the foes. Other GMs are left in peace."""
    actor = result.origin.user
    if actor in waited_on and not result.view(actor).own:
        return []
    return [user for user in waited_on if user != actor]


def _next_step(campaign: int, view: PlayerView, result: ActionResult, card: Card) -> None:
    """What is left of the turn, on the result itself."""
    assert view.fight
    awaited = view.awaited if view.fight.phase == "party" else []
    if view.fight.phase == "setup":  # Only the card that opens a fight offers the battlefields.
        card.controls += turn.now(campaign, view).controls[:1]
    elif any(each.id in result.record.names for each in awaited):
        card.controls += turn.now(campaign, view).controls
    if view.fight.phase != "turns" or not (acting := view.acting):
        return
    if view.is_solo and (present := view.turn(view.fight.stamp)) and present.by_itself:
        card.controls += turn.controls(campaign, view, present)
        return
    took_part = any(member in result.record.names for member in acting.members)
    # Whoever falls or gets up changes what can be done, and to whom.
    changed = any(isinstance(e, Fell | Died | Woke | Stabilized) for e in result.record.events)
    if not (took_part or changed or acting.spent):
        return
    if took_part and acting.spent and acting.actions and not _hides_dice(_for_the_table(result)):
        card.lines.append(aside(f"Actions left: {acting.actions}"))
    if (took_part or changed) and (present := view.turn(view.fight.stamp)) and present.creatures:
        left = turn.options(campaign, view, present)
        can_act = any(each.menu != MOVE for each in present.options) or present.more
        if left and not (took_part and acting.spent):  # They may be only its target.
            card.lines.append(aside(f"{escape(turn.called(present.creatures))} is still to act."))
            left.insert(0, turn.auto(campaign, present))
        elif can_act and present.creatures[1:] and not acting.actions:
            card.lines.append(aside("Some of the group are still to act."))
            left.insert(0, turn.auto(campaign, present))
        card.controls += left
    if not view.held_up:
        card.controls.insert(0, turn.end_turn(campaign, view))


def private(result: ActionResult, *, picked: bool = False) -> list[Card]:
    """What only the one who acted is shown. A picker shows its own pick."""
    if not result.has_secrets:
        return []
    view = result.view(result.origin.user)
    seen = result.record.seen(gm=view.is_gm, actor=True).events
    mine = [e for e in seen if e.audience != "table" and not (e.gathered and view.is_gm)]
    mine = [event for event in mine if not (picked and event.audience == "actor")]
    told = _for_the_table(result)
    if any(isinstance(event, Attacked) for event in mine) or any(map(is_attack, told.events)):
        # A foe's resources after every hit would be clutter. Adjust and the screen have them.
        mine = [e for e in mine if not isinstance(e, Measured)]
    if mine and _hides_dice(told):  # The Dice button has the foes' working, for a GM.
        seen_to_roll = [e.subjects for e in told.events if isinstance(e, Roll)]
        behind = (e for e in mine if isinstance(e, Roll | Measured) and e.audience == "screen")
        spared = {id(e) for e in behind if e.subjects in seen_to_roll}
        mine = [e for e in mine if id(e) not in spared]
    return _secret(result, view, result.record.only(mine))


def for_gm(result: ActionResult, gm: int) -> list[Card]:
    """What a GM is sent of somebody else's action."""
    sent = [e for e in result.record.events if e.audience in ("gm", "secret") and not e.gathered]
    return _secret(result, result.view(gm), result.record.only(sent))


def _secret(result: ActionResult, view: PlayerView, record: Record) -> list[Card]:
    if not record.events:
        return []
    campaign = result.origin.campaign
    card = _told(result, record, _open_questions(view, record))
    card.private = True
    if any(event.sealed and not event.gathered for event in record.events):
        card.controls.append(
            Button("Reveal", encode("reveal", campaign, result.origin.interaction))
        )
    turns = (view.turn(event.stamp) for event in record.events if isinstance(event, Waiting))
    cards = ([card] if card.lines else []) + _requests(campaign, view, record)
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
