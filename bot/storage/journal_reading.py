"""Reading a long stretch of the journal from a worker, so that no table waits on it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from bot.storage import journal
from bot.storage.database import Db, reading
from bot.storage.journal import Entry

T = TypeVar("T")

_AT_A_TIME = 100  # A long read would hold old pages in the write-ahead log, erased ones too.


def read(path: Path, campaign: int, most: int, reader: Callable[[Iterator[Entry]], T]) -> T:
    """`reader` is given the newest entries, newest first, and may stop early."""
    with reading(path) as db:
        return reader(_entries(db, campaign, most))


def _entries(db: Db, campaign: int, most: int) -> Iterator[Entry]:
    entries = journal.recent(db, campaign, min(most, _AT_A_TIME))
    while entries:
        yield from entries
        most -= len(entries)
        entries = journal.recent(db, campaign, min(most, _AT_A_TIME), entries[-1].id)
