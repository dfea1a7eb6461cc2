"""Abilities made at random, in random fights and in forecasts.

`RANDOM_LINES=200` plays that many of each, and `RANDOM_LINES=17-17` only the seed 17.
"""

import os
import random
from contextlib import closing, suppress
from itertools import islice

import pytest

from bot.actions.core.forecast_batch import scenes
from bot.actions.play import abilities
from bot.rules.abilities.reading import normalise
from bot.rules.autoplay.forecast import play_out
from bot.rules.autoplay.tally import Tally
from bot.rules.games.registry import GAMES
from bot.text.refusal import Refusal
from tests.actions.invariants import GM
from tests.actions.random_fight import HEROES, RandomFight
from tests.rules.abilities import random_lines
from tests.rules.table import Table

FIRST, _, LAST = os.environ.get("RANDOM_LINES", "2").rpartition("-")
NAMES = ("Knack", "Gift", "Trick", "Art")
ZONES = "Road, Bridge, Tower"
STATS = {
    "king": "level 3, body 14, mind 14, ac 11",
    "earthblood": "level 4, hp 30, ac 12, attack +4, damage 1d8+2",
}

pytestmark = [
    pytest.mark.parametrize("seed", range(int(FIRST or 1), int(LAST) + 1)),
    pytest.mark.parametrize("system", GAMES),
]


class FightWithRandomLines(RandomFight):
    def _sit_down(self):
        super()._sit_down()
        for who in (*HEROES, "Boss"):
            for name in NAMES:
                does = random_lines.accepted(self.game.vocabulary, self.random)
                self.type(GM, "character ability add", name=name, does=does, who=who)


def test_a_line_is_said_back_in_a_form_that_reads_the_same(system, seed):
    words, chance = GAMES[system].vocabulary, random.Random(seed)
    for _ in range(40):
        line = random_lines.accepted(words, chance)
        assert normalise(words, line) == line


def test_a_random_fight_holds_its_invariants(system, seed):
    fight = FightWithRandomLines(system, seed)
    with closing(fight.table.db):
        try:
            fight.play(100)
        except Exception as error:
            error.add_note("\n".join(fight.moves))
            raise


@pytest.mark.parametrize("zones", ["", ZONES])
def test_a_forecast_plays_every_fight_out(system, seed, zones):
    t, chance, given = Table(system), random.Random(f"{seed} {zones}"), []
    t.hero("Ana", STATS[system])
    t.hero("Ben", STATS[system])
    t.foe("Ogre", STATS[system])
    t.foe("Rat", STATS[system], count=2)
    for who in ("Ana", "Ben", "Ogre", "Rat"):
        for name in NAMES:
            line = random_lines.accepted(t.game.vocabulary, chance)
            with suppress(Refusal):  # Such as Bloodcraft, in a campaign without it.
                t.run(abilities.add, name, line, who)
                given.append(f"{who}'s {name}: {line}")
    if zones:
        t.zones(zones, Bridge="Ogre, Rat")
    tally = Tally()
    try:
        for scene in islice(scenes(system, t.rows, seed), 3):
            play_out(scene, tally)
    except Exception as error:
        error.add_note("\n".join(given))
        raise
    assert tally.fights == 3
