"""One interaction, with all that a command needs to act and to answer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import discord
from cachetools import LRUCache

from bot.rules.files import check_size
from bot.rules.refusal import Forbidden, NoCharacter, Refusal
from bot.rules.scene import Authority
from bot.storage import campaigns, profiles
from bot.storage.database import Database, Unavailable
from bot.table.intent import Intent, Origin
from bot.table.seat import Seat
from bot.table.table import Done, NoCampaign, Replayed, Table
from bot.views import guide, permissions, play, sheets
from bot.views.card import Button, Card, encode
from bot.views.delivery.courier import Courier
from bot.views.delivery.herald import Herald
from bot.views.delivery.responder import TROUBLE, Responder
from bot.views.delivery.trackers import Trackers

log = logging.getLogger(__name__)

Handler = Callable[["Call"], Awaitable[object]]


@dataclass
class Services:
    """What the client hands to the cogs."""

    database: Database
    table: Table
    courier: Courier
    trackers: Trackers
    herald: Herald
    closing: bool = False
    in_flight: set[asyncio.Task[object]] = field(default_factory=set)
    seen: LRUCache[int, bool] = field(default_factory=lambda: LRUCache(10_000))
    # Commands that changed nothing, and that one more tap would carry out.
    offered: LRUCache[str, Intent] = field(default_factory=lambda: LRUCache(500))

    async def delete_campaign(self, campaign: int) -> None:
        await self.trackers.retire(campaign)
        await self.table.delete(campaign)


def parent_of(interaction: discord.Interaction) -> int | None:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else None


class Call:
    def __init__(
        self, services: Services, interaction: discord.Interaction, campaign: int = 0
    ) -> None:
        self.services = services
        self.interaction = interaction
        self.user = interaction.user.id
        self.in_server = interaction.guild_id is not None
        self.channel = interaction.channel_id or 0
        self.campaign = campaign  # A control names its own. A command's is found on first use.
        self.responder = Responder(interaction)
        self._overridable: Intent | None = None
        self._done: Done | None = None

    @classmethod
    async def serve(
        cls,
        services: Services,
        interaction: discord.Interaction,
        handler: Handler,
        campaign: int = 0,
    ) -> None:
        """The one door for commands, clicks and forms. Whatever happens, the person is told."""
        if interaction.id in services.seen:
            return
        services.seen[interaction.id] = True
        services.courier.observe(interaction)
        call, task = cls(services, interaction, campaign), asyncio.current_task()
        assert task
        services.in_flight.add(task)
        try:
            if services.closing:
                raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
            if await call.responder.is_alive():
                await handler(call)
        except Replayed:
            pass
        except Refusal as refusal:
            await call.reply(await call._refusal(refusal))
        except Unavailable as trouble:
            log.warning("%s", trouble)
            await call.reply(
                guide.note(f"{trouble} Nothing was changed. Try again, or tell the bot's host.")
            )
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Unexpected error, reference %s", reference)
            await call.reply(
                guide.note(
                    "Sorry, something went wrong on my side. /log shows whether it counted. "
                    f"If you report it, give the reference {reference}."
                )
            )
        finally:
            call.responder.abandon()
            services.in_flight.discard(task)

    async def _refusal(self, refusal: Refusal) -> Card:
        card = guide.note(str(refusal))
        if isinstance(refusal, NoCampaign):
            card.controls = guide.start_buttons() * self.in_server
        elif isinstance(refusal, NoCharacter) and (seat := await self.peek()):
            card.controls = sheets.ready_made(self.campaign, seat.known)
        elif isinstance(refusal, Forbidden) and self._overridable:
            card.controls = [self.offer("Override", "override", self.campaign, self._overridable)]
        return card

    def offer(self, label: str, verb: str, campaign: int, intent: Intent) -> Button:
        token = secrets.token_hex(8)
        self.services.offered[token] = intent
        return Button(label, encode(verb, campaign, token), "primary")

    async def locate(self) -> int:
        if not self.campaign:
            self.campaign = await self.services.table.locate(
                self.channel, parent_of(self.interaction)
            )
        return self.campaign

    async def look(self, *, prep: bool = False) -> Seat:
        return await self.services.table.look(await self.locate(), self.user, prep=prep)

    async def profile(self) -> profiles.Profile:
        return await self.services.database.run(profiles.load, self.user)

    async def peek(self) -> Seat | None:
        """For commands that also work where there is no campaign."""
        try:
            return await self.look()
        except NoCampaign:
            return None

    async def commit(self, intent: Intent, authority: Authority | None = None) -> Done:
        """A click has no leave to act out of turn, so that a double tap never counts twice."""
        typed = self.interaction.type is discord.InteractionType.application_command
        if intent.founds:
            self.campaign = self.channel
        origin = Origin(
            await self.locate(),
            self.user,
            self.interaction.id,
            self.channel if self.in_server else 0,
            self.interaction.guild_id or 0,
            authority or ("gm" if typed else "player"),
        )
        try:
            return await self.services.table.act(origin, intent, self._draft)
        except Forbidden:
            if (seat := await self.look()).is_gm:
                self._overridable = intent.until_play_moves(seat.scene.waiting_on)
            raise

    @cached_property
    def replies(self) -> play.Replies:
        """Those of this call's action, which a handler may change before it announces them."""
        assert self._done
        return play.replies(self._done)

    def _draft(self, done: Done) -> object:
        self._done = done
        return self.replies

    async def announce(self, done: Done, *, update: Card | None = None) -> None:
        await self.services.herald.announce(done, self.responder, self.replies, update)
        if self.in_server and self.user in done.known().gms:
            await self._brief_gm(done)

    async def act(self, intent: Intent) -> None:
        await self.announce(await self.commit(intent))

    async def _brief_gm(self, done: Done) -> None:
        """Hand over what their closed DMs kept from them, and name each missing permission once."""
        for card in self.services.courier.release(self.campaign, self.user):
            await self.reply(card)
        in_thread = parent_of(self.interaction) is not None
        lacking = permissions.missing(self.interaction.app_permissions, in_thread=in_thread)
        if (news := lacking & ~done.warned) and await self.reply(permissions.card(news)):
            with suppress(Unavailable):
                await self.services.database.write(
                    campaigns.set_warned, self.campaign, done.warned | news
                )

    async def reply(self, card: Card) -> bool:
        if card.attachment and not self.responder.files:
            delivered = await self.services.courier.dm(self.user, card)
            outcome = "so I sent it by DM" if delivered else "and your DMs are closed"
            card = guide.note(f"I lack Attach Files here, {outcome}.")
        return await self.responder.send(card)

    async def download(self, file: discord.Attachment, most: int) -> bytes:
        check_size(file.size, most)
        try:
            return await file.read()
        except TROUBLE:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None

    async def show(self, card: Card) -> None:
        """Turn the page of a message that was clicked, or reply to a command."""
        await self.responder.update(card)

    @property
    def values(self) -> list[str]:
        """What was chosen from a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", []))

    @property
    def fields(self) -> dict[str, str]:
        """What was written in a form."""
        data: Any = self.interaction.data
        boxes = (label["component"] for label in data.get("components", []))
        return {box["custom_id"]: box.get("value") or "" for box in boxes}
