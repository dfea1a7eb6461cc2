"""`/combat battlefield`, `/combat place` and `/combat map`."""

from bot.actions.core import finding
from bot.actions.play import battlefield
from bot.rules.engine.player_view import PlayerView
from bot.text.refusal import Refusal
from bot.views.cards import turn
from cogs.support import maps, options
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

    @control("layouts")
    async def offer_layouts(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        member.require_gm("choose the battlefield")
        finding.current(member, stamp)
        await ctx.reply(turn.layouts(ctx.campaign, stamp, member.view))

    @control("layout")
    async def choose_layout(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(battlefield.draw, ctx.values[0], None, stamp)

    @slash(COMBAT, zone=("Where they now stand", options.ZONE))
    async def place(self, ctx: CommandContext, targets: str, zone: str) -> None:
        """GM: put creatures in a zone, with no cost and no attack"""
        await ctx.act(battlefield.place, targets, zone)

    @slash(COMBAT, "map", private="Only you see it. A GM's then has the hidden foes too")
    async def show_map(self, ctx: CommandContext, private: bool = False) -> None:
        """A picture of the battlefield: who is where, and who is engaged"""
        await self._send_map(ctx, private=private)

    @control("map")
    async def press_map(self, ctx: CommandContext) -> None:
        await self._send_map(ctx, private=True)

    async def _send_map(self, ctx: CommandContext, *, private: bool) -> None:
        view = PlayerView((await ctx.look()).scene, ctx.user if private else None)
        if not view.fight:
            raise Refusal("There is no fight, so there is no map.")
        if not view.battlefield:
            raise Refusal(
                "This fight has no battlefield. A GM gives it one with /combat battlefield."
            )
        await maps.send(ctx, view)
