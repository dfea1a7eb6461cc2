"""`/help`, `/rules`, and the house rules behind the welcome's button."""

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.delivery import permissions
from bot.text.refusal import Refusal
from bot.text.wording import quote
from bot.views.cards import guide, help, reference
from bot.views.kit.card import Card, Link
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext

_TOPIC = ("A word of the game, such as fate, heal or turn", options.RULES_TOPIC)


def _house_rules(campaign: int, member: Member) -> Card:
    rules = reference.house_rules(member.scene.rules)
    weighty = [rule for rule in rules if rule.name in member.scene.game.worth_confirming]
    return guide.rulings_to_confirm(campaign, weighty, may_change=member.is_gm)


class Help(BaseCog):
    @slash(anywhere=True)
    async def help(self, ctx: CommandContext) -> None:
        """What you can do now, and a page on each subject"""
        await self._help(ctx, help.NOW)

    @control("help")
    async def turn_to_page(self, ctx: CommandContext) -> None:
        await self._help(ctx, ctx.values[0])

    async def _help(self, ctx: CommandContext, name: str) -> None:
        member = await ctx.peek()
        if page := help.page(ctx.campaign, member.view if member else None, name):
            card = page
        elif member:
            lent = [hero.name for hero in member.mine if hero.player != member.user]
            card = help.now(ctx.campaign, member.view, lent)
        elif ctx.is_guest:
            invite = permissions.invite(ctx.interaction.application_id)
            card = help.as_a_guest(Link("Add to a server", invite))
        else:
            card = help.in_a_server() if ctx.in_server else help.in_a_dm()
        await ctx.show(card.tappable(self.services.command_ids))

    @slash(anywhere=True, topic=_TOPIC)
    async def rules(self, ctx: CommandContext, topic: str) -> None:
        """Look up either game's rules, with our rulings marked"""
        await self._rules(ctx, topic)

    @control("topic")
    async def see_also(self, ctx: CommandContext) -> None:
        await self._rules(ctx, ctx.values[0])

    async def _rules(self, ctx: CommandContext, topic: str) -> None:
        member = await ctx.peek()
        game, rules = (member.view.game, member.scene.rules) if member else ("", None)
        if not (found := reference.search(topic, game, rules)):
            raise Refusal(f"I found nothing on {quote(topic)}. Try one word, such as turn or heal.")
        await ctx.show(reference.card(found, game))

    @control("houserules")
    async def house_rules(self, ctx: CommandContext) -> None:
        card = _house_rules(await ctx.locate(), await ctx.look())
        await ctx.reply(card.tappable(self.services.command_ids))

    @control("setrule")
    async def set_rule(self, ctx: CommandContext, rule: str, value: str) -> None:
        result = await ctx.commit(Action.of(campaigns.set_rule, rule, value))
        card = _house_rules(ctx.campaign, await ctx.look())
        await ctx.announce(result, update=card.tappable(self.services.command_ids))
