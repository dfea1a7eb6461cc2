"""All that one action recorded: a journal entry's content."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field

from bot.rules.state.events import (
    Asked,
    Attacked,
    DiceRolled,
    Event,
    Happened,
    PoolRolled,
    Requested,
    Revealed,
    Rolled,
    Said,
    Suggested,
    Waiting,
)
from bot.rules.state.facts import AnyFact, Died, Fact, Fell, FightEnded, ItemMoved, TimerTicked
from bot.rules.state.model import Model

_RETOLD = 5


class NameSnapshot(NamedTuple):
    """A creature as it was called when the events happened."""

    name: str
    player: int | None


class Restored(Event):
    """An action was undone or redone. `retold` is the start of what it did."""

    kind: Literal["restored"] = "restored"
    way: Literal["undo", "redo"]
    by: int
    entry: int
    retold: "Record"


AnyEvent: TypeAlias = Annotated[
    Said | Rolled | PoolRolled | DiceRolled | Asked | Revealed | Waiting | Requested | Attacked
    | Happened | Suggested | Restored | FightEnded | ItemMoved | AnyFact,
    Field(discriminator="kind"),
]  # fmt: skip


class Record(Model):
    """One action's events. They name creatures by id, and `names` says who those were."""

    action: str = ""  # As notices name it. The oldest entries have none.
    events: list[AnyEvent] = Field(default_factory=list)
    names: dict[int, NameSnapshot] = Field(default_factory=dict)
    rolled: bool = False

    @property
    def told_something(self) -> bool:
        """Whether anyone learned what an undo cannot take back: dice, a fall, or a secret."""
        return self.rolled or any(
            isinstance(event, Revealed | Fell | Died | TimerTicked) for event in self.events
        )

    def seen(self, *, gm: bool = False, actor: bool = False) -> Self:
        """The part that a viewer may know."""
        allowed = ("table", "actor", "secret") if actor else ("table",)
        return self.only([event for event in self.events if gm or event.audience in allowed])

    def only(self, events: Sequence[AnyEvent]) -> Self:
        return self.model_copy(update={"events": list(events)})

    def brief(self) -> Self:
        """Its first few events, with only the names that they use."""
        told = [
            event
            for event in self.events
            if event.words or isinstance(event, Fact | Happened | FightEnded)
        ]
        more = [Said(words=["And more."])] if told[_RETOLD + 1 :] else told[_RETOLD:]
        brief = self.only([*told[:_RETOLD], *more])
        brief.names = self.names_in(brief.events)
        return brief

    def names_in(self, events: Sequence[AnyEvent]) -> dict[int, NameSnapshot]:
        used = (each for event in events for each in (*event.subjects, *event.words))
        return {each: self.names[each] for each in used if isinstance(each, int)}


Restored.model_rebuild()
