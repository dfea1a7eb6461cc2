"""`make kill-test`: 200 `kill -9`s under the load of the `tables` benchmark."""

import asyncio
import random
import sys
from collections import Counter
from contextlib import suppress

from bot.storage import database
from bot.views.kit.card import decode
from tests.benchmarks import crowd
from tests.benchmarks.rounds import report, scaled
from tests.benchmarks.tables import EVERY, TABLES
from tests.hosting.rest import components
from tests.hosting.standin import until

KILLS = scaled(200)


def repeated_pickers(discord, tables):
    def stamp(message):
        ids = (decode(each.get("custom_id", "")) for each in components(message))
        return next((found[2][0] for found in ids if found and found[0] == "pick"), message["id"])

    players = (player for table in tables for player in table.players)
    sent = Counter((player, stamp(each)) for player in players for each in discord.dms(player))
    return sent.total() - len(sent)


async def main():
    moments = random.Random(1)
    async with crowd.fights(TABLES, lambda number: number % crowd.ROUND) as (discord, tables):
        players = crowd.Players(tables, EVERY)
        for _ in range(KILLS):
            async with discord.bot(discord.folder) as process:
                seconds = moments.uniform(0.2, 3)
                asyncio.get_running_loop().call_later(seconds, process.kill)
                await players.play(lambda process=process: process.returncode is not None)

        # Players pick only from their DMs, so a table that lost a picker is still waiting for it.
        def missing():
            return sum(table.awaited().count(0) for table in tables)

        async with discord.bot(discord.folder):
            with suppress(TimeoutError):
                await until(lambda: not missing(), 60, every=1)
        with database.reading(discord.database) as db:
            database.check_integrity(db)
        failures = {
            "actions answered, and not stored": sum(len(table.lost()) for table in tables),
            "pickers that never came": missing(),
            "pickers that came twice": repeated_pickers(discord, tables),
            "errors in the log": discord.log.count("Traceback"),
        }
    answered = sum(bool(each.messages) for each in players.exchanges)
    print(f"{KILLS} kills, with {TABLES} tables and {answered:,} actions answered")
    for name, count in failures.items():
        report(f"  {name}", count, "", "none", not count)
    if any(failures.values()):
        sys.exit(1)
