"""Files on their way in and out. A worker reads and writes them, so no other table waits."""

from collections.abc import Callable
from functools import partial

import discord

from bot.actions.core.member import Member
from bot.actions.prep import preparation
from bot.rules.state.rows import Rows
from bot.sheets import campaign_export, campaign_file, files, foe_files, library_files
from bot.sheets.archives import File
from bot.sheets.campaign_file import ImportedCampaign
from bot.sheets.foe_files import ImportedFoes
from bot.storage import campaign_reading
from bot.text import limits
from bot.views.cards import imports
from bot.views.kit.card import Attachment, Card, file_name
from bot.workers.process import Limits
from cogs.support.context import CommandContext

FILE_WORK = Limits(seconds=60, megabytes=200)
# One emoji makes Python hold all of a file's text at four bytes a character.
_CAMPAIGN_WORK = Limits(seconds=60, megabytes=300)


async def read_campaign(ctx: CommandContext, file: discord.Attachment) -> ImportedCampaign:
    content = await ctx.download(file, limits.CAMPAIGN_FILE)
    return await ctx.work(partial(campaign_file.read, content), _CAMPAIGN_WORK)


async def read_foes(ctx: CommandContext, system: str, source: str | bytes) -> ImportedFoes:
    return await ctx.work(partial(preparation.read_foes, system, source), FILE_WORK)


async def read_character(ctx: CommandContext, file: discord.Attachment) -> tuple[bytes, list[Card]]:
    """A character's own file, made from a stat block or a row if need be, and what to say of it."""
    content = await ctx.download(file, limits.SHEET_FILE)
    system = (await ctx.look()).scene.game.key
    if files.is_json_object(content):
        await ctx.work(partial(files.check_character, system, content), FILE_WORK)
        return content, []
    content, remarks = await ctx.work(partial(foe_files.as_character, system, content), FILE_WORK)
    card = imports.remarks(remarks, foes=1)
    return content, [card] if card.lines else []


async def send_campaign(ctx: CommandContext) -> None:
    member = await ctx.look()
    member.require_gm("export a campaign, which holds its secrets")
    write = partial(campaign_export.export, member.scene.game.key, file_name(member.view.name))
    await _send(ctx, member, write, "The campaign, for `/campaign import`. It holds your secrets.")


async def send_bestiary(ctx: CommandContext) -> None:
    member = await ctx.look()
    member.require_gm("read the bestiary")
    name = f"{file_name(member.view.name).removesuffix('.json')}-bestiary.csv"
    write = partial(foe_files.export, member.scene.game.key, name)
    await _send(
        ctx, member, write, "Your saved foes, for a spreadsheet and for `/gm bestiary import`."
    )


async def send_library(ctx: CommandContext) -> None:
    member = await ctx.look()
    member.require_gm("export the library")
    name = f"{file_name(member.view.name).removesuffix('.json')}-library.csv"
    words = "Your library with its secret entries, for a spreadsheet and for `/gm library import`."
    await _send(ctx, member, partial(library_files.export, name), words)


async def _send(
    ctx: CommandContext, member: Member, write: Callable[[Rows], list[File]], words: str
) -> None:
    path, system = ctx.services.database.path, member.scene.game.key
    job = partial(campaign_reading.read, path, ctx.campaign, system, write)
    written = await ctx.work(job, FILE_WORK)
    for number, file in enumerate(written, 1):
        which = f"This is file {number} of {len(written)}. Keep them all, and import each in turn."
        lines = [words, which] if written[1:] else [words]
        await ctx.reply(Card(lines, private=True, attachment=Attachment(*file)))
