"""A `kill -9` leaves the system's cache whole, so only these settings guard against a power cut."""

from bot.storage.database import Database

FULL = 2


async def test_every_commit_is_synced_to_the_disk_before_it_returns(tmp_path):
    def settings(db):
        return [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]

    database = await Database.open(tmp_path / "table.db")
    try:
        assert await database.run(settings) == ["wal", FULL]
    finally:
        await database.close()
