"""What befalls each who fails a requested roll, as an ability's line."""

import re

from bot.rules.abilities import tree
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import impacts
from bot.rules.state.impact import Impact
from bot.text.refusal import Refusal

_NAME = "Consequence"
_HALF = r"(?i),? *\b(?:save )?(?:halves|(?:for )?half(?: on (?:a )?(?:save|success))?)$"


def of_failing(scene: Scene, line: str) -> Impact:
    """Its dice are rolled now, once for everyone, and behind the screen."""
    line, halves = re.subn(_HALF, "", line.strip(" ."))
    usable = uses.unsaved(scene.game, _NAME, line)
    does = usable.does
    bare = tree.Mechanics(
        does.timing, does.aim, does.outcomes, duration=does.duration, tier=does.tier
    )
    needs_a_source = any(isinstance(each, tree.Leech | tree.Displace) for each in does.outcomes)
    if does != bare or not does.outcomes or needs_a_source:
        raise Refusal(
            "fail takes damage, healing, conditions and modifiers, how long they last, and half. "
            "The roll itself goes in stat and difficulty."
        )
    if halves and not does.every(tree.Harm):
        raise Refusal("Only damage can be halved. Leave half out.")
    with scene.visible_to("screen"):
        impact = impacts.roll(scene, scene.game.creature(name=_NAME), usable)
    impact.source, impact.on_save = None, "halves" if halves else "negates"
    return impact
