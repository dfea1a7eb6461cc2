"""Messages that are no reply. They spend Discord's global budget, and DMs go first."""

import asyncio
import logging

import discord
from cachetools import LRUCache

from bot.delivery import outgoing
from bot.delivery.responder import TROUBLE, describe
from bot.views.card import Card

log = logging.getLogger(__name__)

_DMS_CLOSED = (50007, 50278)
# Discord bans for too many refusals, so a closed door is left alone for a while.
_CLOSED_SECONDS = 600
_MOST_HELD = 5


class RateLimiter:
    """Spaces requests evenly. The patient queue one at a time, so the urgent pass them."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._free_at = 0.0
        self._queue = asyncio.Lock()

    async def acquire(self) -> None:
        now = asyncio.get_running_loop().time()
        start = max(now, self._free_at)
        self._free_at = start + self._gap
        if start > now:
            await asyncio.sleep(start - now)

    async def acquire_last(self) -> None:
        async with self._queue:
            await self.acquire()


class Sender:
    def __init__(self, client: discord.Client, limiter: RateLimiter) -> None:
        self._client = client
        self.limiter = limiter
        self._dm_channels: LRUCache[int, int] = LRUCache(10_000)
        self._closed_until: LRUCache[int, float] = LRUCache(10_000)
        self._held: LRUCache[tuple[int, int], list[Card]] = LRUCache(1_000)
        self._permissions: LRUCache[int, discord.Permissions] = LRUCache(10_000)

    def observe(self, interaction: discord.Interaction) -> None:
        """Each interaction says what the bot may do in its channel."""
        if interaction.guild_id and interaction.channel_id:
            granted = discord.Permissions(interaction.app_permissions.value)
            if isinstance(interaction.channel, discord.Thread):
                granted.send_messages = granted.send_messages_in_threads
            self._permissions[interaction.channel_id] = granted

    def may(self, channel: int) -> discord.Permissions:
        """What the bot last held there. Where that is unknown, it tries."""
        return self._permissions.get(channel, discord.Permissions.all())

    def channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    async def send(self, channel: int, card: Card) -> None:
        for part in outgoing.split(card):
            await self.limiter.acquire()
            await self.channel(channel).send(**outgoing.arguments(part))

    async def post(self, channel: int, card: Card) -> bool:
        if not self.may(channel).send_messages:
            return False
        try:
            await self.send(channel, card)
        except TROUBLE as error:
            log.warning("A post in channel %d failed: %s", channel, describe(error))
            return False
        return True

    async def dm(self, user: int, card: Card) -> bool:
        now = discord.utils.utcnow().timestamp()
        if self._closed_until.get(user, 0) > now:
            return False
        try:
            if user not in self._dm_channels:
                await self.limiter.acquire()
                self._dm_channels[user] = (await self._client.create_dm(discord.Object(user))).id
            await self.send(self._dm_channels[user], card)
        except TROUBLE as error:
            if getattr(error, "code", None) in _DMS_CLOSED:
                self._closed_until[user] = now + _CLOSED_SECONDS
            else:
                log.warning("A DM failed: %s", describe(error))
            return False
        return True

    def hold(self, campaign: int, gm: int, card: Card) -> None:
        """Keep what a GM could not be sent, for their next visit. `/gm screen` has it too."""
        self._held[campaign, gm] = [*self._held.get((campaign, gm), []), card][-_MOST_HELD:]

    def release(self, campaign: int, gm: int) -> list[Card]:
        return self._held.pop((campaign, gm), [])
