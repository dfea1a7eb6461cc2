"""Adjust: an action's attacks are played again with their own dice, and one result forced."""

from copy import deepcopy

from bot.rules.engine.core import stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Attacking
from bot.rules.engine.rolling.rolls import CALLED
from bot.rules.state.events import Attacked, AttackRoll
from bot.rules.state.steps import AttackResult, Strike


def note_roll(scene: Scene, strike: Strike) -> AttackRoll:
    """An attack is about to be rolled. If it is being made again, its dice are the old ones."""
    roll = AttackRoll(attacker=strike.attacker, target=strike.target)
    script = scene.attacking.script
    if old := next((each for each in script if each.attacker == strike.attacker), None):
        script.remove(old)
        scene.dice.replay(old.drawn)
        roll.forced, roll.outcome = old.forced, old.outcome
    scene.attacking.rolls.append((roll, len(scene.dice.drawn)))
    return roll


def record(scene: Scene, first_die: int) -> None:
    """A step of play is over. If it made attacks, keep what would make them again."""
    noted, drawn = scene.attacking, scene.dice.drawn
    scene.attacking = Attacking()
    scene.dice.replay([])
    if not noted.rolls or not noted.begun:
        return
    starts = [start for _, start in noted.rolls]
    for (roll, start), end in zip(noted.rolls, [*starts[1:], len(drawn)], strict=True):
        roll.drawn = drawn[start:end]
        scene.note_names(*scene.each((roll.attacker, roll.target)))
    rolls, paid = [roll for roll, _ in noted.rolls], drawn[first_die : starts[0]]
    # The dice include any death timer.
    scene.emit(Attacked(steps=noted.begun, rolls=rolls, paid=paid, audience="screen"))


def remake(scene: Scene, made: Attacked, index: int, result: AttackResult) -> None:
    """The scene is as it was before that action."""
    script = scene.attacking.script = [roll.model_copy() for roll in made.rolls]
    script[index].outcome, script[index].forced = result, True
    scene.tell("adjusted", outcome=CALLED[result].lower())
    scene.dice.replay(made.paid)
    with scene.by_authority("settled"):
        for step in deepcopy(made.steps):
            stages.take(scene, step)
