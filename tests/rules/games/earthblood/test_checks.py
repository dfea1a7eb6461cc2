import pytest

from bot.rules.state.events import Rolled
from bot.text.refusal import Forbidden
from tests.rules.table import terms


@pytest.mark.parametrize(
    ("face", "stat", "options", "total", "passed"),
    [
        (12, "STR", {"difficulty": "moderate"}, 15, True),
        (11, "strength", {"difficulty": "DC 15"}, 14, False),
        (20, "int", {"difficulty": "legendary"}, 20, True),
        (1, "str", {"difficulty": "very easy", "bonus": 9}, 13, False),
        (9, "stealth", {}, 11, None),
    ],
)
def test_a_check_succeeds_when_it_meets_the_dc(ford, face, stat, options, total, passed):
    rolled = ford.dice(d20=face).check("Torvald", stat, **options).one(Rolled)
    assert (rolled.total, rolled.passed) == (total, passed)


def test_a_rank_brings_three_more_and_some_skills_need_one(ford):
    with ford.refused(Forbidden):
        ford.check("Maeve", "Knowledge: Bloodcraft")
    skill = {"name": "Knowledge: Bloodcraft", "ranks": 2, "bonus": 1}
    ford.hero("Sage", "int 12, wis 14", skills=[skill])
    rolled = ford.dice(d20=5).check("Sage", "knowledge").one(Rolled)
    assert terms(rolled) == {"": 5, "WIS": 2, "Ranks": 2, "Trained": 3, "Other": 1}


@pytest.mark.parametrize(
    ("save", "total"), [("fort", 12), ("Reflex", 13), ("will", 9), ("VITAL", 14)]
)
def test_each_save_has_its_ability_and_base(ford, save, total):
    ford.hero("Pell", "con 12, dex 14, wis 7, vit 18, fort 1, ref 1, will 1")
    assert ford.dice(d20=10).save("Pell", save).one(Rolled).total == total


def test_printed_totals_are_rolled_as_printed_and_conditions_move_them(ford):
    ford.foe("Troll", "dex 14, con 23, fort 11, ref 4, totals, skills Hide +6, Spellcraft +3")

    def bonuses():
        saves = [ford.dice(d20=10).save("Troll", each) for each in ("fort", "ref")]
        checks = [ford.dice(d20=10).check("Troll", each) for each in ("hide", "spellcraft")]
        return [each.one(Rolled).total - 10 for each in saves + checks]

    assert bonuses() == [11, 4, 6, 3]
    ford.afflict("Troll", "Fatigued")
    ford.afflict("Troll", "Shaken")
    assert bonuses() == [9, 1, 3, 1]


def test_a_missing_score_adds_nothing_and_no_condition_moves_it(ford):
    ford.foe("Shade", "str —, con —, fort 3")
    ford.afflict("Shade", "Exhausted")
    assert ford.dice(d20=10).save("Shade", "fort").one(Rolled).total == 13
    assert ford.dice(d20=10).check("Shade", "str").one(Rolled).total == 10


def test_the_vitally_drained_save_worse(ford):
    ford.afflict("Maeve", "Vitally Drained")
    assert ford.dice(d20=10).save("Maeve", "vital").one(Rolled).total == 10 + 2 - 4
    ford.heal("Maeve", 1, "vit")
    assert ford.dice(d20=10).save("Maeve", "vital").one(Rolled).total == 12


@pytest.mark.parametrize(("points", "social", "vital"), [(3, 0, 17), (4, -2, 17), (7, -2, 7)])
def test_the_bands_of_corruption_add_up(ford, points, social, vital):
    ford.set("Maeve", corruption=points)
    stats = ("cha", "intimidate", "vital presence", "heal")
    totals = [ford.dice(d20=10).check("Maeve", each).one(Rolled).total for each in stats]
    assert totals == [10 + social, 10 + social, 12 + social, 12]
    assert ford.dice(d20=[15, 5]).save("Maeve", "vital").one(Rolled).total == vital


def test_the_stunned_still_save_but_try_nothing(ford):
    ford.afflict("Maeve", "Stunned")
    assert ford.save("Maeve", "will").all(Rolled)
    with ford.refused(Forbidden):
        ford.check("Maeve", "heal")


@pytest.mark.parametrize("options", [{"stat": "Fortitude"}, {"stat": "str", "activity": "climb"}])
def test_a_check_refuses_what_it_cannot_honour(ford, options):
    with ford.refused():
        ford.check("Torvald", **options)
