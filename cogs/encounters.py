"""`/gm encounter`."""

from bot.actions import preparation
from bot.rules.state.creature import FoeRole
from bot.views import desk
from bot.views.card import paged
from cogs import options
from cogs.base import BaseCog, control, group, slash
from cogs.context import CommandContext
from cogs.groups import GM

_ENCOUNTER = ("The encounter's name", options.ENCOUNTER)


class Encounters(BaseCog):
    encounter = group("encounter", "Fights prepared in private", parent=GM)

    @slash(encounter, "add", name=_ENCOUNTER, foe=("From the bestiary, or any name", options.FOE))
    async def add_to_encounter(
        self,
        ctx: CommandContext,
        name: str,
        foe: str,
        count: int = 1,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        hidden: bool = False,
    ) -> None:
        """Add foes to an encounter, making it if it is new"""
        await ctx.act(preparation.add_to_encounter, name, foe, count, level, stats, role, hidden)

    @slash(encounter, "list")
    async def list_encounters(self, ctx: CommandContext) -> None:
        """Your prepared encounters"""
        await self.encounters_page(ctx, 0)

    @control("encounters")
    async def encounters_page(self, ctx: CommandContext, page: int) -> None:
        member = await ctx.look(prep=True)
        member.require_gm("read the encounters")
        card = desk.encounters(member.scene.prep.encounters)
        await ctx.show(paged(card, page, ctx.campaign, "encounters"))

    @slash(encounter, "remove", name=_ENCOUNTER, foe="Remove only these foes from it")
    async def remove_encounter(
        self, ctx: CommandContext, name: str, foe: str | None = None
    ) -> None:
        """Remove an encounter, or some of its foes"""
        await ctx.act(preparation.remove_encounter, name, foe)
