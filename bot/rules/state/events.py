"""What happened, and who may know it. Events are stored in the journal."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from bot.rules.dice.rolling import Result
from bot.rules.state.model import Model, renamed
from bot.rules.state.options import AttackOptions

# table:  everyone.
# gm:     the GMs, who are sent it.
# screen: the GMs, when they look or when they are the ones acting.
# actor:  whoever acted, and the GMs when they look.
# secret: whoever acted, and the GMs, who are sent it.
Audience = Literal["table", "gm", "screen", "actor", "secret"]


Outcome = Literal["miss", "hit", "crit"]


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


class Event(Model):
    words: Words = Field(default_factory=list)
    audience: Audience = "table"
    sealed: bool = False  # Part of a secret roll, which Reveal makes public.
    gathered: bool = False  # Shown in a request's one message, and not by itself.


class Said(Event):
    kind: Literal["said"]
    gauges: list[Gauge] = Field(default_factory=list)
    style: Literal["plain", "heading", "aside", "grave"] = "plain"


class Rolled(Event):
    """A sum of dice and modifiers. When `masked`, the terms are only those the table can see."""

    kind: Literal["rolled"]
    terms: list[Term]
    total: int
    against: str = ""
    outcome: str = ""
    passed: bool | None = None
    masked: bool = False
    notes: list[str] = Field(default_factory=list)
    style: Literal["plain", "brief", "aside"] = "plain"


class PoolRolled(Event):
    """A pool of d6. `extra` holds other dice rolled beside it."""

    kind: Literal["pool"]
    sources: list[Term] = Field(default_factory=list)
    faces: list[int] = Field(default_factory=list)
    bought: list[int] = Field(default_factory=list)
    extra: list[Term] = Field(default_factory=list)
    lowest: int = 0
    successes: int
    need: int
    outcome: str
    passed: bool
    notes: list[str] = Field(default_factory=list)


class DiceRolled(Event):
    kind: Literal["dice"]
    results: list[Result]


class Asked(Event):
    """A choice was opened, or is offered again."""

    kind: Literal["asked"]
    choice: int


class Revealed(Event):
    """Secrets became public: a round's picks, or the journal entry of a secret roll."""

    kind: Literal["revealed"]
    entry: int | None = None


class Waiting(Event):
    """Play has stopped for somebody: a turn, or a phase of declarations."""

    kind: Literal["waiting"]
    stamp: int


class Requested(Event):
    """The GM asked the party to roll, or the last of them has."""

    kind: Literal["requested"]
    request: int


class AttackRoll(Model):
    attacker: int
    target: int
    number: int = 0
    drawn: list[tuple[int, int]] = Field(default_factory=list)
    outcome: Outcome = "miss"
    forced: bool = False


class Attacked(Event):
    """All that is needed to remake an attack with the same dice and another outcome."""

    kind: Literal["attacked"]
    strike: AttackOptions
    swings: list[AttackRoll]


AnyEvent: TypeAlias = Annotated[
    Said | Rolled | PoolRolled | DiceRolled | Asked | Revealed | Waiting | Requested | Attacked,
    Field(discriminator="kind"),
]


class NameSnapshot(NamedTuple):
    """A creature as it was called when the events happened."""

    name: str
    player: int | None


class Record(Model):
    """One action's events. They name creatures by id, and `names` says who those were."""

    events: list[AnyEvent] = Field(default_factory=list)
    action: str = ""  # As notices name it. Empty in the entries of format 1.
    names: dict[int, NameSnapshot] = renamed("names", "cast", default_factory=dict)
    rolled: bool = False

    def seen(self, *, gm: bool = False, actor: bool = False) -> "Record":
        """The part that a viewer may know."""
        allowed = ("table", "actor", "secret") if actor else ("table",)
        return self.only([event for event in self.events if gm or event.audience in allowed])

    def only(self, events: Sequence[AnyEvent]) -> "Record":
        return Record(events=list(events), names=self.names, rolled=self.rolled)
