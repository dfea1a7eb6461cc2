"""A KING creature, and the values that follow from its sheet."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, written_range
from bot.rules.games.bloodcraft.sheet import BloodCreature
from bot.rules.games.king.house_rules import KingRules
from bot.rules.games.king.tables import (
    CASTERS,
    STAMINA,
    STAT_DICE,
    STATS,
    WOUND_TYPES,
    Caster,
    InjuryTable,
    Stat,
)
from bot.rules.state.battlefield import Feet, range_shorthand
from bot.rules.state.effect import Defence, DefenceKind
from bot.rules.state.model import Bonus, Count, Model, Name, Read, entry, many
from bot.text.cleaning import plain
from bot.text.names import find, read_name, refuse_typo
from bot.text.numbers import as_number
from bot.text.refusal import Refusal
from bot.text.wording import quote


def read_wound_type(text: str) -> str:
    """The types are an open list, so any word serves that is not a slip for a known one."""
    if re.search("[0-9]", text):
        raise Refusal(
            f"KING has no damage dice or points, so {quote(text)} is no wound type. "
            "Give a word such as slashing or fire."
        )
    if known := find(text, {name: name for name in WOUND_TYPES}, "wound type"):
        return known
    refuse_typo(text, WOUND_TYPES, "A type of your own needs a more distinct name.")
    return plain(read_name(text))


WoundType = Annotated[str, Field(min_length=1, max_length=50), Read(read_wound_type)]
Score = Annotated[int, Field(ge=1, le=22)]
_ARMOUR = {"none": 10, "light": 11, "medium": 13, "heavy": 15}


class Weapon(Model):
    name: Name
    type: WoundType | None = entry(None, "Its wounds' type, such as slashing.", "damage")
    heavy: bool = entry(False, "+1 crit range. It takes both hands.", "two-handed", "2h")
    light: bool = entry(False, "+1 to hit a target that its wielder attacked last turn.")
    magical: Bonus = entry(0, "Added to its attack rolls.", "magic", "bonus")
    reach: bool = entry(False, "Reaches 10 ft.")
    ranged: bool = entry(False, "Has a normal and a long range.")
    thrown: bool = entry(False, "Thrown, unless the attack's range is melee.")
    range: Feet | None = entry(None, "Its normal range, in feet.")
    long_range: Feet | None = entry(None, "Its long range, in feet.")

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        if words[0] in WOUND_TYPES and words[0] != "magical":
            return ["type", *words]
        if words[0] in ("ranged", "thrown"):
            return range_shorthand(words)
        if words[0] == "range":
            return range_shorthand(words)[1:] or words
        return ["magical", *words] if words[0][0] in "+-" and words[1:2] != ["magical"] else words

    def __str__(self) -> str:
        flags = [
            name for name in ("heavy", "light", "reach", "ranged", "thrown") if getattr(self, name)
        ]
        flags = flags if self.ranged or self.thrown else ["melee", *flags]
        notes = [
            self.type or "",
            *flags,
            written_range(self.range, self.long_range, thrown=self.thrown and not self.ranged),
            f"magical {self.magical:+}" if self.magical else "",
        ]
        return f"{self.name} ({', '.join(filter(None, notes))})"


class Injury(Model):
    table: InjuryTable
    row: int = Field(ge=1, le=20)
    rests: Count = 0
    miracles: Count = 0


class KingCreature(BloodCreature):
    level: int = entry(1, "From 1 to 10. Every two levels are a Tier.", "lvl", ge=1, le=10)
    body: Score = entry(10, "The Body score.")
    mind: Score = entry(10, "The Mind score.")
    sense: Score = entry(10, "The Sense score.")
    heart: Score = entry(10, "The Heart score.")
    cunning: Score = entry(10, "The Cunning score.")
    fate: Score = entry(10, "The Fate score.", "faith")
    armour: Literal["none", "light", "medium", "heavy"] = entry(
        "none", "None, light, medium or heavy.", "armor"
    )
    shield: bool = entry(False, "Yes for +2 AC.")
    tree: Stat | None = entry(None, "The stat of the martial or mystic tree.")
    caster: Caster | None = entry(None, "Wizard, prophet, druid, invoker, psion or martial artist.")
    ac: int | None = entry(None, "A final AC, in place of armour and shield.", ge=1, le=60)
    slots: int | None = entry(None, "Wound slots, in place of 3 + Tier.", ge=1, le=100)
    max_stamina: int | None = entry(
        None, "Stamina, in place of the level's.", "stamina", ge=0, le=200
    )
    attack: Bonus = entry(0, "A lasting bonus to attack rolls.")
    attacks: int = entry(1, "How many attacks its Attack action makes.", ge=1, le=10)
    crit: int = entry(0, "A lasting bonus to the crit range.", ge=-8, le=8)
    resist: list[WoundType] = entry(
        [], "Wound types that are halved.", "resistance", "resistant", max_length=25
    )
    immune: list[WoundType] = entry([], "Wound types that are stopped.", "immunity", max_length=25)
    vulnerable: list[WoundType] = entry(
        [], "Wound types that are doubled.", "vulnerability", max_length=25
    )
    weapons: list[Weapon] = many()
    injuries: list[Injury] = many(100)
    vigor: int = Field(default=0, ge=0, le=5)
    wounds: Count = 0
    stamina_spent: Count = 0
    fate_gained: int = Field(default=0, ge=-6, le=1_000_000)
    exhaustion: int = Field(default=0, ge=0, le=100)
    timer: Count = 0
    banked: list[Annotated[int, Field(ge=2, le=20)]] = many(200)

    sheet_lists = ("weapons",)
    secret_fields = frozenset({"timer"})

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        first, second = words[0], "".join(words[1:2])
        if first == "tier" and (tier := as_number(second)) is not None:
            return ["level", str(2 * tier - 1), *words[2:]]
        if first == "hp":
            raise Refusal("KING has no HP. Give slots, for how many wounds it can take.")
        if (first, second) == ("no", "shield"):
            return ["shield", "no", *words[2:]]
        worn = first in ("light", "medium", "heavy", "no") and second in ("armour", "armor")
        if worn or (first in STATS and second == "tree"):
            return [second, first, *words[2:]]
        return ["caster", *words] if first in CASTERS or f"{first} {second}" in CASTERS else words

    @property
    def tier(self) -> int:
        return (self.level + 1) // 2

    @property
    def vigor_cap(self) -> int:
        return 0 if self.role == "minion" else self.tier

    @property
    def wound_slots(self) -> int:
        return self.slots or 3 + self.tier

    @property
    def share_lost(self) -> float:
        return min(1, self.wounds / self.wound_slots)

    @property
    def full_stamina(self) -> int:
        return STAMINA[self.level - 1] if self.max_stamina is None else self.max_stamina

    @property
    def stamina(self) -> int:
        return max(0, self.full_stamina - self.stamina_spent)

    @stamina.setter
    def stamina(self, points: int) -> None:
        self.stamina_spent = self.full_stamina - min(max(0, points), self.full_stamina)

    @property
    def fate_points(self) -> int:
        return max(0, max(0, self.modifier("fate")) + self.fate_gained)

    @fate_points.setter
    def fate_points(self, points: int) -> None:
        self.fate_gained = min(max(0, points), 1_000_000) - max(0, self.modifier("fate"))

    @property
    def casting_stat(self) -> Stat | None:
        return CASTERS[self.caster] if self.caster else None

    @property
    def tree_stat(self) -> Stat | None:
        """A caster's tree is a mystic one, unless the sheet names another."""
        return self.tree or self.casting_stat

    @property
    def casts_undeclared(self) -> bool:
        return self.caster in ("psion", "martial artist")

    @property
    def hands_full(self) -> bool:
        """Whether its usual weapon leaves no hand for a shield."""
        return bool(self.weapons) and self.weapons[0].heavy

    @property
    def armour_class(self) -> int:
        if self.ac is not None:
            return self.ac
        sense = 0 if self.armour == "heavy" else self.modifier("sense")
        return _ARMOUR[self.armour] + sense + (2 if self.shield and not self.hands_full else 0)

    @property
    def defences(self) -> Sequence[Defence]:
        if not (self.resist or self.immune or self.vulnerable):
            return ()
        kinds: tuple[DefenceKind, ...] = ("resist", "immune", "vulnerable")
        return [Defence(kind, each) for kind in kinds for each in getattr(self, kind)]

    def modifier(self, stat: str) -> int:
        score: int = getattr(self, stat)
        return (score - 10) // 2

    def die(self, stat: str) -> Mod:
        """A negative die is rolled and subtracted."""
        return _die(stat, getattr(self, stat))


@cache
def _die(stat: str, score: int) -> Mod:
    sides = STAT_DICE[min(score, 22) // 2]
    return Mod(label(stat), (sides > 0) - (sides < 0), abs(sides))


def label(stat: str) -> str:
    return "VIT" if stat == "vit" else stat.title()


KingScene: TypeAlias = Scene[KingCreature, KingRules]


def stats_in_play(scene: KingScene) -> dict[str, str]:
    vital = {"VIT": "vit", "Vital": "vit"} if scene.has_bloodcraft else {}
    return {label(stat): stat for stat in STATS} | vital
