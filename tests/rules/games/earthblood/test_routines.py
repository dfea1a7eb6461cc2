import pytest

from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged

TROLL = "2 claws +9 (1d6+6) and bite +4 (1d6+3) or rock +3 ranged (2d6+6)"


def bonuses(table, who, **options):
    """Every d20 shows 2, which misses AC 50."""
    table.set("Torvald", ac=50)
    table.set("Maeve", ac=50)
    target = "Maeve" if who == "Torvald" else "Torvald"
    return [each.total - 2 for each in table.dice().attack(who, target, **options).all(Rolled)]


@pytest.mark.parametrize(
    ("bab", "expected"), [(5, [8]), (6, [9, 4]), (11, [14, 9, 4]), (16, [19, 14, 9, 4])]
)
def test_a_full_attack_has_more_rolls_each_at_five_less(ford, bab, expected):
    ford.set("Torvald", bab=bab)
    assert bonuses(ford, "Torvald", kind="full") == expected


@pytest.mark.parametrize(
    ("attacks", "options", "expected"),
    [
        (TROLL, {"kind": "full"}, [9, 9, 4]),
        (TROLL, {}, [9]),
        (TROLL, {"kind": "charge"}, [11]),
        (TROLL, {"weapon": "bite"}, [4]),
        (TROLL, {"weapon": "bite", "kind": "full"}, [9, 9, 4]),
        (TROLL, {"weapon": "rock", "kind": "full"}, [3]),
        (TROLL, {"range": "long"}, [1]),
        ("longspear +12/+7 (1d8+7/x3)", {"kind": "full"}, [12, 7]),
        ("longspear +12/+7 (1d8+7/x3)", {}, [12]),
        ("bow +5 ranged (1d8) or slam +2 (1d4)", {"kind": "opportunity"}, [2]),
    ],
)
def test_a_printed_routine_is_rolled_as_printed(ford, attacks, options, expected):
    ford.foe("Troll", f"str 23, dex 14, bab 11, large, attacks {attacks}")
    assert bonuses(ford, "Troll", **options) == expected


def test_conditions_move_a_printed_attack_and_its_damage(ford):
    ford.foe("Troll", f"str 23, dex 14, attacks {TROLL}")
    ford.afflict("Troll", "Exhausted")
    ford.afflict("Troll", "Sickened")
    assert ford.dice(d20=18, d6=4).attack("Troll", "Torvald").one(Damaged).amount == 10 - 3 - 2
    assert bonuses(ford, "Troll", kind="full") == [4, 4, -1]


def test_each_attack_of_a_routine_has_its_own_damage_and_crit(ford):
    ford.set("Torvald", max_hp=100)
    ford.foe("Knight", "attacks lance +12 (1d8+7/19-20/x3) and 2 hooves +7 (1d4+2 plus 1d6 fire)")
    ford.dice(d20=[19, 10, 19, 2], d8=5, d4=3, d6=6)
    played = ford.attack("Knight", "Torvald", kind="full")
    assert [each.amount for each in played.all(Damaged)] == [5 * 3 + 7, 3 + 2 + 6]


def test_a_printed_touch_attack_with_no_damage(ford):
    ford.foe("Shade", "attacks incorporeal touch +3 (1d6 Str)")
    played = ford.dice(d20=9).attack("Shade", "Torvald")
    assert (played.one(Rolled).passed, played.all(Damaged)) == (True, [])


def test_a_swarm_hits_with_no_roll(ford):
    ford.foe("Rats", "attacks swarm (1d6 plus disease)")
    played = ford.dice(d6=4).attack("Rats", "Torvald")
    assert (played.sides, played.one(Damaged).amount) == ([6], 4)


def test_final_damage_comes_before_a_weapon_but_not_at_range(ghoul):
    ghoul.weapon("Ghoul", "Bow", "1d4 bow")
    assert ghoul.dice(d20=18).attack("Ghoul", "Torvald").sides == [20, 8]
    assert ghoul.dice(d20=18).attack("Ghoul", "Torvald", range="normal").sides == [20, 4]


def test_with_no_weapon_an_attack_is_unarmed(ghoul):
    assert ghoul.dice(d20=18).attack("Maeve", "Ghoul").sides == [20, 3]


def test_a_routine_with_no_ranged_attack_is_refused_at_range(ford):
    ford.foe("Wolf", "attacks bite +3 (1d6+1)")
    with ford.refused():
        ford.attack("Wolf", "Torvald", range="normal")


def test_a_printed_attack_owes_nothing_to_the_sheets_own_bonuses(ford):
    ford.foe("Imp", "str 8, bab 1, attacks sting +7/+2 (1d4)")
    assert bonuses(ford, "Imp", kind="full") == [7, 2]


def test_a_printed_ranged_attack_moves_with_dex_and_a_melee_one_does_not(ford):
    ford.foe("Imp", "attacks sting +7 (1d4) or dart +7 ranged (1d4)")
    ford.effect("Imp", "Grace", dex=4)
    assert [bonuses(ford, "Imp", weapon=name) for name in ("sting", "dart")] == [[7], [9]]


def test_what_a_hit_also_brings_is_read_out(ford):
    ford.foe("Imp", "attacks claw +9 (1d4 plus grab)")
    (told,) = ford.dice(d20=15).attack("Imp", "Torvald").happened("hit_also_brings")
    assert (told.values, told.audience) == ({"riders": "grab"}, "table")
