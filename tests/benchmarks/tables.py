"""500 tables each play a whole round, DMs included, at an action every 10 s."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

import psutil

from tests.benchmarks import crowd
from tests.benchmarks.rounds import note, report, scaled
from tests.hosting.rest import DM
from tests.hosting.standin import until

TABLES = scaled(500)
EVERY = TABLES / 50  # Seconds. A trial with fewer tables keeps the same load.


class Lags:
    """When each picker and each edit to a tracker reached Discord."""

    def __init__(self, discord):
        self._discord = discord
        self._came = defaultdict(list)
        discord.on_message = self._note

    def _note(self, channel, message):
        is_picker = channel > DM and message["id"] in self._discord.messages
        if is_picker or message["id"] == self._discord.pinned.get(channel):
            self._came[channel].append(time.monotonic())

    def after(self, exchange, channel):
        """None until something has come there that could follow from the action."""
        since = exchange.sent + crowd.TRIP
        return next((at - exchange.sent for at in self._came[channel] if at > since), None)


def commands(table, name):
    return [each for each in table.played if each.payload["data"].get("name") == name]


async def main():
    async with (
        crowd.fights(TABLES, lambda number: number % crowd.ROUND) as (discord, tables),
        discord.bot(discord.folder),
    ):
        await asyncio.sleep(15)  # A bot that has just started is catching up with its trackers.
        players, lags = crowd.Players(tables, EVERY), Lags(discord)
        bot = psutil.Process(discord.process.pid)
        bot.cpu_percent()
        await players.play_for(crowd.ROUND * EVERY)
        busy = bot.cpu_percent()
        took, unanswered = await players.replies()

        def waits():
            trackers = [
                lags.after(each, table.channel)
                for table in tables
                for each in commands(table, "next")
                if each.messages
            ]
            pickers = [
                lags.after(each, DM + player)
                for table in tables
                for each in commands(table, "combat")
                for player in table.players
                if each.messages
            ]
            return pickers, trackers

        with suppress(TimeoutError):
            await until(lambda: all(None not in each for each in waits()), 30, every=0.5)
        never = sum(each.count(None) for each in waits())
        pickers, trackers = ([lag for lag in each if lag is not None] for each in waits())
        lost = unanswered + sum(len(table.lost()) for table in tables)
        megabytes = discord.megabytes()
    slow = crowd.p99(took)
    title = f"{TABLES} tables, {len(took):,} actions: p99 reply"
    report(title, f"{slow:.0f} ms", crowd.spread(took, "ms"), "< 250 ms", slow < 250)
    report("  429s earned", discord.earned_429s, "", "none", not discord.earned_429s)
    report("  actions unanswered, or not stored", lost, "", "none", not lost)
    report("  pickers and edits that never came", never, "", "none", not never)
    note("  p99 lag of a picker", f"{crowd.p99(pickers):.1f} s", crowd.spread(pickers, "s", 1))
    note("  p99 lag of a tracker", f"{crowd.p99(trackers):.1f} s", crowd.spread(trackers, "s", 1))
    note("  actions put off for want of a picker", players.stalls)
    rounds = len(took) / crowd.ROUND
    kinds = {"DM": "DMs", "POST channels": "posts", "PATCH channels": "tracker edits"}
    each_kind = (f"{discord.requests[kind] / rounds:.1f} {name}" for kind, name in kinds.items())
    spent = f"{discord.requests.total() / rounds:.1f}"
    note("  rate-limited requests in a round", spent, ", ".join(each_kind))
    note("  the bot's use of one core", f"{busy:.0f}%")
    note("  resident at the end", f"{megabytes:.0f} MB")
