"""Campaigns and their rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.rules.state.rows import PREP, PartialRows
from bot.storage.database import Db
from bot.text.name_index import NameIndex

_ROW = "SELECT json FROM state WHERE campaign = ? AND key = ?"
_EVERY_ROW = "SELECT key, json FROM state WHERE campaign = ?1"
# Two ranges of the index, so that thousands of saved foes are not even stepped over.
_ALL_BUT_PREP = f"{_EVERY_ROW} AND key < ?2 UNION ALL {_EVERY_ROW} AND key >= ?3"


class Stored(NamedTuple):
    guild: int
    system: str
    warned: int
    rows: dict[str, str]


class Posted(NamedTuple):
    """Where a fight's tracker is."""

    fight: int
    channel: int
    message: int


def exists(db: Db, campaign: int) -> bool:
    return bool(db.execute("SELECT 1 FROM campaigns WHERE id = ?", [campaign]).fetchone())


def guild(db: Db, campaign: int) -> int:
    found = db.execute("SELECT guild FROM campaigns WHERE id = ?", [campaign]).fetchone()
    return found[0] if found else 0


@dataclass(frozen=True)
class StoredPrep:
    """A campaign's saved foes and encounters. They can be read only on the database's thread."""

    db: Db
    campaign: int

    def get(self, key: str) -> str | None:
        found = self.db.execute(_ROW, [self.campaign, key]).fetchone()
        return found[0] if found else None

    def names(self, kind: str) -> NameIndex:
        query = (
            "SELECT group_concat(key, char(10)) FROM state "
            "WHERE campaign = ? AND key >= ? AND key < ?"
        )
        (keys,) = self.db.execute(query, [self.campaign, *_starting(f"{kind}:")]).fetchone()
        return _index(keys or "")

    def every(self) -> dict[str, str]:
        query = f"{_EVERY_ROW} AND key >= ?2 AND key < ?3"
        return dict(self.db.execute(query, [self.campaign, *_starting(PREP)]))


@lru_cache(maxsize=32)
def _index(keys: str) -> NameIndex:
    """Kept under the keys themselves, so it is never out of date."""
    return NameIndex(key.partition(":")[2] for key in keys.split("\n") if key)


def _starting(prefix: str) -> tuple[str, str]:
    """The range of the keys that have this prefix."""
    return prefix, prefix[:-1] + chr(ord(prefix[-1]) + 1)


def load(db: Db, campaign: int, *, prep: bool = False) -> Stored | None:
    """With `prep`, every saved foe and encounter is read now. Otherwise each is when asked for."""
    query = "SELECT guild, system, warned FROM campaigns WHERE id = ?"
    if not (found := db.execute(query, [campaign]).fetchone()):
        return None
    guild, system, warned = found
    if prep:
        return Stored(guild, system, warned, dict(db.execute(_EVERY_ROW, [campaign])))
    rows = db.execute(_ALL_BUT_PREP, [campaign, *_starting(PREP)])
    return Stored(guild, system, warned, PartialRows(rows, StoredPrep(db, campaign)))


def size(db: Db, campaign: int, *, prep: bool) -> int:
    """The bytes in the rows of the preparation, or in all the others."""
    rows = f"{_EVERY_ROW} AND key >= ?2 AND key < ?3" if prep else _ALL_BUT_PREP
    query = f"SELECT total(length(CAST(json AS BLOB))) FROM ({rows})"
    return int(db.execute(query, [campaign, *_starting(PREP)]).fetchone()[0])


def count(db: Db, campaign: int, kind: str) -> int:
    query = "SELECT count(*) FROM state WHERE campaign = ? AND key >= ? AND key < ?"
    return int(db.execute(query, [campaign, *_starting(f"{kind}:")]).fetchone()[0])


def get_rows(db: Db, campaign: int, keys: Iterable[str]) -> dict[str, str | None]:
    """None is a row that does not exist."""
    found = ((key, db.execute(_ROW, [campaign, key]).fetchone()) for key in keys)
    return {key: row[0] if row else None for key, row in found}


def create(db: Db, campaign: int, guild: int, system: str) -> None:
    """Start afresh. An import may replace a campaign, whose log and tracker then stay."""
    db.execute(
        "INSERT INTO campaigns (id, guild, system) VALUES (?1, ?2, ?3) "
        "ON CONFLICT (id) DO UPDATE SET system = ?3",
        [campaign, guild, system],
    )
    db.execute("DELETE FROM state WHERE campaign = ?", [campaign])


def thin_out(db: Db, campaign: int) -> bool:
    """Delete a little of its history, ahead of `delete`. Says whether there was any."""
    for table, most in (("redo", 1), ("undo", 1), ("journal", 200)):
        query = (
            f"DELETE FROM {table} WHERE rowid IN "
            f"(SELECT rowid FROM {table} WHERE campaign = ? LIMIT {most})"
        )
        if db.execute(query, [campaign]).rowcount:
            return True
    return False


def delete(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM campaigns WHERE id = ?", [campaign])
    _index.cache_clear()


def put_rows(db: Db, campaign: int, rows: Mapping[str, str | None]) -> None:
    db.executemany(
        "DELETE FROM state WHERE campaign = ? AND key = ?",
        [(campaign, key) for key, row in rows.items() if row is None],
    )
    db.executemany(
        "INSERT INTO state VALUES (?1, ?2, ?3) ON CONFLICT (campaign, key) DO UPDATE SET json = ?3",
        [(campaign, key, row) for key, row in rows.items() if row is not None],
    )


def add_members(db: Db, campaign: int, users: Iterable[int]) -> None:
    db.executemany("INSERT OR IGNORE INTO members VALUES (?, ?)", [(campaign, u) for u in users])


def remove_member(db: Db, campaign: int, user: int) -> None:
    db.execute("DELETE FROM members WHERE campaign = ? AND user = ?", [campaign, user])


def members(db: Db, campaign: int) -> set[int]:
    """Everyone of whom it holds anything: a role, a character, a note or a line of the log."""
    query = "SELECT user FROM members WHERE campaign = ?"
    return {user for (user,) in db.execute(query, [campaign])}


def of_member(db: Db, user: int) -> list[int]:
    return [row[0] for row in db.execute("SELECT campaign FROM members WHERE user = ?", [user])]


def fighting_with(db: Db, user: int) -> list[int]:
    query = "SELECT campaign FROM members JOIN state USING (campaign) WHERE user = ? AND key = ?"
    return [row[0] for row in db.execute(query, [user, "combat"])]


def of_guild(db: Db, guild: int) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM campaigns WHERE guild = ?", [guild])]


def every(db: Db) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM campaigns")]


def set_warned(db: Db, campaign: int, permissions: int) -> None:
    db.execute("UPDATE campaigns SET warned = ? WHERE id = ?", [permissions, campaign])


def tracker(db: Db, campaign: int) -> Posted | None:
    query = "SELECT fight, channel, message FROM trackers WHERE campaign = ?"
    found = db.execute(query, [campaign]).fetchone()
    return Posted(*found) if found else None


def set_tracker(db: Db, campaign: int, posted: Posted | None) -> None:
    db.execute("DELETE FROM trackers WHERE campaign = ?", [campaign])
    if posted and exists(db, campaign):
        db.execute("INSERT INTO trackers VALUES (?, ?, ?, ?)", [campaign, *posted])
