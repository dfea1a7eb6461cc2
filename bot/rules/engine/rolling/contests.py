"""A contest: each side rolls, and the higher total wins."""

from collections.abc import Sequence

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Test
from bot.rules.engine.rolling.rolls import roll_test, show
from bot.rules.state.creature import Creature
from bot.rules.state.options import CheckOptions


def hold(
    scene: Scene,
    rollers: Sequence[Creature],
    attempt: CheckOptions,
    rival: Creature,
    answer: CheckOptions,
) -> None:
    """The rival rolls once against them all. A foe's numbers stay with the GM, even its total."""
    tests = [scene.game.checks.contest(scene, roller, attempt) for roller in rollers]
    with scene.by_authority("settled"):  # A refusal would say what the rival lacks.
        resisting = scene.game.checks.contest(scene, rival, answer)
    to_beat = _total(scene, rival, resisting)
    for roller, test in zip(rollers, tests, strict=True):
        total = _total(scene, roller, test)
        sides = (roller, rival) if total >= to_beat else (rival, roller)
        scene.tell("ties_contest" if total == to_beat else "wins_contest", *sides)


def _total(scene: Scene, who: Creature, test: Test) -> int:
    rolled = roll_test(scene, test)
    with scene.visible_to("table" if who.is_hero else "screen"):
        show(scene, who, rolled, who, f": {test.name}", test=test)
    return rolled.total
