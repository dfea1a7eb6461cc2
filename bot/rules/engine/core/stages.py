"""Playing an action's steps in order, and keeping those that must wait for an answer.

`path.py` names the function for each kind of step. It gives the steps that follow from that one.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple, TypeAlias

from bot.rules.engine.core.game import Scene
from bot.rules.state.combat import Paused
from bot.rules.state.steps import Moment, Step
from bot.text.refusal import Refusal, TooMuchWork


class Wait(NamedTuple):
    """In place of the steps that follow: the action pauses until this question is answered."""

    question: int
    then: Sequence[Step] = ()


Following: TypeAlias = Sequence[Step] | Wait
AFTER_HARM = Moment("after harm")


def take(scene: Scene, *steps: Step) -> None:
    """Play an action from its first step. Its events share a cause, and Adjust can replay it."""
    if not scene.unwatched and not scene.attacking.depth:
        scene.attacking.begun += deepcopy(steps)
    scene.cause += 1
    run(scene, steps)
    scene.cause += 1


def run(scene: Scene, steps: Sequence[Step]) -> None:
    """Play these steps and all that follow from them, until they end or one of them must wait."""
    left, stages = list(reversed(steps)), scene.game.stages
    scene.attacking.depth += 1
    try:
        while left:
            step = left.pop()
            following = stages[step.kind](scene, step)
            if isinstance(following, Wait):
                rest = [*following.then, *reversed(left)]
                scene.fight.paused.append(Paused(question=following.question, steps=rest))
                return
            left += reversed(following)
            if scene.harmed:
                left.append(AFTER_HARM)
    finally:
        scene.attacking.depth -= 1


def resume(scene: Scene, question: int, first: Sequence[Step] = ()) -> None:
    """Go on with the action that waited for this question, after the steps of its answer."""
    waiting = [each for each in scene.fight.paused if each.question == question]
    scene.fight.paused = [each for each in scene.fight.paused if each.question != question]
    try:
        with scene.by_authority("settled"):
            run(scene, [*first, *(step for each in waiting for step in each.steps)])
    except TooMuchWork:
        raise
    except Refusal:
        # A weapon may have gone meanwhile. To refuse the answer would strand the table.
        scene.tell("cut_short")


def resume_abandoned(scene: Scene) -> None:
    """Go on with any action whose question went with its owner."""
    for paused in list(scene.fight.paused):
        if all(choice.id != paused.question for choice in scene.choices):
            resume(scene, paused.question)
