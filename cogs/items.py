"""`/item`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.actions.core.action import Action
from bot.actions.core.finding import visible_names
from bot.actions.core.member import Member
from bot.actions.play import items
from bot.rules.engine.campaign.items import (
    STASH,
    Holder,
    describe,
    held_by,
    sharers,
    weapons_as_items,
)
from bot.text.names import exact
from bot.text.numbers import means_all, read_number
from bot.text.refusal import Refusal
from bot.views.cards import items as view
from bot.views.kit.card import Card, paged
from cogs.support import lines, options
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext

_USUAL, _STASH = 0, 1  # In a page's button, in place of a creature's id.
_LOOT = "loot"
_THE_STASH = {STASH: "the party's shared pile"}


def _held(typing: options.Typing) -> options.Words:
    member = typing.member
    if items.is_stash(member, typing.given.get("who")):
        held = member.scene.stash
    else:
        held = typing.who.items if typing.who else []
    return {item.name: f"{item.count:,} held" for item in held}


def _to_give(typing: options.Typing) -> options.Words:
    with suppress(Refusal):  # The giver is half typed.
        giver = items.giver_named(typing.member, typing.given.get("who"))
        held = [*held_by(typing.member.scene, giver), *weapons_as_items(giver)]
        return {e.name: f"{e.count:,} held" if e.weapon is None else "a weapon" for e in held}
    return {}


def _givers(typing: options.Typing) -> options.Words:
    dead = {hero.name: hero.life for hero in typing.member.scene.heroes if hero.gone}
    return {**_THE_STASH, **options.WHO.words(typing), **dead}


def _wearable(typing: options.Typing) -> options.Words:
    held = typing.who.items if typing.who else []
    return {item.name: "taken off" if item.stowed else "on" for item in held if item.is_wearable}


def _listed(typing: options.Typing) -> options.Words:
    loot = {_LOOT: "what the last fight's foes left"} if typing.member.is_gm else {}
    return {**_THE_STASH, **loot, **options.ANY_SHEET.words(typing)}


def _with_stash(suggest: options.Suggest) -> options.Suggest:
    return suggest._replace(words=lambda typing: {**_THE_STASH, **suggest.words(typing)})


_ITEM = ("The item", options.Suggest(_held))
_WHO = ("Another of your characters, or stash. A GM may name anyone", _with_stash(options.SHEET))
_COUNT = "How many. By default, 1"


def _card(member: Member, holders: Sequence[Holder]) -> Card:
    names = (each.name if each else "The stash" for each in holders)
    held = (list(map(describe, held_by(member.scene, each))) for each in holders)
    return view.item_list(list(zip(names, held, strict=True)))


async def _page(ctx: CommandContext, page: int, holder: int) -> Card:
    member = await ctx.look()
    if holder in (_USUAL, _STASH):
        found = items.holders(member, None) if holder == _USUAL else [None]
    else:
        found = items.open_to(member, member.scene.each([holder]))
    card = _card(member, found)
    if member.mine and any(each is None for each in found):
        card.controls = view.stash_menu(ctx.campaign, member.scene.stash)
    return paged(card, page, ctx.campaign, "items", holder)


async def _loot(ctx: CommandContext, page: int) -> Card:
    member = await ctx.look()
    member.require_gm("see what the foes left")
    return view.loot(ctx.campaign, member.scene.downtime.loot, page)


class Items(BaseCog):
    item = group("item", "Potions, gold and whatever else is carried")

    @slash(
        item,
        name=("Its name. More of the same are counted together", options.in_library("item", _held)),
        count=_COUNT,
        does="Such as: heal 2 wounds (KING), heal 1d8+1 (Earthblood), or worn, +1 ac",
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
        name=("An item or a weapon", options.Suggest(_to_give)),
        to=("A character, or stash. Several each get the count", _with_stash(options.TARGETS)),
        count="How many. By default 1, or with split the whole pile",
        who=("Who gives: one of yours, a dead hero, or stash", options.Suggest(_givers)),
        split="Share it evenly among them, and leave the rest",
    )
    async def give(
        self,
        ctx: CommandContext,
        name: str,
        to: str,
        count: int | None = None,
        who: str | None = None,
        split: bool = False,
    ) -> None:
        """Hand over an item or a weapon, or share a pile"""
        await ctx.act(items.give, name, to, count, who, split)

    @slash(
        item,
        name=("An item that is worn", options.Suggest(_wearable)),
        off="Take it off instead",
        who=("Another of your characters. A GM may name anyone", options.SHEET),
    )
    async def equip(
        self, ctx: CommandContext, name: str, off: bool = False, who: str | None = None
    ) -> None:
        """Put on a ring or the like, or take it off"""
        await ctx.act(items.equip, name, not off, who)

    @slash(
        item,
        "list",
        who=("Anyone in the party, or stash. For a GM, loot", options.Suggest(_listed)),
    )
    async def list_items(self, ctx: CommandContext, who: str | None = None) -> None:
        """What is carried, and what is in the stash"""
        if who and exact(who, {_LOOT: True}) and not exact(who, visible_names(await ctx.look())):
            await self.open_loot(ctx)
            return
        found = await ctx.read(lambda member: items.holders(member, who))
        # A page's button names its one holder by id. A saved foe has none, and gets every page.
        if who and (found[1:] or (found[0] and not found[0].id)):
            await ctx.reply(_card(await ctx.look(), found))
        else:
            await self.turn_page(ctx, 0, (found[0].id if found[0] else _STASH) if who else _USUAL)

    @control("items")
    async def turn_page(self, ctx: CommandContext, page: int, holder: int) -> None:
        await ctx.show(await _page(ctx, page, holder))

    @control("stash")
    async def open_stash(self, ctx: CommandContext) -> None:
        await ctx.reply(await _page(ctx, 0, _STASH))

    @control("take")
    async def choose_from_stash(self, ctx: CommandContext) -> None:
        member = await ctx.look()
        pile = items.stashed(member, ctx.values[0])
        if pile.count == 1 or pile.weapon is not None:
            await self.take(ctx, pile.key, 1)
        else:
            await ctx.reply(view.how_many(ctx.campaign, pile, len(sharers(member.scene.party))))

    @control("takes")
    async def take(self, ctx: CommandContext, key: str, count: int) -> None:
        await ctx.act(items.take, key, count)

    @control("takeask")
    async def ask_how_many(self, ctx: CommandContext, key: str) -> None:
        await ctx.ask(view.count_form(ctx.campaign, items.stashed(await ctx.look(), key)))

    @control("taken")
    async def take_so_many(self, ctx: CommandContext, key: str) -> None:
        pile = items.stashed(await ctx.look(), key)
        typed = re.sub(r",(?=\d{3}\b)", "", ctx.fields["count"])
        count = pile.count if means_all(typed) else read_number(typed, "The count")
        await self.take(ctx, key, count)

    @control("split")
    async def split(self, ctx: CommandContext, key: str, count: int) -> None:
        await ctx.act(items.split_pile, key, count)

    @control("loot")
    async def open_loot(self, ctx: CommandContext) -> None:
        await ctx.reply(await _loot(ctx, 0))

    @control("loots")
    async def loot_page(self, ctx: CommandContext, page: int) -> None:
        await ctx.show(await _loot(ctx, page))

    @control("finds")
    async def find_loot(self, ctx: CommandContext) -> None:
        await ctx.act(items.find_loot, [int(each) for each in ctx.values])
