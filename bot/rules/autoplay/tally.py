"""How a number of played fights went, and how far that can be trusted."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

Ending = Literal["won", "lost", "undecided"]

CONFIDENCE = 0.95
MARGIN = 0.02  # At which a forecast stops.
FEWEST_FIGHTS = 400  # The figures for rare falls and deaths need more fights than a sure win does.
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Share(NamedTuple):
    """So many fights out of so many."""

    fights: int
    total: int

    @property
    def chance(self) -> float:
        return self.fights / self.total

    @property
    def margin(self) -> float:
        """The distance to the further end of the Wilson score interval."""
        chance, weight = self.chance, _Z**2 / self.total
        centre = (chance + weight / 2) / (1 + weight)
        reach = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return abs(centre - chance) + reach


@dataclass
class Tally:
    """Heroes are counted under their names."""

    endings: Counter[tuple[Ending, int]] = field(default_factory=Counter)  # With their rounds.
    any_fell: int = 0
    any_died: int = 0
    fell: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)
    survived_wins: Counter[str] = field(default_factory=Counter)
    # By hero, gauge and the gauge's maximum: its total over the wins that the hero survived.
    left: dict[tuple[str, str, int], int] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.endings.update(other.endings)
        self.any_fell += other.any_fell
        self.any_died += other.any_died
        self.fell.update(other.fell)
        self.died.update(other.died)
        self.survived_wins.update(other.survived_wins)
        for key, total in other.left.items():
            self.left[key] = self.left.get(key, 0) + total

    @property
    def fights(self) -> int:
        return self.endings.total()

    def share(self, count: int) -> Share:
        return Share(count, self.fights)

    def ended(self, ending: Ending) -> Share:
        return self.share(sum(count for (how, _), count in self.endings.items() if how == ending))

    @property
    def is_sure(self) -> bool:
        return self.fights >= FEWEST_FIGHTS and self.ended("won").margin <= MARGIN

    def rounds(self, percentile: int) -> int | None:
        """Of the fights that ended, if any did."""
        lengths = sorted(rounds for how, rounds in self.endings.elements() if how != "undecided")
        return lengths[len(lengths) * percentile // 100] if lengths else None
