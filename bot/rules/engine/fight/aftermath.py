"""Between fights: time passes, and the dying wait on the GM."""

from typing import Literal

from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice, Option
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import ongoing
from bot.text.durations import ROUND_SECONDS, duration
from bot.text.refusal import Refusal


def pass_time(scene: Scene, seconds: int) -> None:
    if scene.combat and scene.combat.round:
        raise Refusal("In a fight, time passes by turns. Use /next, or /combat end first.")
    if seconds < ROUND_SECONDS:
        raise Refusal(f"Let at least one round pass, which is {ROUND_SECONDS} seconds.")
    choices.default_all(scene, lambda choice: choice.lasts != "rest")
    scene.tell("time_passes", length=duration(seconds))
    for creature in scene.creatures:
        ongoing.time_passes(scene, creature, seconds // ROUND_SECONDS)


def warn_of_dying(scene: Scene) -> None:
    choices.default_all(scene, lambda choice: isinstance(choice, Dying))
    for hero in scene.heroes:
        Dying(kind="dying", owner=hero.id, for_gm=True).go_on(scene)


class Dying(Choice):
    kind: Literal["dying"]

    summary = "what becomes of the dying"

    @property
    def lasts(self) -> choices.Lasts:
        return "rest"

    def options(self, scene: Scene) -> list[Option]:
        hero = scene[self.owner]
        if hero.life != "dying" or scene.under_way(hero):
            return []
        return [Option("tick", "Tick a round", True), Option("stabilize", "Stabilize", True)]

    def answer(self, scene: Scene, key: str | None) -> None:
        if key == "tick":
            ongoing.time_passes(scene, scene[self.owner], 1)
            self.go_on(scene)
        elif key == "stabilize":
            scene.game.harm.stabilize(scene, scene[self.owner])

    def go_on(self, scene: Scene) -> None:
        if self.options(scene):
            hero = scene[self.owner]
            secrets = "".join(f" {secret}." for secret in scene.game.summary.secrets(hero))
            choices.ask(scene, self, hero, f" is still dying.{secrets}")
