"""`/gm bestiary`."""

from bot.actions import preparation
from bot.actions.member import Member
from bot.rules.engine import encounters
from bot.rules.engine.player_view import Sheet
from bot.rules.state.creature import FoeRole
from bot.text import limits
from bot.text.cleaning import clean
from bot.text.name_index import NameIndex
from bot.text.names import head
from bot.text.refusal import Refusal
from bot.views import bestiary as views
from bot.views import sheets
from bot.views.markup import size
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

    @slash(bestiary, "list", search="Only the foes whose names hold these words")
    async def list_foes(self, ctx: CommandContext, search: str | None = None) -> None:
        """Your saved foes, and the ready-made ones"""
        # It travels in the buttons' ids, which have little room.
        words = clean(head(search or "").replace("%", " ").replace(":", " "))
        if size(words) > limits.NAME:
            raise Refusal(f"A search can have at most {limits.NAME} characters.")
        await self.bestiary_page(ctx, 0, words)

    @control("bestiary")
    async def bestiary_page(self, ctx: CommandContext, page: int, search: str = "") -> None:
        found = await ctx.read(lambda member: _page(member, page, search))
        await ctx.show(views.listing(ctx.campaign, found))

    @control("savedfoe")
    async def show_foe(self, ctx: CommandContext) -> None:
        def read(member: Member) -> Sheet:
            member.require_gm("read the bestiary")
            return member.view.sheet(encounters.choose_foe(member.scene, ctx.values[0]))

        await ctx.reply(sheets.sheet(await ctx.read(read), private=True))

    @slash(bestiary, "remove", name=("The saved foe", options.SAVED_FOE))
    async def remove_foe(self, ctx: CommandContext, name: str) -> None:
        """Remove a saved foe"""
        await ctx.act(preparation.remove_foe, name)


def _page(member: Member, number: int, search: str) -> views.FoePage:
    member.require_gm("read the bestiary")
    scene, saved = member.scene, member.scene.bestiary.names
    stock = NameIndex(foe.name for foe in scene.game.stock.foes if not saved.same(foe.name))
    own = list(saved.search(search))
    found = [*own, *stock.search(search)]
    number = min(number, max(0, len(found) - 1) // views.FOES_A_PAGE)
    first = number * views.FOES_A_PAGE
    names = found[first : first + views.FOES_A_PAGE]
    shown = [member.view.sheet(encounters.choose_foe(scene, name)) for name in names]
    split = max(0, len(own) - first)
    return views.FoePage(search, number, len(found), shown[:split], shown[split:])
