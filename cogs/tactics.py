"""`/character tactics`, and the Auto buttons."""

from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.play import tactics
from bot.rules.state.orders import React
from bot.views.cards import tactics as view
from bot.views.kit.card import Card
from cogs.declarations import answer_picker
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CHARACTER
from cogs.support.options import SHEET, Suggest, Typing, Words


def _maneuvers(typing: Typing) -> Words:
    for_foes = tactics.means_foes(typing.given.get("who"))
    return tactics.maneuvers(typing.member, None if for_foes else typing.who)


def _targets(typing: Typing) -> Words:
    who = None if tactics.means_foes(typing.given.get("who")) else typing.who
    return tactics.targets(typing.member, party=bool(who and who.in_party))


def _who(typing: Typing) -> Words:
    foes = {"foes": "every foe, in this fight and later ones"} if typing.member.is_gm else {}
    return foes | dict(SHEET.words(typing))


def _standing(member: Member, who: str | None) -> Card:
    scene, creatures = member.scene, tactics.whose(member, who)
    told = {each.name: tactics.describe(scene.orders_of(each)) for each in creatures}
    if tactics.means_foes(who):
        shared = tactics.describe(scene.settings.foe_orders)
        told = {"Every foe": shared} | {name: own for name, own in told.items() if own != shared}
    return view.standing(told)


class Tactics(BaseCog):
    @slash(
        CHARACTER,
        maneuver=("Its pick each round; or best, to choose by itself", Suggest(_maneuvers)),
        target=("Whom it aims at: weakest, leader, random, or a name", Suggest(_targets)),
        spend="Whether it may use Fate, stamina, VIT, items and limited uses",
        react="When it could take a reaction: ask, always or never. Heroes ask, and foes always do",
        auto="Whether it plays without waiting for anybody",
        who=("Another of your characters. A GM may name anyone, or foes", Suggest(_who, True)),
    )
    async def tactics(
        self,
        ctx: CommandContext,
        maneuver: str | None = None,
        target: str | None = None,
        spend: bool | None = None,
        auto: bool | None = None,
        who: str | None = None,
        react: React | None = None,
    ) -> None:
        """Standing orders, for when a creature plays itself"""
        if all(option is None for option in (maneuver, target, spend, auto, react)):
            await ctx.reply(await ctx.read(lambda member: _standing(member, who)))
        else:
            await ctx.act(tactics.give_orders, maneuver, target, spend, auto, who, react)

    @control("auto")
    async def auto_turn(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(tactics.auto_turn, stamp)

    @control("autopick")
    async def auto_pick(self, ctx: CommandContext, stamp: int, first: int) -> None:
        await answer_picker(ctx, Action.of(tactics.auto_pick, stamp, first))
