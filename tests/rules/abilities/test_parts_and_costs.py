"""Lines of several parts, and costs of any kind."""

import pytest

from bot.actions.play import counters
from bot.rules.state.facts import Damaged
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import ac, burns, hit


def test_each_part_has_its_own_targets(ogre):
    ogre.give("Ysolde", "Leech", "1 foe, 2 wounds; self, heal 1 wound")
    ogre.set("Ysolde", wounds=3)
    assert ogre.use("Ysolde", "Leech", "Ogre").one(Damaged, "Ogre").amount == 2
    assert ogre["Ysolde"].wounds == 2


def test_a_further_part_asks_on_whom(either):
    either.give("Ana", "Rally", "1 foe, 1 fire damage; 1 ally, +2 ac, 3 rounds")
    either.begin("Ana")
    assert burns(either.use("Ana", "Rally", "Ogre")) == {"Ogre": 1}
    either.answer("Ana", str(either["Ben"].id))
    assert (ac(either, "Ana"), ac(either, "Ben")) == (10, 12)


@pytest.mark.parametrize("natural", [2, 15])
def test_a_further_part_follows_a_hit_or_a_miss(either, natural):
    either.give("Ana", "Lunge", "attack; self, +2 ac, 3 rounds")
    either.begin("Ana")
    either.dice(d20=natural).use("Ana", "Lunge", "Ogre")
    assert ac(either, "Ana") == 12


def test_a_part_that_fails_its_users_test_does_nothing(either):
    either.give("Ana", "Flare", "self, +1 ac, 1 round; foes, if hurt, 2 fire damage")
    assert burns(either.use("Ana", "Flare")) == {}


def test_a_part_that_only_heals_is_no_waste_beside_another(either):
    either.give("Ana", "Flare", "self, heal 1; foes, 2 fire damage")
    assert burns(either.use("Ana", "Flare")) == {"Ogre": 2, "Imp": 2}


def test_an_item_is_a_cost(either):
    either.carry("Ana", "Arrows", 2)
    either.give("Ana", "Shot", "1 foe, 1 arrow, 1 fire damage")
    for left in ([1], []):
        either.use("Ana", "Shot", "Ogre")
        assert [each.count for each in either["Ana"].items] == left
    with either.refused(Forbidden):
        either.use("Ana", "Shot", "Ogre")


def test_a_wound_is_a_cost_that_vigor_does_not_pay(ogre):
    ogre.give("Ysolde", "Price", "self, costs 1 wound, +2 ac, 1 round")
    ogre.begin("Ysolde")
    ogre.use("Ysolde", "Price")
    assert (ogre["Ysolde"].wounds, ogre["Ysolde"].vigor) == (1, 2)


def test_corruption_is_a_cost(ford):
    ford.give("Maeve", "Pact", "self, gain 1 corruption, +2 ac, 1 round")
    ford.use("Maeve", "Pact")
    assert ford["Maeve"].corruption == 1


class TestACounter:
    def left(self, t, who="Ana"):
        return t[who].counters[0].value

    def test_several_abilities_draw_on_one(self, either):
        either.run(counters.add, "Miracles", 2, None, "Ana")
        for name in ("Smite", "Scorch"):
            either.give("Ana", name, "1 foe, 1 miracle, 1 fire damage")
            either.use("Ana", name, "Ogre")
        assert self.left(either) == 0
        with either.refused(Forbidden):
            either.use("Ana", "Smite", "Ogre")

    def test_a_trigger_works_only_while_it_can_pay(self, either):
        either.run(counters.add, "Charges", 1, None, "Ogre")
        either.give("Ogre", "Flames", "when hit, 1 charge, 1 fire damage")
        either.begin("Ana")
        assert [burns(hit(either, "Ana", "Ogre")) for _ in range(2)] == [{"Ana": 1}, {}]

    def test_it_gains_up_to_its_maximum(self, either):
        either.run(counters.add, "Ki", 3, None, "Ana")
        either.run(counters.set_value, "Ki", "0", "Ana")
        either.give("Ana", "Breathe", "self, gain 2 ki")
        assert [either.use("Ana", "Breathe") and self.left(either) for _ in range(2)] == [2, 3]

    @pytest.mark.parametrize(
        ("resets", "after"),
        [("round", [3, 3, 3]), ("fight", [0, 3, 3]), (None, [0, 0, 3]), ("never", [0, 0, 0])],
    )
    def test_it_resets(self, either, resets, after):
        either.run(counters.add, "Ki", 3, resets, "Ana")
        either.begin("Ana")
        either.run(counters.set_value, "Ki", "0", "Ana")
        steps = (either.next_round, either.end_fight, lambda: either.rest("Ana"))
        assert [step() and self.left(either) for step in steps] == after

    def test_with_no_maximum_it_never_resets(self, ford):
        ford.run(counters.add, "XP", None, None, "Maeve")
        ford.run(counters.set_value, "XP", "+250", "Maeve")
        ford.rest("Maeve")
        assert self.left(ford, "Maeve") == 250


def test_what_only_grants_a_trigger_has_no_second_part(either):
    with either.refused() as raised:
        either.give("Ana", "Flames", "action, 1 ally, when hit, 1 fire damage, 1 min; foes, prone")
    assert "second part" in str(raised.value)


def test_a_further_part_follows_a_killing_blow(either):
    either.foe("Rat", "hp 1, ac 10" if either.game.vocabulary.dice else "ac 10", role="minion")
    either.give("Ana", "Feast", "on hit, 1 fire damage; self, +2 ac, 1 round")
    either.begin("Ana")
    assert (burns(hit(either, "Ana", "Rat")), ac(either, "Ana")) == ({}, 12)
