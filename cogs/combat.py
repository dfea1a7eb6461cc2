"""`/combat`."""

from bot.actions.core import finding
from bot.actions.core.action import Action
from bot.actions.prep import fights
from bot.rules.engine.player_view import PlayerView
from bot.rules.state.creature import FoeRole
from bot.views.cards import questions, tracker, turn
from bot.views.kit.card import Card, paged
from cogs.support import maps, options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import COMBAT


class Combat(BaseCog):
    @slash(COMBAT, encounter=("An encounter of yours, or a ready-made one", options.ENCOUNTER))
    async def start(self, ctx: CommandContext, encounter: str | None = None) -> None:
        """GM: open a fight with the party, and post the tracker"""
        await ctx.act(fights.start, encounter)

    @slash(COMBAT, name=("A saved foe, an encounter, or any name", options.FOE_OR_ENCOUNTER))
    async def add(
        self,
        ctx: CommandContext,
        name: str,
        count: int = 1,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        hidden: bool = False,
        round: int | None = None,
        say: str | None = None,
        zone: str | None = None,
    ) -> None:
        """GM: bring in foes or allies"""
        await ctx.act(fights.add, name, count, level, stats, role, hidden, round, say, zone)

    @slash(COMBAT)
    async def begin(self, ctx: CommandContext) -> None:
        """GM: start round 1"""
        await self._begin(ctx, Action.of(fights.begin))

    @slash(COMBAT)
    async def proceed(self, ctx: CommandContext) -> None:
        """GM: close whichever declarations are open"""
        await ctx.act(fights.proceed)

    @slash(COMBAT)
    async def join(
        self, ctx: CommandContext, who: str | None = None, zone: str | None = None
    ) -> None:
        """Bring a character into the fight"""
        await ctx.act(fights.join, who, zone)

    @slash(COMBAT, targets=("Names, or a wave still to come", options.TARGETS_AND_WAVES))
    async def remove(self, ctx: CommandContext, targets: str) -> None:
        """Take creatures out of the fight"""
        await ctx.act(fights.remove, targets)

    @slash(COMBAT, targets=("Hidden foes, with commas between them", options.HIDDEN))
    async def unhide(self, ctx: CommandContext, targets: str) -> None:
        """GM: show hidden foes to the table"""
        await ctx.act(fights.unhide, targets)

    @slash(COMBAT, surprised="False takes the mark off again")
    async def surprise(self, ctx: CommandContext, targets: str, surprised: bool = True) -> None:
        """GM: mark who is surprised, before the fight begins"""
        await ctx.act(fights.surprise, targets, surprised)

    @slash(
        COMBAT,
        count="A fixed count for this fight, or roll to free it",
        bonus="Added to every initiative roll from now on",
    )
    async def initiative(
        self, ctx: CommandContext, targets: str, count: str | None = None, bonus: int | None = None
    ) -> None:
        """GM: fix an initiative count, or give a lasting bonus"""
        await ctx.act(fights.set_initiative, targets, count, bonus)

    @slash(COMBAT)
    async def show(self, ctx: CommandContext) -> None:
        """The tracker and the present turn's controls, here at the bottom"""
        await self.order_page(ctx, 0)

    @control("order")
    async def order_page(self, ctx: CommandContext, page: int) -> None:
        member = await ctx.look()
        finding.current(member, None)
        view = PlayerView(member.scene)
        self.services.trackers.refresh(ctx.campaign, view, check=True)
        asked = questions.still_open(ctx.campaign, [q for q in view.questions if not q.request])
        controls = asked.controls + turn.now(ctx.campaign, view).controls
        card = Card(tracker.lines(view) + asked.lines, controls)
        await ctx.show(paged(card, page, ctx.campaign, "order"))

    @slash(COMBAT)
    async def end(self, ctx: CommandContext) -> None:
        """GM: end the fight, with a recap"""
        await ctx.act(fights.end)

    @control("begin")
    async def press_begin(self, ctx: CommandContext, stamp: int) -> None:
        await self._begin(ctx, Action.of(fights.begin, stamp))

    async def _begin(self, ctx: CommandContext, action: Action) -> None:
        """The map comes last, so that play never waits for it. Solo play has had it already."""
        result = await ctx.commit(action)
        await ctx.announce(result)
        if result.view().battlefield and not result.view().is_solo:
            await maps.send(ctx, result.view())

    @control("proceed")
    async def press_proceed(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(fights.proceed, stamp)

    @control("end")
    async def press_end(self, ctx: CommandContext, fight: int) -> None:
        await ctx.act(fights.end, fight)
