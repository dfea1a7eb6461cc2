"""`/odds`: each reads the same plan as the roll that it is about."""

from functools import partial

from bot.actions import finding
from bot.actions.finding import one
from bot.actions.macros import layered
from bot.actions.member import Member
from bot.rules.abilities.tree import Usable
from bot.rules.engine import aiming, chances, encounters, uses
from bot.rules.engine.game import Scene
from bot.rules.engine.targeting import opponents
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature
from bot.rules.state.model import Edge
from bot.rules.state.options import (
    AttackKind,
    AttackOptions,
    CastOptions,
    CheckOptions,
    Cover,
    Range,
    UseOptions,
)
from bot.text.names import exact, head
from bot.text.refusal import Refusal
from bot.views import odds as view
from bot.views.card import Card
from cogs import options
from cogs.abilities import USABLE
from cogs.base import BaseCog, slash
from cogs.checks import SAVE
from cogs.context import CommandContext
from cogs.dice import DICE
from cogs.groups import ODDS
from cogs.turns import DC, EFFECT


def _or_saved_foes(at_the_table: options.Suggest) -> options.Suggest:
    def words(typing: options.Typing) -> options.Words:
        present = at_the_table.words(typing)
        saved = options.FOE.words(typing)
        return {**present, **{name: "saved foe" for name in saved if name not in present}}

    return options.Suggest(words)


def _saved_foe(member: Member, name: str | None) -> Creature | None:
    """For a GM, the saved foe that a name stands for, unless someone here has that name."""
    if not name or not member.is_gm or exact(name, finding.visible_names(member)) is not None:
        return None
    if foe := encounters.foe_called(member.scene, head(name)):
        return foe
    try:
        finding.some(member, name)
    except Refusal as nobody_here:
        try:
            return encounters.choose_foe(member.scene, name)
        except Refusal:
            raise nobody_here from None
    return None


def _attack(member: Member, who: str | None, targets: str, given: AttackOptions) -> Card:
    attacker = _saved_foe(member, who) or finding.actors(member, who)[0]
    target = _saved_foe(member, targets) or one(finding.some(member, targets))
    for creature in (attacker, target):
        if member.scene.get(creature.id) is not creature:
            creature.id = member.scene.stamp()
            member.scene.game.editing.conform(member.scene, creature)
    rolls = chances.of_attack(member.scene, attacker, target, given, knows_ac=member.is_gm)
    return view.attacks(attacker.name, rolls)


def _one_of_each(scene: Scene, user: Creature, usable: Usable) -> list[Creature]:
    """Of those it could be used on, one of each kind."""
    likely = (
        opponents(scene, user) if usable.does.on_hit else aiming.candidates(scene, user, usable)
    )
    return list({each.group or each.name: each for each in reversed(likely)}.values())[::-1]


class Odds(BaseCog):
    @slash(ODDS, dice=("Such as 4d6kh3, or d20+5 adv vs 15", DICE))
    async def dice(self, ctx: CommandContext, dice: str) -> None:
        """The distribution of any roll, with a chart"""
        profile, member = await ctx.profile(), await ctx.peek()
        macros = layered(profile.macros, member.scene.macros if member else {})
        job = partial(view.distribution, dice, macros, with_chart=ctx.responder.files)
        await ctx.reply(await ctx.work(job))

    async def _check(self, ctx: CommandContext, given: CheckOptions, who: str | None) -> None:
        member = await ctx.look()
        roller = finding.actor(member, who)
        await ctx.reply(
            view.chances(
                roller.name,
                chances.of(member.scene.game.checks.plan(member.scene, roller, given)),
            )
        )

    @slash(ODDS)
    async def check(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        activity: str | None = None,
        who: str | None = None,
    ) -> None:
        """A character's chances on a check"""
        given = CheckOptions.typed(
            stat=stat, difficulty=difficulty, edge=edge, bonus=bonus, activity=activity
        )
        await self._check(ctx, given, who)

    @slash(ODDS, stat=SAVE)
    async def save(
        self,
        ctx: CommandContext,
        stat: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        who: str | None = None,
    ) -> None:
        """A character's chances on a save"""
        given = CheckOptions.typed(
            kind="save", stat=stat, difficulty=difficulty, edge=edge, bonus=bonus
        )
        await self._check(ctx, given, who)

    @slash(
        ODDS,
        targets=("One target. A GM may name a saved foe", _or_saved_foes(options.TARGETS)),
        who=(
            "Another of your characters. A GM may name anyone, or a saved foe",
            _or_saved_foes(options.WHO),
        ),
    )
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
        who: str | None = None,
        range: Range | None = None,
    ) -> None:
        """The chances to hit and to crit"""
        given = AttackOptions.typed(
            weapon=weapon, edge=edge, cover=cover, bonus=bonus, kind=kind, touch=touch, range=range
        )
        await ctx.reply(await ctx.read(lambda member: _attack(member, who, targets, given)))

    @slash(ODDS, effect=EFFECT, difficulty=DC)
    async def bloodcraft(
        self,
        ctx: CommandContext,
        effect: str,
        difficulty: str | None = None,
        edge: Edge | None = None,
        bonus: int = 0,
        cost: int | None = None,
        who: str | None = None,
    ) -> None:
        """The chances of a casting, and of a misfire"""
        given = CastOptions.typed(
            effect=effect, difficulty=difficulty, edge=edge, bonus=bonus, cost=cost
        )
        member = await ctx.look()
        caster = finding.actor(member, who)
        scene = casting.require(member.scene)
        test = casting.plan(scene, scene[caster.id], given)
        await ctx.reply(view.chances(caster.name, chances.of_test(test, fumble="Misfire")))

    @slash(ODDS, name=USABLE, targets=("By default, those it could be used on", options.TARGETS))
    async def ability(
        self,
        ctx: CommandContext,
        name: str,
        targets: str | None = None,
        who: str | None = None,
        tier: int | None = None,
        edge: Edge | None = None,
    ) -> None:
        """The chances of an ability, a spell or an item"""
        member = await ctx.look()
        scene, user = member.scene, finding.actors(member, who)[0]
        usable = uses.named(scene, user, name)
        at = finding.targets(member, targets) or _one_of_each(scene, user, usable)
        given = UseOptions.typed(tier=tier, edge=edge)
        found = chances.of_ability(scene, user, usable, at, given, knows_foes=member.is_gm)
        await ctx.reply(view.ability(user.name, usable.name, uses.hint(scene.game, usable), found))
