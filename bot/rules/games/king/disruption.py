"""Holding on to a Declared Maneuver through wounds."""

from typing import Literal

from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.reports import report
from bot.rules.engine.fight import declarations
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.creature import Pick
from bot.rules.state.facts import Spent
from bot.rules.state.model import Count
from bot.text.wording import counted


def disrupt(scene: KingScene, who: KingCreature, checks: int) -> None:
    """One check for each wound, until the Maneuver is lost or a failure awaits its answer."""
    if who.caster == "psion":
        return
    if waiting := _open_choice(scene, who):
        waiting.checks_left += checks
        return
    pick = who.fight.pick
    while checks and pick and pick.pending and pick.shown:
        checks -= 1
        test = ability_test(
            who, f"disruption check for {pick.name}", pick.stat or "body", pick.tier
        )
        if make_test(scene, who, test)[0]:
            continue
        if who.stamina < pick.tier:
            declarations.lose(scene, who, "too little stamina to keep it")
        else:
            choice = Disrupted(kind="disrupted", owner=who.id, checks_left=checks)
            more = f" It then faces {counted(checks, 'more check')}." if checks else ""
            choices.ask(
                scene, choice, who, f" must pay {pick.tier} stamina, or lose {pick.name}.{more}"
            )
        return


def _open_choice(scene: KingScene, who: KingCreature) -> "Disrupted | None":
    mine = (choice for choice in choices.pending(scene) if choice.owner == who.id)
    return next((choice for choice in mine if isinstance(choice, Disrupted)), None)


def insist(scene: KingScene, who: KingCreature) -> None:
    """To go on and resolve the Maneuver is to choose to pay."""
    while choice := _open_choice(scene, who):
        choices.close(scene, choice, "pay")


def abandon(scene: KingScene, who: KingCreature, why: str) -> None:
    if choice := _open_choice(scene, who):
        scene.choices.remove(choice)
    declarations.lose(scene, who, why)


class Disrupted(Choice):
    kind: Literal["disrupted"]
    checks_left: Count = 0

    summary = "whether to pay stamina to keep a Maneuver"

    @property
    def lasts(self) -> choices.Lasts:
        # Nothing hangs on it before then, so a quick End turn need not cost anyone a spell.
        return "own turn"

    @property
    def standing(self) -> str:
        return "keep_spell"

    def _affordable(self, scene: KingScene) -> Pick | None:
        who = scene[self.owner]
        pick = who.fight.pick
        return pick if pick and pick.pending and who.stamina >= pick.tier else None

    def options(self, scene: KingScene) -> list[Option]:
        pick = self._affordable(scene)
        pay = [Option("pay", f"Pay {pick.tier} stamina to keep it")] if pick else []
        return [*pay, Option("lose", "Lose it")]

    def answer(self, scene: KingScene, key: str | None) -> None:
        who, pick = scene[self.owner], self._affordable(scene)
        if key == "pay" and pick:
            who.stamina -= pick.tier
            paid = Spent(resource="stamina", amount=pick.tier, purpose=f"and keeps {pick.name}")
            report(scene, who, paid, show=["Stamina"])
            disrupt(scene, who, self.checks_left)
        else:
            declarations.lose(scene, who, "it was disrupted")
