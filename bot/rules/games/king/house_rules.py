"""The rulings of ours that a KING GM may change."""

from typing import Literal

from bot.rules.games.bloodcraft.sheet import BloodRules
from bot.rules.state.model import Switch, entry


class KingRules(BloodRules):
    pool_success: Literal["4", "5"] = entry("4", "The lowest d6 face that is a success.")
    ones: Literal["each", "once"] = entry(
        "each", "A check's 1s cost stamina and give Fate for each die, or once per check."
    )
    pool_advantage: Literal["1", "2"] = entry(
        "1", "Dice that advantage adds to a pool, and disadvantage takes away."
    )
    phase_order: Literal["initiative_first", "tactics_first"] = entry(
        "initiative_first", "Whether initiative is rolled before the players declare, or after."
    )
    enemy_tactics: Literal["shown", "hidden"] = entry(
        "shown", "Whether players see the foes' picks before making their own."
    )
    vigor_regain: Literal["roll", "always"] = entry(
        "roll", "Each round's 1 Vigor comes with a Heart test at DC 11, or without a roll."
    )
    stance_lasts: Literal["until_turn", "whole_round"] = entry(
        "until_turn", "Defend and Focus end as your turn starts, or with the round."
    )
    attack_roll: Literal["die_and_tier", "flat"] = entry(
        "die_and_tier", "An attack adds the stat die and Tier, or the flat modifier."
    )
    injury_roll: Literal["d4_plus_tier", "d20"] = entry(
        "d4_plus_tier", "The roll for a Lasting Injury. With d4 + Tier it never passes row 9."
    )
    fate_exchange: int = entry(1, "Stamina for each Fate point in a Recovery.", ge=0, le=20)
    wound_cost: int = entry(3, "Stamina to heal one wound in a Recovery.", ge=0, le=40)
    high_spells: Literal["allowed", "refused"] = entry(
        "allowed", "Whether a creature may declare or cast a spell above its own Tier."
    )
    bloodcraft: Switch = entry("off", "Brings Earthblood's Bloodcraft to this KING table.")
