"""What is done on a turn, by command or from the turn's own controls."""

import typing

from bot.actions.play import battlefield, combat, history, waves
from bot.rules.state.model import Edge
from bot.rules.state.options import AttackKind, AttackOptions, CastOptions, Cover, Range
from bot.rules.state.steps import AttackResult
from bot.text.refusal import Stale
from bot.views.cards import play, turn
from bot.views.kit.card import Card
from bot.views.kit.markup import bold
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext

EFFECT = ("One of the eight effects, or any name with a cost", options.EFFECT)
DC = ("The DC, from 10 to 30. By default it follows from the cost", options.DC)


class Turns(BaseCog):
    @slash()
    async def attack(
        self,
        ctx: CommandContext,
        targets: str,
        weapon: str | None = None,
        edge: Edge | None = None,
        cover: Cover | None = None,
        bonus: int = 0,
        kind: AttackKind | None = None,
        touch: bool = False,
        nonlethal: bool = False,
        who: str | None = None,
        range: Range | None = None,
    ) -> None:
        """Attack, through to wounds or HP"""
        given = AttackOptions.typed(
            weapon=weapon,
            edge=edge,
            cover=cover,
            bonus=bonus,
            kind=kind,
            touch=touch,
            nonlethal=nonlethal,
            range=range,
        )
        await ctx.act(combat.attack, targets, given, who)

    @slash(spell=("By default, the one declared", options.word_list("spell")))
    async def cast(
        self,
        ctx: CommandContext,
        spell: str | None = None,
        tier: int | None = None,
        targets: str | None = None,
        who: str | None = None,
    ) -> None:
        """KING: resolve a declared spell, manifest a power, or cast out of combat"""
        await ctx.act(combat.cast, spell, tier, targets, who)

    @slash(effect=EFFECT, difficulty=DC)
    async def bloodcraft(
        self,
        ctx: CommandContext,
        effect: str,
        targets: str | None = None,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        cost: int | None = None,
        who: str | None = None,
    ) -> None:
        """Work Bloodcraft: pay, roll, and apply the result"""
        given = CastOptions.typed(
            effect=effect, difficulty=difficulty, edge=edge, bonus=bonus, cost=cost
        )
        await ctx.act(combat.bloodcraft, given, targets, who)

    @slash(name=("The action", options.word_list("action")))
    async def action(
        self,
        ctx: CommandContext,
        name: str,
        targets: str | None = None,
        who: str | None = None,
        activity: str | None = None,
    ) -> None:
        """Dodge, Help, Stabilize, Delay and the other actions"""
        await ctx.act(combat.take_action, name, targets, who, activity)

    @slash(to=("A zone, a foe to engage, or away", options.DESTINATION))
    async def move(self, ctx: CommandContext, to: str, who: str | None = None) -> None:
        """Move on the battlefield. An attack moves you by itself"""
        await ctx.act(battlefield.move, to, who)

    @slash()
    async def next(self, ctx: CommandContext) -> None:
        """End the turn"""
        await ctx.act(combat.end_turn)

    @control("next")
    async def end_turn(self, ctx: CommandContext, stamp: int) -> None:
        await ctx.act(combat.end_turn, stamp)

    @control("resume")
    async def act_now(self, ctx: CommandContext, creature: int) -> None:
        await ctx.act(combat.act_now, creature)

    @control("wave")
    async def hasten_wave(self, ctx: CommandContext, fight: int) -> None:
        await ctx.act(waves.hasten, fight)

    @control("offer")
    async def offer(self, ctx: CommandContext, stamp: int, key: str) -> None:
        member = await ctx.look()
        offer, _ = combat.turn_option(member, stamp, key)
        if offer.targets:
            menu = turn.target_menu(ctx.campaign, member.view, stamp, offer)
            await ctx.reply(Card([f"{bold(offer.label)}: on whom?"], [menu], private=True))
        else:
            await ctx.act(combat.take_option, stamp, key, [])

    @control("offers")
    async def offer_from_menu(self, ctx: CommandContext, stamp: int) -> None:
        await self.offer(ctx, stamp, ctx.values[0])

    @control("aim")
    async def aim(self, ctx: CommandContext, stamp: int, key: str) -> None:
        await ctx.act(combat.take_option, stamp, key, list(map(int, ctx.values)))

    @control("more")
    async def more(self, ctx: CommandContext, stamp: int) -> None:
        member = await ctx.look()
        member.require_gm("act for a foe")
        if not (whole := member.view.turn(stamp)) or not whole.creatures:
            raise Stale("That turn is over. /combat show has the present one.")
        card = turn.card(ctx.campaign, member.view, whole)
        card.private, card.pings = True, []
        await ctx.reply(card)

    @control("adjust")
    async def adjust(self, ctx: CommandContext, interaction: int) -> None:
        (await ctx.look()).require_gm("adjust an attack")
        entry, made = await ctx.read(lambda member: history.attack_in(member, interaction))
        await ctx.reply(play.adjust(ctx.campaign, interaction, entry.record, made))

    @control("remake")
    async def remake(
        self, ctx: CommandContext, interaction: int, roll: int, outcome: AttackResult
    ) -> None:
        await ctx.act(history.adjust, interaction, roll, outcome)

    @control("remakes")
    async def remake_from_menu(self, ctx: CommandContext, interaction: int) -> None:
        roll, outcome = ctx.values[0].split()
        await self.remake(ctx, interaction, int(roll), typing.cast(AttackResult, outcome))
