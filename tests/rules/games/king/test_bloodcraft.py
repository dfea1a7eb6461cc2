"""Where Bloodcraft differs at a KING table."""

import pytest

from bot.rules.games.bloodcraft import vitality
from bot.rules.games.king import maneuvers
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.facts import Damaged, Healed
from bot.text.refusal import Forbidden
from tests.rules.table import terms


@pytest.fixture
def t(ogre):
    """Ysolde has VIT 14 (+2, d4) and 3 ranks."""
    ogre.house(bloodcraft="on")
    ogre.set("Ysolde", vit=14, bloodcraft=3)
    return ogre


def cast(t, effect, targets="", **dice):
    return t.dice(d20=20, **dice).bloodcraft("Ysolde", effect, targets)


def test_in_a_fight_it_is_declared_at_its_cost_and_disrupted_on_vit(t):
    t.begin_with({"Ysolde": "Vital Burst"}, "Ysolde")
    assert t["Ysolde"].fight.pick.tier == 4
    with t.refused(Forbidden):
        cast(t, "Vital Surge")
    check = t.dice(d20=14, d4=1).damage("Ysolde", 3).one(Rolled)
    assert (terms(check), check.against) == ({"": 14, "VIT": 1, "Tier": 2}, "DC 17")
    played = t.dice(d20=13).take(next(iter(t.menu())), "Ogre")
    assert (played.one(Rolled).total, played.one(Rolled).passed) == (18, True)
    assert played.one(PoolRolled, "Ogre", public=True).need == 4
    assert (t["Ogre"].vigor, t["Ogre"].wounds, t["Ysolde"].vit_spent) == (0, 2, 4)
    assert (t["Ysolde"].fight.pick.state, t.menu()) == ("resolved", {})


@pytest.mark.parametrize(
    ("state", "offered"), [({}, 8), ({"bloodcraft": 0}, 0), ({"vit_spent": 14}, 0)]
)
def test_the_picker_has_it_for_the_trained_who_are_not_drained(t, state, offered):
    t.set("Ysolde", **state)
    options = maneuvers.options(t.scene, t["Ysolde"])
    assert sum(option.section == "own" for option in options) == offered


def test_the_drained_declare_none(t):
    t.gm_set("Ysolde", "vit", 0)
    t.open("Ysolde")
    t.proceed()
    with t.refused(Forbidden):
        t.declare("Ysolde", "Vital Surge")


def test_each_die_is_one_wound_and_is_not_rolled(t):
    t.set("Ysolde", wounds=3)
    surge = cast(t, "Vital Surge")
    assert (surge.one(Healed, "Ysolde").amount, surge.sides) == (1, [20])
    leech = cast(t, "Life Leech", "Ogre")
    assert (leech.one(Damaged, "Ogre").amount, leech.one(Healed, "Ysolde").amount) == (1, 1)
    assert t["Ysolde"].wounds == 1


def test_a_passed_vital_save_leaves_life_leech_nothing_to_take(t):
    t.set("Ysolde", wounds=3)
    t.set("Corvin", vit=16)
    played = cast(t, "Life Leech", "Corvin", d6=[4, 4])
    assert (len(played.one(PoolRolled).faces), played.one(PoolRolled).passed) == (3 + 2, True)
    assert (t["Corvin"].vigor, t["Ysolde"].wounds) == (2, 3)


@pytest.mark.parametrize(
    ("state", "save", "check"),
    [({"corruption": 6}, 4, 4), ({"corruption": 7}, 3, 4), ({"vit_spent": 14}, 3, 4)],
)
def test_corruption_and_an_empty_pool_are_disadvantage_on_vit_saves(t, state, save, check):
    t.set("Ysolde", **state)
    assert (len(t.save("Ysolde", "vit").drawn), len(t.check("Ysolde", "vit").drawn)) == (
        save,
        check,
    )
    assert len(t.save("Ysolde", "body").drawn) == 5


def test_overreach_wounds_past_vigor_and_resistance(t):
    t.set("Ysolde", resist=["vital"])
    t.gm_set("Ysolde", "vit", 1)
    cast(t, "Vital Armour")
    t.answer("Ysolde", "overreach")
    assert (t["Ysolde"].vigor, t["Ysolde"].wounds, t["Ysolde"].corruption) == (2, 2, 2)


def test_holding_back_returns_the_action_and_the_declaration(t):
    t.gm_set("Ysolde", "vit", 1)
    t.begin_with({"Ysolde": "Vital Armour"}, "Ysolde")
    cast(t, "Vital Armour")
    t.answer("Ysolde", "stop")
    assert (t["Ysolde"].fight.pick.state, "attack" in t.menu()) == ("ready", True)


def test_exhaustion_and_sickness_hinder_the_roll(t):
    t.set("Ysolde", exhaustion=2)
    t.afflict("Ysolde", "Sickened")
    assert t.dice(d20=[19, 9]).bloodcraft("Ysolde", "Blood Sense").one(Rolled).total == 9 + 5 - 2


@pytest.mark.parametrize(("faces", "sickened"), [([2, 6, 6], False), ([2, 6, 2], True)])
def test_a_sanguine_blade_adds_a_wound_and_sickens_unless_a_tier_two_save_is_passed(
    t, faces, sickened
):
    cast(t, "Sanguine Blade")
    played = t.dice(d20=15, d6=faces).attack("Ysolde", "Corvin")
    assert [(each.amount, each.type) for each in played.all(Damaged)] == [(1, ""), (1, "vital")]
    assert [each.rounds for each in t["Corvin"].effects] == ([10] if sickened else [])


@pytest.mark.parametrize(("sixes", "life"), [(4, "dying"), (5, "up")])
def test_rend_life_is_a_body_save_at_tier_five_and_leaves_its_target_dying(t, sixes, life):
    t.set("Corvin", body=16)
    assert cast(t, "Rend Life", "Corvin", d6=[6] * sixes).one(PoolRolled, "Corvin").need == 5
    assert t["Corvin"].life == life


def test_rend_life_does_not_reroll_the_timer_of_the_dying(t):
    t.gm_set("Corvin", "timer", 1)
    cast(t, "Rend Life", "Corvin")
    assert t["Corvin"].timer == 1


def test_a_rest_refills_the_pool(t):
    t.gm_set("Ysolde", "vit", 0)
    t.rest("Ysolde")
    assert vitality.pool(t.scene, t["Ysolde"]) == 14


def test_switching_it_off_and_on_loses_nothing(t):
    def gauges():
        return {each.name: each.value for each in t.game.summary.gauges(t.scene, t["Ysolde"])}

    cast(t, "Sanguine Blade")
    t.gm_set("Ysolde", "corruption", 4)
    t.house(bloodcraft="off")
    assert not {"VIT", "Corruption"} & set(gauges())
    assert len(t.dice(d20=15).attack("Ysolde", "Ogre").all(Damaged)) == 1
    with t.refused():
        cast(t, "Blood Sense")
    t.house(bloodcraft="on")
    assert (gauges()["VIT"], gauges()["Corruption"]) == (12, 4)


def test_an_improvised_effect_keeps_its_declared_cost(t):
    t.open("Ysolde")
    t.proceed()
    t.declare("Ysolde", "Red Mist", 3, "Bloodcraft")
    t.proceed()
    with t.refused():
        t.bloodcraft("Ysolde", "Red Mist", cost=1)
    cast(t, "red mist")
    assert t["Ysolde"].vit_spent == 3


def test_provoke_binds_bloodcraft(t):
    t.begin_with({"Ogre": "Life Leech", "Ysolde": "Provoke"}, "Ysolde", "Ogre")
    t.dice(d20=15).attack("Ysolde", "Ogre")
    t.end_turn()
    with t.refused(Forbidden):
        t.bloodcraft("Ogre", "Life Leech", "Corvin")


@pytest.mark.parametrize(("modifies", "total"), [("vit check", 10 + 2), ("mind check", 10)])
def test_a_condition_on_vit_checks_moves_a_casting(crypt, modifies, total):
    crypt.house(bloodcraft="on")
    crypt.effect("Corvin", "Omen", **{modifies: 2})
    assert crypt.dice(d20=10).bloodcraft("Corvin", "Blood Sense").one(Rolled).total == total


def test_declared_bloodcraft_is_not_cast_as_a_spell(ogre):
    ogre.house(bloodcraft="on")
    ogre.begin_with({"Corvin": "Blood Sense"}, "Corvin")
    with ogre.refused():
        ogre.cast("Corvin")
