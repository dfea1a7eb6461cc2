"""One person does their worst, within the limits or past them, while other tables play.

`ABUSES=rest` runs only those with that in their names.
"""

import asyncio
import itertools
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.workers.pool import IDLE_SECONDS
from tests.benchmarks import crowd
from tests.benchmarks.rounds import note, report, scaled
from tests.hosting import abuses
from tests.hosting.rest import DEADLINE
from tests.hosting.standin import StandIn
from tests.hosting.table import Table

OTHERS, EVERY = 8, 0.4  # Tables, and the seconds between each one's actions.
LEAST_SECONDS = 3


async def flood(table, times, command, *, over=0, **options):
    """Sent without waiting for answers, evenly `over` so many seconds."""

    async def send(number):
        await asyncio.sleep(over * number / times)
        exchange = await table.send(command, **options)
        with suppress(TimeoutError):
            await exchange.reply(DEADLINE + 1)
        # The flood's own commands may expire. One that was deferred is waited for.
        return await exchange.reply() if exchange.deferred else exchange

    answers = await asyncio.gather(*map(send, range(times)))
    assert not any("do not know that command" in each.text for each in answers)
    return answers


# Each prepares off the clock, and gives what is to be measured.


async def no_abuse(table):
    return lambda: asyncio.sleep(0)


async def odds_that_fill_caches(table):
    async def abuse():
        for lowest in range(2, 2 + scaled(60)):
            await table.ask("odds dice", dice=f"2d500mi{lowest}kh1")

    return abuse


async def odds_too_large(table):
    return lambda: flood(table, 3, "odds dice", dice="d1000*d724")


async def files_past_the_limits(table):
    files = abuses.huge_encounter(), abuses.huge_active(), abuses.huge_key()

    async def abuse():
        for file in files:
            await table.ask("campaign import", file=file, replace=True)
        await flood(table, 40, "combat add", name="h", typing="name")
        await flood(table, scaled(50), "campaign import", file=files[-1], replace=True)

    return abuse


async def a_large_campaign(table):
    file = abuses.large_campaign()

    async def abuse():
        await table.ask("campaign import", file=file, replace=True)
        await flood(table, scaled(200), "combat add", over=2, name="Foe 4", typing="name")
        for level in range(1, 11):
            await table.ask("gm bestiary add", name="Foe 499", level=level)
        for command in ("campaign export", "gm bestiary export"):
            exports = await flood(table, scaled(20), command)
            assert any(each.messages[0]["attachments"] for each in exports if each.messages)

    return abuse


async def imports_of_foes(table):
    rows = "".join(f"Foe {number},{1 + number % 20}\n" for number in range(scaled(2000)))
    file = "foes.csv", f"name,level\n{rows}".encode()
    return lambda: flood(table, scaled(100), "gm bestiary import", over=3, file=file)


async def a_log_of_huge_rolls(table):
    await table.ask("roll", dice="1000d1000000")
    abuses.repeat_newest_entry(table, scaled(1500))

    async def abuse():
        await asyncio.gather(flood(table, 25, "luck"), flood(table, 18, "log", file=True))
        await flood(table, scaled(100), "roll", dice="1000d1000000")
        await flood(table, 20, "session recap")

    return abuse


async def erasure_from_that_log(table):
    leaver = table.players[0]
    await table.ask("roll", dice="1000d1000000")
    abuses.repeat_newest_entry(table, scaled(1500))
    await table.ask("check", by=leaver, stat="body")
    abuses.repeat_newest_entry(table, scaled(5000))

    async def abuse():
        shown = await table.ask("privacy", by=leaver)
        for label in ("Erase my data", "Erase everything"):
            shown = await (await table.discord.click(shown.messages[0], label, by=leaver)).reply()
        await shown.told("Erased")
        asked = await table.ask("campaign delete")
        await (await table.discord.click(asked.messages[0], "Delete for good", by=table.gm)).reply()

    return abuse


async def blind_rolls(table):
    blind = {"by": table.players[0], "dice": "d20", "secret": "blind"}
    return lambda: flood(table, scaled(1000), "roll", over=5, **blind)


async def _largest_fight(table):
    await table.ask("campaign rules", rule="group_turns", value="off")
    await table.ask("combat start")
    await table.ask("combat add", name="Rat", count=98, stats="slots 100")


async def rolls_for_100_and_undo(table):
    await _largest_fight(table)

    async def abuse():
        await flood(table, scaled(60), "check", stat="body", who="foes")
        await flood(table, scaled(50), "undo")
        await flood(table, scaled(50), "redo")

    return abuse


async def tactics_for_100(table):
    await _largest_fight(table)
    await table.ask("character tactics", who="foes", auto=True)

    async def abuse():
        await table.ask("combat begin")
        for _ in range(scaled(10)):
            for command in ("combat proceed", "next", "next"):
                await table.ask(command)

    return abuse


async def forecasts(table):
    await _largest_fight(table)

    async def abuse():
        await flood(table, scaled(100), "gm forecast", over=3)
        await asyncio.sleep(5)  # Their first replies only show progress.

    return abuse


async def _import(table, file):
    await (await table.send("campaign import", file=file, replace=True)).told("is imported")


async def resting_100_heroes(table):
    ticks = [[[[1, 2]], "fire", "", "wounds"], [[[1, 2]], "", "wounds", "wounds"]]
    await _import(table, abuses.party(scaled(100), 50, {"ongoing": ticks}))

    async def abuse():
        for _ in range(3):
            await table.ask("rest")
            await table.ask("gm time", amount="1 hour")
        await table.ask("log", file=True)
        await table.ask("luck")

    return abuse


async def one_foe_in_90_encounters(table):
    """Any more would pass one person's 200 commands a minute."""
    await _import(table, abuses.one_full_foe())

    async def abuse():
        for _ in range(scaled(100)):
            await table.ask("gm encounter add", name="Horde", foe="Lich")
        for number in range(1, scaled(90)):
            await table.ask("gm encounter add", name=f"Hall {number}", foe="Horde")
        await table.ask("gm encounter list")
        await (await table.send("gm bestiary remove", name="Lich")).told("out of the bestiary")

    return abuse


async def tactics_for_100_full_sheets(table):
    await _import(table, abuses.party(scaled(99), 24, {"modifiers": {"ac": 1}}, full=True))
    await table.ask("combat start")
    await table.ask("combat add", name="Ogre", stats="slots 100")

    async def abuse():
        await table.ask("character tactics", who="party", auto=True)
        await table.ask("combat begin")
        for _ in range(scaled(10)):
            for command in ("combat proceed", "next"):
                await table.ask(command)
        await table.ask("gm forecast")
        await asyncio.sleep(5)  # Its first reply only shows progress.

    return abuse


async def twelve_imports_and_a_deletion(table):
    files = [abuses.edited_foes(scaled(5000), edit) for edit in range(12)]
    stored = table.discord.database
    before = stored.stat().st_size

    async def abuse():
        for file in files:
            await (await table.send("gm bestiary import", file=file)).told("Saved")
        (undo,) = table.query("SELECT total(size) FROM undo WHERE campaign = ?")
        asked = await table.ask("campaign delete")
        answer = await table.discord.click(asked.messages[0], "Delete for good", by=table.gm)
        await answer.told("is deleted")
        left = stored.stat().st_size - before
        note(
            "Kept for undo, and left in the file", f"{undo / 2**20:.0f} MB, {left / 2**20:+.0f} MB"
        )

    return abuse


ABUSES = (
    *(no_abuse, odds_that_fill_caches, odds_too_large, files_past_the_limits, a_large_campaign),
    *(imports_of_foes, a_log_of_huge_rolls, erasure_from_that_log, blind_rolls),
    *(rolls_for_100_and_undo, tactics_for_100, forecasts),
    *(resting_100_heroes, one_foe_in_90_encounters, tactics_for_100_full_sheets),
    twelve_imports_and_a_deletion,
)


async def measure(discord, channels, prepare):
    async def open_table():
        return await (await Table(discord, next(channels), heroes=4).found()).start_fight()

    async def open_abuser():
        return await prepare(await Table(discord, next(channels)).found())

    abuse, *others = await asyncio.gather(open_abuser(), *(open_table() for _ in range(OTHERS)))
    players, sizes, started = crowd.Players(others, EVERY), [], time.monotonic()
    abusing = asyncio.ensure_future(abuse())

    def is_over():
        sizes.append(discord.megabytes())
        return abusing.done() and time.monotonic() - started > LEAST_SECONDS

    await players.play(is_over)
    await abusing
    took, expired = await players.replies()
    slow, peak = crowd.p99(took), max(sizes)
    report(
        f"{prepare.__name__.replace('_', ' ').capitalize()}, {time.monotonic() - started:.0f} s",
        f"p99 {slow:.0f} ms",
        f"{expired} of {len(took) + expired} expired, {peak:.0f} MB",
        "250 ms, 300 MB",
        slow < 250 and not expired and peak < 300,
    )
    discord.forget(0)
    discord.files.clear()


async def main():
    with TemporaryDirectory() as scratch:
        async with (
            StandIn.open(range(1, 200), trip=crowd.TRIP) as discord,
            discord.bot(Path(scratch)),
        ):
            channels = itertools.count(1)
            await asyncio.sleep(3)  # The bot is still starting.
            for prepare in ABUSES:
                if re.search(os.environ.get("ABUSES", ""), prepare.__name__):
                    await measure(discord, channels, prepare)
            await asyncio.sleep(IDLE_SECONDS + 5)
            after = discord.megabytes()
            report("Resident afterwards", f"{after:.0f} MB", "", "< 200 MB", after < 200)
            note("Errors in the log", discord.log.count("Traceback"))
