"""What is summoned: where it comes, who runs it, and when it leaves."""

import pytest

from bot.actions.prep import players
from bot.text import limits


@pytest.fixture
def t(either):
    either.give("Ana", "Call", "summon 2 Wolf, 3 rounds")
    either.begin("Ogre", "Ana", "Imp", "Ben")
    either.end_turn()
    return either


def wolves(t):
    return [each for each in t.scene.creatures if each.summoner]


def test_they_follow_their_summoner_for_three_turns(t):
    t.use("Ana", "Call")
    assert [(each.role, each.player) for each in wolves(t)] == [("ally", t["Ana"].player)] * 2
    taken = [t.turns_of_round() for _ in range(4)]
    assert taken[:3] == [
        ["Ana", "Wolf 1", "Imp", "Ben"],
        *[["Ogre", "Ana", "Wolf 1", "Imp", "Ben"]] * 2,
    ]
    assert (taken[3], wolves(t)) == (["Ogre", "Ana", "Imp", "Ben"], [])


def test_they_have_three_turns_however_the_order_is_rerolled(ogre):
    ogre.give("Ysolde", "Call", "summon Wolf, 3 rounds")
    ogre.begin("Ogre", "Corvin", "Ysolde")
    ogre.end_turn()
    ogre.end_turn()
    ogre.use("Ysolde", "Call")
    ogre.fix_order("Ysolde", "Ogre", "Corvin")
    assert sum(ogre.turns_of_round().count("Wolf") for _ in range(5)) == 3


def test_they_come_in_their_summoners_zone(t):
    t.zones("Road, Bridge, Tower", Bridge="Ana")
    t.use("Ana", "Call")
    assert t.zone("Wolf 2") == "Bridge"


def test_a_foes_are_on_its_side(t):
    t.give("Imp", "Call", "summon Wolf")
    t.end_turn()
    t.use("Imp", "Call")
    assert (t["Wolf"].in_party, t["Wolf"].player) == (False, None)


@pytest.mark.parametrize("how", [lambda t: t.end_fight(), lambda t: t.remove("Ana")])
def test_they_leave_with_the_fight_or_their_summoner(t, how):
    t.use("Ana", "Call")
    how(t)
    assert wolves(t) == []


def test_they_leave_with_their_summoners_concentration(t):
    t.give("Ana", "Call", "summon 2 Wolf, concentration")
    t.use("Ana", "Call")
    t.damage("Ana", 1)
    assert wolves(t) == []


def test_there_is_a_most(t):
    t.give("Ana", "Call", f"summon {limits.SUMMONED - 1} Wolf")
    for _ in range(2):
        t.use("Ana", "Call", by="override")
    assert len(wolves(t)) == limits.SUMMONED


@pytest.mark.parametrize("role", ["ally", "foe"])
def test_of_the_gms_own_a_hero_summons_only_allies(t, role):
    t.do(lambda scene: scene.bestiary.save("Sprite", t.game.creature(name="Sprite", role=role)))
    t.give("Ana", "Call", "summon Sprite")
    if role == "ally":
        t.use("Ana", "Call")
    else:
        with t.refused():
            t.use("Ana", "Call")
    assert len(wolves(t)) == (role == "ally")


def test_whoever_plays_their_summoner_runs_them(t):
    t.use("Ana", "Call")
    for player in (t["Ben"].owner, None):
        t.run(players.lend, player, "Ana")
        assert {each.player for each in wolves(t)} == {player or t["Ana"].owner}


def test_one_that_takes_another_form_still_leaves(t):
    sprite = t.game.creature(name="Sprite", role="ally", becomes="Wolf")
    t.do(lambda scene: scene.bestiary.save("Sprite", sprite))
    t.give("Ana", "Call", "summon Sprite, 2 rounds")
    t.use("Ana", "Call")
    t.damage("Sprite", 42)
    assert "Wolf" in t.order
    for _ in range(3):
        t.next_round()
    assert "Wolf" not in t.order
