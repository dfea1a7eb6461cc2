"""Bloodcraft in its own game."""

from bot.rules.engine.core.plans import Test, edges_from, from_effects
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene


def is_played(scene: EarthScene) -> bool:
    return True


def commit(scene: EarthScene, caster: EarthCreature, effect: str) -> bool:
    conditions.check_clear_headed(scene, caster)
    conditions.spend(scene, caster, "standard")
    return True


def take_back(caster: EarthCreature) -> None:
    caster.fight.used = [cost for cost in caster.fight.used if cost != "standard"]


def hinder(caster: EarthCreature, test: Test) -> None:
    active = conditions.active(caster)
    test.mods += conditions.score_changes(caster, "vit")
    test.mods += from_effects(active, "check", "skill", "bloodcraft")
    test.edges += edges_from(active, "check")


def bleed(scene: EarthScene, caster: EarthCreature, amount: int) -> None:
    harm.bleed(scene, caster, amount)


def declared_cost(caster: EarthCreature, effect: str) -> int | None:
    return None
