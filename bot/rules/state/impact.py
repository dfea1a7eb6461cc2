"""What an ability is about to do to a target, with its dice rolled. A save may still lessen it."""

from typing import Any, Literal, NamedTuple

from pydantic import model_validator

from bot.rules.state.effect import Effect, Until
from bot.rules.state.model import Count, Id, Model, Name, Note, Working, many
from bot.text import limits

# What a passed save does. halves: half the damage, and nothing else. negates: nothing at all.
# partial: all the damage, and nothing else.
SaveResult = Literal["halves", "negates", "partial"]


class Portion(NamedTuple):
    amount: Count
    kind: Note = ""  # A type of damage, or the pool that is restored.


class Impact(Working):
    name: Name
    source: Id | None = None
    save: Note = ""
    on_save: SaveResult = "halves"
    dc: Count = 0
    tier: Count = 0
    damage: list[Portion] = many()
    leech: bool = False  # The source regains what the target loses.
    restores: list[Portion] = many()
    ends: list[Name] = many()
    conditions: list[Name] = many()
    effect: Effect | None = None
    rounds: Count | None = None
    until: Until | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        """It held one amount of damage, and could fell or sicken."""
        if not isinstance(stored, dict) or not {"amount", "type", "fells", "sickens"} & set(stored):
            return stored
        new = dict(stored)
        amount, kind = new.pop("amount", 0), new.pop("type", "")
        if amount:
            new["damage"] = [(amount, kind)]
        if new.pop("fells", False):
            new["conditions"] = ["Dying"]
        if rounds := new.pop("sickens", 0):
            new |= {"conditions": ["Sickened"], "rounds": rounds}
        return new


class Attempt(Model):
    """An impact that waits on a check by its source, and whom it will land on."""

    impact: Impact
    at: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
