"""The door for every button, menu and form.

Controls are routed by their ids alone, so none depends on memory that a restart would lose.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord.ext import commands

from bot.rules.refusal import Stale
from bot.table.intent import Intent
from bot.views import guide
from bot.views.card import decode
from cogs.base import Topic, control
from cogs.call import Call, Services


class Controls(Topic):
    def __init__(self, services: Services, topics: Iterable[Topic]) -> None:
        super().__init__(services)
        self._handlers: dict[str, tuple[Callable[..., Awaitable[None]], list[Any]]] = {}
        for topic in (*topics, self):
            for _, method in inspect.getmembers(topic, lambda member: hasattr(member, "verb")):
                parameters = list(inspect.signature(method).parameters.values())[1:]
                self._handlers[method.verb] = method, [each.annotation for each in parameters]

    @commands.Cog.listener()
    async def on_control(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        verb, campaign, args = decode(data.get("custom_id", "")) or ("", 0, [])

        async def handle(call: Call) -> None:
            if verb not in self._handlers:
                raise Stale("I do not know that button. Use the command instead.")
            method, kinds = self._handlers[verb]
            # Arguments beyond a handler's own only tell one menu from another.
            await method(
                call, *(int(a) if k is int else a for k, a in zip(kinds, args, strict=False))
            )

        await Call.serve(self.services, interaction, handle, campaign)

    def _offered(self, token: str) -> Intent:
        if intent := self.services.offered.pop(token, None):
            return intent
        raise Stale("That offer has lapsed, or was already taken. Give the command again.")

    @control("override")
    async def override(self, call: Call, token: str) -> None:
        await call.announce(await call.commit(self._offered(token), "override"))

    @control("offered")
    async def offered(self, call: Call, token: str) -> None:
        await call.act(self._offered(token))

    @control("cancel")
    async def cancel(self, call: Call) -> None:
        await call.show(guide.note("Cancelled. Nothing was changed."))
