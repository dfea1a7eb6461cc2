"""Tactics at a table: the Auto button, `auto:true`, and what is overdue.

Nobody is played for a second turn until a person has tapped, so at most one round goes by unseen.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bot.rules.autoplay import orders
from bot.rules.autoplay.driver import Driver, is_decided, needs_answer
from bot.rules.autoplay.policy import Policy
from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Group, joined
from bot.rules.engine.fight import declarations, initiative, rounds
from bot.rules.engine.rolling import requests
from bot.rules.engine.step import StandingAnswers
from bot.rules.state.combat import InitiativeSlot
from bot.rules.state.creature import Creature
from bot.rules.state.events import Asked, Attacked, Waiting
from bot.rules.state.facts import Declared, Died, Fell
from bot.rules.state.request import Request

MOST_AT_ONCE = 25  # Turns in one action, which is as much as anyone would read.
_GO_ON = "Press Auto to go on."
_ENOUGH = f"Tactics have played as much as one message holds. {_GO_ON}"
PAUSED = f"Tactics have played a round with nobody's tap. {_GO_ON}"


@contextmanager
def _driving(
    scene: Scene, standing: StandingAnswers | None, also: Sequence[Creature] = ()
) -> Iterator[Driver]:
    """It has no GM's leave, and whoever tapped learns no pick that is not their own."""
    told, authority, ids = len(scene.events), scene.authority, {each.id for each in also}
    scene.authority = "player"
    yield Driver(scene, lambda who: who.id in ids or orders.is_auto(scene, who), standing=standing)
    scene.authority = authority
    # Adjust remakes one attack from the state before its action, which these did not start from.
    scene.events[told:] = [
        event for event in scene.events[told:] if not isinstance(event, Attacked | Declared)
    ]
    still_open = {choice.id for choice in scene.choices}
    for event in scene.events:
        if isinstance(event, Asked) and event.choice not in still_open:
            event.words = []


def _just_decided(scene: Scene) -> bool:
    return any(isinstance(event, Fell | Died) for event in scene.events) and is_decided(scene)


def _play_turn(driver: Driver, slot: InitiativeSlot, members: Sequence[Creature], why: str) -> None:
    """The turn stays open for an answer, for members left to a person, or when the fight is won."""
    scene, turn = driver.scene, slot.turn
    if turn is None:
        return
    is_news = not scene.downtime.solo or any(member.player for member in members)
    if is_news and not scene.fight.paused and any(not member.fight.used for member in members):
        with scene.concerning(*members):
            scene.say(Group(members), why, style="aside")
    driver.answer_choices()
    if not driver.act(slot, members):
        scene.say(_ENOUGH, style="aside")
        return
    if slot.turn != turn or slot is not scene.fight.current:
        return
    whole = len(members) >= len(rounds.able(scene, slot))
    is_held = bool(rounds.holding(scene))
    scene.fight.auto_turn = turn if whole and is_held else 0
    if scene.fight.auto_turn:  # An offer from earlier in the round may be far up the channel.
        choices.remind(scene, [each for each in rounds.holding(scene) if each.lasts == "round"])
    if whole and not is_held and not _just_decided(scene):
        driver.end_turn()


def play_turn(
    scene: Scene,
    slot: InitiativeSlot,
    standing: StandingAnswers | None = None,
    answering: Sequence[Creature] = (),
) -> None:
    """Somebody pressed Auto. Tactics first give the answers of those who are `answering`."""
    members = rounds.able(scene, slot)
    scene.fight.unattended = [member.id for member in members]
    with _driving(scene, standing, answering) as driver:
        driver.answer_choices()
    with _driving(scene, standing, members) as driver:
        _play_turn(driver, slot, members, " plays by tactics.")


def pick(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Somebody pressed Auto on a picker, and is shown what it picked."""
    Driver(scene, lambda who: False).declare(creatures)


def _is_unattended(scene: Scene, slot: InitiativeSlot) -> bool:
    return not set(scene.fight.unattended).isdisjoint(slot.members)


def _unattended_turn(driver: Driver, members: Sequence[Creature], why: str) -> None:
    combat = driver.scene.fight
    slot, stamp = combat.current, combat.stamp
    assert slot
    _play_turn(driver, slot, members, why)
    if combat.stamp != stamp:
        present = set(combat.members).intersection(combat.unattended)
        combat.unattended = sorted(present.union(slot.members))


def _finish_turn(scene: Scene, slot: InitiativeSlot, standing: StandingAnswers | None) -> None:
    """Tactics had stopped this turn for an answer, which has now come."""
    members = rounds.able(scene, slot)
    with _driving(scene, standing, members) as driver:
        _unattended_turn(driver, members, " plays on by tactics.")


def carry_on(scene: Scene, standing: StandingAnswers | None = None) -> None:
    """Play for those with `auto:true`, until it is a person's move or a round has gone by."""
    combat = scene.combat
    if not combat or not combat.round:
        return
    with _driving(scene, standing) as driver:
        driver.answer_choices()
        if (slot := combat.current) and combat.auto_turn == slot.turn and not rounds.holding(scene):
            _finish_turn(scene, slot, standing)
        waits = 0
        while not _just_decided(scene) and _play_wait(driver, enough=waits >= MOST_AT_ONCE):
            waits += 1


def _play_wait(driver: Driver, *, enough: bool) -> bool:
    """Says whether play moved on."""
    scene = driver.scene
    combat, stamp = scene.fight, scene.fight.stamp
    if awaited := list(filter(driver.plays, declarations.awaited(scene))):
        driver.declare(awaited)
        if driver.is_tired and combat.stamp == stamp:
            scene.say(_ENOUGH, style="aside")
    elif (slot := combat.current) and (
        members := list(filter(driver.plays, rounds.able(scene, slot)))
    ):
        if combat.auto_turn == stamp:
            return False
        if _is_unattended(scene, slot):
            if any(isinstance(event, Waiting) for event in scene.events):
                scene.say(PAUSED, style="aside")
        elif enough or driver.is_tired:
            scene.say(_ENOUGH, style="aside")
        else:
            _unattended_turn(driver, members, " plays by tactics.")
    return combat.stamp != stamp


def holding(scene: Scene) -> list[Choice]:
    """The choices that play cannot go on without."""
    return list(filter(needs_answer, rounds.holding(scene)))


def can_be_overdue(scene: Scene) -> bool:
    """Whether the present wait is one that the clock may play."""
    combat = scene.combat
    if not combat or not combat.round or is_decided(scene):
        return False
    if slot := combat.current:
        return not _is_unattended(scene, slot)
    return combat.declaring or combat.phase == "instants"


def answer_overdue(scene: Scene, standing: StandingAnswers | None = None) -> list[Creature]:
    """Tactics give the answers that play waits on. Says whose those were."""
    late = scene.each(dict.fromkeys(each.owner for each in holding(scene)))
    for creature in late:
        told = "'s answer is overdue, so tactics give it."
        scene.say(creature, told, style="aside", to="table" if creature.is_hero else "gm")
    with _driving(scene, standing, late) as driver:
        driver.answer_choices()
    return late


def play_overdue(scene: Scene, standing: StandingAnswers | None = None) -> None:
    """The present turn, with any answers that it waits on."""
    slot = scene.fight.current
    assert slot
    members, stamp = rounds.able(scene, slot), scene.fight.stamp
    late = answer_overdue(scene, standing)
    if scene.fight.stamp != stamp:
        return
    if not any(not member.fight.used for member in members) and not late:
        scene.say(initiative.title(scene, slot), "'s turn is overdue, and ends.", style="aside")
    with _driving(scene, standing, members) as driver:
        _unattended_turn(driver, members, "'s turn is overdue, so tactics play it.")


def pick_overdue(scene: Scene, by_orders: Callable[[Creature], bool]) -> None:
    """Close the open declarations, with picks from tactics for those who are to have them."""
    stamp = scene.fight.stamp
    if late := list(filter(by_orders, declarations.awaited(scene))):
        scene.say("Overdue picks come from tactics.", style="aside")
        with _driving(scene, None) as driver:
            driver.declare(late)
    if scene.fight.stamp == stamp:
        rounds.proceed(scene)


def roll_overdue(scene: Scene, request: Request, late: Sequence[Creature]) -> None:
    """An offer to spend Fate is left to its player, unless a consequence waits on the answer."""
    told = f"{request.title} is overdue, so it is rolled for "
    scene.say(told, *joined(late, 8), ".", style="aside")
    scene.authority = "settled"  # The GM asked it of them.
    requests.roll(scene, request, late)

    def is_due(choice: Choice) -> bool:
        is_theirs = choice.request == request.id and scene[choice.owner] in late
        return is_theirs and choice.lasts == "turn"

    while request.failure and (choice := next(filter(is_due, choices.pending(scene)), None)):
        with requests.gathering(scene, request, scene[choice.owner]):
            choices.close(scene, choice, Policy().answer(scene, choice))
    scene.authority = "player"
