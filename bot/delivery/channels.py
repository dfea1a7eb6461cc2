"""Reaching a table, and what to do when its channel is gone or closed to the bot."""

import logging

from cachetools import LRUCache, TTLCache

from bot.actions.runtime.result import ActionResult
from bot.actions.runtime.runner import ActionRunner
from bot.delivery import errors, permissions
from bot.delivery.direct import DirectMessages
from bot.delivery.errors import TROUBLE, code_of, describe
from bot.delivery.request_messages import RequestMessages
from bot.delivery.responder import Responder
from bot.delivery.sender import Sender
from bot.views.kit.card import Card

log = logging.getLogger(__name__)

_EXPLAIN_AGAIN_AFTER = 6 * 3600


class Channels:
    def __init__(self, runner: ActionRunner, sender: Sender, direct: DirectMessages) -> None:
        self._runner = runner
        self._sender = sender
        self._direct = direct
        self.requests = RequestMessages(runner.database, sender)
        self._played_in: LRUCache[int, int] = LRUCache(10_000)
        self._told: TTLCache[tuple[int, int], bool] = TTLCache(10_000, _EXPLAIN_AGAIN_AFTER)

    def note_play(self, campaign: int, channel: int) -> None:
        self._played_in[campaign] = channel

    async def tell(
        self, result: ActionResult, card: Card, responder: Responder | None, nonce: str = ""
    ) -> bool:
        """As a reply where possible, since replies are free of the global limit."""
        if responder and responder.interaction.guild_id and await responder.send(card):
            where = responder.interaction.channel_id or 0, responder.message_id
        elif posted := await self._post(result, card, responder, nonce):
            where = posted
        else:
            return False
        if request := getattr(card, "request", 0):
            await self.requests.remember(result.origin.campaign, request, *where)
        return True

    async def _post(
        self, result: ActionResult, card: Card, responder: Responder | None, nonce: str
    ) -> tuple[int, int] | None:
        """Gives the channel and the message."""
        campaign, channel = result.origin.campaign, result.channel
        while self._sender.may(channel).send_messages:
            try:
                return channel, await self._sender.send(channel, card, campaign, nonce)
            except TROUBLE as error:
                log.warning("A post in channel %d failed: %s", channel, describe(error))
                if not (channel := await self.recover(result, channel, error, responder)):
                    break
        return None

    async def recover(
        self, result: ActionResult, channel: int, error: Exception, responder: Responder | None
    ) -> int:
        """After a post has failed. If the fight moves for it, this gives its new channel."""
        campaign = result.origin.campaign
        if code_of(error) in errors.CHANNEL_GONE:
            if (played_in := self._played_in.get(campaign, channel)) != channel:
                await self._runner.move_fight(campaign, channel, played_in)
                return played_in
            await self._explain(result, permissions.channel_gone(channel), responder)
        elif code_of(error) == errors.MISSING_ACCESS:
            if self._sender.is_in(result.guild):
                card = permissions.no_access(channel, self._sender.application)
            else:
                card = permissions.no_bot(self._sender.application)
            await self._explain(result, card, responder)
        return 0

    def is_news(self, campaign: int, user: int) -> bool:
        """True once in a while, so that nobody is told of the same trouble at every action."""
        if (campaign, user) in self._told:
            return False
        self._told[campaign, user] = True
        return True

    async def _explain(self, result: ActionResult, card: Card, responder: Responder | None) -> None:
        """To whoever acted, and to the GMs."""
        campaign, actor = result.origin.campaign, result.origin.user
        for user in filter(None, [actor, *result.view().gms]):
            if not self.is_news(campaign, user):
                continue
            if responder and responder.replied and user == actor:
                told = await responder.send(card)
            else:
                told = await self._direct.send(user, result, card, is_prompt=False)
            if not told:
                self._told.pop((campaign, user), None)
