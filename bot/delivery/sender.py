"""Messages that are no reply. They count against Discord's global limit, which replies do not."""

import asyncio
import logging
import secrets
import time
from datetime import timedelta

import discord
from cachetools import LRUCache

from bot.delivery import errors, outgoing
from bot.delivery.attempts import deliver, persist
from bot.delivery.errors import TROUBLE, code_of, describe
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.refusals import Refusals
from bot.storage import profiles
from bot.storage.database import Database, Unavailable
from bot.views.kit.card import Card

log = logging.getLogger(__name__)

# Discord bans for too many refusals, so what it has refused is not tried again for a while.
_CLOSED_SECONDS = 600
_OPENING_PAUSE = 120
# A look-up before every picker would double their requests.
_PLAYER_STAYS_SECONDS = 600
_OLD = timedelta(minutes=55)  # Discord's hour, less some for a wrong clock.


class Sender:
    def __init__(
        self, client: discord.Client, database: Database, limiter: RateLimiter, old_edit_gap: float
    ) -> None:
        self._client = client
        self._database = database
        self.limiter = limiter
        self.refusals = Refusals()
        self._old_edit_gap = old_edit_gap
        self._next_old_edit: LRUCache[int, float] = LRUCache(10_000)  # By channel.
        self._closed_until: LRUCache[int, float] = LRUCache(10_000)
        self._no_opening_until = 0.0
        self._present_until: LRUCache[tuple[int, int], float] = LRUCache(50_000)
        # A restart forgets who was seen. To look them all up at once would hold up every picker.
        self._all_present_until = time.monotonic() + _PLAYER_STAYS_SECONDS
        self._permissions: LRUCache[int, discord.Permissions] = LRUCache(10_000)

    def observe(self, interaction: discord.Interaction) -> None:
        """Each interaction says what the bot may do in its channel, and who is there."""
        if interaction.guild_id and interaction.channel_id:
            self._note_member(interaction.guild_id, interaction.user.id)
            granted = discord.Permissions(interaction.app_permissions.value)
            if isinstance(interaction.channel, discord.Thread):
                granted.send_messages = granted.send_messages_in_threads
            if granted != self._permissions.get(interaction.channel_id):
                self.refusals.forget(interaction.channel_id)
            self._permissions[interaction.channel_id] = granted

    def may(self, channel: int) -> discord.Permissions:
        """What the bot last held there. Where that is unknown, it tries."""
        return self._permissions.get(channel, discord.Permissions.all())

    def is_in(self, guild: int) -> bool:
        """An app that was added with commands only answers in a server that it is not in."""
        return self._client.get_guild(guild) is not None

    def _note_member(self, guild: int, user: int) -> None:
        self._present_until[guild, user] = time.monotonic() + _PLAYER_STAYS_SECONDS

    async def finds_member(self, guild: int, user: int, campaign: int, *, is_gm: bool) -> bool:
        """Asks Discord, since only a privileged intent is told who leaves.

        A GM is sent secrets, so is looked up each time, and a doubt is a no.
        """
        present_until = self._present_until.get((guild, user), self._all_present_until)
        if not is_gm and present_until > time.monotonic():
            return True
        await self.limiter.acquire(campaign)
        try:
            await persist(lambda: self._client.http.get_member(guild, user))
        except TROUBLE as error:
            if code_of(error) == errors.UNKNOWN_MEMBER:
                return False
            log.warning("A member of server %d was not looked up: %s", guild, describe(error))
            if is_gm:
                return False
        self._note_member(guild, user)
        return True

    @property
    def application(self) -> int:
        return self._client.application_id or 0

    def message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def send(self, channel: int, card: Card, campaign: int, nonce: str = "") -> int:
        """Gives the id of the last message that it took."""
        await self.limiter.acquire(campaign)
        return await self._send(channel, card, campaign, nonce)

    async def _send(self, channel: int, card: Card, campaign: int, nonce: str) -> int:
        """The caller has waited for the first message's turn."""
        for number, part in enumerate(outgoing.split(card, files=self.may(channel).attach_files)):
            if number:
                await self.limiter.acquire(campaign)
            message = await self.post(channel, part, f"{nonce}-{number}" if nonce else "")
        return message

    async def post(self, channel: int, card: Card, nonce: str = "") -> int:
        """Posts one message, whose turn the caller has waited for, and gives its id."""
        place = self._client.get_partial_messageable(channel)
        nonce = nonce or secrets.token_hex(8)  # So that a second try cannot post it twice.

        async def post(shown: Card) -> discord.Message:
            return await persist(lambda: place.send(**outgoing.arguments(shown), nonce=nonce))

        with self.refusals.heeding(channel, "post"):
            return (await deliver(card, post, f"channel {channel}")).id

    async def wait_to_edit(self, channel: int, message: int) -> None:
        """Spaces a channel's edits of old messages, which have a quota of their own."""
        if _is_old(message):
            wait = max(0, self._next_old_edit.get(channel, 0) - time.monotonic())
            self._put_off_old_edits(channel, wait)
            await asyncio.sleep(wait)

    def _put_off_old_edits(self, channel: int, wait: float = 0) -> None:
        free_at = time.monotonic() + wait + self._old_edit_gap
        self._next_old_edit[channel] = max(free_at, self._next_old_edit.get(channel, 0))

    async def edit(self, channel: int, message: int, card: Card, *, laid_out: bool = False) -> None:
        """Edits a message. The caller has waited to edit it, and then for its turn."""
        target = self.message(channel, message)

        async def edit(shown: Card) -> None:
            await persist(
                lambda: target.edit(**outgoing.arguments(shown, editing=True, laid_out=laid_out))
            )

        with self.refusals.heeding(channel, "edit"):
            await deliver(card, edit, f"channel {channel}")
        if _is_old(message):  # Its turn may have come long after its wait.
            self._put_off_old_edits(channel)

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
            log.warning("A DM failed, for campaign %d: %s", campaign, describe(error))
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


def _is_old(message: int) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message) > _OLD
