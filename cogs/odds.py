"""`/odds`: each reads the same plan as the roll that it is about."""

import asyncio

from bot.actions import finding
from bot.actions.finding import one
from bot.actions.macros import layered
from bot.rules.dice import odds
from bot.rules.dice.notation import parse
from bot.rules.dice.tree import Roll
from bot.rules.engine import chances
from bot.rules.games.bloodcraft import casting
from bot.rules.state.model import Edge
from bot.rules.state.options import (
    AttackKind,
    AttackOptions,
    CastOptions,
    CheckOptions,
    Cover,
    Range,
)
from bot.views import odds as view
from bot.views.card import Card
from cogs.base import BaseCog, slash
from cogs.checks import SAVE
from cogs.context import CommandContext, Services
from cogs.groups import ODDS
from cogs.turns import DC, EFFECT


def _work_out(roll: Roll, *, with_chart: bool) -> Card:
    return view.distribution(odds.spread(roll), roll.test, with_chart=with_chart)


class Odds(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # One at a time and off the event loop, so that no table waits on anybody's odds.
        self._worker = asyncio.Lock()

    @slash(ODDS, dice="Such as 4d6kh3, or d20+5 adv vs 15")
    async def dice(self, ctx: CommandContext, dice: str) -> None:
        """The distribution of any roll, with a chart"""
        profile, member = await ctx.profile(), await ctx.peek()
        roll = odds.admit(
            parse(dice, layered(profile.macros, member.scene.macros if member else {}))
        )
        async with self._worker:
            card = await asyncio.to_thread(_work_out, roll, with_chart=ctx.responder.files)
        await ctx.reply(card)

    async def _check(self, ctx: CommandContext, given: CheckOptions, who: str | None) -> None:
        member = await ctx.look()
        roller = finding.actor(member, who)
        await ctx.reply(
            view.chances(
                roller.name,
                chances.of(member.scene.game.checks.plan(member.scene, roller, given)),
            )
        )

    @slash(ODDS)
    async def check(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        activity: str | None = None,
        who: str | None = None,
    ) -> None:
        """A character's chances on a check"""
        given = CheckOptions.typed(
            stat=stat, difficulty=difficulty, edge=edge, bonus=bonus, activity=activity
        )
        await self._check(ctx, given, who)

    @slash(ODDS, stat=SAVE)
    async def save(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        who: str | None = None,
    ) -> None:
        """A character's chances on a save"""
        given = CheckOptions.typed(
            kind="save", stat=stat, difficulty=difficulty, edge=edge, bonus=bonus
        )
        await self._check(ctx, given, who)

    @slash(ODDS)
    async def attack(
        self,
        ctx: CommandContext,
        targets: str,
        weapon: str | None = None,
        edge: Edge | None = None,
        cover: Cover | None = None,
        bonus: int = 0,
        kind: AttackKind | None = None,
        touch: bool = False,
        who: str | None = None,
        range: Range | None = None,
    ) -> None:
        """The chances to hit and to crit"""
        given = AttackOptions.typed(
            weapon=weapon, edge=edge, cover=cover, bonus=bonus, kind=kind, touch=touch, range=range
        )
        member = await ctx.look()
        attacker, target = finding.actors(member, who)[0], one(finding.some(member, targets))
        for found in chances.of_attack(
            member.scene, attacker, target, given, knows_ac=member.is_gm
        ):
            await ctx.reply(view.chances(attacker.name, found))

    @slash(ODDS, effect=EFFECT, difficulty=DC)
    async def bloodcraft(
        self,
        ctx: CommandContext,
        effect: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        cost: int | None = None,
        who: str | None = None,
    ) -> None:
        """The chances of a casting, and of a misfire"""
        given = CastOptions.typed(
            effect=effect, difficulty=difficulty, edge=edge, bonus=bonus, cost=cost
        )
        member = await ctx.look()
        caster = finding.actor(member, who)
        scene = casting.require(member.scene)
        test = casting.plan(scene, scene[caster.id], given)
        await ctx.reply(view.chances(caster.name, chances.of_test(test, fumble="Misfire")))
