"""Bloodcraft at a KING table: a Declared Maneuver, whose every die is one wound."""

from bot.rules.engine.rolls import Mod, Test
from bot.rules.games.bloodcraft.host import Host
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.king import checks, conditions, spells, wounds
from bot.rules.games.king.ability_tests import hinder
from bot.rules.games.king.house_rules import KingRules
from bot.rules.games.king.sheet import KingCampaign, KingCreature, KingScene
from bot.rules.state.damage import PendingDamage
from bot.text.cleaning import fold
from bot.text.names import head


class KingBlood(Host[KingCreature, KingRules]):
    def commit(self, scene: KingScene, caster: KingCreature, effect: str) -> bool:
        pick = caster.fight.pick
        if scene.under_way(caster):
            if pick and self.declared_cost(caster, effect):
                return spells.resolve_declared(scene, caster, pick)
            own = "" if effect in POWERS else ", with its cost as the tier and detail:Bloodcraft"
            scene.forbid(
                f"In a fight, Bloodcraft is declared first: /declare maneuver:{effect}{own}."
            )
        conditions.spend_action(scene, caster)
        return True

    def take_back(self, caster: KingCreature) -> None:
        caster.fight.used = []
        if caster.fight.pick and caster.fight.pick.state == "resolved":
            caster.fight.pick.state = "ready"

    def declared_cost(self, caster: KingCreature, effect: str) -> int | None:
        pick = caster.fight.pick
        declared = pick and pick.stat == "vit" and fold(pick.name) == fold(head(effect))
        return pick.tier if pick and declared else None

    def hinder(self, campaign: KingCampaign, caster: KingCreature, test: Test) -> None:
        hinder(caster, test, "vit")

    def measure(self, scene: KingScene, caster: KingCreature, what: str, mods: list[Mod]) -> int:
        return sum(mod.value for mod in mods if mod.sides)

    def land(self, scene: KingScene, target: KingCreature, blow: PendingDamage) -> None:
        checks.land(scene, target, blow)

    def mend(self, scene: KingScene, target: KingCreature, amount: int) -> None:
        wounds.mend(scene, target, amount)

    def bleed(self, scene: KingScene, caster: KingCreature, amount: int) -> None:
        wounds.wound(scene, caster, amount, "vital", unstoppable=True)
