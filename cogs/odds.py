"""`/odds`: each reads the same plan as the roll that it is about."""

from collections.abc import Sequence
from functools import partial

from bot.actions.core import finding
from bot.actions.core.macros import layered
from bot.actions.core.member import Member
from bot.rules.engine import chances
from bot.rules.engine.core.targeting import opponents
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming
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
from bot.text.refusal import Refusal
from bot.views.cards import odds as view
from bot.views.kit.card import Card
from cogs.abilities import USABLE
from cogs.checks import SAVE
from cogs.dice import DICE
from cogs.support import options
from cogs.support.base import BaseCog, slash
from cogs.support.context import CommandContext
from cogs.support.groups import ODDS
from cogs.turns import DC, EFFECT


def _or_saved_foes(at_the_table: options.Suggest) -> options.Suggest:
    def words(typing: options.Typing) -> options.Words:
        present = at_the_table.words(typing)
        saved = options.FOE.words(typing)
        return {**present, **{name: "saved foe" for name in saved if name not in present}}

    return options.Suggest(words)


_MOST = 8
_TARGETS = _or_saved_foes(options.TARGETS)
_WHO = (
    "Another of your characters. A GM may name anyone, or a saved foe",
    _or_saved_foes(options.WHO),
)


def _named(member: Member, text: str) -> list[Creature]:
    return finding.stand_in(member, text) or finding.some(member, text)


def _actors(member: Member, who: str | None) -> Sequence[Creature]:
    return finding.stand_in(member, who) or finding.actors(member, who)


def _one_of_each(creatures: Sequence[Creature]) -> list[Creature]:
    """The first of each group, since the rest have the same chances."""
    kinds: dict[str, Creature] = {}
    for each in creatures:
        kinds.setdefault(each.group or each.name, each)
    return list(kinds.values())


def _few(creatures: Sequence[Creature]) -> list[Creature]:
    if len(kinds := _one_of_each(creatures)) > _MOST:
        raise Refusal(f"Odds are for at most {_MOST} kinds of creature at a time. Name fewer.")
    return kinds


def _check(member: Member, who: str | None, given: CheckOptions) -> Card:
    scene, lines = member.scene, []
    for roller in _few(_actors(member, who)):
        plan = scene.game.checks.plan(scene, roller, given)
        lines += view.chances(roller.name, chances.of(plan)).lines
    return Card(lines, private=True)


def _attack(member: Member, who: str | None, targets: str, given: AttackOptions) -> Card:
    attacker, lines = _actors(member, who)[0], []
    for target in _few(_named(member, targets)):
        rolls = chances.of_attack(member.scene, attacker, target, given, knows_ac=member.is_gm)
        lines += view.attacks(attacker.name, rolls).lines
    return Card(lines, private=True)


def _casting(member: Member, who: str | None, given: CastOptions) -> Card:
    caster, scene = _actors(member, who)[0], casting.require(member.scene)
    power = casting.read_power(scene, scene[caster.id], given)
    test = casting.plan(scene, scene[caster.id], power, given)
    return view.chances(caster.name, chances.of_test(test, fumble="Misfire"))


def _ability(
    member: Member, name: str, targets: str | None, who: str | None, given: UseOptions
) -> Card:
    scene = member.scene
    user = (_actors(member, who) if who else finding.users_of(member, name, None))[0]
    usable = uses.named(scene, user, name)
    if targets:
        at = _named(member, targets)
    elif usable.does.on_hit:
        at = _one_of_each(opponents(scene, user))
    else:
        at = _one_of_each(aiming.candidates(scene, user, usable))
    found = chances.of_ability(scene, user, usable, at, given, knows_foes=member.is_gm)
    return view.ability(user.name, usable.name, uses.hint(usable), found)


class Odds(BaseCog):
    @slash(ODDS, dice=("Such as 4d6kh3, or d20+5 adv vs 15", DICE))
    async def dice(self, ctx: CommandContext, dice: str) -> None:
        """The distribution of any roll, with a chart"""
        profile, member = await ctx.profile(), await ctx.peek()
        macros = layered(profile.macros, member.scene.macros if member else {})
        job = partial(view.distribution, dice, macros, with_chart=ctx.responder.files)
        await ctx.reply(await ctx.work(job))

    @slash(ODDS, who=_WHO)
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
        await ctx.reply(await ctx.read(lambda member: _check(member, who, given)))

    @slash(ODDS, stat=SAVE, who=_WHO)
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
        await ctx.reply(await ctx.read(lambda member: _check(member, who, given)))

    @slash(ODDS, targets=("Names, or party. A GM may name a saved foe", _TARGETS), who=_WHO)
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

    @slash(ODDS, effect=EFFECT, difficulty=DC, who=_WHO)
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
        await ctx.reply(await ctx.read(lambda member: _casting(member, who, given)))

    @slash(ODDS, name=USABLE, targets=("By default, those it could be used on", _TARGETS), who=_WHO)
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
        given = UseOptions.typed(tier=tier, edge=edge)
        await ctx.reply(await ctx.read(lambda member: _ability(member, name, targets, who, given)))
