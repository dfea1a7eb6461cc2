"""The files that GMs keep: campaign notes, Obsidian notes, YAML, and a player's own sheet."""

import pytest

from bot.rules.games.earthblood import totals
from bot.sheets import foe_files
from bot.text.refusal import Refusal
from tests.sheets.reading import read
from tests.sheets.test_blocks import numbers

BODY = """NE Medium animal
Init +2
AC 14, touch 12, flat-footed 12
hp 13 (2d8+4)
Fort +4, Ref +5, Will +1
Melee bite +4 (1d6+2)
Str 14, Dex 15, Con 13, Int 2, Wis 12, Cha 6
"""
WOLF = ("13 14 12 12 2 4 5 1", "14 15 13 2 12 6", "bite +4 (1d6+2)")
FENCED = """layout: Basic Pathfinder 1e Layout
name: Reed Wolf
INI: +2
AC: 14, touch 12, flat-footed 12 (dex +2, natural +2)
HP: 13
HD: 2d8+4
saves: Fort +4, Ref +5, Will +1
melee: "[[Natural attacks|bite]] +4 (1d6+2)"
pf1e_stats: [14, 15, 13, 2, 12, 6]
"""
NESTED = """name: Reed Wolf
initiative: {bonus: 2}
defense:
  ac: {base: 14, touch: 12, flat_footed: 12}
  hp: {average: 13, formula: 2d8+4}
  saves: {fort: 4, ref: 5, will: 1}
attacks:
  melee:
    - bite +4 (1d6+2)
ability_scores: {STR: 14, DEX: 15, CON: 13, INT: 2, WIS: 12, CHA: 6}
"""
ROWS = {
    "Hit Dice": "2d8+4 (13 hp)",
    "Initiative": "+2",
    "Armor Class": "14, touch 12, flat-footed 12",
    "Attack": "Bite +4 melee (1d6+2)",
    "Saves": "Fort +4, Ref +5, Will +1",
    "Abilities": BODY.splitlines()[-1],
}
LAYOUTS = {
    "a description under the name": f"## Reed Wolf\n*A lean hunter, that stalks at dusk.*\n\n{BODY}",
    "a description with no markup": f"Reed Wolf\nIt stalks the marsh, and is lean.\nXP 400\n{BODY}",
    "a description with no full stop": f"# Reed Wolf\nA lean grey hunter\n{BODY}",
    "a heading for its numbers": f"# Reed Wolf\n## Habits\nIt hunts.\n## Stat Block\n{BODY}",
    "a name in bold under a room's": f"## Room 4: The Ford\nIt is wet.\n\n**Reed Wolf**\n{BODY}",
    "a remark that gives a CR": f"### Reed Wolf\n*A wolf (CR 1), but fed on eels, and so rather sleeker than most*\n{BODY}",
    "scores above an unknown heading": f"# Reed Wolf\n{BODY.splitlines()[-1]}\n## Staying alive\n"
    + "\n".join(BODY.splitlines()[:-1]),
    "a table in HTML": "# Reed Wolf\n<table>"
    + "".join(f"<tr><th>{a}:</th><td>{b}</td></tr>" for a, b in ROWS.items()),
    "a numbered heading": f"## 3. REED WOLF — CR 1\n{BODY}",
    "a callout": "> [!statblock] Reed Wolf\n> " + BODY.replace("\n", "\n> "),
    "a code fence": f"# Reed Wolf\n```text\n{BODY}```\n",
    "front matter that is broken": f"---\nhp: 13\n  a: b: c\n---\n# Reed Wolf\n{BODY}",
    "a name in the front matter": f"---\nname: Reed Wolf\n---\n{BODY}",
    "a box that sums it up": f"# Reed Wolf\n|AC|HP|\n|-|-|\n|14|13|\n\n## Statistics\n{BODY}",
    "a fence": f"---\nname: Reed Wolf\nhp: 13\n---\n```statblock\n{FENCED}```\nIt hunts.",
    "a fence alone": f"```statblock\n{FENCED}```",
    "a quoted fence": "> ```statblock\n> " + FENCED.replace("\n", "\n> ") + "```",
    "front matter": f"---\n{FENCED}---\n# Habits\n```statblock\ncreature: Reed Wolf\n```\n",
    "YAML": NESTED,
    "a list in YAML": "foes:\n  - " + NESTED.replace("\n", "\n    "),
    "YAML under names": "Reed Wolf:\n  " + NESTED.partition("\n")[2].replace("\n", "\n  "),
    "a list of values": """# Reed Wolf
Attributes:
- STR: **14, +2**
- DEX: **15, +2**
- CON: **13, +1**
- INT: **2, -4**
- WIS: **12, +1**
- CHA: **6, -2**

Health:
- HP: 9/13

AC:
- Base: **14**
- Touch: **12**
- Flat-Footed: **12**

Saves:
- Fortitude: **4**
- Reflex: **5**
- Will: **1**

Initiative: +2
Attack: bite +4
Damage: 1d6+2
""",
    "tables and bars": """### Reed Wolf
**AC** 14 | **Touch:** 12 | **Flat-Footed:** 12 | **HP** 13 | **Init** +2

| Fort | Ref | Will |
|---|---|---|
| +4 | +5 | +1 |

| | STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|---|
| Score | 14 | 15 | 13 | 2 | 12 | 6 |
| Mod | +2 | +2 | +1 | -4 | +1 | -2 |

#### Attacks
- **Bite:** +4 (1d6+2)
""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_every_layout_gives_the_same_foe(layout, ending):
    foes, remarks = read(LAYOUTS[layout].replace("\n", ending).encode())
    assert {name: numbers(foe) for name, foe in foes.items()} == {"Reed Wolf": WOLF}
    assert (remarks.left_out, remarks.doubts, remarks.missing) == ([], [], {})


def test_each_foe_on_a_page_keeps_its_own_description():
    page = f"# The ford\n## Wolf\n*It is lean.*\n\n{BODY}\n## Loot\nA ring.\n## Boar\n*It is fat.*\n{BODY}"
    wolf, boar = read(page)[0].values()
    assert (wolf.name, boar.name) == ("Wolf", "Boar")
    assert [word for word in ("lean", "ring", "fat") if word in wolf.notes] == ["lean"]
    assert [word for word in ("lean", "ring", "fat") if word in boar.notes] == ["fat"]


def test_a_page_may_have_tables_of_foes_and_of_other_things_beside_its_blocks():
    traps = "| Name | Attack | Damage |\n|-|-|-|\n| Pit | +5 | 1d6 |\n"
    foes, remarks = read(f"# Ford\n{traps}\n## Wolf\n{BODY}\n| Name | HP |\n|-|-|\n| Rat | 3 |\n")
    assert {name: foe.max_hp for name, foe in foes.items()} == {"Wolf": 13, "Rat": 3}
    assert (foes["Wolf"].attacks, remarks.left_out) == (WOLF[2], [])


@pytest.mark.parametrize(
    "attacks",
    [
        "| Weapon | To Hit | Damage |\n|-|-|-|\n| Bite | +4 | 1d6+2 |",
        "## Actions\n### Bite\n\nMelee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) damage.",
        "Attacks:\n- Bite: +4 to hit, $1d6 + 2$",
    ],
)
def test_an_attack_may_be_a_row_or_a_paragraph(attacks):
    foes, remarks = read("# Wolf\n" + BODY.replace("Melee bite +4 (1d6+2)\n", "") + f"\n{attacks}")
    assert (numbers(foes["Wolf"]), remarks.doubts) == (WOLF, [])


def test_a_heading_keeps_what_is_in_its_brackets():
    assert list(read(f"## 3. REED WOLF (Marsh Pack) — CR 1\n{BODY}")[0]) == [
        "Reed Wolf (Marsh Pack)"
    ]


@pytest.mark.parametrize("name", ["Will-o'-Wisp", "Large Elemental", "Gear Golem", "Con Artist"])
def test_a_name_may_open_as_a_label_does(name):
    assert list(read(f"## {name}\n{BODY}")[0]) == list(read(f"{name} CR 1\n{BODY}")[0]) == [name]


@pytest.mark.parametrize("points", ["HP: N/A\n", "HP: lots\n", ""])
def test_a_block_with_no_hit_points_is_named_as_left_out(points):
    guard = "##### {}\nMedium humanoid\nAC:13\n{}Speed: 30ft\n\n"
    page = [("Guard", "HP: 11\n"), ("Captain", points), ("Clerk", "HP: 4\n")]
    foes, remarks = read("".join(guard.format(*each) for each in page))
    assert {name: foe.max_hp for name, foe in foes.items()} == {"Guard": 11, "Clerk": 4}
    assert [each.partition(":")[0] for each in remarks.left_out] == ["Block 2 (Captain)"]


def test_a_few_numbers_under_a_whole_block_are_no_foe():
    foes, remarks = read(f"## Wolf\n{BODY}\n### In a Frenzy\nAC 12\nhp 17\n")
    assert {name: numbers(foe) for name, foe in foes.items()} == {"Wolf": WOLF}
    assert "(In a Frenzy): It gives only AC and hit points" in remarks.left_out[0]


def test_foes_may_each_be_one_line():
    foes, _ = read(
        "- **Rat:** AC 12, HP 3, Speed 20 ft.\n- Bat (AC 14, HP 2)\nThe net has AC 9, HP 5."
    )
    assert [(foe.name, foe.ac, foe.max_hp) for foe in foes.values()] == [
        ("Rat", 12, 3),
        ("Bat", 14, 2),
    ]


def test_hit_points_in_a_rage_are_a_note():
    foes, _ = read("Berserker\nHit Dice: 4d12+8 (37 hp; 45 hp in rage)\nArmor Class: 15")
    assert foes["Berserker"].max_hp == 37
    assert "45 hp in rage" in foes["Berserker"].notes


def test_hero_labs_ways_of_writing_are_read():
    attacks = (
        "DR 10 silver\nMelee rapier +11 (1d4+3/18-20+5 Precision)\nRanged Crossbow, Light +6 (1d8)"
    )
    text = BODY.replace("Melee bite +4 (1d6+2)", attacks)
    foes, remarks = read(f"Duelist\n{text}Skills Climb 7, Swim +5")
    foe = foes["Duelist"]
    assert foe.attacks == "rapier +11 (1d4+3/18-20 plus 5) or light crossbow +6 ranged (1d8)"
    assert (foe.dr, foe.skill_totals, remarks.doubts) == ("10/silver", "Climb +7, Swim +5", [])


def test_a_players_own_sheet_is_a_character():
    sheet = "# Wren\n\nLevel 3 Ranger\n\nHealth:\n- HP: 12\n\nAC:\n- Base: **16**\n\nAttributes:\n- STR: **16, +3**"
    file, remarks = foe_files.as_character("earthblood", sheet.encode())
    (wren,) = read(file)[0].values()
    assert (wren.name, wren.level, wren.max_hp, wren.ac, wren.strength) == ("Wren", 3, 12, 16, 16)
    assert remarks.doubts == []


def test_a_sheets_own_fields_are_still_read_as_those():
    foes, _ = read("Guard\nhp 9\nac 15\nfort +3\nweapon Club: damage 1d6")
    assert (totals.of(foes["Guard"])["fortitude"], foes["Guard"].weapons[0].name) == (3, "Club")


def test_labelled_lines_that_repeat_are_several_foes_and_not_one_mapping():
    foes, _ = read(
        "Name: Rat\nAC: 12\nHP: 3\nMelee:\n  - bite +1 (1)\n\nName: Bat\nAC: 14\nHP: 2\n"
    )
    assert {name: foe.max_hp for name, foe in foes.items()} == {"Rat": 3, "Bat": 2}


def test_yaml_may_have_hard_spaces_and_is_never_named_after_a_group_of_its_values():
    assert numbers(read(NESTED.replace(" ", "\xa0"))[0]["Reed Wolf"]) == WOLF
    with pytest.raises(Refusal, match="no name"):
        read(NESTED.partition("\n")[2])


def test_king_reads_yaml_too():
    foes, _ = read(
        "- name: Ogre\n  body: 16\n  resist: [fire, cold]\n- name: Rat\n  body: 6", "king"
    )
    assert [(foe.body, foe.resist) for foe in foes.values()] == [(16, ["fire", "cold"]), (6, [])]


def test_a_fence_that_is_broken_or_empty_is_named_and_the_rest_are_kept():
    fences = (FENCED, "name: Boar\nhp: 5\nmelee: a: b\n", "monster: Heron\n")
    foes, remarks = read("".join(f"```statblock\n{each}```\n" for each in fences))
    assert list(foes) == ["Reed Wolf"]
    assert remarks.left_out == [
        "The block at line 12: Its YAML is broken at line 15. A value with a colon needs quotes.",
        "The block at line 17: It names a creature, and gives no numbers.",
    ]


def test_a_tag_in_yaml_is_not_obeyed():
    foes, _ = read("name: !!python/object/apply:str.upper [imp]\nhp: !!int '5'\nsenses:\n  - scent")
    assert (list(foes), foes["imp"].max_hp) == (["imp"], 5)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (lambda: "  a: " + "[" * 12 + "]" * 12, "nests more than 12 deep"),
        (lambda: "  a: [" + "b," * 300_000 + "]", "more than 300,000 values"),
        (lambda: "  a: &a [b, b]\n  c: [*a, *a]", "refers to \\*a"),
        (lambda: "- a: b\n" * 5_000, "more than 5,000 foes"),
        (lambda: " a: b", "broken at line 3"),
    ],
)
def test_yaml_that_cannot_be_read_is_refused_with_the_cause(more, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"- name: Imp\n  hp: 5\n{more()}")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (lambda: "a\n" * 120_001, "more than 120,000 lines"),
        (lambda: "AC 1\nhp 1\n" * 10_000, "more than 5,000 stat blocks"),
        (lambda: "Imp\nHit Dice:" + "\t1d8 (4 hp)" * 21 + "\nAC: 12", "at most 20 creatures"),
    ],
)
def test_a_page_past_a_limit_is_refused(page, cause):
    with pytest.raises(Refusal, match=cause):
        read(page())


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("### Ila Tarn — lieutenant", "Ila Tarn"),
        ("### ILA TARN — Wizard, Level 10", "Ila Tarn"),
        ("### Skeleton - Archer", "Skeleton - Archer"),
        ("Ila Tarn [edit]", "Ila Tarn"),
        ("# Ila Tarn 5e Stat Block", "Ila Tarn"),
    ],
)
def test_what_stands_beside_a_name(title, name):
    assert list(read(f"{title}\n{BODY}")[0]) == [name]


@pytest.mark.parametrize(
    ("printed", "attacks"),
    [
        ("Melee bite +4 (1d6+2 + trip)", "bite +4 (1d6+2 plus trip)"),
        ("Melee bite +4 (bite 1d6+2)", "bite +4 (1d6+2)"),
        (
            "Attacks: 2 claws +4 melee, bite -1 melee\nDamage: Claw 1d4, bite 1d6",
            "2 claws +4 (1d4) and bite -1 (1d6)",
        ),
        ("Spear\t+4\t1d6+2 piercing", "spear +4 (1d6+2 piercing)"),
        (
            "Bite\nMelee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage.",
            "bite +4 (1d6+2 piercing)",
        ),
    ],
)
def test_an_attack_in_another_form(printed, attacks):
    foes, _ = read(f"Reed Wolf\nAC 14\nHP 13\n\n{printed}")
    assert foes["Reed Wolf"].attacks == attacks


def test_saves_that_each_repeat_their_label():
    foes, _ = read("Imp\nAC 14\nHP 13\nSaving Throws: Saving Throw: DEX +5, Saving Throw: WIS +4")
    assert (foes["Imp"].reflex, foes["Imp"].will) == (5, 4)
