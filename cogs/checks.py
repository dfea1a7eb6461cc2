"""`/check`, `/save`, the GM's requests, and the buttons that follow a roll."""

from bot.rules.model import Edge, Secret
from bot.rules.options import Attempt
from bot.rules.refusal import Stale
from bot.table.intent import Intent
from bot.table.intents import history, rolling
from bot.views import questions
from cogs import options
from cogs.base import Topic, control, slash
from cogs.call import Call

SAVE = ("A KING stat, or Fortitude, Reflex, Will or Vital", options.topic("save"))


def _chosen(call: Call) -> tuple[int, str]:
    stamp, key = call.values[0].split(" ", 1)
    return int(stamp), key


class Checks(Topic):
    @slash()
    async def check(
        self,
        call: Call,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        activity: str | None = None,
        who: str | None = None,
        secret: Secret | None = None,
        note: str | None = None,
    ) -> None:
        """Roll a check"""
        attempt = Attempt.typed(
            stat=stat,
            difficulty=difficulty,
            edge=edge,
            bonus=bonus,
            activity=activity,
            secret=secret,
            note=note,
        )
        await call.act(rolling.attempt(attempt, who))

    @slash(stat=SAVE)
    async def save(
        self,
        call: Call,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        who: str | None = None,
        secret: Secret | None = None,
        note: str | None = None,
    ) -> None:
        """Roll a saving throw"""
        attempt = Attempt.typed(
            kind="save",
            stat=stat,
            difficulty=difficulty,
            edge=edge,
            bonus=bonus,
            secret=secret,
            note=note,
        )
        await call.act(rolling.attempt(attempt, who))

    @control("answer")
    async def answer(self, call: Call, stamp: int, key: str) -> None:
        await self._gathered(call, rolling.answer(stamp, key), in_place=False)

    @control("answers")
    async def answer_from_menu(self, call: Call) -> None:
        await self.answer(call, *_chosen(call))

    @control("gather")
    async def answer_on_request(self, call: Call, stamp: int, key: str) -> None:
        await self._gathered(call, rolling.answer(stamp, key), in_place=True)

    @control("gathers")
    async def answer_from_requests_menu(self, call: Call) -> None:
        await self.answer_on_request(call, *_chosen(call))

    @control("request")
    async def roll_requested(self, call: Call, stamp: int) -> None:
        await self._gathered(call, rolling.roll_requested(stamp), in_place=True)

    async def _gathered(self, call: Call, intent: Intent, *, in_place: bool) -> None:
        """A roll that belongs to a request changes that request's one message."""
        done = await call.commit(intent)
        gathering = done.known().request(done.request) if done.request else None
        clicked = call.interaction.message
        if not gathering:
            await call.announce(done)
            return
        card = questions.request(call.campaign, done.known(), gathering)
        if in_place and call.in_server and clicked and not clicked.flags.ephemeral:
            await call.announce(done, update=card)
        else:  # Answered elsewhere, so the table needs the news in a fresh message.
            call.replies.public[:0] = [card] * (not gathering.secret)
            await call.announce(done)

    @control("results")
    async def results(self, call: Call, stamp: int) -> None:
        seat = await call.look()
        seat.require_gm("see those results")
        if not (gathering := seat.known.request(stamp)):
            raise Stale("That request is closed. /log has its results.")
        await call.reply(questions.request(call.campaign, seat.known, gathering))

    @control("unseal")
    async def reveal_requested(self, call: Call, stamp: int) -> None:
        await call.act(rolling.reveal_requested(stamp))

    @control("reveal")
    async def reveal(self, call: Call, interaction: int) -> None:
        await call.act(history.reveal().reading(interaction))
