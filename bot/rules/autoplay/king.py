"""Rules of thumb for KING, in wounds."""

from functools import cache

from bot.rules.abilities.tree import Amount, Harm, Mechanics, Restore
from bot.rules.autoplay.outlook import HITS, POINT, VIGOR, Blow
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import PickOption
from bot.rules.engine.core.plans import Mod, Pool
from bot.rules.engine.core.targeting import friends, opponents
from bot.rules.games.king import abilities, attacks, checks, maneuvers, spells
from bot.rules.games.king.checks import OpenPool
from bot.rules.games.king.disruption import Disrupted
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.options import AttackOptions, CheckOptions

_USUAL, _MYSTIC = AttackOptions(), AttackOptions(kind="mystic")
_ATTACK = HITS + 0.05  # A crit deals a second wound.
_EMPOWER = 0.05  # For each attack that it makes.
_DEFEND = 0.1  # For each that is made at it.
_BRACE = 0.25
_STURDIER = 1.25
_PROVOKE = 0.35
_INJURIES = (0.5, 1, 7, 9)  # In ordinary attacks: one more, for a hero who has so many.
VITAL = 1.0
FOCUS = 0.8  # Scattered hits take only Vigor, which comes back.
HEALED, BUFFER = "wounds", "vigor"
# Vigor comes back, so the wounds that a creature has taken say little.
LOOKS = {"winded": (0.85, 0.0), "wounded": (0.6, 0.0), "badly wounded": (0.3, 0.0)}


def mean(amount: Amount) -> float:
    """Each of Bloodcraft's dice is one wound."""
    return sum(addend.number for addend in amount.addends)


def halved(amount: float) -> float:
    return amount // 2


def fails_save(who: KingCreature, does: Mechanics) -> float:
    return _fails(who.tier, abilities.difficulty(who, does))


@cache
def _fails(tier: int, need: int) -> float:
    """The stat is as likely to be a good one as a poor one."""
    good, poor = Pool("", [Mod("", tier + 2)], 4, need), Pool("", [Mod("", tier)], 6, need)
    return 1 - (good.chance() + poor.chance()) / 2


def best_tier(who: KingCreature, does: Mechanics) -> int:
    """Its own, wherever that makes the spell stronger or its save harder."""
    if does.timing not in spells.DECLARED or does.tier >= who.tier:
        return does.tier
    scales = any(isinstance(e, Harm | Restore) and e.amount.per_tier for e in does.outcomes)
    return who.tier if scales or does.save else does.tier


def can_afford(who: KingCreature, does: Mechanics) -> bool:
    return does.cost("stamina") <= who.stamina


def comes_besides(who: KingCreature, timing: str) -> bool:
    return False


def usual_attack(who: KingCreature) -> AttackOptions:
    return _MYSTIC if not who.weapons and attacks.has_mystic_attack(who) else _USUAL


def has_other_weapons(who: KingCreature) -> bool:
    return len(who.weapons) > 1


def blows(who: KingCreature, given: AttackOptions) -> tuple[Blow, ...]:
    if given.kind == "mystic":
        return (Blow(HITS, ((1, VIGOR),)),)
    weapon = attacks.weapon_for(who, given)
    return (Blow(_ATTACK, ((1, (weapon and weapon.type) or ""),)),) * who.attacks


def room_in_buffer(who: KingCreature) -> float:
    return who.vigor_cap - who.vigor


def usual_harm(who: KingCreature) -> float:
    return _ATTACK


def usual_toughness(who: KingCreature) -> float:
    return 3 + 2 * who.tier


def harm_taken(who: KingCreature) -> tuple[int, int]:
    return who.wounds, who.wound_slots


def left(who: KingCreature) -> int:
    return 1 if who.role == "minion" else who.vigor + who.wound_slots - who.wounds + 1


def armour_class(who: KingCreature) -> int:
    return who.armour_class


def usual_ac(who: KingCreature) -> float:
    return 12 + who.tier


def danger(scene: KingScene, patient: KingCreature) -> float:
    """Only the GM knows the timer, and it never stops by itself."""
    return 0.3


def reopening(friend: KingCreature) -> float:
    """A hero's last slot brings a Lasting Injury each time that it fills."""
    is_full = friend.is_hero and friend.wounds >= friend.wound_slots
    return _INJURIES[min(len(friend.injuries), 3)] if is_full else 0


def stabilizing(scene: KingScene, who: KingCreature, patient: KingCreature) -> float:
    pool = checks.plan(scene, who, CheckOptions(stat="body", difficulty=str(patient.tier)))
    return pool.chance(more=min(who.fate_points, 3))


def own_picks(scene: KingScene, who: KingCreature) -> list[PickOption]:
    return maneuvers.own_options(scene, who)


def usual_pick(scene: KingScene, who: KingCreature, pressure: float) -> tuple[str, float]:
    if who.vigor < who.vigor_cap and scene.orders_of(who).brace is not False:
        return "Brace", min(1, _BRACE * (1 + pressure))
    if _should_provoke(scene, who):
        return "Provoke", _PROVOKE
    if _is_defended(scene, who):
        return "Defend", _DEFEND * pressure
    return "Empower", _EMPOWER * who.attacks


def _should_provoke(scene: KingScene, who: KingCreature) -> bool:
    """Whether a foe is at a friend who would bear it worse. A minion cannot be provoked."""
    is_a_fighter = who.weapons and not (who.weapons[0].ranged or who.caster or who.role == "minion")
    if not is_a_fighter or who.condition("provoke"):
        return False
    beset = {
        each for foe in opponents(scene, who) if foe.role != "minion" for each in foe.fight.targets
    }
    return any(
        each.id in beset and each.up and _staying_power(who) > _STURDIER * _staying_power(each)
        for each in friends(scene, who)
        if each.role != "minion"
    )


def _staying_power(who: KingCreature) -> float:
    return left(who) * (1 + POINT) ** who.armour_class


def _is_defended(scene: KingScene, who: KingCreature) -> bool:
    """Defend ends as its owner's turn starts, so it is no use to one who goes before every foe."""
    if scene.rules.stance_lasts == "whole_round":
        return True
    for slot in scene.fight.order:
        if not slot.rank or who.id in slot.members:
            return not slot.rank
        for each in scene.each(slot.members):
            if each.up and not each.hidden and each.in_party != who.in_party:
                return True
    return True


def answer(scene: KingScene, choice: Choice, *, spend: bool) -> str | None:
    if not spend:
        return None
    if isinstance(choice, Disrupted):
        return "pay"
    if isinstance(choice, OpenPool):
        short = choice.need - choice.successes
        return "fate" if 0 < short <= scene[choice.owner].fate_points else None
    return None
