"""Bloodcraft in its own game."""

from bot.rules.engine.rolls import Mod, Test, edges_from, from_effects, roll_mods, show
from bot.rules.games.bloodcraft.host import Host
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.house_rules import EarthRules
from bot.rules.games.earthblood.sheet import EarthCampaign, EarthCreature, EarthScene
from bot.rules.state.damage import PendingDamage


class EarthBlood(Host[EarthCreature, EarthRules]):
    def commit(self, scene: EarthScene, caster: EarthCreature, effect: str) -> bool:
        conditions.spend(scene, caster, "standard")
        return True

    def take_back(self, caster: EarthCreature) -> None:
        caster.fight.used = [cost for cost in caster.fight.used if cost != "standard"]

    def hinder(self, campaign: EarthCampaign, caster: EarthCreature, test: Test) -> None:
        active = conditions.active(caster)
        test.mods += conditions.ability(caster, "vit")[2:]  # Beyond the modifier and its mark.
        test.mods += from_effects(active, "check", "skill", "bloodcraft")
        test.edges += edges_from(active, "check")

    def measure(self, scene: EarthScene, caster: EarthCreature, what: str, mods: list[Mod]) -> int:
        rolled = roll_mods(scene, mods)
        show(scene, caster, rolled, what, style="brief")
        return rolled.total

    def land(self, scene: EarthScene, target: EarthCreature, blow: PendingDamage) -> None:
        harm.land(scene, target, blow)

    def mend(self, scene: EarthScene, target: EarthCreature, amount: int) -> None:
        harm.mend(scene, target, amount)

    def bleed(self, scene: EarthScene, caster: EarthCreature, amount: int) -> None:
        harm.hurt(scene, caster, amount)
