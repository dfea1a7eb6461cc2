"""What remains of an action, as data, so that it can wait for an answer and outlive a restart.

A step's `kind` is its stage. They are dataclasses since a forecast makes them by the million.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.state.ability import Line
from bot.rules.state.impact import Impact
from bot.rules.state.model import Count, Id, Name, Note
from bot.rules.state.options import AttackOptions, UseOptions
from bot.text import limits

AttackResult = Literal["miss", "hit", "crit"]
Creatures = Annotated[list[Id], Field(max_length=limits.CHARACTERS + limits.COMBATANTS)]
_Aims = Annotated[list[tuple[Id, Note, bool]], Field(max_length=2 * limits.COMBATANTS)]
RollNumbers = Annotated[list[Count], Field(max_length=limits.COMBATANTS)]
Tags = Annotated[list[Note], Field(max_length=4 * limits.EFFECTS)]
UseStage = Literal["use", "pay", "cast", "take effect", "aim part"]
StrikeStage = Literal[
    "roll to hit",
    "offer reactions",
    "call allies",
    "take the hit",
    "meet the guard",
    "harm",
    "follow through",
]
# A GM who types a command may act out of turn. Any other rule takes an explicit override.
# An action that was allowed as it began is "settled" when it goes on, or is played again.
Authority = Literal["player", "gm", "override", "settled"]
PLAINLY = UseOptions()


@dataclass(slots=True)
class Use:
    """One use of an ability, a spell, an item or Bloodcraft."""

    kind: UseStage
    user: Id
    name: Note
    line: Line = ""  # For when it is on no sheet, or has left it. The game's own powers have none.
    item: bool = False
    targets: Creatures = field(default_factory=list)
    options: UseOptions = field(default_factory=lambda: PLAINLY)
    zone: Note = ""  # The one that its area fills.
    part: Count = 0  # Which of its line's parts, from 0.
    seen: bool = False  # Foes have had their chance to react to it.

    def then(self, *stages: UseStage) -> list["Step"]:
        what = (
            self.user,
            self.name,
            self.line,
            self.item,
            self.targets,
            self.options,
            self.zone,
            self.part,
        )
        return [Use(stage, *what) for stage in stages]


@dataclass(slots=True)
class AttackAction:
    """An Attack action. It becomes one step for each attacker, which makes that one's rolls."""

    kind: Literal["attack", "begin attack", "next roll"]
    attackers: Creatures
    targets: Creatures
    options: AttackOptions
    fallen: Creatures = field(default_factory=list)  # Targets who were down or out when chosen.
    together: bool = False  # Others attack with it.
    turn: Count = 0  # How many rolls come before its next, which says whom that strikes.
    numbers: RollNumbers = field(default_factory=list)
    was_able: bool = False  # As it was planned. If it is so no longer, its share lapses.
    arrived: bool = False  # It has made its move.


@dataclass(slots=True)
class Strike:
    """One attack roll, and what comes of it."""

    kind: StrikeStage
    attacker: Id
    target: Id
    options: AttackOptions
    ability: Use | None = None  # The one that makes it.
    was_able: bool = False  # As it was planned. If its attacker is so no longer, it lapses.
    result: AttackResult = "miss"
    hits_ac: int = 0  # The highest AC that the roll hits.
    crits_ac: int = 0  # The highest against which it is still a crit.
    form: Count = 0  # The target's, when it was struck.
    attacker_form: Count = 0
    allies_called: bool = False
    guardian: Id = 0  # Who is about to take the hit in its place.
    how: Tags = field(default_factory=list)  # Such as with advantage.
    tags: Tags = field(default_factory=list)  # The target's as it was struck, if any test asks.
    reaction: Note = ""  # The one that the target will take once it has been hurt.

    def then(self, stage: StrikeStage) -> "Strike":
        self.kind = stage
        return self

    def against(self, ac: int) -> AttackResult:
        """What the same dice come to against another AC."""
        if ac > self.hits_ac:
            return "miss"
        return "hit" if self.result == "crit" and ac > self.crits_ac else self.result


@dataclass(slots=True)
class Landing:
    """An impact on its way to one target."""

    kind: Literal["save", "land"]
    target: Id
    impact: Impact
    passed: bool = False


@dataclass(slots=True)
class Act:
    """One of a game's named actions."""

    kind: Literal["act"]
    actor: Id
    name: Note
    targets: Creatures
    activity: Note = ""


@dataclass(slots=True)
class Heading:
    """Where a creature means to go: to a zone, up to a foe, or with neither clear of its foes."""

    kind: Literal["set out"]
    mover: Id
    zone: Note = ""
    foe: Id = 0
    careful: bool = False  # It takes the action that draws no opportunity attack.
    together: bool = False  # Others go too, and it stays behind if it cannot.


@dataclass(slots=True)
class Move:
    """Crossing the battlefield, and what it is done for."""

    kind: Literal["move", "enter"]
    mover: Id
    moves: Count
    path: Annotated[list[Name], Field(max_length=limits.ZONES)]
    engages: Creatures = field(default_factory=list)
    leaves: Creatures = field(default_factory=list)
    purpose: Use | AttackAction | Act | None = None
    authority: Authority = "player"  # By which its purpose is judged, even after a pause.
    # As it set out: its zone, its form, and each target with its zone and whether it stood.
    start: Note = ""
    form: Count = 0
    aims: _Aims = field(default_factory=list)


@dataclass(slots=True)
class Chance:
    """A chance of an opportunity attack."""

    kind: Literal["chance"]
    foe: Id
    mover: Id


@dataclass(slots=True)
class Moment:
    """What works by itself as a creature's turn starts or ends, or after anyone is harmed."""

    kind: Literal["fight start", "turn start", "turn end", "after harm"]
    who: Id = 0


@dataclass(slots=True)
class Cue:
    """Something has happened to which these creatures may react, each in turn."""

    kind: Literal["cue"]
    event: Note
    owners: Creatures
    other: Id  # Whoever attacks or casts, or is attacked by the owner.
    strike: Strike | None = None
    waiting: Strike | Use | None = None  # What goes on afterwards, unless they stop it.


@dataclass(slots=True)
class Answer:
    """Somebody's answer to a question."""

    kind: Literal["answer"]
    question: Id
    key: Note


Step: TypeAlias = Annotated[
    Use | AttackAction | Strike | Landing | Act | Heading | Move | Chance | Moment | Cue | Answer,
    Field(discriminator="kind"),
]
Steps = Annotated[list[Step], Field(max_length=4 * limits.COMBATANTS)]
