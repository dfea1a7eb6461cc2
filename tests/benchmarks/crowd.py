"""Many tables at the real process, with Discord's deadline, rate limits and distance."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.hosting.rest import DEADLINE
from tests.hosting.standin import StandIn, until
from tests.hosting.table import Table

TRIP = 0.06
ROUND = 15  # Actions: the GM's pick, four picks by DM, and an attack and /next from all five.
UNLIMITED = {"KINGSBLOOD_COMMANDS_PER_MINUTE": "0", "KINGSBLOOD_REQUESTS_PER_SECOND": "1000000"}
_AT_ONCE = 20


@asynccontextmanager
async def fights(count, played):
    """Tables of four, each `played(number)` actions into a fight. Their bot has been stopped."""
    with TemporaryDirectory() as scratch:
        async with StandIn.open(range(1, count + 1), limited=False) as discord:
            tables = [Table(discord, channel, heroes=4) for channel in discord.channels]
            room = asyncio.Semaphore(_AT_ONCE)

            async def prepare(table):
                async with room:
                    await (await table.found()).start_fight()
                    await table.play(played(table.channel))
                    table.played.clear()

            async with discord.bot(Path(scratch), **UNLIMITED) as process:
                await asyncio.gather(*map(prepare, tables))
                await until(lambda: all(discord.tracker(each.channel) for each in tables))
                process.terminate()
                await process.wait()
            discord.forget(0)
            discord.enforce(TRIP)
            yield discord, tables


class Players:
    """They act on time whether or not the bot keeps up, with the tables spread evenly."""

    def __init__(self, tables, every):
        self.tables = tables
        self._next = itertools.cycle(tables)
        self._gap = every / len(tables)
        self.stalls = 0  # Times that a table could not act, for want of a picker.

    async def play(self, is_over):
        due = time.monotonic()
        async with asyncio.TaskGroup() as group:
            while not is_over():
                group.create_task(self._step(next(self._next)))
                due += self._gap
                await asyncio.sleep(due - time.monotonic())

    async def _step(self, table):
        if not await table.step():
            self.stalls += 1

    async def play_for(self, seconds):
        end = time.monotonic() + seconds
        await self.play(lambda: time.monotonic() >= end)

    @property
    def exchanges(self):
        return [each for table in self.tables for each in table.played]

    async def replies(self):
        """The milliseconds until each action's first words, and how many never had any."""
        exchanges = self.exchanges
        await until(
            lambda: all(
                each.messages or time.monotonic() - each.sent > 2 * DEADLINE for each in exchanges
            )
        )
        took = [1000 * (each.shown - each.sent) for each in exchanges if each.messages]
        return took, len(exchanges) - len(took)


def p99(figures):
    return quantiles(figures, n=100, method="inclusive")[98]


def spread(figures, unit, places=0):
    return f"median {median(figures):.{places}f}, worst {max(figures):.{places}f} {unit}"
