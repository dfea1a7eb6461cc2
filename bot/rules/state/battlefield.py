"""A fight's zones, and who stands where."""

from itertools import takewhile
from typing import Annotated

from pydantic import Field

from bot.rules.state.model import Changeable, Id, Name
from bot.text import limits

ZoneLine = Annotated[str, Field(min_length=1, max_length=limits.ZONE_LINE)]
Feet = Annotated[int, Field(ge=5, le=limits.FEET)]
_Foes = Annotated[list[Id], Field(max_length=limits.COMBATANTS)]


class Battlefield(Changeable):
    line: ZoneLine  # As a GM would type it.
    places: dict[Id, Name] = Field(default_factory=dict, max_length=limits.COMBATANTS)
    came_from: dict[Id, Name] = Field(default_factory=dict, max_length=limits.COMBATANTS)
    engaged: dict[Id, _Foes] = Field(default_factory=dict, max_length=limits.COMBATANTS)


def range_shorthand(words: list[str]) -> list[str]:
    """`ranged 80/320` is the word, and then its two ranges."""
    feet = list(takewhile(str.isdecimal, words[1:3]))
    named = [word for pair in zip(("range", "long range"), feet, strict=False) for word in pair]
    return [words[0], *named, *words[1 + len(feet) :]]
