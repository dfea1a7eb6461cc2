"""`/check`, `/save`, the GM's requests, and the buttons that follow a roll."""

from bot.actions.core.action import Action
from bot.actions.play import history, rolling
from bot.rules.state.model import Edge, Secret
from bot.rules.state.options import CheckOptions
from bot.text.cleaning import fold
from bot.text.refusal import Stale
from bot.views.cards import play, questions
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext

SAVE = ("A KING stat, or Fortitude, Reflex, Will or Vital", options.word_list("save"))
_ROLLER = ("Another of your characters. A GM may name anyone, a saved foe, or party", options.SHEET)


def _rivals(typing: options.Typing) -> options.Words:
    """Names, and after a whole name, what it can resist with."""
    member = typing.member
    names = [each.name for each in member.view.creatures(member.scene.creatures) if not each.gone]
    names += member.scene.bestiary.names.likeliest(typing.typed) if member.is_gm else []
    begun = [name for name in names if fold(typing.typed).startswith(fold(name))]
    stats = {**member.view.words("check", None), **member.view.words("save", None)}
    return dict.fromkeys([*names, *(f"{name} {stat}" for name in begun for stat in stats)], "")


_RIVAL = options.Suggest(_rivals)


def _chosen(ctx: CommandContext) -> tuple[int, str]:
    stamp, key = ctx.values[0].split(" ", 1)
    return int(stamp), key


class Checks(BaseCog):
    @slash(
        who=_ROLLER,
        against=("For a contest: who resists, and with what, such as: Reeve Maud sense", _RIVAL),
    )
    async def check(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        activity: str | None = None,
        who: str | None = None,
        secret: Secret | None = None,
        note: str | None = None,
        against: str | None = None,
    ) -> None:
        """Roll a check, or a contest"""
        attempt = CheckOptions.typed(
            stat=stat,
            difficulty=difficulty,
            edge=edge,
            bonus=bonus,
            activity=activity,
            secret=secret,
            note=note,
        )
        await ctx.act(rolling.attempt, attempt, who, against)

    @slash(stat=SAVE, who=_ROLLER)
    async def save(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        who: str | None = None,
        secret: Secret | None = None,
        note: str | None = None,
    ) -> None:
        """Roll a saving throw"""
        attempt = CheckOptions.typed(
            kind="save",
            stat=stat,
            difficulty=difficulty,
            edge=edge,
            bonus=bonus,
            secret=secret,
            note=note,
        )
        await ctx.act(rolling.attempt, attempt, who)

    @control("answer")
    async def answer(self, ctx: CommandContext, stamp: int, key: str) -> None:
        await self._answer(ctx, stamp, key, in_place=False)

    @control("answers")
    async def answer_from_menu(self, ctx: CommandContext) -> None:
        await self.answer(ctx, *_chosen(ctx))

    @control("gather")
    async def answer_on_request(self, ctx: CommandContext, stamp: int, key: str) -> None:
        await self._answer(ctx, stamp, key, in_place=True)

    @control("gathers")
    async def answer_from_requests_menu(self, ctx: CommandContext) -> None:
        await self.answer_on_request(ctx, *_chosen(ctx))

    @control("mine")
    async def answer_own(self, ctx: CommandContext, verb: str, key: str, marks: str) -> None:
        """One button stands for several players' choices, and answers that of whoever taps it."""
        own = questions.behind((await ctx.look()).view, key, marks)
        if not own:
            raise Stale("You have no such choice open. /status has any that are.")
        if len(own) > 1:
            await ctx.reply(questions.whose(ctx.campaign, own))
            return
        await self._answer(ctx, own[0].id, key, in_place=verb == "gather")

    async def _answer(self, ctx: CommandContext, stamp: int, key: str, *, in_place: bool) -> None:
        request = next((each.request for each in (await ctx.look()).view.asked([stamp])), None)
        await self._gathered(ctx, Action.of(rolling.answer, stamp, key), request, in_place=in_place)

    @control("request")
    async def roll_requested(self, ctx: CommandContext, stamp: int) -> None:
        await self._gathered(ctx, Action.of(rolling.roll_requested, stamp), stamp, in_place=True)

    @control("rollrest")
    async def roll_the_rest(self, ctx: CommandContext, stamp: int) -> None:
        await self._gathered(ctx, Action.of(rolling.roll_the_rest, stamp), stamp, in_place=True)

    async def _gathered(
        self, ctx: CommandContext, action: Action, request: int | None, *, in_place: bool
    ) -> None:
        """A roll that belongs to a request changes that request's one message.

        It may change other requests too, as by closing an offer of Fate. Those are redrawn.
        """
        result = await ctx.commit(action)
        gathering = result.view().request(request) if request else None
        clicked = ctx.interaction.message
        if not gathering:
            await ctx.announce(result)
            return
        card = questions.request(ctx.campaign, result.view(), gathering)
        if in_place and ctx.in_server and clicked and not clicked.flags.ephemeral:
            await ctx.announce(result, update=card)
        else:  # Answered elsewhere, so the table needs the news in a fresh message.
            replies = play.replies(result)
            if not gathering.secret:
                replies.public.insert(0, card)
            await ctx.announce(result, replies)

    @control("results")
    async def results(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        member.require_gm("see those results")
        if not (gathering := member.view.request(stamp)):
            raise Stale("That request is closed. /log has its results.")
        await ctx.reply(questions.request(ctx.campaign, member.view, gathering))

    @control("costs")
    async def apply_costs(self, ctx: CommandContext, stamp: int) -> None:
        await self._gathered(ctx, Action.of(rolling.apply_costs, stamp), stamp, in_place=True)

    @control("unseal")
    async def reveal_requested(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(rolling.reveal_requested, stamp)

    @control("reveal")
    async def reveal(self, ctx: CommandContext, interaction: int) -> None:
        await ctx.act(history.reveal, interaction)
