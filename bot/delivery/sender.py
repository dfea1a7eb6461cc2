"""Messages that are no reply. They count against Discord's global limit, which replies do not."""

import logging
import time

import discord
from cachetools import LRUCache

from bot.delivery import errors, outgoing
from bot.delivery.errors import TROUBLE, code_of, describe
from bot.delivery.rate_limiter import RateLimiter
from bot.storage import profiles
from bot.storage.database import Database, Unavailable
from bot.views.card import Card

log = logging.getLogger(__name__)

# Discord bans for too many refusals, so what it has refused is not tried again for a while.
_CLOSED_SECONDS = 600
_OPENING_PAUSE = 120


class Sender:
    def __init__(self, client: discord.Client, database: Database, limiter: RateLimiter) -> None:
        self._client = client
        self._database = database
        self.limiter = limiter
        self._closed_until: LRUCache[int, float] = LRUCache(10_000)
        self._no_opening_until = 0.0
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

    def is_in(self, guild: int) -> bool:
        """An app that was added with commands only answers in a server that it is not in."""
        return self._client.get_guild(guild) is not None

    @property
    def application(self) -> int:
        return self._client.application_id or 0

    def channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    async def send(self, channel: int, card: Card, campaign: int, nonce: str = "") -> int:
        """Gives the id of the last message that it took."""
        await self.limiter.acquire(campaign)
        return await self._send(channel, card, campaign, nonce)

    async def _send(self, channel: int, card: Card, campaign: int, nonce: str) -> int:
        """The caller has waited for the first message's turn."""
        for number, part in enumerate(outgoing.split(card)):
            given = outgoing.arguments(part)
            if nonce:
                given["nonce"] = f"{nonce}-{number}"
            if number:
                await self.limiter.acquire(campaign)
            message = await self.channel(channel).send(**given)
        return message.id

    async def dm(self, user: int, card: Card, campaign: int = 0, nonce: str = "") -> bool:
        """Says whether it arrived."""
        if self._closed_until.get(user, 0) > time.monotonic():
            return False
        try:
            return await self._dm(user, card.plain(), campaign or user, nonce)
        except (*TROUBLE, Unavailable) as error:
            if code_of(error) in (errors.DMS_CLOSED, errors.NO_SHARED_SERVER):
                self._closed_until[user] = time.monotonic() + _CLOSED_SECONDS
                return False
            if code_of(error) == errors.OPENING_DMS_TOO_FAST:
                self._no_opening_until = time.monotonic() + _OPENING_PAUSE
            log.warning("A DM failed: %s", describe(error))
            return False

    async def _dm(self, user: int, card: Card, campaign: int, nonce: str) -> bool:
        if channel := await self._database.run(profiles.dm_channel, user):
            try:
                await self.send(channel, card, campaign, nonce)
                return True
            except discord.HTTPException as error:
                # The stored channel may be another bot's, if the token has changed.
                if error.code not in (errors.UNKNOWN_CHANNEL, errors.MISSING_ACCESS):
                    raise
        if self._is_opening_paused():
            return False
        # One turn for both, or in a crowd every channel would be opened before any DM went.
        await self.limiter.acquire(campaign, requests=2)
        if self._is_opening_paused():
            return False
        channel = (await self._client.create_dm(discord.Object(user))).id
        await self._database.write(profiles.set_dm_channel, user, channel)
        await self._send(channel, card, campaign, nonce)
        return True

    def _is_opening_paused(self) -> bool:
        return self._no_opening_until > time.monotonic()
