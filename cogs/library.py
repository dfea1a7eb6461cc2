"""`/gm library`."""

from functools import partial

import discord

from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.prep import library, library_copies
from bot.actions.runtime.result import ActionResult
from bot.rules.engine.library import ready_made
from bot.rules.state.ability import Ability
from bot.rules.state.library import KINDS, EntryKind, Listing
from bot.sheets import library_files, opening
from bot.text.name_index import NameIndex
from bot.text.wording import listed
from bot.views.cards import imports, play
from bot.views.cards import library as views
from bot.views.kit.card import Card, last_page
from cogs.support import lines, options, uploads
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext
from cogs.support.groups import GM


def _own(typing: options.Typing) -> options.Words:
    return dict.fromkeys(library.own(typing.member.scene, typing.typed), "")


def _trees(typing: options.Typing) -> options.Words:
    return dict.fromkeys(typing.member.scene.trees.names, "")


class Library(BaseCog):
    library = group("library", "Abilities, items and conditions, entered once", parent=GM)

    @slash(
        library,
        "add",
        name="Its name. The same name again changes it",
        does="Phrases, such as: 1 ally, +2 ac, 3 rounds",
        kind="By default, as it was, or an ability",
        tree=("A tree to put it in, or none", options.for_gm(_trees)),
        tier="The Tier at which the tree gives it",
        secret="Keep it from the players, who can take any other by name",
    )
    async def add_entry(
        self,
        ctx: CommandContext,
        name: str,
        does: str,
        kind: EntryKind | None = None,
        tree: str | None = None,
        tier: int | None = None,
        secret: bool | None = None,
    ) -> None:
        """Save an ability, an item or a condition"""

        def saving(line: str | None) -> Action:
            given = Listing(
                name=name, does=line or "", kind=kind, tree=tree or "", tier=tier, secret=secret
            )
            return Action.of(library.add, given)

        if result := await lines.commit(ctx, saving, does, "libnoted"):
            await _announce(ctx, result)

    @control("libnoted")
    async def add_with_note(self, ctx: CommandContext, token: str) -> None:
        await _announce(ctx, await ctx.commit(lines.offered(ctx, token)))

    @slash(library, "paste")
    async def paste_entries(self, ctx: CommandContext) -> None:
        """Save entries from lines of Name: what it does"""
        (await ctx.look()).require_gm("use that")
        await ctx.ask(views.paste_form(ctx.campaign))

    @control("libpasted")
    async def submit_entries(self, ctx: CommandContext) -> None:
        text = ctx.fields.get("text", "")
        await _import(ctx, text, imports.cut_short(text, "entry", "/gm library import"))

    @slash(library, "import", file="A spreadsheet with Name and Does, or a text file")
    async def import_entries(self, ctx: CommandContext, file: discord.Attachment) -> None:
        """Save entries from a file"""
        (await ctx.look()).require_gm("use that")
        await _import(ctx, await ctx.download(file, opening.FILE), [])

    @slash(library, "export")
    async def export_entries(self, ctx: CommandContext) -> None:
        """Your library as a spreadsheet, to edit or to share"""
        await uploads.send_library(ctx)

    @slash(library, "list", search="Words of a name, or a tree's name")
    async def list_entries(self, ctx: CommandContext, search: str | None = None) -> None:
        """Your entries, and the ready-made ones"""
        await self.library_page(ctx, 0, options.read_search(search))

    @control("library")
    async def library_page(self, ctx: CommandContext, page: int, search: str = "") -> None:
        found = await ctx.read(lambda member: _page(member, page, search))
        await ctx.show(views.listing(ctx.campaign, found))

    @slash(library, "remove", name=("The entry, or the tree", options.for_gm(_own)))
    async def remove_entry(self, ctx: CommandContext, name: str) -> None:
        """Remove an entry. Sheets keep their copies"""
        await ctx.act(library.remove, name)

    @control("libupdate")
    async def update_copies(self, ctx: CommandContext, interaction: int) -> None:
        result = await ctx.commit(Action.of(library_copies.update, interaction))
        await _announce(ctx, result, change=interaction)


async def _import(ctx: CommandContext, source: str | bytes, warnings: list[str]) -> None:
    def known(member: Member) -> tuple[str, list[Ability]]:
        member.require_gm("use that")
        own = member.scene.library("condition").peek_at_each()
        return member.scene.game.key, [Ability(name=name, does=each.does) for name, each in own]

    system, conditions = await ctx.read(known)
    job = partial(library_files.read_source, system, source, conditions)
    imported = await ctx.work(job, uploads.FILE_WORK)
    remarks = imports.remarks(imported.remarks, len(imported.entries))
    remarks.lines[:0] = warnings
    await _announce(ctx, await ctx.commit(Action.of(library.import_entries, imported)), remarks)


async def _announce(
    ctx: CommandContext, result: ActionResult, remarks: Card | None = None, change: int = 0
) -> None:
    """With an offer to update the copies that this action, or that `change`, left behind."""
    replies, change = play.replies(result), change or result.origin.interaction
    card = replies.private[0]
    if remarks:
        card.lines += remarks.lines
        card.attachment = remarks.attachment
    behind = await ctx.read(lambda member: library_copies.outdated(member, change))
    views.offer_update(card, ctx.campaign, change, [each.name for each in behind])
    await ctx.announce(result, replies)


def _page(member: Member, number: int, search: str) -> views.Page:
    """Trees come first, and a tree's whole name lists its abilities."""
    member.require_gm("list the library")
    scene, ready = member.scene, ready_made(member.scene.game).entries
    tiers = member.library.tree(search)
    found: list[tuple[str, EntryKind | None, str]] = [
        ("Trees", None, name) for name in NameIndex(member.library.tree_names).search(search)
    ]
    found += [
        ("Its abilities", "ability", name) for name in tiers if member.library.get("ability", name)
    ]
    for kind in KINDS:
        own = scene.library(kind).names.search(search)
        found += [("Your entries", kind, e) for e in own if kind != "ability" or e not in tiers]
    for kind in KINDS:
        stock, own_names = NameIndex(ready[kind]).search(search), scene.library(kind).names
        found += [("Ready-made", kind, name) for name in stock if not own_names.same(name)]

    def shown(section: str, kind: EntryKind | None, name: str) -> views.Listed:
        if not kind:
            return views.Listed(section, name, [], listed(member.library.tree(name)))
        entry = scene.library(kind).get(name) or ready[kind][name]
        tier = f"Tier {tiers[name]}" if kind == "ability" and name in tiers else ""
        marks = ["" if kind == "ability" else kind, tier, "secret" if entry.secret else ""]
        return views.Listed(section, name, marks, entry.does)

    number = min(number, last_page(len(found), views.A_PAGE))
    page = [shown(*each) for each in found[number * views.A_PAGE :][: views.A_PAGE]]
    is_empty = not any(scene.library(kind).names for kind in KINDS)
    return views.Page(search, number, len(found), page, is_empty)
