"""A batch of a forecast's fights, with dice of its own."""

import itertools
import random
import time
from collections.abc import Iterator, Mapping

from bot.rules.autoplay.forecast import play_out
from bot.rules.autoplay.tally import Tally
from bot.rules.engine.core.game import Scene
from bot.rules.games.registry import GAMES

_FIRST_STAMP = 10**9  # Above any that a simulated fight reaches, and below any of a table's.


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def roll(self, count: int, sides: int) -> list[int]:
        if count == 1:
            return [int(self._random() * sides) + 1]
        return [int(self._random() * sides) + 1 for _ in range(count)]


def scene_of(game: str, rows: Mapping[str, str]) -> Scene:
    """A copy of a campaign, to set a fight up in."""
    return Scene(GAMES[game], rows, SeededDice(0), itertools.count(_FIRST_STAMP).__next__)


def scenes(game: str, rows: Mapping[str, str], seed: int) -> Iterator[Scene]:
    """Fresh copies of one campaign, without end."""
    dice = SeededDice(seed)
    while True:
        yield Scene(GAMES[game], rows, dice, itertools.count(1).__next__)


def play_batch(game: str, rows: Mapping[str, str], seed: int, seconds: float) -> Tally:
    """A fight once begun is finished, since to drop the long ones would tilt the result."""
    tally, until = Tally(), time.perf_counter() + seconds
    for scene in scenes(game, rows, seed):
        play_out(scene, tally)
        if time.perf_counter() > until:
            break
    return tally
