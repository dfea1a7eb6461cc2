"""`/undo`, `/redo`, `/log` and `/luck`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import discord

from bot.actions import history
from bot.storage import journal_reading
from bot.storage.journal import Entry
from bot.views import history as view
from bot.views import luck
from cogs.base import BaseCog, control, slash
from cogs.context import CommandContext

T = TypeVar("T")

# How many of the newest actions each reads, so that none slows as a campaign ages.
LOG_ACTIONS, LUCK_ACTIONS, FILE_ACTIONS = 1_000, 5_000, 10_000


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

    async def _read(
        self, ctx: CommandContext, most: int, reader: Callable[[Iterator[Entry]], T]
    ) -> T:
        path = self.services.database.path
        return await ctx.work(partial(journal_reading.read, path, ctx.campaign, most, reader))

    @slash(file="The full log as a Markdown file, with no secrets in it")
    async def log(self, ctx: CommandContext, file: bool = False) -> None:
        """What has happened, newest first"""
        await (self.log_file(ctx) if file else self.log_page(ctx, 0))

    @control("log")
    async def log_page(self, ctx: CommandContext, page: int) -> None:
        is_gm = (await ctx.look()).is_gm
        reader = partial(view.log, ctx.campaign, view.Viewer(ctx.user, is_gm), page)
        await ctx.show(await self._read(ctx, LOG_ACTIONS, reader))

    @control("recap")
    async def log_file(self, ctx: CommandContext) -> None:
        table = (await ctx.look()).view
        room = ctx.interaction.filesize_limit
        reader = partial(view.log_file, table.name, view.people(table), room)
        await ctx.reply(await self._read(ctx, FILE_ACTIONS, reader))

    @slash(player="One player's dice. By default, the whole table's")
    async def luck(self, ctx: CommandContext, player: discord.User | None = None) -> None:
        """The faces rolled here, against fair dice"""
        await ctx.look()
        reader = partial(luck.card, player.id if player else None)
        await ctx.reply(await self._read(ctx, LUCK_ACTIONS, reader))
