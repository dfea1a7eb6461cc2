import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Campaign
from bot.storage import backups, campaigns, database, journal, profiles
from bot.storage.database import Database, Unavailable

FIXTURES = Path(__file__).parents[1] / "fixtures"


def in_order(row):
    return json.dumps(json.loads(row), sort_keys=True)


def dumped(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def snapshots(db, campaign):
    return [
        each
        for table in ("undo", "redo")
        for (rows,) in db.execute(f"SELECT rows FROM {table} WHERE campaign = ?", [campaign])
        for each in json.loads(rows).items()
        if each[1]
    ]


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("PRAGMA user_version = 999", "newer Kingsblood"),
        ("PRAGMA application_id = 7", "another program"),
    ],
)
async def test_a_database_that_is_not_for_this_version_is_refused_untouched(
    tmp_path, script, reason
):
    path = Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    execute(path, script)
    before = path.read_bytes()
    with pytest.raises(Unavailable, match=reason):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_migration_that_fails_leaves_the_old_format_whole(tmp_path, monkeypatch):
    path = Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    scripts = [*database.migrations(), "DELETE FROM state; SELECT nonsense FROM nowhere"]
    with monkeypatch.context() as patch:
        patch.setattr(database, "migrations", lambda: scripts)
        with pytest.raises(sqlite3.OperationalError):
            await Database.open(path)
    assert dumped(path) == dumped(FIXTURES / "format-1.db")


async def test_a_conversion_that_fails_leaves_the_old_format_whole(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    execute(path, "UPDATE journal SET record = '{' WHERE id = (SELECT max(id) FROM journal)")
    before = dumped(path)
    with pytest.raises(ValueError, match="EOF"):
        await Database.open(path)
    assert dumped(path) == before


def test_no_statement_needs_a_newer_sqlite_than_3_34():
    newer = r"ON CONFLICT\s+DO UPDATE|RETURNING|DROP COLUMN|\bSTRICT\b|MATERIALIZED|->>|(RIGHT|FULL) JOIN|unixepoch"
    source = Path(database.__file__).parent
    files = [*source.glob("*.py"), *source.glob("migrations/*.sql")]
    assert [file.name for file in files if re.search(newer, file.read_text("utf-8"))] == []


def test_a_backup_overwrites_nothing(tmp_path):
    with pytest.raises(Unavailable, match="no database"):
        backups.back_up(tmp_path / "none.db", tmp_path / "copy.db")
    (tmp_path / "copy.db").write_text("mine")
    with pytest.raises(Unavailable, match="already exists"):
        backups.back_up(FIXTURES / "format-1.db", tmp_path / "copy.db")


@pytest.mark.parametrize("content", [b"", b"Not a database. " * 100, "cut short"])
def test_a_backup_that_is_not_sound_is_not_restored(tmp_path, content):
    path = Path(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    before = path.read_bytes()
    with pytest.raises(Unavailable):
        backups.restore(io.BytesIO(before[:20_000] if content == "cut short" else content), path)
    assert path.read_bytes() == before
    assert {each.name for each in tmp_path.iterdir()} <= {path.name, f"{path.name}.lock"}


@pytest.mark.parametrize("fixture", sorted(each.name for each in FIXTURES.glob("format-*.db")))
async def test_every_row_of_each_released_format_still_reads(tmp_path, fixture):
    store = await Database.open(Path(shutil.copy(FIXTURES / fixture, tmp_path)))
    try:
        systems = []
        for each in await store.run(campaigns.every):
            stored = await store.run(campaigns.load, each, prep=True)
            campaign = Campaign(GAMES[stored.system].shapes, stored.rows)
            parts = [
                campaign.creatures,
                campaign.combat,
                campaign.choices,
                campaign.requests,
                campaign.macros,
                [campaign.bestiary[name] for name in campaign.bestiary.names],
            ]
            assert all(parts)
            assert all(campaign.encounters[name] for name in campaign.encounters.names)
            # Every value comes back as it was stored. Only the order of fields may differ.
            for key, row in campaign.changes().items():
                assert in_order(row) == in_order(stored.rows[key])
            assert all(entry.record.events for entry in await store.run(journal.recent, each, 1000))
            for key, row in await store.run(snapshots, each):
                campaign.shapes.of(key).validate_json(row)
            systems.append(stored.system)
        assert sorted(systems) == sorted(GAMES)
        users = await store.run(lambda db: db.execute("SELECT user FROM profiles").fetchall())
        assert [(await store.run(profiles.load, user)).macros for (user,) in users] == [
            {"hit": "d20+5"}
        ]
    finally:
        await store.close()


async def test_the_first_released_format_plays_on_and_undoes(t):
    """The fixture was made by playing scripts/fixture.txt, and is given this table's ids."""
    await t.services.database.close()
    path = shutil.copy(FIXTURES / "format-1.db", t.stage.path)
    with closing(sqlite3.connect(path)) as db, db:
        ((old,),) = db.execute("SELECT id FROM campaigns WHERE system = 'king'")
        for table in ("state", "journal", "undo", "members", "trackers", "alarms"):
            db.execute(
                f"UPDATE {table} SET campaign = ? WHERE campaign = ?", [t.stage.channel.id, old]
            )
        db.execute("UPDATE campaigns SET id = ? WHERE id = ?", [t.stage.channel.id, old])
        db.execute("UPDATE journal SET interaction = -interaction")
        (gm,) = Campaign(
            GAMES["king"].shapes, campaigns.load(db, t.stage.channel.id).rows
        ).settings.gms
        db.execute(
            "UPDATE state SET json = replace(json, ?, ?)", [str(gm), str(t.stage.person("gm").id)]
        )
    screen = (await t("restart \n gm: /gm screen")).only("gm")
    assert [
        word
        for word in ("Ysolde to act", "Shade (hidden)", "Death timer 6", "Frost Fan")
        if word not in screen
    ] == []
    assert "Crypt Cantor to act" in (await t("gm: /next")).table
    await t("gm: /undo \n gm: /undo")
    assert (await t.get("Pell")).up


def test_format_2_keeps_what_was_undone_and_all_that_format_1_could_not(tmp_path):
    path = shutil.copy(FIXTURES / "format-2.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        database.prepare(db)
        by_game = {campaigns.load(db, each).system: each for each in campaigns.every(db)}
        king = Campaign(GAMES["king"].shapes, campaigns.load(db, by_game["king"]).rows)
        ysolde, corvin = king.heroes[:2]
        assert (ysolde.abilities[-1].used, ysolde.items[-1].count) == (1, 2)
        assert corvin.effect("Rally").dice == {"attack": (1, 4)}
        assert (king.stash[0].count, king.fight.waves[0].round) == (120, 3)
        assert journal.Journal(db, by_game["earthblood"]).to_redo().record.action == "/damage"
