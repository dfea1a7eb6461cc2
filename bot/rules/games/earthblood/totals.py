"""A sheet's numbers as a page would print them, with the ability modifiers added in."""

from collections.abc import Sequence
from typing import cast

from bot.rules.engine.core.plans import Mod
from bot.rules.games.earthblood import damage, routines
from bot.rules.games.earthblood.attacks import bonus
from bot.rules.games.earthblood.conditions import armour_class, total
from bot.rules.games.earthblood.defenses import WEAPON
from bot.rules.games.earthblood.notation.attacks import write_routines
from bot.rules.games.earthblood.notation.parts import PrintedAttack, PrintedDamage
from bot.rules.games.earthblood.sheet import EarthCreature, Total
from bot.rules.games.earthblood.tables import SAVES, Ability
from bot.rules.state.options import AttackOptions

_ABILITIES: dict[str, Ability] = {name.lower(): ability for name, ability in SAVES.items()}
_ABILITIES["initiative"] = "dex"


def _total(who: EarthCreature, field: str) -> int:
    written: int = getattr(who, field)
    return written if field in who.totals else written + who.modifier(_ABILITIES[field])


def of(who: EarthCreature) -> dict[str, int]:
    """Its saves, initiative and ACs, by field, for a sheet with no conditions."""
    return {field: _total(who, field) for field in _ABILITIES} | {
        "ac": armour_class(who),
        "touch": armour_class(who, touch=True),
        "flat_footed": armour_class(who, flat_footed=True),
    }


def attacks(who: EarthCreature) -> str:
    """Its printed routines, or its final damage and its weapons written in that form."""
    if who.attacks:
        return who.attacks
    names = ([""] if who.damage else []) + [weapon.name for weapon in who.weapons]
    return write_routines((_as_printed(who, name),) for name in names)


def _as_printed(who: EarthCreature, weapon: str) -> PrintedAttack:
    rolls = routines.chosen(who, AttackOptions(kind="full", weapon=weapon))
    first = rolls[0]
    lots = [
        PrintedDamage(_written(mods), tuple(each for each in types if each != WEAPON))
        for mods, types in damage.planned(who, first)
    ]
    return PrintedAttack(
        weapon.lower() or "strike",
        bonuses=tuple(total(bonus(who, each)) for each in rolls),
        ranged=bool(weapon) and first.kind != "melee",
        damage=lots[0],
        extra=tuple(lots[1:]),
        threat=first.threat,
        multiplier=first.multiplier,
    )


def _written(mods: list[Mod]) -> str:
    dice = "".join(f"{mod.value:+}d{mod.sides}" for mod in mods if mod.sides)
    flat = f"{total(mods):+}" if total(mods) or not dice else ""
    return (dice + flat).removeprefix("+")


def from_bases(who: EarthCreature, fields: Sequence[str]) -> dict[str, int]:
    bases = [field for field in fields if field in _ABILITIES and field not in who.totals]
    found = {field: _total(who, field) for field in bases}
    return found if any(found[field] != getattr(who, field) for field in found) else {}


def mark(who: EarthCreature, fields: Sequence[str]) -> None:
    marked = {*who.totals, *fields}
    who.totals = [cast(Total, field) for field in _ABILITIES if field in marked]
