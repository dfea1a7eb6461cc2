"""What a person can choose without typing."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from bot.rules.abilities.tree import Usable
from bot.rules.state.creature import Creature


class PickOption(NamedTuple):
    """A pick that can be made without typing. `quick` ones are buttons."""

    name: str
    hint: str = ""
    section: Literal["quick", "own", "other"] = "other"
    until_turn: bool = False  # It lasts only until its owner's turn starts.
    usable: Usable | None = None


class TurnOption(NamedTuple):
    """Something to do on a turn without typing: a button, or with `targets` a menu."""

    key: str
    label: str
    take: Callable[[Any, Sequence[Any], Sequence[Any]], None]  # Scene, who acts, and targets.
    targets: Sequence[Creature] = ()
    most: int = 1
    folded: bool = False  # The menu waits behind a button.
    prefix: str = ""  # Tells its options from those of another menu.
    hint: str = ""
    secret: bool = False  # The table is not told that a foe has it.
    menu: str = ""  # It is one option of the menu so named, and no button.
    usable: Usable | None = None
