"""What an ability is about to do to a target, with its dice rolled. A save may still lessen it."""

from typing import Literal, NamedTuple

from bot.rules.state.effect import Effect, Ending, Until
from bot.rules.state.model import Bonus, Changeable, Count, Id, Name, Note, many

# What a passed save does. halves: half the damage, and nothing else. negates: nothing at all.
# partial: all the damage, and nothing else. later: none is made until the target's turn ends.
SaveResult = Literal["halves", "negates", "partial", "later"]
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
    contested: Note = ""  # What its source rolls against that save.
    total: Bonus | None = None  # Its source's whole bonus in that contest.
    level: Count = 0  # That at which it is used.
    is_a_spell: bool = False
    is_resisted: bool = False  # Spell resistance can stop it.
    versus: list[Note] = many()  # What it is, for a bonus against poison or the like.
    needs_life: bool = False
    is_an_echo: bool = False  # It comes from a trigger, and so sets off none by its damage.
    frees: Note = ""  # A passed save ends all that this left.
    damage: list[Portion] = many()
    leech: bool = False  # The source regains what the target loses.
    restores: list[Portion] = many()
    drains: list[Portion] = many()  # Of a pool, a score or its level.
    refills: list[Portion] = many()  # Of counters.
    summons: list[Portion] = many()
    strikes: Count = 0  # Extra attacks, at once.
    counters: bool = False
    ends: list[Name] = many()
    conditions: list[Name] = many()  # By their ids.
    shift: Shift | None = None
    feet: Count = 0  # The furthest that it may teleport, if there is a limit.
    effect: Effect | None = None
    rounds: Count | None = None
    until: Until | None = None
    ending: Ending | None = None
    stacks: Count = 0
    quietly: bool = False  # What it leaves is renewed every turn, and needs no word.

    @property
    def cast_at(self) -> int:
        """The level of a spell that runs for a time. What one does for good is not dispelled."""
        return self.level if self.is_a_spell and (self.rounds or self.ending or self.until) else 0
