"""`/roll` and macros. Both work anywhere, with or without a campaign."""

import hashlib
import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from bot.actions.campaign import campaigns
from bot.actions.core import macros
from bot.actions.core.action import Action
from bot.actions.play import rolling
from bot.actions.runtime.runner import NoCampaign
from bot.rules.dice.notation import WORD, Macros, UnknownWord, parse
from bot.rules.dice.rolling import roll_all
from bot.rules.dice.tips import tips
from bot.rules.state.events import DiceRolled, Person
from bot.rules.state.model import Secret
from bot.rules.state.record import Record
from bot.storage import profiles
from bot.storage.database import Unavailable
from bot.storage.profiles import Profile
from bot.text.cleaning import clean, fold
from bot.text.names import exact, find
from bot.text.refusal import Refusal, Stale
from bot.text.wording import quote
from bot.views.cards import guide, play
from bot.views.kit.card import ID_LENGTH, Button, Card, encode, paged
from bot.views.kit.markup import aside, escape, size
from bot.views.narration import events
from cogs.support import options
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext

log = logging.getLogger(__name__)

_LONG_ROLLS = 20
_SCOPE = "Yours everywhere, or (for a GM) this campaign's"
Scope = Literal["personal", "campaign"]


# The end of a roll, from where a macro's name could start.
_LAST_TERM = re.compile(rf"(^|[-+*/(;] ?|^[0-9]+ ?[x#] ?|^[0-9]+ )({WORD})?$")
_NOT_DICE = {"attack": "/attack", "initiative": "/combat begin", "init": "/combat begin"}


def _completions(typing: options.Typing) -> options.Words:
    """The roll so far, ended by each macro that fits. With none, the roll as it stands."""
    typed, known = typing.typed, options.MACRO.words(typing)
    fitting = {}
    if last := _LAST_TERM.search(typed):
        before, begun = typed[: last.end(1)], fold(last[2] or "")
        names = sorted((name for name in known if fold(name).startswith(begun)), key=len)
        fitting = {before + name: known[name] for name in names}
    return fitting or ({typed: ""} if typed.strip() else {})


DICE = options.Suggest(_completions, profile=True)


def _tips(dice: str, known: Iterable[str] = ()) -> list[str]:
    return [aside(escape(tip)) for tip in tips(dice, known)]


class Dice(BaseCog):
    macro = group("macro", "Named rolls, for use inside /roll", anywhere=True)

    @slash(
        anywhere=True,
        dice=("Such as d20+5, 4d6kh3, 6d6>=5, d20 adv vs 15, or a macro's name", DICE),
    )
    async def roll(self, ctx: CommandContext, dice: str, secret: Secret | None = None) -> None:
        """Roll any dice"""
        try:
            await self._roll(ctx, ctx.user, dice, secret)
        except UnknownWord as unknown:
            if command := await self._command_for(ctx, unknown.word, dice):
                raise Refusal(
                    f"{quote(unknown.word)} is neither dice nor one of your macros. "
                    f"To roll it from a sheet, use {command}"
                ) from None
            raise

    async def _command_for(self, ctx: CommandContext, word: str, dice: str) -> str | None:
        """The command that rolls a word of the campaign's game."""
        if not (member := await ctx.peek()):
            return None
        who = next(iter(member.mine), None)
        for kind in ("save", "check") if "sav" in fold(dice) else ("check", "save"):
            known = {name: name for name in member.view.words(kind, who)}
            with suppress(Refusal):  # It is the start of several.
                if name := find(word, known, kind) if len(word) > 2 else None:
                    return f"/{kind} stat:{name}"
        return _NOT_DICE.get(fold(word))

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
        personal: dict[str, str] = {}
        try:
            personal = (await self.services.database.run(profiles.load, author)).macros
            result = await ctx.commit(Action.of(rolling.roll, dice, personal, secret))
        except NoCampaign:
            if secret == "blind":
                raise Refusal("A blind roll needs a GM, and there is no campaign here.") from None
            await ctx.reply(await self._unlogged(ctx, author, dice, personal, secret))
        except Unavailable as trouble:
            if secret == "blind":
                raise  # Nobody would ever see it.
            log.warning("%s", trouble)
            shared: dict[str, str] = {}
            with suppress(Unavailable):  # A full disk can still be read.
                shared = member.scene.macros if (member := await ctx.peek()) else {}
            card = await self._unlogged(ctx, author, dice, macros.layered(personal, shared), secret)
            unsent = ", or sent to a GM" if secret else ""
            card.lines.append(aside(f"This roll was not logged{unsent}. {trouble}"))
            await ctx.reply(card)
        else:
            replies = play.replies(result)
            if not secret:
                replies.public[0].lines += _tips(dice, personal)
                replies.public[0].controls = [*await self._again(author, dice)]
            elif secret == "gm":
                replies.private[0].lines += _tips(dice, personal)
            await ctx.announce(result, replies)

    async def _unlogged(
        self, ctx: CommandContext, author: int, dice: str, known: Macros, secret: Secret | None
    ) -> Card:
        results = roll_all(parse(dice, known), self.services.runner.dice)
        record = Record(events=[DiceRolled(results=results, words=[Person(user=ctx.user)])])
        again = [] if secret else await self._again(author, dice)
        return Card([*events.lines(record), *_tips(dice, known)], [*again], private=bool(secret))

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
        member, read = await ctx.peek(), ""

        def save(profile: Profile) -> None:
            nonlocal read
            read = macros.save(profile.macros, name, dice, member.scene.macros if member else {})

        await self.services.database.write(profiles.update, ctx.user, save)
        await ctx.reply(Card([escape(f"Saved: {read}"), *_tips(dice)], private=True))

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
        shared = member.scene.macros if member else {}
        only_shared = exact(name, shared) is not None and exact(name, own) is None
        if scope == "campaign" or (only_shared and not scope):
            await ctx.act(campaigns.delete_macro, name)
            return
        name = macros.delete(dict(own), name, shared)
        await self.services.database.write(
            profiles.update, ctx.user, lambda p: p.macros.pop(name, None)
        )
        await ctx.reply(guide.note(f"{name} is deleted. It was {own[name]}"))
