"""A migration's Python step, which gives all the JSON that an older format stored today's shape."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from pydantic_core import from_json, to_json

from bot.sheets import upgrade, upgrade_squads

FORMAT = 3  # The first whose JSON needs no conversion.

# Those in a snapshot too, since an undo may bring one back.
_SAVED_FOES = " UNION ".join(
    f"SELECT substr(key, 10) FROM {source} WHERE campaign = ?1 AND key GLOB 'prep.foe:*'"
    for source in ("state", "undo, json_each(rows)", "redo, json_each(rows)")
)


def convert(db: Connection) -> None:
    """It runs after the scripts, and in their transaction."""
    for campaign, system in db.execute("SELECT id, system FROM campaigns").fetchall():
        saved = [name for (name,) in db.execute(_SAVED_FOES, [campaign])]
        row = partial(_row, system, upgrade_squads.known_foes(saved, system))
        _rewrite(db, campaign, "state", ["key", "json"], row)
        _rewrite(db, campaign, "undo", ["rows"], partial(_snapshot, row))
        _rewrite(db, campaign, "redo", ["rows"], partial(_snapshot, row))
        _rewrite(db, campaign, "journal", ["record"], partial(_entry, system))


def _rewrite(
    db: Connection, campaign: int, table: str, columns: list[str], new: Callable[..., str]
) -> None:
    """Give the last of the columns its new value, a row at a time, so any length fits in memory."""
    read = f"SELECT {', '.join(columns)} FROM {table} WHERE rowid = ?"
    # The cursor walks an index that the updates leave alone.
    for (rowid,) in db.execute(f"SELECT rowid FROM {table} WHERE campaign = ?", [campaign]):
        old = db.execute(read, [rowid]).fetchone()
        if (value := new(*old)) != old[-1]:
            db.execute(f"UPDATE {table} SET {columns[-1]} = ? WHERE rowid = ?", [value, rowid])


def _row(system: str, foes: set[str], key: str, stored: str) -> str:
    value = from_json(stored)
    upgrade_squads.row(key, value, foes)
    upgrade.row(key, value, system)
    return to_json(value).decode()


def _snapshot(row: Callable[[str, str], str], stored: str) -> str:
    rows: dict[str, str | None] = from_json(stored)
    return to_json({key: each and row(key, each) for key, each in rows.items()}).decode()


def _entry(system: str, stored: str) -> str:
    record = from_json(stored)
    upgrade.journal_entry(record, system)
    return to_json(record).decode()
