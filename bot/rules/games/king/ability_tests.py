"""The ability test: d20 + stat die + Tier."""

from bot.rules.engine.core.plans import Mod, Test, circumstance, edges_from, from_effects
from bot.rules.games.king import conditions
from bot.rules.games.king.sheet import KingCreature
from bot.rules.games.king.tables import TIER_DCS


def exhaustion(who: KingCreature) -> Mod:
    return circumstance("Exhaustion", -who.exhaustion)


def ability_test(who: KingCreature, name: str, stat: str, tier: int | None) -> Test:
    test = Test(name, [who.die(stat), Mod("Tier", who.tier)], TIER_DCS[tier - 1] if tier else None)
    hinder(who, test, stat)
    return test


def hinder(who: KingCreature, test: Test, stat: str) -> None:
    """A condition that touches checks touches these rolls too. Help is for pools alone."""
    lasting = [effect for effect in conditions.active(who) if effect.until != "check"]
    test.mods += [exhaustion(who), *from_effects(lasting, "check", stat, f"{stat} check")]
    test.edges += edges_from(lasting, "check", f"{stat} check")
