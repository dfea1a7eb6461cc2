import pytest

from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, PickLost, Spent
from bot.text.refusal import Forbidden
from tests.rules.table import terms


@pytest.fixture
def t(ogre):
    """The Ogre's turn. Corvin has no Vigor, and has declared a Tier 2 spell: DC 13, or d20 9."""
    ogre.spell("Corvin", "Frost", tier=2)
    ogre.begin_with({"Corvin": "Frost"}, "Ogre", "Corvin")
    ogre.set("Corvin", vigor=0)
    return ogre


def state(t):
    return t["Corvin"].fight.pick.state, t["Corvin"].stamina


def test_each_wound_past_vigor_forces_one_check(t):
    t.set("Corvin", vigor=2)
    assert t.damage("Corvin", 1).all(Rolled) == []
    checks = t.dice(d20=[9, 9]).damage("Corvin", 3).all(Rolled, "Corvin")
    assert [terms(each) for each in checks] == [{"": 9, "Mind": 2, "Tier": 2}] * 2
    assert [each.passed for each in checks] == [True, True]
    assert (state(t), t.offered("Corvin")) == (("ready", 14), [])


@pytest.mark.parametrize(("tier", "dc"), [(1, 11), (2, 13), (3, 15), (4, 17), (5, 19)])
def test_the_dc_and_the_price_follow_the_tier(ogre, tier, dc):
    ogre.spell("Corvin", "Frost", tier=tier)
    ogre.begin_with({"Corvin": "Frost"}, "Ogre")
    checks = ogre.dice(d20=[dc - 4, dc - 5]).damage("Corvin", 4).all(Rolled)
    assert [each.passed for each in checks] == [True, False]
    assert ogre.answer("Corvin", "pay").one(Spent, "Corvin").amount == tier
    assert state(ogre) == ("ready", 14 - tier)


def test_each_failure_is_paid_for_apart(t):
    assert len(t.damage("Corvin", 2).all(Rolled)) == 1
    t.answer("Corvin", "pay")
    assert state(t) == ("ready", 12)
    t.answer("Corvin", "pay")
    assert (state(t), t.offered("Corvin")) == (("ready", 10), [])


def test_wounds_taken_while_it_is_undecided_are_checked_after_paying(t):
    t.damage("Corvin", 2)
    assert t.damage("Corvin", 2).all(Rolled) == []
    assert len(t.dice(d20=[20] * 9).answer("Corvin", "pay").all(Rolled)) == 3


def test_checks_stop_once_it_is_lost(t):
    t.damage("Corvin", 2)
    played = t.answer("Corvin", "lose")
    assert (played.all(Rolled), played.one(PickLost, "Corvin").name) == ([], "Frost")
    assert t.damage("Corvin", 1).all(Rolled) == []
    t.end_turn()
    with t.refused(Forbidden):
        t.cast("Corvin", targets="Ogre")


@pytest.mark.parametrize(("stamina", "offered"), [(1, []), (2, ["pay", "lose"])])
def test_it_is_lost_outright_without_the_stamina(t, stamina, offered):
    t.set("Corvin", stamina=stamina)
    t.damage("Corvin", 1)
    assert (t.offered("Corvin"), state(t)) == (offered, ("ready" if offered else "lost", stamina))


def test_stamina_that_has_since_gone_cannot_be_paid(t):
    t.damage("Corvin", 1)
    t.set("Corvin", stamina=1)
    assert t.offered("Corvin") == ["lose"]


def test_falling_loses_it_with_no_check_and_no_choice_left_open(t):
    t.damage("Corvin", 1)
    assert 20 not in t.damage("Corvin", 5).sides
    assert state(t) == ("lost", 14)
    assert "disrupted" not in [choice.kind for choice in t.scene.choices]


@pytest.mark.parametrize(
    ("then", "after"),
    [
        (lambda t: t.cast("Corvin", targets="Ogre"), ("resolved", 12)),
        (lambda t: t.end_turn(), ("lost", 14)),
    ],
)
def test_the_choice_waits_for_its_owners_turn(t, then, after):
    t.damage("Corvin", 1)
    t.end_turn()
    assert t.offered("Corvin") == ["pay", "lose"]
    then(t)
    assert state(t) == after


def test_a_spell_lost_to_a_check_still_owed_leaves_the_action(t):
    t.set("Corvin", stamina=3)
    t.damage("Corvin", 2)
    t.end_turn()
    assert t.cast("Corvin", targets="Ogre").all(Damaged) == []
    assert state(t) == ("lost", 1)
    assert t.dice(d20=15).attack("Corvin", "Ogre").all(Damaged)


@pytest.mark.parametrize(("answer", "after"), [("pay", ("ready", 10)), ("lose", ("lost", 14))])
def test_a_standing_answer_is_given_without_asking(t, answer, after):
    t.standing["keep_spell"] = answer
    t.damage("Corvin", 2)
    assert (state(t), t.offered("Corvin")) == (after, [])


def test_a_spell_that_is_cast_is_not_disrupted(t):
    t.end_turn()
    t.cast("Corvin", targets="Ogre")
    assert t.damage("Corvin", 1).all(Rolled) == []


@pytest.mark.parametrize("instead", [None, "Dodge"])
def test_a_spell_is_lost_as_its_owners_turn_ends_and_is_then_not_checked(t, instead):
    t.end_turn()
    if instead:
        t.act("Corvin", instead)
    t.end_turn()
    assert state(t) == ("lost", 14)
    assert (t.damage("Corvin", 1).all(Rolled), t.offered("Corvin")) == ([], [])


def test_a_pick_that_is_still_secret_is_not_checked(ogre):
    ogre.spell("Corvin", "Frost")
    ogre.open("Ogre")
    ogre.proceed()
    ogre.declare("Corvin", "Frost")
    assert ogre.damage("Corvin", 4).all(Rolled) == []


def test_a_trees_maneuver_is_checked_on_the_attack_stat_and_rolls_no_injury_die(ogre):
    ogre.spell("Ysolde", "Cleave", tier=1, kind="maneuver", amount=2)
    ogre.injure("Ysolde", "Seizures")
    ogre.begin_with({"Ysolde": "Cleave"}, "Ogre")
    played = ogre.dice(d20=6, d6=3).damage("Ysolde", 3)
    assert (terms(played.one(Rolled)), played.sides) == ({"": 6, "Body": 3, "Tier": 2}, [20, 6])
    assert played.one(Rolled).passed
