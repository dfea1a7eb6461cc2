"""A fight's stored state: the order, and what the table is waiting for."""

from typing import Generic, Literal

from pydantic import Field

from bot.rules.state.battlefield import Battlefield
from bot.rules.state.creature import C
from bot.rules.state.effect import Effect, Rank
from bot.rules.state.model import Changeable, Count, Id, Name, many
from bot.rules.state.prep import Squad
from bot.rules.state.steps import Steps
from bot.text import limits

Opening = Literal["initiative", "foes", "party", "reveal"]
# A lull follows a round after which nobody can act, so that rounds never run on by themselves.
# In "instants", the turns wait for the answers that the reveal has asked for.
Phase = Literal["setup", "foes", "party", "instants", "turns", "lull"]


class InitiativeSlot(Changeable):
    """One creature or one group in the order. Its members are all hidden, or none is."""

    members: list[Id] = many(limits.COMBATANTS)
    rank: Rank = many(200)  # The count, then its tie-breaks. Empty until it is rolled.
    acted: bool = False
    delayed: bool = False
    turn: Id | None = None  # The stamp of its turn, while that is open.
    # Everyone's stances as its hidden turn opened, since play goes on and may end them.
    faced: dict[Id, list[Effect]] = Field(default_factory=dict)


def standing_of(rank: list[int]) -> list[int]:
    """A sort key. The closing 0 lets a negative tie-break mean "just after"."""
    return [*rank, 0] if rank else [-limits.NUMBER]


class Paused(Changeable):
    """The rest of an action, which waits until a question is answered."""

    question: Id
    steps: Steps = Field(default_factory=list)


class Combat(Changeable, Generic[C]):
    id: Id = 0
    channel: Id = 0
    round: Count = 0
    phase: Phase = "setup"
    stamp: Id = 0  # Names the present wait, so that a click from another is recognised.
    steps: list[Opening] = many()  # What is still to come before this round's turns.
    battlefield: Battlefield | None = None
    sustained: bool = False  # Something may hang on a creature: a hold, a summons, concentration.
    paused: list[Paused] = many(limits.COMBATANTS)
    auto_turn: Id = 0  # The stamp of a turn that tactics are to finish, once an answer has come.
    order: list[InitiativeSlot] = many(limits.COMBATANTS)
    waves: list[Squad[C]] = many(limits.COMBATANTS)  # Still to come. Only a GM knows of them.
    left: list[Id] = many(limits.CHARACTERS)  # Heroes who walked out of it.
    # The kind of each foe in sight who was taken out of it, and whether it was down by then.
    removed: list[tuple[Name, bool]] = many(limits.COMBATANTS)
    # Those whose turns tactics have played since anybody's last tap. None is played twice.
    unattended: list[Id] = many(limits.COMBATANTS)

    @property
    def members(self) -> list[int]:
        return [member for slot in self.order for member in slot.members]

    @property
    def current(self) -> InitiativeSlot | None:
        stamp = self.stamp
        for slot in self.order:
            if slot.turn == stamp:
                return slot
        return None

    @property
    def declaring(self) -> bool:
        return self.phase in ("foes", "party")

    @property
    def foes_to_come(self) -> bool:
        return any(wave.role != "ally" for wave in self.waves)

    def slot_of(self, creature: int) -> InitiativeSlot | None:
        for slot in self.order:
            if creature in slot.members:
                return slot
        return None

    def sort(self) -> None:
        self.order.sort(key=lambda slot: standing_of(slot.rank), reverse=True)
