"""A sheet's numbers as a page would print them, with the ability modifiers added in."""

from collections.abc import Sequence
from typing import cast

from bot.rules.games.earthblood.conditions import armour_class
from bot.rules.games.earthblood.sheet import EarthCreature, Total
from bot.rules.games.earthblood.tables import SAVES, Ability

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
    return who.attacks


def from_bases(who: EarthCreature, fields: Sequence[str]) -> dict[str, int]:
    found = {field: _total(who, field) for field in fields if field in _ABILITIES}
    return found if any(found[field] != getattr(who, field) for field in found) else {}


def mark(who: EarthCreature, fields: Sequence[str]) -> None:
    marked = {*who.totals, *fields}
    who.totals = [cast(Total, field) for field in _ABILITIES if field in marked]
