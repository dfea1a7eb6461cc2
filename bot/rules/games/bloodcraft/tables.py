"""Bloodcraft's effects, misfires and Corruption bands."""

from typing import Literal

import data
from bot.rules.state.model import Model


class Power(Model):
    name: str
    cost: int
    range: str = ""
    result: str = ""
    does: Literal["heal", "harm", "fell", "boon", "story"] = "story"
    aim: Literal["self", "friend", "foe", "area", "any"] = "any"
    dice: int = 0
    type: str = ""
    save: str = ""
    dc: int = 0
    leech: bool = False
    rounds: int | None = None
    natural_armour: int = 0


class Band(Model):
    name: str
    points: int
    effect: str


class Tables(Model):
    powers: list[Power]
    misfires: list[str]
    bands: list[Band]
    difficulties: dict[str, int]


_TABLES = data.load("bloodcraft", Tables)
POWERS = {power.name: power for power in _TABLES.powers}
MISFIRES = _TABLES.misfires
BANDS = _TABLES.bands
DIFFICULTIES = _TABLES.difficulties

BLADE = "Sanguine Blade"
ARMOUR = "Vital Armour"
MARK = "Corruption mark"
DRAINED = "Vitally Drained"
