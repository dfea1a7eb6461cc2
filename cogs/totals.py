"""The These are totals button."""

from bot.actions import totals
from cogs.base import BaseCog, control
from cogs.context import CommandContext


class Totals(BaseCog):
    @control("totals")
    async def mark(self, ctx: CommandContext, fields: str, creature: int, saved: str) -> None:
        await ctx.act(totals.mark, fields, creature, saved)
