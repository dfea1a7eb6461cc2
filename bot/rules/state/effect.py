"""What lasts on a creature: a condition, a stance, or what an ability left."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.state.model import Bonus, Count, Edge, Id, Key, Name, Note, Working, many
from bot.text import limits

Rank = Annotated[list[int], Field(max_length=200)]
Until = Literal["turn", "round", "check", "fight", "rest"]
DefenceKind = Literal["resist", "immune", "vulnerable"]


class Addend(NamedTuple):
    """So many dice, or with no sides a plain number. A negative one is subtracted."""

    number: Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
    sides: Annotated[int, Field(ge=0, le=limits.DICE)] = 0


def formula(addends: Iterable[Addend]) -> str:
    """`2d6+3`"""
    parts = (f"{number:+}d{sides}" if sides else f"{number:+}" for number, sides in addends)
    return "".join(parts).removeprefix("+")


class Defence(NamedTuple):
    kind: DefenceKind
    type: Key
    amount: Count = 0  # Taken off each hit, in a game that resists by a number.

    def __str__(self) -> str:
        return f"{self.kind} {self.type} {self.amount or ''}".strip()


class Ongoing(NamedTuple):
    """Damage, or with a `pool` healing, as each of the creature's turns starts."""

    amount: Annotated[tuple[Addend, ...], Field(max_length=limits.ENTRIES)]
    type: Note = ""
    pool: Note = ""
    unit: Note = ""  # What the amount is counted in, such as `wounds`, if not in points.


class Effect(Working):
    name: Name
    modifiers: dict[Key, Bonus] = Field(default_factory=dict, max_length=limits.ENTRIES)
    dice: dict[Key, Addend] = Field(default_factory=dict, max_length=limits.ENTRIES)
    edges: dict[Key, Edge] = Field(default_factory=dict, max_length=limits.ENTRIES)
    defences: list[Defence] = many()
    ongoing: list[Ongoing] = many()
    cannot_act: bool = False
    armed: Note = ""  # The ability that the next hit carries.
    # `rounds` falls as each round opens. At 0 the effect ends when the order reaches the rank
    # `at` which it began, or else with the round.
    rounds: Count | None = None
    at: Rank = many(200)
    turns: Count | None = None
    until: Until | None = None
    fleeting: bool = False  # A stance: it comes and goes without a word, and ends with the fight.
    source: Id | None = None
    dc: Count = 0  # Of a save that it forces later.

    @property
    def strength(self) -> int:
        """How much it does, to compare with another of its name."""
        addends = [*self.dice.values(), *(each for tick in self.ongoing for each in tick.amount)]
        rolled = sum(abs(number) * (sides + 1 if sides else 2) // 2 for number, sides in addends)
        others = len(self.edges) + len(self.defences) + self.cannot_act
        return sum(map(abs, self.modifiers.values())) + rolled + others


def in_force(effects: list[Effect]) -> list[Effect]:
    """Of several with one name, only the strongest holds, and of equals the newest."""
    if len(effects) < 2:
        return effects
    strongest: dict[str, Effect] = {}
    for effect in effects:
        rival = strongest.get(effect.name)
        if not rival or effect.strength >= rival.strength:
            strongest[effect.name] = effect
    return list(strongest.values())


def defences(effects: list[Effect]) -> list[Defence]:
    return [defence for effect in in_force(effects) for defence in effect.defences]


def keeps_from_acting(effects: Iterable[Effect]) -> bool:
    return any(effect.cannot_act for effect in effects)
