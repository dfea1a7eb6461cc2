"""What befalls each who fails a requested roll, as an ability's line."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.rules.abilities import tree
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import UNTOLD
from bot.rules.engine.lasting import describing, uses
from bot.rules.engine.resolution import impacts
from bot.rules.state.effect import Effect
from bot.rules.state.impact import Impact
from bot.text import limits
from bot.text.refusal import Refusal

_NAME = "Consequence"
_HALF = r"(?i),? *\b(?:save )?(?:halves|(?:for )?half(?: on (?:a )?(?:save|success))?)$"


def of_failing(scene: Scene, line: str, written_out: Callable[[str], str]) -> Impact:
    """Its dice are rolled now, once for everyone, and behind the screen."""
    line, halves = re.subn(_HALF, "", line.strip(" ."))
    usable = uses.unsaved(scene.game, _NAME, written_out(line))
    does = usable.does
    bare = tree.Mechanics(
        does.timing, does.aim, does.outcomes, duration=does.duration, tier=does.tier
    )
    bare = replace(bare, called=does.called)
    needs_a_source = any(isinstance(each, tree.Leech | tree.Displace) for each in does.outcomes)
    if does != bare or not does.outcomes or needs_a_source:
        raise Refusal(
            "fail takes damage, healing, conditions and modifiers, how long they last, and half. "
            "The roll itself goes in stat and difficulty."
        )
    if halves and not does.every(tree.Harm):
        raise Refusal("Only damage can be halved. Leave half out.")
    nobody = scene.game.creature(name=_NAME)
    with scene.visible_to("screen"):
        impact = impacts.roll(scene, nobody, usable)
    impact.source, impact.on_save = None, "halves" if halves else "negates"
    impact.versus = [UNTOLD, *impacts.what_it_is(scene, nobody, usable)][: limits.ENTRIES]
    if impact.effect and not does.called:
        impact.effect.name = _free_name(scene, impact.effect)
    return impact


def _free_name(scene: Scene, effect: Effect) -> str:
    """Effects of one name do not add up, and one trap must not cure another's work."""
    waiting = (each.failure.effect for each in scene.requests if each.failure)
    held = (each for who in scene.creatures for each in who.effects)
    numbers = describing.numbers(effect)
    taken = {e.name for e in (*held, *waiting) if e and describing.numbers(e) != numbers}
    names = (_NAME, *(f"{_NAME} {number}" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)
