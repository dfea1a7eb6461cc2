"""An intent is a function of a seat, with its arguments bound and a few facts about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from bot.rules.game import Game
from bot.rules.refusal import Stale
from bot.rules.scene import Authority
from bot.table.seat import Seat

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
class Intent:
    run: Callable[[Seat], None]
    gm: bool = False
    # keep: it can be undone. skip: it changes nothing. clear: nothing before it can be undone.
    undo: Literal["keep", "skip", "clear"] = "keep"
    prep: bool = False
    # A journal entry to read with the campaign: the newest undoable one, or an interaction's.
    entry: Literal["newest"] | int | None = None
    founds: Game | None = None  # It fills a new campaign of this game.

    def founding(self, game: Game) -> "Intent":
        return replace(self, founds=game)

    def until_play_moves(self, stamp: int) -> "Intent":
        """For a command that is kept for later, and must not land in another turn."""

        def run(seat: Seat) -> None:
            if seat.scene.waiting_on != stamp:
                raise Stale("Play has moved on since then. Give the command again.")
            self.run(seat)

        return replace(self, run=run)

    def reading(self, entry: int) -> "Intent":
        return replace(self, entry=entry)


def intent(
    *,
    gm: bool = False,
    undo: Literal["keep", "skip", "clear"] = "keep",
    prep: bool = False,
    entry: Literal["newest"] | None = None,
) -> Callable[[Callable[Concatenate[Seat, P], None]], Callable[P, Intent]]:
    """Calling the decorated function, without its seat, gives an Intent for the table to play."""

    def decorate(run: Callable[Concatenate[Seat, P], None]) -> Callable[P, Intent]:
        def bind(*args: P.args, **kwargs: P.kwargs) -> Intent:
            return Intent(lambda seat: run(seat, *args, **kwargs), gm, undo, prep, entry)

        return bind

    return decorate
