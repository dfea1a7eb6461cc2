"""`/undo`, `/redo`, `/log` and `/luck`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import discord

from bot.actions.play import history
from bot.storage import journal_reading
from bot.storage.journal import Entry
from bot.views.cards import history as view
from bot.views.cards import luck
from bot.workers.process import Limits
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext

T = TypeVar("T")

_READING = Limits(seconds=30, megabytes=200)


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
        self, ctx: CommandContext, reader: Callable[[Iterator[Entry]], T], before: int = 0
    ) -> T:
        path = self.services.database.path
        job = partial(journal_reading.read, path, ctx.campaign, before, reader)
        return await ctx.work(job, _READING)

    @slash(file="The full log as a Markdown file, with no secrets in it")
    async def log(self, ctx: CommandContext, file: bool = False) -> None:
        """What has happened, newest first"""
        await (self.log_file(ctx) if file else self.log_page(ctx, 0))

    @control("log")
    async def log_page(self, ctx: CommandContext, page: int) -> None:
        is_gm = (await ctx.look()).is_gm
        reader = partial(view.log, ctx.campaign, view.Viewer(ctx.user, is_gm), page)
        await ctx.show(await self._read(ctx, reader))

    @control("recap")
    async def log_file(self, ctx: CommandContext) -> None:
        await self.log_part(ctx, 0, 1)

    @control("olderlog")
    async def log_part(self, ctx: CommandContext, before: int, part: int) -> None:
        table = (await ctx.look()).view
        room = ctx.interaction.filesize_limit
        file = view.LogFile(ctx.campaign, table.name, view.people(table), room, part)
        await ctx.reply(await self._read(ctx, partial(view.log_file, file), before))

    @slash(player="One player's dice. By default, the whole table's")
    async def luck(self, ctx: CommandContext, player: discord.User | None = None) -> None:
        """The faces rolled here, against fair dice"""
        await ctx.look()
        reader = partial(luck.card, player.id if player else None)
        await ctx.reply(await self._read(ctx, reader))
