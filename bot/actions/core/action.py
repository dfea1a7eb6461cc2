"""An action is a function of a member. `@action` records its name, and who may take it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeAlias, TypeVar

from bot.actions.core.journal_changes import JournalChange
from bot.actions.core.member import Member
from bot.rules.engine.core.game import Game
from bot.rules.state.steps import Authority
from bot.text.refusal import Stale

P = ParamSpec("P")
# Most actions change only the scene. The few that change the journal as well return how.
ActionFunction: TypeAlias = Callable[Concatenate[Member, P], JournalChange | None]
F = TypeVar("F", bound=Callable[..., JournalChange | None])

# keep: it can be undone. skip: it changes nothing. clear: nothing before it can be undone.
Undo = Literal["keep", "skip", "clear"]


class Origin(NamedTuple):
    """Who is asking, and from where. The bot's own actions have no user."""

    campaign: int
    user: int | None
    interaction: int
    channel: int = 0
    guild: int = 0
    authority: Authority = "gm"  # What a GM would have. Anyone else has a player's.


class ActionKind(NamedTuple):
    name: str  # For the journal, and for undo's notices.
    gm_only: bool
    undo: Undo


_KINDS: dict[object, ActionKind] = {}


def action(name: str, *, gm: bool = False, undo: Undo = "keep") -> Callable[[F], F]:
    """Registers a function as an action, and leaves it as it is."""

    def register(function: F) -> F:
        _KINDS[function] = ActionKind(name, gm, undo)
        return function

    return register


class Founding(NamedTuple):
    """A new campaign takes the channel, if `may_replace` raises nothing for the one there."""

    game: Game
    may_replace: Callable[[Member], None]


@dataclass(frozen=True)
class Action:
    """An action function with its arguments, ready for the ActionRunner."""

    kind: ActionKind
    run: Callable[[Member], JournalChange | None]
    founds: Founding | None = None

    @staticmethod
    def of(function: ActionFunction[P], /, *args: P.args, **kwargs: P.kwargs) -> "Action":
        return Action(_KINDS[function], lambda member: function(member, *args, **kwargs))

    def founding(self, game: Game, may_replace: Callable[[Member], None]) -> "Action":
        return replace(self, founds=Founding(game, may_replace))

    def until_play_moves(self, stamp: int) -> "Action":
        """For a command that is kept for later, and must not land in another turn."""

        def run(member: Member) -> JournalChange | None:
            if member.scene.waiting_on != stamp:
                raise Stale("Play has moved on since then. Give the command again.")
            return self.run(member)

        return replace(self, run=run)
