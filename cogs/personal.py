"""`/preferences` and `/privacy`."""

from contextlib import suppress

from bot.actions.action import Action, Origin
from bot.actions.campaigns import erase
from bot.actions.entropy import stamp
from bot.actions.runner import NoCampaign
from bot.rules.state.model import Switch
from bot.storage import campaigns, database, profiles
from bot.storage.profiles import FateOnSaves, KeepSpell, Profile
from bot.views import confirming, guide
from bot.views.card import encode
from cogs.base import BaseCog, control, slash
from cogs.context import CommandContext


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
        question = (
            "Erase your characters, macros, preferences, GM roles and log entries, in every "
            "campaign? This cannot be undone."
        )
        await ctx.reply(confirming.card([question], "Erase everything", encode("erased", 0)))

    @control("erased")
    async def erase_everything(self, ctx: CommandContext) -> None:
        services = self.services
        for campaign in await services.database.run(campaigns.of_member, ctx.user):
            with suppress(NoCampaign):
                result = await services.runner.act(
                    Origin(campaign, ctx.user, -stamp()), Action.of(erase)
                )
                if result.view().gms or result.view().heroes:
                    await services.announcer.announce(result)
                else:
                    await services.delete_campaign(campaign)
        await services.database.write(profiles.delete, ctx.user)
        await services.database.run(database.flush)
        await ctx.show(
            guide.note("Erased. Messages already posted in Discord are not mine to remove.")
        )
