"""Between fights: time passes, and the dying wait on the GM."""

from typing import Literal

from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.lasting import clock, ongoing
from bot.text import limits
from bot.text.durations import DAY_SECONDS, ROUND_SECONDS, duration
from bot.text.refusal import Refusal


def pass_time(scene: Scene, seconds: int, *, rest: bool = True) -> None:
    """With `rest`, the party sleeps on each whole day of it."""
    if scene.combat and scene.combat.round:
        raise Refusal("In a fight, time passes by turns. Use /next, or /combat end first.")
    if seconds < ROUND_SECONDS:
        raise Refusal(f"Let at least one round pass, which is {ROUND_SECONDS} seconds.")
    choices.default_all(scene, lambda choice: choice.lasts != "rest")
    scene.tell("time_passes", length=duration(seconds))
    nights, day = min(seconds // DAY_SECONDS, limits.NIGHTS) * rest, clock.today(scene)
    sleepers = {hero.id for hero in scene.party if nights and hero.life != "dying"}
    for creature in scene.creatures:
        asleep = clock.rounds_in(nights) if creature.id in sleepers else 0
        ongoing.time_passes(scene, creature, seconds // ROUND_SECONDS - asleep)
    if nights and scene.party:
        resting = {hero.id for hero in scene.party if hero.life != "dying"}
        choices.default_all(scene, lambda choice: choice.owner in resting)
        scene.game.recovery.rest(scene, scene.party, "", nights)
    clock.advance(scene, seconds)
    if clock.today(scene) != day:
        scene.say(f"It is day {clock.today(scene):,}.", style="aside")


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
