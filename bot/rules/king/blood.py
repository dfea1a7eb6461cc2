"""Bloodcraft at a KING table: a Declared Maneuver, whose every die is one wound."""

from bot.rules.bloodcraft.host import Host
from bot.rules.blow import Blow
from bot.rules.king import checks, conditions, spells, wounds
from bot.rules.king.ability_tests import exhaustion
from bot.rules.king.house_rules import KingRules
from bot.rules.king.sheet import KingCampaign, KingCreature, KingScene
from bot.rules.rolls import Mod, Test, edges_from
from bot.rules.text import fold, head


class KingBlood(Host[KingCreature, KingRules]):
    def commit(self, scene: KingScene, caster: KingCreature, effect: str) -> bool:
        pick = caster.fight.pick
        if scene.under_way(caster):
            if pick and pick.tier and fold(pick.name) == fold(effect):
                return spells.resolve_declared(scene, caster, pick)
            scene.forbid(f"In a fight, Bloodcraft is declared first: /declare maneuver:{effect}.")
        conditions.spend_action(scene, caster)
        return True

    def take_back(self, caster: KingCreature) -> None:
        caster.fight.used = []
        if caster.fight.pick and caster.fight.pick.state == "resolved":
            caster.fight.pick.state = "ready"

    def declared_cost(self, caster: KingCreature, effect: str) -> int | None:
        pick = caster.fight.pick
        return pick.tier or None if pick and fold(pick.name) == fold(head(effect)) else None

    def hinder(self, campaign: KingCampaign, caster: KingCreature, test: Test) -> None:
        test.mods.append(exhaustion(caster))
        test.edges += edges_from([e for e in caster.effects if e.until != "check"], "check")

    def measure(self, scene: KingScene, caster: KingCreature, what: str, mods: list[Mod]) -> int:
        return sum(mod.value for mod in mods if mod.sides)

    def land(self, scene: KingScene, target: KingCreature, blow: Blow) -> None:
        checks.land(scene, target, blow)

    def mend(self, scene: KingScene, target: KingCreature, amount: int) -> None:
        wounds.mend(scene, target, amount)

    def bleed(self, scene: KingScene, caster: KingCreature, amount: int) -> None:
        wounds.wound(scene, caster, amount, "vital", past_vigor=True)
