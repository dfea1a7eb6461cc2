"""What an action can do to the journal, besides adding its own entry."""

from typing import NamedTuple, TypeAlias

from bot.rules.engine.core.game import Scene
from bot.storage.journal import Entry


class Undone(NamedTuple):
    entry: Entry
    # What people's messages still show. An action that is remade at once has none.
    before: Scene | None = None


class Redone(NamedTuple):
    entry: Entry
    before: Scene
    following: Entry | None  # The next to redo.


class Unsealed(NamedTuple):
    """A secret roll is now public."""

    entry: Entry


class Erased:
    """The member has left, with their characters."""


JournalChange: TypeAlias = Undone | Redone | Unsealed | Erased
