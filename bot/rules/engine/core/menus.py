"""What a person can choose without typing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from bot.rules.abilities.tree import Usable
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions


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
    user: int = 0  # Of a group, the one whose ability it is.
    attack: AttackOptions | None = None
    placed: Mapping[int, "Placed"] | None = None  # On a battlefield, by the id of each target.
    takes_all: bool = True  # Its targets are in reach together, and not only one by one.


class Placed(NamedTuple):
    """Where a menu's target is, and the price of aiming at it."""

    zone: str
    price: Sequence[str]
    catches: Sequence[Creature] = ()  # Of an area that is aimed at it.
    friends: Sequence[Creature] = ()  # Those of them whom it would be a pity to catch.


class Option(NamedTuple):
    """An answer to a question, or something to tap on a sheet."""

    key: str
    label: str
    gm_only: bool = False
