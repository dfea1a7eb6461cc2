"""`/gm`: the GM's desk."""

from contextlib import suppress
from typing import Literal

from bot.actions.core import finding
from bot.actions.play import health, rolling
from bot.actions.prep import preparation
from bot.rules.state.model import Secret
from bot.rules.state.options import CheckOptions
from bot.storage import journal
from bot.text.refusal import Refusal
from bot.views.cards import desk
from bot.views.kit.card import Card, paged
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import GM

_LATELY = 30
_LENGTHS = options.lengths("1 round", "1 min", "10 min", "1 hour", "1 day", "1 week")


def _values(typing: options.Typing) -> options.Words:
    member, abilities = typing.member, {}
    with suppress(Refusal):  # The targets are half typed.
        named = finding.targets(member, typing.given.get("targets"))
        abilities = health.limited_abilities(member, named)
    return {**member.view.words("value", typing.who), **abilities}


class Gm(BaseCog):
    @slash(GM)
    async def screen(self, ctx: CommandContext) -> None:
        """Every number, timer, pick, hidden foe and open choice, in private"""
        await self.open_screen(ctx)

    @control("screen")
    async def open_screen(self, ctx: CommandContext) -> None:
        await ctx.reply(await self._screen(ctx, 0))

    @control("screens")
    async def screen_page(self, ctx: CommandContext, page: int) -> None:
        await ctx.show(await self._screen(ctx, page))

    async def _screen(self, ctx: CommandContext, page: int) -> Card:
        member = await ctx.look()
        member.require_gm("look behind the screen")
        recent = await self.services.database.run(journal.recent, ctx.campaign, _LATELY)
        return paged(desk.screen(ctx.campaign, member.view, recent), page, ctx.campaign, "screens")

    @slash(
        GM,
        "set",
        field=("The value to change, or an ability whose uses to set", options.for_gm(_values)),
        value="3 and =-3 set it; +2 and -3 adjust it",
    )
    async def set_value(self, ctx: CommandContext, targets: str, field: str, value: str) -> None:
        """Set any current value by hand"""
        await ctx.act(health.set_value, targets, field, value)

    @slash(
        GM,
        kind="A check, or a save. By default a check, unless the stat is only a save",
        targets=("Who rolls. By default, the party", options.TARGETS),
        fail="What befalls each who fails, such as: 2d6 fire, half. Or: 1 wound, sickened",
    )
    async def request(
        self,
        ctx: CommandContext,
        stat: str,
        kind: Literal["check", "save"] | None = None,
        difficulty: str | None = None,
        targets: str | None = None,
        secret: Secret | None = None,
        fail: str | None = None,
    ) -> None:
        """Ask the party to roll, on one button, gathered in one message"""
        attempt = CheckOptions.typed(stat=stat, kind=kind, difficulty=difficulty, secret=secret)
        await ctx.act(rolling.request, attempt, targets, fail)

    @slash(
        GM,
        amount=("Such as 3 rounds, 10 min or 2 hours", _LENGTHS),
        rest="False if the party gets no rest on the nights that pass",
    )
    async def time(self, ctx: CommandContext, amount: str, rest: bool = True) -> None:
        """Let time pass outside a fight: effects run out, and the dying tick"""
        await ctx.act(health.pass_time, amount, rest)

    @slash(GM)
    async def revive(self, ctx: CommandContext, targets: str) -> None:
        """Bring the fallen or the dead back to their feet"""
        await ctx.act(health.revive, targets)

    @slash(
        GM,
        kind="An encounter's premise, or an event born of Corruption",
        who=("Whose Corruption. By default, the most corrupted", options.WHO),
    )
    async def inspire(
        self,
        ctx: CommandContext,
        kind: Literal["encounter", "corruption"] | None = None,
        who: str | None = None,
    ) -> None:
        """A story prompt, in private"""
        await ctx.act(preparation.inspire, kind, who)
