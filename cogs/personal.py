"""`/preferences` and `/privacy`."""

import zlib
from contextlib import suppress

from discord.ext import commands

from bot.actions.campaign import erasure
from bot.actions.core.action import Action, Origin
from bot.actions.core.entropy import stamp
from bot.actions.runtime.runner import NoCampaign
from bot.rules.state.model import Switch
from bot.storage import campaigns, profiles
from bot.storage import erasure as stored
from bot.storage.profiles import FateOnSaves, KeepSpell, Profile
from bot.text.refusal import Stale
from bot.views.cards import guide
from bot.views.kit import confirming
from bot.views.kit.card import Card, encode
from bot.views.kit.markup import channel, escape
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext

_QUESTION = (
    "Erase your characters, macros, preferences, GM roles, session notes and log entries, in every "
    "campaign? This cannot be undone."
)
_WHAT_ELSE = (
    "In each of those campaigns, nobody can undo or redo past this moment. What you gave to a "
    "campaign stays with it: items in the stash, saved foes, encounters and its macros. "
    "So does whatever other people typed."
)
_ERASED = "Erased. Messages already posted in Discord are not mine to remove."
_INTERRUPTED = "I was restarted while I erased your data, and have now finished."
_MOST_LOSSES = 10


class Personal(BaseCog):
    @slash(
        dms=True,
        dm_prompts="Get each round's picker by DM",
        keep_spell="When a spell is disrupted: ask, always pay, or always lose it",
        fate_on_saves="When a save against harm fails: ask about Fate, or accept at once",
    )
    async def preferences(
        self,
        ctx: CommandContext,
        dm_prompts: Switch | None = None,
        keep_spell: KeepSpell | None = None,
        fate_on_saves: FateOnSaves | None = None,
    ) -> None:
        """Your DM prompts and standing answers, in every campaign"""

        def change(profile: Profile) -> None:
            profile.dm_prompts = dm_prompts == "on" if dm_prompts else profile.dm_prompts
            profile.keep_spell = keep_spell or profile.keep_spell
            profile.fate_on_saves = fate_on_saves or profile.fate_on_saves

        profile = await self.services.database.write(profiles.update, ctx.user, change)
        await ctx.reply(guide.preferences(profile))

    @slash(anywhere=True)
    async def privacy(self, ctx: CommandContext) -> None:
        """What is stored about you, and how to erase it"""
        await ctx.reply(guide.privacy())

    @control("erase")
    async def ask_to_erase(self, ctx: CommandContext) -> None:
        await ctx.reply(_question(await self._losses(ctx.user)))

    async def _losses(self, user: int) -> list[str]:
        services, losses = self.services, []
        for campaign in await services.database.run(campaigns.of_member, user):
            with suppress(NoCampaign):
                lost = await services.runner.read(campaign, user, erasure.losses)
                losses += [f"{channel(campaign)}: {escape(line)}" for line in lost]
        return losses

    @control("erased")
    async def erase_everything(self, ctx: CommandContext, asked: str = "") -> None:
        """Only what the question named. If the answer has changed since, it is asked again."""
        if asked != _tag(losses := await self._losses(ctx.user)):
            card = _question(losses)
            card.lines.insert(0, "Things have changed since I asked, so nothing is erased yet.")
            await ctx.reply(card)
            return
        await self.services.database.write(stored.begin, ctx.user)
        await self._erase(ctx.user)
        await ctx.show(guide.note(_ERASED))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Finish the erasures that a crash cut short."""
        for user in await self.services.database.run(stored.unfinished):
            await self._erase(user)
            await self.services.sender.dm(user, guide.note(f"{_INTERRUPTED} {_ERASED}"))

    async def _erase(self, user: int) -> None:
        """Each step can be taken again, so it goes on from wherever it had got to."""
        services, runner = self.services, self.services.runner
        for campaign in await services.database.run(campaigns.of_member, user):
            with suppress(NoCampaign, Stale):
                if await runner.read(campaign, user, erasure.is_alone):
                    await services.delete_campaign(campaign)
                    continue
                await erasure.thin_the_log(runner, campaign, user)
                origin = Origin(campaign, user, -stamp())
                await services.announcer.announce(
                    await runner.act(origin, Action.of(erasure.erase))
                )
        await services.forget(user)
        await services.database.write(stored.finish, user)
        await services.database.flush()


def _tag(losses: list[str]) -> str:
    return f"{zlib.crc32(' '.join(losses).encode()):x}"


def _question(losses: list[str]) -> Card:
    more = [f"And {len(losses) - _MOST_LOSSES} more such."] if losses[_MOST_LOSSES:] else []
    lines = [_QUESTION, *losses[:_MOST_LOSSES], *more, _WHAT_ELSE]
    return confirming.card(lines, "Erase everything", encode("erased", 0, _tag(losses)))
