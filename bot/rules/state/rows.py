"""A campaign's stored rows. Those of the GM's preparation are many, and are read one by one."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from bot.rules.state.library import KINDS
from bot.text import limits
from bot.text.name_index import NameIndex

Rows = Mapping[str, str]

# A row's key is its kind, and after a colon, which one of that kind it is.
PREP = "prep."
SAVED_FOE = f"{PREP}foe"
ENCOUNTER = f"{PREP}encounter"
BATTLEFIELD = f"{PREP}battlefield"  # That of the encounter which has its name.
REMOVED_FOE = f"{PREP}removed"  # Out of the bestiary, and kept for the squads that named it.
ENTRY_ROWS = {kind: f"{PREP}{kind}" for kind in KINDS}  # The library's.
TREE = f"{PREP}tree"


def counted_kinds() -> list[tuple[tuple[str, ...], int, str]]:
    """The kinds of row that count together, how many a campaign may hold, and what they are."""
    return [
        ((SAVED_FOE,), limits.SAVED_FOES, "saved foes"),
        ((ENCOUNTER,), limits.ENCOUNTERS, "encounters"),
        (tuple(ENTRY_ROWS.values()), limits.LIBRARY, "entries in its library"),
        ((TREE,), limits.TREES, "trees"),
    ]


class PrepRows(Protocol):
    def get(self, key: str) -> str | None:
        """One row, if there is one under that key."""

    def names(self, kind: str) -> NameIndex:
        """Which rows of that kind there are."""

    def every(self) -> dict[str, str]:
        """All of them, which may be megabytes."""


class PartialRows(dict[str, str]):
    """Every row but those of the preparation, with a way to ask for those."""

    def __init__(self, rows: Iterable[tuple[str, str]], prep: PrepRows) -> None:
        super().__init__(rows)
        self.prep = prep


class _PrepInMemory:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def get(self, key: str) -> str | None:
        return self._rows.get(key)

    def names(self, kind: str) -> NameIndex:
        keys = (key.partition(":") for key in self._rows)
        return NameIndex(name for its_kind, _, name in keys if its_kind == kind)

    def every(self) -> dict[str, str]:
        return {key: row for key, row in self._rows.items() if key.startswith(PREP)}


def prep_of(rows: Rows) -> PrepRows:
    return rows.prep if isinstance(rows, PartialRows) else _PrepInMemory(rows)


def size_of(rows: Iterable[str | None]) -> int:
    return sum(len(row if row.isascii() else row.encode()) for row in rows if row)


def details_in(rows: Iterable[str | None]) -> int:
    """About how many objects and tuples they hold. Those, and not bytes, take the time to read."""
    return sum(row.count('{"') + row.count("[[") + row.count("],[") for row in rows if row)
