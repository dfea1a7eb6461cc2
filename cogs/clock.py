"""What happens by itself: reminders, deadlines, and erasing campaigns whose channel is gone."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.actions.core.action import Action, Origin
from bot.actions.core.entropy import stamp
from bot.actions.play import pace, tactics
from bot.delivery.errors import TROUBLE, is_final
from bot.storage import alarms, campaigns, journal
from bot.storage.alarms import Alarm
from bot.storage.database import Unavailable
from bot.text.refusal import Refusal
from bot.views.cards import reminders
from cogs.support.base import BaseCog
from cogs.support.services import Services

log = logging.getLogger(__name__)

GRACE = 30 * 86400
_ACTIONS = {"deadline": tactics.deadline, "turn": tactics.overdue, "request": tactics.overdue_roll}
_RETRY = 600
_LATELY = 1_000  # Actions whose tracker edit a crash could have lost.


class Clock(BaseCog):
    """One timer, set for the earliest stored alarm."""

    def __init__(self, services: Services, client: discord.Client) -> None:
        super().__init__(services)
        self._client = client
        self._timer: asyncio.TimerHandle | None = None
        self._ringing: asyncio.Task[None] | None = None
        self._look_again = False
        services.runner.on_alarm = self.wake

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    def wake(self) -> None:
        self._look_again = True
        if not self.services.closing and (not self._ringing or self._ringing.done()):
            self._ringing = asyncio.create_task(self._ring_all())
            self.services.in_flight.add(self._ringing)
            self._ringing.add_done_callback(self.services.in_flight.discard)

    async def _ring_all(self) -> None:
        runner, database = self.services.runner, self.services.database
        wait = None
        try:
            while self._look_again and not self.services.closing:
                self._look_again = False
                alarm = await database.run(alarms.earliest)
                wait = alarm and alarm.due - runner.now()
                if alarm and alarm.due <= runner.now():
                    retry_at = None if await self._ring(alarm) else runner.now() + _RETRY
                    await database.write(alarms.clear, alarm, retry_at)
                    self._look_again = True
        except Unavailable as trouble:
            log.warning("Alarms are put off: %s", trouble)
            wait = _RETRY
        if self._timer:
            self._timer.cancel()
        if wait:
            self._timer = asyncio.get_running_loop().call_later(wait, self.wake)

    async def _ring(self, alarm: Alarm) -> bool:
        """False if it should be tried again."""
        try:
            if alarm.kind == "erasure":
                await self._erase_if_gone(alarm.campaign)
            elif alarm.kind in _ACTIONS:
                await self._act(alarm)
            else:
                await self._remind(alarm)
        except Refusal:
            pass  # Play has moved on.
        except (*TROUBLE, Unavailable) as error:
            return is_final(error)
        except Exception:
            log.exception("A %s failed in campaign %d", alarm.kind, alarm.campaign)
        return True

    async def _act(self, alarm: Alarm) -> None:
        origin = Origin(alarm.campaign, None, -stamp())
        action = Action.of(_ACTIONS[alarm.kind], alarm.stamp)
        await self.services.announcer.announce(await self.services.runner.act(origin, action))

    async def _remind(self, alarm: Alarm) -> None:
        services, campaign = self.services, alarm.campaign
        member = await services.runner.look(campaign, None)
        if waiting := pace.reminder(member, alarm):
            card = reminders.card(campaign, member.view, waiting)
            await services.sender.send(waiting.channel or campaign, card, campaign)
            if again := pace.next_reminder(member, alarm, services.runner.now()):
                await services.database.write(alarms.follow, alarm, again)

    async def _erase_if_gone(self, campaign: int) -> None:
        """Discord is asked again at the last, so that a mistake or a return costs nothing."""
        await self.services.sender.limiter.acquire(campaign, patient=True)
        try:
            await self._client.fetch_channel(campaign)
        except (discord.NotFound, discord.Forbidden) as error:
            stored = await self.services.database.run(campaigns.load, campaign)
            if isinstance(error, discord.NotFound) or not (
                stored and self._client.get_guild(stored.guild)
            ):
                await self.services.runner.delete(campaign)

    async def _schedule_erasure(self, channels: Iterable[int], *, restart: bool = True) -> None:
        with suppress(Unavailable):  # The next start finds them again.
            due = self.services.runner.now() + GRACE
            await self.services.database.write(
                alarms.schedule_erasure, list(channels), due, restart=restart
            )
        self.wake()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with whatever happened while the bot was away."""
        services = self.services
        every = await services.database.run(campaigns.every)
        await self._schedule_erasure(
            (each for each in every if not self._client.get_channel(each)), restart=False
        )
        for campaign in await services.database.run(journal.lately_active, _LATELY):
            with suppress(Refusal):
                services.trackers.repair(
                    campaign, (await services.runner.look(campaign, None)).view
                )

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = getattr(channel, "threads", [])
        await self._schedule_erasure([channel.id, *(thread.id for thread in threads)])

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._schedule_erasure([event.thread_id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._schedule_erasure(await self.services.database.run(campaigns.of_guild, guild.id))
