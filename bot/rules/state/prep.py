"""The GM's preparation: saved foes and encounters."""

from typing import Annotated, Any, Generic

from pydantic import Field

from bot.rules.state.ability import Ability, Item
from bot.rules.state.battlefield import ZoneLine
from bot.rules.state.creature import C, Creature, FoeRole
from bot.rules.state.model import Count, Id, Model, Name, Note, Read
from bot.text import limits
from bot.text.cleaning import clean
from bot.text.wording import times, with_notes

LAST_WAVE = 100  # The latest round in which a squad may arrive.
SAY = 500

Size = Annotated[Count, Field(ge=1, le=limits.COMBATANTS)]
Round = Annotated[int, Field(ge=0, le=LAST_WAVE)]
Say = Annotated[str, Field(max_length=SAY), Read(clean)]


class Squad(Model, Generic[C]):
    """Some creatures of one kind, in a prepared encounter or waiting as a wave.

    It names a saved or ready-made foe, and holds a sheet only if it has numbers of its own.
    """

    foe: Name
    sheet: C | None = None
    removed: Id = 0  # Names the last sheet of its foe, once that has left the bestiary.
    count: Size = 1
    role: FoeRole = "foe"
    own_role: bool = False  # Or else its role follows its foe's.
    hidden: bool = False
    round: Round = 0  # They come as this round opens. At 0 they come at once.
    say: Say = ""  # Read out as they come.
    zone: Note = ""  # Where they come, on a battlefield that has such a zone.

    @staticmethod
    def of(sheet: Creature, *, linked: bool = False, **given: Any) -> "Squad[Creature]":
        """A squad that holds the sheet, or if `linked` only names it."""
        model: Any = Squad.__class_getitem__(type(sheet))
        usual = "foe" if sheet.is_hero else sheet.role
        given["role"] = given.get("role") or usual
        squad: Squad[Creature] = model(foe=sheet.name, sheet=None if linked else sheet, **given)
        squad.own_role = linked and squad.role != usual
        return squad

    @property
    def is_linked(self) -> bool:
        """Whether it follows the foe of its name."""
        return not (self.sheet or self.removed)

    def __str__(self) -> str:
        notes = [
            "" if self.role == "foe" else self.role,
            "hidden" if self.hidden else "",
            f"round {self.round}" if self.round else "",
            f"in {self.zone}" if self.zone else "",
        ]
        return with_notes(times(self.foe, self.count), notes)


class StockSquad(Model):
    """A squad of a ready-made encounter, which names one of the ready-made foes."""

    foe: Name
    count: Size = 1
    role: FoeRole | None = None
    hidden: bool = False
    round: Round = 0
    say: Say = ""
    zone: Note = ""


class Growth(Model):
    """What a ready-made hero gains with its levels."""

    per_level: dict[Name, float] = Field(default_factory=dict)  # Of a field, or a skill's ranks.
    abilities: dict[int, Ability] = Field(default_factory=dict)  # By the level that gives each.


class Stock(Model, Generic[C]):
    """Ready-made heroes, foes and encounters, each with a line about it."""

    heroes: list[C]
    foes: list[C]
    encounters: dict[Name, list[StockSquad]] = Field(default_factory=dict)
    battlefields: dict[Name, ZoneLine] = Field(default_factory=dict)  # Of those encounters.
    blurbs: dict[str, str]
    growth: dict[Name, Growth] = Field(default_factory=dict)  # Of those heroes.
    spoils: list[list[Item]] = Field(default_factory=list)  # Of each win in solo play.
    to_choose: str = ""  # What a new level leaves to the player.
