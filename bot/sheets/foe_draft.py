"""A foe as it is being read, with what must be said about it."""

import re
from dataclasses import dataclass, field

from bot.rules.engine.core.game import Game
from bot.rules.state.creature import Creature
from bot.text import limits
from bot.text.cleaning import clean, fold
from bot.text.names import HINT
from bot.text.refusal import Refusal
from bot.text.wording import quote, shorten, with_notes


@dataclass
class FoeDraft:
    sheet: Creature
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # What should have filled a field.
    changes: list[str] = field(default_factory=list)  # Where the sheet differs from the page.
    unplayed: list[str] = field(default_factory=list)  # Powers that change no roll.
    missing: list[str] = field(default_factory=list)  # Numbers that were not given.
    note_columns: list[str] = field(default_factory=list)

    @staticmethod
    def named(game: Game, printed: str) -> "FoeDraft":
        """Commas and middle dots separate names in commands, so `Ant, Giant` is `Ant (Giant)`."""
        printed = clean(printed[: limits.NOTE])
        parts = (part.strip() for part in re.split(f"[,，、{HINT.strip()}]", printed))
        first, *rest = list(filter(None, parts)) or [""]
        if not fold(first):
            raise Refusal("It has no name.")
        name = with_notes(first, rest, " ")
        sheet = game.creature(name=shorten(name, limits.NAME), role="foe")
        return FoeDraft(sheet, [f"Name: {printed}"] if len(name) > limits.NAME else [])

    def doubt(self, label: str, text: str) -> None:
        self.doubts.append(f"{label} {quote(text)}".strip())
        self.notes.append(f"{label}: {text}" if label else text)

    def finish(self) -> None:
        notes = "\n".join(filter(None, map(clean, self.notes)))
        if len(notes) > limits.SHEET_NOTES:
            self.changes.append(f"its notes are cut at {limits.SHEET_NOTES:,} characters")
        self.sheet.notes = shorten(notes, limits.SHEET_NOTES)
