"""The journal: what happened, for the log and `/luck`, and the rows as they were, for undo."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import from_json, to_json

from bot.rules.state.events import Record, Revealed
from bot.storage.database import Db
from bot.text import limits

_COLUMNS = "journal.id, interaction, actor, at, record, undone, revealed"


@dataclass
class Entry:
    id: int
    interaction: int
    actor: int | None
    at: int
    stored: str
    undone: bool
    revealed: bool
    rows: str = "{}"

    def read(self) -> Record:
        return Record.model_validate_json(self.stored)

    @cached_property
    def record(self) -> Record:
        """Kept once read. Whoever walks thousands of entries uses `read`."""
        return self.read()

    @property
    def before(self) -> dict[str, str | None]:
        before: dict[str, str | None] = from_json(self.rows)
        return before


def handled(db: Db, interaction: int) -> bool:
    return bool(db.execute("SELECT 1 FROM journal WHERE interaction = ?", [interaction]).fetchone())


def append(db: Db, campaign: int, interaction: int, actor: int | None, at: int, record: str) -> int:
    query = "INSERT INTO journal (campaign, interaction, actor, at, record) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, [campaign, interaction, actor, at, record]).lastrowid or 0


def keep_undo(db: Db, campaign: int, entry: int, before: Mapping[str, str | None]) -> None:
    """The oldest is written over once there are enough, which touches the fewest pages."""
    values = [entry, campaign, to_json(before).decode()]
    replaced = db.execute(
        "UPDATE undo SET entry = ?1, rows = ?3 WHERE rowid = "
        "(SELECT rowid FROM undo WHERE campaign = ?2 ORDER BY entry DESC LIMIT 1 OFFSET ?4)",
        [*values, limits.UNDO_DEPTH - 1],
    )
    if not replaced.rowcount:
        db.execute("INSERT INTO undo VALUES (?, ?, ?)", values)


def clear_undo(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM undo WHERE campaign = ?", [campaign])


def mark_undone(db: Db, campaign: int, entry: Entry) -> None:
    db.execute("UPDATE journal SET undone = 1 WHERE id = ?", [entry.id])
    db.execute("DELETE FROM undo WHERE campaign = ? AND entry = ?", [campaign, entry.id])
    for event in entry.record.events:
        if isinstance(event, Revealed) and event.entry:
            set_revealed(db, event.entry, revealed=False)


def set_revealed(db: Db, interaction: int, *, revealed: bool) -> None:
    db.execute("UPDATE journal SET revealed = ? WHERE interaction = ?", [revealed, interaction])


def newest_undoable(db: Db, campaign: int) -> Entry | None:
    found = db.execute(
        f"SELECT {_COLUMNS}, rows FROM undo JOIN journal ON journal.id = entry "
        "WHERE undo.campaign = ? ORDER BY entry DESC LIMIT 1",
        [campaign],
    ).fetchone()
    return Entry(*found) if found else None


def by_interaction(db: Db, campaign: int, interaction: int) -> Entry | None:
    query = f"SELECT {_COLUMNS} FROM journal WHERE interaction = ? AND campaign = ?"
    found = db.execute(query, [interaction, campaign]).fetchone()
    return Entry(*found) if found else None


def recent(db: Db, campaign: int, most: int) -> list[Entry]:
    """Newest first."""
    query = f"SELECT {_COLUMNS} FROM journal WHERE campaign = ? ORDER BY id DESC LIMIT ?"
    return [Entry(*row) for row in db.execute(query, [campaign, most])]


def lately_active(db: Db, actions: int) -> set[int]:
    """The campaigns of the newest actions anywhere, where a fight is on or a tracker is up."""
    query = (
        "SELECT campaign FROM (SELECT campaign FROM journal ORDER BY id DESC LIMIT ?) AS lately "
        "WHERE campaign IN (SELECT campaign FROM trackers) "
        "OR EXISTS (SELECT 1 FROM state WHERE campaign = lately.campaign AND key = 'combat')"
    )
    return {row[0] for row in db.execute(query, [actions])}


def erase(db: Db, campaign: int, user: int, creatures: list[int]) -> None:
    """Remove every entry that the person made, or that names them or their characters."""
    db.execute("DELETE FROM journal WHERE campaign = ? AND actor = ?", [campaign, user])
    db.executemany(
        "DELETE FROM journal WHERE campaign = ?1 AND instr(record, ?2) AND EXISTS "
        "(SELECT 1 FROM json_tree(record) WHERE atom = ?2 OR key = CAST(?2 AS TEXT))",
        [(campaign, each) for each in (user, *creatures)],
    )
