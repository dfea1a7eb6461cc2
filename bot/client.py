"""The Discord client: it builds the services, hands them to the cogs, and winds down."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.runtime.runner import ActionRunner
from bot.delivery import command_sync, permissions
from bot.delivery.errors import TROUBLE
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.responder import subject
from bot.rules.dice.source import Dice
from bot.storage.database import Database
from bot.text.refusal import Refusal
from cogs.clock import Clock
from cogs.controls import Controls
from cogs.registry import COGS
from cogs.support.context import CommandContext
from cogs.support.services import Pace as Pace
from cogs.support.services import Services
from cogs.support.serving import serve

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 8  # Docker kills a container 10 seconds after asking it to stop.


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Kingsblood(commands.AutoShardedBot):
    def __init__(self, store: Database, dice: Dice, pace: Pace) -> None:
        limiter = RateLimiter(pace.requests_per_second)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_ratelimit_timeout=30,
            http_trace=limiter.window.tracing(),
        )
        self.services = Services(self, ActionRunner(store, dice, _now), limiter, pace)
        self.tree.error(self._on_command_error)

    async def add_cogs(self) -> None:
        cogs = [cog(self.services) for cog in COGS]
        for cog in (*cogs, Controls(self.services, cogs), Clock(self.services, self)):
            await self.add_cog(cog)
        app = self.application
        if app and app.guild_integration_config and not app.user_integration_config:
            # Its host has turned user installs off, and a command may not claim what the app lacks.
            for command in self.tree.get_commands():
                if command.allowed_installs and command.allowed_installs.user:
                    command.allowed_installs = command.allowed_contexts = None

    async def setup_hook(self) -> None:
        await self.add_cogs()
        self.services.command_ids = await command_sync.sync(self.tree)
        await self.services.dispatcher.resume()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Our commands answer their own errors, so this is one that never reached them."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("An error was not answered", exc_info=error)
            return
        cause = type(error).__name__
        log.warning("Discord's form of %s differs from ours (%s).", subject(interaction), cause)

        async def refuse(ctx: CommandContext) -> None:
            raise Refusal(
                "I do not know that command in that form, so nothing was done. Restart Discord "
                "to refresh its list. If it goes on, ask the bot's host to run kingsblood doctor."
            )

        if interaction.type is discord.InteractionType.application_command:
            await serve(self.services, interaction, refuse)
        else:
            with suppress(*TROUBLE):
                await interaction.response.autocomplete([])

    async def on_ready(self) -> None:
        invite = permissions.invite(self.application_id or 0)
        log.info("Connected. Invite the bot to a server with %s", invite)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.services.sender.refusals.forget(thread.id)

    async def drain(self) -> None:
        """Take no more actions, and finish those in flight, their DMs and their tracker edits."""
        services = self.services
        services.closing = True
        services.workers.interrupt()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while services.busy:
                    await asyncio.wait(services.busy)
        for task in services.busy:  # What they had yet to send stays in the outbox.
            task.cancel()
