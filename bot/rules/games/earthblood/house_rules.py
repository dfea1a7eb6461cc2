"""The rulings of ours that an Earthblood GM may change."""

from typing import Literal

from bot.rules.games.bloodcraft.sheet import BloodRules
from bot.rules.state.model import Switch, entry


class EarthRules(BloodRules):
    reroll_initiative: Switch = entry("off", "Initiative is rolled once, or anew every round.")
    declarations: Switch = entry(
        "off", "Each round opens with secret declarations by DM, revealed together."
    )
    death_at: Literal["minus_con", "minus_10"] = entry(
        "minus_con", "Death comes at minus the CON score in HP, or at -10."
    )
