"""Initiative, and the shape of a round."""

from bot.rules.engine.core.plans import Mod
from bot.rules.games.earthblood import conditions
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.combat import Opening

TIE_DIE = 20
NEWCOMERS_WAIT = False


def initiative(who: EarthCreature) -> list[Mod]:
    dex = conditions.ability(who, "dex")
    return [Mod("", 1, 20), *(dex[1:] if "initiative" in who.totals else dex)]


def tie_breaks(who: EarthCreature) -> list[int]:
    return [who.score("dex") + sum(each.modifiers.get("dex", 0) for each in conditions.active(who))]


def is_rerolled(scene: EarthScene) -> bool:
    return scene.rules.reroll_initiative == "on"


def round_plan(scene: EarthScene) -> list[Opening]:
    steps: list[Opening] = []
    if scene.fight.round == 1 or scene.rules.reroll_initiative == "on":
        steps.append("initiative")
    if scene.rules.declarations == "on":
        steps += ["party", "reveal"]
    return steps
