"""`/gm forecast`, and the buttons on its result."""

import asyncio
import itertools
import time
from contextlib import suppress
from functools import partial

from bot.actions.core.entropy import stamp
from bot.actions.core.forecast_batch import play_batch
from bot.actions.prep import forecasting
from bot.actions.prep.forecasting import Matchup, Question
from bot.rules.autoplay.tally import Tally
from bot.text.refusal import Refusal
from bot.views.cards import forecast as view
from bot.views.kit import chart
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import GM

MOST_SECONDS = 10.0
_BATCH_SECONDS = 0.2  # The longest that anyone else's job waits behind a forecast.
_BETWEEN_EDITS = 1.5


class Forecast(BaseCog):
    @slash(
        GM,
        encounter=("An encounter of yours, or a ready-made one", options.ENCOUNTER),
        foes=("Saved foes, such as Troll, 4 Goblin", options.FOE._replace(is_list=True)),
    )
    async def forecast(
        self, ctx: CommandContext, encounter: str | None = None, foes: str | None = None
    ) -> None:
        """How a fight is likely to go. With no options, the one that is on"""
        await _show(ctx, await ctx.read(lambda member: forecasting.ask(member, encounter, foes)))

    @control("forecast")
    async def change(self, ctx: CommandContext, encounter: str, foes: str, change: int) -> None:
        question = Question(encounter, foes, change)
        await _show(ctx, await ctx.read(lambda member: forecasting.matchup(member, question)))

    @control("fight")
    async def start(
        self,
        ctx: CommandContext,
        encounter: str,
        foes: str,
        change: int,
        tag: str,
        layout: str = "",
    ) -> None:
        await ctx.act(forecasting.start, Question(encounter, foes, change, layout), tag)


async def _show(ctx: CommandContext, matchup: Matchup) -> None:
    tally, why = Tally(), ""
    await ctx.responder.revise(view.progress(matchup, tally))
    try:
        await _play(ctx, matchup, tally)
    except Refusal as refusal:
        why = str(refusal)
    if not tally.fights:
        why = why or f"Not one fight was finished in {MOST_SECONDS:g} seconds. Try fewer foes."
        await ctx.responder.revise(view.failure(ctx.campaign, matchup, why))
        return
    picture = None if why else await drawn(ctx, tally)
    if not why and not tally.is_sure:
        why = f"It stopped at {MOST_SECONDS:g} seconds."
    await ctx.responder.revise(view.result(ctx.campaign, matchup, tally, picture, why))


async def drawn(ctx: CommandContext, tally: Tally) -> bytes | None:
    if ctx.responder.files and (bars := view.bars(tally)):
        with suppress(Refusal):  # The figures stand without it.
            return await ctx.work(partial(chart.drawn, bars))
    return None


async def _play(ctx: CommandContext, matchup: Matchup, tally: Tally) -> None:
    """Add fights to the tally until it is sure or the time is up, and show it as it grows."""
    jobs = (
        partial(play_batch, matchup.game, matchup.rows, seed, _BATCH_SECONDS)
        for seed in itertools.count(stamp())
    )
    until, next_edit = time.perf_counter() + MOST_SECONDS, 0.0
    async with ctx.services.workers.batches(ctx.user, jobs) as batches:
        while (left := until - time.perf_counter()) > 0:
            try:
                tally.add(await asyncio.wait_for(anext(batches), left))
            except TimeoutError:
                return
            if tally.is_sure:
                return
            if time.perf_counter() >= next_edit:
                await ctx.responder.revise(view.progress(matchup, tally))
                next_edit = time.perf_counter() + _BETWEEN_EDITS
