"""A 5e block keeps its printed numbers, with CON, DEX and WIS as its saves."""

import pytest

from bot.rules.games.earthblood import totals
from bot.rules.games.earthblood.notation.attacks import read_routines
from tests.sheets.reading import read

SLAM = (
    "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) bludgeoning damage."
)
BRUTE = f"""Clay Brute
Large construct, unaligned
Armor Class 15 (natural armor)
Hit Points 60 (8d10 + 16)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (-1) 14 (+2) 3 (-4) 10 (+0) 1 (-5)
Saving Throws Str +6, Con +4
Damage Vulnerabilities cold
Damage Immunities poison
Senses darkvision 60 ft., passive Perception 10
Charge. If it runs first, it has advantage.
Actions
Slam. {SLAM}
"""
LAYOUTS = {
    "a book": BRUTE,
    "a narrow column": BRUTE.replace("one target. ", "one\ntarget. "),
    "a type of its own": BRUTE.replace("construct", "pottery (fired)"),
    "a list of saves": BRUTE.replace("Throws Str +6, Con +4", "Throws\n- Str: +6\n- Con: +4"),
    "Markdown": f"""> ## Clay Brute
> *Large construct, unaligned*
> ___
> - **Armor Class** 15 (natural armor)
> - **Hit Points** `dice: 8d10 + 16|text(60)` (8d10 + 16)
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |18 (+4)|8 (-1)|14 (+2)|3 (-4)|10 (+0)|1 (-5)|
>
> - **Saving Throws** Constitution +4
> - **Damage Vulnerabilities** cold
> - **Damage Immunities** [poison](rules.md#poison)
>
> ### Actions
> ***Slam.*** {SLAM}
""",
    "the revised rules": """Clay Brute
Large Construct, Unaligned
AC 15 Initiative −1 (9)
HP 60 (8d10 + 16)
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +4 Dex 8 −1 −1 Con 14 +2 +4
Int 3 −4 −4 Wis 10 +0 +0 Cha 1 −5 −5
Vulnerabilities Cold
Immunities Poison
Actions
Slam. Melee Attack Roll: +6, reach 5 ft. Hit: 13 (2d8 + 4) Bludgeoning damage.
""",
    "a fence": f"""```statblock
"name": "Clay Brute"
"size": "Large"
"ac": !!int "15"
"hp": !!int "60"
"hit_dice": "8d10 + 16"
"stats": [18, 8, 14, 3, 10, 1]
"saves":
  - "constitution": 4
"damage_vulnerabilities": "cold"
"damage_immunities": "poison"
"actions":
  - "desc": "{SLAM}"
    "name": "Slam"
```""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_block_keeps_its_numbers(layout):
    foes, remarks = read(LAYOUTS[layout])
    foe = foes["Clay Brute"]
    saves = [totals.of(foe)[name] for name in ("initiative", "fortitude", "reflex", "will")]
    assert (foe.size, foe.level, foe.ac, foe.max_hp, saves) == ("large", 8, 15, 60, [-1, 4, -1, 0])
    assert (foe.strength, foe.dexterity, foe.charisma) == (18, 8, 1)
    assert (foe.immune, foe.vulnerable) == ("poison", "cold")
    assert foe.attacks == "slam +6 (2d8+4 bludgeoning)"
    assert (remarks.doubts, remarks.changes, remarks.missing) == ([], [], {})


OTHERS = "Bite. Melee Weapon Attack: +5 to hit. Hit: 1 piercing damage.\nRock. Ranged Weapon Attack: +2 to hit. Hit: 3 (1d6) damage.\n"
S, B, R = "+6 (2d8+4 bludgeoning)", "bite +5 (1 piercing)", "+2 ranged (1d6)"


@pytest.mark.parametrize(
    ("makes", "attacks", "is_whole"),
    [
        ("two Slam attacks", f"2 slams {S} or {B} or rock {R}", True),
        ("three attacks: one with its bite and two with its slams", f"{B} and 2 slams {S} or rock {R}", True),
        ("one Bite attack and one Slam attack", f"{B} and slam {S} or rock {R}", True),
        ("two Slam attacks. Or it makes two Rock attacks", f"2 slams {S} or 2 rocks {R} or {B}", True),
        ("two ranged attacks", f"2 rocks {R} or slam {S} or {B}", True),
        ("two attacks, using Slam or Rock in any combination", f"2 slams {S} or 2 rocks {R} or {B}", True),
        ("two Slam attacks and uses Roar", f"2 slams {S} or {B} or rock {R}", False),
        ("as many attacks as it has heads", f"slam {S} or {B} or rock {R}", False),
        ("four attacks: one with its bite and two with its slams", f"slam {S} or {B} or rock {R}", False),
    ],
)  # fmt: skip
def test_a_multiattack_is_a_full_attack_and_what_is_left_of_it_is_named(makes, attacks, is_whole):
    foes, remarks = read(f"{BRUTE}{OTHERS}Multiattack. The brute makes {makes}.")
    assert foes["Clay Brute"].attacks == attacks
    assert ["Multiattack" in doubt for doubt in remarks.doubts] == ([] if is_whole else [True])


def test_its_defenses_and_its_riders_are_played():
    text = BRUTE.replace(
        "Immunities poison",
        "Immunities poison; bludgeoning, piercing, and slashing from nonmagical attacks\nDamage Resistances fire",
    ).replace("g damage.", "g damage plus 3 (1d6) poison damage, and the target is grappled.")
    foes, remarks = read(text)
    foe = foes["Clay Brute"]
    assert (foe.immune, foe.resist) == ("poison, nonmagical", "fire half")
    assert foe.attacks == "slam +6 (2d8+4 bludgeoning plus 1d6)"
    assert [each.does for each in foe.abilities] == ["on hit with slam, grappled, until removed"]
    assert remarks.changes == ["Clay Brute: its poison damage is dealt as plain damage"]


def test_a_legendary_action_is_not_one_of_its_turns_attacks():
    foes, _ = read(f"{BRUTE}Legendary Actions\nKick. {SLAM}")
    assert foes["Clay Brute"].attacks == "slam +6 (2d8+4 bludgeoning)"


def test_a_breath_becomes_an_ability():
    foes, _ = read(
        f"{BRUTE}Kiln Breath (2/Day). Each creature in a 15-foot cone must make a DC 13 Constitution "
        "saving throw, taking 24 (7d6) fire damage on a failed save, or half as much on a success."
    )
    (breath,) = foes["Clay Brute"].abilities
    assert (
        breath.does
        == "standard, creatures, 15 ft cone, fortitude dc 13 halves, 7d6 fire, 2 per day"
    )


def test_a_foe_has_the_reach_of_its_first_attack():
    assert read(BRUTE.replace("reach 5", "reach 15"))[0]["Clay Brute"].reach == 15


def test_an_attack_that_is_called_a_touch_is_still_against_the_whole_ac():
    foes, _ = read(BRUTE.replace("Slam.", "Searing Touch."))
    assert not read_routines(foes["Clay Brute"].attacks)[0][0].touch


def test_a_block_in_brief_has_its_size_in_its_heading_and_its_attacks_in_a_list():
    foes, remarks = read(
        "### Fen Bear (Large beast, unaligned)\n- **AC** 13\n- **HP** 59 (7d10+21)\n"
        "- **Attacks (Multiattack)**: 1 bite + 2 claws\n"
        "  - Bite +7, 1d10+5 piercing\n  - Claw +7, 2d8+5 slashing"
    )
    bear = foes["Fen Bear"]
    assert bear.attacks == "bite +7 (1d10+5 piercing) and 2 claws +7 (2d8+5 slashing)"
    assert (bear.size, remarks.doubts) == ("large", [])
