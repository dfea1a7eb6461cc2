"""Telling everyone what an action did. The game is already safe, whatever fails here."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.actions.runtime.result import ActionResult
from bot.delivery import direct
from bot.delivery.channels import Channels
from bot.delivery.dispatcher import Dispatcher, picker_card
from bot.delivery.responder import Responder
from bot.delivery.sender import Sender
from bot.delivery.trackers import Trackers
from bot.storage.database import Unavailable
from bot.storage.outbox import Owed
from bot.views.cards import play, restored
from bot.views.kit.card import Card, Link
from bot.views.kit.markup import aside

# Rows that no tracker shows.
_UNTRACKED = ("choices", "requests", "macros", "prep", "sessions")


class Announcer:
    def __init__(
        self, sender: Sender, trackers: Trackers, channels: Channels, dispatcher: Dispatcher
    ) -> None:
        self._sender = sender
        self._trackers = trackers
        self._channels = channels
        self._dispatcher = dispatcher

    async def announce(
        self,
        result: ActionResult,
        responder: Responder | None = None,
        replies: play.Replies | None = None,
        update: Card | None = None,
    ) -> None:
        """`update` replaces the clicked message."""
        self._refresh_tracker(result, responder)
        try:
            await self._reply(result, responder, replies or play.replies(result), update)
            if responder:
                await self._give_gm_picker(result, responder)
        finally:
            for kind in dict.fromkeys(owed.kind for owed in result.owed if owed.kind != "public"):
                self._dispatcher.start(result.origin.campaign, kind, responder)
        clicked = responder.interaction.message if responder and update else None
        for card in await self._channels.requests.redraw(result, clicked.id if clicked else 0):
            await self._channels.tell(result, card, responder)
        if notes := restored.letters(result):
            send = self._dispatcher.send_note
            await asyncio.gather(*(send(user, result, card) for user, card in notes))

    def _refresh_tracker(self, result: ActionResult, responder: Responder | None) -> None:
        view = result.view()
        ended = "combat" in result.changed or result.action.founds
        if (view.fight or ended) and any(not key.startswith(_UNTRACKED) for key in result.changed):
            recover = partial(self._channels.recover, result, responder=responder)
            self._trackers.refresh(result.origin.campaign, view, recover=recover)

    async def _reply(
        self,
        result: ActionResult,
        responder: Responder | None,
        replies: play.Replies,
        update: Card | None,
    ) -> None:
        public, private = replies
        if not responder:
            await self._tell_table(result, None, public)
            return
        in_dm = responder.interaction.guild_id is None
        if update:
            await responder.update(update)
        elif not private and in_dm:
            private = [Card(["Done."], [self.link(result)], private=True)]
        elif not private and not public:
            private = [Card(["Done."], private=True)]
        # Anyone can read a command's options off its first reply, if that is public.
        if in_dm or responder.interaction.message is None:
            await self._tell_actor(result, responder, private)
            await self._tell_table(result, responder, public)
        else:
            await self._tell_table(result, responder, public)
            await self._tell_actor(result, responder, private)

    async def _tell_actor(
        self, result: ActionResult, responder: Responder, cards: list[Card]
    ) -> None:
        for card in cards:
            if not card.private:
                await self._channels.tell(result, card, responder)
            elif not await responder.send(card) and result.origin.user:
                await self._sender.dm(result.origin.user, card, result.origin.campaign)

    async def _tell_table(
        self, result: ActionResult, responder: Responder | None, cards: list[Card]
    ) -> None:
        owed = next((each for each in result.owed if each.kind == "public"), None)
        arrived = True
        for number, card in enumerate(cards):
            if card.private and responder:
                await self._tell_actor(result, responder, [card])
                continue
            nonce = f"{owed.nonce}-{number}" if owed else ""
            if not await self._channels.tell(result, card, responder, nonce):
                arrived = False
        if owed:
            await self._settle(owed, arrived=arrived)
            if responder and not arrived:
                line = "I could not tell the table. I will, with my next reply there."
                await responder.send(Card([aside(line)], private=True))

    async def _give_gm_picker(self, result: ActionResult, responder: Responder) -> None:
        """A GM who is at the table needs no DM."""
        for owed in result.owed:
            is_theirs = owed.kind == "picker" and owed.user == result.origin.user
            if is_theirs and owed.user in result.view().gms:
                card = picker_card(result, owed.user)
                if not card or await responder.send(card):
                    await self._settle(owed, arrived=True)

    async def _settle(self, owed: Owed, *, arrived: bool) -> None:
        with suppress(Unavailable):  # The action counted, so this must not read as its refusal.
            await self._dispatcher.settle(owed, arrived=arrived)

    def link(self, result: ActionResult) -> Link:
        return direct.link(result)
