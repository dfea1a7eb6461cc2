"""What a game with Bloodcraft adds to its sheets and its house rules."""

from typing import Literal, TypeAlias

from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import Count, entry


class BloodCreature(Creature):
    vit: int = entry(10, "The Vital Force score.", "vital force", ge=1, le=100)
    bloodcraft: int = entry(0, "Ranks in Bloodcraft.", ge=0, le=100)
    max_vit: int | None = entry(None, "The size of the VIT pool.", "vit pool", ge=1, le=1000)
    vit_spent: Count = 0
    corruption: Count = 0


class BloodRules(HouseRules):
    bloodcraft_dc: Literal["gentle", "steep"] = entry(
        "gentle", "Bloodcraft's DC when none is named: 10 + 2 x cost, or 5 + 5 x cost."
    )
    vit_pool: Literal["score", "score_plus_level"] = entry(
        "score", "The size of the VIT pool, unless a sheet gives its own."
    )
    overreach_hp: int = entry(
        1, "HP (in KING, wounds) paid for each point of VIT that an Overreach lacks.", ge=0, le=20
    )
    overreach_corruption: int = entry(
        1, "Corruption gained for each point of VIT that an Overreach lacks.", ge=0, le=20
    )


BloodScene: TypeAlias = Scene[BloodCreature, BloodRules]
