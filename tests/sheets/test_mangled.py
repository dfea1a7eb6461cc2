"""Whatever the readers are fed, they give foes or a refusal."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.games.earthblood import totals
from bot.rules.games.registry import GAMES
from bot.sheets import foe_columns
from bot.sheets.printed.columns import D20_HEADERS
from bot.text.names import read_name
from bot.text.refusal import Refusal
from tests.sheets.reading import BLOCKS, read, xlsx
from tests.sheets.test_blocks import KING
from tests.sheets.test_rows import TABLES, exported, separated

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(BLOCKS.iterdir())]
SAMPLES += [KING, *map(separated, TABLES.values())]
PIECES = st.sampled_from(
    [
        *"\t\n,;:|()[]/+-—*\"'·²٣0",
        "\n\n",
        "999999",
        "d0",
        "0d6",
        " or ",
        " and ",
        "hp ",
        "Hit Dice: ",
    ]
) | st.text(max_size=4)
WORDS = st.sampled_from(["5", "-3", "16", "yes", "none", "fire", "1d6", "bite +4 (1d6)", "A: self"])
CELLS = st.lists(WORDS | PIECES, max_size=3).map("".join)


def check(source, system):
    """Every foe can be shown, named in a command, exported and imported again."""
    try:
        foes, _ = read(source, system)
    except Refusal:
        return
    assert foes
    for name, foe in foes.items():
        assert read_name(name) == foe.name
        if system == "earthblood":
            assert totals.of(foe)
    assert read(exported(system, foes.values()), system)[0].keys() == foes.keys()


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES) + text[at + draw(st.sampled_from([0, 1, 3, 20, 200])) :]
    return text


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=150)
@given(mangled() | st.text() | st.binary())
def test_mangled_text(system, source):
    check(source, system)


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=150)
@given(st.data())
def test_any_cell_under_any_header(system, data):
    headers = st.sampled_from(sorted({*foe_columns.columns(GAMES[system]), *D20_HEADERS}))
    row = {"name": "Imp", "hp": "5"} | data.draw(st.dictionaries(headers, CELLS, max_size=4))
    output = io.StringIO()
    csv.writer(output).writerows([row, row.values()])
    check(data.draw(st.sampled_from([output.getvalue(), json.dumps([row])])), system)


@settings(max_examples=50)
@given(st.data())
def test_a_damaged_workbook(data):
    file = bytearray(xlsx(TABLES["earthblood"]))
    file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Refusal):
        assert read(bytes(file))[0]
