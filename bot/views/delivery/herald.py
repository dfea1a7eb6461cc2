"""Telling everyone what an action did. The game is already safe, whatever fails here."""

import asyncio
from dataclasses import replace

from bot.storage import profiles
from bot.storage.database import Database
from bot.table.table import Done
from bot.views import picker, play, turn
from bot.views.card import Card, Link
from bot.views.delivery.courier import Courier
from bot.views.delivery.responder import Responder
from bot.views.delivery.trackers import Trackers
from bot.views.markup import aside, escape

# Rows that no tracker shows.
_UNTRACKED = {"choices", "requests", "macros", "prep"}


class Herald:
    def __init__(self, database: Database, courier: Courier, trackers: Trackers) -> None:
        self._database = database
        self._courier = courier
        self._trackers = trackers

    async def announce(
        self,
        done: Done,
        responder: Responder | None = None,
        replies: play.Replies | None = None,
        update: Card | None = None,
    ) -> None:
        """`update` replaces the clicked message."""
        known, user = done.known(), done.origin.user
        ended = "combat" in done.changed or done.intent.founds
        if done.changed - _UNTRACKED and (known.fight or ended):
            self._trackers.refresh(done.origin.campaign, known)
        replies = replies or play.replies(done)
        if responder:
            await self._answer(done, responder, replies, update)
        else:
            for card in replies.public:
                await self._tell_table(done, None, card)
        # A GM who acts is shown the secrets in the reply.
        untold = known.gms if done.has_secrets and user not in known.gms else []
        letters = [self._tell_gm(done, gm) for gm in untold]
        if done.moved and known.fight and known.fight.phase in ("foes", "party"):
            letters.append(self._prompt(done, responder))
        if letters:
            await asyncio.gather(*letters)

    async def _answer(
        self, done: Done, responder: Responder, replies: play.Replies, update: Card | None
    ) -> None:
        public, private = replies
        in_dm = responder.interaction.guild_id is None
        if update:
            await responder.update(update)
        elif not private and (in_dm or not public):
            private = [Card(["Done."], [self.link(done)] * in_dm, private=True)]
        # Anyone can read a command's options off its first reply, if that is public.
        first = in_dm or responder.interaction.message is None
        for card in private + public if first else public + private:
            if not card.private:
                await self._tell_table(done, responder, card)
            elif not await responder.send(card) and done.origin.user:
                await self._courier.dm(done.origin.user, card)

    async def _tell_table(self, done: Done, responder: Responder | None, card: Card) -> None:
        """As a reply where possible, since those cost nothing from the budget."""
        if responder and responder.interaction.guild_id and await responder.send(card):
            return
        await self._courier.post(done.channel, card)

    def link(self, done: Done) -> Link:
        return Link("To the table", f"https://discord.com/channels/{done.guild}/{done.channel}")

    async def _tell_gm(self, done: Done, gm: int) -> None:
        for card in play.for_gm(done, gm):
            lines = [aside(escape(done.known().name)), *card.lines]
            letter = replace(card, lines=lines, controls=[*card.controls, self.link(done)])
            if not await self._courier.dm(gm, letter):
                self._courier.hold(done.origin.campaign, gm, card)

    async def _prompt(self, done: Done, responder: Responder | None) -> None:
        """Send each their picker, and call in the channel on those whom no DM reached."""
        known = done.known()
        assert known.fight
        people = turn.players(known, known.awaited)
        reached = await asyncio.gather(
            *(self._prompt_one(done, responder, user) for user in people)
        )
        if missed := [user for user, got in zip(people, reached, strict=True) if not got]:
            button = turn.declare(done.origin.campaign, known.fight.stamp)
            call = Card(["Press Declare for your private picker."], [button], pings=missed)
            await self._tell_table(done, responder, call)

    async def _prompt_one(self, done: Done, responder: Responder | None, user: int) -> bool:
        known = done.known(user)
        card = picker.card(done.origin.campaign, known, known.pickers(prompt=True))
        if responder and known.is_gm and user == done.origin.user:
            return await responder.send(card)
        if (
            known.is_gm
            and done.origin.user in known.gms
            and all(f.player != user for f in known.awaited)
        ):
            return True  # Another GM is at the table, and has the picker.
        card.controls.append(self.link(done))
        wanted = (await self._database.run(profiles.load, user)).dm_prompts
        return wanted and await self._courier.dm(user, card)
