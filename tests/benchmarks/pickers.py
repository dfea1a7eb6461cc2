"""100 KING tables of four open a round at once, just after a restart."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.benchmarks import crowd
from tests.benchmarks.rounds import note, report, scaled
from tests.hosting.rest import DM
from tests.hosting.standin import until

TABLES = scaled(100)
FLOOR = 4 * TABLES / 50  # Seconds, at Discord's 50 requests a second.


async def open_rounds(discord, tables):
    """Gives the seconds until each picker came."""
    came = []

    def on_message(channel, message):
        if channel > DM:
            came.append(time.monotonic())

    async with discord.bot(discord.folder) as process:
        discord.on_message, started = on_message, time.monotonic()
        await asyncio.gather(*(table.ask("combat proceed") for table in tables))
        await until(lambda: len(came) >= 4 * len(tables), 120)
        assert all(table.awaited() == [1] * 4 for table in tables)
        await asyncio.gather(*(table.ask("undo") for table in tables))
        process.terminate()
        await process.wait()
    return [at - started for at in came[: 4 * len(tables)]]


async def main():
    async with crowd.fights(TABLES, lambda _: crowd.ROUND) as (discord, tables):
        first, *_, last = await open_rounds(discord, tables)
        report(f"{TABLES} tables: the first picker", f"{first:.1f} s", "", "<= 2 s", first <= 2)
        times = last / FLOOR
        floor = f"{times:.2f}x the floor of {FLOOR:g} s"
        report("  the last picker", f"{last:.1f} s", floor, "<= 1.5x", times <= 1.5)
        with closing(sqlite3.connect(discord.database)) as db, db:
            db.execute("UPDATE people SET dm_channel = NULL")
        first, *_, last = await open_rounds(discord, tables)
        note("  the last, if nobody has had a DM before", f"{last:.1f} s", f"first {first:.1f} s")
        report("  429s earned", discord.earned_429s, "", "none", not discord.earned_429s)
