"""One person's odds, luck and logs, against the real process's memory and another table."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import psutil

from bot.workers.pool import JOBS_EACH, KEPT_MEGABYTES
from tests.hosting.standin import ANA, StandIn, until

OTHER_TABLE = {"channel": 11, "by": ANA}


def megabytes(processes):
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss / 2**20
    return total


def repeat_newest_entry(path, times):
    query = (
        "INSERT INTO journal (campaign, interaction, actor, at, record) "
        "SELECT campaign, -?, actor, at, record FROM journal ORDER BY id DESC LIMIT 1"
    )
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(query, [(number,) for number in range(1, times + 1)])


async def test_heavy_requests_leave_memory_bounded_and_another_table_served(tmp_path):
    async with StandIn.open() as discord, discord.bot(tmp_path) as process:
        bot = psutil.Process(process.pid)
        await discord.ask("campaign start", system="king")
        await discord.ask("roll", dice="1000d1000000")
        repeat_newest_entry(tmp_path / "bot.db", 1499)
        at_rest, peak = megabytes([bot]), 0

        async def watch():
            nonlocal peak
            while True:
                peak = max(peak, megabytes([bot, *bot.children(recursive=True)]))
                assert "= **7**" in (await discord.ask("roll", dice="7d1", **OTHER_TABLE)).text
                await asyncio.sleep(0.25)

        watching = asyncio.create_task(watch())
        assert "too large" in (await discord.ask("odds dice", dice="d1000*d724")).text
        # Each of these leaves tens of megabytes in the caches of the library that works it out.
        for lowest in (2, 3):
            assert "Average" in (await discord.ask("odds dice", dice=f"3d400mi{lowest}kh2")).text

        asked = [await discord.send("log", file=True), await discord.send("luck")]
        asked += [await discord.send("luck") for _ in range(24)]
        asked += [await discord.send("log", file=True) for _ in range(17)]
        assert "Average 7" in (await discord.ask("odds dice", dice="2d6", **OTHER_TABLE)).text
        await asyncio.gather(*(exchange.reply() for exchange in asked))
        assert asked[0].messages[0]["attachments"]
        assert "1,500,000 rolled" in asked[1].text
        assert all("still working" in exchange.text for exchange in asked[JOBS_EACH:])

        assert not watching.done()
        watching.cancel()
        assert peak < 300
        assert megabytes([bot]) < at_rest + 50
        await until(lambda: all(megabytes([each]) < KEPT_MEGABYTES for each in bot.children()))
