"""Earthblood's tables."""

from typing import Literal, get_args

import data
from bot.rules.state.effect import ConditionTable
from bot.rules.state.model import Model

Ability = Literal["str", "dex", "con", "int", "wis", "cha", "vit"]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]


class SkillRow(Model):
    abilities: list[Ability]
    trained_only: bool = False


class Tables(Model):
    abilities: dict[Ability, str]
    saves: dict[str, Ability]
    sizes: dict[Size, int]
    skills: dict[str, SkillRow]
    printed_skills: dict[str, Ability]
    conditions: ConditionTable
    states: ConditionTable
    actions: dict[str, str]
    moves: dict[str, int]
    lines: dict[str, str]


_TABLES = data.load("earthblood", Tables)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
FIELDS = _TABLES.abilities
SAVES = _TABLES.saves
SIZES = _TABLES.sizes
SKILLS = _TABLES.skills
PRINTED_SKILLS = _TABLES.printed_skills
CONDITIONS = _TABLES.conditions
STATES = _TABLES.states
ACTIONS = _TABLES.actions


MOVES = _TABLES.moves


LINES = _TABLES.lines
