"""The GM's preparation: saved foes and encounters."""

from typing import Annotated, Generic

from pydantic import Field

from bot.rules.state.creature import C, FoeRole
from bot.rules.state.model import Count, Model, Name, many
from bot.text import limits
from bot.text.wording import with_notes


class Squad(Model, Generic[C]):
    """Some creatures of one kind in a prepared encounter."""

    sheet: C
    count: Annotated[Count, Field(ge=1, le=limits.COMBATANTS)] = 1
    role: FoeRole = "foe"
    hidden: bool = False

    def __str__(self) -> str:
        notes = ["" if self.role == "foe" else self.role, "hidden" if self.hidden else ""]
        return with_notes(f"{self.count} x {self.sheet.name}", notes)


class Prep(Model, Generic[C]):
    """The GM's preparation. It can be large, so it is read only by the actions that need it."""

    bestiary: list[C] = many(limits.SAVED_FOES)
    encounters: dict[Name, list[Squad[C]]] = Field(
        default_factory=dict, max_length=limits.ENCOUNTERS
    )


class Stock(Model, Generic[C]):
    """Ready-made heroes and foes, each with a line about it."""

    heroes: list[C]
    foes: list[C]
    blurbs: dict[str, str]
