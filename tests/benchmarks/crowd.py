"""The real process over sockets: its memory on a large database, and 200 tables at once."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.commands import CHANNELS, FOES, HEROES, make_database, start_fight
from tests.benchmarks.rounds import ROUNDS, report
from tests.hosting.standin import StandIn, until

TABLES, EVERY = 200, 4


async def memory():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "crowded"
        await make_database(folder, campaigns=10_000, entries=1_000_000)
        async with StandIn.open(CHANNELS) as discord, discord.bot(folder) as process:
            for number in range(1000):
                await discord.ask("check", channel=100 + 10 * number, by=200, stat="body")
            for number in range(ROUNDS):
                await discord.ask("attack", who=FOES[0], targets=HEROES[0])
                assert (await discord.ask("odds dice", dice=f"{number + 1}d20")).messages[0][
                    "attachments"
                ]
            for command, options in (("luck", {}), ("log", {}), ("log", {"file": True})):
                await discord.ask(command, **options)
            peak = (
                int(
                    re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
                )
                * 1024
                / 1e6
            )
    report(
        "Peak resident, that database, charts drawn", f"{peak:.0f} MB", "", "< 150 MB", peak < 150
    )


def wounds(text):
    return re.findall(r"Wounds \d+/100", text)


async def play(discord, channel, start):
    """A foe's attack each round. Nearly all hit, and so change the tracker."""
    exchanges = []
    for number in range(ROUNDS):
        await asyncio.sleep(start + EVERY * (number + channel / TABLES) - time.monotonic())
        exchanges.append(
            await discord.ask("attack", channel=channel, who=FOES[0], targets=HEROES[0])
        )
    await asyncio.sleep(0.5)
    hero = wounds((await discord.ask("status", channel=channel, who=HEROES[0])).text)[0]
    await until(lambda: hero in discord.tracker(channel), 60)
    return [each.took for each in exchanges], time.monotonic() - exchanges[-1].sent


async def tables():
    channels = range(1, TABLES + 1)
    with TemporaryDirectory() as scratch:
        async with StandIn.open(channels) as discord, discord.bot(Path(scratch)):
            for player in range(200, 206):  # Or six people would be sent 200 pickers each.
                await discord.ask("preferences", by=player, dm_prompts="off")
            for at in range(0, TABLES, 10):
                await asyncio.gather(
                    *(start_fight(discord, channel) for channel in channels[at : at + 10])
                )
            await asyncio.gather(
                *(discord.ask("combat proceed", channel=channel) for channel in channels)
            )
            await asyncio.gather(
                *(discord.ask("combat proceed", channel=channel) for channel in channels)
            )
            await until(
                lambda: all("to act" in discord.tracker(channel) for channel in channels), 120
            )
            start = time.monotonic()
            played = await asyncio.gather(*(play(discord, channel, start) for channel in channels))
    replies = [1000 * took for times, _ in played for took in times]
    p99, lag = quantiles(replies, n=100)[98], max(lag for _, lag in played)
    report(
        f"{TABLES} tables: p99 reply",
        f"{p99:.0f} ms",
        f"median {median(replies):.0f} ms, worst {max(replies):.0f} ms",
        "< 250 ms",
        p99 < 250,
    )
    report("  429s earned", discord.earned_429s, "", "none", not discord.earned_429s)
    report("  slowest tracker to be right", f"{lag:.1f} s", "", "< 15 s", lag < 15)
