"""A weapon on a sheet, and the damage dice that people type."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from bot.rules.engine.core.plans import Mod, written_range
from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DAMAGE_TYPES, damage_type
from bot.rules.games.earthblood.printed import CACHED
from bot.rules.state.battlefield import Feet, range_shorthand
from bot.rules.state.model import Bonus, Model, Name, Read, entry
from bot.text.cleaning import plain
from bot.text.refusal import Refusal
from bot.text.wording import quote, with_notes

Kind = Literal["melee", "bow", "thrown", "ranged"]
# What a weapon may be, or be made of, to pass damage reduction.
Quality = Literal[
    "magic", "silver", "cold-iron", "adamantine", "good", "evil", "lawful", "chaotic", "epic"
]
QUALITIES: tuple[str, ...] = get_args(Quality)
_QUALITY_SPELLINGS = {"silvered": "silver", "magical": "magic"} | {each: each for each in QUALITIES}

# On a printed page `plus poison` is a rider, so the notation has no such type.
TYPES = (*DAMAGE_TYPES, "poison")
_TYPE = f"{DAMAGE_TYPE}|poison"
_TERM = r"(?:([1-9][0-9]?)?d([1-9][0-9]{0,2})|([0-9]{1,3}))"
_ANY_TERM = r"(?:([0-9]*)d([0-9]+)|([0-9]+))"  # A printed page may pass the limits on typing.
_TYPES = rf"(?:(?:{_TYPE})[ /]?){{0,3}}"
_TYPED_TERM = re.compile(rf"([+-]?){_ANY_TERM} ?({_TYPES})")
_DAMAGE = re.compile(rf"{_TERM} ?{_TYPES}(?:[+-]{_TERM} ?{_TYPES}){{0,4}}")


class Dice(NamedTuple):
    """Dice and flat numbers that deal one type of damage."""

    mods: tuple[Mod, ...]
    types: tuple[str, ...] = ()


def read_damage(text: str) -> str:
    """`1d8+2`, or `1d8 slashing + 1d6 fire`."""
    words = re.sub(r"\bplus\b", "+", plain(text))
    words = re.sub(r" (?![a-z]{2})", "", re.sub(r" ?([+-]) ?", r"\1", words))
    if not _DAMAGE.fullmatch(words):
        raise Refusal(
            f"{quote(text)} is not damage. Write dice such as 2d6+3, or 1d8 slashing + 1d6 fire."
        )
    written = ""
    for term in _TYPED_TERM.finditer(words):
        sign = f" {term[1]} " if written[-1:].isalpha() else term[1]
        dice = words[term.end(1) : term.start(5)].strip()
        written += f"{sign}{dice} {'/'.join(_types(term[5]))}".rstrip()
    return written


def _types(text: str) -> tuple[str, ...]:
    return tuple(map(damage_type, re.findall(rf"(?:{_TYPE})\b", text)))


@lru_cache(CACHED)
def damage_dice(text: str) -> tuple[Dice, ...]:
    """The weapon's own damage, and then each further lot of dice.

    A flat number goes with the weapon's own, unless it has a type: `1d8 + 1d6+2 fire`.
    """
    lots: list[Dice] = []
    for sign, count, sides, flat, named in _TYPED_TERM.findall(re.sub(" ?([+-]) ?", r"\1", text)):
        mod, types = Mod("", int(sign + (flat or count or "1")), int(sides or 0)), _types(named)
        if not lots or (sides and any(each.sides for lot in lots for each in lot.mods)):
            lots.append(Dice((mod,), types))
        elif not types:
            lots[0] = Dice((*lots[0].mods, mod), lots[0].types)
        elif lots[-1].types:
            lots.append(Dice((mod,), types))
        else:
            lots[-1] = Dice((*lots[-1].mods, mod), types)
    return tuple(lots)


Damage = Annotated[str, Field(min_length=1, max_length=200), Read(read_damage)]
Threat = Annotated[int, Field(ge=2, le=20)]
Multiplier = Annotated[int, Field(ge=2, le=10)]


def damage_shorthand(words: list[str]) -> list[str]:
    """`19-20`, `x3` and `1d8 slashing`, as a stat block has them."""
    if words[0] in ("threat", "crit") and words[1:] and re.fullmatch(r"\d+-20|[x*]\d+", words[1]):
        words = words[1:]
    if found := re.fullmatch(r"(\d+)-20", words[0]):
        return ["threat", found[1], *words[1:]]
    if found := re.fullmatch(r"[x*](\d+)", words[0]):
        return ["multiplier", found[1], *words[1:]]
    if words[0] in ("damage", "dmg") and words[1:]:
        return ["damage", *_with_types(words[1:])]
    return ["damage", *_with_types(words)] if re.match(r"\d*d\d", words[0]) else words


def _with_types(words: list[str]) -> list[str]:
    """The words, with the dice at their head joined to the types and further dice that follow."""
    # `cold iron` is a metal, and `vital 2` a save.
    a_type = rf" (?!cold iron|vital (?:save|force|[+-]?\d+(?![\dd])))(?:{_TYPE})"
    pattern = rf"\S+(?:(?:{a_type}| plus \d\S*|(?<=[a-z]) [+-]\d\S*)(?!\S))*"
    text = " ".join(words)
    damage = re.match(pattern, text)
    assert damage
    return [damage[0], *text[damage.end() :].split()]


def write_critical(threat: int, multiplier: int) -> str:
    return f"{threat}-20/x{multiplier}" if threat < 20 else f"20/x{multiplier}"


class Weapon(Model):
    name: Name
    damage: Damage = entry("1d6", "Its dice, such as 1d8 or 1d8 slashing + 1d6 fire.", "dmg")
    threat: Threat = entry(20, "The lowest natural roll that threatens a crit.")
    multiplier: Multiplier = entry(2, "What a confirmed crit multiplies its damage by.")
    kind: Kind = entry("melee", "Melee, bow, thrown, or ranged for one that adds no STR.")
    attack: Bonus = entry(0, "Added to its attack rolls.", "bonus")
    finesse: bool = entry(False, "In melee it attacks with DEX, if that is better.")
    two_handed: bool = entry(False, "In melee it adds half again of a STR bonus.", "2h")
    reach: bool = entry(False, "In melee it strikes past an ally.")
    range: Feet | None = entry(None, "Its normal range, in feet.")
    long_range: Feet | None = entry(None, "Its long range, in feet.")
    counts_as: list[Quality] = entry([], "Silver, magic and the like, which pass DR.", max_length=9)

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        if words[0] in get_args(Kind):
            return ["kind", *range_shorthand(words)]
        if words[0] == "range":
            return range_shorthand(words)[1:] or words
        qualities: list[str] = []
        rest = " ".join(words).replace("cold iron", "cold-iron").split()
        while rest and rest[0] in _QUALITY_SPELLINGS:
            qualities.append(_QUALITY_SPELLINGS[rest.pop(0)])
        if qualities:  # They go last, since a list takes the words after it.
            return [*(cls.shorthand(rest) if rest else []), "counts_as", *qualities]
        if re.fullmatch(r"[+-]\d+", words[0]):
            return ["attack", *words]
        return damage_shorthand(words)

    def __str__(self) -> str:
        notes = [self.damage, write_critical(self.threat, self.multiplier)]
        feet = written_range(self.range, self.long_range, thrown=self.kind == "thrown")
        notes += [self.kind, feet, "reach" * self.reach]
        if self.attack:
            notes.append(f"{self.attack:+} to hit")
        if self.finesse:
            notes.append("finesse")
        if self.two_handed:
            notes.append("two-handed")
        return with_notes(self.name, [*notes, *(each.replace("-", " ") for each in self.counts_as)])
