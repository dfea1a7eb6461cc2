"""Telling everyone what an action did. The game is already safe, whatever fails here."""

import asyncio
from dataclasses import replace

from bot.actions.result import ActionResult
from bot.delivery.responder import Responder
from bot.delivery.sender import Sender
from bot.delivery.trackers import Trackers
from bot.storage import profiles
from bot.storage.database import Database
from bot.views import picker, play, turn
from bot.views.card import Card, Link
from bot.views.markup import aside, escape

# Rows that no tracker shows.
_UNTRACKED = {"choices", "requests", "macros", "prep"}


class Announcer:
    def __init__(self, database: Database, sender: Sender, trackers: Trackers) -> None:
        self._database = database
        self._sender = sender
        self._trackers = trackers

    async def announce(
        self,
        result: ActionResult,
        responder: Responder | None = None,
        replies: play.Replies | None = None,
        update: Card | None = None,
    ) -> None:
        """`update` replaces the clicked message."""
        view, user = result.view(), result.origin.user
        ended = "combat" in result.changed or result.action.founds
        if result.changed - _UNTRACKED and (view.fight or ended):
            self._trackers.refresh(result.origin.campaign, view)
        replies = replies or play.replies(result)
        if responder:
            await self._answer(result, responder, replies, update)
        else:
            for card in replies.public:
                await self._tell_table(result, None, card)
        # A GM who acts is shown the secrets in the reply.
        untold = view.gms if result.has_secrets and user not in view.gms else []
        letters = [self._tell_gm(result, gm) for gm in untold]
        if result.moved and view.fight and view.fight.phase in ("foes", "party"):
            letters.append(self._prompt(result, responder))
        if letters:
            await asyncio.gather(*letters)

    async def _answer(
        self, result: ActionResult, responder: Responder, replies: play.Replies, update: Card | None
    ) -> None:
        public, private = replies
        in_dm = responder.interaction.guild_id is None
        if update:
            await responder.update(update)
        elif not private and (in_dm or not public):
            private = [Card(["Done."], [self.link(result)] * in_dm, private=True)]
        # Anyone can read a command's options off its first reply, if that is public.
        first = in_dm or responder.interaction.message is None
        for card in private + public if first else public + private:
            if not card.private:
                await self._tell_table(result, responder, card)
            elif not await responder.send(card) and result.origin.user:
                await self._sender.dm(result.origin.user, card)

    async def _tell_table(
        self, result: ActionResult, responder: Responder | None, card: Card
    ) -> None:
        """As a reply where possible, since those cost nothing from the budget."""
        if responder and responder.interaction.guild_id and await responder.send(card):
            return
        await self._sender.post(result.channel, card)

    def link(self, result: ActionResult) -> Link:
        return Link("To the table", f"https://discord.com/channels/{result.guild}/{result.channel}")

    async def _tell_gm(self, result: ActionResult, gm: int) -> None:
        for card in play.for_gm(result, gm):
            lines = [aside(escape(result.view().name)), *card.lines]
            letter = replace(card, lines=lines, controls=[*card.controls, self.link(result)])
            if not await self._sender.dm(gm, letter):
                self._sender.hold(result.origin.campaign, gm, card)

    async def _prompt(self, result: ActionResult, responder: Responder | None) -> None:
        """Send each their picker, and call in the channel on those whom no DM reached."""
        view = result.view()
        assert view.fight
        people = turn.players(view, view.awaited)
        reached = await asyncio.gather(
            *(self._prompt_one(result, responder, user) for user in people)
        )
        if missed := [user for user, got in zip(people, reached, strict=True) if not got]:
            button = turn.declare(result.origin.campaign, view.fight.stamp)
            call = Card(["Press Declare for your private picker."], [button], pings=missed)
            await self._tell_table(result, responder, call)

    async def _prompt_one(
        self, result: ActionResult, responder: Responder | None, user: int
    ) -> bool:
        view = result.view(user)
        card = picker.card(result.origin.campaign, view, view.pickers(prompt=True))
        if responder and view.is_gm and user == result.origin.user:
            return await responder.send(card)
        if (
            view.is_gm
            and result.origin.user in view.gms
            and all(f.player != user for f in view.awaited)
        ):
            return True  # Another GM is at the table, and has the picker.
        card.controls.append(self.link(result))
        wanted = (await self._database.run(profiles.load, user)).dm_prompts
        return wanted and await self._sender.dm(user, card)
