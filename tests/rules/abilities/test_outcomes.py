"""Extra attacks, drains, damage to scores, miss chances, defences and types of bonus."""

import pytest

from bot.actions.play import health
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import ac, burns, hit, passing
from tests.rules.table import terms


@pytest.fixture
def t(either):
    either.begin("Ana", "Ogre", "Ben", "Imp")
    return either


def test_an_extra_attack_on_a_kill(t):
    t.give("Ana", "Cleave", "on kill, 1 extra attack")
    t.foe("Rat", "hp 1, ac 10" if t.game.vocabulary.dice else "ac 10", role="minion")
    t.dice(d20=15).attack("Ana", "Rat")
    assert t.dice(d20=15).attack("Ana", "Ogre").who(Damaged) == ["Ogre"]
    with t.refused(Forbidden):
        t.attack("Ana", "Ogre")


def test_an_extra_attack_that_lasts(t):
    t.run(health.add_condition, "Ana", "Haste", 3, "1 extra attack")
    kind = "full" if t.game.vocabulary.dice else None
    assert t.dice(d20=[15, 15]).attack("Ana", "Ogre", kind=kind).who(Damaged) == ["Ogre"] * 2


@pytest.mark.parametrize("drain", ["drain 2 stamina", "2 stamina damage"])
def test_a_drain_is_no_wound(ogre, drain):
    ogre.give("Ogre", "Leech", f"1 foe, {drain}")
    assert ogre.use("Ogre", "Leech", "Ysolde").all(Damaged) == []
    assert ogre["Ysolde"].stamina == 12


class TestDamageToAScore:
    @pytest.fixture
    def t(self, ghoul):
        ghoul.give("Ghoul", "Wither", "1 foe, 1d6 str damage")
        for face in (1, 3):
            ghoul.dice(d6=face).use("Ghoul", "Wither", "Torvald")
        return ghoul

    def bonus(self, t):
        return t.dice(d20=10).check("Torvald", "str").one(Rolled).total - 10

    def test_it_adds_up_and_heals_by_one_a_night(self, t):
        t.end_fight()
        found = [t.rest("Torvald") and self.bonus(t) for _ in range(4)]
        assert (found, t.effects("Torvald")) == ([1, 2, 2, 3], [])

    def test_at_0_its_owner_is_helpless_until_it_heals(self, t):
        for _ in range(3):
            t.dice(d6=6).use("Ghoul", "Wither", "Torvald")
        assert t.scene.helpless(t["Torvald"])
        t.end_fight()
        t.rest("Torvald")
        assert self.bonus(t) == -5

    def test_king_has_none(self, crypt):
        with crypt.refused():
            crypt.give("Ysolde", "Wither", "1 foe, 1 body damage")


def test_negative_levels_hinder_and_at_last_fell(ghoul):
    ghoul.give("Ghoul", "Drain", "1 foe, 2 negative levels")
    ghoul.use("Ghoul", "Drain", "Torvald")
    assert ghoul.dice(d20=10).check("Torvald", "str").one(Rolled).total == 10 + 3 - 2
    ghoul.use("Ghoul", "Drain", "Torvald")
    assert ghoul["Torvald"].life == "dying"


@pytest.mark.parametrize(("face", "hits"), [(20, False), (21, True)])
def test_a_miss_chance(t, face, hits):
    t.give("Ogre", "Blur", "passive, 20% miss chance")
    assert bool(t.dice(d20=15, d100=face).attack("Ana", "Ogre").all(Damaged)) == hits


@pytest.mark.parametrize(("kind", "taken"), [("slashing", 3), ("silver", 8), ("fire", 8)])
def test_damage_reduction(ghoul, kind, taken):
    ghoul.give("Ghoul", "Hide", "passive, dr 5/silver")
    assert ghoul.damage("Ghoul", 8, kind).one(Damaged).amount == taken


@pytest.mark.parametrize(
    ("against", "halved"),
    [
        ("physical damage", {"slashing", "piercing", "bludgeoning"}),
        ("all", {"slashing", "piercing", "bludgeoning", "fire"}),
    ],
)
def test_resistance_to_a_family_of_types(ogre, against, halved):
    ogre.set("Ogre", slots=20)
    ogre.give("Ogre", "Hide", f"passive, resistance to {against}")
    kinds = ("slashing", "piercing", "bludgeoning", "fire")
    assert {e for e in kinds if ogre.damage("Ogre", 2, e).one(Damaged).amount == 1} == halved


def test_a_slip_of_a_known_type_is_questioned(t):
    with t.refused():
        t.give("Ana", "Hide", "passive, immune to slasing")


def test_evasion_takes_nothing_on_a_pass_and_all_on_a_failure(t):
    t.give("Ogre", "Evasion", "passive, evasion")
    save = min(t.game.vocabulary.evaded)
    t.give("Ana", "Blast", f"1 foe, 4 fire damage, {save} save halves")
    assert burns(passing(t).use("Ana", "Blast", "Imp")) == {"Imp": 2}
    assert burns(passing(t).use("Ana", "Blast", "Ogre", by="override")) == {}
    assert burns(t.dice().use("Ana", "Blast", "Ogre", by="override")) == {"Ogre": 4}


def test_must_attack_me(t):
    t.give("Ana", "Taunt", "1 foe, must attack me, until end of next turn")
    t.use("Ana", "Taunt", "Ogre")
    t.end_turn()
    with t.refused(Forbidden):
        t.attack("Ogre", "Ben")
    assert t.dice(d20=15).attack("Ogre", "Ana").who(Damaged) == ["Ana"]


def test_the_gm_is_asked_about_the_life_of_what_has_no_con(ford):
    ford.foe("Bones", "hp 30, con -")
    ford.begin("Maeve")
    assert ford.dice(d20=19).bloodcraft("Maeve", "Life Leech", "Bones").all(Damaged) == []
    assert ford.answer("Bones", "works").who(Damaged) == ["Bones"]


class TestTypesOfBonus:
    @pytest.mark.parametrize(
        ("first", "second", "total"),
        [
            ("+2 morale saves", "+1 morale saves", 2),
            ("+2 morale saves", "+2 morale will", 2),
            ("+2 morale saves", "+1 luck saves", 3),
            ("+2 saves", "+1 saves", 3),
            ("+2 morale saves", "-1 morale saves", 1),
            ("+4 enhancement wis", "+2 enhancement wis", 2),
        ],
    )
    def test_only_the_best_of_a_type_counts(self, ford, first, second, total):
        before = ford.save("Torvald", "will").one(Rolled).total
        ford.carry("Torvald", "Cloak", does=f"worn, {first}")
        ford.run(health.add_condition, "Torvald", "Charm", None, second)
        assert ford.save("Torvald", "will").one(Rolled).total == before + total

    def test_an_armour_bonus_does_not_add_to_armour_or_to_touch_ac(self, ghoul):
        for who in ("Torvald", "Maeve"):
            ghoul.give(who, "Mage Armour", "passive, +4 armour bonus")
        assert (ac(ghoul, "Torvald"), ac(ghoul, "Maeve")) == (18, 14)
        assert ghoul.dice(d20=6).attack("Ghoul", "Maeve", touch=True).who(Damaged) == ["Maeve"]

    def test_strength_bears_on_the_attack_and_its_damage(self, ghoul):
        ghoul.give("Torvald", "Bull", "passive, +4 enhancement str")
        played = hit(ghoul, "Torvald", "Ghoul")
        assert (terms(played.all(Rolled)[0])["Bull"], played.one(Damaged).amount) == (2, 2 + 5)


def test_a_bonus_to_one_scores_checks_leaves_the_score_alone(ford):
    ford.give("Torvald", "Brawn", "passive, +2 strength checks")
    totals = [ford.dice(d20=10).check("Torvald", e).one(Rolled).total for e in ("str", "dex")]
    assert totals == [10 + 3 + 2, 10 + 2]


@pytest.mark.parametrize(("result", "lost"), [("negates", 0), ("halves", 2), ("partial", 4)])
def test_a_passed_save_against_a_drain(ogre, result, lost):
    ogre.give("Ogre", "Leech", f"1 foe, body save {result}, 4 stamina wounds")
    passing(ogre).use("Ogre", "Leech", "Ysolde")
    assert ogre["Ysolde"].stamina == 14 - lost


def test_a_drain_each_round_is_refused_and_not_taken_for_wounds(crypt):
    with crypt.refused():
        crypt.give("Ysolde", "Leech", "1 foe, 2 stamina damage each round, 3 rounds")


def test_a_type_that_is_named_beside_physical_keeps_its_own_defence(ogre):
    ogre.give("Ogre", "Hide", "passive, immune slashing, resist physical")
    kinds = ("slashing", "piercing")
    assert [ogre.damage("Ogre", 2, each).one(Damaged).amount for each in kinds] == [0, 1]
