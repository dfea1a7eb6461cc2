"""The base of everything stored, and how a field says that people may type it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.text import limits
from bot.text.cleaning import plain
from bot.text.names import read_name, read_note, read_notes


class Model(BaseModel):
    """Stored without its defaults, so a default never changes once released."""

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def editable_fields(cls) -> list[str]:
        """Those declared with `entry`."""
        return [name for name, field in cls.model_fields.items() if field.json_schema_extra]

    @classmethod
    def shorthand(cls, words: list[str]) -> list[str]:
        """Rewrite words that stand for a field and its value, such as a bare `x3`."""
        return words


class Changeable(Model):
    """One that play sets many times a turn.

    pydantic's own `__setattr__` only notes which fields were given, and took a tenth of a forecast.
    """

    __setattr__ = object.__setattr__


@dataclass(frozen=True)
class Read:
    """Marks a type with the function that tidies it when it is typed or imported."""

    reader: Callable[[str], Any]


def entry(default: Any, description: str, *aka: str, **bounds: Any) -> Any:
    """A field that people may edit, also known by the names in `aka`."""
    how = {"default_factory": list} if default == [] else {"default": default}
    return Field(description=description, json_schema_extra={"aka": [*aka]}, **how, **bounds)


def many(most: int = limits.ENTRIES) -> Any:
    """A list that starts empty."""
    return Field(default_factory=list, max_length=most)


Name = Annotated[str, Field(min_length=1, max_length=limits.NAME), Read(read_name)]
Note = Annotated[str, Field(max_length=limits.NOTE), Read(read_note)]
Notes = Annotated[str, Field(max_length=limits.SHEET_NOTES), Read(read_notes)]
Key = Annotated[str, Field(min_length=1, max_length=limits.NAME), Read(plain)]
Bonus = Annotated[int, Field(ge=-limits.BONUS, le=limits.BONUS)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Edge = Literal["advantage", "disadvantage"]
Secret = Literal["gm", "blind"]
Switch = Literal["off", "on"]
