"""What is remembered of a session of play. It stands without the journal, which is not exported."""

from typing import Literal

from pydantic import Field

from bot.rules.state.model import Count, Id, Model, Name, Note, many
from bot.text import limits

SESSIONS = 100  # Ended ones that are kept.
NOTES = 30
FIGHTS = 20
FOE_KINDS = 4  # Named for one fight.
SCARS = 10
LOOT_KINDS = 30


class SessionNote(Model):
    author: Id
    text: Note
    secret: bool = False  # For its author and the GMs.


class FightSummary(Model):
    foes: dict[Name, Count] = Field(default_factory=dict, max_length=FOE_KINDS)
    other_foes: Count = 0
    rounds: Count = 0
    outcome: Literal["won", "lost", "broken off"]


class HeroSummary(Model):
    """What befell one hero."""

    name: Name
    fell: bool = False
    dead: bool = False
    scars: list[Note] = many(SCARS)
    lasting: dict[Name, Count] = Field(default_factory=dict, max_length=SCARS)  # Points gained.
    level: Count = 0  # The new one, if it rose.


class Highlight(Model):
    """A notable roll."""

    chance: float = Field(ge=0, le=1)  # Of dice at least this good, or for the worst, this bad.
    dice: Note  # Such as "20" or "4 of 5 dice".
    what: Note
    creatures: list[Id] = many()  # Those that `what` names.
    user: Id | None = None  # Who rolled, if no character did.


class Session(Model):
    number: int = Field(default=1, ge=1, le=limits.NUMBER)
    title: Note = ""
    notes: list[SessionNote] = many(NOTES)
    fights: list[FightSummary] = many(FIGHTS)
    other_fights: Count = 0
    heroes: dict[Id, HeroSummary] = Field(default_factory=dict, max_length=limits.CHARACTERS)
    best: Highlight | None = None
    worst: Highlight | None = None
    loot: dict[Name, Count] = Field(default_factory=dict, max_length=LOOT_KINDS)

    @property
    def is_empty(self) -> bool:
        """Whether the table has seen nothing of it yet."""
        told = any(not note.secret for note in self.notes)
        return not (told or self.fights or self.heroes or self.best or self.loot)
