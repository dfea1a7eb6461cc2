"""Keeping each request's message true, whatever changed the request: a tap, an undo or a Reveal."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.actions.core.journal_changes import Redone, Undone
from bot.actions.runtime.result import ActionResult
from bot.delivery.errors import TROUBLE, describe, is_final
from bot.delivery.sender import Sender
from bot.storage import request_messages
from bot.storage.database import Database, Unavailable
from bot.storage.request_messages import RequestMessage
from bot.views.cards import restored
from bot.views.kit.card import Card

log = logging.getLogger(__name__)


class RequestMessages:
    def __init__(self, database: Database, sender: Sender) -> None:
        self._database = database
        self._sender = sender

    async def remember(self, campaign: int, request: int, channel: int, message: int) -> None:
        with suppress(Unavailable):  # It is then posted afresh when it changes.
            shown = RequestMessage(request, channel, message)
            await self._database.write(request_messages.add, campaign, shown)

    async def redraw(self, result: ActionResult, updated: int = 0) -> list[Card]:
        """Edit every message but the one that a tap has just `updated`.

        Returns the cards of those restored requests that have no message left to edit.
        """
        campaign, restoring = result.origin.campaign, isinstance(result.change, Undone | Redone)
        if not result.requests and not restoring:
            return []
        try:
            known = await self._database.run(request_messages.of_campaign, campaign)
        except Unavailable:
            known = []
        unshown = []
        for request, card in restored.requests(result, {each.request for each in known}).items():
            stale = [each for each in known if each.request == request and each.message != updated]
            edited = [await self._edit(campaign, each, card) for each in stale]
            if restoring and card.controls and not any(edited):
                unshown.append(card)
        return unshown

    async def _edit(self, campaign: int, shown: RequestMessage, card: Card) -> bool:
        await self._sender.wait_to_edit(shown.channel, shown.message)
        await self._sender.limiter.acquire(campaign)
        try:
            await self._sender.edit(shown.channel, shown.message, replace(card, pings=[]))
        except TROUBLE as error:
            log.warning("A request in channel %d lags: %s", shown.channel, describe(error))
            if is_final(error):
                with suppress(Unavailable):
                    await self._database.write(request_messages.remove, shown.message)
            return False
        return True
