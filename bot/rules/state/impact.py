"""What an ability is about to do to a target, with its dice rolled. A save may still lessen it."""

from typing import Literal, NamedTuple

from bot.rules.state.effect import Effect, Until
from bot.rules.state.model import Changeable, Count, Id, Name, Note, many

# What a passed save does. halves: half the damage, and nothing else. negates: nothing at all.
# partial: all the damage, and nothing else.
SaveResult = Literal["halves", "negates", "partial"]
Shift = Literal["push", "pull", "teleport"]


class Portion(NamedTuple):
    amount: Count
    kind: Note = ""  # A type of damage, or the pool that is restored.


class Impact(Changeable):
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
    conditions: list[Name] = many()  # By their ids.
    shift: Shift | None = None
    feet: Count = 0  # The furthest that it may teleport, if there is a limit.
    effect: Effect | None = None
    rounds: Count | None = None
    until: Until | None = None
