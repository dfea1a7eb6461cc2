"""`/gm bestiary`."""

from bot.actions import preparation
from bot.rules.state.creature import FoeRole
from bot.views import desk
from bot.views.card import paged
from cogs import options
from cogs.base import BaseCog, control, group, slash
from cogs.context import CommandContext
from cogs.groups import GM


class Bestiary(BaseCog):
    bestiary = group("bestiary", "Saved foes", parent=GM)

    @slash(
        bestiary,
        "add",
        name="The foe's name. The same name again changes it",
        copy=("Start from this foe, saved or in the fight", options.FOE),
    )
    async def add_foe(
        self,
        ctx: CommandContext,
        name: str,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        copy: str | None = None,
    ) -> None:
        """Save a foe"""
        await ctx.act(preparation.save_foe, name, level, stats, role, copy)

    @slash(bestiary, "list")
    async def list_foes(self, ctx: CommandContext) -> None:
        """Your saved foes, and the ready-made ones"""
        await self.bestiary_page(ctx, 0)

    @control("bestiary")
    async def bestiary_page(self, ctx: CommandContext, page: int) -> None:
        member = await ctx.look(prep=True)
        member.require_gm("read the bestiary")
        saved, stock = member.scene.prep.bestiary, member.scene.game.stock.foes
        card = desk.bestiary(map(member.view.sheet, saved), map(member.view.sheet, stock))
        await ctx.show(paged(card, page, ctx.campaign, "bestiary"))

    @slash(bestiary, "remove", name=("The saved foe", options.SAVED_FOE))
    async def remove_foe(self, ctx: CommandContext, name: str) -> None:
        """Remove a saved foe"""
        await ctx.act(preparation.remove_foe, name)
