"""The journal: what happened, for the log and `/luck`, and the rows as they were, for undo."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from pydantic_core import from_json, to_json

from bot.rules.state.events import Revealed
from bot.rules.state.record import Record
from bot.storage import room
from bot.storage.database import Db

_COLUMNS = "journal.id, interaction, actor, at, record, undone, revealed"
_EVENTS = '"events":['
_READ_WHOLE, _READ_TOGETHER = 200_000, 3_000_000  # Characters of one entry, and of several.
NOBODY = 0  # The actor of what is left of an entry, once its own has erased their data.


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

    def pieces(self) -> Iterator[Record]:
        """Its record, a few events at a time if an earlier release stored megabytes of them."""
        text = self.stored
        if len(text) <= _READ_WHOLE:
            yield self.read()
            return
        first = at = text.index(_EVENTS) + len(_EVENTS)
        starts, decoder = [first], json.JSONDecoder()
        while text[at - 1] != "]":
            at = decoder.raw_decode(text, at)[1] + 1
            if at - starts[-1] > _READ_WHOLE or text[at - 1] == "]":
                starts.append(at)
        for start, end in pairwise(starts):
            yield Record.model_validate_json(text[:first] + text[start : end - 1] + text[at - 1 :])

    @cached_property
    def record(self) -> Record:
        """Kept once read. Whoever walks thousands of entries uses `pieces`."""
        return self.read()

    @property
    def snapshot(self) -> dict[str, str | None]:
        """The rows that undoing it, or redoing it, puts back."""
        rows: dict[str, str | None] = from_json(self.rows)
        return rows


def handled(db: Db, interaction: int) -> bool:
    return bool(db.execute("SELECT 1 FROM journal WHERE interaction = ?", [interaction]).fetchone())


def append(db: Db, campaign: int, interaction: int, actor: int | None, at: int, record: str) -> int:
    room.check_entry(record)
    query = "INSERT INTO journal (campaign, interaction, actor, at, record) VALUES (?, ?, ?, ?, ?)"
    return db.execute(query, [campaign, interaction, actor, at, record]).lastrowid or 0


def keep_undo(db: Db, campaign: int, entry: int, before: Mapping[str, str | None]) -> None:
    _keep(db, campaign, "undo", entry, before)


def _keep(db: Db, campaign: int, table: str, entry: int, rows: Mapping[str, str | None]) -> None:
    snapshot = to_json(rows)
    query = f"INSERT INTO {table} VALUES (?, ?, CAST(? AS TEXT), ?)"
    db.execute(query, [entry, campaign, snapshot, len(snapshot)])
    room.trim(db, campaign, table)


def clear_undo(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM undo WHERE campaign = ?", [campaign])


def clear_redo(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM redo WHERE campaign = ?", [campaign])


def mark_undone(db: Db, campaign: int, entry: Entry, after: Mapping[str, str | None]) -> None:
    _set_undone(db, entry, undone=True)
    db.execute("DELETE FROM undo WHERE campaign = ? AND entry = ?", [campaign, entry.id])
    _keep(db, campaign, "redo", entry.id, after)


def mark_redone(db: Db, campaign: int, entry: Entry, before: Mapping[str, str | None]) -> None:
    _set_undone(db, entry, undone=False)
    db.execute("DELETE FROM redo WHERE campaign = ? AND entry = ?", [campaign, entry.id])
    keep_undo(db, campaign, entry.id, before)


def _set_undone(db: Db, entry: Entry, *, undone: bool) -> None:
    db.execute("UPDATE journal SET undone = ? WHERE id = ?", [undone, entry.id])
    for event in entry.record.events:
        if isinstance(event, Revealed) and event.entry:
            set_revealed(db, event.entry, revealed=not undone)


def set_revealed(db: Db, interaction: int, *, revealed: bool) -> None:
    db.execute("UPDATE journal SET revealed = ? WHERE interaction = ?", [revealed, interaction])


@dataclass(frozen=True)
class Journal:
    """One campaign's entries, for an action to read."""

    db: Db
    campaign: int

    def to_undo(self) -> Entry | None:
        return self._one(
            f"SELECT {_COLUMNS}, rows FROM undo JOIN journal ON journal.id = entry "
            "WHERE undo.campaign = ? ORDER BY entry DESC LIMIT 1"
        )

    def to_redo(self, after: int = 0) -> Entry | None:
        """Undo goes from newer to older, so the last one undone is the oldest."""
        return self._one(
            f"SELECT {_COLUMNS}, rows FROM redo JOIN journal ON journal.id = entry "
            "WHERE redo.campaign = ? AND entry > ? ORDER BY entry LIMIT 1",
            after,
        )

    def of_interaction(self, interaction: int) -> Entry | None:
        query = f"SELECT {_COLUMNS} FROM journal WHERE campaign = ? AND interaction = ?"
        return self._one(query, interaction)

    def undoable(self, interaction: int) -> Entry | None:
        """With its snapshot, while undo still reaches that far."""
        query = (
            f"SELECT {_COLUMNS}, rows FROM undo JOIN journal ON journal.id = entry "
            "WHERE undo.campaign = ? AND interaction = ?"
        )
        return self._one(query, interaction)

    def changed_since(self, entry: Entry, key: str) -> bool:
        """Whether a later action, which still stands, changed that row."""
        query = (
            "SELECT 1 FROM undo, json_each(rows) AS changed "
            "WHERE campaign = ? AND entry > ? AND changed.key = ?"
        )
        return bool(self.db.execute(query, [self.campaign, entry.id, key]).fetchone())

    def _one(self, query: str, *values: int) -> Entry | None:
        found = self.db.execute(query, [self.campaign, *values]).fetchone()
        return Entry(*found) if found else None


def recent(db: Db, campaign: int, most: int, before: int = 0) -> list[Entry]:
    """Newest first, and fewer if they are huge. `before` is an entry's id."""
    query = f"SELECT {_COLUMNS} FROM journal WHERE campaign = ? AND id < ? ORDER BY id DESC LIMIT ?"
    entries, size = [], 0
    with closing(db.execute(query, [campaign, before or 2**63 - 1, most])) as rows:
        for row in rows:
            entries.append(Entry(*row))
            if (size := size + len(entries[-1].stored)) > _READ_TOGETHER:
                break
    return entries


def lately_active(db: Db, actions: int) -> set[int]:
    """The campaigns of the newest actions anywhere, where a fight is on or a tracker is up."""
    query = (
        "SELECT campaign FROM (SELECT campaign FROM journal ORDER BY id DESC LIMIT ?) AS lately "
        "WHERE campaign IN (SELECT campaign FROM trackers) "
        "OR EXISTS (SELECT 1 FROM state WHERE campaign = lately.campaign AND key = 'combat')"
    )
    return {row[0] for row in db.execute(query, [actions])}
