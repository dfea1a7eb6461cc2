"""Playing a whole fight to its end with nobody at the table, by the table's own rules."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.rules.autoplay.driver import Driver
from bot.rules.autoplay.policy import Policy
from bot.rules.autoplay.tally import Ending, Tally
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import declarations, roster, rounds
from bot.rules.state.creature import Creature
from bot.text import limits

T = TypeVar("T")

MOST_ROUNDS = 50  # After the last wave. A fight that is still going then is undecided.


def play_out(scene: Scene, tally: Tally, policy: Policy | None = None) -> None:
    """Play the fight in this scene, which is then spent, and count how it went."""
    scene.unwatched, combat = True, scene.fight
    heroes = [each for each in scene.combatants if each.is_hero and not each.gone]
    fallen: set[str] = set()
    standing = [hero for hero in heroes if hero.up]

    def watch() -> Ending | None:
        for hero in standing:
            if not hero.up or (hero.effects and _is_out(hero)):
                fallen.add(hero.name)
        return _ending(scene)

    driver = Driver(scene, lambda who: True, policy)
    first = max(1, combat.round)
    last = max([first, *(wave.round for wave in combat.waves)]) + MOST_ROUNDS - 1
    ending = _play(driver, watch, last) or "undecided"
    length = min(combat.round, last) - first + 1
    if ending == "won":  # The party then tends its dying.
        _play(driver, lambda: all(hero.life != "dying" for hero in heroes), last + MOST_ROUNDS)
    elif ending == "lost":
        for hero in heroes:
            if hero.life == "dying":
                scene.game.harm.tick_dying(scene, hero, limits.ROUNDS)
    _count(scene, tally, heroes, fallen, ending, length)


def _ending(scene: Scene) -> Ending | None:
    if not _stands(scene.side(in_party=True)):
        return "lost"
    return None if _stands(scene.side(in_party=False)) or scene.fight.foes_to_come else "won"


def _stands(side: Sequence[Creature]) -> bool:
    return any(each.life == "up" and not (each.effects and _is_out(each)) for each in side)


def _is_out(who: Creature) -> bool:
    """Whether it is helpless with no end in sight, as with a score at 0 or turned to stone."""
    return any(
        each.cannot_act and (each.rounds, each.turns, each.until, each.ending) == (None,) * 4
        for each in who.effects
    )


def _play(driver: Driver, stop: Callable[[], T], last_round: int) -> T | None:
    """Until `stop` has something to say, or the last round is over."""
    scene, combat = driver.scene, driver.scene.fight
    shown = 0
    driver.answer_choices()
    while not (stopped := stop()) and combat.round <= last_round:
        if shown != combat.round + 1:
            shown = combat.round + 1
            roster.unhide(scene, scene.combatants)
        if combat.declaring:
            driver.declare(declarations.awaited(scene))
        elif slot := combat.current:
            driver.act(slot, rounds.able(scene, slot))
            if stopped := stop():
                break
            if slot.turn == combat.stamp:
                driver.end_turn()
        elif combat.round:
            driver.step(lambda: rounds.proceed(scene))
        else:
            driver.step(lambda: rounds.begin(scene))
    return stopped


def _count(
    scene: Scene,
    tally: Tally,
    heroes: Sequence[Creature],
    fallen: set[str],
    ending: Ending,
    length: int,
) -> None:
    dead = [hero.name for hero in heroes if hero.gone]
    tally.endings[ending, length] += 1
    tally.any_fell += bool(fallen)
    tally.any_died += bool(dead)
    tally.fell.update(fallen)
    tally.died.update(dead)
    if ending != "won":
        return
    scene.put("combat", None)  # What a hero has only in a fight is not left after it.
    for hero in heroes:
        if not hero.gone:
            tally.survived_wins[hero.name] += 1
            for name, value, most in scene.game.summary.gauges(scene, hero):
                if most:
                    key = hero.name, name, most
                    tally.left[key] = tally.left.get(key, 0) + value
