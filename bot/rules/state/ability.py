"""Abilities and items, stored as the one line that says what each does."""

from typing import Annotated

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


class Item(Model):
    name: Name
    count: Annotated[int, Field(ge=1, le=limits.NUMBER)] = 1
    does: Line = ""
