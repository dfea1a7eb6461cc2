import pytest

from bot.rules.games.earthblood.conditions import armour_class
from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged
from bot.rules.state.options import AttackOptions
from bot.text.refusal import Forbidden
from tests.rules.table import terms


@pytest.mark.parametrize(("face", "hit"), [(7, True), (6, False)])
def test_an_attack_hits_when_it_meets_the_ac(ghoul, face, hit):
    assert bool(ghoul.dice(d20=face).attack("Torvald", "Ghoul").all(Damaged)) == hit


@pytest.mark.parametrize(("face", "bonus", "hit"), [(20, -30, True), (1, 30, False)])
def test_a_natural_20_hits_and_a_natural_1_misses(ghoul, face, bonus, hit):
    assert bool(ghoul.dice(d20=face).attack("Torvald", "Ghoul", bonus=bonus).all(Damaged)) == hit


@pytest.mark.parametrize(
    ("properties", "options", "expected"),
    [
        ("", {}, {"STR": 1, "Size": 1}),
        ("+2", {}, {"STR": 1, "Size": 1, "Weapon": 2}),
        ("finesse", {}, {"DEX": 3, "Size": 1}),
        ("bow", {}, {"DEX": 3}),
        ("bow", {"range": "long"}, {"DEX": 3, "Long range": -2}),
        ("thrown", {}, {"DEX": 3}),
        ("thrown", {"range": "melee"}, {"STR": 1, "Size": 1}),
        ("thrown", {"kind": "charge"}, {"STR": 1, "Size": 1, "Charge": 2}),
    ],
)
def test_melee_uses_str_and_size_and_ranged_uses_dex(ghoul, properties, options, expected):
    ghoul.hero("Pell", "str 12, dex 16, bab 2, small")
    ghoul.weapon("Pell", "Tool", properties)
    rolled = ghoul.attack("Pell", "Ghoul", **options).one(Rolled)
    assert terms(rolled) == {"": 2, "BAB": 2} | expected


def test_finesse_keeps_str_where_that_is_better(ghoul):
    ghoul.weapon("Torvald", "Rapier", "finesse")
    assert ghoul.attack("Torvald", "Ghoul", weapon="Rapier").one(Rolled).total == 2 + 4 + 3


@pytest.mark.parametrize(
    ("options", "ac"),
    [({}, 18), ({"touch": True}, 12), ({"cover": "half"}, 20), ({"cover": "three-quarters"}, 23)],
)
def test_the_right_ac(ghoul, options, ac):
    for total in (ac - 1, ac):
        played = ghoul.dice(d20=total - 4).attack("Ghoul", "Torvald", **options)
        assert bool(played.all(Damaged)) == (total == ac)


def test_a_charge_takes_the_round_and_2_ac_until_the_next_turn(ghoul):
    ghoul.begin("Torvald", "Ghoul")
    assert ghoul.attack("Torvald", "Ghoul", kind="charge").one(Rolled).total == 2 + 7 + 2
    with ghoul.refused(Forbidden):
        ghoul.act("Torvald", "Move")
    ghoul.end_turn()
    assert ghoul.dice(d20=12).attack("Ghoul", "Torvald").all(Damaged)  # 16 meets AC 18 - 2.
    ghoul.next_round()
    assert armour_class(ghoul["Torvald"]) == 18


def test_an_opportunity_attack_takes_the_rounds_one_immediate_action(ghoul):
    ghoul.begin("Ghoul", "Torvald")
    ghoul.attack("Torvald", "Ghoul", kind="opportunity")
    with ghoul.refused(Forbidden):
        ghoul.act("Torvald", "Immediate")
    ghoul.end_turn()
    assert ghoul.attack("Torvald", "Ghoul").all(Rolled)
    ghoul.next_round()
    assert ghoul.attack("Torvald", "Ghoul", kind="opportunity").all(Rolled)


@pytest.mark.parametrize(("faces", "damage"), [([19, 7], 13), ([19, 6], 8), ([18], 8)])
def test_a_threat_is_confirmed_against_the_same_ac(ghoul, faces, damage):
    played = ghoul.dice(d20=faces, d8=5).attack("Torvald", "Ghoul")
    assert (played.one(Damaged).amount, played.sides.count(20)) == (damage, len(faces))


def test_a_miss_in_the_threat_range_is_no_threat(ghoul):
    assert ghoul.dice(d20=19).attack("Torvald", "Ghoul", bonus=-13).sides == [20]


def test_immunity_to_critical_hits(ghoul):
    ghoul.foe("Ooze", "hp 30, immune critical hits")
    assert ghoul.dice(d20=[20, 20], d8=5).attack("Torvald", "Ooze").one(Damaged).amount == 8


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "mystic"},
        {"weapon": "Sword", "range": "normal"},
        {"weapon": "Bow", "kind": "charge"},
        {"weapon": "Axe"},
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(ghoul, options):
    ghoul.weapon("Torvald", "Bow", "bow")
    with ghoul.refused():
        ghoul.attack("Torvald", "Ghoul", **options)


@pytest.mark.parametrize(("again", "called"), [(7, "Critical hit"), (6, "Not confirmed")])
def test_the_table_is_told_whether_a_threat_was_confirmed(ghoul, again, called):
    rolls = ghoul.dice(d20=[19, again]).attack("Torvald", "Ghoul").all(Rolled, "Torvald")
    assert [each.outcome for each in rolls[:2]] == ["Hit, and a threat", called]


def test_a_roll_shows_a_heros_ac_and_never_a_foes(ghoul):
    assert ghoul.attack("Torvald", "Ghoul").one(Rolled, public=True).against == ""
    assert ghoul.attack("Ghoul", "Torvald").one(Rolled, public=True).against == "AC 18"


def test_the_plan_that_odds_read_has_the_numbers_of_the_roll(ghoul):
    ghoul.afflict("Ghoul", "Entangled")
    options = AttackOptions(cover="half", bonus=1)
    test = ghoul.game.attacks.plan(ghoul.scene, ghoul["Torvald"], ghoul["Ghoul"], options)
    assert sum(mod.value for mod in test.mods) == 4 + 3 + 1
    assert (test.target, test.crit_from, test.confirm) == (14 + 2 - 2, 19, True)
    assert test.notes == ["cover +2 AC", "Entangled -2 DEX modifier"]
