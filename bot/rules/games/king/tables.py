"""KING's tables."""

from typing import Literal, get_args

import data
from bot.rules.state.effect import ConditionTable
from bot.rules.state.model import Model

Stat = Literal["body", "mind", "sense", "heart", "cunning", "fate"]
Caster = Literal["wizard", "prophet", "druid", "invoker", "psion", "martial artist"]
InjuryTable = Literal["wound", "trauma", "burn", "corruption", "disease"]


class Tables(Model):
    stat_dice: list[int]
    stamina: list[int]
    tier_dcs: list[int]
    tiers: dict[str, int]
    casters: dict[Caster, Stat]
    maneuvers: dict[str, str]
    actions: dict[str, str]
    conditions: ConditionTable
    states: ConditionTable
    wound_types: dict[str, InjuryTable]


class InjuryRow(Model):
    name: str
    die: int = 0
    activity: str = ""
    rests: int = 0
    medicine: int = 0
    litany: str = ""
    note: str = ""
    miracles: int = 1  # How many times its litany must be applied.

    @property
    def treatment(self) -> str:
        cures = [
            f"Rest {self.rests}" if self.rests else "",
            f"Medicine {self.medicine}+" if self.medicine else "",
            f"Litany: {self.litany}" if self.litany else "",
        ]
        note = f"{self.miracles} miracles" if self.miracles > 1 else self.note
        return " or ".join(filter(None, cures)) + (f" ({note})" if note else "")

    def __str__(self) -> str:
        risk = f"d{self.die} on {self.activity.lower()}; " if self.die else ""
        return f"{self.name} ({risk}{self.treatment})"


class Injuries(Model):
    tables: dict[InjuryTable, list[InjuryRow]]


_TABLES = data.load("king", Tables)
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_DICE = _TABLES.stat_dice
STAMINA = _TABLES.stamina
TIER_DCS = _TABLES.tier_dcs
TIERS = _TABLES.tiers
CASTERS = _TABLES.casters
MANEUVERS = _TABLES.maneuvers
STATES = _TABLES.states
DRINK = "Drink Potion"
ACTIONS = _TABLES.actions
CONDITIONS = _TABLES.conditions
WOUND_TYPES = _TABLES.wound_types
INJURIES = data.load("king_injuries", Injuries).tables
