"""A library from pasted lines and from spreadsheets."""

import pytest

from bot.rules.engine import library
from bot.rules.games.registry import GAMES
from bot.sheets.library_files import read_source
from bot.text import limits
from bot.text.refusal import Refusal
from tests.sheets.reading import xlsx

WARD = "action, 1 ally, +2 ac, 3 rounds"


def read(source):
    imported = read_source("king", source, [])
    return [each[:5] for each in imported.entries], imported.remarks.left_out


@pytest.mark.parametrize(
    "source",
    [
        "Guardian\nTier 2\nWard: 1 ally, +2 ac, 3 rounds",
        "Tree: Guardian\r\n\r\nTier: 2\r\n1. Ward : 1 ally, +2 ac, 3 rounds.",
        "# Guardian tree\n## Tier 2\n- **Ward:** 1 ally, +2 ac, 3 rounds",
        "Guardian:\nWard (T2)\t1 ally, +2 ac, 3 rounds",
        "Name;Tree;Tier;Effect\nWard;Guardian;Tier 2;1 ally, +2 ac, 3 rounds",
        '[{"name": "Ward", "does": "1 ally, +2 ac, 3 rounds", "tree": "Guardian", "tier": 2}]',
        xlsx([["Name", "Does", "Tree", "Tier"], ["Ward", WARD, "Guardian", "2"]]),
    ],
    ids=range(7),
)
def test_every_way_of_writing_an_entry_reads_alike(source):
    assert read(source) == ([("Ward", "ability", WARD, "Guardian", 2)], [])


def test_a_bad_line_is_named_and_the_rest_are_kept():
    kept, left_out = read(
        f"Ward: {WARD}\nHum: self, hums, glows\nWard: self, +1 ac\nRage instant, +1 crit\n"
        "Far (tier 2): self, +1 ac\nStray words"
    )
    assert kept == [("Ward", "ability", WARD, "", 0)]
    assert [each.partition(":")[0] for each in left_out] == [
        "Line 2 (Hum)", "Line 3 (Ward)", "Line 4", "Line 5 (Far (tier 2))", "Line 6 (Stray words)",
    ]  # fmt: skip
    assert "“hums” and “glows”" in left_out[0]


def test_a_tier_is_one_that_a_hero_can_reach_and_by_default_the_lines_own():
    kept, left_out = read("Fire\nDart: spell, tier 3, 1 wound\nSun (tier 6): spell, 1 wound")
    assert [(each[0], each[4]) for each in kept] == [("Dart", 3)]
    assert "from 1 to 5" in left_out[0]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("1 foe, hobbled, 2 rounds", "1 foe, half speed, -1 ac, 2 rounds, called Hobbled"),
        ("becomes Hobbled for 2 rounds", "1 foe, half speed, -1 ac, 2 rounds, called Hobbled"),
        (
            "2 wounds, body save or hobbled, 2 rounds, note: hobbled",
            "1 foe, body save partial, 2 wounds, half speed, -1 ac, 2 rounds, called Hobbled, note: hobbled",
        ),
        ("1 ally, ends hobbled", "1 ally, ends hobbled"),
    ],
)
def test_a_condition_is_written_out_in_a_line_that_comes_before_it(typed, stored):
    kept, _ = read(f"Trap: {typed}\nHobbled (condition): half speed, -1 ac")
    assert kept[0][2] == f"action, {stored}"


@pytest.mark.parametrize("name", ["Sickened", "Push"])
def test_a_condition_cannot_take_a_name_that_a_line_already_knows(name):
    with pytest.raises(Refusal, match="another name"):
        read(f"{name} (condition): -1 ac")


def test_a_file_past_the_limit_is_refused_whole(monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY", 2)
    with pytest.raises(Refusal, match="can hold 2 entries"):
        read(f"A: {WARD}\nB: {WARD}\nC: {WARD}")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_ready_made_line_is_stored_as_it_is_said_back(game):
    for kind, entries in library.ready_made(game).entries.items():
        for each in entries.values():
            assert library.stored_line(game.vocabulary, kind, each.does) == each.does
