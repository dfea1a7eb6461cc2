"""A creature as its page gives it. Every number is a total, and None means "not given"."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from bot.rules.games.earthblood.notation.parts import (
    DamageReduction,
    PrintedDamage,
    Regeneration,
    Routine,
)

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fort", "ref", "will"]

SCORES: tuple[Score, ...] = ("str", "dex", "con", "int", "wis", "cha")
SAVES: tuple[Save, ...] = ("fort", "ref", "will")


class Absent(Enum):
    """The dash of `Con —`: the creature has no such score."""

    SCORE = "—"


@dataclass(frozen=True, slots=True)
class BreathWeapon:
    """A breath whose damage and DC are printed."""

    damage: PrintedDamage
    dc: int
    save: Save | None = None
    on_save: Literal["half", "negates"] | None = None
    limit: str = ""  # As an ability's phrases.
    area: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PrintedFoe:
    """Names of sizes, types, skills and the like are in lower case.

    `routines` are alternatives. `notes` keeps what has no field, a line to a subject. Text that
    should have filled a field but could not be read with certainty is in `notes` too, and
    `doubts` has a short phrase for each such piece. `unused` holds the filled cells of a row's
    unknown columns, by header, for the caller to read or to keep as notes.
    """

    name: str
    size: str | None = None
    hit_dice: str | None = None
    level: int | None = None
    hp: int | None = None
    ac: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    initiative: int | None = None
    saves: Mapping[Save, int] = field(default_factory=dict)
    speed: int | None = None
    flying: bool = False
    reach: int | None = None
    bab: int | None = None
    scores: Mapping[Score, int | Absent] = field(default_factory=dict)
    routines: tuple[Routine, ...] = ()
    dr: tuple[DamageReduction, ...] = ()
    resist: Mapping[str, int] = field(default_factory=dict)
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    regeneration: Regeneration | None = None
    fast_healing: int | None = None
    skills: Mapping[str, int] = field(default_factory=dict)
    breaths: tuple[BreathWeapon, ...] = ()
    worded_riders: tuple[tuple[str, str, str], ...] = ()  # Each one's weapon, name and phrases.
    traits: tuple[str, ...] = ()  # The names of the fifth edition's paragraphs that change a fight.
    entries: tuple[tuple[str, str, str], ...] = ()  # The label, field and text of each note.
    paragraphs: Mapping[str, str] = field(default_factory=dict)  # By the power that heads each.
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()  # Where it must differ from the page.
    unused: Mapping[str, str] = field(default_factory=dict, compare=False)

    def told(self, *names: str) -> list[str]:
        """The text of each note that has one of these labels or fields."""
        return [text for label, of, text in self.entries if of in names or label.lower() in names]
