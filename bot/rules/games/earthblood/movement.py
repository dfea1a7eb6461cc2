"""A move action is one move. A charge or a Withdraw is two, and a Run four."""

from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.earthblood import actions, conditions
from bot.rules.games.earthblood.abilities import COSTS
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import MOVES

CAREFUL = "Withdraw"
_COSTS = {"attack": "standard", "full": "full-round", "free": "free", **COSTS}


def _move_actions(who: EarthCreature, left: list[str]) -> int:
    return 2 if "full-round" in left else int("move" in left)


def moves(who: EarthCreature, action: str) -> int:
    left, in_hand = conditions.actions_left(who), who.fight.moves
    if action in ("", "charge", CAREFUL):
        is_whole = "full-round" in left and not conditions.having(who, "only attacks")
        if action == CAREFUL:
            return MOVES[CAREFUL] if is_whole else 0
        can_run = "full-round" in left and not conditions.having(who, "cannot run")
        if action:
            return MOVES["charge"] if can_run else 0
        return in_hand + (MOVES["Run"] if can_run and is_whole else _move_actions(who, left))
    cost = _COSTS.get(action)
    if cost != "free" and cost not in left:
        return 0
    if cost == "full-round" or (who.nonlethal and who.staggered and cost != "free"):
        return in_hand
    return in_hand + max(0, _move_actions(who, left) - (cost in ("standard", "move")))


def price(who: EarthCreature, moves: int) -> str:
    more = moves - who.fight.moves
    return "Run, a full round" if more > 2 else "two move actions" if more == 2 else ""


def spend(scene: EarthScene, who: EarthCreature, moves: int) -> bool:
    conditions.check_able(scene, who, "move")
    more = moves - who.fight.moves
    if more > 2 and "full-round" in conditions.actions_left(who):
        actions.act(scene, who, "Run", [])
    else:
        for _ in range(min(more, _move_actions(who, conditions.actions_left(who)))):
            conditions.spend(scene, who, "move")
            who.fight.moves += 1
    who.fight.moves = max(0, who.fight.moves - moves)
    return not conditions.having(who, "check to move") or _breaks_free(scene, who)


def _breaks_free(scene: EarthScene, who: EarthCreature) -> bool:
    test = actions.best_at_escaping(scene, who, actions.TO_BREAK_FREE)
    if not (passed := bool(make_test(scene, who, test)[0])):
        scene.tell("stays_entangled", who)
    return passed
