"""`/use`, `/character ability`, and the controls that use an ability or take a reaction."""

from bot.actions.core.action import Action
from bot.actions.core.member import Member
from bot.actions.play import abilities
from bot.actions.prep.library import label
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming
from bot.rules.state.model import Edge
from bot.rules.state.options import UseOptions
from bot.views.cards import ability_menus as view
from cogs.support import lines, options
from cogs.support.base import BaseCog, control, group, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CHARACTER

SHEET = ("Another of your characters. A GM may name anyone, party, or a saved foe", options.SHEET)


def _usable(typing: options.Typing) -> options.Words:
    scene, who = typing.member.scene, typing.who
    known = uses.known(scene, who) if who else []
    return {each.name: uses.hint(each) for each in known if each.does.timing}


def _on_sheet(typing: options.Typing) -> options.Words:
    if not (who := typing.who):
        return {}
    return {e.name: e.does for e in who.abilities} | {label(e, "tree"): "" for e in who.trees}


def _trees(typing: options.Typing) -> options.Words:
    names = typing.member.library.likeliest_trees(typing.typed)
    return {label(name, "tree"): "" for name in names}


USABLE = ("An ability, a spell or an item", options.Suggest(_usable))


async def _ask_on_whom(
    ctx: CommandContext, member: Member, user: int, option: TurnOption, made_in: int
) -> None:
    await ctx.read(lambda now: abilities.check_before_aiming(now, user, option))
    await ctx.reply(view.targets(ctx.campaign, member.view, user, option, made_in))


class SheetAbilities(BaseCog):
    ability = group("ability", "Abilities on a sheet", parent=CHARACTER)

    @slash(
        ability,
        "add",
        name=(
            "Its name, or that of a library's ability or tree",
            options.in_library("ability", _trees),
        ),
        does="Phrases, such as: 1 ally, +2 ac, 3 rounds. By default, the library's",
        who=SHEET,
    )
    async def add_ability(
        self, ctx: CommandContext, name: str, does: str | None = None, who: str | None = None
    ) -> None:
        """Put an ability on a sheet, from one line or from the library"""
        await lines.run(ctx, lambda line: Action.of(abilities.add, name, line, who), does)

    @slash(
        ability, "remove", name=("The ability, or a tree", options.Suggest(_on_sheet)), who=SHEET
    )
    async def remove_ability(self, ctx: CommandContext, name: str, who: str | None = None) -> None:
        """Take an ability off a sheet"""
        await ctx.act(abilities.remove, name, who)


class Abilities(BaseCog):
    @slash(name=USABLE, tier="KING: the tier of a spell or a deed. By default, its own")
    async def use(
        self,
        ctx: CommandContext,
        name: str,
        targets: str | None = None,
        who: str | None = None,
        tier: int | None = None,
        edge: Edge | None = None,
        activity: str | None = None,
    ) -> None:
        """Use an ability, a spell or an item"""
        if not targets and tier is None and not edge and not activity:
            member = await ctx.look()
            user, usable = abilities.user_of(member, name, who)
            _, option = abilities.offer(member, user.id, usable.key)
            if option.targets and aiming.by_default(member.scene, user, usable) is None:
                await _ask_on_whom(ctx, member, user.id, option, 0)
                return
        how = UseOptions.typed(tier=tier, edge=edge, activity=activity)
        await ctx.act(abilities.use, name, targets, who, how)

    @control("use")
    async def tap(
        self, ctx: CommandContext, creature: int, key: str, target: int = 0, made_in: int = 0
    ) -> None:
        member = await ctx.look()
        _, option = abilities.offer(member, creature, key, made_in)
        if not target and option.targets[1:]:
            await _ask_on_whom(ctx, member, creature, option, made_in)
            return
        chosen = [target] if target else [each.id for each in option.targets]
        await ctx.act(abilities.take, creature, key, chosen, made_in)

    @control("uses")
    async def tap_from_menu(self, ctx: CommandContext, creature: int) -> None:
        await self.tap(ctx, creature, ctx.values[0])

    @control("useon")
    async def aim(self, ctx: CommandContext, creature: int, key: str, made_in: int) -> None:
        await ctx.act(abilities.take, creature, key, list(map(int, ctx.values)), made_in)

    @control("react")
    async def react(self, ctx: CommandContext) -> None:
        member = await ctx.look()
        offered = [
            view.Reaction(who.id, who.name, each) for who, each in abilities.reactions(member)
        ]
        await ctx.reply(view.reactions(ctx.campaign, member.view, offered))

    @control("reacts")
    async def react_from_menu(self, ctx: CommandContext, made_in: int) -> None:
        creature, key, target = ctx.values[0].split()
        await self.tap(ctx, int(creature), key, int(target), made_in)
