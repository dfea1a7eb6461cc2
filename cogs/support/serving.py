"""The way in for every interaction. Whatever happens, the person is told."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.actions.runtime.runner import Expired, Replayed
from bot.delivery.responder import DEFER_AFTER, subject
from bot.storage import profiles
from bot.storage.database import Unavailable
from bot.text.refusal import Refusal
from bot.views.cards import guide
from cogs.support.context import CommandContext
from cogs.support.services import Services

log = logging.getLogger(__name__)

Handler = Callable[[CommandContext], Awaitable[object]]
Choices = list[app_commands.Choice[str]]
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


async def serve(
    services: Services, interaction: discord.Interaction, handler: Handler, campaign: int = 0
) -> None:
    """For a command, a click or a form."""
    if interaction.id in services.seen:
        return
    services.seen[interaction.id] = True
    ctx, task = CommandContext(services, interaction, campaign), asyncio.current_task()
    assert task
    services.in_flight.add(task)
    try:
        await _handle(ctx, handler)
        if ctx.campaign and ctx.in_server and not ctx.is_guest:
            await _after_visit(ctx)
        await ctx.responder.finish()
    except (Replayed, Expired):
        pass
    except Exception:
        reference = secrets.token_hex(4)
        log.exception("Unexpected error in %s, reference %s", subject(interaction), reference)
        await ctx.reply(
            guide.note(
                "Sorry, something went wrong on my side. /log shows whether it counted. "
                f"If you report it, give the reference {reference}."
            )
        )
    finally:
        ctx.close()
        services.in_flight.discard(task)


async def _handle(ctx: CommandContext, handler: Handler) -> None:
    services = ctx.services
    if not ctx.is_guest:
        services.sender.observe(ctx.interaction)
    try:
        if services.closing:
            raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
        if await ctx.responder.is_alive():
            services.rates.count_command(ctx.user)
            await handler(ctx)
    except Refusal as refusal:
        await ctx.refuse(refusal)
    except Unavailable as trouble:
        log.warning("For %s, nothing was done: %s", subject(ctx.interaction), trouble)
        await ctx.reply(
            guide.note(f"{trouble} Nothing was changed. Try again, or tell the bot's host.")
        )


async def _after_visit(ctx: CommandContext) -> None:
    if ctx.responder.replied:
        await ctx.services.dispatcher.hand_over(ctx.campaign, ctx.user, ctx.responder)
    if not ctx.has_acted:  # An action notes it as it is committed.
        with suppress(Unavailable):
            await ctx.services.database.run(profiles.note_play, ctx.campaign, ctx.user)


def metered(complete: Autocomplete) -> Autocomplete:
    """Suggestions cannot be deferred, so late ones are not worked out."""

    async def within_limits(interaction: discord.Interaction, typed: str) -> Choices:
        command: Any = interaction.command
        services: Services = command.binding.services
        is_late = services.ages.observe(interaction.created_at) > DEFER_AFTER
        if is_late or not services.rates.allows_suggestion(interaction.user.id):
            return []
        try:
            return await complete(interaction, typed)
        except Exception:
            log.exception("Unexpected error in the suggestions for %s", subject(interaction))
            return []

    return within_limits
