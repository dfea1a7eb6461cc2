"""One move a turn, and a second by Sprint."""

from bot.rules.games.king import actions, conditions
from bot.rules.games.king.sheet import KingCreature, KingScene

CAREFUL = "Disengage"
_OFF_TURN = ("opportunity", "reaction", "instant", "potion")


def _in_hand(who: KingCreature) -> int:
    return max(0, 1 + who.fight.moves)


def moves(who: KingCreature, action: str) -> int:
    if not action:
        return _in_hand(who) + (not who.fight.used)
    return 0 if who.fight.used or action in _OFF_TURN else _in_hand(who)


def price(who: KingCreature, moves: int) -> str:
    return "Sprint, which takes the action" if moves > _in_hand(who) else ""


def spend(scene: KingScene, who: KingCreature, moves: int) -> bool:
    conditions.check_able(scene, who)
    if scene.under_way(who) and moves > _in_hand(who) and not who.fight.used:
        actions.act(scene, who, "Sprint", [])
    who.fight.moves = max(-1, who.fight.moves - moves)
    return True
