"""KING's few conditions, and what can keep a creature from acting."""

from collections.abc import Mapping

from bot.rules.engine import rounds
from bot.rules.games.king.sheet import KingCreature, KingScene, stats_in_play
from bot.rules.state.effect import Effect, in_force


def helpless(who: KingCreature) -> str:
    if who.life != "up":
        return who.life
    for effect in who.effects:
        if effect.cannot_act:
            return "unable to act"
        if effect.name == "Stunned":
            return "stunned"
    return ""


def check_able(scene: KingScene, who: KingCreature) -> None:
    if why := helpless(who):
        scene.forbid(f"{who.name} is {why}, and cannot act.")


def spend_action(scene: KingScene, who: KingCreature) -> None:
    check_able(scene, who)
    if rounds.check_turn(scene, who):
        if who.fight.used:
            rounds.forbid_extra(scene, f"{who.name} has had this turn's action. End the turn.")
        who.fight.used = ["action"]


def modifiable(scene: KingScene) -> Mapping[str, str]:
    return modifiable_with(stats_in_play(scene))


def modifiable_with(stats: dict[str, str]) -> dict[str, str]:
    rolls = (f"{stat} {kind}" for stat in stats.values() for kind in ("check", "save"))
    others = {"crit": "crit", "crit range": "crit", "wounds": "damage", "wound": "damage"}
    return stats | {roll + end: roll for roll in rolls for end in ("", "s")} | others


def active(who: KingCreature) -> list[Effect]:
    return in_force(who.effects)
