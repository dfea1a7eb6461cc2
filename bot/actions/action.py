"""An intent is a function of a seat, with its arguments bound and a few facts about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from bot.actions.member import Member
from bot.rules.engine.game import Game
from bot.rules.engine.recorder import Authority
from bot.text.refusal import Stale

P = ParamSpec("P")


class Origin(NamedTuple):
    """Who is asking, and from where. The bot's own actions have no user."""

    campaign: int
    user: int | None
    interaction: int
    channel: int = 0
    guild: int = 0
    authority: Authority = "gm"  # What a GM would have. Anyone else has a player's.


@dataclass(frozen=True)
class Action:
    run: Callable[[Member], None]
    gm: bool = False
    # keep: it can be undone. skip: it changes nothing. clear: nothing before it can be undone.
    undo: Literal["keep", "skip", "clear"] = "keep"
    prep: bool = False
    # A journal entry to read with the campaign: the newest undoable one, or an interaction's.
    entry: Literal["newest"] | int | None = None
    founds: Game | None = None  # It fills a new campaign of this game.

    def founding(self, game: Game) -> "Action":
        return replace(self, founds=game)

    def until_play_moves(self, stamp: int) -> "Action":
        """For a command that is kept for later, and must not land in another turn."""

        def run(member: Member) -> None:
            if member.scene.waiting_on != stamp:
                raise Stale("Play has moved on since then. Give the command again.")
            self.run(member)

        return replace(self, run=run)

    def reading(self, entry: int) -> "Action":
        return replace(self, entry=entry)


def intent(
    *,
    gm: bool = False,
    undo: Literal["keep", "skip", "clear"] = "keep",
    prep: bool = False,
    entry: Literal["newest"] | None = None,
) -> Callable[[Callable[Concatenate[Member, P], None]], Callable[P, Action]]:
    """Calling the decorated function, without its seat, gives an Intent for the table to play."""

    def decorate(run: Callable[Concatenate[Member, P], None]) -> Callable[P, Action]:
        def bind(*args: P.args, **kwargs: P.kwargs) -> Action:
            return Action(lambda member: run(member, *args, **kwargs), gm, undo, prep, entry)

        return bind

    return decorate
