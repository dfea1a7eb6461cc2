"""`/campaign`."""

from typing import Literal

import discord

from bot.actions.campaign import campaigns
from bot.actions.core.action import Action
from bot.rules.games.registry import GAMES
from bot.text.names import by_name, choose
from bot.text.refusal import Refusal, Stale
from bot.views.cards import guide, play, reference
from bot.views.kit import confirming
from bot.views.kit.card import Card, encode
from bot.views.kit.markup import bold, escape
from cogs.support import options
from cogs.support.base import BaseCog, control, slash
from cogs.support.context import CommandContext
from cogs.support.groups import CAMPAIGN

_CONFIRM_SECONDS = 600
_WAITS = options.lengths("5 min", "1 hour", "8 hours", "1 day", "2 days", "off")


class Campaigns(BaseCog):
    @slash(CAMPAIGN, system="The game", name="The campaign's name")
    async def start(
        self, ctx: CommandContext, system: Literal["king", "earthblood"], name: str | None = None
    ) -> None:
        """Start a campaign in this channel, with you as its GM"""
        await self._start(ctx, system, name)

    @control("start")
    async def press_start(self, ctx: CommandContext, system: str) -> None:
        await self._start(ctx, system, None)

    async def _start(self, ctx: CommandContext, system: str, name: str | None) -> None:
        game = GAMES[system]
        result = await ctx.commit(
            Action.of(campaigns.start, name).founding(game, campaigns.refuse_to_replace)
        )
        rules = reference.house_rules(game.house_rules())
        replies = play.replies(result)
        guide.welcome(
            replies.public[0],
            ctx.campaign,
            result.view(),
            [r for r in rules if r.name in game.worth_confirming],
        )
        replies.public[0] = replies.public[0].tappable(self.services.command_ids)
        await ctx.announce(result, replies)

    @slash(
        CAMPAIGN,
        rule=("A house rule", options.RULE),
        value=("GM: its new value", options.RULE_VALUE),
    )
    async def rules(
        self, ctx: CommandContext, rule: str | None = None, value: str | None = None
    ) -> None:
        """Show the house rules, or change one"""
        if rule and value:
            await ctx.act(campaigns.set_rule, rule, value)
            return
        if value:
            raise Refusal("Say which rule is to have that value.")
        rules = reference.house_rules((await ctx.look()).scene.rules)
        await ctx.reply(
            guide.house_rules([choose(rule, by_name(rules), "house rule")] if rule else rules)
        )

    @slash(CAMPAIGN)
    async def info(self, ctx: CommandContext) -> None:
        """The game, its GMs, its house rules and its pace"""
        member = await ctx.look()
        await ctx.reply(guide.info(member.view, reference.house_rules(member.scene.rules)))

    @slash(
        CAMPAIGN,
        add="Make this member a co-GM",
        remove="This member is a GM no longer",
        replace="Make this member the only GM",
    )
    async def gm(
        self,
        ctx: CommandContext,
        add: discord.User | None = None,
        remove: discord.User | None = None,
        replace: discord.User | None = None,
    ) -> None:
        """Change the GMs. For a GM, or a member with Manage Server"""
        ids = [user.id if user else None for user in (add, remove, replace)]
        if not any(ids):
            raise Refusal("Name a member in add, remove or replace.")
        if any(user and user.bot for user in (add, replace)):
            raise Refusal("A bot cannot be a GM. Name a person.")
        manager = ctx.interaction.permissions.manage_guild
        await ctx.act(campaigns.set_gms, ids[0], ids[1], ids[2], manager)

    @slash(
        CAMPAIGN,
        reminder=("Ping whoever holds up a fight after this long, such as 12h; or off", _WAITS),
        deadline=("Close declarations after this long, such as 1 day; or off", _WAITS),
        turn=("Tactics play a turn or a pick that is this late, such as 1 day; or off", _WAITS),
    )
    async def pace(
        self,
        ctx: CommandContext,
        reminder: str | None = None,
        deadline: str | None = None,
        turn: str | None = None,
    ) -> None:
        """GM: reminders and deadlines for play-by-post"""
        if reminder or deadline or turn:
            await ctx.act(campaigns.set_pace, reminder, deadline, turn)
        else:
            await ctx.reply(Card(campaigns.describe_pace((await ctx.look()).scene)))

    @slash(CAMPAIGN)
    async def delete(self, ctx: CommandContext) -> None:
        """GM: erase this campaign for good, after asking"""
        member = await ctx.look()
        member.require_gm("delete a campaign")
        question = (
            f"Erase {member.view.name}, with its characters, foes and log? "
            "This cannot be undone. /campaign export keeps a copy."
        )
        button = encode("delete", ctx.campaign, self.services.runner.now())
        await ctx.reply(confirming.card([escape(question)], "Delete for good", button))

    @control("delete")
    async def confirm_delete(self, ctx: CommandContext, asked_at: int) -> None:
        services = self.services
        member = await ctx.look()
        member.require_gm("delete a campaign")
        if services.runner.now() - asked_at > _CONFIRM_SECONDS:
            raise Stale("That question is too old. Use /campaign delete again.")
        await services.delete_campaign(ctx.campaign)
        await ctx.show(guide.note("Deleted."))
        await ctx.reply(Card([f"{bold(member.view.name)} is deleted."]))
