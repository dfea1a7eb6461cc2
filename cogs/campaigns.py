"""`/campaign`."""

import asyncio
from typing import Literal

import discord

from bot.rules import files, limits, reference
from bot.rules.games import GAMES
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import choose
from bot.table.intents import campaigns
from bot.views import guide
from bot.views.card import Attachment, Card, encode, file_name
from bot.views.markup import bold
from cogs import options
from cogs.base import Topic, control, group, slash
from cogs.call import Call

_CONFIRM_SECONDS = 600


class Campaigns(Topic):
    campaign = group("campaign", "This channel's campaign")

    @slash(campaign, system="The game", name="The campaign's name")
    async def start(
        self, call: Call, system: Literal["king", "earthblood"], name: str | None = None
    ) -> None:
        """Start a campaign in this channel, with you as its GM"""
        await self._start(call, system, name)

    @control("start")
    async def press_start(self, call: Call, system: str) -> None:
        await self._start(call, system, None)

    async def _start(self, call: Call, system: str, name: str | None) -> None:
        game = GAMES[system]
        done = await call.commit(campaigns.start(name).founding(game))
        rules = reference.house_rules(game.house_rules())
        guide.welcome(
            call.replies.public[0],
            call.campaign,
            done.known(),
            [r for r in rules if r.name in game.worth_confirming],
        )
        await call.announce(done)

    @slash(
        campaign,
        rule=("A house rule", options.RULE),
        value=("GM: its new value", options.RULE_VALUE),
    )
    async def rules(self, call: Call, rule: str | None = None, value: str | None = None) -> None:
        """Show the house rules, or change one"""
        if rule and value:
            await call.act(campaigns.set_rule(rule, value))
            return
        if value:
            raise Refusal("Say which rule is to have that value.")
        rules = reference.house_rules((await call.look()).scene.rules)
        await call.reply(
            guide.house_rules(
                [choose(rule, {r.name: r for r in rules}, "house rule")] if rule else rules
            )
        )

    @slash(campaign)
    async def info(self, call: Call) -> None:
        """The game, its GMs, its house rules and its pace"""
        seat = await call.look()
        await call.reply(guide.info(seat.known, reference.house_rules(seat.scene.rules)))

    @slash(
        campaign,
        add="Make this member a co-GM",
        remove="This member is a GM no longer",
        replace="Make this member the only GM",
    )
    async def gm(
        self,
        call: Call,
        add: discord.User | None = None,
        remove: discord.User | None = None,
        replace: discord.User | None = None,
    ) -> None:
        """Change the GMs. For a GM, or a member with Manage Server"""
        ids = [user.id if user else None for user in (add, remove, replace)]
        if not any(ids):
            raise Refusal("Name a member in add, remove or replace.")
        manager = call.interaction.permissions.manage_guild
        await call.act(campaigns.set_gms(ids[0], ids[1], ids[2], manager))

    @slash(
        campaign,
        reminder="Ping whoever holds up a fight after this long, such as 12h; or off",
        deadline="Close declarations after this long, such as 1 day; or off",
    )
    async def pace(
        self, call: Call, reminder: str | None = None, deadline: str | None = None
    ) -> None:
        """GM: reminders and deadlines for play-by-post"""
        await call.act(campaigns.set_pace(reminder, deadline))

    @slash(campaign)
    async def export(self, call: Call) -> None:
        """GM: the whole campaign as a file, secrets and all"""
        seat = await call.look(prep=True)
        seat.require_gm("export a campaign, which holds its secrets")
        content = await asyncio.to_thread(files.export_campaign, seat.scene)
        files.check_size(len(content), limits.CAMPAIGN_FILE)
        file = Attachment(file_name(seat.known.name), content)
        lines = ["The campaign, for `/campaign import`. It holds your secrets."]
        await call.reply(Card(lines, private=True, attachment=file))

    @slash(campaign, "import", replace="GM: replace the campaign that is here")
    async def import_campaign(
        self, call: Call, file: discord.Attachment, replace: bool = False
    ) -> None:
        """Set up a campaign in this channel from a file"""
        content = await call.download(file, limits.CAMPAIGN_FILE)
        game, read = await asyncio.to_thread(files.read_campaign, content)
        await call.act(campaigns.import_campaign(read, replace).founding(game))

    @slash(campaign)
    async def delete(self, call: Call) -> None:
        """GM: erase this campaign for good, after asking"""
        seat = await call.look()
        seat.require_gm("delete a campaign")
        question = (
            f"Erase {seat.known.name}, with its characters, foes and log? "
            "This cannot be undone. /campaign export keeps a copy."
        )
        button = encode("delete", call.campaign, self.services.table.now())
        await call.reply(guide.confirm(question, "Delete for good", button))

    @control("delete")
    async def confirm_delete(self, call: Call, asked_at: int) -> None:
        services = self.services
        seat = await call.look()
        seat.require_gm("delete a campaign")
        if services.table.now() - asked_at > _CONFIRM_SECONDS:
            raise Stale("That question is too old. Use /campaign delete again.")
        await services.delete_campaign(call.campaign)
        await call.show(guide.note("Deleted."))
        await call.reply(Card([f"{bold(seat.known.name)} is deleted."]))
