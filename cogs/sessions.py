"""`/session`."""

from bot.actions.campaign import sessions as actions
from bot.actions.core.action import Action
from bot.rules.engine.campaign import sessions
from bot.text.refusal import Stale
from bot.views.cards import play
from bot.views.cards import sessions as view
from bot.views.kit.card import Card
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext


class Sessions(BaseCog):
    session = group("session", "Notes on this session, and recaps of every one")

    @slash(
        session,
        text="What to remember, such as a name, a promise or a clue",
        secret="For you and the GMs only. It stays out of the recap",
    )
    async def note(self, ctx: CommandContext, text: str, secret: bool = False) -> None:
        """Add a line to this session's recap"""
        await ctx.act(actions.note, text, secret)

    @slash(session, title="A name to remember it by")
    async def end(self, ctx: CommandContext, title: str | None = None) -> None:
        """GM: end the session, and post its recap"""
        member = await ctx.look()
        if not (member.is_gm and member.view.fight and member.view.fight.round):
            await self._end(ctx, Action.of(actions.end, title))
            return
        ways = {"End the fight too": member.view.fight.id, "Keep the fight for next time": 0}
        buttons = [
            ctx.offer(label, "endsession", ctx.campaign, Action.of(actions.end, title, fight))
            for label, fight in ways.items()
        ]
        await ctx.reply(view.fight_is_on(buttons))

    @control("endsession")
    async def end_as_chosen(self, ctx: CommandContext, token: str) -> None:
        if not (action := self.services.offered.pop(token, None)):
            raise Stale("That offer has lapsed, or was already taken. Use /session end again.")
        await self._end(ctx, action)

    async def _end(self, ctx: CommandContext, action: Action) -> None:
        result = await ctx.commit(action)
        scene = (await ctx.look()).scene
        ended = sessions.ended(scene, scene.sessions.number - 1) or scene.sessions
        card = view.recap(ctx.campaign, ended, is_open=False)
        fight = play.public(result) if "combat" in result.changed else []
        await ctx.announce(result, play.Replies([*fight, card], play.private(result)))

    @slash(session, number="An earlier session. By default, the latest")
    async def recap(self, ctx: CommandContext, number: int | None = None) -> None:
        """Catch up on this session, or look back at an earlier one"""
        await ctx.reply(await self._private_recap(ctx, number))

    @control("session")
    async def turn_to(self, ctx: CommandContext, number: int) -> None:
        await ctx.show(await self._private_recap(ctx, number))

    async def _private_recap(self, ctx: CommandContext, number: int | None) -> Card:
        member = await ctx.look()
        session = sessions.find(member.scene, number)
        return view.private_recap(ctx.campaign, member.view, session, sessions.kept(member.scene))

    @control("postsession")
    async def post(self, ctx: CommandContext, number: int) -> None:
        scene = (await ctx.look()).scene
        is_open = number == scene.sessions.number
        await ctx.reply(view.recap(ctx.campaign, sessions.find(scene, number), is_open=is_open))

    @control("notes")
    async def notes(self, ctx: CommandContext, number: int) -> None:
        """A reply of its own, since the recap that was clicked may be public."""
        await ctx.reply(await self._notes(ctx, number, 0))

    @control("notespage")
    async def notes_page(self, ctx: CommandContext, page: int, number: int) -> None:
        await ctx.show(await self._notes(ctx, number, page))

    async def _notes(self, ctx: CommandContext, number: int, page: int) -> Card:
        member = await ctx.look()
        return view.notes(ctx.campaign, member.view, sessions.find(member.scene, number), page)
