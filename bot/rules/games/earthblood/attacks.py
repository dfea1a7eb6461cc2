"""Attack rolls, confirmed crits and damage."""

from collections.abc import Sequence

from bot.rules.engine import effects, rounds
from bot.rules.engine.attacks import CALLED
from bot.rules.engine.plans import Mod, Test, circumstance, edges_from, from_effects
from bot.rules.engine.recorder import Part
from bot.rules.engine.rolls import Sum, roll_mods, roll_test, show
from bot.rules.games.bloodcraft.casting import blade_save
from bot.rules.games.earthblood import conditions, harm
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import SIZES
from bot.rules.games.earthblood.weapons import Weapon, damage_dice
from bot.rules.state.creature import Effect
from bot.rules.state.events import Outcome, Term
from bot.rules.state.options import AttackOptions
from bot.text.names import choose
from bot.text.refusal import Refusal

UNARMED = Weapon(name="Unarmed", damage="1d3")


def count(who: EarthCreature, options: AttackOptions) -> int:
    return 1 + sum(who.bab >= step for step in (6, 11, 16)) if options.kind == "full" else 1


def weapon_for(who: EarthCreature, options: AttackOptions) -> Weapon | None:
    """The one named, or the first that suits the range. None is the sheet's final damage."""
    if options.weapon:
        carried = {weapon.name: weapon for weapon in (*who.weapons, UNARMED)}
        return choose(options.weapon, carried, f"weapon of {who.name}'s")
    if who.damage and options.range in (None, "melee"):
        return None
    suited = who.weapons
    if options.kind in ("opportunity", "charge") or options.range == "melee":
        suited = [weapon for weapon in suited if weapon.kind in ("melee", "thrown")]
    elif options.range:
        suited = [weapon for weapon in suited if weapon.kind != "melee"]
    return next(iter(suited), None if who.damage else UNARMED)


def usual_weapon(who: EarthCreature) -> str:
    weapon = weapon_for(who, AttackOptions())
    return weapon.name if weapon else ""


def _in_melee(weapon: Weapon | None, options: AttackOptions) -> bool:
    if options.kind in ("opportunity", "charge") or options.range:
        return options.range in (None, "melee")
    return weapon is None or weapon.kind == "melee"


def forced_target(scene: EarthScene, who: EarthCreature) -> EarthCreature | None:
    return None


def commit(
    scene: EarthScene, who: EarthCreature, targets: Sequence[EarthCreature], options: AttackOptions
) -> None:
    if options.kind == "opportunity":
        conditions.check_able(scene, who, "immediate")
        rounds.react(scene, who, "immediate action")
        return
    if options.kind == "charge":
        conditions.check_fresh(scene, who, "charge")
        if scene.under_way(who):
            effects.stance(scene, who, Effect(name="Charging", modifiers={"ac": -2}, until="turn"))
    conditions.spend(scene, who, "full-round" if options.kind else "standard")


def plan(
    scene: EarthScene, who: EarthCreature, target: EarthCreature, options: AttackOptions
) -> Test:
    if options.kind == "mystic":
        raise Refusal("Earthblood has no Mystic Attack. Leave kind out, or use /bloodcraft.")
    weapon = weapon_for(who, options)
    melee = _in_melee(weapon, options)
    if weapon and weapon.kind != "thrown" and melee != (weapon.kind == "melee"):
        raise Refusal(
            f"{weapon.name} makes no {'melee' if melee else 'ranged'} attack. Name another weapon."
        )
    written, *changes = conditions.ability(who, "str" if melee else "dex")
    if who.attack is None:
        mods = [Mod("BAB", who.bab), written, Mod("Size", SIZES[who.size] * melee)]
    else:
        mods = [Mod("Attack", who.attack)]
    active = conditions.active(who)
    mods += [
        Mod("Weapon", weapon.attack if weapon else 0),
        *changes,
        *from_effects(active, "attack"),
        circumstance("Further attack", -5 * options.number),
        circumstance("Charge", 2 * (options.kind == "charge")),
        circumstance("Long range", -2 * (options.range == "long")),
        circumstance("Target stunned", 2 * bool(target.effect("Stunned"))),
        circumstance("Bonus", options.bonus),
    ]
    flat = conditions.is_flat_footed(target)
    keys = ["ac", *["natural armour"] * (not options.touch)]
    guards = [*from_effects(conditions.active(target), *keys), Mod("cover", options.cover_bonus)]
    notes = [f"{guard.label} {guard.value:+} AC" for guard in guards if guard.value]
    notes += [
        f"{mod.label} {mod.value:+} DEX modifier"
        for mod in conditions.ability(target, "dex")[1:]
        if mod.value
    ]
    notes += ["flat-footed"] * flat + ["touch attack"] * options.touch
    return Test(
        weapon.name if weapon else "",
        mods,
        conditions.armour_class(target, touch=options.touch) + options.cover_bonus,
        [("", options.edge), *edges_from(active, "attack")],
        naturals=True,
        against="touch AC" if options.touch else "AC",
        target_is_secret=not target.is_hero,
        crit_from=max(
            2, min(20, (weapon or who).threat - conditions.total(from_effects(active, "crit")))
        ),
        confirm=True,
        notes=notes,
    )


def roll(
    scene: EarthScene,
    who: EarthCreature,
    target: EarthCreature,
    options: AttackOptions,
    forced: Outcome | None,
) -> Outcome:
    test = plan(scene, who, target, options)
    rolled = roll_test(scene, test)
    hit = bool(test.passes(rolled.natural, rolled.total))
    threat = hit and not forced and rolled.natural >= (test.crit_from or 20)
    outcome: Outcome = forced or ("hit" if hit else "miss")
    how = {"opportunity": " makes an opportunity attack on ", "charge": " charges "}
    title: list[Part] = [who, how.get(options.kind or "", " attacks "), target]
    title.append(f" with {test.name}" if test.name else "")
    called = (
        CALLED[outcome]
        + ", and a threat" * threat
        + " (a fumble)" * (rolled.natural == 1 and not forced)
    )
    show(scene, who, rolled, *title, test=test, outcome=called, passed=outcome != "miss")
    if threat:
        again = roll_test(scene, test)
        outcome = "crit" if test.passes(again.natural, again.total) else "hit"
        called = CALLED[outcome] if outcome == "crit" else "Not confirmed"
        test.notes = []
        show(scene, who, again, "To confirm", test=test, outcome=called, passed=True, style="brief")
    if outcome != "miss":
        deal_damage(scene, who, target, options, critical=outcome == "crit")
    return outcome


def deal_damage(
    scene: EarthScene,
    who: EarthCreature,
    target: EarthCreature,
    options: AttackOptions,
    *,
    critical: bool = False,
) -> None:
    """A crit multiplies the weapon's damage, and never STR or bonus dice."""
    weapon = weapon_for(who, options)
    written, *changes = conditions.ability(who, "str")
    if weapon:
        own = [m for lot in damage_dice(weapon.damage) for m in lot.mods]
        added = [] if weapon.kind == "ranged" else [written, *changes]
    else:  # The flat part of a final damage stands for STR.
        mods = [m for lot in damage_dice(who.damage or "") for m in lot.mods]
        own, added = [m for m in mods if m.sides], [m for m in mods if not m.sides] + changes
    rolled = roll_mods(scene, own)
    if critical:
        multiplier = (weapon or who).multiplier
        rolled.terms.append(
            (Term(f"x{multiplier} crit adds", rolled.total * (multiplier - 1)), True)
        )
    added += from_effects(conditions.active(who), "damage")
    rolled = Sum(rolled.terms + roll_mods(scene, added).terms)
    amount = max(1, rolled.total)
    notes = ["a hit deals at least 1"] * (amount > rolled.total)
    show(scene, who, rolled, "Damage", total=amount, notes=notes, style="brief")
    harm.hurt(scene, target, amount, "nonlethal" if options.nonlethal else "lethal", who)
    if (damage := blade_save(scene, who)) and not target.gone:
        vital = roll_mods(scene, [Mod("", 1, 6, own=False)])
        show(scene, None, vital, damage.name, style="brief")
        harm.hurt(scene, target, vital.total, "vital", who)
        harm.land(scene, target, damage)
