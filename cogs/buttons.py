"""The buttons on sheets and results that have no command of their own."""

from bot.actions.core import finding
from bot.actions.core.member import Member
from bot.actions.play import combat, health, items, rolling
from bot.rules.engine.campaign.items import OFF, ON
from bot.rules.state.creature import Creature
from bot.rules.state.options import CheckOptions
from bot.rules.state.record import Record
from bot.text.refusal import NoCharacter, Refusal, Stale
from bot.views.cards import play, sheets, turn
from cogs.support.base import BaseCog, control
from cogs.support.context import CommandContext

_MOST_SHEETS = 3


def _creature(member: Member, creature: int) -> Creature:
    who = member.scene.get(creature)
    if not who or not member.view.admits(who):
        raise Stale("That character is no longer here. /character list has those who are.")
    return who


class Buttons(BaseCog):
    @control("dice")
    async def dice(self, ctx: CommandContext, interaction: int) -> None:
        def seen(member: Member) -> Record:
            if not (entry := member.journal.of_interaction(interaction)):
                raise Stale("Those dice are no longer in the log.")
            return entry.record.seen(gm=member.is_gm, actor=entry.actor == member.user)

        await ctx.reply(play.dice(await ctx.read(seen)))

    @control("endturn")
    async def end_turn_with_care(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        finding.current(member, stamp)
        view = member.view
        acting, present = view.acting, view.turn(stamp)
        if acting and acting.unresolved and present and view.runs(member.scene[acting.members[0]]):
            await ctx.reply(turn.warning(ctx.campaign, view, present, acting.unresolved))
        else:
            await ctx.act(combat.end_turn, stamp)

    @control("mysheet")
    async def own_sheet(self, ctx: CommandContext) -> None:
        member = await ctx.look()
        usual = [each.id for each in finding.usual(member)]
        living = [hero for hero in member.mine if not hero.gone] or member.mine
        own = sorted(living, key=lambda hero: hero.id not in usual)
        if not own:
            raise NoCharacter("You have no character here yet. Pick one, or use /character create.")
        for hero in reversed(own[:_MOST_SHEETS]):
            await self.open_sheet(ctx, hero.id)

    @control("sheet")
    async def open_sheet(self, ctx: CommandContext, creature: int) -> None:
        member = await ctx.look()
        shown = member.view.sheet(_creature(member, creature))
        await ctx.reply(sheets.sheet(shown, private=True, campaign=ctx.campaign))

    @control("sheetnotes")
    async def read_notes(self, ctx: CommandContext, creature: int) -> None:
        member = await ctx.look()
        await ctx.reply(sheets.notes(member.view.sheet(_creature(member, creature))))

    @control("aid")
    async def first_aid(self, ctx: CommandContext, creature: int) -> None:
        member = await ctx.look()
        patient = _creature(member, creature)
        standing = [each.name for each in (*finding.usual(member), *member.mine) if each.up]
        if not standing:
            instead = " A GM can use /heal, or /action with who." if member.is_gm else ""
            raise Refusal(f"You have no hero who is standing.{instead}")
        await ctx.act(combat.take_action, "Stabilize", patient.name, standing[0])

    @control("rest")
    async def rest(self, ctx: CommandContext) -> None:
        await ctx.act(health.rest, None, None)

    @control("chore")
    async def do_chore(self, ctx: CommandContext, creature: int, key: str) -> None:
        member = await ctx.look()
        who, key = _creature(member, creature), (ctx.values or [key])[0]
        if all(each.key != key for each in member.view.sheet(who).chores):
            raise Stale("That is no longer to be done. /character sheet has what is.")
        verb, _, which = key.partition(" ")
        if verb in (ON, OFF):
            name = next(item.name for item in who.items if item.key == which)
            await ctx.act(items.equip, name, verb == ON, who.name)
        elif member.scene.game.injuries:
            await ctx.act(health.cure_injury, key, who.name)
        else:
            healer = next((each for each in (*finding.usual(member), *member.mine) if each.up), who)
            await ctx.act(combat.take_action, key, who.name, healer.name)

    @control("sheetroll")
    async def roll(self, ctx: CommandContext, creature: int, kind: str, stat: str) -> None:
        who = _creature(await ctx.look(), creature)
        await ctx.act(rolling.attempt, CheckOptions.typed(stat=stat, kind=kind), who.name)

    @control("sheetskill")
    async def roll_skill(self, ctx: CommandContext, creature: int) -> None:
        await self.roll(ctx, creature, "check", ctx.values[0])
