"""Routing for every button, menu and form.

Controls are routed by their ids alone, so none depends on memory that a restart would lose.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord.ext import commands

from bot.storage import profiles
from bot.text.refusal import Stale
from bot.views.cards import guide
from bot.views.kit.card import decode
from cogs.support import lines
from cogs.support.base import BaseCog, control
from cogs.support.context import CommandContext
from cogs.support.services import Services
from cogs.support.serving import serve

_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Controls(BaseCog):
    def __init__(self, services: Services, cogs: Iterable[BaseCog]) -> None:
        super().__init__(services)
        self._handlers: dict[str, tuple[Callable[..., Awaitable[None]], list[Any]]] = {}
        for cog in (*cogs, self):
            for _, method in inspect.getmembers(cog, lambda member: hasattr(member, "verb")):
                assert method.verb not in self._handlers, f"Two controls are {method.verb}."
                parameters = list(inspect.signature(method).parameters.values())[1:]
                self._handlers[method.verb] = method, [each.annotation for each in parameters]

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROLS:
            return
        data: Any = interaction.data
        verb, campaign, args = decode(data.get("custom_id", "")) or ("", 0, [])

        async def handle(ctx: CommandContext) -> None:
            if verb not in self._handlers:
                raise Stale("I do not know that button. Use the command instead.")
            method, kinds = self._handlers[verb]
            # Arguments beyond a handler's own only tell one menu from another.
            await method(
                ctx, *(int(a) if k is int else a for k, a in zip(kinds, args, strict=False))
            )

        await serve(self.services, interaction, handle, campaign)

    @control("override")
    async def override(self, ctx: CommandContext, token: str) -> None:
        await ctx.announce(await ctx.commit(lines.offered(ctx, token), "override"))

    @control("offered")
    async def offered(self, ctx: CommandContext, token: str) -> None:
        await ctx.run(lines.offered(ctx, token))

    @control("reopen")
    async def reopen(self, ctx: CommandContext) -> None:
        if not (form := self.services.forms.get(ctx.user)):
            raise Stale("That form has lapsed. Give the command again.")
        await ctx.ask(form)

    @control("cancel")
    async def cancel(self, ctx: CommandContext) -> None:
        await ctx.show(guide.note("Cancelled. Nothing was changed."))

    @control("stopdms")
    async def stop_dms(self, ctx: CommandContext) -> None:
        def stop(profile: profiles.Profile) -> None:
            profile.dm_prompts, profile.dms_stopped = False, True

        await self.services.database.write(profiles.update, ctx.user, stop)
        await ctx.reply(
            guide.note(
                "I will send you no more DMs. Press Declare at the table for your picker. "
                "A GM's secrets come with their next reply there. "
                "/preferences dm_prompts:on starts DMs again."
            )
        )
