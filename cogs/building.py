"""`/gm encounter build`, and the buttons on its result."""

from discord import app_commands

from bot.actions.prep import building, forecasting
from bot.actions.prep.building import Order
from bot.actions.prep.forecasting import Question
from bot.rules.autoplay.risk import Risk
from bot.text.refusal import Refusal
from bot.views.cards import building as view
from bot.views.cards import guide
from cogs.forecast import drawn
from cogs.support import building as search
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import ENCOUNTER


class Building(BaseCog):
    @slash(
        ENCOUNTER,
        "build",
        risk="How often the party wins: easy from 97%, fair 85%, hard 50%, deadly 20%",
        name=("Save it at once, under this name", options.OWN_ENCOUNTER),
        keep=("Foes that it must have, such as your boss", options.FOE._replace(is_list=True)),
        count="How many foes in all",
        source="Words in the foes' names or kinds, such as undead, or goblin, wolf",
        layout=("A ready-made battlefield to fight on. By default, none", options.LAYOUT),
    )
    @app_commands.rename(source="from")
    async def build(
        self,
        ctx: CommandContext,
        risk: Risk,
        name: str | None = None,
        keep: str | None = None,
        count: int | None = None,
        source: str | None = None,
        layout: str | None = None,
    ) -> None:
        """Choose foes for this party, by playing the fight"""
        given = name, keep, count, source, layout
        await _build(ctx, await ctx.read(lambda member: building.order(member, risk, *given)))

    @control("build")
    async def another(
        self,
        ctx: CommandContext,
        risk: Risk,
        keep: str,
        count: int,
        source: str,
        layout: str,
        name: str,
        unlike: str,
    ) -> None:
        (await ctx.look()).require_gm("build an encounter")
        await _build(ctx, Order(risk, keep, count, source, layout, name, unlike))

    @control("built")
    async def save_built(self, ctx: CommandContext, foes: str, layout: str, name: str) -> None:
        await ctx.act(building.save, Question(foes=foes, layout=layout), name)


async def _build(ctx: CommandContext, asked: Order) -> None:
    wanted = await ctx.read(lambda member: building.wanted(member.scene, asked))
    show = ctx.responder.revise
    await show(view.progress(asked))
    try:
        found = await search.build(
            ctx, wanted, lambda so_far: show(view.progress(asked, so_far.foes, so_far.searched))
        )
    except Refusal as refusal:
        await show(guide.note(str(refusal)))
        return
    question = Question(foes=forecasting.tagged(found.foes), layout=asked.layout)
    if asked.name and view.is_found(asked, found.tally):
        await ctx.act(building.save, question, asked.name)
        question = Question(encounter=forecasting.tag(asked.name))
    matchup = await ctx.read(lambda member: forecasting.matchup(member, question))
    chosen = [name for name, _ in found.foes if name not in dict(wanted.kept)]
    asked = asked._replace(unlike=forecasting.tag(chosen[0]) if chosen else "")
    await show(
        view.result(ctx.campaign, asked, matchup, found.tally, await drawn(ctx, found.tally))
    )
