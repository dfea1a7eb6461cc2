"""Faces that were rolled in public, against what fair dice would give."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

from bot.rules.state.events import Attacked, DiceRolled, PoolRolled, Rolled
from bot.rules.state.record import AnyEvent, Record

COUNTED_SIDES = 20  # Of larger dice only the sum is kept, so a million faces take no memory.


@dataclass(slots=True)
class DieLuck:
    sides: int
    rolls: int = 0
    total: int = 0
    counts: Counter[int] = field(default_factory=Counter)

    def add(self, faces: Sequence[int]) -> None:
        self.rolls += len(faces)
        self.total += sum(faces)
        if self.sides <= COUNTED_SIDES:
            self.counts.update(faces)

    @property
    def mean(self) -> float:
        return self.total / self.rolls

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def unevenness(self) -> float | None:
        """How often fair dice spread over their faces this unevenly. None with too few rolls."""
        expected, free = self.rolls / self.sides, self.sides - 1
        if expected < 5 or not self.counts:
            return None
        chi2 = (
            sum((self.counts[face] - expected) ** 2 for face in range(1, self.sides + 1)) / expected
        )
        # Wilson and Hilferty: the cube root of chi-squared is very nearly normal.
        shape = NormalDist(1 - 2 / (9 * free), math.sqrt(2 / (9 * free)))
        return 1 - shape.cdf((chi2 / free) ** (1 / 3))


class Luck(NamedTuple):
    dice: list[DieLuck]

    @property
    def rolls(self) -> int:
        return sum(die.rolls for die in self.dice)

    @property
    def tilt(self) -> float:
        """Standard deviations above a fair average, with every die weighing the same."""
        spread = sum(
            die.rolls * (die.mean - die.fair_mean) / math.sqrt((die.sides**2 - 1) / 12)
            for die in self.dice
        )
        return spread / math.sqrt(self.rolls)

    @property
    def chance(self) -> float:
        """How often fair dice stray at least this far, either way."""
        return 2 * NormalDist().cdf(-abs(self.tilt))


def _faces(event: AnyEvent) -> Iterator[tuple[int, Sequence[int]]]:
    match event:
        case Rolled():
            yield from ((term.sides, term.faces) for term in event.terms)
        case PoolRolled() if event.sources:  # A pool shown again has none.
            yield 6, event.faces
        case DiceRolled():
            yield from ((t.sides, t.faces) for result in event.results for t in result.thrown)


def measure(entries: Iterable[tuple[int | None, Record]], player: int | None) -> Luck:
    """Of one player, or with None the whole table. Entries are who acted, and what happened."""
    dice: dict[int, DieLuck] = {}
    for actor, record in entries:
        remade = (e for e in record.events if isinstance(e, Attacked))
        if any(roll.forced for event in remade for roll in event.rolls):
            continue  # An adjusted attack shows the same dice twice.
        for event in record.seen().events:
            roller = record.names[event.subjects[0]].player if event.subjects else actor
            for sides, faces in _faces(event) if player in (None, roller) else ():
                if sides > 1 and faces:
                    dice.setdefault(sides, DieLuck(sides)).add(faces)
    return Luck(sorted(dice.values(), key=lambda die: -die.rolls))
