"""What must hold after every move of a random fight."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from bot.actions.core.journal_changes import Redone, Undone
from bot.delivery import outgoing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import declarations, rounds
from bot.rules.engine.player_view import PlayerView
from bot.rules.games.bloodcraft import vitality
from bot.rules.state.events import Asked, Attacked, PoolRolled, Said, Waiting
from bot.rules.state.facts import Damaged, TimerTicked
from bot.storage import journal
from bot.views.cards import desk, picker, questions, sheets, tracker, turn
from bot.views.kit.card import Link, decode, encode
from bot.views.kit.markup import unmark
from tests.actions import battlefield_invariants
from tests.actions.direct_table import CAMPAIGN, TABLE, Answer
from tests.actions.owners import Owners

PEOPLE = dict(enumerate(("gm", "ana", "ben", "cat"), 9_000_001))
GM, *PLAYERS = PEOPLE
# Whatever is secret has one of these in it.
HIDDEN, WAVE, PHASE, SECRET_PICK, SECRET_NOTE = "Lurker", "Latecomer", "Wrath", "ploy", "hush"


class Move(NamedTuple):
    """An action that was played, with the campaign on either side of it."""

    answer: Answer
    before: Scene
    after: Scene

    @property
    def restores(self):
        return isinstance(self.answer.result.change, Undone | Redone)

    @property
    def is_undo_or_redo(self):
        """Adjust restores too, but then plays on."""
        return self.restores and self.answer.result.change.before is not None

    def events(self, kind):
        return [event for event in self.answer.events if isinstance(event, kind)]


def an_action_is_spent_only_on_what_it_did(table, move):
    before, after = move.before, move.after
    if move.restores or not after.combat:
        return
    told = [e for e in move.answer.events if not (isinstance(e, Said) and e.style == "aside")]
    named = {abs(each) for e in told for each in (*e.subjects, *e.words) if isinstance(each, int)}
    rolled = {roll.attacker for made in move.events(Attacked) for roll in made.rolls}
    for who in after.combatants:
        if not (was := before.get(who.id)) or before.waiting_on != after.waiting_on:
            continue
        spent = len(who.fight.used) > len(was.fight.used) or who.fight.reacted > was.fight.reacted
        did = who.id in named | rolled or who.fight.kept
        assert did or not spent, f"{who.name} spent an action on nothing."
    for slot in after.combat.order:
        passed = slot.acted and not slot.turn and not slot.delayed and not after.is_hidden(slot)
        for who in after.each(slot.members) if passed and after.fight.phase == "turns" else []:
            was = before.get(who.id)
            if was and before.slot_of(was) and before.slot_of(was).turn and not was.hidden:
                assert not (who.fight.pick and who.fight.pick.pending), "A spell outlived its turn."


def a_choice_can_change_something(table, move):
    asked = {event.choice for event in move.events(Asked)}
    for question in PlayerView(move.after, GM).asked(asked):
        for option in question.options:
            with table.trial():
                answer = table.tap(GM, encode("answer", CAMPAIGN, question.id, option.key))
                assert not answer.refusal, (
                    f"{option.label} is offered, and refused: {answer.refusal}"
                )
            if option.label.startswith("Spend Fate ("):
                assert _fate_can_mend(table, move, question), "Fate cannot change that result."


def _fate_can_mend(table, move, question):
    def verdicts(events):
        pools = (e for e in events if isinstance(e, PoolRolled))
        return [pool.passed for pool in pools if question.owner in pool.subjects]

    asking = next(each for each in move.events(Asked) if each.choice == question.id)
    if verdicts(takewhile(lambda event: event is not asking, move.answer.events))[-1:] == [True]:
        return False
    with table.trial():
        while question:
            table.is_lucky = True
            answer = table.tap(GM, encode("answer", CAMPAIGN, question.id, "fate"))
            if verdicts(answer.events)[:1] == [True]:
                return True
            again = {event.choice for event in answer.events if isinstance(event, Asked)}
            question = next(iter(table.view(GM).asked(again)), None)
    return False


def _waited_on(scene, user):
    """What play needs of this person: the wait's controls, the picks to make, and the choices."""
    view = PlayerView(scene, user)
    needed = {("control", each.id) for each in turn.now(CAMPAIGN, PlayerView(scene)).controls}
    needed |= {("pick", each.id) for each in view.awaited if (each.player or GM) == user}
    asked = (question for question in view.questions if (question.player or GM) == user)
    return needed | {("choice", question.id) for question in asked if not question.request}


def a_restoration_brings_back_the_controls(table, move):
    if not move.is_undo_or_redo:
        return
    for user in (GM, *PLAYERS):
        sent = str(move.answer.controls(user))
        for kind, which in _waited_on(move.after, user) - _waited_on(move.before, user):
            if kind == "pick":
                kinds = ("pick", "declare") if move.after.downtime.solo else ("pick",)
                given = any(f":{e}:{CAMPAIGN}:{move.after.waiting_on}" in sent for e in kinds)
            else:  # A button that several players share knows a choice by the end of its id.
                given = str(which) in sent or (kind == "choice" and f"{which:x}"[-3:] in sent)
            assert given, f"{user} was not given the {kind} {which}."


def _answered_by(control, scene):
    """The ids of the open questions that this control answers."""
    verb, _, args = ("", 0, []) if isinstance(control, Link) else decode(control.id)
    if verb == "mine":
        return [each.id for each in questions.behind(PlayerView(scene, GM), *args[1:])]
    if verb in ("answers", "gathers"):
        return [int(item.value.split()[0]) for item in control.items]
    return [int(args[0])] if verb in ("answer", "gather") else []


def hold_an_offer(refusal):
    """What is offered is accepted, but for two things that cost nothing.

    A healing is offered on anyone, and kept where there is nothing to heal. And a menu that takes
    several targets offers each that can be reached, though not every set of them can be chosen.
    """
    meant = "would be wasted", " at once. Choose", "Choose them among the targets"
    is_meant = not refusal or any(each in str(refusal) for each in meant)
    assert is_meant, f"It was offered, and is refused: {refusal}"


def _request_card(scene, stamp):
    view = PlayerView(scene)
    request = view.request(stamp)
    return request and questions.request(CAMPAIGN, view, request)


def _work(scene):
    """What people have typed in and would miss, by where it is and its name."""
    found = {("macro", 0, name): dice for name, dice in scene.macros.items()}
    found |= {("stash", 0, item.name): item.does for item in scene.stash}
    found |= {("encounter", 0, name): None for name in scene.encounters.names}
    for name in scene.bestiary.names:
        found["foe", 0, name] = scene.rows[f"prep.foe:{name}"]
    for hero in scene.heroes:
        found["hero", hero.id, ""] = None
        for title in (*hero.sheet_lists, "abilities", "items"):
            for each in getattr(hero, title):
                kept = each.model_dump(exclude={"used", "recharge", "count"})
                found[title, hero.id, each.name] = kept
    return found


def lost_work_is_named(table, move):
    if move.restores:
        return
    after, told = _work(move.after), unmark(move.answer.text(move.answer.user)).lower()
    for (kind, hero, name), was in _work(move.before).items():
        if after.get((kind, hero, name), "gone") != was:
            if hero and not move.after.get(hero):
                name = move.before[hero].name
            assert name.lower() in told, f"The {kind} {name} was changed without a word."


def messages_fit_and_keep_secrets(table, move):
    answer, after = move.answer, move.after
    entry = journal.recent(table.db, CAMPAIGN, 1)[0]
    assert entry.record.model_dump() == answer.result.record.model_dump()
    cards = [*answer.sent, *((TABLE, card) for card in answer.redrawn.values())]
    for _, card in cards:
        for part in outgoing.split(card):
            assert part.lines or part.sections
    text = str([card for to, card in cards if to != GM])
    assert not any(str(each.id) in text for each in after.creatures if each.hidden)
    hold_to_secrecy(text)
    assert SECRET_NOTE not in str([card for to, card in cards if to is TABLE])


def hold_to_secrecy(text):
    assert "timer" not in text.lower()
    assert "(hidden)" not in text


def resources_stay_in_bounds(table, move):
    scene = move.after
    for who in scene.creatures:
        assert 0 <= vitality.pool(scene, who) <= vitality.most(scene, who)
        if scene.game.key == "king":
            assert 0 <= who.vigor <= (who.tier if who.up and scene.slot_of(who) else 0)
            assert 0 <= who.stamina <= who.full_stamina
            assert who.wounds <= who.wound_slots
            assert (who.life == "dying") == (who.timer > 0)
        else:
            assert who.hp <= who.full_hp
            assert who.gone or (who.hp > 0) == (who.life in ("up", "unconscious"))


def play_waits_for_someone_who_can_act(table, move):
    if combat := move.after.combat:
        assert len(set(combat.members)) == len(combat.members)
        assert bool(declarations.awaited(move.after)) == combat.declaring
        assert all(wave.round > combat.round for wave in combat.waves)
        for slot in combat.order:
            assert len({each.hidden for each in move.after.each(slot.members)}) == 1
        if combat.phase == "turns":
            assert combat.current
            assert not move.after.is_hidden(combat.current)


def no_player_sees_a_secret(table, scene, user):
    desk.screen(CAMPAIGN, PlayerView(scene, GM), journal.recent(table.db, CAMPAIGN, 3))
    view = PlayerView(scene, user)
    seen = [each for each in scene.creatures if view.admits(each)]
    cards = [sheets.sheet(view.sheet(each), private=True) for each in seen]
    if view.fight:
        cards.append(tracker.card(CAMPAIGN, view))
    if pickers := view.pickers():
        cards.append(picker.card(CAMPAIGN, view, pickers))
    text = str(cards)
    hold_to_secrecy(text)
    assert not any(each.gauges for s in view.order for each in s.creatures if each.role != "hero")
    known = [e.fight.pick for e in seen if e.fight.pick and (e.fight.pick.shown or view.runs(e))]
    assert SECRET_PICK not in text or SECRET_PICK in str(known)


class Memory:
    """The invariants that need more than one move."""

    def __init__(self):
        self._states = {}  # The rows before and after each action, by its interaction.
        self._turns, self._ticks = Counter(), Counter()
        self._requests = {}  # Each request's message, as the table last saw it.
        self.owners = Owners()
        self._offered = set()  # Each question whose controls were sent, with whom they reached.
        self._walked = Counter()  # In zones, by the turn and the creature.
        self._told = set()  # The secret names that the table has been told.

    def check(self, table, move):
        self.owners.note(move.after)
        self._undo_and_redo_are_exact(move)
        self._nobody_has_two_turns_in_a_round(move)
        self._requests_show_the_present(table, move)
        self._names_stay_secret_until_seen(move)
        self._play_waits_on_no_question_unseen(move)
        self._walked = battlefield_invariants.nobody_outruns_their_moves(move, self._walked)

    def _play_waits_on_no_question_unseen(self, move):
        scene = move.after
        held = {choice.id: choice for choice in rounds.holding(scene)}
        assert {each.question for each in scene.combat.paused} <= held.keys() if scene.combat else 1
        assert not scene.combat or scene.combat.phase != "instants" or held
        # One that is offered now may hold play up later.
        for to, card in [*move.answer.sent, *((TABLE, e) for e in move.answer.redrawn.values())]:
            for control in card.plain().controls:
                self._offered |= {(each, to) for each in _answered_by(control, scene)}
        for choice in held.values():
            user = (scene[choice.owner].player if choice.public else None) or GM
            is_given = any((choice.id, to) in self._offered for to in (TABLE, user, GM))
            assert is_given or choice.request, f"Nobody was given the question {choice.about}."
            assert PlayerView(scene, user).asked([choice.id])

    def _undo_and_redo_are_exact(self, move):
        result, before = move.answer.result, move.before.rows
        if move.restores:
            was, became = self._states.get(result.change.entry.interaction, (None, None))
            if not move.is_undo_or_redo:
                before = was
            else:
                assert move.after.rows == (was if isinstance(result.change, Undone) else became)
        self._states[result.origin.interaction] = before, move.after.rows

    def _nobody_has_two_turns_in_a_round(self, move):
        combat = move.after.combat
        members = [set(each.combat.members) for each in (move.before, move.after) if each.combat]
        heroes = {hero.id for hero in move.after.heroes}
        if move.restores or len(members) < 2 or (members[0] ^ members[1]) & heroes:
            self._turns.clear()
            self._ticks.clear()
            return
        if combat.current and any(e.stamp == combat.stamp for e in move.events(Waiting)):
            delayed = move.before.combat.slot_of(combat.current.members[0])
            if not (delayed and delayed.delayed):
                self._turns.update((combat.round, each) for each in combat.current.members)
        assert max(self._turns.values(), default=1) == 1, "Someone had two turns in a round."
        ticks = Counter(event.subject for event in move.events(TimerTicked))
        for wounded in move.events(Damaged):  # Each further wound ticks it too.
            ticks[wounded.subject] -= 1
        opposed = any(not each.in_party for each in move.after.combatants)
        rounds = combat.round - move.before.combat.round + 1 if opposed else 1
        assert max(ticks.values(), default=0) <= rounds, "A death timer ran on by itself."

    def _requests_show_the_present(self, table, move):
        posted = {card.request: card for to, card in move.answer.sent if card.request}
        self._requests |= move.answer.redrawn | posted
        table.requests_posted |= set(posted)
        for request in move.after.requests:
            was, now = (_request_card(scene, request.id) for scene in (move.before, move.after))
            shown = self._requests[request.id]
            is_shown = (shown.lines, shown.controls) == (now.lines, now.controls)
            assert now == was or is_shown, f"A request shows {shown}, and not {now}."

    def _names_stay_secret_until_seen(self, move):
        seen = " ".join(each.name for each in move.after.creatures if not each.hidden)
        self._told |= {name for name in (HIDDEN, WAVE, PHASE) if name in seen}
        self.hold_names(str([card for to, card in move.answer.sent if to != GM]))

    def hold_names(self, text):
        for name in {HIDDEN, WAVE, PHASE} - self._told:
            assert name not in text, f"A player was told of the {name}."


AFTER_EVERY_MOVE = (
    an_action_is_spent_only_on_what_it_did,
    a_choice_can_change_something,
    a_restoration_brings_back_the_controls,
    lost_work_is_named,
    messages_fit_and_keep_secrets,
    resources_stay_in_bounds,
    play_waits_for_someone_who_can_act,
    battlefield_invariants.everyone_has_room,
    battlefield_invariants.engagement_is_mutual_and_within_one_zone,
    battlefield_invariants.a_hidden_foe_changes_nothing_in_sight,
)


def every_option_is_honoured_or_refused(table, attempt, given, optional):
    """With the same dice, some value of each option must give other than leaving it out does.

    One value may not, since a second cause of advantage adds nothing.
    """

    def outcome(options):
        with table.trial():
            table.is_lucky = True  # So that an attack hits, and deals its damage.
            answer = attempt(options)
            # An attack's options are kept for Adjust, whether or not they did anything.
            told = [each.model_dump() for each in answer.events if not isinstance(each, Attacked)]
            # A hazard's save on the way takes the lucky die.
            is_unlucky = any(each.get("what") == "hazard" for each in told)
            return None if answer.refusal or is_unlucky else (told, table.rows)

    for name, values in optional.items():
        if without := outcome({key: value for key, value in given.items() if key != name}):
            differs = any(outcome(given | {name: value}) != without for value in values)
            assert differs, f"{name} was ignored."
