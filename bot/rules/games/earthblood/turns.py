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
from bot.rules.games.earthblood import conditions, damage, harm, routines
from bot.rules.games.earthblood.attacks import attack_for, count, usual_weapon
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.options import AttackOptions

_CONFUSION = ["Attacks self", *["Does nothing"] * 5, *["Attacks the nearest"] * 3, "Acts freely"]
_ATTACK, _FULL_ATTACK = AttackOptions(), AttackOptions(kind="full")
_MOST_ROUTINES = 6  # On a turn's menu. The rest are named in `/attack weapon`.


def reset(who: EarthCreature, *, in_fight: bool) -> None:
    who.regeneration_stopped = False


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
    if "swift" in left:
        parts.append("swift")
    if not who.fight.reacted and not who.effect("Nauseated"):
        parts.append("immediate")
    return "; ".join(filter(None, parts)) or "none"


def start(scene: EarthScene, who: EarthCreature) -> bool:
    harm.regenerate(scene, who)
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
            damage.deal(scene, who, who, attack_for(who))
    if rolled.total <= 6:
        who.fight.used = ["full-round", "swift"]
    return rolled.total > 6


def options(scene: EarthScene, members: Sequence[EarthCreature]) -> list[TurnOption]:
    who = members[0]
    left = conditions.actions_left(who)
    found: list[TurnOption] = []
    if "standard" in left:
        found += _attack_options(scene, members, "full-round" in left)
        if dying := [each for each in friends(scene, who) if each.life == "dying"]:
            found.append(action_option("Stabilize", dying))
        if who.bloodcraft and vitality.pool(scene, who):
            powers = (casting.turn_option(scene, who, name, folded=True) for name in POWERS)
            found += [power._replace(menu="Bloodcraft", secret=True) for power in powers]
    if not who.fight.used and not who.hidden:
        found.append(action_option("Delay"))
    return found


def _attack_options(
    scene: EarthScene, members: Sequence[EarthCreature], full_round: bool
) -> list[TurnOption]:
    who = members[0]
    found = attacks.turn_option(scene, members, _ATTACK, usual_weapon(who))
    if full_round and count(who, _FULL_ATTACK) > 1:
        found += attacks.turn_option(scene, members, _FULL_ATTACK, "")
    for number, routine in enumerate(routines.printed_routines(who.attacks)[1:_MOST_ROUTINES], 2):
        name = routine[0].name
        other = AttackOptions(weapon=name, kind="full" if full_round and routine[1:] else None)
        if name != usual_weapon(who):
            found += [
                each._replace(
                    key=f"routine{number}", folded=True, secret=True, menu="Other attacks"
                )
                for each in attacks.turn_option(scene, members, other, name)
            ]
    if who.effect("Confused"):  # The nearest may be a friend.
        allies = [each for each in friends(scene, who) if each.up and each not in members]
        found = [each._replace(targets=[*each.targets, *allies]) for each in found]
    return found
