"""`/help`, `/rules`, `/preferences` and `/privacy`."""

from contextlib import suppress

from bot.rules import reference
from bot.rules.model import Switch
from bot.rules.refusal import Refusal
from bot.rules.text import quote
from bot.storage import campaigns, database, profiles
from bot.storage.profiles import FateOnSaves, KeepSpell, Profile
from bot.table.entropy import stamp
from bot.table.intent import Origin
from bot.table.intents.campaigns import erase
from bot.table.table import NoCampaign
from bot.views import guide
from bot.views.card import encode
from cogs import options
from cogs.base import Topic, control, slash
from cogs.call import Call


class Personal(Topic):
    @slash(dms=True)
    async def help(self, call: Call) -> None:
        """First steps"""
        seat = await call.peek()
        await call.reply(guide.first_steps(seat.known if seat else None, in_server=call.in_server))

    @slash(dms=True, topic=("A rule, condition, injury, effect or house rule", options.RULES_TOPIC))
    async def rules(self, call: Call, topic: str) -> None:
        """Look up either game's rules, with our rulings marked"""
        seat = await call.peek()
        here = (seat.known.game, seat.scene.rules) if seat else ()
        if not (found := reference.search(topic, *here)):
            raise Refusal(
                f"I found nothing on {quote(topic)}. Try one word, such as vigor or misfire."
            )
        await call.reply(guide.topics(found))

    @slash(
        dms=True,
        dm_prompts="Get each round's picker by DM",
        keep_spell="When a spell is disrupted: ask, always pay, or always lose it",
        fate_on_saves="When a save against harm fails: ask about Fate, or accept at once",
    )
    async def preferences(
        self,
        call: Call,
        dm_prompts: Switch | None = None,
        keep_spell: KeepSpell | None = None,
        fate_on_saves: FateOnSaves | None = None,
    ) -> None:
        """Your DM prompts and standing answers, in every campaign"""

        def change(profile: Profile) -> None:
            profile.dm_prompts = dm_prompts == "on" if dm_prompts else profile.dm_prompts
            profile.keep_spell = keep_spell or profile.keep_spell
            profile.fate_on_saves = fate_on_saves or profile.fate_on_saves

        profile = await self.services.database.write(profiles.update, call.user, change)
        await call.reply(guide.preferences(profile))

    @slash(dms=True)
    async def privacy(self, call: Call) -> None:
        """What is stored about you, and how to erase it"""
        await call.reply(guide.privacy())

    @control("erase")
    async def ask_to_erase(self, call: Call) -> None:
        question = (
            "Erase your characters, macros, preferences, GM roles and log entries, in every "
            "campaign? This cannot be undone."
        )
        await call.show(guide.confirm(question, "Erase everything", encode("erased", 0)))

    @control("erased")
    async def erase_everything(self, call: Call) -> None:
        services = self.services
        for campaign in await services.database.run(campaigns.of_member, call.user):
            with suppress(NoCampaign):
                done = await services.table.act(Origin(campaign, call.user, -stamp()), erase())
                if done.known().gms or done.known().heroes:
                    await services.herald.announce(done)
                else:
                    await services.delete_campaign(campaign)
        await services.database.write(profiles.delete, call.user)
        await services.database.run(database.flush)
        await call.show(
            guide.note("Erased. Messages already posted in Discord are not mine to remove.")
        )
