"""Files on their way in and out. A worker reads and writes them, so no other table waits."""

from functools import partial

import discord

from bot.actions.member import Member
from bot.sheets import campaign_file, files, foe_files
from bot.sheets.campaign_file import ImportedCampaign
from bot.sheets.foe_files import ImportedFoes
from bot.text import limits
from bot.views import imports
from bot.views.card import Attachment, Card, file_name
from bot.workers.process import Limits
from cogs.context import CommandContext

_FILE_WORK = Limits(seconds=60, megabytes=200)


async def read_campaign(ctx: CommandContext, file: discord.Attachment) -> ImportedCampaign:
    content = await ctx.download(file, limits.CAMPAIGN_FILE)
    return await ctx.work(partial(campaign_file.read, content), _FILE_WORK)


async def read_foes(ctx: CommandContext, system: str, source: str | bytes) -> ImportedFoes:
    return await ctx.work(partial(foe_files.read, system, source), _FILE_WORK)


async def read_character(ctx: CommandContext, file: discord.Attachment) -> tuple[bytes, list[Card]]:
    """A character's own file, made from a stat block or a row if need be, and what to say of it."""
    content = await ctx.download(file, limits.SHEET_FILE)
    if files.is_json_object(content):
        return content, []
    system = (await ctx.look()).scene.game.key
    content, remarks = await ctx.work(partial(foe_files.as_character, system, content), _FILE_WORK)
    card = imports.remarks(remarks, foes=1)
    return content, [card] if card.lines else []


async def _rows(ctx: CommandContext, purpose: str) -> tuple[str, dict[str, str], str]:
    def read(member: Member) -> tuple[str, dict[str, str], str]:
        member.require_gm(purpose)
        return member.scene.game.key, member.scene.every_row(), file_name(member.view.name)

    return await ctx.read(read)


async def campaign(ctx: CommandContext) -> Attachment:
    system, rows, name = await _rows(ctx, "export a campaign, which holds its secrets")
    return Attachment(
        *await ctx.work(partial(campaign_file.export, system, rows, name), _FILE_WORK)
    )


async def bestiary(ctx: CommandContext) -> Attachment:
    system, rows, name = await _rows(ctx, "read the bestiary")
    name = f"{name.removesuffix('.json')}-bestiary.csv"
    return Attachment(*await ctx.work(partial(foe_files.export, system, rows, name), _FILE_WORK))
