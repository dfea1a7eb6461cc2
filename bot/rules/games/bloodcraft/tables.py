"""Bloodcraft's effects, misfires and Corruption bands."""

from dataclasses import replace

import data
from bot.rules.abilities.reading import read
from bot.rules.abilities.tree import DYING, Usable
from bot.rules.abilities.vocabulary import Timing, Vocabulary
from bot.rules.state.effect import ConditionTable
from bot.rules.state.model import Model
from bot.text.names import by_name

# The ids of its conditions.
BLADE, ARMOUR, MARK = "sanguine blade", "vital armour", "corruption mark"
DRAINED = "Vitally Drained"

BLOODCRAFT = "bloodcraft"
TIMING = Timing(
    "It is worked as the eight effects are: with the Bloodcraft roll, misfires and Overreach.",
    cast=True,
    verb="works",
    cost="vit",
    menu="Bloodcraft",
)


class Power(Model):
    name: str
    cost: int
    range: str
    result: str
    does: str


class Band(Model):
    name: str
    points: int
    effect: str


class Tables(Model):
    powers: list[Power]
    blade: str
    misfires: list[str]
    bands: list[Band]
    difficulties: dict[str, int]
    states: ConditionTable


_TABLES = data.load("bloodcraft", Tables)
POWERS = by_name(_TABLES.powers)
MISFIRES = _TABLES.misfires
BANDS = _TABLES.bands
DIFFICULTIES = _TABLES.difficulties
STATES = _TABLES.states

# The eight are written once, in Earthblood's terms. Each game then applies them by its own rules.
_WORDS = Vocabulary(
    timings={BLOODCRAFT: TIMING},
    usual_timing=BLOODCRAFT,
    item_timings=(BLOODCRAFT,),
    saves=("fortitude", "vital"),
    scores=("vit",),
    costs=("vit",),
    pools=("hp",),
    unit=("damage", "damage"),
    damage_types=("vital",),
    read_type=str,
    conditions=(DYING, "sickened"),
    modifiable={"natural armour": "natural armour"},
    rolled=(),
    edged=(),
    dice=True,
    dcs=True,
)


def _usable(power: Power) -> Usable:
    does = read(_WORDS, f"{power.cost} vit, {power.does}")
    if does.duration:  # An effect's name alone would not say what it does.
        does = replace(does, note=power.result)
    if power.name.lower() in STATES:
        does = replace(does, gives=power.name.lower())
    return Usable(power.name, does, gloss=f"{power.cost} VIT. {power.result}")


EFFECTS = {power.name: _usable(power) for power in _TABLES.powers}
SPELLINGS = EFFECTS | {"Vital Armor": EFFECTS[STATES[ARMOUR].name]}
BLADE_HIT = replace(read(_WORDS, _TABLES.blade), tier=POWERS[STATES[BLADE].name].cost)
