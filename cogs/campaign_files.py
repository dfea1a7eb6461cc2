"""`/campaign export` and `/campaign import`."""

from functools import partial

import discord

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action
from bot.actions.prep import preparation
from bot.rules.games.registry import GAMES
from bot.views.kit.card import Card
from cogs.support import uploads
from cogs.support.base import BaseCog, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CAMPAIGN


class CampaignFiles(BaseCog):
    @slash(CAMPAIGN)
    async def export(self, ctx: CommandContext) -> None:
        """GM: the whole campaign as a file, secrets and all"""
        await uploads.send_campaign(ctx)

    @slash(CAMPAIGN, "import", replace="GM: replace the campaign that is here")
    async def import_campaign(
        self, ctx: CommandContext, file: discord.Attachment, replace: bool = False
    ) -> None:
        """Set up a campaign in this channel from a file"""
        read = await uploads.read_campaign(ctx, file)
        if 1 not in read.held:
            await ctx.act(preparation.import_part, read)
            return
        may_replace = partial(campaigns.check_replacing, replace=replace)
        game = GAMES[read.system]
        await ctx.run(Action.of(campaigns.import_campaign, read).founding(game, may_replace))
        if len(read.held) < read.parts:
            rest = "More of its foes and encounters are in the export's next file. Import that too."
            await ctx.reply(Card([rest], private=True))
