"""What a turn brings, holds and offers."""

from collections.abc import Sequence

from bot.rules.engine import attacks
from bot.rules.engine.actions import action_option
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.plans import Mod
from bot.rules.engine.rolls import roll_mods, show
from bot.rules.engine.targeting import friends
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.attacks import count, deal_damage, usual_weapon
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.options import AttackOptions

_CONFUSION = ["Attacks self", *["Does nothing"] * 5, *["Attacks the nearest"] * 3, "Acts freely"]


def reset(who: EarthCreature, *, in_fight: bool) -> None:
    """Nothing on an Earthblood sheet exists only in a fight."""


def actions_left(who: EarthCreature) -> list[str]:
    return conditions.actions_left(who)


def can_attack(who: EarthCreature) -> bool:
    return "standard" in conditions.actions_left(who)


def describe_actions(who: EarthCreature) -> str:
    left = actions_left(who)
    if "full-round" in left:
        parts = ["standard and move, or full-round"]
    else:
        parts = [" or ".join(cost for cost in left if cost != "swift")]
    parts += ["swift"] * ("swift" in left)
    parts += ["immediate"] * (not who.fight.reacted and not who.effect("Nauseated"))
    return "; ".join(filter(None, parts)) or "none"


def start(scene: EarthScene, who: EarthCreature) -> bool:
    harm.tick_dying(scene, who, 1)
    if not who.effect("Confused") or conditions.helpless(who) or who.fight.surprised:
        return True
    rolled = roll_mods(scene, [Mod("", 1, 10)])
    show(
        scene,
        None,
        rolled,
        who,
        " is Confused",
        outcome=_CONFUSION[rolled.total - 1],
        style="brief",
    )
    if rolled.total == 1:
        with scene.concerning(who):
            deal_damage(scene, who, who, AttackOptions())
    if rolled.total <= 6:
        who.fight.used = ["full-round", "swift"]
    return rolled.total > 6


def options(scene: EarthScene, members: Sequence[EarthCreature]) -> list[TurnOption]:
    who = members[0]
    left = conditions.actions_left(who)
    found: list[TurnOption] = []
    if "standard" in left:
        found += attacks.turn_option(scene, members, AttackOptions(), usual_weapon(who))
        if "full-round" in left and count(who, AttackOptions(kind="full")) > 1:
            found += attacks.turn_option(scene, members, AttackOptions(kind="full"), "")
        if dying := [each for each in friends(scene, who) if each.life == "dying"]:
            found.append(action_option("Stabilize", dying))
        if who.bloodcraft and vitality.pool(scene, who):
            powers = (casting.turn_option(scene, who, name, folded=True) for name in POWERS)
            found += [power._replace(menu="Bloodcraft", secret=True) for power in powers]
    return found + [action_option("Delay")] * (not who.fight.used and not who.hidden)
