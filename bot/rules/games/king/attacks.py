"""Attack rolls, crits, the Body rule and the Mystic Attack."""

from collections.abc import Sequence

from bot.rules.abilities.tree import EXTRA_ATTACK
from bot.rules.engine.core.plans import (
    MELEE,
    REACH,
    Lean,
    Mod,
    Span,
    Test,
    ac_notes,
    circumstance,
    edges_against,
    edges_from,
    from_effects,
    ranged,
)
from bot.rules.engine.core.reports import report_damage
from bot.rules.engine.core.targeting import check_aim, draws_opportunity
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import provisos
from bot.rules.games.king import conditions, wounds
from bot.rules.games.king.ability_tests import exhaustion
from bot.rules.games.king.sheet import KingCreature, KingScene, Weapon, label
from bot.rules.state.effect import Effect
from bot.rules.state.facts import Damaged
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import AttackResult
from bot.text.names import by_name, choose
from bot.text.refusal import Refusal

WIDEST_CRIT = 12
UNARMED = Weapon(name="Unarmed", type="bludgeoning")
MYSTIC = Weapon(name="Mystic Attack", ranged=True, range=120, long_range=120)


def has_mystic_attack(who: KingCreature) -> bool:
    return who.caster is not None and who.caster != "martial artist"


def weapon_for(who: KingCreature, options: AttackOptions) -> Weapon | None:
    """The one named, or else the first on the sheet that suits the range."""
    if options.kind == "mystic":
        if options.weapon:
            raise Refusal("A Mystic Attack takes no weapon. Leave out one or the other.")
        return MYSTIC
    if options.weapon:
        carried = by_name((*who.weapons, UNARMED))
        return choose(options.weapon, carried, f"weapon of {who.name}'s")
    if options.kind == "opportunity" or options.range == "melee":
        return next((weapon for weapon in who.weapons if not weapon.ranged), None)
    if options.range:
        return next((weapon for weapon in who.weapons if weapon.ranged or weapon.thrown), None)
    return next(iter(who.weapons), None)


def count(who: KingCreature, options: AttackOptions) -> int:
    if options.kind or options.ability:
        return 1
    return who.attacks + min(
        5, sum(mod.value for mod in from_effects(conditions.active(who), EXTRA_ATTACK))
    )


def weapon_name(who: KingCreature, options: AttackOptions) -> str:
    return (weapon_for(who, options) or UNARMED).name


def usual_weapon(who: KingCreature) -> str:
    return who.weapons[0].name if who.weapons else ""


def in_melee(weapon: Weapon | None, options: AttackOptions) -> bool:
    if options.kind == "opportunity" or options.range:
        return options.range in (None, "melee")
    return not (weapon and (weapon.ranged or weapon.thrown))


def span(who: KingCreature, options: AttackOptions) -> Span:
    weapon = weapon_for(who, options) or UNARMED
    if in_melee(weapon, options):
        return REACH if weapon.reach else MELEE
    return ranged(weapon.range, weapon.long_range, thrown=weapon.thrown and not weapon.ranged)


def armour_class(who: KingCreature) -> int:
    return who.armour_class + sum(
        mod.value for mod in from_effects(conditions.active(who), "ac", "natural armour")
    )


def crit_from(
    who: KingCreature, weapon: Weapon | None = None, held: list[Effect] | None = None
) -> int:
    held = conditions.active(who) if held is None else held
    bonus = who.crit + sum(mod.value for mod in from_effects(held, "crit"))
    bonus += max(0, who.modifier("cunning"))
    if weapon and weapon.heavy:
        bonus += 1
    return min(20, max(WIDEST_CRIT, 20 - bonus))


def commit(
    scene: KingScene, who: KingCreature, targets: Sequence[KingCreature], options: AttackOptions
) -> None:
    if options.kind == "mystic" and not has_mystic_attack(who):
        scene.forbid(f"{who.name} has no Mystic Attack: every caster but a Martial Artist has one.")
    if options.kind == "opportunity":
        conditions.check_able(scene, who)
        for target in targets:
            if not draws_opportunity(scene, target):
                scene.forbid(f"{target.name} has disengaged, and allows no opportunity attack.")
        rounds.react(scene, who, "reaction")
        return
    conditions.spend_action(scene, who)
    check_aim(scene, who, targets)


def plan(scene: KingScene, who: KingCreature, target: KingCreature, options: AttackOptions) -> Test:
    if options.touch or options.nonlethal or options.kind in ("full", "charge"):
        option = "touch" if options.touch else "nonlethal" if options.nonlethal else options.kind
        raise Refusal(f"KING has no {option} attack. Leave that option out.")
    weapon = weapon_for(who, options)
    melee = in_melee(weapon, options)
    if weapon and (weapon.ranged if melee else not (weapon.ranged or weapon.thrown)):
        kind = "melee" if melee else "ranged"
        raise Refusal(f"{weapon.name} makes no {kind} attack. Name another weapon.")
    if melee and options.cover == "creature in the way":
        raise Refusal("A creature in the way is cover only against a ranged attack.")
    stat = (who.casting_stat if weapon is MYSTIC else None) or who.tree_stat
    stat = stat or ("body" if melee else "cunning")
    if scene.rules.attack_roll == "flat":
        mods = [Mod(label(stat), who.modifier(stat))]
    else:
        mods = [who.die(stat), Mod("Tier", who.tier)]
    if weapon and weapon.magical:
        mods.append(Mod("Magical", weapon.magical))
    if weapon and weapon.light and target.id in who.fight.last_targets:
        mods.append(Mod("Light", 1))
    if who.attack:
        mods.append(Mod("Attack", who.attack))
    mods += [Mod("Banked", 1, sides, own=False) for sides in target.banked]
    if who.exhaustion:
        mods.append(exhaustion(who))
    own, exposed = conditions.active(who), conditions.active(target)
    own += provisos.in_an_attack(scene, who, target, options, of=who) if own else []
    exposed += provisos.in_an_attack(scene, who, target, options, of=target) if exposed else []
    mods += from_effects(own, "attack")
    if options.bonus:
        mods.append(circumstance("Bonus", options.bonus))
    edges = [Lean("", options.edge), *edges_from(own, "attack"), *edges_against(target, exposed)]
    if options.is_at_long_range:
        edges.append(Lean("long range", "disadvantage"))
    guards = from_effects(exposed, "ac", "natural armour")
    if options.cover_bonus:
        guards.append(circumstance("cover", options.cover_bonus))
    return Test(
        weapon.name if weapon else "",
        mods,
        target.armour_class + sum(guard.value for guard in guards),
        edges,
        naturals=True,
        purpose="attack",
        against="AC",
        target_is_secret=not target.is_hero,
        crit_from=crit_from(who, weapon, own),
        notes=[] if scene.unwatched else ac_notes(target, guards),
    )


def take_aim(
    scene: KingScene, who: KingCreature, target: KingCreature, options: AttackOptions
) -> Test:
    test = plan(scene, who, target, options)
    if target.banked:
        target.banked = []
    return test


def _wounds(who: KingCreature, result: AttackResult, limited: Sequence[Effect] = ()) -> int:
    extra = sum(mod.value for mod in from_effects([*conditions.active(who), *limited], "damage"))
    return max(0, (2 if result == "crit" else 1) + extra)


def usual_harm(
    who: KingCreature, target: KingCreature, options: AttackOptions, result: AttackResult
) -> int:
    weapon = weapon_for(who, options)
    count = 0 if result == "miss" else _wounds(who, result)
    return wounds.after_defences(target, count, (weapon and weapon.type) or "")[0]


def land(
    scene: KingScene,
    who: KingCreature,
    target: KingCreature,
    options: AttackOptions,
    result: AttackResult,
) -> None:
    weapon = weapon_for(who, options)
    if result == "miss":
        if in_melee(weapon, options):
            _bank(scene, who, target)
        return
    dealt = _wounds(who, result, provisos.in_an_attack(scene, who, target, options, of=who))
    if weapon is MYSTIC:
        _mystic_hit(scene, who, target, dealt)
    else:
        wounds.wound(scene, target, dealt, (weapon and weapon.type) or "", who)


def _bank(scene: KingScene, who: KingCreature, target: KingCreature) -> None:
    """The Body rule."""
    die = who.die("body")
    if who.tree_stat == "body" and die.value > 0 and scene.slot_of(target):
        target.banked.append(die.sides)
        scene.tell("banks", who, target, sides=die.sides)


def _mystic_hit(scene: KingScene, who: KingCreature, target: KingCreature, dealt: int) -> None:
    if target.role == "minion":
        report_damage(scene, target, Damaged(source=who.id, amount=1, unit="wound", lost=1), [])
        wounds.fall(scene, target)
    elif taken := min(dealt, target.vigor):
        wounds.wound(scene, target, taken, source=who)
    else:
        scene.tell("no_vigor_to_lose", target)
