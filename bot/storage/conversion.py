"""A migration's Python step, which gives all the JSON that an older format stored today's shape."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from pydantic_core import from_json, to_json

from bot.sheets import upgrade, upgrade_names, upgrade_squads

FORMAT = 3  # The first whose JSON needs no conversion.

# Those in a snapshot too, since an undo may bring one back.
_SAVED_FOES = " UNION ".join(
    f"SELECT substr(key, 10) FROM {source} WHERE campaign = ?1 AND key GLOB 'prep.foe:*'"
    for source in ("state", "undo, json_each(rows)", "redo, json_each(rows)")
)
_FORMER_HERO = (
    "INSERT INTO former_heroes SELECT ?1, ?2, ?3 "
    "WHERE NOT EXISTS (SELECT 1 FROM state WHERE campaign = ?1 AND key = 'creature:' || ?2)"
)


class _Owners:
    """Whose each hero last was, from an old log that is read in order.

    The log has who played a hero. That is its owner, except between the lines of a loan.
    """

    def __init__(self) -> None:
        self.of: dict[int, int] = {}
        self.called: dict[str, int] = {}  # Who last had each name.
        self._lent: set[int] = set()

    def read(self, record: upgrade.Tree, *, undone: bool) -> None:
        events = record.get("events", [])
        is_current = not undone and not any(event["kind"] == "revealed" for event in events)
        for event in events if is_current else ():
            match event.get("words"):
                case [int(hero), " is lent to ", *_]:
                    self._lent.add(hero)
                case [int(hero), " is back with their owner." | " now belongs to ", *_]:
                    self._lent.discard(hero)
        for key, (name, player) in record.get("cast", {}).items():
            hero = int(key)
            if player:
                self.called[name] = hero
            if player and hero not in self._lent and (is_current or hero not in self.of):
                self.of[hero] = player


def convert(db: Connection) -> None:
    """It runs after the scripts, and in their transaction."""
    for campaign, system in db.execute("SELECT id, system FROM campaigns").fetchall():
        saved = [name for (name,) in db.execute(_SAVED_FOES, [campaign])]
        row = partial(_row, system, upgrade_squads.known_foes(saved, system))
        _rewrite(db, campaign, "state", ["key", "json"], row)
        _rewrite(db, campaign, "undo", ["rows"], partial(_snapshot, row))
        _rewrite(db, campaign, "redo", ["rows"], partial(_snapshot, row))
        owners = _Owners()
        _rewrite(db, campaign, "journal", ["undone", "record"], partial(_entry, system, owners))
        db.executemany(_FORMER_HERO, [(campaign, *each) for each in owners.of.items()])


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


def _entry(system: str, owners: _Owners, undone: bool, stored: str) -> str:
    record = from_json(stored)
    owners.read(record, undone=undone)
    upgrade.journal_entry(record, system)
    upgrade_names.record(record, owners.called)
    return to_json(record).decode()
