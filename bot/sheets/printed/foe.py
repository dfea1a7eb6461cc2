"""A creature as its page gives it. Every number is a total, and None means "not given"."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fort", "ref", "will"]

SCORES: tuple[Score, ...] = ("str", "dex", "con", "int", "wis", "cha")
SAVES: tuple[Save, ...] = ("fort", "ref", "will")


class Absent(Enum):
    """The dash of `Con —`: the creature has no such score."""

    SCORE = "—"


@dataclass(frozen=True, slots=True)
class PrintedDamage:
    """Hit point damage. `dice` has no spaces: `1d6+6`, `1d2-4` or `1`."""

    dice: str
    types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PrintedAttack:
    """`2 claws +9 (1d6+6 plus grab)` is a `claw` with a count of 2 and one bonus.

    Each of `count` weapons attacks once with each bonus. With no bonus, as for a swarm, there is
    no attack roll. With no `damage` the attack takes no hit points: damage to a score
    (`1d6 Str`) is a rider. `extra` holds the dice that a critical hit does not multiply.
    """

    name: str
    count: int = 1
    bonuses: tuple[int, ...] = ()
    ranged: bool = False
    touch: bool = False
    damage: PrintedDamage | None = None
    extra: tuple[PrintedDamage, ...] = ()
    threat: int = 20
    multiplier: int = 2
    riders: tuple[str, ...] = ()


# The attacks that are made together, as one full attack.
Routine = tuple[PrintedAttack, ...]


@dataclass(frozen=True, slots=True)
class DamageReduction:
    """`10/cold iron or good`. Nothing bypasses `5/—`; `needs_all` marks `good and silver`."""

    amount: int
    bypassed_by: tuple[str, ...] = ()
    needs_all: bool = False


@dataclass(frozen=True, slots=True)
class Regeneration:
    amount: int
    stopped_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BreathWeapon:
    """A breath whose damage and DC are printed. `recharge` is in rounds: `1d4`."""

    damage: PrintedDamage
    dc: int
    save: Save | None = None
    on_save: Literal["half", "negates"] | None = None
    recharge: str | None = None
    area: str = ""


@dataclass(frozen=True, slots=True)
class Poison:
    """A poison whose save and DC are printed. `attacks` names the attacks that carry it."""

    attacks: tuple[str, ...]
    save: Save
    dc: int
    effect: str = ""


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
    poisons: tuple[Poison, ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    unused: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A row or block that gave no foe: `Row 7 (Bog Imp)`, and a sentence that says why."""

    where: str
    cause: str


@dataclass(frozen=True, slots=True)
class Reading:
    """What a paste or a file held. There is at least one foe, and no two share a name."""

    foes: tuple[PrintedFoe, ...]
    left_out: tuple[LeftOut, ...] = ()
