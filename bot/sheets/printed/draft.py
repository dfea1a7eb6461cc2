"""A labelled value, and the foe that such values are being read into."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.rules.games.earthblood.notation.parts import ENTRY, Routine
from bot.sheets.printed import worded_attacks
from bot.text.wording import quote

ABILITY_HEADING = re.compile(
    r"(?i)([a-z][a-z' ,-]{1,45}?) ?\((?:ex|su|sp|ps)\b[a-z, ]{0,12}\)[:.]? ?"
)


class Entry(NamedTuple):
    """`field` says how to read the text, and `label` is what the page called it."""

    field: str
    label: str
    text: str


class Draft:
    def __init__(self, name: str) -> None:
        self.values: dict[str, Any] = {}
        self.routines: list[Routine] = []
        self.single_attacks: list[Routine] = []
        self.worded_attacks: list[worded_attacks.Attack] = []
        self.reach: Entry | None = None
        self.is_fifth_edition = False
        self.changes: list[str] = []
        self.skills: dict[str, int] = {}
        self.abilities: dict[str, str] = {}
        self.notes: list[str] = []
        self.noted: list[tuple[str, str, str]] = []
        self.doubts: list[str] = []
        self.name = name
        self.found: list[Entry] = []  # Within the entry that is being read.

    def note(self, entry: Entry) -> None:
        note = f"{entry.label}: {entry.text}" if entry.label else entry.text
        if note not in self.notes[-1:]:
            self.notes.append(note)
            self.noted.append((entry.label, entry.field, entry.text[:ENTRY]))

    def doubt(self, entry: Entry, *pieces: str) -> None:
        for piece in pieces:
            self.doubts.append(f"{entry.label} {quote(piece)}")
            self.note(entry)

    def set(self, entry: Entry, field: str, value: object) -> None:
        """The first value stands, and one that disagrees with it is doubtful."""
        if value is not None and self.values.setdefault(field, value) != value:
            self.doubt(entry, entry.text)

    def extend(self, field: str, more: Iterable[object]) -> None:
        self.values[field] = tuple(dict.fromkeys([*self.values.get(field, ()), *more]))
