"""The Discord client: it builds the services, hands them to the cogs, and winds down."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.runner import ActionRunner
from bot.delivery.announcer import Announcer
from bot.delivery.permissions import NEEDED
from bot.delivery.sender import RateLimiter, Sender
from bot.delivery.trackers import Trackers
from bot.rules.dice.source import Dice
from bot.storage import database
from bot.storage.database import Database
from cogs.clock import Clock
from cogs.context import Services
from cogs.controls import Controls
from cogs.registry import COGS

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 8  # Docker kills a container 10 seconds after asking it to stop.


@dataclass(frozen=True)
class Pace:
    tracker_delay: float = 1.0  # Actions this close together share one edit.
    requests_per_second: float = 40  # Of Discord's 50.


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Kingsblood(commands.AutoShardedBot):
    def __init__(self, store: Database, dice: Dice, pace: Pace) -> None:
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
        )
        sender = Sender(self, RateLimiter(pace.requests_per_second))
        trackers = Trackers(store, sender, pace.tracker_delay)
        runner = ActionRunner(store, dice, _now)
        self.services = Services(
            store, runner, sender, trackers, Announcer(store, sender, trackers)
        )

    async def setup_hook(self) -> None:
        cogs = [cog(self.services) for cog in COGS]
        for cog in (*cogs, Controls(self.services, cogs), Clock(self.services, self)):
            await self.add_cog(cog)
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        definitions = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()]
        )
        digest = hashlib.sha256(definitions.encode()).hexdigest()
        store, key = self.services.database, f"commands:{self.application_id}"
        if await store.run(database.recall, key) != digest:
            await self.tree.sync()
            await store.write(database.remember, key, digest)
            log.info("The commands have changed, and are synced.")

    async def on_ready(self) -> None:
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)
        log.info("Connected. Invite the bot to a server with %s", invite)

    async def drain(self) -> None:
        """Take no more actions, and finish those in flight and their tracker edits."""
        services = self.services
        services.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while busy := {*services.in_flight, *services.trackers.tasks.values()}:
                    await asyncio.wait(busy)
