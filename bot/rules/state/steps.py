"""What remains of an action, as data, so that it can wait for an answer and outlive a restart.

A step's `kind` is its stage. They are dataclasses since a forecast makes them by the million.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.state.ability import Line
from bot.rules.state.impact import Impact
from bot.rules.state.model import Count, Id, Note
from bot.rules.state.options import AttackOptions, UseOptions
from bot.text import limits

AttackResult = Literal["miss", "hit", "crit"]
Creatures = Annotated[list[Id], Field(max_length=limits.CHARACTERS + limits.COMBATANTS)]
UseStage = Literal["use", "pay", "cast", "take effect"]
StrikeStage = Literal["roll to hit", "offer reactions", "meet the guard", "harm", "follow through"]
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

    def then(self, *stages: UseStage) -> list["Step"]:
        what = self.user, self.name, self.line, self.item, self.targets, self.options
        return [Use(stage, *what) for stage in stages]


@dataclass(slots=True)
class AttackAction:
    """An Attack action. It becomes one step for each attacker, which makes that one's rolls."""

    kind: Literal["attack", "begin attack", "next roll"]
    attackers: Creatures
    targets: Creatures
    options: AttackOptions
    fallen: Creatures = field(default_factory=list)  # Targets who were down when they were chosen.
    together: bool = False  # Others attack with it.
    turn: Count = (
        0  # How many rolls come before its next, which says whose turn it is to be struck.
    )
    numbers: Annotated[list[Count], Field(max_length=limits.COMBATANTS)] = field(
        default_factory=list
    )


@dataclass(slots=True)
class Strike:
    """One attack roll, and what comes of it."""

    kind: StrikeStage
    attacker: Id
    target: Id
    options: AttackOptions
    ability: Use | None = None  # The one that makes it.
    result: AttackResult = "miss"
    hits_ac: int = 0  # The highest AC that the roll hits.
    crits_ac: int = 0  # The highest against which it is still a crit.
    form: Count = 0  # The target's, when it was struck.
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
class Answer:
    """Somebody's answer to a question."""

    kind: Literal["answer"]
    question: Id
    key: Note


Step: TypeAlias = Annotated[
    Use | AttackAction | Strike | Landing | Answer, Field(discriminator="kind")
]
Steps = Annotated[list[Step], Field(max_length=3 * limits.COMBATANTS)]
