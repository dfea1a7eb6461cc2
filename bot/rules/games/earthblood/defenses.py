"""Damage reduction, resistance, immunity and vulnerability: how much of a hit gets through."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.rules.engine.core import bearing
from bot.rules.games.earthblood.notation.parts import DamageReduction
from bot.rules.games.earthblood.printed import Defenses
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.state.effect import ALL

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DR = "damage reduction"
INCORPOREAL = "incorporeal"
WEAPON = "weapon"  # The type of a weapon's damage that names none.
_MUNDANE = {"nonmagical": "magic", "unsilvered": "silver", "nonadamantine": "adamantine"}
_OTHER_NAMES = {"cold iron": "cold-iron", "law": "lawful", "chaos": "chaotic"}
_OTHER_NAMES |= {"lightning": "electricity", "thunder": "sonic"}


class Damage(NamedTuple):
    """So many points of one type. A bite, say, is of several types at once."""

    amount: int
    types: tuple[str, ...] = ()


def of(who: EarthCreature) -> Defenses:
    """All that it has now. Of two resistances to one type, the higher holds."""
    resist: dict[str, int] = {}
    granted: list[DamageReduction] = []
    kinds: dict[str, list[str]] = {"immune": [], "vulnerable": []}
    for kind, against, amount in bearing.defences(VOCABULARY, who):
        if kind == "dr":
            passed_by = tuple(each for each in re.split(" (?:or|and) ", against) if each != "-")
            granted.append(DamageReduction(amount, passed_by, " and " in against))
        elif kind == "resist":
            resist[against] = max(amount, resist.get(against, 0))
        else:
            kinds[kind].append(against)
    printed = who.printed_defenses
    return Defenses(
        (*printed.dr, *granted),
        resist,
        (*kinds["immune"],),
        (*kinds["vulnerable"],),
        printed.regeneration,
    )


def is_physical(damage: Damage) -> bool:
    return any(each == WEAPON or each in PHYSICAL for each in damage.types)


def kind_of(types: tuple[str, ...], qualities: Collection[str]) -> str:
    """Two hits of one kind meet the same defenses."""
    return "/".join((*types, *qualities) if is_physical(Damage(0, types)) else types)


def _usual_name(word: str) -> str:
    return "magic" if word.startswith("+") else _OTHER_NAMES.get(word, word)


def matches(printed: Iterable[str], has: Collection[str]) -> list[bool]:
    """For each word of a defense, whether the hit is of that kind."""
    kinds = set(map(_usual_name, has))
    return [_usual_name(word) in kinds for word in printed]


def _is_bypassed(reduction: DamageReduction, has: Collection[str]) -> bool:
    met = matches(reduction.bypassed_by, has)
    return all(met) if reduction.needs_all else any(met)


def apply(
    who: EarthCreature, hit: Iterable[Damage], qualities: Collection[str] = ()
) -> tuple[list[Damage], list[str]]:
    """What is left of each type in one hit, and the defenses that changed it."""
    hit = _pooled(hit)
    is_bodiless = INCORPOREAL in who.kind
    if not (who.dr or is_bodiless or bearing.defences(VOCABULARY, who)):
        return hit, []
    own = of(who)
    left, named, reduced = [], [], 0
    for damage in hit:
        amount, types = damage
        mundane = _mundane(qualities) if is_physical(damage) else []
        if immunity := _first(own.immune, [*_covered(own.immune, damage), *mundane]):
            amount = 0
            named.append(f"immune to {immunity}")
        if amount and is_bodiless and types and "force" not in types:
            is_mundane = is_physical(damage) and "magic" not in qualities
            amount = 0 if is_mundane else amount // 2
            named.append(INCORPOREAL)
        if amount and (weakness := _first(own.vulnerable, _kinds(damage))):
            amount += amount // 2
            named.append(f"vulnerable to {weakness}")
        if amount and (resisted := _first(own.resist, [*_covered(own.resist, damage), *mundane])):
            amount = max(0, amount - (own.resist[resisted] or (amount + 1) // 2))
            named.append(f"resists {resisted}")
        if amount and is_physical(damage):
            holding = [dr.amount for dr in own.dr if not _is_bypassed(dr, [*types, *qualities])]
            if (taken_off := min(amount, max(holding, default=0) - reduced)) > 0:
                amount, reduced = amount - taken_off, reduced + taken_off
                named.append(DR)
        left.append(Damage(amount, types))
    return left, list(dict.fromkeys(named))


def _mundane(qualities: Collection[str]) -> list[str]:
    """The defenses that hold against a weapon which is not magic."""
    return [] if "magic" in qualities else [e for e, by in _MUNDANE.items() if by not in qualities]


def _kinds(damage: Damage) -> tuple[str, ...]:
    found = (*damage.types, "weapon damage", ALL) if is_physical(damage) else (*damage.types, ALL)
    return (*found, "critical hits") if "precision" in found else found


def _covered(defense: Collection[str], damage: Damage) -> Collection[str]:
    """Its kinds that count. Bludgeoning/piercing passes a defense against only one of the two."""
    if not defense or all(each in defense for each in damage.types if each in PHYSICAL):
        return _kinds(damage)
    return [each for each in _kinds(damage) if each not in PHYSICAL]


def _first(printed: Collection[str], has: Collection[str]) -> str:
    return next((word for word, met in zip(printed, matches(printed, has), strict=True) if met), "")


def _pooled(hit: Iterable[Damage]) -> list[Damage]:
    """A defense counts once in a hit, however many lots of dice are of its type."""
    pools: dict[tuple[str, ...], int] = {}
    for amount, types in hit:
        pools[types] = pools.get(types, 0) + amount
    return [Damage(max(0, amount), types) for types, amount in pools.items()]
