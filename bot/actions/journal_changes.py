"""What an action can do to the journal, besides adding its own entry."""

from typing import NamedTuple, TypeAlias

from bot.storage.journal import Entry


class Undone(NamedTuple):
    entry: Entry


class Redone(NamedTuple):
    entry: Entry


class Unsealed(NamedTuple):
    """A secret roll is now public."""

    entry: Entry


class Erased(NamedTuple):
    """The member has left, with these characters."""

    characters: list[int]


JournalChange: TypeAlias = Undone | Redone | Unsealed | Erased
