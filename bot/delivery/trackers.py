"""Keeping each fight's pinned tracker up to date, with as few edits as will do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.actions.runtime.runner import ActionRunner
from bot.delivery import errors
from bot.delivery.errors import TROUBLE, describe, is_final
from bot.delivery.sender import Sender
from bot.rules.engine.player_view import PlayerView
from bot.storage import campaigns
from bot.storage.campaigns import Posted
from bot.storage.database import Unavailable
from bot.text.refusal import Refusal
from bot.views.cards import tracker
from bot.views.kit.card import Card

log = logging.getLogger(__name__)

# After these, a new message is needed.
_REPOST = (
    errors.UNKNOWN_MESSAGE,
    errors.TOO_MANY_OLD_EDITS,
    errors.THREAD_ARCHIVED,
    *errors.CHANNEL_GONE,
)
_TRIES = 8

# Given the channel that refused a tracker and how, it gives any channel that the fight moves to.
Recover = Callable[[int, Exception], Awaitable[int]]


class _Wanted(NamedTuple):
    view: PlayerView
    may_post: bool
    recover: Recover | None


class Trackers:
    def __init__(self, runner: ActionRunner, sender: Sender, delay: float) -> None:
        self._runner = runner
        self._database = runner.database
        self._sender = sender
        self._delay = delay
        self._wanted: dict[int, _Wanted] = {}
        self._shown: LRUCache[int, tuple[Posted | None, Card | None]] = LRUCache(2_000)
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def refresh(
        self,
        campaign: int,
        view: PlayerView,
        *,
        check: bool = False,
        recover: Recover | None = None,
    ) -> None:
        """Show this state soon, unless a newer comes first. `check` edits even if unchanged."""
        if check:
            self._shown.pop(campaign, None)
        self._want(campaign, _Wanted(view, True, recover))

    def repair(self, campaign: int, view: PlayerView) -> None:
        """Make an edit that a crash may have lost. A post would wake an archived thread."""
        if campaign not in self._wanted:
            self._want(campaign, _Wanted(view, False, None))

    def _want(self, campaign: int, wanted: _Wanted) -> None:
        self._wanted[campaign] = wanted
        if campaign not in self.tasks:
            self.tasks[campaign] = asyncio.create_task(self._catch_up(campaign))

    async def _catch_up(self, campaign: int) -> None:
        failures = 0
        try:
            while failures < _TRIES:
                await asyncio.sleep(self._delay * 2**failures)
                try:
                    if await self._show(campaign) is self._wanted[campaign]:
                        break
                    failures = 0
                except (*TROUBLE, Unavailable) as error:
                    log.warning("Campaign %d's tracker lags: %s", campaign, describe(error))
                    if is_final(error) and not await self._recover(campaign, error):
                        break
                    failures += 1
        except (Refusal, Unavailable):
            pass  # The campaign is gone, or cannot be read now.
        except Exception:
            log.exception("Campaign %d's tracker failed", campaign)
        finally:
            del self.tasks[campaign], self._wanted[campaign]

    async def _recover(self, campaign: int, error: Exception) -> bool:
        """Says whether the fight has moved to another channel."""
        view, _, recover = self._wanted[campaign]
        if not (recover and view.fight and await recover(view.fight.channel, error)):
            return False
        view = (await self._runner.look(campaign, None)).view
        self._wanted[campaign] = _Wanted(view, True, recover)
        return True

    async def _show(self, campaign: int) -> _Wanted:
        """Says which state it showed, which is the newest at the time of its turn."""
        if campaign not in self._shown:
            self._shown[campaign] = await self._database.run(campaigns.tracker, campaign), None
        (posted, shown), wanted = self._shown[campaign], self._wanted[campaign]
        fight = wanted.view.fight
        if posted and (not fight or fight.id != posted.fight):
            await self.retire(campaign)
            posted = shown = None
        if not fight or not (posted or wanted.may_post):
            return wanted
        if (card := tracker.card(campaign, wanted.view)) == shown:
            return wanted
        if posted:
            await self._sender.wait_to_edit(posted.channel, posted.message)
        await self._turn(campaign)
        newest = self._wanted[campaign]
        if newest is not wanted and newest.view.fight and newest.view.fight.id == fight.id:
            wanted, fight = newest, newest.view.fight
            card = tracker.card(campaign, newest.view)
        if posted and await self._edit(posted, card):
            self._shown[campaign] = posted, card
        elif wanted.may_post:
            await self._post(campaign, fight.id, fight.channel, card, posted)
        return wanted

    async def _turn(self, campaign: int) -> None:
        await self._sender.limiter.acquire(campaign, patient=True)

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._sender.message(posted.channel, posted.message)

    async def _edit(self, posted: Posted, card: Card) -> bool:
        try:
            await self._sender.edit(posted.channel, posted.message, card, laid_out=True)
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
        if old:  # The edit that failed took the first turn.
            await self._turn(campaign)
        posted = Posted(fight, channel, await self._sender.post(channel, card))
        self._shown[campaign] = posted, card
        await self._database.write(campaigns.set_tracker, campaign, posted)
        if may.pin_messages:
            await self._tidy(campaign, self._message(posted).pin)
        if old:
            await self._tidy(campaign, self._message(old).delete)

    async def _tidy(self, campaign: int, request: Callable[[], Awaitable[object]]) -> None:
        """Housekeeping, whose failure changes nothing."""
        await self._turn(campaign)
        try:
            await request()
        except TROUBLE as error:
            log.info("Campaign %d's tracker was not tidied: %s", campaign, describe(error))

    async def retire(self, campaign: int) -> None:
        """Close a finished fight's tracker, and free its pin."""
        if posted := await self._database.run(campaigns.tracker, campaign):
            await self._sender.wait_to_edit(posted.channel, posted.message)
            await self._tidy(campaign, lambda: self._edit(posted, tracker.OVER))
            if self._sender.may(posted.channel).pin_messages:
                await self._tidy(campaign, self._message(posted).unpin)
            await self._database.write(campaigns.set_tracker, campaign, None)
        self._shown[campaign] = None, None
