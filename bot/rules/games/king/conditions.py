"""KING's few conditions, and what can keep a creature from acting."""

from bot.rules.engine import effects, rounds
from bot.rules.games.king import disruption
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.creature import Effect


def afflict(scene: KingScene, who: KingCreature, condition: str, length: int | None) -> None:
    effect = Effect(name=condition)
    if condition == "Sickened":
        effect.edges = dict.fromkeys(("attack", "check", "save"), "disadvantage")
    effect = effects.begin(scene, who, effect, length, costs_turns=condition == "Stunned")
    scene.say(who, f" is {effects.describe(effect)}.")
    if condition == "Stunned":
        disruption.abandon(scene, who, "stunned")
        instant = who.fight.pick.name if who.fight.pick else None
        who.effects = [each for each in who.effects if not (each.fleeting and each.name == instant)]


def helpless(who: KingCreature) -> str:
    return who.life if not who.up else "stunned" if who.effect("Stunned") else ""


def check_able(scene: KingScene, who: KingCreature) -> None:
    if why := helpless(who):
        scene.forbid(f"{who.name} is {why}, and cannot act.")


def spend_action(scene: KingScene, who: KingCreature) -> None:
    check_able(scene, who)
    if rounds.check_turn(scene, who):
        if who.fight.used:
            scene.forbid(f"{who.name} has had this turn's action. End the turn.", turn_order=True)
        who.fight.used = ["action"]
