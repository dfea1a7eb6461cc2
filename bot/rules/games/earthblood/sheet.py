"""An Earthblood creature, and the values that follow from its sheet."""

import re
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.engine.game import Scene
from bot.rules.engine.plans import Mod
from bot.rules.games.bloodcraft.sheet import BloodCreature
from bot.rules.games.earthblood.house_rules import EarthRules
from bot.rules.games.earthblood.tables import FIELDS, SIZES, Ability, Size
from bot.rules.state.model import Bonus, Count, Model, Name, Read, entry, many
from bot.text.cleaning import plain
from bot.text.refusal import Refusal
from bot.text.wording import quote

_TERM = r"(?:([1-9][0-9]?)?d([1-9][0-9]{0,2})|([0-9]{1,3}))"


def read_damage(text: str) -> str:
    dice = plain(text).replace(" ", "")
    if not re.fullmatch(rf"{_TERM}(?:[+-]{_TERM}){{0,4}}", dice):
        raise Refusal(f"{quote(text)} is not damage. Write dice such as 1d8 or 2d6+3.")
    return dice


def damage_dice(text: str) -> list[Mod]:
    return [
        Mod("", int(sign + (flat or count or "1")), int(sides or 0))
        for sign, count, sides, flat in re.findall(rf"([+-]?){_TERM}", text)
    ]


Damage = Annotated[str, Field(min_length=1, max_length=50), Read(read_damage)]
Score = Annotated[int, Field(ge=1, le=100)]
Threat = Annotated[int, Field(ge=2, le=20)]
Multiplier = Annotated[int, Field(ge=2, le=10)]


def _crit_shorthand(words: list[str]) -> list[str]:
    """`19-20` and `x3`, as a stat block has them."""
    if words[0] in ("threat", "crit") and words[1:] and re.fullmatch(r"\d+-20|[x*]\d+", words[1]):
        words = words[1:]
    if found := re.fullmatch(r"(\d+)-20", words[0]):
        return ["threat", found[1], *words[1:]]
    if found := re.fullmatch(r"[x*](\d+)", words[0]):
        return ["multiplier", found[1], *words[1:]]
    return ["damage", *words] if re.match(r"\d*d\d", words[0]) else words


class Weapon(Model):
    name: Name
    damage: Damage = entry("1d6", "Its dice, such as 1d8.", "dmg")
    threat: Threat = entry(20, "The lowest natural roll that threatens a crit.")
    multiplier: Multiplier = entry(2, "What a confirmed crit multiplies its damage by.")
    kind: Literal["melee", "bow", "thrown", "ranged"] = entry(
        "melee", "Melee, bow, thrown, or ranged for one that adds no STR."
    )
    attack: Bonus = entry(0, "Added to its attack rolls.", "bonus")

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        if words[0] in ("melee", "bow", "thrown", "ranged"):
            return ["kind", *words]
        return ["attack", *words] if re.fullmatch(r"[+-]\d+", words[0]) else _crit_shorthand(words)

    def __str__(self) -> str:
        threat = f"{self.threat}-20" if self.threat < 20 else "20"
        notes = [self.damage, f"{threat}/x{self.multiplier}", self.kind]
        return f"{self.name} ({', '.join(notes + [f'{self.attack:+} to hit'] * bool(self.attack))})"


class Skill(Model):
    name: Name
    ranks: int = Field(default=0, ge=0, le=100)
    ability: Ability | None = None
    bonus: Bonus = 0
    trained_only: bool = False

    def __str__(self) -> str:
        return f"{self.name} (ranks {self.ranks})"


class EarthCreature(BloodCreature):
    strength: Score = entry(10, "The STR score.", "str")
    dexterity: Score = entry(10, "The DEX score.", "dex")
    constitution: Score = entry(10, "The CON score.", "con")
    intelligence: Score = entry(10, "The INT score.", "int")
    wisdom: Score = entry(10, "The WIS score.", "wis")
    charisma: Score = entry(10, "The CHA score.", "cha")
    max_hp: int | None = entry(None, "Total hit points.", "hp", "hit points", ge=1, le=10_000)
    bab: Bonus = entry(0, "The base attack bonus.", "base attack")
    size: Size = entry("medium", "From fine to colossal.")
    fortitude: Bonus = entry(0, "The base Fortitude save.", "fort")
    reflex: Bonus = entry(0, "The base Reflex save.", "ref")
    will: Bonus = entry(0, "The base Will save.")
    vital: Bonus = entry(0, "The base Vital save.", "vital save")
    armour: Bonus = entry(0, "The armour bonus to AC.", "armor")
    shield: Bonus = entry(0, "The shield bonus to AC.")
    natural: Bonus = entry(0, "Natural armour.", "natural armour", "natural armor")
    dodge: Bonus = entry(0, "The dodge bonus to AC.")
    deflection: Bonus = entry(0, "The deflection bonus to AC.")
    ac: int | None = entry(None, "A final AC, in place of its parts.", ge=1, le=100)
    touch: int | None = entry(None, "A final touch AC.", "touch ac", ge=1, le=100)
    flat_footed: int | None = entry(None, "A final flat-footed AC.", "flat-footed ac", ge=1, le=100)
    attack: Bonus | None = entry(None, "A final attack bonus, in place of BAB and the rest.", "atk")
    damage: Damage | None = entry(None, "Final damage, such as 1d8+2, with no weapon.", "dmg")
    threat: Threat = entry(20, "The threat range of that final damage.")
    multiplier: Multiplier = entry(2, "The crit multiplier of that final damage.")
    weapons: list[Weapon] = many()
    skills: list[Skill] = many(50)
    hp_lost: Count = 0
    nonlethal: Count = 0
    treated: bool = False

    sheet_lists = ("weapons", "skills")

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        return ["size", *words] if words[0] in SIZES else _crit_shorthand(words)

    @property
    def full_hp(self) -> int:
        return self.max_hp or self.level * max(1, 6 + self.modifier("con"))

    @property
    def hp(self) -> int:
        return self.full_hp - self.hp_lost

    @hp.setter
    def hp(self, points: int) -> None:
        self.hp_lost = max(0, self.full_hp - points)

    @property
    def staggered(self) -> bool:
        return self.up and self.nonlethal >= self.hp

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, FIELDS[ability])
        return score

    def modifier(self, ability: Ability) -> int:
        return (self.score(ability) - 10) // 2


EarthScene: TypeAlias = Scene[EarthCreature, EarthRules]
