"""What a turn brings, holds and offers."""

from collections.abc import Sequence

from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import bearing
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.core.targeting import dying_friends, friends, opponents
from bot.rules.engine.fight.actions import action_option
from bot.rules.engine.lasting import effects
from bot.rules.engine.resolution import attacks, using
from bot.rules.engine.rolling.rolls import roll_mods, show
from bot.rules.games.earthblood import conditions, damage, harm, routines
from bot.rules.games.earthblood.attacks import attack_for, count, usual_weapon
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import ACTIONS
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.state.options import AttackOptions
from bot.text.wording import listed

_CONFUSION = ["Attacks self", *["Does nothing"] * 5, *["Attacks the nearest"] * 3, "Acts freely"]
_ATTACK, _FULL_ATTACK = AttackOptions(), AttackOptions(kind="full")
_CHARGE, _DELAY = AttackOptions(kind="charge"), action_option("Delay")
_MOST_OTHERS = 6  # On a turn's menu. The rest are named in `/attack weapon`.


def reset(who: EarthCreature, *, in_fight: bool) -> None:
    who.regeneration_stopped = who.dropped = False


def actions_left(who: EarthCreature) -> list[str]:
    return conditions.actions_left(who)


def can_attack(who: EarthCreature) -> bool:
    return "standard" in conditions.actions_left(who)


def describe_actions(who: EarthCreature) -> str:
    """Nothing needs saying of a whole turn."""
    left = actions_left(who)
    if "full-round" in left and "swift" in left:
        return ""
    if "full-round" in left:
        parts = ["standard and move, or full-round"]
    elif who.staggered:
        parts, left = [listed(left, "or")], []
    else:
        parts = [" or ".join(cost for cost in left if cost != "swift")]
    if "swift" in left:
        parts.append("swift")
    if not who.fight.reacted and not bearing.helpless(VOCABULARY, who, reacting=True):
        parts.append("immediate")
    return "; ".join(filter(None, parts)) or "none"


def start(scene: EarthScene, who: EarthCreature) -> bool:
    harm.regenerate(scene, who)
    if who.dropped and "move" in actions_left(who) and not conditions.having(who, "flees"):
        who.dropped = False
        if who.wielded:
            who.fight.used.append("move")
            scene.tell("picks_up", who, name=who.wielded.name)
    if not conditions.having(who, "confused") or conditions.helpless(who) or who.fight.surprised:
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
    elif rolled.total <= 9:
        effects.stance(scene, who, "lashing out")
    return rolled.total > 6


def options(
    scene: EarthScene,
    members: Sequence[EarthCreature],
    *,
    abilities: bool = True,
    others: bool = True,
) -> list[TurnOption]:
    who = next(filter(can_attack, members), members[0])
    left, is_free = conditions.actions_left(who), not conditions.having(who, "only attacks")
    found: list[TurnOption] = []
    if "standard" in left:
        one_cannot = any(each.staggered or "move" in each.fight.used for each in members)
        full_round = "full-round" in left and not one_cannot
        found += _attack_options(scene, who, members, full_round, others)
        if is_free and (dying := dying_friends(scene, who)):
            found.append(action_option("Stabilize", dying))
    elif kept := who.fight.kept:
        found += attacks.turn_option(scene, members, kept.options, "")
    found += using.turn_options(scene, members) if abilities else []
    if who.effects and "move" in left and conditions.having(who, "prone"):
        found.insert(0, action_option("Stand up"))
    if who.effects and "standard" in left and is_free and conditions.having(who, "held"):
        found.append(action_option("Escape"))
    # A hidden turn is played late, when there is nothing left to put off.
    is_present = not scene.unwatched and scene.slot_of(who) is scene.fight.current
    if (
        not who.fight.used
        and is_present
        and all(not conditions.having(e, "only attacks") for e in members)
    ):
        found.append(_DELAY)
    return found


def rarer_options(scene: EarthScene, who: EarthCreature, *, can_run: bool) -> list[TurnOption]:
    found = [action_option("Total defence")]
    if foes := opponents(scene, who):
        found += [action_option(name, foes) for name in ("Grapple", "Trip")]
    if can_run and "full-round" in actions_left(who):
        found.append(action_option("Withdraw"))
        found += [] if conditions.having(who, "cannot run") else [action_option("Run")]
    return [each._replace(hint=ACTIONS[each.label]) for each in found]


def _attack_options(
    scene: EarthScene,
    who: EarthCreature,
    members: Sequence[EarthCreature],
    full_round: bool,
    others: bool,
) -> list[TurnOption]:
    found = attacks.turn_option(scene, members, _ATTACK, usual_weapon(who))
    if not found:
        return []
    usual, full = found[0], full_round and count(who, _FULL_ATTACK) > 1
    if full:
        found += attacks.turn_option(scene, members, _FULL_ATTACK, "")
    if others and not scene.unwatched:
        kinds = [(found[-1], _FULL_ATTACK), (usual, _ATTACK)] if full else [(usual, _ATTACK)]
        for option, given in kinds:
            if all(each.rolled for member in members for each in routines.chosen(member, given)):
                found += attacks.edge_options(option, given)
    if others:
        found += _other_attacks(scene, who, members, usual, full_round)
    if conditions.having(who, "confused"):  # The nearest may be a friend.
        allies = [each for each in friends(scene, who) if each.up and each not in members]
        found = [each._replace(targets=[*each.targets, *allies]) for each in found]
    if conditions.having(who, "only attacks") and positions.in_play(scene, who):
        nearest = [each for each in positions.nearest(scene, who) if each not in members]
        found = [each._replace(targets=nearest) for each in found if nearest]
    return found


def _can_charge(who: EarthCreature) -> bool:
    tired = conditions.having(who, "cannot run")
    return not tired and attack_for(who, _CHARGE).kind in ("melee", "thrown")


def _other_attacks(
    scene: EarthScene,
    who: EarthCreature,
    members: Sequence[EarthCreature],
    usual: TurnOption,
    full_round: bool,
) -> list[TurnOption]:
    """A charge, its other printed routines, and its other weapons."""
    found = []
    if full_round and all(map(_can_charge, members)):
        found.append(attacks.other_option(usual, "charge", "Charge", _CHARGE))
    names = [routine[0].name for routine in routines.printed_routines(who.attacks)]
    names += [weapon.name for weapon in who.weapons]
    others = [name for name in dict.fromkeys(names) if name != usual_weapon(who)]
    for number, name in enumerate(others[:_MOST_OTHERS], 2):
        given = AttackOptions(weapon=name, kind="full")
        if not full_round or count(who, given) == 1:
            given.kind = None
        for each in attacks.turn_option(scene, members, given, name):
            other = attacks.other_option(each, f"routine{number}", each.label, given)
            found.append(other._replace(secret=True))
    return found
