"""Finding the line-up that gives a party the risk that was asked for, in few fights.

The log-odds of a win fall in line with the log of the foes' might, added up. Each kind's might is
at first a guess, and every fight that is played corrects it. The next line-up to play is whichever
is then likeliest to lie in the band.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import NamedTuple

from bot.rules.autoplay.foe_pool import Lineup, Luck
from bot.rules.autoplay.risk import BANDS, Band, Risk
from bot.rules.autoplay.tally import Tally

_SLOPE = 7  # Log-odds lost as the log of the foes' might rises by one.
_DOUBT = 0.45  # Of the log of the first guess: for each kind, and again for all of them together.
_QUIRK = 0.8  # In log-odds, how far one line-up may be from what its might says.
_GUESSES, _WARM_UP, _STRIDE = 12, 12, 0.35  # Of the walk among likely mights.
_SUREST = 0.999  # A fight that is safer than this is no fight.
_GRID = [step / 8 for step in range(-96, 97)]  # Log-odds.
_SETTLED, _HOPELESS = 0.9, 0.02
_ENOUGH = 40  # Fights, before a line-up is believed.
_LONG = 9  # Rounds. Each one more makes a fight less welcome.

Mights = Mapping[str, float]  # Of each kind of foe, as a share of the party's.


def _log_odds(chance: float) -> float:
    return math.log(min(chance, _SUREST) / (1 - min(chance, _SUREST)))


def _odds_of(lineup: Lineup, mights: Mights) -> float:
    return -_SLOPE * math.log(sum([mights[name] * count for name, count in lineup]))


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
        """It has a floor, since a long fight of the right risk beats a short one of the wrong."""
        return max(0.3, min(1, _LONG * self.fights / self.rounds) ** 3) if self.rounds else 1

    @property
    def weight(self) -> float:
        """However often one line-up is played, its quirks limit what it says of the others."""
        chance = (self.won + 1) / (self.fights + 2)
        return 1 / (1 + self.fights * _QUIRK**2 * chance * (1 - chance))

    def log_likelihood(self, log_odds: float) -> float:
        return self.won * log_odds - self.fights * math.log1p(math.exp(log_odds))


class Belief(NamedTuple):
    log_odds: float  # Of a win.
    in_band: float  # The chance of that.

    @staticmethod
    def of(expected: NormalDist, trials: Trials | None, band: Band) -> "Belief":
        least, most = _log_odds(band.least), _log_odds(band.most)
        if not trials:
            return Belief(expected.mean, expected.cdf(most) - expected.cdf(least))
        logs = [trials.log_likelihood(at) - expected.zscore(at) ** 2 / 2 for at in _GRID]
        top = max(logs)
        weights = [math.exp(each - top) for each in logs]
        return Belief(fmean(_GRID, weights), fmean([least <= at <= most for at in _GRID], weights))


@dataclass
class Search:
    risk: Risk
    appeal: Mapping[Lineup, float]  # Of every line-up that may be chosen.
    might: Mights  # The first guess.
    tried: dict[Lineup, Trials] = field(default_factory=dict)

    def note(self, lineup: Lineup, tally: Tally) -> None:
        self.tried[lineup] = self.tried.get(lineup, Trials()).plus(tally)

    def choose(self, luck: Luck) -> tuple[Lineup, bool]:
        """The line-up to play next, and whether the search is over and that is its answer."""
        band = BANDS[self.risk]
        aim = _log_odds((band.least + band.most) / 2)
        guesses = list(self._likely_mights(luck))
        beliefs = {
            each: Belief.of(_expected(each, guesses), self.tried.get(each), band)
            for each in self.appeal
        }

        def promise(lineup: Lineup) -> tuple[float, float]:
            """Where nothing is in reach of the band, the nearest comes first."""
            belief, trials = beliefs[lineup], self.tried.get(lineup, Trials())
            ends = 1 - trials.undecided / (trials.fights + 1)  # A stalemate is no risk.
            chance = belief.in_band * ends**8
            hope = chance * self.appeal[lineup] * trials.briskness if chance > _HOPELESS else 0
            return hope, -abs(belief.log_odds - aim) / ends

        best = max(self.appeal, key=promise)
        is_clear = not promise(best)[0] or beliefs[best].in_band >= _SETTLED
        return best, is_clear and self.tried.get(best, Trials()).fights >= _ENOUGH

    def nearest(self, luck: Luck) -> Lineup | None:
        """The best of those that have been played, for when the time is up."""
        played = {each: self.appeal[each] ** 0.25 for each in self.tried}
        return Search(self.risk, played, self.might, self.tried).choose(luck)[0] if played else None

    def _likely_mights(self, luck: Luck) -> Iterator[Mights]:
        """A Metropolis walk over the first guess's errors. None is the error that all share."""
        errors: dict[str | None, float] = dict.fromkeys([None, *self.might], 0)
        mights = dict(self.might)
        trials = [(lineup, each, each.weight) for lineup, each in self.tried.items()]
        bearing = {
            kind: [each for each in trials if kind is None or kind in dict(each[0])]
            for kind in errors
        }

        def fit(kind: str | None, error: float, mights: Mights) -> float:
            played = (w * e.log_likelihood(_odds_of(foes, mights)) for foes, e, w in bearing[kind])
            return sum(played) - (error / _DOUBT) ** 2 / 2

        for sweep in range(_WARM_UP + _GUESSES):
            for kind, error in errors.items():
                stride = (2 * luck() - 1) * (_STRIDE if bearing[kind] else 3 * _DOUBT)
                moved = [kind] if kind else self.might
                other = mights | {name: mights[name] * math.exp(stride) for name in moved}
                gain = fit(kind, error + stride, other) - fit(kind, error, mights)
                if luck() < math.exp(min(gain, 0)):
                    errors[kind], mights = error + stride, other
            if sweep >= _WARM_UP:
                yield mights


def _expected(lineup: Lineup, guesses: list[Mights]) -> NormalDist:
    odds = [_odds_of(lineup, each) for each in guesses]
    mean = fmean(odds)
    return NormalDist(mean, math.sqrt(fmean([(each - mean) ** 2 for each in odds]) + _QUIRK**2))
