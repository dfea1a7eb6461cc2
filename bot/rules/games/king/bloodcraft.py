"""Bloodcraft at a KING table: a Declared Maneuver, whose every die is one wound."""

from bot.rules.engine.core.plans import Test
from bot.rules.games.bloodcraft import casting
from bot.rules.games.king import ability_tests, conditions, spells, wounds
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.text.cleaning import name_key
from bot.text.names import head


def is_played(scene: KingScene) -> bool:
    return scene.rules.bloodcraft == "on"


def commit(scene: KingScene, caster: KingCreature, effect: str) -> bool:
    pick = caster.fight.pick
    if scene.under_way(caster):
        if pick and declared_cost(caster, effect):
            return spells.resolve_declared(scene, caster, pick)
        known = effect in casting.powers(scene, caster)
        own = "" if known else ", with its cost as the tier and detail:Bloodcraft"
        scene.forbid(f"In a fight, Bloodcraft is declared first: /declare maneuver:{effect}{own}.")
    conditions.spend_action(scene, caster)
    return True


def take_back(caster: KingCreature) -> None:
    caster.fight.used = []
    if caster.fight.pick and caster.fight.pick.state == "resolved":
        caster.fight.pick.state = "ready"


def hinder(caster: KingCreature, test: Test) -> None:
    ability_tests.hinder(caster, test, "vit")


def bleed(scene: KingScene, caster: KingCreature, amount: int) -> None:
    wounds.wound(scene, caster, amount, "vital", unstoppable=True)


def declared_cost(caster: KingCreature, effect: str) -> int | None:
    pick = caster.fight.pick
    declared = pick and pick.stat == "vit" and name_key(pick.name) == name_key(head(effect))
    return (pick.cost or pick.tier) if pick and declared else None
