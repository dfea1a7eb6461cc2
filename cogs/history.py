"""`/undo`, `/log` and `/luck`."""

import asyncio

import discord

from bot.rules import luck
from bot.rules.known import Known
from bot.storage import journal
from bot.table.intents import history
from bot.views import history as view
from cogs.base import Topic, control, slash
from cogs.call import Call

# How many of the newest actions each reads, so that none slows as a campaign ages.
_LOG, _LUCK, _RECAP = 1_000, 5_000, 10_000


class History(Topic):
    @slash()
    async def undo(self, call: Call) -> None:
        """Take back the newest action"""
        await call.act(history.undo())

    @slash(file="As a Markdown recap, with no secrets in it")
    async def log(self, call: Call, file: bool = False) -> None:
        """What has happened, newest first"""
        await (self.recap(call) if file else self.log_page(call, 0))

    @control("log")
    async def log_page(self, call: Call, page: int) -> None:
        known = (await call.look()).known
        entries = await self.services.database.run(journal.recent, call.campaign, _LOG)
        await call.show(view.log(call.campaign, known, entries, page))

    @control("recap")
    async def recap(self, call: Call) -> None:
        known = Known((await call.look()).scene)
        entries = await self.services.database.run(journal.recent, call.campaign, _RECAP)
        await call.reply(
            await asyncio.to_thread(view.recap, known, entries, call.interaction.filesize_limit)
        )

    @slash(player="One player's dice. By default, the whole table's")
    async def luck(self, call: Call, player: discord.User | None = None) -> None:
        """The faces rolled here, against fair dice"""
        await call.look()
        entries = await self.services.database.run(journal.recent, call.campaign, _LUCK)
        whose = player.id if player else None
        measured = await asyncio.to_thread(
            luck.measure, ((e.actor, e.read()) for e in entries), whose
        )
        await call.reply(view.luck(measured, whose))
