"""A private copy of a campaign's rows, which knows what has changed in it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from pydantic_core import from_json

from bot.rules.state.rows import (
    PREP,
    Rows,
    prep_of,
)
from bot.rules.state.shapes import RowShapes
from bot.text.name_index import NameIndex

T = TypeVar("T")
_LINES = re.compile(r'"does":("[^"\\]*(?:\\.[^"\\]*)*")')


class WorkingCopy:
    """Rows of JSON, each parsed when it is first touched. `changes` says what to write back."""

    def __init__(self, shapes: RowShapes, rows: Rows) -> None:
        self.shapes = shapes
        self.rows = rows
        self._prep = prep_of(rows)
        self._fetched: dict[str, str | None] = {}  # Rows of the preparation, as they were stored.
        self._parsed: dict[str, Any] = {}
        self._ready: dict[str, str] = {}  # Rows that were given ready to store.
        # The names that this copy has added to the preparation (True) or taken from it.
        self._renamed: dict[str, dict[str, bool]] = defaultdict(dict)
        self._names: dict[str, NameIndex] = {}

    def restore(self, rows: Mapping[str, str | None]) -> None:
        """Go on as if these rows had been loaded. None is a row that did not exist."""
        self.rows = {key: row for key, row in {**self.rows, **rows}.items() if row}
        self._parsed.clear()
        self._forget()
        self._ready.clear()
        for key, row in rows.items():
            if key.startswith(PREP):
                self._fetched[key] = row
                self._note_name(key, exists=bool(row))

    def _forget(self) -> None:
        """A row has been replaced, so whatever was looked up from the rows is stale."""

    def _loaded(self, key: str) -> str | None:
        if not key.startswith(PREP):
            return self.rows.get(key)
        if key not in self._fetched:
            self._fetched[key] = self._prep.get(key)
        return self._fetched[key]

    def row(self, key: str, empty: Callable[[], T]) -> T:
        if key not in self._parsed:
            stored = self._ready.pop(key, None) or self._loaded(key)
            self._parsed[key] = self.shapes.of(key).validate_json(stored) if stored else empty()
        value: T = self._parsed[key]
        return value

    def peek(self, key: str) -> Any:
        """A row of the preparation, for reading many in turn. It is not kept in memory."""
        if key in self._parsed:
            return self._parsed[key]
        stored = self.peek_at_text(key)
        return stored and self.shapes.of(key).validate_json(stored)

    def peek_at_text(self, key: str) -> str | None:
        return self._ready.get(key) or self._fetched.get(key) or self._prep.get(key)

    def put(self, key: str, value: object) -> None:
        self._ready.pop(key, None)
        self._parsed[key] = value
        self._forget()
        if key.startswith(PREP):
            self._note_name(key, exists=bool(value))

    def put_ready(self, key: str, row: str) -> None:
        """Take a row of the preparation from `RowShapes.dump`, without the cost of parsing it."""
        self._parsed.pop(key, None)
        self._ready[key] = row
        self._note_name(key, exists=True)

    def _note_name(self, key: str, *, exists: bool) -> None:
        kind, _, name = key.partition(":")
        self._renamed[kind][name] = exists
        self._names.pop(kind, None)

    def names_of(self, kind: str) -> NameIndex:
        """The names of the saved foes, or of the encounters."""
        if kind not in self._names:
            names = self._prep.names(kind)
            if renamed := self._renamed[kind]:
                now = dict.fromkeys(names, True) | renamed
                names = NameIndex(name for name, exists in now.items() if exists)
            self._names[kind] = names
        return self._names[kind]

    def changes(self) -> dict[str, str | None]:
        """The rows that differ from those loaded. None deletes one."""
        changed: dict[str, str | None] = {
            key: row for key, row in self._ready.items() if row != self._loaded(key)
        }
        for key, value in self._parsed.items():
            row = self.shapes.dump(key, value)
            if row != self._loaded(key):
                if row:
                    # Never store what could not be opened again.
                    self.shapes.of(key).validate_json(row)
                changed[key] = row
        return changed

    def as_loaded(self, keys: Iterable[str]) -> dict[str, str | None]:
        """Those rows before any change. None is a row that did not exist."""
        return {key: self._loaded(key) for key in keys}

    def every_row(self) -> dict[str, str]:
        """The rows as they now are, with all of the preparation."""
        now = {**self.rows, **self._prep.every(), **self.changes()}
        return {key: row for key, row in now.items() if row}


class Prepared(Generic[T]):
    """One kind of a campaign's preparation, such as its saved foes. Each is read when asked for."""

    def __init__(self, copy: WorkingCopy, kind: str) -> None:
        self._copy = copy
        self._kind = kind

    @property
    def names(self) -> NameIndex:
        return self._copy.names_of(self._kind)

    def __getitem__(self, name: str) -> T:
        """By one of `names`, spelt as it is there."""
        found: T | None = self._copy.row(f"{self._kind}:{name}", lambda: None)
        if found is None:
            raise KeyError(name)
        return found

    def peek_at_each(self) -> Iterator[tuple[str, T]]:
        """Each name and its value, to read and not to change. Only one is in memory at a time."""
        return ((name, self._copy.peek(f"{self._kind}:{name}")) for name in self.names)

    def with_a_line(self, wanted: Callable[[str], bool]) -> Iterator[str]:
        """The names of those with such a line, as stored. Parsing them all would take too long."""
        for name in self.names:
            row = self._copy.peek_at_text(f"{self._kind}:{name}") or ""
            if any(wanted(from_json(line)) for line in _LINES.findall(row)):
                yield name

    def get(self, name: str) -> T | None:
        """By its whole name, in any case and spacing."""
        stored = self.names.same(name)
        return self[stored] if stored else None

    def save(self, name: str, value: T) -> None:
        """In place of any that has the same name."""
        self.save_all({name: value})

    def save_all(self, values: Mapping[str, T]) -> None:
        """Quicker than one by one, after each of which the names would be sorted again."""
        names = self.names
        for name, value in values.items():
            if (old := names.same(name)) and old != name:
                self.remove(old)
            self._copy.put(f"{self._kind}:{name}", value)

    def remove(self, name: str) -> None:
        self._copy.put(f"{self._kind}:{name}", None)
