"""What the client hands to the cogs."""

import asyncio
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.actions.core.action import Action
from bot.actions.runtime.runner import ActionRunner
from bot.delivery.ages import Ages
from bot.delivery.announcer import Announcer
from bot.delivery.channels import Channels
from bot.delivery.direct import DirectMessages
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.personal_rates import PersonalRates
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.sender import Sender
from bot.delivery.trackers import Trackers
from bot.delivery.uploads import Uploads
from bot.storage import profiles
from bot.views.kit.card import Form
from bot.workers import pool


class Pace(NamedTuple):
    """The defaults set no limit on people, as suits a script. `Config` has a host's."""

    tracker_delay: float = 1.0  # Actions this close together share one edit.
    old_edit_gap: float = 2.1  # Discord allows a channel three edits of old messages in 6 s.
    requests_per_second: float = 48
    commands_per_minute: int = 0  # For each person.


class Services:
    def __init__(
        self, client: discord.Client, runner: ActionRunner, limiter: RateLimiter, pace: Pace
    ) -> None:
        self.runner = runner
        self.database = runner.database
        self.workers = pool.shared()
        self.sender = Sender(client, self.database, limiter, pace.old_edit_gap)
        self.trackers = Trackers(runner, self.sender, pace.tracker_delay)
        direct = DirectMessages(self.database, self.sender)
        self.channels = Channels(runner, self.sender, direct)
        self.dispatcher = Dispatcher(runner, direct, self.channels)
        self.announcer = Announcer(self.sender, self.trackers, self.channels, self.dispatcher)
        self.ages = Ages()
        self.rates = PersonalRates(pace.commands_per_minute)
        self.uploads = Uploads()
        self.command_ids: dict[str, int] = {}  # Discord's, by top-level name.
        self.closing = False
        self.in_flight: set[asyncio.Task[object]] = set()
        self.seen: LRUCache[int, bool] = LRUCache(10_000)
        # Commands that changed nothing, and that one more tap would carry out.
        self.offered: LRUCache[str, Action] = LRUCache(500)
        # Each person's last form, so that one which is refused opens again as they filled it.
        self.forms: LRUCache[int, Form] = LRUCache(500)

    @property
    def busy(self) -> set[asyncio.Task[object]]:
        """Every task that should finish before the bot stops."""
        return {*self.in_flight, *self.trackers.tasks.values(), *self.dispatcher.tasks.values()}

    async def delete_campaign(self, campaign: int) -> None:
        await self.trackers.retire(campaign)
        await self.runner.delete(campaign)
        self.dispatcher.forget_notes()

    async def forget(self, user: int) -> None:
        """The last step of an erasure, once the person is out of every campaign."""
        self.forms.pop(user, None)
        await self.database.write(profiles.delete, user)
        await self.database.flush()
        self.dispatcher.forget_notes()
