"""`/help` and `/rules`."""

from bot.text.refusal import Refusal
from bot.text.wording import quote
from bot.views import guide, reference
from cogs import options
from cogs.base import BaseCog, slash
from cogs.context import CommandContext


class Help(BaseCog):
    @slash(dms=True)
    async def help(self, ctx: CommandContext) -> None:
        """First steps"""
        member = await ctx.peek()
        await ctx.reply(guide.first_steps(member.view if member else None, in_server=ctx.in_server))

    @slash(dms=True, topic=("A rule, condition, injury, effect or house rule", options.RULES_TOPIC))
    async def rules(self, ctx: CommandContext, topic: str) -> None:
        """Look up either game's rules, with our rulings marked"""
        member = await ctx.peek()
        here = (member.view.game, member.scene.rules) if member else ()
        if not (found := reference.search(topic, *here)):
            raise Refusal(
                f"I found nothing on {quote(topic)}. Try one word, such as vigor or misfire."
            )
        await ctx.reply(guide.topics(found))
