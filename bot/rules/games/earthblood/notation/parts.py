"""Attacks and defenses as a page gives them. Every number is a total."""

from dataclasses import dataclass

ENTRY = 2_000  # Characters of one entry that is read as more than a note, such as Melee.
ATTACKS = 40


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
    feet: tuple[int, ...] = ()  # Its normal range, and then any long one.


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
