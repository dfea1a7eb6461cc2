"""Abilities and items, stored as the one line that says what each does."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules.state.model import Count, Model, Name
from bot.text import limits

Line = Annotated[str, Field(max_length=limits.ABILITY_LINE)]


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

    @property
    def is_wearable(self) -> bool:
        return self.does.startswith("worn")


Resets = Literal["round", "fight", "rest", "never"]


class Counter(Model):
    """A number of the table's own, such as miracles or XP."""

    name: Name
    value: Count = 0
    most: Count = 0  # At 0 it has no maximum.
    resets: Resets = "never"  # To its maximum, or with none to 0.

    def __str__(self) -> str:
        return f"{self.name} {self.value:,}" + (f"/{self.most:,}" if self.most else "")
