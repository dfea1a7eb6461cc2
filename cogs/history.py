"""`/undo`, `/redo`, `/log` and `/luck`."""

import asyncio

import discord

from bot.actions import history
from bot.rules.engine import luck
from bot.rules.engine.player_view import PlayerView
from bot.storage import journal
from bot.views import history as history_view
from cogs.base import BaseCog, control, slash
from cogs.context import CommandContext

# How many of the newest actions each reads, so that none slows as a campaign ages.
_LOG, _LUCK, _RECAP = 1_000, 5_000, 10_000


class History(BaseCog):
    @slash()
    async def undo(self, ctx: CommandContext) -> None:
        """Take back the newest action"""
        await ctx.act(history.undo)

    @slash()
    async def redo(self, ctx: CommandContext) -> None:
        """Put back what was last undone, with the same dice"""
        await ctx.act(history.redo)

    @control("redo")
    async def press_redo(self, ctx: CommandContext, entry: int) -> None:
        await ctx.act(history.redo, entry)

    @slash(file="As a Markdown recap, with no secrets in it")
    async def log(self, ctx: CommandContext, file: bool = False) -> None:
        """What has happened, newest first"""
        await (self.recap(ctx) if file else self.log_page(ctx, 0))

    @control("log")
    async def log_page(self, ctx: CommandContext, page: int) -> None:
        view = (await ctx.look()).view
        entries = await self.services.database.run(journal.recent, ctx.campaign, _LOG)
        await ctx.show(history_view.log(ctx.campaign, view, entries, page))

    @control("recap")
    async def recap(self, ctx: CommandContext) -> None:
        view = PlayerView((await ctx.look()).scene)
        entries = await self.services.database.run(journal.recent, ctx.campaign, _RECAP)
        await ctx.reply(
            await asyncio.to_thread(
                history_view.recap, view, entries, ctx.interaction.filesize_limit
            )
        )

    @slash(player="One player's dice. By default, the whole table's")
    async def luck(self, ctx: CommandContext, player: discord.User | None = None) -> None:
        """The faces rolled here, against fair dice"""
        await ctx.look()
        entries = await self.services.database.run(journal.recent, ctx.campaign, _LUCK)
        whose = player.id if player else None
        measured = await asyncio.to_thread(
            luck.measure, ((e.actor, e.read()) for e in entries), whose
        )
        await ctx.reply(history_view.luck(measured, whose))
