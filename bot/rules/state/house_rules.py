"""The rulings of ours that a GM may change in any game."""

from typing import Literal

from bot.rules.state.model import Model, entry


class HouseRules(Model):
    """Rulings that a GM may change. The descriptions drive `/campaign rules` and the docs."""

    group_turns: Literal["on", "off"] = entry(
        "on", "Foes added together share one initiative, pick and turn."
    )
    foe_rolls: Literal["totals", "open"] = entry(
        "totals", "Whether players see only the totals of foes' rolls, or each die and modifier."
    )
