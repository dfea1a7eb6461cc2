"""Random fights, by real commands and taps, that hold the invariants after every move.

`RANDOM_FIGHTS=500` plays that many in each game, and `RANDOM_FIGHTS=17-17` only the seed 17.
A failure lists the moves that led to it.
"""

import os

import pytest

from bot.rules.games.registry import GAMES
from tests.actions.random_gear import RandomEvening

MOVES = 120
FIRST, _, LAST = os.environ.get("RANDOM_FIGHTS", "8").rpartition("-")


@pytest.mark.parametrize("seed", range(int(FIRST or 1), int(LAST) + 1))
@pytest.mark.parametrize("system", GAMES)
def test_a_random_fight(system, seed):
    fight = RandomEvening(system, seed)
    try:
        fight.play(MOVES)
    except Exception as error:
        error.add_note("\n".join(fight.moves))
        raise
    finally:
        fight.table.db.close()
