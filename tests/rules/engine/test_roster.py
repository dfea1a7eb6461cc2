import pytest

from bot.actions.play import health
from bot.actions.prep import fights
from bot.rules.engine.fight import roster
from bot.rules.state.events import Rolled
from bot.rules.state.facts import FightEnded, Tallied
from bot.text.refusal import Refusal
from tests.rules.table import terms


@pytest.mark.parametrize(("rule", "slots"), [("on", 4), ("off", 6)])
def test_a_group_may_share_a_turn(ogre, rule, slots):
    ogre.house(group_turns=rule)
    ogre.foe("Rat", count=3)
    assert len(ogre.order) == slots


def test_those_of_a_kind_are_numbered_as_they_come(ogre):
    ogre.foe("Ogre", count=2)
    assert ogre.fight.order[-1].members == [ogre["Ogre 2"].id, ogre["Ogre 3"].id]
    assert ogre.order == ["Ysolde", "Corvin", "Ogre 1", "Ogre 2"]


@pytest.mark.parametrize(("rule", "told"), [("totals", {}), ("open", {"": 10, "Tier": 1})])
def test_whether_the_table_sees_a_foes_dice(ogre, rule, told):
    ogre.house(foe_rolls=rule)
    rolled = ogre.dice(d20=10).attack("Ogre", "Ysolde").one(Rolled, public=True)
    assert (terms(rolled), rolled.total) == (told, 11)


def test_the_end_of_a_fight_counts_what_each_hero_did_without_overkill(ogre):
    ogre.foe("Rat", role="minion")
    ogre.foe("Shade", hidden=True)
    ogre.begin("Ysolde")
    ogre.dice(d20=20).attack("Ysolde", "Rat")
    ogre.damage("Ysolde", 3)
    played = ogre.end_fight()
    tally, ended = played.one(Tallied, "Ysolde"), played.one(FightEnded)
    assert (tally.dealt, tally.taken, tally.crits) == (1, 3, 1)
    assert (ended.rounds, ended.foes, ended.foes_down) == (1, ["Ogre", "Rat"], 1)
    assert [each.name for each in ogre.scene.creatures] == ["Ysolde", "Corvin"]


def test_vital_and_nonlethal_damage_are_not_counted_as_hp(ghoul):
    for kind in ("vital", "nonlethal", "lethal"):
        ghoul.damage("Torvald", 4, kind)
    assert ghoul.end_fight().one(Tallied, "Torvald").taken == 4


def test_after_a_fight_the_gm_ticks_the_dying_or_stabilizes_them(ogre):
    ogre.damage("Ysolde, Corvin", 8)
    ogre.end_fight()
    assert (ogre.offered("Ysolde"), ogre["Ysolde"].timer) == (["tick", "stabilize"], 4)
    ogre.answer("Corvin", "stabilize")
    ogre.answer("Ysolde", "tick")
    ogre.wait(12)
    assert ogre["Ysolde"].timer == 1
    ogre.answer("Ysolde", "tick")
    assert (ogre["Ysolde"].life, ogre["Corvin"].life) == ("dead", "stable")


@pytest.mark.parametrize("state", [{"wounds": 4}, {"wounds": 5, "life": "stable", "vigor": 0}])
def test_leaving_a_fight_is_no_way_to_a_rest(ogre, state):
    ogre.begin("Ogre")
    ogre.set("Ysolde", **state)
    with pytest.raises(Refusal):  # noqa: PT012
        ogre.run(fights.remove, "Ysolde", player_of="Ysolde")
        ogre.run(health.rest, None, None, player_of="Ysolde")
    assert ogre["Ysolde"].wounds == state["wounds"]


def test_leaving_a_fight_is_no_way_to_vigor_or_a_second_turn(ogre):
    ogre.begin("Ysolde")
    ogre.run(fights.remove, "Ysolde", player_of="Ysolde")
    with ogre.refused():
        ogre.run(fights.join, None, player_of="Ysolde")
    ogre.run(fights.join, "Ysolde")
    assert "Ysolde" in ogre.order


def test_a_newcomer_who_rolled_a_count_that_has_passed_acts_on_a_later_one_given(ghoul):
    ghoul.begin("Torvald")
    ghoul.foe("Imp", "initiative 90")
    ghoul.fix_count("Imp", 1)
    assert ghoul.turns_of_round() == ["Torvald", "Maeve", "Ghoul", "Imp"]


def test_a_count_gives_no_second_turn_to_one_who_has_acted(ghoul):
    ghoul.begin("Torvald")
    ghoul.end_turn()
    ghoul.fix_count("Torvald", 1)
    assert ghoul.turns_of_round() == ["Maeve", "Ghoul"]


def test_names_that_differ_by_a_mark_are_two_kinds(ogre):
    ogre.foe("ガイ")
    ogre.foe("カイ")
    ogre.foe("ogre")
    assert ogre.order[2:] == ["Ogre 1", "ガイ", "カイ", "Ogre 2"]


def test_the_fallen_are_not_said_to_stand_ready(crypt):
    crypt.damage("Ysolde", 6)
    (ready,) = crypt.do(lambda scene: roster.start(scene, 0)).happened("stands_ready")
    assert ready.subjects == [crypt["Corvin"].id]
    assert crypt.order == ["Ysolde", "Corvin"]
