"""The less usual ways in which published blocks put their numbers."""

import pytest

from bot.rules.games.earthblood.notation.attacks import read_routines
from bot.text.refusal import Refusal
from tests.sheets.reading import block, read
from tests.sheets.test_blocks import PRINTED, numbers

REEVE = """Salt Reeve CR 6
LE Medium humanoid (human)
Init +3; Senses Perception +8
DEFENSE
AC 19, touch 12, flat-footed 17
hp 52 (7d10+14)
Fort +7, Ref +4, Will +3
OFFENSE
Melee flail +11/+6 (1d8+4)
Ranged sling +9 (1d4+4)
TACTICS
Before Combat The reeve drinks a draught.
Base Statistics Without it, AC 17; Melee flail +9/+4 (1d8+2); Str 14, Dex 15; CMB +9.
STATISTICS
Str 18, Dex 15, Con 14, Int 9, Wis 12, Cha 8
"""
FLAIL, SLING = "flail +11/+6 (1d8+4)", "sling +9 ranged (1d4+4)"
REEVES = ("52 19 12 17 3 7 4 3", "18 15 14 9 12 8", f"{FLAIL} or {SLING}")


@pytest.mark.parametrize(
    ("usual", "instead"),
    [
        ("\n", " "),
        ("Reeve CR", "ReeveCR"),
        ("Init +3", "Init +3M"),
        ("touch 12, flat-footed 17", "touch +12, f lat-footed +17"),
        ("Fort +7, Ref +4", "Fort. +7, Ref lex +4"),
        ("Ranged", "Range"),
        ("Str 18", "Str 18 (14 once the draught wears off)"),
    ],
)
def test_another_spelling_gives_the_same_foe(usual, instead):
    foes, remarks = read(REEVE.replace(usual, instead))
    assert numbers(foes["Salt Reeve"]) == REEVES
    assert (remarks.doubts, remarks.missing) == ([], {})


def test_of_two_initiatives_the_first_is_played_and_that_is_said():
    foes, remarks = read(REEVE.replace("Init +3", "Init +3M/-17, dual initiative"))
    assert numbers(foes["Salt Reeve"]) == REEVES
    assert remarks.doubts == ["Salt Reeve: Init “+3M/-17, dual initiative”"]


@pytest.mark.parametrize(
    ("usual", "instead", "said"),
    [
        ("touch 12, flat-footed 17", "12 touch, 17 flat-footed", "AC"),
        ("touch 12", "T 12", "AC"),
        ("Str 18", "Str ", "Abilities"),
        (FLAIL, "4 flails +11 (1d8+4, 1d8+2)", "Melee"),
        (FLAIL, "1d4 barbs +6 (1d4+2)", "Melee"),
        (FLAIL, "hook +2 flail +11 (1d8+4)", "Melee"),
    ],
)
def test_a_number_that_was_not_read_is_named(usual, instead, said):
    _, remarks = read(REEVE.replace(usual, instead))
    assert remarks.doubts[0].startswith(f"Salt Reeve: {said} “")


@pytest.mark.parametrize(
    ("printed", "saved"),
    [
        ("2 hooks +9 (1d6+4/x3, 1d6+2/x3)", "hook +9 (1d6+4/x3) and hook +9 (1d6+2/x3)"),
        ("oar +9/+4 (1d6+4)/+9 (1d6+2)", "oar +9/+4 (1d6+4) and oar +9 (1d6+2)"),
        ("oar +11 (1d6+6) or +9/+9 (1d6+4)", "oar +11 (1d6+6) or oar +9/+9 (1d6+4)"),
        ("oar +9 (1d6), +1/+1 oar +9 (1d6+1)", "oar +9 (1d6) and +1/+1 oar +9 (1d6+1)"),
        ("oar +9 (1d6+4)/19-20/x3", "oar +9 (1d6+4/19-20/x3)"),
        ("+1/mwk oar +9 (1d6+5)", "+1/mwk oar +9 (1d6+5)"),
        ("Rapid Shot +1 bow +7/+7 (1d8)", "rapid shot +1 bow +7/+7 (1d8)"),
        ("bow +7/+7 (1d8) with Rapid Shot", "bow with rapid shot +7/+7 (1d8)"),
        ("bow with +2 arrows +9 (1d8+2)", "bow with +2 arrows +9 (1d8+2)"),
        ("bow [+4 Str] +9 (1d8+4)", "bow [+4 str] +9 (1d8+4)"),
        (
            "maul +9 (2d8/19-20 (+1d6 on critical hit))",
            "maul +9 (2d8/19-20 plus 1d6 on critical hit)",
        ),
        (
            "rod +9 (1d6 plus 1d6 cold [1d10 on a crit])",
            "rod +9 (1d6 plus 1d6 cold plus 1d10 on a crit)",
        ),
    ],
)
def test_an_attack_is_read_as_meant_and_reads_back_the_same(printed, saved):
    for text in (printed, saved):
        foes, remarks = read(REEVE.replace(FLAIL, text))
        assert (foes["Salt Reeve"].attacks, remarks.doubts) == (f"{saved} or {SLING}", [])


def test_a_webs_own_hit_points_are_not_its_damage():
    (web,), *_ = read_routines(
        read(REEVE.replace(FLAIL, "web +9 (DC 14, 6 hp)"))[0]["Salt Reeve"].attacks
    )
    assert (web.damage, web.riders) == (None, ("dc 14", "6 hp"))


def test_dice_that_no_hit_will_roll_are_named():
    _, remarks = read(REEVE.replace(FLAIL, "chill touch +9 (1d6 plus 2d6 vs. undead)"))
    assert remarks.unplayed == ["Salt Reeve: 2d6 vs. undead"]


@pytest.mark.parametrize(("usual", "instead"), [("\t19 (", "\tAC 19 ("), ("(98 hp)", "(hp 98)")])
def test_a_cell_may_put_a_label_before_its_number(usual, instead):
    assert usual in block("srd-table.txt")
    foes, _ = read(block("srd-table.txt").replace(usual, instead))
    assert {name: numbers(foe) for name, foe in foes.items()} == PRINTED["srd-table.txt"]


def test_a_weapon_that_is_thrown_only_as_a_single_attack_is_kept():
    foes, _ = read(
        "Eel Catcher\nHit Dice: 2d8 (9 hp)\n"
        "Attack: Spear +3 melee (1d8) or spear +2 ranged (1d8)\nFull Attack: Spear +3 melee (1d8)"
    )
    assert foes["Eel Catcher"].attacks == "spear +3 (1d8) or spear +2 ranged (1d8)"


def test_a_misspelt_label_does_not_lose_the_defenses():
    foes, _ = read(block("srd-table.txt").replace("Special Qualities", "Special Qualitiy"))
    assert foes["Fen Brute Elder"].dr == "5/cold iron"


AGES = "Peat Dragons by Age\nAge\tSize\tHit Dice (hp)\tStr\nHatchling\tT\t3d12+3 (22)\t9\n"


def test_a_table_of_ages_is_refused_with_the_cause():
    with pytest.raises(Refusal, match="A table of ages gives no attack routine"):
        read(AGES)
    foes, remarks = read(f"{REEVE}\n{AGES}")
    assert list(foes) == ["Salt Reeve"]
    assert remarks.left_out[0].startswith("Block 2 (dragons by age): A table of ages")


@pytest.mark.parametrize(
    ("printed", "speed", "flying"),
    [
        ("40 ft. (8 squares), climb 60 ft.", 40, False),
        ("30 ft. (20 ft. in armor)", 20, False),
        ("20 ft. in scale mail (4 squares); base speed 30 ft.", 20, False),
        ("10 ft., fly 80 ft. (poor)", 80, True),
        ("Fly 40 ft. (good) (8 squares)", 40, True),
        ("0 ft., swim 60 ft.", 60, False),
        ("0 ft.", 0, False),
        ("35ft", 35, False),
    ],
)
def test_a_foe_moves_at_the_faster_of_its_walk_and_its_flight(printed, speed, flying):
    foes, remarks = read(REEVE.replace("OFFENSE", f"OFFENSE\nSpeed {printed}"))
    assert (foes["Salt Reeve"].speed, foes["Salt Reeve"].flying) == (speed, flying)
    assert remarks.doubts == []


@pytest.mark.parametrize("printed", ["6", "6 squares", "9m", "7.5 m"])
def test_a_speed_that_may_not_be_in_feet_is_named(printed):
    foes, remarks = read(f"Name,HP,Speed\nImp,5,{printed}")
    assert (foes["Imp"].speed, remarks.doubts) == (30, [f"Imp: Speed “{printed}”"])


@pytest.mark.parametrize(
    ("printed", "reach"),
    [
        ("Space 15 ft.; Reach 10 ft.", 10),
        ("Space/Reach: 15 ft./10 ft.", 10),
        ("Space/Reach: 2-1/2 ft./0 ft.", 0),
        ("Space 5 ft.; Reach 5 ft. (10 ft. with flail)", 10),
        ("Space 5 ft.; Reach 5 ft. (10 ft. with whip)", 5),
    ],
)
def test_a_foe_has_the_reach_of_its_first_attack(printed, reach):
    foes, _ = read(REEVE.replace("TACTICS", f"{printed}\nTACTICS"))
    assert foes["Salt Reeve"].reach == reach
