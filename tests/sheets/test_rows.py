import csv
import io
import json

import pytest

from bot.rules.games.earthblood import totals
from bot.rules.games.registry import GAMES
from bot.rules.state.ability import Ability, Item
from bot.rules.state.orders import Orders
from bot.sheets import fields, foe_files, sheet_lists
from bot.sheets.rows import ROWS
from bot.text.refusal import Refusal
from bot.views.cards import imports
from tests.sheets.reading import BLOCKS, ods, read, xlsx, zipped

TABLES = {
    "earthblood": [
        ["Name", "HP", "AC", "AC_Touch", "Init", "Fort", "Will", "Con", "Melee", "DR"],
        ["Bog Imp", "7", "15", "13", "3", "4", "-1", "14", "2 claws +4 (1d3), bite +1 (1d4)", ""],
        ["Garde Géant", "52", "18", "9", "-1", "2", "2", "-", "slam +9 (2d6+7)", "5/adamantine"],
    ],
    "king": [
        ["Name", "Level", "Body", "Armor", "Shield", "Resist", "Role"],
        ["Bog Imp", "1", "8", "", "", "fire, cold", "minion"],
        ["Garde Géant", "6", "18", "heavy", "yes", "", ""],
    ],
}


def separated(rows, mark=",", ending="\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=mark, lineterminator=ending).writerows(rows)
    return output.getvalue()


def markdown(rows):
    return "\n".join(
        f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    )


def untidy(rows):
    return [["My foes"], [], [cell.upper() for cell in rows[0]], rows[1], [""] * 5, rows[2], []]


SAVED = {
    "semicolons": lambda rows: separated(rows, ";", "\r\n").encode("cp1252"),
    "BOM": lambda rows: separated(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: separated(rows, "\t").encode("utf-16"),
    "pasted": lambda rows: separated(rows, "\t"),
    "tabs as spaces": lambda rows: separated(rows, "\t").replace("\t", "    "),
    "untidy": lambda rows: separated(untidy(rows)).encode(),
    "columns reversed": lambda rows: separated([row[::-1] for row in rows]),
    "Markdown": lambda rows: markdown(rows).replace("Bog Imp", "**[Bog Imp](imp.md)**"),
    "fenced": lambda rows: f"```csv\n{separated(rows)}```\n",
    "JSON": lambda rows: json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]),
    "zipped": lambda rows: zipped({"foes.csv": separated(rows)}),
    "xlsx": xlsx,
    "untidy xlsx": lambda rows: xlsx(untidy(rows)),
    "ods": ods,
}


def test_an_earthblood_row_gives_totals():
    foes, remarks = read(separated(TABLES["earthblood"]))
    imp, guard = foes.values()
    assert (imp.full_hp, imp.attacks) == (7, "2 claws +4 (1d3) and bite +1 (1d4)")
    wanted = {"ac": 15, "touch": 13, "initiative": 3, "fortitude": 4, "will": -1}
    assert wanted.items() <= totals.of(imp).items()
    assert (guard.name, guard.constitution, guard.dr) == ("Garde Géant", None, "5/adamantine")
    assert remarks.missing == {"saves": 2, "scores": 2}


def test_a_king_row_gives_its_fields():
    imp, guard = read(separated(TABLES["king"]), "king")[0].values()
    assert (imp.body, imp.resist, imp.role) == (8, ["fire", "cold"], "minion")
    assert (guard.tier, guard.armour_class, guard.role) == (3, 15 + 2, "foe")


@pytest.mark.parametrize("system", TABLES)
@pytest.mark.parametrize("saved", SAVED)
def test_a_spreadsheet_gives_the_same_foes_however_it_was_saved(system, saved):
    assert read(SAVED[saved](TABLES[system]), system) == read(separated(TABLES[system]), system)


@pytest.mark.parametrize(
    ("encoding", "name", "said"),
    [("utf-8", "Тролль", ""), ("utf-16", "Тролль", ""), ("cp1251", "Òðîëëü", "Windows-1252")],
)
def test_the_reply_says_how_a_file_that_is_not_unicode_was_read(encoding, name, said):
    foes, remarks = read("Name,HP\nТролль,5".encode(encoding))
    assert (list(foes), remarks.guessed_encoding) == ([name], said)
    assert ("read it as Windows-1252" in " ".join(imports.remarks(remarks, 1).lines)) == bool(said)


def test_a_short_file_that_is_valid_utf_8_is_read_as_that():
    assert read("Name,HP,Init\nSlug,5,−2".encode())[0]["Slug"].initiative == -2


def test_an_unknown_column_is_a_note_and_an_unreadable_word_is_named():
    foes, remarks = read("Name,Body,Lair,Role,Armour\nOgre,16,Cave,brute,chain", "king")
    assert foes["Ogre"].notes == "Role: brute\nArmour: chain\nLair: Cave"
    assert list(remarks.note_columns) == ["Lair"]
    assert remarks.doubts == ["Ogre: Role “brute” and Armour “chain”"]


@pytest.mark.parametrize(
    ("columns", "cells", "attacks"),
    [
        ("Weapon,Attack,Damage", "Spear,4,1d8+2", "spear +4 (1d8+2)"),
        ("Attack,Dmg", "bite +3,1d6", "bite +3 (1d6)"),
        ("Ranged", "sling +2 (1d4)", "sling +2 ranged (1d4)"),
    ],
)
def test_a_home_made_sheet_spreads_an_attack_over_columns(columns, cells, attacks):
    assert read(f"Name,HP,{columns}\nImp,5,{cells}")[0]["Imp"].attacks == attacks


@pytest.mark.parametrize(
    ("system", "row", "cause"),
    [
        ("earthblood", "Bad,lots,12", "HP must be a whole number"),
        ("earthblood", "Bad,12.5,12", "HP must be a whole number"),
        ("earthblood", "Bad,,12", "no hit points"),
        ("earthblood", "Bad,5,1500", "ac can be at most 100"),
        ("earthblood", ",5,12", "no name"),
        ("earthblood", "Bad,5,12,7", "more cells than the header"),
        ("earthblood", '"Bad,5,12', "quotation marks"),
        ("earthblood", "Total,3,20", "sums up the other rows"),
        ("king", "Bad,11,12", "level can be at most 10"),
        ("king", "Bad,high,12", "level"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_kept(system, row, cause):
    second = "HP" if system == "earthblood" else "Level"
    foes, remarks = read(f"Name,{second},AC\nOne,1,10\n{row}\nTwo,2,10", system)
    assert list(foes) == ["One", "Two"]
    (said,) = remarks.left_out
    assert said.startswith("Row 3")
    assert cause in said


def test_armour_that_may_be_a_whole_ac_is_not_guessed_at():
    with pytest.raises(Refusal, match="Is armour 15 its AC"):
        read("Name,HP,Armor\nOrc,6,15")


def test_repeated_names_are_told_apart_and_marks_tell_two_apart():
    names = ["Imp", "imp", "Imp (2)", '"Ant, Giant"', "ガイ", "カイ"]
    foes, remarks = read("Name,HP\n" + "".join(f"{name},{n}\n" for n, name in enumerate(names, 1)))
    assert {name: foe.max_hp for name, foe in foes.items()} == {
        "Imp": 1, "imp (3)": 2, "Imp (2)": 3, "Ant (Giant)": 4, "ガイ": 5, "カイ": 6,
    }  # fmt: skip
    assert all(name == foe.name for name, foe in foes.items())
    assert remarks.renamed == ["imp (3)"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 ...", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\0\1\2\3\xff\0" * 50, "not text"),
        (b"PK\x03\x04 and no more", "damaged"),
        (zipped({"word/document.xml": "a", "b": "c"}), "a document"),
        (zipped({"xl/workbook.xml": "<a>"}), "damaged"),
        (lambda: zipped({"xl/big.xml": bytes(49 * 2**20)}), "unpacks to more than 48 MB"),
        (lambda: zipped({"foes.csv": bytes(17 * 2**20)}), "unpacks to more than 16 MB"),
        (lambda: bytes(8 * 2**20 + 1), "8 MB"),
        (xlsx([["Name", "HP"]], '<row r="9000"><c r="GR9000"><v>1</v></c></row>'), "stray cell"),
        ("Name,HP\n" + "Imp,1\n" * (ROWS + 1), "more than 5,000 rows"),
        ("Name,HP," + ",".join(map(str, range(200))) + "\nImp,1", "more than 200 columns"),
        ("Name,HP\n", "no foe"),
        ("Beast,HP,AC\nImp,5,12", "no Name column"),
        (xlsx([["HP", "AC"], ["5", "12"]]), "no Name column"),
        ("Name,HP\nImp,5".encode("utf-16")[:-1], "not text"),
        ("Dear diary, today it rained.", "no foe"),
        ('[{"name": "Imp",]', "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_wrong_file_is_refused_with_the_cause(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source() if callable(source) else source)


def exported(system, foes):
    rows = {f"prep.foe:{foe.name}": foe.model_dump_json() for foe in foes}
    return foe_files.export(system, "foes.csv", rows)[0].content


def table_of(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def every_kind_of_foe(system):
    """The ready-made creatures, which have every kind of list, and some awkward text."""
    game = GAMES[system]
    foes = [each.fresh() for each in (*game.stock.foes, *game.stock.heroes)]
    for foe in foes:
        foe.role = "foe" if foe.is_hero else foe.role
        for each in foe.abilities:
            each.does = sheet_lists.normalised(game, each.does)
        for each in foe.items:
            each.does = each.does and sheet_lists.normalised(game, each.does, item=True)
    odd = game.creature(name="=SUM(A1)", role="minion", becomes="@Ash", initiative=-2, alert=True)
    odd.notes = '+1 to "everything", it says\n-so it says'
    odd.abilities = [Ability(name="Act 2: Rise", does=sheet_lists.normalised(game, "self, +1 ac"))]
    odd.items = [Item(name="Gold", count=250), Item(name="Key")]
    odd.orders = Orders(target="weakest", spend=False)
    odd.weapons = [game.weapon(name="Blade 2: Return")]
    if system == "earthblood":
        fields.fill(odd, "dex 16, fort 2, vital 1, vit 14, armour 4, attack +3, damage 1d6, dr 5/-")
        foes += [foe for path in BLOCKS.iterdir() for foe in read(path.read_bytes())[0].values()]
    return [*foes, odd]


@pytest.mark.parametrize("system", GAMES)
def test_an_export_imports_back_whole(system):
    foes = every_kind_of_foe(system)
    again, remarks = read(exported(system, foes), system)
    assert again == {foe.name: foe for foe in foes}
    assert (remarks.doubts, remarks.changes, remarks.note_columns) == ([], [], {})


@pytest.mark.parametrize("system", GAMES)
def test_no_text_in_an_export_is_a_formula(system):
    cells = [
        c for row in table_of(exported(system, every_kind_of_foe(system))) for c in row.values()
    ]
    assert "'=SUM(A1)" in cells
    assert [c for c in cells if c.startswith(tuple("=+-@")) and not c[1:].isdecimal()] == []


def test_an_earthblood_export_has_totals_and_an_edited_total_holds():
    guard = GAMES["earthblood"].creature(name="Guard", role="foe")
    fields.fill(guard, "str 14, dex 12, con 14, bab 1, fort 2, armour 4")
    guard.weapons = [GAMES["earthblood"].weapon(name="Axe", damage="1d8", multiplier=3)]
    (row,) = table_of(exported("earthblood", [guard]))
    wanted = {"hp": "8", "ac": "15", "touch": "11", "flat_footed": "14", "init": "1", "fort": "4"}
    assert (wanted | {"attacks": "axe +3 (1d8+2/x3)", "dr": ""}).items() <= row.items()

    row |= {"ac": "19", "fort": "6", "attacks": "axe +5 (1d8+2/x3)"}
    edited = read(separated([row, row.values()]))[0]["Guard"]
    assert (totals.of(edited)["ac"], totals.of(edited)["fortitude"]) == (19, 6)
    assert (edited.attacks, edited.max_hp) == ("axe +5 (1d8+2/x3)", None)


@pytest.mark.parametrize("system", TABLES)
@pytest.mark.parametrize("save", [separated, xlsx])
def test_a_table_on_its_side_gives_the_same_foes(system, save):
    turned = [list(cells) for cells in zip(*TABLES[system], strict=True)]
    assert read(save(turned), system)[0] == read(separated(TABLES[system]), system)[0]


def test_a_bad_column_of_a_table_on_its_side_is_named():
    foes, remarks = read("Name:,Imp,Orc\nLevel:,3,lots", "king")
    assert foes["Imp"].level == 3
    assert remarks.left_out[0].startswith("Column 3 (Orc)")


def test_a_role_needs_no_comma_after_a_number():
    assert read("Rat\nlevel 1 minion", "king")[0]["Rat"].role == "minion"
