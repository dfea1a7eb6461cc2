"""Finding the line-up that gives a party the risk that was asked for, in few fights.

The log-odds of a win fall in line with the log of the foes' might. So every line-up that has been
played says something of every other, and the more alike they are, the more it says. The next one to
play is whichever is then likeliest to lie in the band.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

from bot.rules.autoplay.foe_pool import Lineup
from bot.rules.autoplay.risk import BANDS, Band, Risk
from bot.rules.autoplay.tally import Tally

_SLOPE = 6  # Log-odds lost as the log of the foes' might rises by one.
_DOUBT = 2.5  # In log-odds, of what one line-up says of another that is half unlike it.
_FIRST_DOUBT = 8  # Of the guess from might alone.
_SUREST = 0.999  # A fight that is safer than this is no fight.
_SETTLED, _HOPELESS = 0.9, 0.03
_ENOUGH = 40  # Fights, before a line-up is believed.
_LONG = 9  # Rounds. Each one more makes a fight less welcome.


class Estimate(NamedTuple):
    """Of the log-odds of a win."""

    mean: float
    variance: float

    def chance_in(self, band: Band) -> float:
        curve = NormalDist(self.mean, math.sqrt(self.variance))
        return curve.cdf(_log_odds(band.most)) - curve.cdf(_log_odds(band.least))


def _log_odds(chance: float) -> float:
    return math.log(min(chance, _SUREST) / (1 - min(chance, _SUREST)))


class Trials(NamedTuple):
    won: int = 0
    undecided: int = 0
    fights: int = 0
    rounds: int = 0

    def plus(self, tally: Tally) -> "Trials":
        return Trials(
            self.won + tally.ended("won").fights,
            self.undecided + tally.ended("undecided").fights,
            self.fights + tally.fights,
            self.rounds + sum(rounds for _, rounds in tally.endings.elements()),
        )

    @property
    def briskness(self) -> float:
        return min(1, _LONG * self.fights / self.rounds) ** 3 if self.rounds else 1

    @property
    def estimate(self) -> Estimate:
        won, other = self.won + 0.5, self.fights - self.won + 0.5
        return Estimate(math.log(won / other), 1 / won + 1 / other)


@dataclass
class Search:
    risk: Risk
    appeal: Mapping[Lineup, float]  # Of every line-up that may be chosen.
    might: Mapping[str, float]  # Of each kind of foe, as a share of the party's.
    tried: dict[Lineup, Trials] = field(default_factory=dict)

    def note(self, lineup: Lineup, tally: Tally) -> None:
        self.tried[lineup] = self.tried.get(lineup, Trials()).plus(tally)

    def choose(self) -> tuple[Lineup, bool]:
        """The line-up to play next, and whether the search is over and that is its answer."""
        known = [(*self._weighed(each), trials.estimate) for each, trials in self.tried.items()]
        estimates = {each: self._estimate(each, known) for each in self.appeal}
        # Until the party has lost a fight, nothing tells an easy one from a walkover.
        is_blind = all(each.won == each.fights for each in self.tried.values())
        band = BANDS["fair" if is_blind and self.risk == "easy" else self.risk]
        aim = _log_odds((band.least + band.most) / 2)

        def promise(lineup: Lineup) -> tuple[float, float]:
            """Where nothing is in reach of the band, the nearest comes first."""
            estimate, trials = estimates[lineup], self.tried.get(lineup, Trials())
            ends = 1 - trials.undecided / (trials.fights + 1)  # A stalemate is no risk.
            chance = estimate.chance_in(band) * ends**8
            hope = chance * self.appeal[lineup] * trials.briskness if chance > _HOPELESS else 0
            return hope, -abs(estimate.mean - aim) / ends

        best = max(self.appeal, key=promise)
        is_clear = not promise(best)[0] or estimates[best].chance_in(band) >= _SETTLED
        return best, is_clear and self.tried.get(best, Trials()).fights >= _ENOUGH

    def nearest(self) -> Lineup | None:
        """The best of those that have been played, for when the time is up."""
        played = {each: self.appeal[each] ** 0.25 for each in self.tried}
        return Search(self.risk, played, self.might, self.tried).choose()[0] if played else None

    def _weighed(self, lineup: Lineup) -> tuple[dict[str, float], float]:
        parts = {name: self.might[name] * count for name, count in lineup}
        return parts, sum(parts.values())

    def _estimate(
        self, lineup: Lineup, known: list[tuple[dict[str, float], float, Estimate]]
    ) -> Estimate:
        said = list(self._evidence(lineup, known))
        weight = sum(1 / variance**2 for _, variance in said)
        mean = sum(mean / variance**2 for mean, variance in said) / weight
        # They err together, so all of them are no surer than the surest.
        return Estimate(mean, min(variance for _, variance in said))

    def _evidence(
        self, lineup: Lineup, known: list[tuple[dict[str, float], float, Estimate]]
    ) -> Iterator[tuple[float, float]]:
        parts, whole = self._weighed(lineup)
        yield -_SLOPE * math.log(whole), _FIRST_DOUBT**2
        for others, their_whole, (mean, variance) in known:
            shared = sum(min(part, others.get(name, 0)) for name, part in parts.items())
            unlike = 2 - 4 * shared / (whole + their_whole)
            yield mean - _SLOPE * math.log(whole / their_whole), variance + (_DOUBT * unlike) ** 2
