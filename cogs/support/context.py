"""One interaction, with all that a command needs to act and to answer."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, ParamSpec, TypeVar

import discord

from bot.actions.campaign.campaigns import check_taking_thread
from bot.actions.core.action import Action, ActionFunction, Origin
from bot.actions.core.member import Member
from bot.actions.runtime.result import ActionResult
from bot.actions.runtime.runner import NoCampaign
from bot.delivery import permissions
from bot.delivery.errors import TROUBLE
from bot.delivery.responder import Responder
from bot.rules.state.steps import Authority
from bot.sheets.archives import check_size
from bot.storage import campaigns, profiles
from bot.storage.database import Unavailable
from bot.text.refusal import Forbidden, NoCharacter, Refusal, Stale
from bot.views.cards import guide, play, sheets
from bot.views.kit.card import Button, Card, Form, Link, encode
from bot.workers import pool
from bot.workers.process import Limits
from cogs.support.services import Services as Services

P = ParamSpec("P")
T = TypeVar("T")


def parent_of(interaction: discord.Interaction) -> int | None:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else None


class CommandContext:
    def __init__(
        self, services: Services, interaction: discord.Interaction, campaign: int = 0
    ) -> None:
        self.services = services
        self.interaction = interaction
        self.user = interaction.user.id
        self.in_server = interaction.guild_id is not None
        self.channel = interaction.channel_id or 0
        self.campaign = campaign  # A control names its own. A command's is found on first use.
        self.responder = Responder(interaction, services.ages.observe(interaction.created_at))
        self.has_acted = False
        self._overridable: Action | None = None
        self._held = ExitStack()
        self._admitted: set[int] = set()

    def close(self) -> None:
        self.responder.abandon()
        self._held.close()

    @property
    def is_guest(self) -> bool:
        """Only this person has added the app, so there is no bot here, and no campaign."""
        interaction = self.interaction
        is_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
        return interaction.context.private_channel or (self.in_server and is_theirs)

    async def refuse(self, refusal: Refusal) -> None:
        card = guide.note(str(refusal))
        if isinstance(refusal, NoCampaign) and self.is_guest:
            card = guide.note(
                "That needs Kingsblood in the server. "
                "/roll, /macro, /odds dice, /rules, /help and /privacy work anywhere."
            )
            invite = permissions.invite(self.interaction.application_id)
            card.controls = [Link("Add to a server", invite)]
        elif isinstance(refusal, NoCampaign) and self.in_server:
            card.controls = guide.start_buttons()
        elif isinstance(refusal, NoCharacter) and (member := await self.peek()):
            card.controls = sheets.ready_made(self.campaign, member.view)
        elif isinstance(refusal, Forbidden) and self._overridable:
            card.controls = [self.offer("Override", "override", self.campaign, self._overridable)]
        elif not isinstance(refusal, Stale) and self._keep_form():
            card.controls = [Button("Back to the form", encode("reopen", self.campaign), "primary")]
        await self.reply(card)

    async def ask(self, form: Form) -> None:
        self.services.forms[self.user] = form
        await self.responder.ask(form)

    def _keep_form(self) -> bool:
        """Whether this is a form's answer, which is then kept as it was filled in."""
        data: Any = self.interaction.data
        form = self.services.forms.get(self.user)
        if not form or form.id != data.get("custom_id"):
            return False
        filled = [blank._replace(value=self.fields.get(blank.id, "")) for blank in form.blanks]
        self.services.forms[self.user] = form._replace(blanks=filled)
        return True

    def offer(self, label: str, verb: str, campaign: int, action: Action) -> Button:
        token = secrets.token_hex(8)
        self.services.offered[token] = action
        return Button(label, encode(verb, campaign, token), "primary")

    async def locate(self) -> int:
        if self.is_guest:
            raise NoCampaign
        if not self.campaign:
            self.campaign = await self.services.runner.locate(
                self.channel, parent_of(self.interaction)
            )
        if self.in_server:
            self.services.channels.note_play(self.campaign, self.channel)
        elif self.campaign != self.channel and not await self.may_reach(self.campaign):
            raise Stale("I cannot find you in that campaign's server. Do this at the table.")
        return self.campaign

    async def may_reach(self, campaign: int) -> bool:
        """From a DM. Whoever has left the server keeps its old buttons, but not their use."""
        services, user = self.services, self.user
        if campaign not in self._admitted:
            is_gm = (await services.runner.look(campaign, user)).is_gm
            guild = await services.database.run(campaigns.guild, campaign)
            if not await services.sender.finds_member(guild, user, campaign, is_gm=is_gm):
                return False
        self._admitted.add(campaign)
        return True

    async def look(self) -> Member:
        return await self.services.runner.look(await self.locate(), self.user)

    async def read(self, reader: Callable[[Member], T]) -> T:
        """As `look`, for a reader that needs the database's thread."""
        return await self.services.runner.read(await self.locate(), self.user, reader)

    async def work(self, job: Callable[[], T], limits: Limits = pool.USUAL) -> T:
        """Heavy work, in a worker process. `job` is a `partial` of a module-level function."""
        return await self.services.workers.run(self.user, job, limits)

    async def profile(self) -> profiles.Profile:
        return await self.services.database.run(profiles.load, self.user)

    async def peek(self) -> Member | None:
        """For commands that also work where there is no campaign."""
        try:
            return await self.look()
        except NoCampaign:
            return None

    async def commit(self, action: Action, authority: Authority | None = None) -> ActionResult:
        """A click has no leave to act out of turn, so that a double tap never counts twice."""
        typed = self.interaction.type is discord.InteractionType.application_command
        if action.founds:
            await self._check_taking_thread()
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
            result = await self.services.runner.act(origin, action, self.responder)
        except Forbidden:
            if (member := await self.look()).is_gm:
                self._overridable = action.until_play_moves(member.scene.waiting_on)
            raise
        self.has_acted = True
        return result

    async def _check_taking_thread(self) -> None:
        """Before a campaign is founded here, which may part a thread from its parent's."""
        runner = self.services.runner
        shared = await runner.locate(self.channel, parent_of(self.interaction))
        if shared != self.channel:
            with suppress(NoCampaign):
                check_taking_thread(await runner.look(shared, self.user), self.channel)

    async def announce(
        self, result: ActionResult, replies: play.Replies | None = None, update: Card | None = None
    ) -> None:
        """`replies` are in place of the action's usual ones. `update` replaces what was clicked."""
        await self.services.announcer.announce(result, self.responder, replies, update)
        if self.in_server and self.user in result.view().gms:
            await self._brief_gm(result)

    async def run(self, action: Action) -> None:
        await self.announce(await self.commit(action))

    async def act(self, function: ActionFunction[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Take an action as this member, and tell everyone what it did."""
        await self.run(Action.of(function, *args, **kwargs))

    async def _brief_gm(self, result: ActionResult) -> None:
        """Name once each thing that the bot lacks here."""
        services = self.services
        if not services.sender.is_in(result.guild):
            if services.channels.is_news(self.campaign, self.user):
                await self.reply(permissions.no_bot(self.interaction.application_id))
            return
        in_thread = parent_of(self.interaction) is not None
        lacking = permissions.missing(self.interaction.app_permissions, in_thread=in_thread)
        if (news := lacking & ~result.warned) and await self.reply(permissions.card(news)):
            with suppress(Unavailable):
                await self.services.database.write(
                    campaigns.set_warned, self.campaign, result.warned | news
                )

    async def reply(self, card: Card) -> bool:
        if card.attachment and not self.responder.files and self.is_guest:
            card = guide.note("I cannot attach a file here. Ask again in a DM with me.")
        elif card.attachment and not self.responder.files:
            delivered = await self.services.sender.dm(self.user, card)
            outcome = "so I sent it by DM" if delivered else "and your DMs are closed"
            card = guide.note(f"I lack Attach Files here, {outcome}.")
        return await self.responder.send(card)

    async def download(self, file: discord.Attachment, most: int) -> bytes:
        check_size(file.size, most)
        self._held.enter_context(self.services.uploads.holding(self.user, file.size))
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
        return {
            box["custom_id"]: box.get("value") or next(iter(box.get("values", [])), "")
            for box in boxes
        }
