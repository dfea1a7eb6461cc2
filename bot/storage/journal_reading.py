"""Reading a long stretch of the journal from a worker, so that no table waits on it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from bot.storage import journal
from bot.storage.database import Db, reading
from bot.storage.journal import Entry

T = TypeVar("T")

_AT_A_TIME = 100  # A long read would hold old pages in the write-ahead log, erased ones too.
_STRETCH = 20_000_000  # Characters, which take a few seconds to read.


def read(path: Path, campaign: int, before: int, reader: Callable[[Iterator[Entry]], T]) -> T:
    """`reader` is given the entries before that one, or with 0 all of them, newest first."""
    with reading(path) as db:
        return reader(_entries(db, campaign, before))


def _entries(db: Db, campaign: int, before: int) -> Iterator[Entry]:
    while entries := journal.recent(db, campaign, _AT_A_TIME, before):
        yield from entries
        before = entries[-1].id


class Stretch:
    """The first so many entries, or fewer if they are large, so that no reading takes long."""

    def __init__(self, entries: Iterable[Entry], most: int) -> None:
        self._entries, self._most = entries, most
        self.count = 0
        self.is_cut = False  # There are older ones.

    def __iter__(self) -> Iterator[Entry]:
        size = 0
        for entry in self._entries:
            if self.count == self._most or size > _STRETCH:
                self.is_cut = True
                return
            self.count, size = self.count + 1, size + len(entry.stored)
            yield entry
