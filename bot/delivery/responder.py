"""The one owner of an interaction's answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.delivery import outgoing
from bot.views.card import Card, Form

log = logging.getLogger(__name__)

# Whatever can go wrong between the bot and Discord.
TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
DEFER_AFTER = 1.5  # Of Discord's 3 seconds. The rest is for the trip there and back.
_EXPIRED, _ALREADY_ANSWERED = 10062, 40060


class Responder:
    """Answers in order, and defers by itself when the deadline is at risk.

    It defers privately, since a defer fixes who sees the reply before the outcome is known.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        in_dm = interaction.guild_id is None
        self.files = in_dm or interaction.app_permissions.attach_files
        self._from_message = interaction.message is not None
        self._answered = False
        self._tried = False  # An answer that seemed to fail may have arrived all the same.
        self._thinking = False
        self._expired = False
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        self._spare = DEFER_AFTER - max(0, age)
        self._timer = asyncio.get_running_loop().call_later(self._spare, self._start_deferring)

    async def is_alive(self) -> bool:
        """One that arrives too late has failed on its sender's screen, and must not count."""
        if self._spare <= 0:
            self._timer.cancel()
            await self._defer()
        return not self._expired

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._lock:
            if self._answered:
                return
            self._tried, self._thinking = True, not self._from_message
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=self._thinking)
                self._answered = True
            except TROUBLE as error:
                self._expired = getattr(error, "code", None) == _EXPIRED

    async def _answer_first(self, answer: Callable[[], Awaitable[object]]) -> bool:
        """Says whether this was the interaction's one first answer."""
        if self._answered:
            return False
        is_first, tried, self._tried = True, self._tried, True
        try:
            await answer()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            is_first = not tried  # discord.py retried it, and its first try had got through.
        self._answered, self._thinking = True, self._thinking and not is_first
        return is_first

    async def send(self, card: Card) -> bool:
        """Says whether it arrived."""
        self._timer.cancel()
        async with self._lock:
            try:
                for part in outgoing.split(card):
                    await self._send(part)
            except TROUBLE as error:
                log.warning("A reply was not delivered: %s", describe(error))
                return False
        return True

    async def _send(self, card: Card) -> None:
        interaction = self.interaction
        given = outgoing.arguments(card)
        private = card.private and interaction.guild_id is not None
        if await self._answer_first(
            lambda: interaction.response.send_message(**given, ephemeral=private)
        ):
            return
        placeholder = self._thinking and not card.private
        if placeholder:  # The first follow-up would take its place, and its privacy.
            await interaction.edit_original_response(content="Done.")
        self._thinking = False
        await interaction.followup.send(**given, ephemeral=private)
        if placeholder:
            with suppress(*TROUBLE):
                await interaction.delete_original_response()

    async def update(self, card: Card) -> bool:
        """Replace the message that was clicked, or reply if there is none."""
        if not self._from_message:
            return await self.send(card)
        self._timer.cancel()
        first = outgoing.split(card)[0]
        first.controls, first.pings = card.controls, []
        given = outgoing.arguments(first, editing=True)
        async with self._lock:
            try:
                response = self.interaction.response
                if not await self._answer_first(lambda: response.edit_message(**given)):
                    await self.interaction.edit_original_response(**given)
            except TROUBLE as error:
                log.warning("A message was not updated: %s", describe(error))
                return False
        return True

    async def ask(self, form: Form) -> None:
        self._timer.cancel()
        async with self._lock:
            if not self._answered:
                with suppress(*TROUBLE):
                    await self.interaction.response.send_modal(outgoing.modal(form))
                    self._answered = True
                return
        await self.send(Card(["That took too long to open a form. Try it again."], private=True))

    def abandon(self) -> None:
        """Another delivery of this interaction has the answer."""
        self._timer.cancel()


def is_final(error: Exception) -> bool:
    """Whether Discord would refuse the same request again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold a token or what a message said."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
