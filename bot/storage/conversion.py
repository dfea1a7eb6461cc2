"""A migration's Python step, which gives all the JSON that an older format stored today's shape."""

from collections.abc import Callable
from sqlite3 import Connection

from pydantic_core import from_json, to_json

from bot.sheets import upgrade

FORMAT = 3  # The first whose JSON needs no conversion.


def convert(db: Connection) -> None:
    """It runs after the scripts, and in their transaction."""
    _rewrite(db, "state", ["key", "json"], _row)
    _rewrite(db, "undo", ["rows"], _snapshot)
    _rewrite(db, "redo", ["rows"], _snapshot)
    _rewrite(db, "journal", ["record"], _entry)


def _rewrite(db: Connection, table: str, columns: list[str], new: Callable[..., str]) -> None:
    """Give the last of the columns its new value, a row at a time, so any length fits in memory."""
    following = (
        f"SELECT old.rowid, {', '.join(columns)}, system FROM {table} AS old "
        "CROSS JOIN campaigns ON campaigns.id = campaign WHERE old.rowid > ? ORDER BY 1 LIMIT 1"
    )
    update = f"UPDATE {table} SET {columns[-1]} = ?1 WHERE rowid = ?2 AND {columns[-1]} != ?1"
    at = 0
    while found := db.execute(following, [at]).fetchone():
        at, *values = found
        db.execute(update, [new(*values), at])


def _row(key: str, stored: str, system: str) -> str:
    value = from_json(stored)
    upgrade.row(key, value, system)
    return to_json(value).decode()


def _snapshot(stored: str, system: str) -> str:
    rows: dict[str, str | None] = from_json(stored)
    return to_json({key: row and _row(key, row, system) for key, row in rows.items()}).decode()


def _entry(stored: str, system: str) -> str:
    record = from_json(stored)
    upgrade.journal_entry(record, system)
    return to_json(record).decode()
