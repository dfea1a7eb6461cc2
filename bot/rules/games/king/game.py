"""KING, as the engine sees it: a module for each part."""

import data
from bot.rules.engine.core.game import Game
from bot.rules.engine.fight.aftermath import Dying
from bot.rules.engine.resolution.path import QUESTIONS, STAGES
from bot.rules.games.bloodcraft.casting import Overreach, Stray
from bot.rules.games.bloodcraft.tables import EFFECTS
from bot.rules.games.king import (
    abilities,
    actions,
    attacks,
    bloodcraft,
    checks,
    editing,
    injuries,
    maneuvers,
    movement,
    order,
    recovery,
    spells,
    summary,
    tables,
    turns,
    wounds,
)
from bot.rules.games.king.disruption import Disrupted
from bot.rules.games.king.house_rules import KingRules
from bot.rules.games.king.sheet import KingCreature, Weapon
from bot.rules.games.king.vocabulary import VOCABULARY
from bot.rules.state.prep import Stock

KING = Game(
    key="king",
    title="KING",
    creature=KingCreature,
    house_rules=KingRules,
    weapon=Weapon,
    choice=(
        QUESTIONS
        | checks.OpenPool
        | Disrupted
        | injuries.InjuryChoice
        | spells.Miscast
        | recovery.Recovering
        | Overreach
        | Stray
        | Dying
    ),
    stock=data.load("king_stock", Stock[KingCreature]),
    stats=tables.STATS,
    worth_confirming=("pool_success", "vigor_regain", "attack_roll", "phase_order"),
    harm_unit=("wound", "wounds"),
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
    harm=wounds,
    recovery=recovery,
    declarations=maneuvers,
    spells=spells,
    injuries=injuries,
    bloodcraft=bloodcraft,
)
