"""The GM's preparation: saved foes and encounters."""

from typing import Annotated, Any, Generic

from pydantic import Field

from bot.rules.state.creature import C, Creature, FoeRole
from bot.rules.state.model import Count, Model, Name, Read
from bot.text import limits
from bot.text.cleaning import clean
from bot.text.wording import times, with_notes

SAVED_FOES = 5_000
BESTIARY_BYTES = 12 * 2**20  # What an import may bring them to, so that they can be exported.
LAST_WAVE = 100  # The latest round in which a squad may arrive.
SAY = 500

Size = Annotated[Count, Field(ge=1, le=limits.COMBATANTS)]
Round = Annotated[int, Field(ge=0, le=LAST_WAVE)]
Say = Annotated[str, Field(max_length=SAY), Read(clean)]


class Squad(Model, Generic[C]):
    """Some creatures of one kind in a prepared encounter."""

    sheet: C
    count: Size = 1
    role: FoeRole = "foe"
    hidden: bool = False
    round: Round = 0  # They come as this round opens. At 0 they come at once.
    say: Say = ""  # Read out as they come.
    linked: bool = False  # It has no numbers of its own, and follows the saved foe of its name.

    @staticmethod
    def of(sheet: Creature, **given: Any) -> "Squad[Creature]":
        """A squad in the sheet's own game. With no role given, it has the sheet's."""
        model: Any = Squad.__class_getitem__(type(sheet))
        given["role"] = given.get("role") or ("foe" if sheet.is_hero else sheet.role)
        squad: Squad[Creature] = model(sheet=sheet, **given)
        return squad

    def __str__(self) -> str:
        notes = [
            "" if self.role == "foe" else self.role,
            "hidden" if self.hidden else "",
            f"round {self.round}" if self.round else "",
        ]
        return with_notes(times(self.sheet.name, self.count), notes)


class StockSquad(Model):
    """A squad of a ready-made encounter, which names one of the ready-made foes."""

    foe: Name
    count: Size = 1
    role: FoeRole | None = None
    hidden: bool = False
    round: Round = 0
    say: Say = ""


class Stock(Model, Generic[C]):
    """Ready-made heroes, foes and encounters, each with a line about it."""

    heroes: list[C]
    foes: list[C]
    encounters: dict[Name, list[StockSquad]] = Field(default_factory=dict)
    blurbs: dict[str, str]
