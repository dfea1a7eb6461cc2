"""Which attacks a creature makes: its printed routine, its final damage, or a weapon's."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules.abilities.tree import EXTRA_ATTACK
from bot.rules.engine.core import bearing
from bot.rules.engine.core.plans import from_effects
from bot.rules.games.earthblood import conditions
from bot.rules.games.earthblood.notation.attacks import scan_routines
from bot.rules.games.earthblood.notation.parts import PrintedAttack
from bot.rules.games.earthblood.printed import CACHED
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.games.earthblood.weapons import QUALITIES, Dice, Kind, Weapon, damage_dice
from bot.rules.state.options import AttackOptions
from bot.text.names import choose

UNARMED = Weapon(name="Unarmed", damage="1d3 bludgeoning")
FURTHER_ATTACKS_AT = (6, 11, 16)
FURTHER_ATTACK = -5

_IN_A_NAME = {each.replace("-", " "): each for each in QUALITIES} | {
    r"\+\d": "magic",
    "silvered|mithral": "silver",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
}
_NATURAL = re.compile(
    r"\b(?:bite|claw|talon|slam|gore|sting|tail|tentacle|wing|hoof|hoove|pincer|horn|touch|swarm)"
)


class Attack(NamedTuple):
    """One attack roll and its damage. With no `weapon`, the damage already has STR in it."""

    name: str
    kind: Kind
    damage: tuple[Dice, ...]
    threat: int
    multiplier: int
    weapon: Weapon | None = None
    total: int | None = None  # The whole attack bonus, where the sheet gives one.
    further: int = 0  # The penalty on the later rolls of a full attack.
    qualities: tuple[str, ...] = ()
    touch: bool = False
    rolled: bool = True  # A swarm hits with no roll.
    riders: tuple[str, ...] = ()  # Such as `grab`. Any that no ability plays is read out.
    feet: tuple[int, ...] = ()  # A printed range, and then any long one.


Routine = tuple[Attack, ...]


@lru_cache(CACHED)
def printed_routines(text: str) -> tuple[Routine, ...]:
    """The alternatives on a sheet, each with one entry for every roll that it makes."""
    return tuple(
        tuple(attack for each in routine for attack in _rolls_of(each) * each.count)
        for routine in scan_routines(text)[0]
    )


def _rolls_of(printed: PrintedAttack) -> list[Attack]:
    lots = [printed.damage, *printed.extra] if printed.damage else []
    attack = Attack(
        printed.name,
        "ranged" if printed.ranged else "melee",
        tuple(Dice(damage_dice(lot.dice)[0].mods, lot.types) for lot in lots),
        printed.threat,
        printed.multiplier,
        qualities=tuple(
            quality
            for word, quality in _IN_A_NAME.items()
            if re.search(rf"(?<!\w)(?:{word})\b", printed.name)
        ),
        touch=printed.touch,
        riders=printed.riders,
        feet=printed.feet,
    )
    rolls = [attack._replace(total=bonus) for bonus in printed.bonuses]
    return rolls or [attack._replace(rolled=False)]


def is_full(who: EarthCreature, options: AttackOptions) -> bool:
    is_a_pounce = options.kind == "charge" and bearing.has(VOCABULARY, who, "pounce")
    return options.kind == "full" or is_a_pounce


def _as_its_own(who: EarthCreature, attack: Attack) -> Attack:
    """With what its owner's nature lets it pass."""
    kinds = who.kind.split()
    passes = [each for each in kinds if each in QUALITIES and "outsider" in kinds]
    if _NATURAL.search(attack.name):
        passes += re.findall("magic|epic", who.dr) + ["magic"] * ("incorporeal" in kinds)
    return attack._replace(qualities=(*attack.qualities, *passes)) if passes else attack


def qualities(who: EarthCreature, attack: Attack) -> tuple[str, ...]:
    """An enhancement bonus, as from a spell, makes a weapon magic."""
    is_enchanted = any(e.kinds.get("attack") == "enhancement" for e in conditions.active(who))
    return (*attack.qualities, "magic") if is_enchanted else attack.qualities


def chosen(who: EarthCreature, options: AttackOptions) -> Routine:
    """Every roll of this attack. Any but a full attack has one."""
    full = is_full(who, options)
    source = _named(who, options.weapon, full) if options.weapon else _usual(who, options)
    extra = _extra_attacks(who) if full else 0
    if isinstance(source, tuple):
        rolls = source[:1] * extra + source if full else source[:1]
        return tuple(_as_its_own(who, each) for each in rolls) if who.dr or who.kind else rolls
    first = _with_weapon(who, source) if source else with_final_damage(who)
    if not full:
        return (first,)
    more = sum(who.bab >= step for step in FURTHER_ATTACKS_AT)
    return *[first] * (1 + extra), *(
        first._replace(further=FURTHER_ATTACK * n) for n in range(1, more + 1)
    )


def _extra_attacks(who: EarthCreature) -> int:
    return min(5, conditions.total(from_effects(conditions.active(who), EXTRA_ATTACK)))


def _named(who: EarthCreature, name: str, full: bool) -> Routine | Weapon:
    """A printed attack's name also stands for the first routine that it leads, or is part of."""
    sources: dict[str, Routine | Weapon] = {each.name: each for each in (*who.weapons, UNARMED)}
    routines = printed_routines(who.attacks)
    for routine in reversed(routines):
        sources |= {each.name: routine if full else (each,) for each in reversed(routine)}
    sources |= {routine[0].name: routine for routine in reversed(routines)}
    return choose(name, sources, f"weapon of {who.name}'s")


def _usual(who: EarthCreature, options: AttackOptions) -> Routine | Weapon | None:
    """The first that suits the range. None is the sheet's final damage."""
    if options.kind in ("opportunity", "charge") or options.range == "melee":
        kinds: tuple[Kind, ...] = ("melee", "thrown")
    elif options.range:
        kinds = ("bow", "thrown", "ranged")
    else:
        kinds = ("melee", "bow", "thrown", "ranged")
    if who.damage and "melee" in kinds:
        return None
    routines = printed_routines(who.attacks)
    for routine in routines:
        if routine[0].kind in kinds:
            return routine
    for weapon in who.weapons[who.dropped :]:
        if weapon.kind in kinds:
            return weapon
    if routines and "melee" not in kinds:
        return routines[0]  # So that the refusal names what it has.
    return None if who.damage else UNARMED


def _with_weapon(who: EarthCreature, weapon: Weapon) -> Attack:
    return Attack(
        weapon.name,
        weapon.kind,
        damage_dice(weapon.damage),
        weapon.threat,
        weapon.multiplier,
        weapon,
        who.attack,
        qualities=tuple(weapon.counts_as),
    )


def with_final_damage(who: EarthCreature) -> Attack:
    """It has no weapon to limit it, so it reaches as a thrown one does."""
    damage = damage_dice(who.damage or "")
    return Attack("", "thrown", damage, who.threat, who.multiplier, total=who.attack)
