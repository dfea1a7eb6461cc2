"""After an undo or a redo, whatever play now waits on is offered again to whoever must answer.

This compares what each person could see before with what they can see now, so it needs to know
nothing about the action itself.
"""

from dataclasses import dataclass

from bot.actions.core.journal_changes import Redone, Undone
from bot.actions.runtime.result import ActionResult
from bot.rules.engine.core.game import Scene
from bot.rules.engine.player_view import PlayerView
from bot.rules.engine.view_records import Question
from bot.rules.state.record import Record, Restored
from bot.storage.journal import Entry
from bot.views.cards import picker, questions, turn
from bot.views.kit.card import Card
from bot.views.kit.markup import escape
from bot.views.narration import events

_IMPORT = "/campaign import"  # Its open choices have no message yet.
_MOST_HIDDEN_TURNS = 3  # /gm screen has the rest.


@dataclass
class _Restoration:
    result: ActionResult
    entry: Entry
    scene_before: Scene

    @property
    def campaign(self) -> int:
        return self.result.origin.campaign

    def before(self, user: int | None = None) -> PlayerView:
        return PlayerView(self.scene_before, user)

    def reopened(self, user: int | None = None) -> list[Question]:
        """Choices that this viewer has no buttons for. A request's are on its own message."""
        view, before = self.result.view(user), self.before(user).questions
        return [
            question
            for question in view.questions
            if question not in before and not (question.request and view.request(question.request))
        ]


def _restoration(result: ActionResult) -> _Restoration | None:
    change = result.change
    if isinstance(change, Undone | Redone) and change.before:
        return _Restoration(result, change.entry, change.before)
    return None


def add_controls(result: ActionResult, public: list[Card], private: list[Card]) -> None:
    """Complete the replies to the table, and to whoever undid or redid."""
    if result.record.action == _IMPORT:
        _after_import(result, public, private)
    if not (restoration := _restoration(result)):
        return
    asked = questions.still_open(restoration.campaign, restoration.reopened())
    public[:1] = _as_one([*public[:1], asked, _wait(restoration, noticed=bool(public))])
    if result.origin.user:
        private += _private_controls(restoration, result.origin.user)


def _after_import(result: ActionResult, public: list[Card], private: list[Card]) -> None:
    campaign, asked, user = result.origin.campaign, result.view().questions, result.origin.user
    unanswered = questions.still_open(campaign, asked)
    unanswered.pings = [each.player for each in asked if each.player and each.player != user]
    public[:1] = _as_one([*public[:1], unanswered])
    if user:
        view = result.view(user)
        secret = questions.still_open(campaign, [e for e in view.questions if e not in asked])
        private[:1] = _as_one([*private[:1], secret])
        turns = filter(None, map(view.turn, view.hidden_turns[:_MOST_HIDDEN_TURNS]))
        private += [turn.card(campaign, view, each) for each in turns if each.options]


def letters(result: ActionResult) -> list[tuple[int, Card]]:
    """What anyone else must be told in private."""
    if not (restoration := _restoration(result)):
        return []
    view = result.view()
    people = {*view.gms, restoration.entry.actor, *view.players.values()}
    found = []
    for user in sorted(filter(None, people - {result.origin.user})):
        cards = _private_controls(restoration, user)
        cards[:1] = _as_one([_secret_notice(restoration, user), *cards[:1]])
        found += [(user, card) for card in cards]
    return found


def requests(result: ActionResult, posted: set[int]) -> dict[int, Card]:
    """The table's copy of each request that now reads differently. `posted` have messages."""
    campaign, view = result.origin.campaign, result.view()
    if not (restoration := _restoration(result)):
        return {
            stamp: card for stamp in result.requests if (card := _request(campaign, view, stamp))
        }
    before, cards = restoration.before(), {}
    for stamp in posted | {request.id for request in restoration.scene_before.requests}:
        now, was = _request(campaign, view, stamp), before.request(stamp)
        if now and now != _request(campaign, before, stamp):
            cards[stamp] = now
        elif was and not now and isinstance(result.change, Undone):
            cards[stamp] = Card([escape(f"The GM took back the call for: {was.title}")])
    return cards


def _request(campaign: int, view: PlayerView, stamp: int) -> Card | None:
    request = view.request(stamp)
    return questions.request(campaign, view, request) if request else None


def _as_one(cards: list[Card]) -> list[Card]:
    """Those that say anything, as one message."""
    cards = [card for card in cards if card.lines or card.sections]
    for card in map(Card.plain, cards[1:]):
        cards[0].lines += card.lines
        cards[0].controls += card.controls
        cards[0].pings += card.pings
    return cards[:1]


def _wait(restoration: _Restoration, *, noticed: bool) -> Card:
    """The same wait again, unless what was restored is a secret or changed nothing."""
    result = restoration.result
    if result.moved or not result.changed:  # A new wait is drawn as it is after any action.
        return Card([])
    now = turn.now(restoration.campaign, result.view())
    was = turn.now(restoration.campaign, restoration.before())
    if not noticed and now.pings == was.pings:
        return Card([])
    now.pings = [
        user
        for user in now.pings
        if user != result.origin.user and (user not in was.pings or user == restoration.entry.actor)
    ]
    if noticed and now.lines:
        now.lines.insert(0, "")
    return now


def _secret_notice(restoration: _Restoration, user: int) -> Card:
    """For whoever took an action of which the table saw nothing, and so was told nothing."""
    result, entry = restoration.result, restoration.entry
    notice = next(event for event in result.record.events if isinstance(event, Restored))
    if user != entry.actor or notice.audience == "table":
        return Card([])
    retold = entry.record.seen(gm=result.view(user).is_gm, actor=True).brief()
    theirs = Record(events=[notice.model_copy(update={"retold": retold})])
    return Card(events.lines(theirs), private=True)


def _private_controls(restoration: _Restoration, user: int) -> list[Card]:
    result, campaign = restoration.result, restoration.campaign
    view, before = result.view(user), restoration.before(user)
    # One GM is enough for the foes, and it is the one at the table if there is one.
    runs_foes = view.is_gm and (user == result.origin.user or result.origin.user not in view.gms)
    cards = []
    if not result.moved and _picks(view, foes=runs_foes) - _picks(before, foes=runs_foes):
        cards.append(picker.card(campaign, view, view.pickers(prompt=True)))
    public = restoration.reopened()
    own = {hero for hero, player in view.players.items() if player == user}
    secret = [each for each in restoration.reopened(user) if each not in public]
    if asked := [each for each in secret if runs_foes or each.owner in own]:
        cards.append(questions.still_open(campaign, asked))
    if runs_foes:
        turns = (view.turn(stamp) for stamp in view.hidden_turns)
        again = [e for e in turns if e and e.options and e != before.turn(e.stamp)]
        cards += [turn.card(campaign, view, each) for each in again[:_MOST_HIDDEN_TURNS]]
        if _gains_more(restoration):
            cards.append(turn.now(campaign, result.view()))
            cards[-1].pings = []
    for card in cards:
        card.private = True
    return cards


def _gains_more(restoration: _Restoration) -> bool:
    """Whether a secret has given the foe whose turn it is an offer that its card has no way to."""
    table, result = restoration.result.view(), restoration.result
    if not table.fight or result.moved or result.record.seen().events:
        return False
    now, was = table.turn(table.fight.stamp), restoration.before().turn(table.fight.stamp)
    return bool(now and was and now.more and not was.more)


def _picks(view: PlayerView, *, foes: bool) -> set[tuple[int, bool, str]]:
    """Each creature on this viewer's picker, with its pick. Play waits for none that is hidden."""
    creatures = (each for offered in view.pickers(prompt=True) for each in offered.creatures)
    return {(each.id, each.hidden, each.pick) for each in creatures if foes or each.player}
