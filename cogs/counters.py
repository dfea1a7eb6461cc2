"""`/character counter`."""

from bot.actions.play import counters
from bot.rules.state.ability import Resets
from cogs.support import options
from cogs.support.base import BaseCog, group, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CHARACTER


def _own(typing: options.Typing) -> options.Words:
    who = typing.who
    return {each.name: str(each) for each in who.counters} if who else {}


_NAME = ("The counter", options.Suggest(_own))
_WHO = ("Another of your characters. A GM may name anyone, or a saved foe", options.SHEET)


class Counters(BaseCog):
    counter = group("counter", "Miracles, spell slots, XP and the like", parent=CHARACTER)

    @slash(
        counter,
        "add",
        name="Such as Miracles. An ability's line can then cost 1 miracle",
        max="It starts full. With none, it starts at 0",
        resets="When it fills again. By default with a rest, if it has a max",
        who=_WHO,
    )
    async def add_counter(
        self,
        ctx: CommandContext,
        name: str,
        max: int | None = None,
        resets: Resets | None = None,
        who: str | None = None,
    ) -> None:
        """Put a counter on a sheet"""
        await ctx.act(counters.add, name, max, resets, who)

    @slash(counter, "set", name=_NAME, value="A number, or a change such as +50", who=_WHO)
    async def set_counter(
        self, ctx: CommandContext, name: str, value: str, who: str | None = None
    ) -> None:
        """Set a counter, or add to it"""
        await ctx.act(counters.set_value, name, value, who)

    @slash(counter, "remove", name=_NAME, who=_WHO)
    async def remove_counter(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take a counter off a sheet"""
        await ctx.act(counters.remove, name, who)
