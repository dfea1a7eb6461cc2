"""A companion goes where its master does, and is never the active character."""

from contextlib import closing

import discord
import pytest

from bot.rules.games.registry import GAMES
from tests.actions.direct_table import DirectTable
from tests.actions.invariants import GM, PLAYERS
from tests.rules.table import one

ANA, BEN = PLAYERS[:2]


class Kennel(DirectTable):
    def does(self, user, command, **options):
        answer = self.type(user, command, options)
        assert not answer.refusal, answer.refusal
        return answer

    def bind(self, user, who, master):
        options = {"field": "companion_of", "value": master, "who": who}
        return self.type(user, "character edit", options)

    def __getitem__(self, name):
        return one(self.scene, name)


@pytest.fixture(params=GAMES)
def t(request):
    """Ana has Ysolde and her companion Fang, and Ben has Corvin."""
    t = Kennel(request.param, 1)
    with closing(t.db):
        t.does(GM, "campaign start", system=request.param)
        for user, name in ((ANA, "Ysolde"), (ANA, "Fang"), (BEN, "Corvin")):
            t.does(user, "character create", name=name)
        assert t.bind(ANA, "Fang", "Ysolde").result
        yield t


def test_it_is_never_the_active_character(t):
    assert t.scene.settings.active[ANA] == t["Ysolde"].id
    assert t.type(ANA, "character use", {"name": "Fang"}).refusal
    assert t.bind(ANA, "Fang", "none").result
    t.does(ANA, "character use", name="Fang")


def test_it_goes_away_and_joins_a_fight_with_its_master(t):
    t.does(ANA, "character away")
    t.does(GM, "combat start")
    assert [each.name for each in t.scene.combatants] == ["Corvin"]
    t.does(ANA, "combat join")
    assert {each.name for each in t.scene.combatants} == {"Corvin", "Ysolde", "Fang"}


def test_it_is_lent_and_given_with_its_master(t):
    t.does(ANA, "character lend", player=discord.Object(BEN))
    assert t["Fang"].player == BEN
    t.does(ANA, "character lend")
    assert t["Fang"].player == ANA
    given = {"field": "owner", "value": f"<@{BEN}>"}
    assert t.type(ANA, "character edit", given | {"who": "Fang"}).refusal
    t.does(ANA, "character edit", **given)
    assert t["Fang"].owner == BEN


def test_a_gm_makes_one_of_a_ready_made_creature(t):
    assert t.bind(BEN, "Wolf", "Corvin").refusal
    assert t.bind(GM, "Wolf", "Corvin").result
    wolf, corvin = t["Wolf"], t["Corvin"]
    assert (wolf.owner, wolf.companion_of) == (BEN, corvin.id)
    assert t.scene.settings.active[BEN] == corvin.id
    t.does(BEN, "character sheet", who="Wolf")
    t.does(GM, "undo")
    assert len(t.scene.heroes) == 3


@pytest.mark.parametrize(
    ("user", "who", "master"),
    [
        (GM, "Corvin", "Corvin"),
        (GM, "Corvin", "Fang"),
        (GM, "Ysolde", "Corvin"),
        (BEN, "Corvin", "Ysolde"),
        (BEN, "Fang", "Corvin"),
    ],
)
def test_there_are_no_chains_and_nobody_takes_anothers(t, user, who, master):
    assert t.bind(user, who, master).refusal


def test_it_outlives_a_deleted_master(t):
    button = t.type(ANA, "character delete", {"name": "Ysolde"}).controls(ANA)[-1]
    assert t.tap(ANA, button.id).result
    assert t["Fang"].companion_of is None
