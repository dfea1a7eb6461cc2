"""Attack rolls, and confirming a crit."""

from collections.abc import Sequence

from bot.rules.engine.core.plans import (
    ANYWHERE,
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
from bot.rules.engine.core.targeting import check_aim, draws_opportunity
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import effects, provisos
from bot.rules.games.earthblood import conditions, damage, defenses, routines
from bot.rules.games.earthblood.routines import Attack
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import SIZES
from bot.rules.games.earthblood.weapons import Kind
from bot.rules.state.effect import Effect
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import AttackResult
from bot.text.refusal import Refusal

NO_THREAT = 21
_REACH = 10  # In feet.
_USUAL = AttackOptions()


def count(who: EarthCreature, options: AttackOptions) -> int:
    return len(routines.chosen(who, options)) if routines.is_full(who, options) else 1


def attack_for(who: EarthCreature, options: AttackOptions = _USUAL) -> Attack:
    """The one roll that `options.number` stands for."""
    if options.bare:
        kind: Kind = "ranged" if options.range else "melee"
        return Attack(options.ability, kind, (), NO_THREAT, 1, total=who.attack)
    routine = routines.chosen(who, options)
    return routine[min(options.number, len(routine) - 1)]


def weapon_name(who: EarthCreature, options: AttackOptions) -> str:
    return attack_for(who, options).name


def usual_weapon(who: EarthCreature) -> str:
    return attack_for(who).name


def usual_harm(
    who: EarthCreature, target: EarthCreature, options: AttackOptions, result: AttackResult
) -> int:
    return 0 if result == "miss" else damage.mean(who, target, attack_for(who, options))


def commit(
    scene: EarthScene, who: EarthCreature, targets: Sequence[EarthCreature], options: AttackOptions
) -> None:
    if options.kind == "opportunity":
        conditions.check_able(scene, who, "immediate")
        for target in targets:
            if not draws_opportunity(scene, target):
                scene.forbid(f"{target.name} is withdrawing, and allows no opportunity attack.")
        rounds.react(scene, who, "immediate action")
        return
    check_aim(scene, who, targets)
    if options.kind == "charge":
        conditions.check_fresh(scene, who, "charge")
        if scene.under_way(who):
            effects.stance(scene, who, "charging")
    conditions.spend(scene, who, "full-round" if options.kind else "standard")


def _in_melee(attack: Attack, options: AttackOptions) -> bool:
    if not options.range and options.kind not in ("opportunity", "charge"):
        return attack.kind == "melee" or not attack.name
    melee = options.range in (None, "melee")
    if attack.kind != "thrown" and melee != (attack.kind == "melee"):
        how = "melee" if melee else "ranged"
        raise Refusal(f"{attack.name} makes no {how} attack. Name another weapon.")
    return melee


def span(who: EarthCreature, options: AttackOptions) -> Span:
    attack = attack_for(who, options)
    weapon = attack.weapon
    if _in_melee(attack, options):
        return REACH if who.reach >= _REACH or (weapon and weapon.reach) else MELEE
    if options.bare:
        return ANYWHERE
    if attack.feet:
        return ranged(attack.feet[0], attack.feet[-1], thrown=False)
    normal, long = (weapon.range, weapon.long_range) if weapon else (None, None)
    return ranged(normal, long, thrown=attack.kind == "thrown")


def bonus(
    who: EarthCreature,
    attack: Attack,
    options: AttackOptions = _USUAL,
    limited: Sequence[Effect] = (),
) -> list[Mod]:
    """What the attacker brings to the roll, whoever the target is."""
    melee, weapon = _in_melee(attack, options), attack.weapon
    ability = conditions.ability(who, "str" if melee else "dex")
    if melee and weapon and weapon.finesse:
        ability = max(ability, conditions.ability(who, "dex"), key=conditions.total)
    if attack.total is not None:
        mods = [Mod("Attack", attack.total)]
    else:
        mods = [Mod("BAB", who.bab), ability[0], Mod("Size", SIZES[who.size] if melee else 0)]
    if weapon and weapon.attack:
        mods.append(Mod("Weapon", weapon.attack))
    mods += ability[1:]
    mods += from_effects([*conditions.active(who), *limited], "attack")
    if attack.further:
        mods.append(circumstance("Further attack", attack.further))
    return mods


def plan(
    scene: EarthScene, who: EarthCreature, target: EarthCreature, options: AttackOptions
) -> Test:
    attack = attack_for(who, options)
    if options.kind == "mystic":
        raise Refusal("Earthblood has no Mystic Attack. Leave kind out, or use /bloodcraft.")
    limited = provisos.in_an_attack(scene, who, target, options, of=who)
    mods = bonus(who, attack, options, limited)
    if not attack.rolled:
        if options.edge or options.cover or options.bonus or options.touch:
            raise Refusal(
                f"{attack.name} hits with no roll. Leave out edge, cover, bonus and touch."
            )
        return Test(attack.name, [], 1, against="any AC from", crit_from=NO_THREAT, rolled=False)
    if options.kind == "charge":
        mods.append(circumstance("Charge", 2))
    if options.is_at_long_range:
        mods.append(circumstance("Long range", -2))
    against_it = provisos.in_an_attack(scene, who, target, options, of=target)
    exposed, guards = conditions.active(target) + against_it, from_effects(against_it, "ac")
    for mod in from_effects(exposed, "attackers") if exposed else ():
        mods.append(circumstance(f"Target {mod.label.lower()}", mod.value))
    if options.bonus:
        mods.append(circumstance("Bonus", options.bonus))
    active = conditions.active(who) + limited
    touch = options.touch or attack.touch
    threat = max(2, min(20, attack.threat - conditions.total(from_effects(active, "crit"))))
    if options.bare or (target.immune and "critical hits" in defenses.of(target).immune):
        threat = NO_THREAT
    return Test(
        attack.name,
        mods,
        conditions.armour_class(target, touch=touch)
        + options.cover_bonus
        + conditions.total(guards),
        [
            Lean("", options.edge),
            *edges_from(active, "attack"),
            *edges_against(target, exposed),
        ],
        naturals=True,
        against="touch AC" if touch else "AC",
        target_is_secret=not target.is_hero,
        crit_from=threat,
        confirm=True,
        purpose="attack",
        notes=[]
        if scene.unwatched
        else _ac_notes(target, touch, options.cover_bonus) + ac_notes(target, guards),
    )


def _ac_notes(target: EarthCreature, touch: bool, cover: int) -> list[str]:
    """Whatever the table can see to have moved the target's AC."""
    notes = ac_notes(target, conditions.ac_changes(target, touch))
    if cover:
        notes.append(f"cover {cover:+} AC")
    for mod in conditions.ability(target, "dex")[1:]:
        if target.is_hero or not mod.own:
            notes.append(f"{mod.label} {mod.value:+} DEX modifier")
    if conditions.is_flat_footed(target):
        notes.append("flat-footed")
    elif conditions.having(target, "no dex bonus"):
        notes.append("no DEX bonus")
    if touch:
        notes.append("touch attack")
    return notes


take_aim = plan


def land(
    scene: EarthScene,
    who: EarthCreature,
    target: EarthCreature,
    options: AttackOptions,
    result: AttackResult,
) -> None:
    if result != "miss":
        attack, critical = attack_for(who, options), result == "crit"
        damage.deal(
            scene,
            who,
            target,
            attack,
            critical=critical,
            nonlethal=options.nonlethal,
            limited=provisos.in_an_attack(scene, who, target, options, of=who),
        )
