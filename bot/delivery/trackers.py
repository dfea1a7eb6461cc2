"""Keeping each fight's pinned tracker up to date, with as few edits as will do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.delivery import outgoing
from bot.delivery.responder import TROUBLE, describe, is_final
from bot.delivery.sender import Sender
from bot.rules.engine.player_view import PlayerView
from bot.storage import campaigns
from bot.storage.campaigns import Posted
from bot.storage.database import Database, Unavailable
from bot.views import tracker
from bot.views.card import Card

log = logging.getLogger(__name__)

# The message is deleted, too old to edit again, or in an archived thread: a new one is needed.
_REPOST = (10008, 30046, 50083)
_TRIES = 8


class Trackers:
    def __init__(self, database: Database, sender: Sender, delay: float) -> None:
        self._database = database
        self._sender = sender
        self._delay = delay
        self._wanted: dict[int, PlayerView] = {}
        self._shown: LRUCache[int, tuple[Posted | None, Card | None]] = LRUCache(2_000)
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def refresh(self, campaign: int, view: PlayerView, *, check: bool = False) -> None:
        """Show this state soon, unless a newer comes first. `check` edits even if unchanged."""
        if check:
            self._shown.pop(campaign, None)
        self._wanted[campaign] = view
        if campaign not in self.tasks:
            self.tasks[campaign] = asyncio.create_task(self._catch_up(campaign))

    async def _catch_up(self, campaign: int) -> None:
        failures = 0
        try:
            while campaign in self._wanted and failures < _TRIES:
                await asyncio.sleep(self._delay * 2**failures)
                view = self._wanted[campaign]
                try:
                    view = await self._show(campaign, view)
                except (*TROUBLE, Unavailable) as error:
                    log.warning("Campaign %d's tracker lags: %s", campaign, describe(error))
                    failures = _TRIES if is_final(error) else failures + 1
                else:
                    failures = 0
                    if self._wanted[campaign] is view:
                        break
        except Exception:
            log.exception("Campaign %d's tracker failed", campaign)
        finally:
            del self.tasks[campaign], self._wanted[campaign]

    async def _show(self, campaign: int, view: PlayerView) -> PlayerView:
        """Says which state it showed, which may be newer than the one it was given."""
        if campaign not in self._shown:
            self._shown[campaign] = await self._database.run(campaigns.tracker, campaign), None
        posted, shown = self._shown[campaign]
        if posted and (not view.fight or view.fight.id != posted.fight):
            await self.retire(campaign)
            posted = shown = None
        if not view.fight or (card := tracker.card(campaign, view)) == shown:
            return view
        await self._sender.limiter.acquire_last()
        newest = self._wanted[campaign]
        if newest is not view and newest.fight and newest.fight.id == view.fight.id:
            view, card = newest, tracker.card(campaign, newest)
        assert view.fight
        if posted and await self._edit(posted, card):
            self._shown[campaign] = posted, card
        else:
            await self._post(campaign, view.fight.id, view.fight.channel, card, posted)
        return view

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._sender.channel(posted.channel).get_partial_message(posted.message)

    async def _edit(self, posted: Posted, card: Card) -> bool:
        try:
            await self._message(posted).edit(**outgoing.arguments(card, editing=True))
        except discord.RateLimited:  # A wait too long to sit out is the quota on old messages.
            return False
        except discord.HTTPException as error:
            if error.code not in _REPOST:
                raise
            return False
        return True

    async def _post(
        self, campaign: int, fight: int, channel: int, card: Card, old: Posted | None
    ) -> None:
        may = self._sender.may(channel)
        if not may.send_messages:
            return
        given = outgoing.arguments(card)
        if old:  # The edit that failed took the first turn.
            await self._sender.limiter.acquire_last()
        posted = Posted(fight, channel, (await self._sender.channel(channel).send(**given)).id)
        self._shown[campaign] = posted, card
        await self._database.write(campaigns.set_tracker, campaign, posted)
        if may.pin_messages:
            await self._tidy(self._message(posted).pin)
        if old:
            await self._tidy(self._message(old).delete)

    async def _tidy(self, request: Callable[[], Awaitable[object]]) -> None:
        """Housekeeping, whose failure changes nothing."""
        await self._sender.limiter.acquire_last()
        with suppress(*TROUBLE):
            await request()

    async def retire(self, campaign: int) -> None:
        """Close a finished fight's tracker, and free its pin."""
        if posted := await self._database.run(campaigns.tracker, campaign):
            await self._tidy(lambda: self._edit(posted, tracker.OVER))
            if self._sender.may(posted.channel).pin_messages:
                await self._tidy(self._message(posted).unpin)
            await self._database.write(campaigns.set_tracker, campaign, None)
        self._shown[campaign] = None, None
