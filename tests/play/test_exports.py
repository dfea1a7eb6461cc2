"""Whatever commands can build exports, and imports back whole."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.games.registry import GAMES
from bot.sheets import archives, campaign_export, campaign_file, files, foe_files
from bot.storage import campaigns
from bot.storage.database import Database
from bot.text import limits

FIXTURES = Path(__file__).parents[1] / "fixtures"
PRINTABLE = bytes(35 + each % 57 if each < 128 else 93 + each % 34 for each in range(256))


async def moved_elsewhere(t):
    """The rows here, and those of its export once that is imported in another channel."""
    here = await t.rows()
    await t("gm: /campaign export \n gm: save out \n channel two \n gm: /campaign import file:out")
    there = await t.rows()
    return [{key: row for key, row in e.items() if key != "settings"} for e in (here, there)]


async def test_a_macro_that_uses_another_comes_back(king):
    await king("""
        gm: /macro save name:might dice:3 scope:campaign
        gm: /macro save name:hit dice:d20+might scope:campaign
    """)
    here, there = await moved_elsewhere(king)
    assert here == there
    assert "13" in (await king("dice d20: 10 \n ana: /roll dice:hit")).table


def noise(rng, length):
    """Text that hardly compresses."""
    return rng.randbytes(length).translate(PRINTABLE).decode()


def test_the_fullest_campaign_of_the_worst_text_exports_in_files_that_can_be_sent():
    rng = random.Random(1)
    rows = {"settings": json.dumps({"name": "Full", "roster": list(range(100))})}
    for number in range(100):
        rows[f"creature:{number}"] = json.dumps({"notes": noise(rng, limits.PLAY_BYTES // 100)})
        rows[f"prep.foe:{number}"] = json.dumps({"notes": noise(rng, limits.PREP_BYTES // 100)})
    written = campaign_export.export("king", "full.json", rows)
    assert max(len(file.content) for file in written) <= limits.CAMPAIGN_FILE
    parts = [json.loads(part) for file in written for part in archives.each_unpacked(file.content)]
    assert len(parts[0]["creatures"]) == sum(len(e.get("bestiary", [])) for e in parts) == 100


@pytest.mark.parametrize(("room", "expected"), [(100_000, 1), (9_000, 2)])
async def test_an_export_in_parts_imports_whole(king, monkeypatch, room, expected):
    rng = random.Random(1)
    for name in ("Lich", "Ghast", "Imp"):
        await king(f"gm: /gm bestiary add name:{name} level:2")
        await king(f"gm: /character edit who:{name} field:notes value:{rng.randbytes(1900).hex()}")
        await king(f"gm: /gm encounter add name:Crypt foe:{name}")
    await king("gm: /gm bestiary remove name:Imp")
    here = await king.rows()
    with monkeypatch.context() as patch:
        patch.setattr(campaign_export, "_ONE_PART", 5_000)
        patch.setattr(campaign_export, "_PREP_PART", 5_000)
        patch.setattr(limits, "CAMPAIGN_FILE", room)
        written = campaign_export.export("king", "crypt.json", here)
    assert len(written) == expected
    if not written[1:]:
        assert set(foe_files.read("king", written[0].content).rows) == {"Lich", "Ghast"}
    await king("channel two")
    for file in written:
        (king.folder / file.name).write_bytes(file.content)
        told = (await king(f"gm: /campaign import file:{file.name}")).only("gm")
        assert ("next file" in told) == (file is not written[-1])
    assert await king.rows() == here
    if written[1:]:
        await king("channel three \n gm: /campaign start system:king")
        assert "file 1" in await king.refused(f"gm: /campaign import file:{written[1].name}")


def test_the_fullest_sheet_fits_a_sheets_file():
    game, wide = GAMES["king"], "𠀀"
    items = [{"name": f"{n}{wide * 48}", "does": wide * 500} for n in range(100)]
    sheet = game.creature(name="Wren", notes=wide * 4_000, items=items, abilities=items[:25])
    assert len(files.export_character(game, sheet)) <= limits.SHEET_FILE


def test_kinds_of_foe_that_differ_only_in_case_come_back_in_a_recap():
    fight = {"foes": {"Rat": 1, "rat": 2}, "outcome": "won"}
    file = {"system": "king", "name": "Crypt", "sessions": [{"fights": [fight]}]}
    checked = json.loads(campaign_file.read(json.dumps(file).encode()).checked)
    assert checked["sessions"][0]["fights"] == [fight]


@pytest.mark.parametrize("start", [None, "format-2.db"])
async def test_the_file_gives_space_back_after_a_deletion(tmp_path, start):
    path = Path(shutil.copy(FIXTURES / start, tmp_path)) if start else tmp_path / "new.db"
    store = await Database.open(path)
    try:
        await store.write(campaigns.create, 1, 1, "king")
        await store.write(campaigns.put_rows, 1, {f"prep.foe:{n}": "n" * 10**5 for n in range(40)})
        await store.flush()
        full = path.stat().st_size
        await store.write(campaigns.delete, 1)
        await store.flush()
        assert path.stat().st_size < full - 3_900_000
    finally:
        await store.close()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
