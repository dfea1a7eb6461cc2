"""`/gm bestiary`."""

from contextlib import suppress

import discord

from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.prep import preparation
from bot.rules.engine.campaign import encounters
from bot.rules.engine.view_records import Sheet
from bot.rules.state.creature import FoeRole
from bot.sheets import opening
from bot.text.name_index import NameIndex
from bot.text.refusal import Refusal
from bot.views.cards import bestiary as views
from bot.views.cards import imports, play, sheets
from bot.views.kit.card import last_page
from cogs.support import options, uploads
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext
from cogs.support.groups import GM


class Bestiary(BaseCog):
    bestiary = group("bestiary", "Saved foes", parent=GM)

    @slash(
        bestiary,
        "add",
        name="The foe's name. The same name again changes it",
        copy=("Start from this foe, saved or in the fight", options.FOE),
    )
    async def add_foe(
        self,
        ctx: CommandContext,
        name: str,
        level: int | None = None,
        stats: str | None = None,
        role: FoeRole | None = None,
        copy: str | None = None,
    ) -> None:
        """Save a foe"""
        await ctx.act(preparation.save_foe, name, level, stats, role, copy)

    @slash(bestiary)
    async def paste(self, ctx: CommandContext) -> None:
        """Save foes from stat blocks, or from rows of a spreadsheet"""
        await _system(ctx)
        await ctx.ask(imports.paste_form(ctx.campaign))

    @control("pasted")
    async def submit_paste(self, ctx: CommandContext) -> None:
        text = ctx.fields.get("text", "")
        await _save(
            ctx, await _system(ctx), text, imports.cut_short(text, "foe", "/gm bestiary import")
        )

    @slash(bestiary, "import", file="A .txt, .md, .csv, .tsv, .xlsx, .ods or .json file")
    async def import_foes(self, ctx: CommandContext, file: discord.Attachment) -> None:
        """Save foes from a file of stat blocks, or from a spreadsheet"""
        system = await _system(ctx)
        await _save(ctx, system, await ctx.download(file, opening.FILE), [])

    @slash(bestiary, "export")
    async def export_foes(self, ctx: CommandContext) -> None:
        """Your saved foes as a spreadsheet that you can edit and import"""
        await uploads.send_bestiary(ctx)

    @slash(bestiary, "list", search="Only the foes whose names hold these words")
    async def list_foes(self, ctx: CommandContext, search: str | None = None) -> None:
        """Your saved foes, and the ready-made ones"""
        await self.bestiary_page(ctx, 0, options.read_search(search))

    @control("bestiary")
    async def bestiary_page(self, ctx: CommandContext, page: int, search: str = "") -> None:
        found = await ctx.read(lambda member: _page(member, page, search))
        await ctx.show(views.listing(ctx.campaign, found))

    @control("savedfoe")
    async def show_foe(self, ctx: CommandContext) -> None:
        await ctx.reply(sheets.sheet(await _sheet(ctx, ctx.values[0]), private=True))

    @control("foenotes")
    async def read_foes_notes(self, ctx: CommandContext, name: str) -> None:
        await ctx.reply(sheets.notes(await _sheet(ctx, name)))

    @slash(bestiary, "remove", name=("The saved foe", options.SAVED_FOE))
    async def remove_foe(self, ctx: CommandContext, name: str) -> None:
        """Remove a saved foe"""
        await ctx.act(preparation.remove_foe, name)


async def _system(ctx: CommandContext) -> str:
    """Only a GM gets as far as a form, or a worker."""
    member = await ctx.look()
    member.require_gm("use that")
    return member.scene.game.key


async def _save(ctx: CommandContext, system: str, source: str | bytes, warnings: list[str]) -> None:
    imported = await uploads.read_foes(ctx, system, source)
    result = await ctx.commit(Action.of(preparation.import_foes, imported))
    replies = play.replies(result)
    remarks = imports.remarks(imported.remarks, len(imported.rows))
    replies.private[0].lines += warnings + remarks.lines
    replies.private[0].attachment = remarks.attachment
    if len(imported.rows) == 1:
        with suppress(Refusal):  # Another GM has just removed it.
            replies.private.append(sheets.sheet(await _sheet(ctx, *imported.rows), private=True))
    await ctx.announce(result, replies)


async def _sheet(ctx: CommandContext, name: str) -> Sheet:
    def read(member: Member) -> Sheet:
        member.require_gm("read the bestiary")
        return member.view.sheet(encounters.choose_foe(member.scene, name))

    return await ctx.read(read)


def _page(member: Member, number: int, search: str) -> views.FoePage:
    member.require_gm("read the bestiary")
    scene, saved = member.scene, member.scene.bestiary.names
    stock = NameIndex(foe.name for foe in scene.game.stock.foes if not saved.same(foe.name))
    own, ready_made = list(saved.search(search)), list(stock.search(search))
    if near := not (own or ready_made):
        own, ready_made = saved.likeliest(search), stock.likeliest(search)
    found = [*own, *ready_made]
    number = min(number, last_page(len(found), views.FOES_A_PAGE))
    first = number * views.FOES_A_PAGE
    names = found[first : first + views.FOES_A_PAGE]
    shown = [member.view.sheet(encounters.choose_foe(scene, name)) for name in names]
    split = max(0, len(own) - first)
    return views.FoePage(search, number, len(found), shown[:split], shown[split:], near)
