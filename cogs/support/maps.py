"""Sending the map of a battlefield."""

import logging
from functools import partial

from bot.rules.engine.player_view import PlayerView
from bot.text.refusal import Refusal
from bot.views.cards import map as map_card
from bot.views.kit.card import Card
from bot.views.kit.map import drawn
from bot.workers.process import JobFailed, Limits
from cogs.support.context import CommandContext

log = logging.getLogger(__name__)

_LIMITS = Limits(megabytes=250)


async def send(ctx: CommandContext, view: PlayerView) -> None:
    await ctx.reply(await card(ctx, view))


async def card(ctx: CommandContext, view: PlayerView) -> Card:
    """The picture, or its words where it cannot be drawn."""
    picture = None
    try:
        picture = await ctx.work(partial(drawn, map_card.plan(view)), _LIMITS)
    except (Refusal, JobFailed) as trouble:  # Its text may quote a name, so it is not logged.
        log.warning("A map was not drawn in channel %d: %s", ctx.channel, type(trouble).__name__)
    return map_card.card(view, picture)
