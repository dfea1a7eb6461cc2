"""Earthblood, as the engine sees it: a module for each part."""

import data
from bot.rules.engine.core.game import Game
from bot.rules.engine.fight.aftermath import Dying
from bot.rules.engine.resolution.path import QUESTIONS, STAGES
from bot.rules.engine.rolling.boosts import Boost
from bot.rules.games.bloodcraft.casting import Overreach, Stray
from bot.rules.games.bloodcraft.tables import EFFECTS
from bot.rules.games.earthblood import (
    abilities,
    actions,
    attacks,
    bloodcraft,
    checks,
    declarations,
    editing,
    harm,
    movement,
    order,
    recovery,
    skills,
    summary,
    tables,
    totals,
    turns,
)
from bot.rules.games.earthblood.house_rules import EarthRules
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.games.earthblood.weapons import Weapon
from bot.rules.state.prep import Stock

EARTHBLOOD = Game(
    key="earthblood",
    title="Earthblood",
    creature=EarthCreature,
    house_rules=EarthRules,
    weapon=Weapon,
    choice=QUESTIONS | Dying | Overreach | Stray | Boost,
    stock=data.load("earthblood_stock", Stock[EarthCreature]),
    stats=tables.ABILITIES,
    worth_confirming=("bloodcraft_dc", "vit_pool", "overreach_corruption", "death_at"),
    harm_unit=("HP", "HP"),
    stages=STAGES,
    vocabulary=VOCABULARY,
    powers=EFFECTS,
    summary=summary,
    editing=editing,
    checks=checks,
    attacks=attacks,
    actions=actions,
    movement=movement,
    order=order,
    turns=turns,
    abilities=abilities,
    harm=harm,
    recovery=recovery,
    declarations=declarations,
    skills=skills,
    totals=totals,
    bloodcraft=bloodcraft,
)
