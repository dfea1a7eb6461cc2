import pytest

from bot.rules.engine.fight import declarations
from bot.rules.state.facts import Damaged, EffectAdded, PickLost
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import ac, picks

SLEEP = "spell, tier 2, 3 foes, mind save negates, cannot act, 2 rounds"
FROST = "spell, tier 2, 3 foes, 2 cold wounds, sense save halves"


class TestASpell:
    @pytest.fixture
    def t(self, crypt):
        crypt.give("Corvin", "Sleep", SLEEP)
        crypt.give("Corvin", "Frost Fan", FROST)
        crypt.foe("Rat", "level 3", count=4)
        return crypt

    def test_its_menu_has_only_foes_and_as_many_as_it_takes(self, t):
        t.begin_with({"Corvin": "Sleep"}, "Corvin")
        offer = t.offer("Sleep")
        assert ([each.group for each in offer.targets], offer.most) == (["Rat"] * 4, 3)

    def test_too_many_targets_or_an_ally_are_refused(self, t):
        t.begin_with({"Corvin": "Sleep"}, "Corvin")
        with t.refused():
            t.use("Corvin", "Sleep", "Rat")
        with t.refused(Forbidden):
            t.use("Corvin", "Sleep", "Ysolde")

    def test_whoever_fails_loses_two_turns(self, t):
        t.begin_with({"Corvin": "Sleep"}, "Corvin", "Rat")
        t.dice(d6=[6, 6, 6, 2]).use("Corvin", "Sleep", "Rat 1, Rat 2")
        assert (t.effects("Rat 1"), t.effects("Rat 2")) == ([], ["Sleep"])
        able = []
        for _ in range(3):
            while t.acting != "Rat 1":
                t.end_turn() if t.fight.current else t.to_turns()
            able.append(declarations.can_declare(t.scene, t["Rat 2"]))
            t.end_turn()
        assert able == [False, False, True]

    def test_a_sleeper_loses_what_it_had_declared(self, t):
        t.give("Rat 1", "Hex", "spell, 1 foe, 1 wound")
        t.begin_with({"Corvin": "Sleep", "Rat 1": "Hex"}, "Corvin")
        assert t.use("Corvin", "Sleep", "Rat 1").one(PickLost, "Rat 1").name == "Hex"

    def test_a_passed_save_halves_its_wounds(self, t):
        t.begin_with({"Corvin": "Frost Fan"}, "Corvin")
        played = t.dice(d6=[6, 6, 2, 2]).cast("Corvin", targets="Rat 1, Rat 2")
        assert [(each.amount, each.type) for each in played.all(Damaged)] == [
            (1, "cold"),
            (2, "cold"),
        ]

    def test_it_is_disrupted_as_any_spell_is(self, t):
        t.begin_with({"Corvin": "Sleep"}, "Rat")
        t.damage("Corvin", 3)
        assert t.offered("Corvin") == ["pay", "lose"]

    def test_it_must_be_declared(self, t):
        t.begin("Corvin")
        assert not t.offer("Sleep")
        with t.refused(Forbidden):
            t.use("Corvin", "Sleep", "Rat 1")

    def test_targets_named_in_declaring_it_stand(self, t):
        t.open("Corvin")
        t.proceed()
        t.use("Corvin", "Frost Fan", "Rat 3")
        t.to_turns()
        assert t.use("Corvin", "Frost Fan").who(Damaged) == ["Rat 3"]

    def test_a_psion_casts_it_undeclared(self, t):
        t.set("Corvin", caster="psion")
        t.begin("Corvin")
        assert "Sleep" not in picks(t, "Corvin")
        assert t.take(t.offer("Sleep").key, "Rat 4").who(EffectAdded) == ["Rat 4"]

    @pytest.mark.parametrize(("d20", "bonus"), [(11 - 2 - 2, 2), (11 - 2 - 2 - 1, 0)])
    def test_outside_a_fight_it_takes_the_test(self, crypt, d20, bonus):
        crypt.give("Corvin", "Ward", "spell, tier 1, 1 ally, +2 ac, 3 rounds")
        crypt.dice(d20=d20).use("Corvin", "Ward", "Ysolde")
        assert ac(crypt, "Ysolde") == 13 + bonus

    def test_above_its_casters_tier_is_a_house_rule(self, t):
        t.give("Corvin", "Doom", "spell, tier 3, 1 foe, 3 wounds")
        assert "Doom" in picks(t, "Corvin")
        t.house(high_spells="refused")
        t.open("Corvin")
        t.proceed()
        assert "Doom" not in picks(t, "Corvin")
        with t.refused(Forbidden):
            t.declare("Corvin", "Doom")

    def test_every_member_of_a_group_who_declared_it_casts_from_one_menu(self, t):
        t.give("Rat", "Hex", "spell, 1 foe, 1 wound")
        t.begin_with({"Rat": "Hex"}, "Rat")
        assert t.take("aim", "Ysolde").who(Damaged) == ["Ysolde"] * 4

    def test_those_whose_target_fell_first_keep_theirs(self, t):
        t.give("Rat", "Hex", "spell, 1 foe, 4 wounds")
        t.begin_with({"Rat": "Hex"}, "Rat")
        t.set("Ysolde", vigor=0, wounds=5)
        assert t.take("aim", "Ysolde").who(Damaged) == ["Ysolde"]
        assert [t[f"Rat {n}"].fight.pick.pending for n in (1, 2, 3, 4)] == [False, True, True, True]
        assert [each.name for each in t.menu()["aim"].targets] == ["Corvin"]


def test_a_spell_that_cannot_be_cast_is_refused_before_its_targets_are_asked_for(ogre):
    ogre.foe("Rat", count=2)
    ogre.give("Corvin", "Dart", "spell, 1 foe, 1 wound")
    ogre.begin("Corvin")
    with pytest.raises(Forbidden, match="has not declared"):
        ogre.use("Corvin", "Dart")
