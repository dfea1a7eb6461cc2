"""The ability test: d20 + stat die + Tier."""

from bot.rules.king.sheet import KingCreature
from bot.rules.king.tables import TIER_DCS
from bot.rules.rolls import Mod, Test, circumstance


def exhaustion(who: KingCreature) -> Mod:
    return circumstance("Exhaustion", -who.exhaustion)


def ability_test(who: KingCreature, name: str, stat: str, tier: int | None) -> Test:
    mods = [who.die(stat), Mod("Tier", who.tier), exhaustion(who)]
    return Test(name, mods, TIER_DCS[tier - 1] if tier else None)
