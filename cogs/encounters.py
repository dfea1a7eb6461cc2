"""`/gm encounter`."""

from bot.actions.core.member import Member
from bot.actions.play import battlefield
from bot.actions.prep import preparation
from bot.actions.prep.wanted_foes import Wanted
from bot.rules.engine.battlefield import layout
from bot.rules.engine.campaign import encounters
from bot.rules.state.creature import FoeRole
from bot.text.names import choose_word
from bot.text.wording import listed, times
from bot.views.cards import bestiary
from bot.views.kit.card import Card, paged
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import ENCOUNTER


def _its_foes(typing: options.Typing) -> options.Words:
    own = typing.member.scene.encounters
    name = choose_word(str(typing.given.get("name", "")), own.names, "encounter")
    return dict.fromkeys(preparation.removable(own[name]), "")


def _its_zones(typing: options.Typing) -> options.Words:
    scene = typing.member.scene
    line = encounters.battlefield_of(scene, str(typing.given.get("name", "")))
    return dict.fromkeys(layout.read(scene.game.vocabulary, line).zones if line else (), "")


_ENCOUNTER = ("The encounter's name", options.OWN_ENCOUNTER)
_FOE = ("A saved foe, another encounter, or any name", options.FOE_OR_ENCOUNTER)
_ITS_ZONE = ("Where they arrive, on the encounter's battlefield", options.for_gm(_its_zones))
_ITS_FOE = ("Remove only this kind of foe, or one squad of it", options.for_gm(_its_foes))


class Encounters(BaseCog):
    @slash(ENCOUNTER, "add", name=_ENCOUNTER, foe=_FOE, zone=_ITS_ZONE)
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
        round: int | None = None,
        say: str | None = None,
        zone: str | None = None,
    ) -> None:
        """Add foes to an encounter, making it if it is new"""
        wanted = Wanted(foe, count, level, stats, role, hidden, round, say, zone)
        await ctx.act(preparation.add_to_encounter, name, wanted)

    @slash(ENCOUNTER, "battlefield", name=("Yours, or a ready-made one", options.ENCOUNTER))
    async def encounter_battlefield(
        self, ctx: CommandContext, name: str, layout: str | None = None, zones: str | None = None
    ) -> None:
        """Give an encounter the zones that it is fought in"""
        await ctx.act(battlefield.prepare, name, layout, zones)

    @slash(ENCOUNTER, "list")
    async def list_encounters(self, ctx: CommandContext) -> None:
        """Your prepared encounters"""
        await self.encounters_page(ctx, 0)

    @control("encounters")
    async def encounters_page(self, ctx: CommandContext, page: int) -> None:
        await ctx.show(paged(await ctx.read(_listing), page, ctx.campaign, "encounters"))

    @slash(ENCOUNTER, "remove", name=_ENCOUNTER, foe=_ITS_FOE)
    async def remove_encounter(
        self, ctx: CommandContext, name: str, foe: str | None = None
    ) -> None:
        """Remove an encounter, or some of its foes"""
        await ctx.act(preparation.remove_encounter, name, foe)


def _listing(member: Member) -> Card:
    member.require_gm("read the encounters")
    scene = member.scene
    own, stock = scene.encounters, scene.game.stock
    ready_made = {
        name: stock.blurbs.get(name) or listed(times(each.foe, each.count) for each in squads)
        for name, squads in stock.encounters.items()
        if not own.names.same(name)
    }
    return bestiary.encounters(
        own.peek_at_each(), ready_made, dict(scene.battlefields.peek_at_each())
    )
