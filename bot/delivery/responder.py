"""The one owner of an interaction's answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.delivery import errors, outgoing
from bot.delivery.attempts import deliver, persist
from bot.delivery.errors import TROUBLE, describe
from bot.views.kit.card import Card, Form, decode

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # Of Discord's 3 seconds. The rest is for the trip there and back.
PLACEHOLDER = "Posting…"
_NO_REPLY = (
    "Discord did not take my reply. /log shows whether it counted, and the bot's host can see why."
)
_NO_FORM = "I could not open the form. Try it again."


def subject(interaction: discord.Interaction) -> str:
    """Names an interaction for the log, with nothing that was typed."""
    data: Any = interaction.data or {}
    if control := decode(data.get("custom_id", "")):
        what = f"the control {control[0]}"
    else:
        what = f"/{interaction.command.qualified_name}" if interaction.command else "an interaction"
    return f"{what} in channel {interaction.channel_id}"


class Responder:
    """Answers in order, and defers by itself when the deadline is at risk.

    It defers privately, since a defer fixes who sees the reply before the outcome is known.
    A menu's first answer is always an update of its message. Without one, Discord's client keeps
    the selection, and sends nothing when the same option is chosen again.
    """

    def __init__(self, interaction: discord.Interaction, age: float) -> None:
        self.interaction = interaction
        self.files = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.replied = False  # A message has been sent or updated, so follow-ups are possible.
        self.message_id = 0  # Of the last that was sent.
        # In a DM with the bot there is nobody to hide a message from.
        self._in_company = interaction.guild_id is not None or interaction.context.private_channel
        self._from_message = interaction.message is not None
        data: Any = interaction.data or {}
        self._from_menu = data.get("component_type") == discord.ComponentType.select.value
        self._laid_out = bool(interaction.message and interaction.message.flags.components_v2)
        self._answered = False
        self._tried = False  # An answer that seemed to fail may have arrived all the same.
        self._thinking = False
        self._asked = False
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
            await self._acknowledge()

    async def _acknowledge(self) -> None:
        """A first answer that says nothing."""
        if self._answered or self._expired:
            return
        response, thinking = self.interaction.response, not self._from_message
        defer = partial(response.defer, ephemeral=self._in_company, thinking=thinking)
        is_first = not self._tried
        try:
            is_first = await self._answer_first(response.edit_message if self._from_menu else defer)
        except TROUBLE as error:
            self._log("was not acknowledged", error)
        self._thinking |= thinking and is_first

    async def _answer_first(self, answer: Callable[[], Awaitable[object]]) -> bool:
        """Says whether this was the interaction's one first answer."""
        if self._answered:
            return False
        is_first, tried, self._tried = True, self._tried, True
        try:
            await persist(answer)
        except discord.HTTPException as error:
            self._expired = error.code == errors.UNKNOWN_INTERACTION
            if error.code != errors.ALREADY_ANSWERED:
                raise
            self._log("was answered already, by a lost try or another bot with this token", error)
            is_first = not tried  # This one was made again, and its first try had got through.
        self._timer.cancel()
        self._answered, self._thinking = True, self._thinking and not is_first
        return is_first

    def _log(self, what: str, error: Exception) -> None:
        log.warning("For %s, the reply %s: %s", subject(self.interaction), what, describe(error))

    def _parts(self, card: Card) -> list[Card]:
        """A DM makes a notification, which can show only plain content."""
        return outgoing.split(card if self._in_company else card.plain(), files=self.files)

    async def send(self, card: Card) -> bool:
        """Says whether it arrived."""
        async with self._lock:
            if self._from_menu:
                await self._acknowledge()
            if self._expired:
                return False
            try:
                for part in self._parts(card):
                    await deliver(part, self._send, subject(self.interaction))
            except TROUBLE as error:
                self._log("was not delivered", error)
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

        async def fill_in() -> None:
            given = outgoing.arguments(card, editing=True)
            self.message_id = (await interaction.edit_original_response(**given)).id

        async def follow_up() -> None:
            given = outgoing.arguments(card)
            sent = await interaction.followup.send(**given, ephemeral=private, wait=True)
            self.message_id = sent.id

        if await self._answer_first(respond):
            if card.request and not self.message_id:  # Discord's response was lost.
                self.message_id = (await persist(interaction.original_response)).id
        elif not self._thinking:
            await persist(follow_up)
        elif private == self._in_company:
            await persist(fill_in)
        else:
            # Or Discord may put the follow-up in the placeholder's place, and so hide it.
            await persist(partial(interaction.edit_original_response, content=PLACEHOLDER))
            await persist(follow_up)
            try:
                await persist(interaction.delete_original_response)
            except TROUBLE as error:
                self._log("left its placeholder behind", error)
        self._thinking = False

    async def update(self, card: Card) -> bool:
        """Replace the message that was clicked, or reply if there is none or it cannot be."""
        if not self._from_message:
            return await self.send(card)
        return await self._edit(card) or await self.send(replace(card, private=True, pings=[]))

    async def revise(self, card: Card) -> bool:
        """As `update` at first. Later calls edit that same message, as for showing progress."""
        arrived = await (self._edit(card) if self.replied else self.update(card))
        self._laid_out = self._laid_out or self._parts(card)[0].accent is not None
        return arrived

    async def _edit(self, card: Card) -> bool:
        interaction, parts = self.interaction, self._parts(card)
        first = replace(parts[0], controls=parts[-1].controls, attachment=card.attachment, pings=[])

        async def edit(shown: Card) -> None:
            given = partial(outgoing.arguments, shown, editing=True, laid_out=self._laid_out)
            if not await self._answer_first(lambda: interaction.response.edit_message(**given())):
                await persist(lambda: interaction.edit_original_response(**given()))

        async with self._lock:
            try:
                await deliver(first, edit, subject(interaction))
            except TROUBLE as error:
                self._log("did not update its message", error)
                return False
        self.replied = True
        return True

    async def ask(self, form: Form) -> None:
        async with self._lock:
            try:
                show = partial(self.interaction.response.send_modal, outgoing.modal(form))
                self._asked = await self._answer_first(show)
            except TROUBLE as error:
                self._log("did not open its form", error)
        if not self._asked:
            await self.send(Card([_NO_FORM], private=True))

    async def finish(self) -> None:
        """Leaves nobody without a word, whatever became of the replies."""
        if not (self.replied or self._asked):
            await self.send(Card([_NO_REPLY], private=True))

    def abandon(self) -> None:
        """Nothing more will be said, so there is nothing to defer for."""
        self._timer.cancel()
