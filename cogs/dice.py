"""`/roll` and macros. Both work anywhere, with or without a campaign."""

import hashlib
from typing import Literal

from bot.actions import campaigns, macros, rolling
from bot.actions.action import Action
from bot.actions.runner import NoCampaign
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.state.events import DiceRolled, Person
from bot.rules.state.model import Secret
from bot.rules.state.record import Record
from bot.storage import profiles
from bot.storage.database import Unavailable
from bot.storage.profiles import Profile
from bot.text.cleaning import clean
from bot.text.names import exact
from bot.text.refusal import Refusal, Stale
from bot.views import events, guide, play
from bot.views.card import ID_LENGTH, Button, Card, encode, paged
from bot.views.markup import size
from cogs import options
from cogs.base import BaseCog, control, group, slash
from cogs.context import CommandContext

_LONG_ROLLS = 20
_SCOPE = "Yours everywhere, or (for a GM) this campaign's"
Scope = Literal["personal", "campaign"]


class Dice(BaseCog):
    macro = group("macro", "Named rolls, for use inside /roll", dms=True)

    @slash(dms=True, dice="Such as d20+5, 4d6kh3, 6d6>=5, d20 adv vs 15, or a macro's name")
    async def roll(self, ctx: CommandContext, dice: str, secret: Secret | None = None) -> None:
        """Roll any dice"""
        await self._roll(ctx, ctx.user, dice, secret)

    @control("again")
    async def again(self, ctx: CommandContext, author: int, dice: str) -> None:
        await self._roll(ctx, author, dice, None)

    @control("againlong")
    async def again_long(self, ctx: CommandContext, author: int, key: str) -> None:
        kept = (await self.services.database.run(profiles.load, author)).long_rolls
        if key not in kept:
            raise Stale("That roll is too old to repeat. Type it again with /roll.")
        await self._roll(ctx, author, kept[key], None)

    async def _roll(
        self, ctx: CommandContext, author: int, dice: str, secret: Secret | None
    ) -> None:
        """`author` typed the dice, so the macros in them are theirs."""
        personal = (await self.services.database.run(profiles.load, author)).macros
        try:
            result = await ctx.commit(Action.of(rolling.roll, dice, personal, secret))
        except NoCampaign:
            if secret == "blind":
                raise Refusal("A blind roll needs a GM, and there is no campaign here.") from None
            results = roll_all(parse(dice, personal), self.services.runner.dice)
            record = Record(events=[DiceRolled(results=results, words=[Person(user=ctx.user)])])
            again = [] if secret else await self._again(author, dice)
            await ctx.reply(Card(events.lines(record), [*again], private=bool(secret)))
            return
        replies = play.replies(result)
        if not secret:
            replies.public[0].controls = [*await self._again(author, dice)]
        await ctx.announce(result, replies)

    async def _again(self, author: int, dice: str) -> list[Button]:
        custom_id = encode("again", 0, author, clean(dice))
        if size(custom_id) > ID_LENGTH:
            key = hashlib.sha256(clean(dice).encode()).hexdigest()[:16]
            custom_id = encode("againlong", 0, author, key)

            def keep(profile: Profile) -> None:
                profile.long_rolls = dict(
                    [*profile.long_rolls.items(), (key, clean(dice))][-_LONG_ROLLS:]
                )

            try:
                await self.services.database.write(profiles.update, author, keep)
            except Unavailable:
                return []
        return [Button("Roll again", custom_id)]

    @slash(macro, "save", name="One word, such as sneak", dice="What it rolls", scope=_SCOPE)
    async def save_macro(
        self, ctx: CommandContext, name: str, dice: str, scope: Scope = "personal"
    ) -> None:
        """Give a roll a name"""
        if scope == "campaign":
            await ctx.act(campaigns.save_macro, name, dice)
            return
        read = macros.save({}, name, dice)
        await self.services.database.write(
            profiles.update, ctx.user, lambda p: macros.save(p.macros, name, dice)
        )
        await ctx.reply(guide.note(f"Saved: {read}"))

    @slash(macro, "list")
    async def list_macros(self, ctx: CommandContext) -> None:
        """Your macros, and this campaign's"""
        await self.macro_page(ctx, 0)

    @control("macros")
    async def macro_page(self, ctx: CommandContext, page: int) -> None:
        profile, member = await ctx.profile(), await ctx.peek()
        card = guide.macros(profile.macros, member.scene.macros if member else {})
        await ctx.show(paged(card, page, ctx.campaign, "macros"))

    @slash(macro, "delete", name=("The macro", options.MACRO), scope=_SCOPE)
    async def delete_macro(
        self, ctx: CommandContext, name: str, scope: Scope | None = None
    ) -> None:
        """Delete a macro"""
        own, member = (await ctx.profile()).macros, await ctx.peek()
        shared = member and exact(name, member.scene.macros) and not exact(name, own)
        if scope == "campaign" or (shared and not scope):
            await ctx.act(campaigns.delete_macro, name)
            return
        name = macros.delete(own, name)
        await self.services.database.write(
            profiles.update, ctx.user, lambda p: p.macros.pop(name, None)
        )
        await ctx.reply(guide.note(f"{name} is deleted."))
