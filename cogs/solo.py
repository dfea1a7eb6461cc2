"""`/campaign solo`, and the buttons between its fights."""

from dataclasses import replace

from bot.actions.core.action import Action
from bot.actions.play import solo
from bot.text.refusal import Refusal
from bot.views.cards import guide, onward
from cogs.support import building, maps
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CAMPAIGN

# A player is waiting, and needs no figure, so the builder gets less than a GM gives it.
_SECONDS, _FIGHTS = 6.0, 60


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

    @control("nextfight")
    async def next_fight(self, ctx: CommandContext) -> None:
        """Its progress becomes its map, so that Begin comes last."""
        wanted, show = await ctx.read(solo.next_fight), ctx.responder.revise
        await ctx.reply(onward.scouting(wanted.risk))
        try:
            found = await building.build(
                ctx,
                wanted,
                lambda so_far: show(onward.scouting(wanted.risk, so_far.searched)),
                seconds=_SECONDS,
                fights=_FIGHTS,
            )
            result = await ctx.commit(Action.of(solo.start, found.foes, wanted.zones))
        except Refusal as refusal:
            steps = onward.solo_steps(ctx.campaign, (await ctx.look()).view)
            await show(replace(guide.note(str(refusal)), controls=steps))
            return
        the_map = await maps.card(ctx, result.view())
        the_map.lines[:0] = onward.odds(found.tally)
        await show(the_map)
        await ctx.announce(result)
