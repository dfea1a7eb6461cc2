"""The ready-made heroes, foes and encounters."""

import pytest

from bot.rules.abilities.reading import normalise
from bot.rules.autoplay import policy
from bot.rules.autoplay.risk import BANDS
from bot.rules.games.registry import GAMES
from bot.rules.state.prep import Squad
from tests.benchmarks.encounters import meant_for, measure
from tests.benchmarks.forecast import party, play, staged

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_each_line_is_stored_as_it_would_be_said_back(game):
    assert all(2 <= len(hero.abilities) <= 4 for hero in game.stock.heroes)
    lines = [each.does for who in (*game.stock.heroes, *game.stock.foes) for each in who.abilities]
    assert [normalise(game.vocabulary, line) for line in lines] == lines


def test_tactics_can_weigh_every_ability_and_play_every_sheet(game):
    scene = party(game.key, [hero.name for hero in game.stock.heroes], level=10)
    rows = staged(scene, [Squad.of(foe) for foe in game.stock.foes])
    assert policy.unused(scene) == []
    assert play(game.key, rows, 1).any_fell == 1


def test_the_encounters_run_from_easy_to_deadly_and_each_can_be_played(game):
    names = list(game.stock.encounters)
    assert len(names) >= 6
    assert {meant_for(game.key, name)[0].lower() for name in names} == set(BANDS)
    assert all(measure(game.key, name, 1)[1].rounds(50) for name in names)
