"""What lasts on a creature: a condition, a stance, or what an ability left."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator, Field

from bot.rules.state.model import Bonus, Changeable, Count, Edge, Id, Key, Name, Note, many
from bot.text import limits
from bot.text.cleaning import name_key

Rank = Annotated[list[int], Field(max_length=200)]
DODGE = "dodge"  # The one type of bonus that adds up. The flat-footed lose it.
ALL, FEAR = "all", "fear"  # What a defence can be against, besides a type or a condition.
Until = Literal["attack", "turn", "turn's end", "round", "check", "fight", "rest"]
# What a condition does besides its numbers. Rules ask for these, and never for a name.
Trait = Literal[
    "no dex bonus", "still threatens", "only moves", "only attacks", "confused", "check to move",
    "cannot run", "ends with rest", "disengaged", "bound to its source", "on one weapon",
    "cannot move", "half speed", "flees", "senses life", "evasion", "held", "prone", "pounce",
    "heals nightly", "summoned", "holds temporary hp", "alert", "fear", "concentrating",
]  # fmt: skip
DefenceKind = Literal["resist", "immune", "vulnerable", "dr"]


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
        if self.kind == "dr":
            return f"dr {self.amount}/{self.type}"
        if (self.kind, self.type, self.amount) == ("resist", ALL, 0):
            return "half damage"
        return f"{self.kind} {self.type} {self.amount or ''}".strip()


class Ongoing(NamedTuple):
    """Damage, or with a `pool` healing, as each of the creature's turns starts."""

    amount: Annotated[tuple[Addend, ...], Field(max_length=limits.ENTRIES)]
    type: Note = ""
    pool: Note = ""
    unit: Note = ""  # What the amount is counted in, such as `wounds`, if not in points.


class Situational(Changeable):
    """A modifier or an edge that counts only against some, or when the table says so."""

    what: Key
    by: Addend | None = None
    edge: Edge | None = None
    kind: Note = ""
    versus: list[Note] = many()
    when: Note = ""


class Ending(Changeable):
    """What ends an effect before its time. All that one use leaves share it."""

    cause: Note = ""  # The name of what left it.
    save: Note = ""  # Repeated as each of its bearer's turns ends, with that DC or tier.
    dc: Count = 0
    tier: Count = 0
    versus: list[Note] = many()  # What that save is against.
    saves: Count = 1  # How many it takes in a row, of which so many have been `passed`.
    passed: Count = 0
    held_by: Id | None = None  # Who concentrates on it.
    with_a_hold: bool = False  # It lasts only while its bearer is held.
    on_damage: bool = False
    on_attack: Literal["", "by it", "at it"] = ""
    then: Note = ""  # The condition that follows it, however it ends.
    then_rounds: Count = 0


class Effect(Changeable):
    name: Name  # A label, which does nothing.
    condition: Note = ""  # The id of one of the game's own, whose table says what it does.
    modifiers: dict[Key, Bonus] = Field(default_factory=dict, max_length=limits.ENTRIES)
    dice: dict[Key, Addend] = Field(default_factory=dict, max_length=limits.ENTRIES)
    edges: dict[Key, Edge] = Field(default_factory=dict, max_length=limits.ENTRIES)
    defences: list[Defence] = many()
    ongoing: list[Ongoing] = many()
    situational: list[Situational] = many()
    kinds: dict[Key, Key] = Field(default_factory=dict, max_length=limits.ENTRIES)  # Of bonus.
    grants: Annotated[str, Field(max_length=limits.ABILITY_LINE)] = ""  # An ability's line.
    stacked: Count = 0  # How many uses it holds, if it stacks.
    ending: Ending | None = None
    cannot_act: bool = False
    armed: Note = ""  # The ability that the next hit carries.
    # `rounds` falls as each round opens. At 0 the effect ends when the order reaches the rank
    # `at` which it began, or else with the round.
    rounds: Count | None = None
    at: Rank = many(200)
    turns: Count | None = None
    until: Until | None = None
    stance: bool = False  # It comes and goes without a word, and ends with the fight.
    source: Id | None = None
    dc: Count = 0  # Of a save that it forces later.
    weapon: Note = ""  # The one that it is on.
    cast_at: Count = 0  # The caster's level, if it is a spell that can be dispelled.
    traits: frozenset[Trait] = frozenset()

    is_passive: ClassVar[bool] = False

    @property
    def key(self) -> tuple[str, str]:
        """Effects with one key do not stack."""
        return self.condition, name_key(self.name)

    @property
    def strength(self) -> int:
        """How much it does, to compare with another of its name."""
        addends = [*self.dice.values(), *(each for tick in self.ongoing for each in tick.amount)]
        rolled = sum(abs(number) * (sides + 1 if sides else 2) // 2 for number, sides in addends)
        others = len(self.edges) + len(self.defences) + len(self.traits) + self.cannot_act
        others += len(self.situational) + bool(self.grants)
        return sum(map(abs, self.modifiers.values())) + rolled + others


class Passive(Effect):
    """What an ability gives for as long as it is on the sheet. A foe's is the GM's secret."""

    is_passive = True


class Condition(Effect):
    """A row of a game's table of conditions."""

    meaning: str = ""
    ours: bool = False  # What it does is a ruling, so a table may give it other numbers.
    replaces: str = ""  # One that does nothing while this holds.
    worsens_to: str = ""  # What a second dose gives.

    def given(self, **how: Any) -> Effect:
        """What a creature stores, to have this condition."""
        usual = {"until": self.until, "turns": self.turns, "ending": self.ending}
        return Effect(name=self.name, condition=self.condition, **usual | how)


def _with_ids(table: dict[str, Condition]) -> dict[str, Condition]:
    for key, row in table.items():
        row.condition = key
    return table


ConditionTable = Annotated[dict[str, Condition], AfterValidator(_with_ids)]


def in_force(effects: list[Effect]) -> list[Effect]:
    """Of several with one key, only the strongest holds, and of equals the newest."""
    if len({effect.name for effect in effects}) == len(effects):
        return effects
    strongest: dict[tuple[str, str], Effect] = {}
    for effect in effects:
        rival = strongest.get(key := effect.key)
        if not rival or effect.strength >= rival.strength:
            strongest[key] = effect
    return list(strongest.values())
