"""The one owner of an interaction's answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.delivery import errors, outgoing
from bot.delivery.errors import TROUBLE, code_of, describe
from bot.views.card import Card, Form

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # Of Discord's 3 seconds. The rest is for the trip there and back.
PLACEHOLDER = "Posting…"


class Responder:
    """Answers in order, and defers by itself when the deadline is at risk.

    It defers privately, since a defer fixes who sees the reply before the outcome is known.
    """

    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        self.interaction = interaction
        self.files = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.replied = False  # A message has been sent or updated, so follow-ups are possible.
        self.message_id = 0  # Of the last that was sent.
        # In a DM with the bot there is nobody to hide a message from.
        self._in_company = interaction.guild_id is not None or interaction.context.private_channel
        self._from_message = interaction.message is not None
        self._laid_out = bool(interaction.message and interaction.message.flags.components_v2)
        self._answered = False
        self._tried = False  # An answer that seemed to fail may have arrived all the same.
        self._thinking = False
        self._expired = False
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._defer_at = time.monotonic() + DEFER_AFTER - age
        self._timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER - age, self._start_deferring
        )

    def is_in_time(self) -> bool:
        """Whether it can surely still be answered. Any thread may ask."""
        return self._answered or time.monotonic() < self._defer_at

    async def is_alive(self) -> bool:
        """One that is answered too late has failed on its sender's screen, and must not count."""
        if not self.is_in_time():
            self._timer.cancel()
            await self._defer()
        return not self._expired

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._lock:
            if self._answered or self._expired:
                return
            self._tried, self._thinking = True, not self._from_message
            try:
                await self.interaction.response.defer(
                    ephemeral=self._in_company, thinking=self._thinking
                )
                self._answered = True
            except TROUBLE as error:
                self._expired = code_of(error) == errors.UNKNOWN_INTERACTION

    async def _answer_first(self, answer: Callable[[], Awaitable[object]]) -> bool:
        """Says whether this was the interaction's one first answer."""
        if self._answered:
            return False
        is_first, tried, self._tried = True, self._tried, True
        try:
            await answer()
        except discord.HTTPException as error:
            if error.code != errors.ALREADY_ANSWERED:
                raise
            is_first = not tried  # discord.py retried it, and its first try had got through.
        self._answered, self._thinking = True, self._thinking and not is_first
        return is_first

    def _as_shown(self, card: Card) -> Card:
        """A DM makes a notification, which can show only plain content."""
        return card if self._in_company else card.plain()

    async def send(self, card: Card) -> bool:
        """Says whether it arrived."""
        self._timer.cancel()
        async with self._lock:
            try:
                for part in outgoing.split(self._as_shown(card)):
                    await self._send(part)
            except TROUBLE as error:
                log.warning("A reply was not delivered: %s", describe(error))
                return False
        self.replied = True
        return True

    async def _send(self, card: Card) -> None:
        interaction = self.interaction
        private = card.private and self._in_company

        async def respond() -> None:
            given = outgoing.arguments(card)
            response = await interaction.response.send_message(**given, ephemeral=private)
            self.message_id = response.message_id or 0

        if await self._answer_first(respond):
            return
        thinking, self._thinking = self._thinking, False
        if thinking and private == self._in_company:
            given = outgoing.arguments(card, editing=True)
            self.message_id = (await interaction.edit_original_response(**given)).id
            return
        if thinking:  # Or Discord may put the follow-up in its place, and so hide it.
            await interaction.edit_original_response(content=PLACEHOLDER)
        given = outgoing.arguments(card)
        sent = await interaction.followup.send(**given, ephemeral=private, wait=True)
        self.message_id = sent.id
        if thinking:
            with suppress(*TROUBLE):
                await interaction.delete_original_response()

    async def update(self, card: Card) -> bool:
        """Replace the message that was clicked, or reply if there is none."""
        if self._from_message:
            return await self._edit(card)
        return await self.send(card)

    async def revise(self, card: Card) -> bool:
        """As `update` at first. Later calls edit that same message, as for showing progress."""
        arrived = await (self._edit(card) if self.replied else self.update(card))
        self._laid_out = self._laid_out or self._as_shown(card).accent is not None
        return arrived

    async def _edit(self, card: Card) -> bool:
        self._timer.cancel()
        parts = outgoing.split(self._as_shown(card))
        first = replace(parts[0], controls=parts[-1].controls, attachment=card.attachment, pings=[])

        def given() -> dict[str, Any]:
            return outgoing.arguments(first, editing=True, laid_out=self._laid_out)

        async with self._lock:
            try:
                response = self.interaction.response
                if not await self._answer_first(lambda: response.edit_message(**given())):
                    await self.interaction.edit_original_response(**given())
            except TROUBLE as error:
                log.warning("A message was not updated: %s", describe(error))
                return False
        self.replied = True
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
        """Nothing more will be said, so there is nothing to defer for."""
        self._timer.cancel()
