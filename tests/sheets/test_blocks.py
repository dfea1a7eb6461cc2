import re

import pytest

from bot.rules.games.earthblood import totals
from bot.text.refusal import Refusal
from tests.sheets.reading import BLOCKS, block, read

# As each page prints them: hp, AC, touch, flat-footed, initiative and saves; scores; attacks.
PRINTED = {
    "srd-table.txt": {
        "Fen Brute": (
            "42 15 10 14 1 8 2 0",
            "21 12 19 5 9 6",
            "2 claws +7 (1d6+5) and bite +2 (1d8+2)",
        ),
        "Fen Brute Elder": (
            "98 19 7 19 -1 14 1 3",
            "27 8 23 8 12 9",
            "+1 bog maul +14/+9 (3d6+13/x3) and bite +8 (2d6+4) or stump +4 ranged (2d6+8)",
        ),
    },
    "srd-markdown.md": {
        "Rime Hound": (
            "30 16 12 14 6 6 6 -1",
            "15 15 14 None 7 10",
            "bite +6 (1d6+3 plus 1d4 cold plus poison)",
        ),
        "Ford Shade": (
            "3 14 14 12 2 0 2 2",
            "None 14 None 6 10 12",
            "incorporeal touch +3 touch (1d4 wis)",
        ),
        "Ford Shade (Drowned)": (
            "58 17 17 13 8 3 7 7",
            "None 18 None 10 12 18",
            "incorporeal touch +7 touch (2d4 plus 1d4 wisdom drain)",
        ),
    },
    "pathfinder-pdf.txt": {
        "Slag Drake": (
            "85 20 9 20 4 9 6 7",
            "21 10 17 8 12 11",
            "bite +13 (2d6+5/19-20 plus 1d6 fire) and 2 claws +13 (1d8+5) "
            "and sting +8 (1d6+2 plus poison) or slag +8 ranged touch (2d6 fire)",
        ),
    },
    "pathfinder-web.txt": {
        "Toll Keeper": (
            "34 17 13 14 2 5 5 -1",
            "14 15 14 10 8 12",
            "mwk halberd +7 (1d10+3/x3) or dagger +5 (1d4+2/19-20) "
            "or light crossbow +5 ranged (1d8/19-20)",
        ),
        "Midge Cloud": ("9 21 21 18 3 3 3 0", "1 17 10 None 10 2", "swarm (1d6 plus distraction)"),
    },
    "run-on.txt": {
        "Barrow Warden": (
            "55 18 10 17 1 2 3 7",
            "20 12 None 9 13 14",
            "2 slams +8 (1d8+5) and bite +3 (1d6+2/19-20)",
        ),
    },
}
SAVED = {
    "as it is": lambda text: text,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "padded": lambda text: text.replace("\n", "  \n") + "\n\n",
}


def numbers(foe):
    total = totals.of(foe)
    names = ("ac", "touch", "flat_footed", "initiative", "fortitude", "reflex", "will")
    scores = (foe.strength, foe.dexterity, foe.constitution, foe.intelligence, foe.wisdom)
    return (
        " ".join(map(str, [foe.full_hp, *(total[name] for name in names)])),
        " ".join(map(str, [*scores, foe.charisma])),
        foe.attacks,
    )


@pytest.mark.parametrize("file", PRINTED)
@pytest.mark.parametrize("saved", SAVED)
def test_a_block_gives_the_totals_that_it_prints(file, saved):
    foes, remarks = read(SAVED[saved](block(file)))
    assert {name: numbers(foe) for name, foe in foes.items()} == PRINTED[file]
    assert (remarks.left_out, remarks.missing) == ([], {})
    assert [doubt for doubt in remarks.doubts if "Fast healing" not in doubt] == []


def test_every_layout_can_come_in_one_paste():
    foes, _ = read("\n\n".join(map(block, PRINTED)))
    expected = {name: row for each in PRINTED.values() for name, row in each.items()}
    assert {name: numbers(foe) for name, foe in foes.items()} == expected
    assert len(PRINTED) == len(list(BLOCKS.iterdir()))


def test_defenses_become_fields_from_prose_and_from_labels():
    foes, _ = read(block("srd-table.txt") + block("pathfinder-pdf.txt"))
    assert [
        (foe.dr, foe.resist, foe.immune, foe.vulnerable, foe.regeneration, foe.fast_healing)
        for foe in foes.values()
    ] == [
        ("", "cold 5, acid 5", "", "", "3 (fire or acid)", 0),
        ("5/cold iron", "", "poison, sleep", "fire", "3 (fire or acid)", 0),
        ("5/cold iron or good", "acid 10, electricity 5", "fire, paralysis", "cold", "", 1),
    ]


def test_a_breath_and_a_poison_become_abilities_and_what_was_assumed_is_said():
    foes, remarks = read(block("pathfinder-pdf.txt") + block("srd-markdown.md"))
    lines = [a.does.partition(", note")[0] for foe in foes.values() for a in foe.abilities]
    assert lines == [
        "standard, creatures, 30 ft line, reflex dc 17 halves, 7d6 fire, recharge 1d4 rounds",
        "on hit with sting, fortitude dc 17 negates, sickened, 1d4 rounds",
        "passive, spell resistance 18",
        "standard, creatures, 20 ft cone, reflex dc 14 halves, 3d6 cold, 2 per day",
        "on hit, fortitude dc 14 negates, 1d3 dex damage",
        "on hit, 1d4 wis damage",
        "passive, immune grappled, immune prone, immune precision",
        "on hit, 1d4 wis damage",
        "passive, immune grappled, immune prone, immune precision",
    ]
    assert foes["Rime Hound"].abilities[1].does.endswith("secondary damage 1d3 Dex")
    assert remarks.changes == [
        "Slag Drake: its breath has the usual Reflex for half and recharge 1d4 rounds",
    ]


@pytest.mark.parametrize(
    ("printed", "instead", "said"),
    [
        ("DC 17, 7d6", "DC 17, sleep or", "Breath weapon"),
        ("slag +8 touch (2d6 ﬁre)", "slag (see below)", "Ranged “slag (see below)”"),
        ("5/cold iron or\ngood", "5 or so", "DR “5 or so”"),
    ],
)
def test_what_is_doubtful_is_kept_as_a_note_and_named(printed, instead, said):
    foes, remarks = read(block("pathfinder-pdf.txt").replace(printed, instead))
    assert said in remarks.doubts[0]
    assert instead in foes["Slag Drake"].notes


def test_healing_that_holds_only_somewhere_is_not_played():
    foes, remarks = read(block("srd-markdown.md"))
    assert foes["Rime Hound"].fast_healing == 0
    assert "Fast healing 2" in foes["Rime Hound"].notes
    assert remarks.doubts[0].startswith("Rime Hound: Fast healing")


def test_a_number_past_what_a_sheet_holds_gets_the_nearest_and_says_so():
    text = block("pathfinder-pdf.txt").replace("touch 9", "touch -3").replace("9d12", "48d12")
    foes, remarks = read(text)
    assert (foes["Slag Drake"].touch, foes["Slag Drake"].level) == (1, 40)
    assert "level 48 is saved as 40" in remarks.changes[0]
    assert "touch -3 is saved as 1" in remarks.changes[0]


def test_columns_that_nothing_marks_are_refused_and_not_guessed_at():
    with pytest.raises(Refusal, match="nothing marks the columns"):
        read(block("srd-table.txt").replace("\t", " "))


def test_a_bad_block_is_named_and_the_rest_are_kept():
    foes, remarks = read(re.sub("hp 34.*\n", "", block("pathfinder-web.txt")))
    assert list(foes) == ["Midge Cloud"]
    assert remarks.left_out == ["Block 1 (Toll Keeper): It gives no hit points."]


KING = """
# Ogre
level 3, body 16, ac 12
weapon Club: bludgeoning, heavy
Roar: action, foes, heart save negates, -1 attack, 1 round
role leader

**Mind Leech**
Level: 5
Mind: 18
Resist: fire, cold
Notes: Eats thoughts, level 9 ones first.
Wolf
tier 2, 14 sense
Rat: level 1, body 6
Bat (sense 16)

Wizard
caster wizard
Is fond of owls.

Slip
level 3, bdoy 12
"""


def test_a_king_foe_is_a_name_and_then_its_fields():
    foes, remarks = read(KING, "king")
    given = {
        name: foe.model_dump(exclude_defaults=True, exclude={"name", "abilities"})
        for name, foe in foes.items()
    }
    club = {"name": "Club", "type": "bludgeoning", "heavy": True}
    notes = "Eats thoughts, level 9 ones first."
    assert given == {
        "Ogre": {"role": "leader", "level": 3, "body": 16, "ac": 12, "weapons": [club]},
        "Mind Leech": {
            "role": "foe",
            "level": 5,
            "mind": 18,
            "resist": ["fire", "cold"],
            "notes": notes,
        },
        "Wolf": {"role": "foe", "level": 3, "sense": 14},
        "Rat": {"role": "foe", "body": 6},
        "Bat": {"role": "foe", "sense": 16},
        "Wizard": {"role": "foe", "caster": "wizard", "notes": "Is fond of owls."},
    }
    assert [each.name for each in foes["Ogre"].abilities] == ["Roar"]
    assert remarks.doubts == ["Wizard: “Is fond of owls.”"]
    assert re.fullmatch(r"Block 7 \(Slip\): .*Did you mean body\?", remarks.left_out[0])


@pytest.mark.parametrize(
    "text",
    [
        "Rat: level 2, body 6, role minion",
        "Rat\nRole: Minion, level 2, body 6",
        "Rat\nlevel 2, minion, body 6\nNotes: no friend, foe, or pet",
    ],
)
def test_a_role_may_stand_among_the_fields(text):
    foes, remarks = read(text, "king")
    assert (foes["Rat"].role, foes["Rat"].level, foes["Rat"].body) == ("minion", 2, 6)
    assert not remarks.doubts


def test_an_earthblood_foe_typed_as_fields_has_totals():
    foes, _ = read("Mud Troll\nhp 63, ac 16, con 23, fort +11, attack +9, damage 1d6+6")
    troll = foes["Mud Troll"]
    assert (troll.full_hp, totals.of(troll)["fortitude"], troll.damage) == (63, 11, "1d6+6")


@pytest.mark.parametrize("file", PRINTED)
def test_king_refuses_a_d20_block(file):
    with pytest.raises(Refusal, match="d20 stat block"):
        read(block(file), "king")


def test_a_stray_comma_and_a_bare_multiplier_are_read_as_meant():
    text = block("srd-table.txt").replace("+9 melee (3d6+13/×3)", "+9 melee, (3d6+13/3)")
    assert numbers(read(text)[0]["Fen Brute Elder"]) == PRINTED["srd-table.txt"]["Fen Brute Elder"]
