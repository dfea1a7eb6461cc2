"""The ways in which an effect ends, besides running out."""

import pytest

from bot.actions.play import health
from bot.rules.state.events import Rolled
from tests.rules.abilities.conftest import ac, hit, miss, passing, teach
from tests.rules.table import terms


@pytest.fixture
def t(either):
    either.begin("Ana", "Ogre", "Ben", "Imp")
    return either


class TestSaveEnds:
    def test_the_save_is_repeated_as_each_of_the_targets_turns_ends(self, t):
        teach(t, "Ana", "Hex", "1 foe, will save negates, -2 ac, save ends")
        t.use("Ana", "Hex", "Ogre")
        t.next_round()
        passing(t).end_turn()
        assert ac(t, "Ogre") == 8
        t.end_turn()
        assert ac(t, "Ogre") == 10

    def test_one_who_cannot_act_loses_the_turn_and_still_saves(self, t):
        teach(t, "Ana", "Hold", "1 foe, will save negates, cannot act, save ends")
        t.use("Ana", "Hold", "Ogre")
        passing(t).end_turn()
        assert (t.acting, t.effects("Ogre")) == ("Ben", [])

    @pytest.mark.parametrize("order", [("Ogre", "Ysolde", "Corvin"), ("Ogre", "Corvin", "Ysolde")])
    @pytest.mark.parametrize("does", ["-2 ac", "cannot act"])
    def test_fate_can_be_spent_on_it_wherever_the_turn_comes(self, ogre, order, does):
        ogre.give("Ogre", "Hex", f"1 foe, {does}, mind save ends")
        ogre.set("Ysolde", fate_points=1)
        ogre.begin(*order)
        ogre.use("Ogre", "Hex", "Ysolde")
        while ogre.fight.round == 1 and not ogre.offered("Ysolde"):
            ogre.end_turn()
        ogre.dice(d6=6).answer("Ysolde", "fate")
        assert ogre.effects("Ysolde") == []


class TestConcentration:
    @pytest.fixture(autouse=True)
    def _ward(self, t):
        t.give("Ana", "Ward", "1 ally, +2 ac, concentration")
        t.use("Ana", "Ward", "Ben")

    def test_harm_threatens_it(self, t):
        passing(t).damage("Ana", 1)
        assert ac(t, "Ben") == 12
        t.dice().damage("Ana", 1)
        assert (ac(t, "Ben"), t.effects("Ana")) == (10, [])

    def test_it_is_on_one_thing(self, t):
        t.give("Ana", "Hex", "1 foe, -2 ac, concentration")
        t.use("Ana", "Hex", "Ogre", by="override")
        assert (ac(t, "Ben"), ac(t, "Ogre")) == (10, 8)

    def test_what_a_hit_brings_takes_its_place_too(self, t):
        t.give("Ana", "Hex", "on hit, -2 ac, concentration")
        hit(t, "Ana", "Ogre")
        assert (ac(t, "Ben"), ac(t, "Ogre")) == (10, 8)

    def test_the_parts_of_a_line_are_one_thing(self, t):
        t.give("Ana", "Sap", "1 foe, -2 ac, concentration; self, +1 ac, concentration")
        t.use("Ana", "Sap", "Ogre", by="override")
        assert (ac(t, "Ben"), ac(t, "Ogre"), ac(t, "Ana")) == (10, 8, 11)

    def test_it_ends_when_its_user_cannot_act(self, t):
        t.run(health.add_condition, "Ana", "Held", 1, "cannot act")
        assert ac(t, "Ben") == 10

    def test_it_is_over_when_nothing_is_left_of_it(self, t):
        t.run(health.remove_condition, "Ben", "Ward")
        assert t.effects("Ana") == []

    def test_it_can_be_dropped_after_the_fight(self, t):
        t.end_fight()
        assert ac(t, "Ben") == 12
        t.run(health.remove_condition, "Ana", "Concentrating")
        assert ac(t, "Ben") == 10

    def test_a_condition_of_that_name_is_only_a_label(self, t):
        t.run(health.add_condition, "Imp", "Concentrating", None, None)
        t.give("Imp", "Veil", "self, +1 ac, concentration")
        assert t.effects("Imp") == ["Concentrating"]
        t.use("Imp", "Veil", by="override")
        assert ac(t, "Imp") == 11

    def test_each_of_two_who_give_the_same_keeps_up_their_own(self, t):
        t.give("Ben", "Ward", "1 ally, +2 ac, concentration")
        t.use("Ben", "Ward", "Ben", by="override")
        assert ac(t, "Ben") == 12
        t.dice().damage("Ben", 1)
        assert ac(t, "Ben") == 12


def test_a_save_does_not_end_what_had_another_cause(t):
    teach(t, "Ana", "Topple", "1 foe, will save negates, prone, save ends")
    t.afflict("Ogre", "prone", 5)
    t.use("Ana", "Topple", "Ogre")
    t.end_turn()
    passing(t).end_turn()
    assert t.effects("Ogre") == ["Prone"]


def test_until_damaged_outlasts_the_damage_that_it_came_with(t):
    t.give("Ana", "Daze", "1 foe, 1 cold damage, cannot act, until damaged")
    t.use("Ana", "Daze", "Ogre")
    assert t.effects("Ogre") == ["Daze"]
    t.damage("Ogre", 1)
    assert t.effects("Ogre") == []


@pytest.mark.parametrize(("aim", "turns"), [("1 foe, -2 ac", 2), ("self, +2 ac", 5)])
def test_until_end_of_next_turn(t, aim, turns):
    who = "Ogre" if "foe" in aim else "Ana"
    t.give("Ana", "Feint", f"{aim}, until end of next turn")
    t.use("Ana", "Feint", who)
    for _ in range(turns):
        t.to_turns()
        assert t.effects(who) == ["Feint"]
        t.end_turn()
    assert t.effects(who) == []


def test_a_bonus_that_would_end_before_it_could_be_used_is_refused(t):
    with t.refused():
        t.give("Ana", "Aim", "self, +2 attack, until next turn")


def test_next_attack_is_spent_on_a_miss_too(t):
    t.give("Ana", "Aim", "self, +2 attack, next attack")
    t.use("Ana", "Aim")
    miss(t, "Ogre", "Ana")
    assert terms(miss(t, "Ana", "Ogre").one(Rolled))["Aim"] == 2
    assert t.effects("Ana") == []


def test_then(ghoul):
    ghoul.give("Torvald", "Rage", "free, +2 attack, 1 round, then fatigued")
    ghoul.begin("Torvald")
    ghoul.use("Torvald", "Rage")
    ghoul.next_round()
    assert ghoul.effects("Torvald") == ["Fatigued"]


@pytest.mark.parametrize(("stacks", "lowest"), [("", 9), ("stacks 3 times", 7), ("stacks", 5)])
def test_stacks_up_to_its_limit(t, stacks, lowest):
    t.give("Ana", "Rend", f"on hit, -1 ac, 3 rounds, {stacks}")
    for _ in range(6):
        hit(t, "Ana", "Ogre")
    assert ac(t, "Ogre") == lowest


class TestTemporaryHp:
    @pytest.fixture
    def t(self, ford):
        ford.give("Maeve", "Husk", "self, 8 temporary hp, 1 round")
        return ford

    def test_they_end_with_what_gave_them(self, t):
        t.use("Maeve", "Husk")
        assert t["Maeve"].temporary_hp == 8
        t.wait(6)
        assert t["Maeve"].temporary_hp == 0

    @pytest.mark.parametrize("first", [True, False])
    def test_more_from_elsewhere_are_kept(self, t, first):
        steps = [lambda: t.heal("Maeve", 20, "temporary"), lambda: t.use("Maeve", "Husk")]
        for step in steps if first else reversed(steps):
            step()
        t.wait(6)
        assert t["Maeve"].temporary_hp == 20


def test_next_attack_waits_for_one_that_it_bears_on(t):
    t.set("Imp", kind="undead")
    t.give("Ana", "Smite", "self, +2 attack vs undead, next attack")
    t.use("Ana", "Smite")
    assert [hit(t, "Ana", e) and t.effects("Ana") for e in ("Ogre", "Imp")] == [["Smite"], []]


def test_then_comes_once_though_a_line_leaves_two_things(ghoul):
    ghoul.give("Torvald", "Sear", "1 foe, 1 fire each round, dazed, 1 round, then fatigued")
    ghoul.begin("Torvald")
    ghoul.use("Torvald", "Sear", "Ghoul")
    ghoul.next_round()
    assert ghoul.effects("Ghoul") == ["Fatigued"]


@pytest.mark.parametrize(("who", "target"), [("Ana", "Ogre"), ("Ogre", "Ana")])
def test_concentration_by_or_on_a_foe_ends_with_the_fight(t, who, target):
    t.give(who, "Hex", "1 foe, -2 ac, concentration")
    t.use(who, "Hex", target, by="override")
    t.end_fight()
    assert t.effects("Ana") == []


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("1 ally, +2 ac, concentration", lambda t: t.rest("Ana")),
        ("1 creature, will negates, -2 ac, save ends", lambda t: t.wait(60)),
    ],
)
def test_outside_a_fight_they_do_not_last_for_ever(t, line, then):
    t.end_fight()
    teach(t, "Ana", "Charm", line)
    t.use("Ana", "Charm", "Ben")
    assert t.effects("Ben") == ["Charm"]
    then(t)
    assert t.effects("Ana") == t.effects("Ben") == []
