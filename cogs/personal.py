"""`/preferences` and `/privacy`."""

from contextlib import suppress

from bot.actions import erasure
from bot.actions.action import Action, Origin
from bot.actions.entropy import stamp
from bot.actions.runner import NoCampaign
from bot.rules.state.model import Switch
from bot.storage import campaigns, profiles
from bot.storage.profiles import FateOnSaves, KeepSpell, Profile
from bot.views import confirming, guide
from bot.views.card import encode
from bot.views.markup import channel, escape
from cogs.base import BaseCog, control, slash
from cogs.context import CommandContext

_QUESTION = (
    "Erase your characters, macros, preferences, GM roles, session notes and log entries, in every "
    "campaign? This cannot be undone."
)
_WHAT_ELSE = (
    "In each of those campaigns, nobody can undo or redo past this moment. What you gave to a "
    "campaign stays with it: items in the stash, saved foes, encounters and its macros."
)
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

    @slash(dms=True)
    async def privacy(self, ctx: CommandContext) -> None:
        """What is stored about you, and how to erase it"""
        await ctx.reply(guide.privacy())

    @control("erase")
    async def ask_to_erase(self, ctx: CommandContext) -> None:
        services, losses = self.services, []
        for campaign in await services.database.run(campaigns.of_member, ctx.user):
            with suppress(NoCampaign):
                lost = await services.runner.read(campaign, ctx.user, erasure.losses)
                losses += [f"{channel(campaign)}: {escape(line)}" for line in lost]
        if len(losses) > _MOST_LOSSES:
            losses[_MOST_LOSSES:] = [f"And {len(losses) - _MOST_LOSSES} more such."]
        lines = [_QUESTION, *losses, _WHAT_ELSE]
        await ctx.reply(confirming.card(lines, "Erase everything", encode("erased", 0)))

    @control("erased")
    async def erase_everything(self, ctx: CommandContext) -> None:
        services = self.services
        for campaign in await services.database.run(campaigns.of_member, ctx.user):
            with suppress(NoCampaign):
                await erasure.thin_the_log(services.runner, campaign, ctx.user)
                result = await services.runner.act(
                    Origin(campaign, ctx.user, -stamp()), Action.of(erasure.erase)
                )
                if result.view().gms or result.view().heroes:
                    await services.announcer.announce(result)
                else:
                    await services.delete_campaign(campaign)
        await services.forget(ctx.user)
        await ctx.show(
            guide.note("Erased. Messages already posted in Discord are not mine to remove.")
        )
