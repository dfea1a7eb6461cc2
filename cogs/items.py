"""`/item`."""

from collections.abc import Sequence

from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.play import items
from bot.rules.engine.campaign.items import STASH, Holder, describe, held_by
from bot.views.cards import ability_menus as view
from bot.views.kit.card import Card, paged
from cogs.support import lines, options
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext

_USUAL, _STASH = 0, 1  # In a page's button, in place of a creature's id.
_THE_STASH = {STASH: "the party's shared pile"}


def _held(typing: options.Typing) -> options.Words:
    member = typing.member
    if items.is_stash(member, typing.given.get("who")):
        held = member.scene.stash
    else:
        held = typing.who.items if typing.who else []
    return {item.name: f"{item.count:,} held" for item in held}


def _with_stash(suggest: options.Suggest) -> options.Suggest:
    return suggest._replace(words=lambda typing: {**_THE_STASH, **suggest.words(typing)})


_ITEM = ("The item", options.Suggest(_held))
_WHO = ("Another of your characters, or stash. A GM may name anyone", _with_stash(options.SHEET))
_COUNT = "How many. By default, 1"


def _card(member: Member, holders: Sequence[Holder]) -> Card:
    names = (each.name if each else "The stash" for each in holders)
    held = (list(map(describe, held_by(member.scene, each))) for each in holders)
    return view.item_list(list(zip(names, held, strict=True)))


class Items(BaseCog):
    item = group("item", "Potions, gold and whatever else is carried")

    @slash(
        item,
        name=("Its name. More of the same are counted together", options.in_library("item", _held)),
        count=_COUNT,
        does="What using one does. In KING, such as: heal 2 wounds. In Earthblood: heal 1d8+1",
        who=_WHO,
    )
    async def add(
        self,
        ctx: CommandContext,
        name: str,
        count: int | None = None,
        does: str | None = None,
        who: str | None = None,
    ) -> None:
        """Gain an item, or gold"""
        await lines.run(ctx, lambda line: Action.of(items.add, name, count, line, who), does)

    @slash(item, name=_ITEM, count=_COUNT, who=_WHO)
    async def remove(
        self, ctx: CommandContext, name: str, count: int | None = None, who: str | None = None
    ) -> None:
        """Spend or lose an item"""
        await ctx.act(items.remove, name, count, who)

    @slash(
        item,
        name=_ITEM,
        to=("A character, or stash. Several each get the count", _with_stash(options.TARGETS)),
        count=_COUNT,
        who=_WHO,
    )
    async def give(
        self,
        ctx: CommandContext,
        name: str,
        to: str,
        count: int | None = None,
        who: str | None = None,
    ) -> None:
        """Hand an item over"""
        await ctx.act(items.give, name, to, count, who)

    @slash(item, "list", who=("Anyone in the party, or stash", _with_stash(options.ANY_SHEET)))
    async def list_items(self, ctx: CommandContext, who: str | None = None) -> None:
        """What is carried, and what is in the stash"""
        found = await ctx.read(lambda member: items.holders(member, who))
        # A page's button names its one holder by id. A saved foe has none, and gets every page.
        if who and (found[1:] or (found[0] and not found[0].id)):
            await ctx.reply(_card(await ctx.look(), found))
        else:
            await self.turn_page(ctx, 0, (found[0].id if found[0] else _STASH) if who else _USUAL)

    @control("items")
    async def turn_page(self, ctx: CommandContext, page: int, holder: int) -> None:
        member = await ctx.look()
        if holder in (_USUAL, _STASH):
            found = items.holders(member, None) if holder == _USUAL else [None]
        else:
            found = items.open_to(member, member.scene.each([holder]))
        card = _card(member, found)
        if member.mine and any(each is None for each in found):
            card.controls = view.stash_menu(ctx.campaign, member.scene.stash)
        await ctx.show(paged(card, page, ctx.campaign, "items", holder))

    @control("take")
    async def take_one(self, ctx: CommandContext) -> None:
        await ctx.act(items.take_one, ctx.values[0])
