"""Nothing goes that was not asked for, and all that was kept can be had."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from bot.actions.campaign import erasure
from bot.rules.games.earthblood import totals
from bot.storage import erasure as stored
from bot.storage import journal
from bot.storage.journal import Entry
from bot.views.cards import history

ERASE = "{0}: /privacy \n {0}: click Erase my data"


async def test_a_campaign_where_others_have_notes_outlives_the_gm_who_made_its_heroes(t):
    await t("""
        gm: /campaign start system:king name:Crypt
        gm: /character create name:Ysolde
        gm: /character lend player:ana who:Ysolde
        ana: /session note text:The gate is barred
    """)
    asked = (await t(ERASE.format("gm"))).only("gm")
    assert "nobody else" not in asked
    assert "Others play Ysolde" in asked
    assert "no GM" in (await t("gm: click Erase everything")).table
    assert "The gate is barred" in (await t("ana: /session recap")).only("ana")


async def test_a_campaign_with_nobody_else_goes_with_its_gm(t):
    await t("gm: /campaign start system:king \n gm: /character create name:Ysolde")
    assert "is deleted" in (await t(ERASE.format("gm"))).only("gm")
    await t("gm: click Erase everything")
    assert await t.rows() is None


async def test_a_hero_handed_over_after_the_question_is_not_erased_unasked(king):
    await king(ERASE.format("ana"))
    await king(f"ben: /character edit field:owner value:<@{king.stage.person('ana').id}>")
    assert "Ysolde and Corvin" in await king.refused("ana: click Erase everything")
    await king("ana: click Erase everything")
    assert not (await king.campaign()).heroes


async def test_an_erasure_that_a_crash_cut_short_is_finished_and_told(king):
    await king("ana: /macro save name:mine dice:d20 \n ana: /session note text:Mynote")
    ana = king.stage.person("ana").id
    await king.services.database.write(stored.begin, ana)
    await erasure.thin_the_log(king.services.runner, king.stage.channel.id, ana)
    out = await king("restart")
    assert "erased their data" in out.table
    assert "have now finished" in out.dm("ana")
    with closing(sqlite3.connect(king.stage.path)) as db:
        dump = "".join(db.iterdump())
    assert [word for word in (str(ana), "Ysolde", "Mynote", "mine") if word in dump] == []


async def test_deleting_a_character_asks_first_by_her_whole_name(king):
    assert "Delete Ysolde," in await king.refused("ana: /character delete name:y")
    await king("ana: click Cancel")
    assert await king.get("Ysolde")
    out = await king("ana: /character delete name:y \n ana: click Delete Ysolde")
    assert "Ysolde is deleted" in out.table


async def test_an_import_keeps_present_items(king):
    await king("ana: /item add name:Gold count:100 \n ana: /character export \n ana: save y.json")
    await king("ana: /item give name:Gold count:60 to:Corvin")
    file = json.loads((king.folder / "y.json").read_text())
    file["character"]["mind"] = 14
    (king.folder / "y.json").write_text(json.dumps(file))
    await king("ana: /character import file:y.json")
    ysolde, corvin = await king.get("Ysolde"), await king.get("Corvin")
    assert (ysolde.mind, ysolde.items[0].count, corvin.items[0].count) == (14, 40, 60)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({}, {}),
        ({"dex": 18}, {"ac": 17, "touch": 14, "reflex": 6, "initiative": 4}),
        ({"armour": 5}, {"ac": 16, "flat_footed": 15}),
        ({"con": 14}, {"fortitude": 2, "hp": 16}),
        ({"final_attack": 9}, {"attacks": "strike +9 (1d6+1)"}),
        ({"final_damage": "2d8"}, {"attacks": "strike +4 (2d8)"}),
        ({"dex": 18, "ref": 9}, {"ac": 17, "touch": 14, "reflex": 9, "initiative": 4}),
        ({"attacks": "bite +7 (1d4)"}, {"attacks": "bite +7 (1d4)"}),
    ],
    ids=str,
)
async def test_an_edit_to_the_exported_bestiary_takes_effect(earth, edits, expected):
    stats = "dex 12, armour 3, reflex 2, attack +4, damage 1d6+1"
    await earth(f"gm: /gm bestiary add name:Imp level:2 stats:{stats}")
    await earth("gm: /gm bestiary export \n gm: save foes.csv")
    (row,) = csv.DictReader(io.StringIO((earth.folder / "foes.csv").read_text("utf-8-sig")))
    assert set(edits) <= set(row)
    with (earth.folder / "foes.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row, (row | edits).values()])
    await earth("gm: /gm bestiary import file:foes.csv")
    imp = (await earth.campaign()).saved_foe("Imp")
    usual = {"ac": 14, "touch": 11, "flat_footed": 13, "reflex": 3, "initiative": 1, "hp": 12}
    usual |= {"fortitude": 0, "attacks": "strike +4 (1d6+1)"}
    now = totals.of(imp) | {"hp": imp.full_hp, "attacks": totals.attacks(imp)}
    assert {name: now[name] for name in usual} == usual | expected


async def add_to_log(t, records):
    def append(db):
        query = "INSERT INTO journal (campaign, interaction, at, record) VALUES (?, ?, 0, ?)"
        rows = enumerate(json.dumps(each, separators=(",", ":")) for each in records)
        db.executemany(query, [(t.stage.channel.id, number, text) for number, text in rows])

    await t.services.database.write(append)


def said(*texts):
    return {"action": "a", "events": [{"kind": "said", "words": [text]} for text in texts]}


async def test_all_of_a_long_log_can_be_had_and_each_part_says_that_it_is_one(king):
    await add_to_log(king, (said(f"Deed {number}") for number in range(21_000)))
    step, deeds = "ana: /log file:true", []
    for part in (1, 2, 3):
        shown = (await king(step)).only("ana")
        await king("ana: save part.md")
        text = (king.folder / "part.md").read_text()
        assert f"Part {part} " in shown
        assert f"Part {part} " in text
        assert ("(Older part)" in shown) == (part < 3)
        deeds[:0] = [line for line in text.splitlines() if line.startswith("Deed")]
        step = "ana: click Older part"
    assert deeds == [f"Deed {number}" for number in range(21_000)]
    assert "Ysolde" in text


def test_a_part_that_is_full_ends_before_the_action_that_does_not_fit():
    entries = [
        Entry(n, n, None, 0, json.dumps(said(str(n) * 600)), False, False) for n in (3, 2, 1)
    ]
    card = history.log_file(history.LogFile(9, "Crypt", {}, room=2_300), entries)
    assert [str(n).encode() * 600 in card.attachment.content for n in (3, 2, 1)] == [1, 1, 0]
    assert card.controls[0].id.endswith(":2:2")


async def test_an_earlier_releases_huge_entry_breaks_neither_the_log_nor_luck(king):
    die = {"kind": "rolled", "words": ["Embers ]"], "terms": [["", 2, 2, [2]]], "total": 2}
    await add_to_log(king, [{"action": "/rest", "events": [die] * 50_000}])
    assert "50,000 rolled" in (await king("ana: /luck")).table
    await king("ana: /log file:true \n ana: save log.md")
    assert (king.folder / "log.md").read_text().count("Embers") == 50_000
    (entry,) = await king.services.database.run(journal.recent, king.stage.channel.id, 5)
    assert len(entry.stored) > 3_500_000
