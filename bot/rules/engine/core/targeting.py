"""Whom a creature can aim at."""

from collections.abc import Sequence
from typing import Any

from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import C, Creature
from bot.text.refusal import Refusal
from bot.text.wording import listed


def opponents(scene: Scene[C, Any], who: Creature) -> list[C]:
    """Those standing on the other side whom everyone can see."""
    others = scene.side(not who.in_party)
    return [each for each in others if each.life == "up" and not each.hidden]


def friends(scene: Scene[C, Any], who: Creature) -> list[C]:
    others = scene.side(who.in_party)
    return [each for each in others if not each.gone and (not each.hidden or each is who)]


def dying_friends(scene: Scene[C, Any], who: Creature) -> list[C]:
    return [each for each in scene.side(who.in_party) if each.life == "dying" and not each.hidden]


def only_target(what: str, targets: Sequence[C]) -> C:
    if len(targets) != 1:
        which = (
            f"Which: {listed((t.name for t in targets), 'or')}?"
            if targets
            else "Name it in targets."
        )
        raise Refusal(f"{what} takes one target. {which}")
    return targets[0]


def bound_target(scene: Scene[C, Any], who: Creature) -> C | None:
    """Whom it has to aim its turn at, if anyone."""
    mark = who.effects and bearing.with_trait(scene.game.vocabulary, who, "bound to its source")
    source = scene.get(mark.source) if mark else None
    return source if source and source.up and scene.slot_of(source) else None


def draws_opportunity(scene: Scene, target: Creature) -> bool:
    return not bearing.with_trait(scene.game.vocabulary, target, "disengaged")


def check_aim(
    scene: Scene, who: Creature, targets: Sequence[Creature], *, several: bool = False
) -> None:
    if targets and (bound := bound_target(scene, who)) and bound not in targets:
        among = " Choose them among the targets." * several
        scene.forbid(f"{who.name} is provoked, and must aim its turn at {bound.name}.{among}")
