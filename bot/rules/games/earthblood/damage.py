"""The damage of an attack that has hit."""

from collections.abc import Sequence

from bot.rules.engine.core.plans import Mod, from_effects
from bot.rules.engine.rolling.rolls import Sum, roll_mods, show
from bot.rules.games.earthblood import conditions, defenses, harm
from bot.rules.games.earthblood.defenses import WEAPON, Damage
from bot.rules.games.earthblood.routines import Attack, qualities
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.effect import Effect
from bot.rules.state.events import Term


def _weapon_and_added(
    who: EarthCreature, attack: Attack, limited: Sequence[Effect] = ()
) -> tuple[list[Mod], list[Mod]]:
    """What a crit multiplies, and what is added afterwards."""
    own = list(attack.damage[0].mods)
    strength = conditions.ability(who, "str")
    if not attack.weapon:  # The flat part of a printed or final damage stands for STR.
        added = [mod for mod in own if not mod.sides]
        own = [mod for mod in own if mod.sides]
        if attack.kind != "ranged" and _types(attack)[0] in (WEAPON, *defenses.PHYSICAL):
            added += strength[1:]
    elif attack.kind == "ranged":
        added = []
    else:
        added = strength
        if attack.weapon.two_handed and attack.kind == "melee":
            added.append(Mod("Two hands", max(0, conditions.total(strength)) // 2))
    return own, added + from_effects([*conditions.active(who), *limited], "damage")


def _types(attack: Attack) -> tuple[str, ...]:
    types = attack.damage[0].types
    return (WEAPON, *types) if types in ((), ("nonlethal",)) else types


def planned(who: EarthCreature, attack: Attack) -> list[tuple[list[Mod], tuple[str, ...]]]:
    """An ordinary hit's dice and numbers, by type."""
    if not attack.damage:
        return []
    own, added = _weapon_and_added(who, attack)
    further = [(list(lot.mods), lot.types or _types(attack)) for lot in attack.damage[1:]]
    return [(own + added, _types(attack)), *further]


def mean(who: EarthCreature, target: EarthCreature, attack: Attack) -> int:
    """What an average hit would do to this target."""
    hit = [
        Damage(sum(mod.value * (mod.sides + 1 if mod.sides else 2) for mod in mods) // 2, types)
        for mods, types in planned(who, attack)
    ]
    return sum(each.amount for each in defenses.apply(target, hit, qualities(who, attack))[0])


def deal(
    scene: EarthScene,
    who: EarthCreature,
    target: EarthCreature,
    attack: Attack,
    *,
    critical: bool = False,
    nonlethal: bool = False,
    limited: Sequence[Effect] = (),
) -> None:
    if attack.damage:
        hit = _roll(scene, who, attack, critical, limited)
        if nonlethal:  # A flaming sword's fire still burns.
            own, *further = hit
            hit = [
                _as_nonlethal(own),
                *(_as_nonlethal(e) if defenses.is_physical(e) else e for e in further),
            ]
        harm.strike(scene, target, hit, who, qualities=qualities(who, attack))
        untyped = attack.weapon and hit[0].types == (WEAPON,)
        if (
            untyped
            and target.dr
            and defenses.DR in defenses.apply(target, hit, qualities(who, attack))[1]
        ):
            scene.tell("untyped_weapon", who, weapon=attack.name)
    if (riders := who.not_played(attack.riders)) and not target.gone:
        scene.tell("hit_also_brings", target, riders=", ".join(riders))


def _as_nonlethal(damage: Damage) -> Damage:
    return Damage(damage.amount, tuple(dict.fromkeys((*damage.types, "nonlethal"))))


def _roll(
    scene: EarthScene, who: EarthCreature, attack: Attack, critical: bool, limited: Sequence[Effect]
) -> list[Damage]:
    """A crit multiplies the weapon's own damage, and never STR or further dice."""
    own, added = _weapon_and_added(who, attack, limited)
    rolled = roll_mods(scene, own)
    if critical and rolled.total > 0:
        more = Term(f"x{attack.multiplier} crit adds", rolled.total * (attack.multiplier - 1))
        rolled.terms.append((more, True))
    typed, typed_terms = [], []
    for lot in attack.damage[1:]:
        if lot.types:
            label = "/".join(lot.types)
            further = roll_mods(scene, [mod._replace(label=label) for mod in lot.mods])
            typed.append(Damage(max(0, further.total), lot.types))
            typed_terms += further.terms
        else:
            rolled.terms += roll_mods(scene, lot.mods).terms
    rolled.terms += roll_mods(scene, added).terms
    amount = rolled.total
    hit = [Damage(max(1, amount), _types(attack)), *typed]
    notes = ["a hit deals at least 1"] if amount < 1 else []
    total = sum(each.amount for each in hit)
    show(
        scene,
        who,
        Sum(rolled.terms + typed_terms),
        "Damage",
        total=total,
        notes=notes,
        style="brief",
    )
    return hit
