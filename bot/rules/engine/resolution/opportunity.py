"""The attack that a creature draws by leaving a foe. The move waits until it is made."""

from typing import Literal

from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.stages import Following, Wait
from bot.rules.engine.resolution import reactions
from bot.rules.state.model import Id
from bot.rules.state.options import OPPORTUNITY_ATTACK
from bot.rules.state.steps import AttackAction, Chance, Step


def offer(scene: Scene, step: Chance) -> Following:
    """A hero's player is asked, since the one reaction may be wanted for something else."""
    if not (attack := _attack(scene, step.foe, step.mover)):
        return ()
    foe = scene[step.foe]
    standing = scene.orders_of(foe).react or ("ask" if foe.is_hero else "always")
    if standing != "ask" or scene.unwatched:
        return () if standing == "never" else attack
    if not foe.is_hero:  # Its question goes to the GM alone, and the mover must hear something.
        scene.tell("move_awaits_gm", scene[step.mover], foe)
    question = Opportunity(kind="opportunity", owner=foe.id, mover=step.mover)
    choices.ask(scene, question, scene[step.mover], " is moving away from ", foe, ".")
    return Wait(question.id)


def _attack(scene: Scene, foe: int, mover: int) -> list[Step]:
    """Nothing, if it can no longer be made."""
    who = scene.get(foe)
    if not who or not positions.in_play(scene, who) or not reactions.can_react(scene, who):
        return []
    is_engaged = any(each.id == mover for each in positions.engaged_with(scene, who))
    return [AttackAction("attack", [foe], [mover], OPPORTUNITY_ATTACK)] if is_engaged else []


def answers(scene: Scene, step: AttackAction) -> bool:
    """Whether this is the attack that its maker is being asked about, made some other way."""
    asked = (each for each in scene.choices if isinstance(each, Opportunity))
    return step.options.kind == "opportunity" and any(e.owner in step.attackers for e in asked)


class Opportunity(Choice):
    kind: Literal["opportunity"]
    mover: Id

    summary = "whether to make an opportunity attack"

    @property
    def pauses(self) -> bool:
        return True

    def is_moot(self, scene: Scene) -> bool:
        return not _attack(scene, self.owner, self.mover)

    def options(self, scene: Scene) -> list[Option]:
        attack = [] if self.is_moot(scene) else [scene[self.mover].name]
        found = [Option("attack", f"Opportunity attack → {name}") for name in attack]
        return [*found, Option(reactions.PASS, "Pass")]

    def answer(self, scene: Scene, key: str | None) -> None:
        """By default it is made, or to end the turn quickly would be a way past it."""
        attack = [] if key == reactions.PASS else _attack(scene, self.owner, self.mover)
        stages.resume(scene, self.id, attack)
