"""`/declare` and the picker, in the channel or by DM."""

from bot.actions.core import finding
from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.play import combat
from bot.storage import campaigns
from bot.text.refusal import Refusal, Stale
from bot.views.cards import guide, picker, play
from bot.views.kit.card import Card
from bot.views.kit.markup import channel, escape
from bot.views.narration import events
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext


class Declarations(BaseCog):
    @slash(
        dms=True,
        maneuver=(
            "A Maneuver or spell; in Earthblood, any words. Leave out for the picker",
            options.MANEUVER,
        ),
        detail="Focus's save, or a note shown at the reveal",
    )
    async def declare(
        self,
        ctx: CommandContext,
        maneuver: str | None = None,
        tier: int | None = None,
        detail: str | None = None,
        who: str | None = None,
    ) -> None:
        """Make this round's secret pick"""
        fights = (
            {await ctx.locate(): await ctx.look()} if ctx.in_server else await self._fights(ctx)
        )
        if not (maneuver or detail):
            if tier:
                raise Refusal("Name the spell or Maneuver that has that tier, in maneuver.")
            for campaign, member in fights.items():
                await ctx.reply(
                    _picker(campaign, member, {each.id for each in finding.targets(member, who)})
                )
            return
        action = Action.of(combat.declare, maneuver or detail or "", tier, maneuver and detail, who)
        if len(fights) == 1:
            (ctx.campaign,) = fights
            await ctx.run(action)
            return
        card = guide.note("You are declaring in more than one fight. Which is this for?")
        for number, (campaign, member) in enumerate(fights.items(), 1):
            label = f"{member.view.name} ({number})"
            card.lines.append(f"{escape(label)}: {channel(campaign)}")
            later = action.until_play_moves(member.scene.waiting_on)
            card.controls.append(ctx.offer(label, "offered", campaign, later))
        await ctx.reply(card)

    async def _fights(self, ctx: CommandContext) -> dict[int, Member]:
        """From a DM: the fights in which this person can declare now."""
        fighting = await self.services.database.run(campaigns.fighting_with, ctx.user)
        members = {each: await self.services.runner.look(each, ctx.user) for each in fighting}
        if found := {
            each: member
            for each, member in members.items()
            if member.view.pickers(prompt=True) and await ctx.may_reach(each)
        }:
            return found
        raise Refusal("No fight of yours is waiting for a declaration now.")

    @control("declare")
    async def open_picker(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        finding.current(member, stamp)
        await ctx.reply(_picker(ctx.campaign, member))

    @control("pickfor")
    async def pick_for(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        finding.current(member, stamp)
        await ctx.show(_picker(ctx.campaign, member, {int(ctx.values[0])}))

    @control("pick")
    async def pick(self, ctx: CommandContext, stamp: int, first: int, maneuver: str) -> None:
        await answer_picker(ctx, Action.of(combat.pick, stamp, first, maneuver))

    @control("picks")
    async def pick_from_menu(self, ctx: CommandContext, stamp: int, first: int) -> None:
        await self.pick(ctx, stamp, first, ctx.values[0])

    @control("write")
    async def write(self, ctx: CommandContext, stamp: int, first: int) -> None:
        finding.current(await ctx.look(), stamp)
        await ctx.ask(picker.form(ctx.campaign, stamp, first))

    @control("written")
    async def written(self, ctx: CommandContext, stamp: int, first: int) -> None:
        await self.pick(ctx, stamp, first, ctx.fields["declaration"])


async def answer_picker(ctx: CommandContext, action: Action) -> None:
    """Take an action from a picker, which then shows how things stand."""
    result = await ctx.commit(action)
    view = result.view(ctx.user)
    if not result.moved and (pickers := view.pickers()):
        card = picker.card(ctx.campaign, view, pickers)
    else:
        told = [event for event in result.record.events if event.audience == "actor"]
        card = Card(events.lines(result.record.only(told)), private=True)
    if not ctx.in_server:
        card.controls.append(ctx.services.announcer.link(result))
    replies = play.Replies(play.public(result), play.private(result, picked=True))
    await ctx.announce(result, replies, update=card)


def _picker(campaign: int, member: Member, only: set[int] | None = None) -> Card:
    fight = member.scene.fight
    pickers = member.view.pickers(anyone=bool(only))
    pickers = [p for p in pickers if not only or any(each.id in only for each in p.creatures)]
    if pickers:
        return picker.card(campaign, member.view, pickers)
    if fight.phase == "foes":
        raise Refusal("The foes are choosing first. You will be asked in a moment.")
    if fight.phase == "party":
        raise Refusal("You have nobody who can declare this round. See /status, or /combat join.")
    raise Stale("No declarations are open now. /combat show says where the fight stands.")
