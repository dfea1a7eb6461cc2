"""Initiative, and the shape of a round."""

from bot.rules.engine.core.plans import Mod
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.combat import Opening

TIE_DIE = 1000
NEWCOMERS_WAIT = True


def initiative(who: KingCreature) -> list[Mod]:
    return [Mod("", 1, 8), who.die("mind")]


def tie_breaks(who: KingCreature) -> list[int]:
    return [who.mind, int(who.in_party)]


def is_rerolled(scene: KingScene) -> bool:
    return True


def round_plan(scene: KingScene) -> list[Opening]:
    """Foes with a Leader declare knowing the order. Without one, before it exists."""
    if scene.rules.phase_order == "tactics_first":
        return ["foes", "party", "initiative", "reveal"]
    if any(each.role == "leader" and each.up and not each.hidden for each in scene.combatants):
        return ["initiative", "foes", "party", "reveal"]
    return ["foes", "initiative", "party", "reveal"]
