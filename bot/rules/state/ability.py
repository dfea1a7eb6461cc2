"""Abilities and items, stored as the one line that says what each does."""

from typing import Annotated, Literal
from zlib import crc32

from pydantic import Field

from bot.rules.state.model import Count, Model, Name, Note
from bot.text import limits

Line = Annotated[str, Field(max_length=limits.ABILITY_LINE)]
WeaponFields = Annotated[
    dict[Name, bool | int | Note | Annotated[list[Name], Field(max_length=limits.ENTRIES)]],
    Field(max_length=limits.ENTRIES),
]


class Ability(Model):
    name: Name
    does: Line
    used: Count = 0  # Of its limited uses.
    recharge: Count = 0  # Its owner's turns until it can be used again.

    def __str__(self) -> str:
        return f"{self.name} ({self.does})"


class Item(Ability):
    """One that is worn works as an ability of its wearer's. Any other is used up."""

    count: Annotated[int, Field(ge=1, le=limits.NUMBER)] = 1
    does: Line = ""
    stowed: bool = False  # It has been taken off.
    weapon: WeaponFields | None = None  # Of a weapon that is on nobody's sheet.

    @property
    def is_wearable(self) -> bool:
        return self.does.startswith("worn")

    @property
    def key(self) -> str:
        """Short enough for a control's id, and the same for as long as its name is."""
        return f"{crc32(self.name.encode()):08x}"


Resets = Literal["round", "fight", "rest", "never"]


class Counter(Model):
    """A number of the table's own, such as miracles or XP."""

    name: Name
    value: Count = 0
    most: Count = 0  # At 0 it has no maximum.
    resets: Resets = "never"  # To its maximum, or with none to 0.

    def __str__(self) -> str:
        return f"{self.name} {self.value:,}" + (f"/{self.most:,}" if self.most else "")
