"""`/combat battlefield` and `/combat place`."""

from bot.actions.play import battlefield
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import COMBAT


class Battlefield(BaseCog):
    @slash(COMBAT, "battlefield")
    async def draw(
        self, ctx: CommandContext, layout: str | None = None, zones: str | None = None
    ) -> None:
        """GM: give the fight zones, so that distance counts"""
        await ctx.act(battlefield.draw, layout, zones)

    @control("layout")
    async def choose_layout(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(battlefield.draw, ctx.values[0], None, stamp)

    @slash(COMBAT, zone=("Where they now stand", options.ZONE))
    async def place(self, ctx: CommandContext, targets: str, zone: str) -> None:
        """GM: put creatures in a zone, with no cost and no attack"""
        await ctx.act(battlefield.place, targets, zone)
