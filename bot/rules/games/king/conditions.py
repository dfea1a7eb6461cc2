"""KING's few conditions, and what can keep a creature from acting."""

from bot.rules.engine.core import bearing
from bot.rules.engine.fight import rounds
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.games.king.vocabulary import VOCABULARY
from bot.rules.state.effect import Effect


def check_able(scene: KingScene, who: KingCreature) -> None:
    if why := scene.helpless(who):
        scene.forbid(f"{who.name} is {why}, and cannot act.")


def spend_action(scene: KingScene, who: KingCreature) -> None:
    check_able(scene, who)
    if rounds.check_turn(scene, who):
        if who.fight.used:
            rounds.forbid_extra(scene, f"{who.name} has had this turn's action. End the turn.")
        who.fight.used = ["action"]


def active(who: KingCreature) -> list[Effect]:
    return bearing.on(VOCABULARY, who)
