"""Building an encounter: the search against a known curve, and the command as a GM sees it."""

import math
import random
from functools import partial

import pytest

from bot.rules.autoplay.builder import Search
from bot.rules.autoplay.foe_pool import Kind, Pool
from bot.rules.autoplay.risk import BANDS
from bot.rules.autoplay.tally import Tally
from cogs.support import building

ORC = Kind("Orc", 1, 1, "foe", frozenset({"orc"}))
CHIEF = Kind("Orc Chief", 3, 3, "leader", frozenset({"orc", "chief"}))
WHELP = Kind("Orc Whelp", 1, 0.4, "minion", frozenset({"orc", "whelp"}))
WOLF = Kind("Wolf", 1, 1, "foe", frozenset({"wolf"}))
SPECTRE = Kind("Spectre", 9, 1, "minion", frozenset({"spectre"}))


def offered(*kinds, kept=(), count=None, seed=1, lately=()):
    """To four heroes of level 1."""
    pool = Pool(kinds, (), 6, 1, lately)
    return pool.lineups(dict(kept), count, 4, random.Random(seed).random)


def search(risk, win, lineups, kinds):
    """Its answer, where `win` is each line-up's true chance."""
    dice = random.Random(1)
    found = Search(risk, lineups, {each.name: each.might / 6 for each in kinds})
    for _ in range(60):
        foes, is_over = found.choose(dice.random)
        if is_over:
            return foes
        tally = Tally()
        tally.endings.update(("won" if dice.random() < win(foes) else "lost", 4) for _ in range(20))
        found.note(foes, tally)
    return found.nearest(dice.random)


@pytest.mark.parametrize("risk", BANDS)
def test_the_search_finds_each_risk_though_its_first_guess_is_far_out(risk):
    truly = {"Orc": 1.4, "Orc Chief": 2, "Orc Whelp": 0.7}

    def win(foes):
        return 1 / (1 + (sum(truly[name] * count for name, count in foes) / 10) ** 7)

    kinds = ORC, CHIEF, WHELP
    assert BANDS[risk].distance(win(search(risk, win, offered(*kinds), kinds))) <= 0.03


def test_a_kind_that_is_far_stronger_than_it_looks_does_not_mislead_the_search():
    truly = {"Orc Chief": 9, "Orc Whelp": 0.2}

    def win(foes):
        return 1 / (1 + (sum(truly[name] * count for name, count in foes) / 9.5) ** 9)

    kinds = CHIEF, WHELP
    assert BANDS["deadly"].distance(win(search("deadly", win, offered(*kinds), kinds))) <= 0.03


def test_where_no_line_up_is_hard_enough_the_largest_is_the_nearest():
    assert search("deadly", lambda foes: 1, offered(WHELP), [WHELP]) == (("Orc Whelp", 12),)


@pytest.mark.parametrize("count", [2, 5, 30])
def test_every_line_up_has_what_is_kept_and_the_count(count):
    lineups = offered(ORC, WHELP, WOLF, CHIEF, kept=[(CHIEF, 1)], count=count)
    assert {(dict(e)["Orc Chief"], sum(dict(e).values())) for e in lineups} == {(1, count)}


@pytest.mark.parametrize("seed", range(5))
def test_foes_suit_one_another_and_the_party(seed):
    def favourites(**given):
        lineups = offered(ORC, WOLF, SPECTRE, seed=seed, **given)
        best = [e for e in lineups if math.isclose(lineups[e], max(lineups.values()))]
        return {name for each in best for name, _ in each}

    assert favourites(kept=[(CHIEF, 1)]) <= {"Orc Chief", "Orc"}
    assert "Spectre" not in favourites()
    assert favourites(lately=["Orc"]) == {"Wolf"}


@pytest.fixture
async def duel(t, monkeypatch):
    """Ash always kills a Moth with one blow, and a Doom always kills Ash first."""
    monkeypatch.setattr(building, "_BATCH_SECONDS", 0.02)
    monkeypatch.setattr(building, "build", partial(building.build, fights=120))
    await t("""
        gm: /campaign start system:earthblood
        ana: /character create name:Ash stats:hp 30, attack +30, damage 9
        gm: /gm bestiary add name:Moth stats:hp 1, ac 1, attack +0, damage 1, kind flutter
        gm: /gm bestiary add name:Doom stats:hp 999, attack +40, damage 200, kind dread
    """)
    return t


async def test_a_built_fight_is_private_changes_nothing_and_starts_after_a_restart(duel):
    shown = await duel.refused("gm: /gm encounter build risk:easy from:MOTHS count:2 layout:bridge")
    assert "An easy fight" in shown
    assert "Moth ×2" in shown
    assert "Moth" not in duel.ever_seen_by("ana")
    await duel("restart")
    assert "Moth ×2" in await duel.refused("gm: click Another")
    await duel("gm: click Start")
    scene = await duel.campaign()
    assert [each.name for each in scene.combatants] == ["Ash", "Moth 1", "Moth 2"]
    assert scene.fight.battlefield


async def test_a_name_saves_it_at_once_and_undo_takes_it_back(duel):
    await duel("gm: /gm encounter build risk:easy from:flutter count:1 name:Lamp")
    assert [(e.foe, e.count) for e in (await duel.campaign()).encounters.get("Lamp")] == [
        ("Moth", 1)
    ]
    await duel("gm: /undo")
    assert not (await duel.campaign()).encounters.get("Lamp")
    await duel("gm: /gm encounter build risk:easy keep:Moth count:1 \n gm: click Save")
    assert "already saved, as Moth Fight" in await duel.refused("gm: click Save")
    assert list((await duel.campaign()).encounters.names) == ["Moth Fight"]


async def test_a_risk_that_cannot_be_had_is_said_and_not_saved(duel):
    shown = await duel.refused("gm: /gm encounter build risk:deadly from:moth count:1 name:Lamp")
    assert "I found no deadly fight" in shown
    assert "it is easy" in shown
    shown = await duel.refused("gm: /gm encounter build risk:fair keep:Doom from:moth")
    assert "What you keep is worse than deadly by itself" in shown


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("ana: /gm encounter build risk:fair", "Only a GM"),
        ("gm: /gm encounter build risk:fair from:kraken", "No foe has “kraken”"),
        ("gm: /gm encounter build risk:fair keep:3 Moth count:2", "already has 3 foes"),
        ("gm: /gm encounter build risk:fair count:31", "30"),
        ("gm: /gm encounter build risk:fair layout:moon", "layout"),
    ],
)
async def test_what_cannot_be_built_is_refused_by_its_cause(duel, typed, refusal):
    assert refusal in await duel.refused(typed)


async def test_a_foe_whose_main_attack_is_not_played_is_never_picked(duel):
    await duel("gm: /gm bestiary add name:Cockerel stats:attacks bite +9 (1 plus petrification)")
    assert "not played" in await duel.refused("gm: /gm encounter build risk:easy from:cockerel")
    shown = await duel.refused("gm: /gm encounter build risk:easy from:cockerel, moth count:2")
    assert "Moth ×2" in shown
