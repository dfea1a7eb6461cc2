"""Rolls, questions and remarks, and who may know them. Events are stored in the journal."""

from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from bot.rules.dice.rolling import Result
from bot.rules.dice.source import Faces
from bot.rules.state.model import Changeable, Model
from bot.rules.state.steps import AttackResult, Steps

# table:  everyone.
# gm:     the GMs, who are sent it.
# screen: the GMs, when they look or when they are the ones acting.
# actor:  whoever acted, and the GMs when they look.
# secret: whoever acted, and the GMs, who are sent it.
Audience = Literal["table", "gm", "screen", "actor", "secret"]


Style = Literal["plain", "heading", "aside", "grave"]
# What a roll was for. Initiative, damage and tables have none.
Purpose = Literal["", "attack", "save", "check"]


class Person(Model):
    user: int


# Plain words, a creature's id, or a person. Names are looked up when it is shown.
Words: TypeAlias = list[str | int | Person]


class Gauge(NamedTuple):
    name: str
    value: int
    most: int | None = None


class Term(NamedTuple):
    """One number in a roll. With `sides` it was rolled, and `faces` are the dice."""

    label: str
    value: int
    sides: int = 0
    faces: tuple[int, ...] = ()


class Event(Changeable):
    kind: str
    # The creatures that it is about, by id. A group is its first member's id, negated.
    subjects: list[int] = Field(default_factory=list)
    words: Words = Field(default_factory=list)
    audience: Audience = "table"
    cause: int = 0  # Within an action, the events of one attack or one use share this number.
    sealed: bool = False  # Part of a secret roll, which Reveal makes public.
    gathered: bool = False  # Shown in a request's one message, and not by itself.

    @model_serializer(mode="wrap")
    def _with_kind(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Defaults are not stored, but an event cannot be read without its kind."""
        return {"kind": self.kind, **serialize(self)}


class Said(Event):
    """Colour, advice and headings. What a program may need to know is a fact instead."""

    kind: Literal["said"] = "said"
    gauges: list[Gauge] = Field(default_factory=list)
    style: Style = "plain"


class Happened(Event):
    """A fact that needs no shape of its own. `what` is its key in `data/sentences.toml`."""

    kind: Literal["happened"] = "happened"
    what: str
    values: dict[str, int | str] = Field(default_factory=dict)


class Rolled(Event):
    """A sum of dice and modifiers. When `masked`, the terms are only those the table can see."""

    kind: Literal["rolled"] = "rolled"
    terms: list[Term]
    total: int
    against: str = ""
    outcome: str = ""
    passed: bool | None = None
    purpose: Purpose = ""
    label: str = ""  # The test's name, or an attack's weapon.
    target: int = 0
    result: AttackResult | None = None  # Of an attack, or of the roll that confirms its crit.
    masked: bool = False
    notes: list[str] = Field(default_factory=list)
    style: Literal["plain", "brief", "aside"] = "plain"


class PoolRolled(Event):
    """A pool of d6. `extra` holds other dice rolled beside it."""

    kind: Literal["pool"] = "pool"
    sources: list[Term] = Field(default_factory=list)
    faces: list[int] = Field(default_factory=list)
    bought: list[int] = Field(default_factory=list)
    extra: list[Term] = Field(default_factory=list)
    lowest: int = 0
    successes: int
    need: int
    outcome: str
    passed: bool
    purpose: Purpose = ""
    label: str = ""
    notes: list[str] = Field(default_factory=list)


class DiceRolled(Event):
    kind: Literal["dice"] = "dice"
    results: list[Result]


class Asked(Event):
    """A choice was opened, or is offered again."""

    kind: Literal["asked"] = "asked"
    choice: int


class Revealed(Event):
    """Secrets became public: a round's picks, or the journal entry of a secret roll."""

    kind: Literal["revealed"] = "revealed"
    entry: int | None = None


class Waiting(Event):
    """Play has stopped for somebody: a turn, or a phase of declarations."""

    kind: Literal["waiting"] = "waiting"
    stamp: int


class Requested(Event):
    """The GM asked the party to roll, or the last of them has."""

    kind: Literal["requested"] = "requested"
    request: int


class Suggested(Event):
    """A remark with a button for the likely next step: a control's verb and its arguments."""

    kind: Literal["suggested"] = "suggested"
    label: str
    verb: str
    args: list[int | str] = Field(default_factory=list)


class AttackRoll(Changeable):
    attacker: int
    target: int
    drawn: Faces = Field(default_factory=list)  # Every die from this roll until the next.
    outcome: AttackResult = "miss"
    forced: bool = False


class Attacked(Event):
    """All that is needed to play an action's attacks again, with the same dice."""

    kind: Literal["attacked"] = "attacked"
    steps: Steps = Field(default_factory=list)  # Those that began it. An older attack has none.
    rolls: list[AttackRoll]
    paid: Faces = Field(default_factory=list)  # The dice that came before the first roll.
