"""The journal: what happened, for the log and `/luck`, and the rows as they were, for undo."""

import glob
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic_core import from_json, to_json

from bot.rules.state.erasure import SOMEONE, Leaver
from bot.rules.state.events import Revealed
from bot.rules.state.record import NameSnapshot, Record
from bot.storage import room
from bot.storage.database import Db

_COLUMNS = "journal.id, interaction, actor, at, record, undone, revealed"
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

    @cached_property
    def record(self) -> Record:
        """Kept once read. Whoever walks thousands of entries uses `read`."""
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

    def to_redo(self) -> Entry | None:
        """Undo goes from newer to older, so the last one undone is the oldest."""
        return self._one(
            f"SELECT {_COLUMNS}, rows FROM redo JOIN journal ON journal.id = entry "
            "WHERE redo.campaign = ? ORDER BY entry LIMIT 1"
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

    def former_characters(self, user: int) -> set[int]:
        """Those that this person played, and that have since been deleted."""
        return _leaver(self.db, self.campaign, user, []).creatures

    def _one(self, query: str, *values: int) -> Entry | None:
        found = self.db.execute(query, [self.campaign, *values]).fetchone()
        return Entry(*found) if found else None


def recent(db: Db, campaign: int, most: int, before: int = 2**63 - 1) -> list[Entry]:
    """Newest first. `before` is an entry's id."""
    query = f"SELECT {_COLUMNS} FROM journal WHERE campaign = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return [Entry(*row) for row in db.execute(query, [campaign, before, most])]


def lately_active(db: Db, actions: int) -> set[int]:
    """The campaigns of the newest actions anywhere, where a fight is on or a tracker is up."""
    query = (
        "SELECT campaign FROM (SELECT campaign FROM journal ORDER BY id DESC LIMIT ?) AS lately "
        "WHERE campaign IN (SELECT campaign FROM trackers) "
        "OR EXISTS (SELECT 1 FROM state WHERE campaign = lately.campaign AND key = 'combat')"
    )
    return {row[0] for row in db.execute(query, [actions])}


def erase(db: Db, campaign: int, user: int, creatures: list[int]) -> None:
    """Take the person and their characters out of every entry. Other people's lines stay."""
    leaver = _leaver(db, campaign, user, creatures)
    erase_from(db, campaign, leaver, _with_traces(db, campaign, leaver))


def erasable_early(
    db: Db, campaign: int, user: int, creatures: list[int]
) -> tuple[Leaver, list[int]]:
    """Entries to give `erase_from` a few at a time, so that `erase` has little left to do.

    Those that name a deleted character wait, since only they say whose it was.
    """
    leaver = _leaver(db, campaign, user, creatures)
    deleted = [str(each) for each in leaver.creatures.difference(creatures)]
    waiting = set(_holding(db, campaign, deleted, actor=None))
    return leaver, [each for each in _with_traces(db, campaign, leaver) if each not in waiting]


def erase_from(db: Db, campaign: int, leaver: Leaver, entries: Iterable[int]) -> None:
    # Entries may go, and an undo that stepped over one would restore half a state.
    clear_undo(db, campaign)
    clear_redo(db, campaign)
    query = "SELECT actor, record FROM journal WHERE campaign = ? AND id = ?"
    for entry in entries:
        if not (found := db.execute(query, [campaign, entry]).fetchone()):
            continue
        actor, text = found
        own = actor == leaver.user
        # An entry that names no creature, such as a plain roll, holds nothing of anyone else's.
        is_plain = own and '"names":' not in text
        left = (
            Record() if is_plain else leaver.taken_from(Record.model_validate_json(text), own=own)
        )
        _rewrite(db, entry, NOBODY if own else actor, left)


def _with_traces(db: Db, campaign: int, leaver: Leaver) -> list[int]:
    names = (to_json(name).decode()[1:-1] for name in leaver.names - {SOMEONE})
    return _holding(db, campaign, [str(leaver.user), *names, '"kind":"restored"'], leaver.user)


def _holding(db: Db, campaign: int, texts: list[str], actor: int | None) -> list[int]:
    """The entries with any of these in them, or by this actor. Newest first."""
    # On a long record GLOB is five times as quick as instr, and every table waits for this.
    patterns = [f"*{glob.escape(text)}*" for text in texts]
    query = (
        "SELECT id FROM journal WHERE campaign = ? AND "
        "(actor = ? OR EXISTS (SELECT 1 FROM json_each(?) WHERE record GLOB value)) "
        "ORDER BY id DESC"
    )
    return [row[0] for row in db.execute(query, [campaign, actor, to_json(patterns).decode()])]


def _leaver(db: Db, campaign: int, user: int, creatures: list[int]) -> Leaver:
    query = (
        "SELECT DISTINCT name.key, name.value FROM journal, json_each(record, '$.names') AS name "
        "WHERE campaign = ? AND record GLOB '*\"names\":*'"
    )
    named = [
        (int(key), NameSnapshot(*from_json(name))) for key, name in db.execute(query, [campaign])
    ]
    existing = {
        row[0] for row in db.execute("SELECT key FROM state WHERE campaign = ?", [campaign])
    }
    # One that they played and that still exists was only borrowed, or has been given away.
    theirs = set(creatures) | {
        each for each, name in named if name.player == user and f"creature:{each}" not in existing
    }
    own = db.execute("SELECT id FROM journal WHERE campaign = ? AND actor = ?", [campaign, user])
    names = {name.name for each, name in named if each in theirs}
    return Leaver(user, theirs, names, {row[0] for row in own})


def _rewrite(db: Db, entry: int, actor: int | None, record: Record) -> None:
    if record.events:
        text = record.model_dump_json(exclude_defaults=True)
        db.execute("UPDATE journal SET actor = ?, record = ? WHERE id = ?", [actor, text, entry])
    else:
        db.execute("DELETE FROM journal WHERE id = ?", [entry])
