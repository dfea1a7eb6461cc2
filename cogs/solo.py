"""`/campaign solo`, and the buttons between its fights."""

from bot.actions.play import solo
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CAMPAIGN


class Solo(BaseCog):
    @slash(CAMPAIGN, "solo", off="Give the table back to the GM")
    async def play_solo(self, ctx: CommandContext, off: bool = False) -> None:
        """GM: play with no GM. Foes play themselves, and fights follow one another"""
        await ctx.act(solo.switch, not off)

    @control("search")
    async def search(self, ctx: CommandContext) -> None:
        await ctx.act(solo.search)

    @control("mend")
    async def mend(self, ctx: CommandContext) -> None:
        await ctx.act(solo.rest)

    @control("levelup")
    async def level_up(self, ctx: CommandContext) -> None:
        await ctx.act(solo.level_up)
