"""The These are totals button."""

from bot.actions.core import totals
from cogs.support.base import BaseCog, control
from cogs.support.context import CommandContext


class Totals(BaseCog):
    @control("totals")
    async def mark(self, ctx: CommandContext, fields: str, creature: int, saved: str) -> None:
        await ctx.act(totals.mark, fields, creature, saved)
