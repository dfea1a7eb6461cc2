"""Commands end to end over sockets, one at a time, beside a bot that does one write and replies."""

import asyncio
import os
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.rounds import compare, interleave, ratio, report, scaled
from tests.hosting.standin import StandIn, until

ROUNDS, PER_ROUND = scaled(21), 40
CAMPAIGNS, ENTRIES = scaled(10_000), scaled(1_000_000)
HEROES = [f"Hero{letter}" for letter in "ABCDEF"]
FOES = [f"Foe{letter}" for letter in "ABCDEFGHIJ"]
CHANNELS = range(1, CAMPAIGNS + 100)
CONTENDERS = "tests.benchmarks.contenders"


async def start_fight(discord, channel=1):
    """Enough slots that nobody falls, and ten separate foes, which is the longest tracker."""
    ask = partial(discord.ask, channel=channel)
    await ask("campaign start", system="king")
    for player, name in enumerate(HEROES, 200):
        await ask(
            "character create", by=player, name=name, level=3, template="Warden", stats="slots 100"
        )
    await ask("combat start")
    for name in FOES:
        await ask("combat add", name=name, level=3, stats="slots 100, attack 20")
    await ask("combat initiative", targets=HEROES[0], count="30")
    await ask("combat begin")


async def make_database(folder, *, campaigns=1, entries=0):
    """Copies of one campaign. It gets a tenth of the journal, and they share the rest."""
    folder.mkdir()
    async with StandIn.open() as discord, discord.bot(folder):
        await start_fight(discord)
        for command in ("combat proceed", "combat proceed"):
            await discord.ask(command)
        await discord.ask("check", by=200, stat="body")
        await until(discord.tracker)
    with closing(sqlite3.connect(folder / "bot.db")) as db, db:
        ((record,),) = db.execute("SELECT record FROM journal ORDER BY id DESC LIMIT 1")
        others = [[each] for each in range(100, 99 + campaigns)]
        db.executemany(
            "INSERT INTO campaigns SELECT ?, guild, system, warned FROM campaigns WHERE id = 1",
            others,
        )
        # As on a real host, few have a fight on.
        db.executemany(
            "INSERT INTO state SELECT ?1, key, json FROM state WHERE campaign = 1 AND (key != 'combat' OR ?1 % 50 = 0)",
            others,
        )
        db.executemany(
            "INSERT INTO journal (campaign, interaction, at, record) VALUES (?, ?, 0, ?)",
            ((others[n % len(others)][0] if n % 10 else 1, n, record) for n in range(entries)),
        )


async def check(discord, number):
    assert not (await discord.ask("check", by=200 + number % 6, stat="body")).is_private


async def attack_in_turn(discord, number):
    """A player has one attack a turn, so the GM takes it back, off the clock."""
    await (await discord.send("attack", by=200, targets=FOES[number % 10])).told(" attacks ")
    return take_back(discord)


async def take_back(discord):
    """An undo goes on working after its reply, so the clock waits for one more command."""
    await discord.ask("undo")
    await discord.ask("roll", dice="d6")


async def attack_a_foe(discord, number):
    await (await discord.send("attack", who=HEROES[number % 6], targets=FOES[number % 10])).told(
        " attacks "
    )


async def attack_a_hero(discord, number):
    """Two replies, since the GM is shown the foe's dice, and an edit to the tracker for each hit."""
    discord.edited.clear()
    exchange = await discord.send("attack", who=FOES[number % 10], targets=HEROES[number % 6])
    if "takes" in (await exchange.told(" attacks ")).text and discord.eager:
        await discord.edited.wait()


async def rate(discord, work):
    discord.forget()
    took = 0
    for number in range(PER_ROUND):
        started = time.perf_counter()
        afterwards = await work(discord, number)
        took += time.perf_counter() - started
        if afterwards:
            await afterwards
    if discord.rests:
        for field, value in (("wounds", "0"), ("stamina", "14"), ("exhaustion", "0")):
            await discord.ask("gm set", targets="party, foes", field=field, value=value)
    return PER_ROUND / took


async def main():
    async with AsyncExitStack() as stack:
        scratch, bots = Path(stack.enter_context(TemporaryDirectory())), {}
        (scratch / "bare").mkdir()
        await make_database(scratch / "new")
        await make_database(scratch / "eager")
        await make_database(scratch / "crowded", campaigns=CAMPAIGNS, entries=ENTRIES)
        os.sync()  # Or the first rounds would wait on the disk for that database.
        for name in ("bare", "new", "eager", "crowded"):
            bots[name] = discord = await stack.enter_async_context(
                StandIn.open(CHANNELS if name == "crowded" else [1], limited=False)
            )
            discord.eager, discord.rests = name == "eager", name != "bare"
            program = (CONTENDERS, name) if name in ("bare", "eager") else ("bot", "run")
            await stack.enter_async_context(
                discord.bot(scratch / name, *program, KINGSBLOOD_COMMANDS_PER_MINUTE="0")
            )
        await asyncio.sleep(8)  # A bot that has just started is catching up with its trackers.
        for title, work in (
            ("/check", check),
            ("/attack by a player", attack_in_turn),
            ("/attack by the GM, for a hero", attack_a_foe),
            ("/attack by the GM, for a foe", attack_a_hero),
        ):
            rates = await interleave(
                {
                    name: partial(rate, bot, check if name == "bare" else work)
                    for name, bot in bots.items()
                },
                ROUNDS,
            )
            compare(title, rates["new"], "bare bot", rates["bare"])
            if work is not check:
                print(
                    f"  with no pause to merge tracker edits: {ratio(rates['eager'], rates['bare']):.2f}x bare bot"
                )
            slowing = ratio(rates["new"], rates["crowded"])
            report(
                f"  with {CAMPAIGNS:,} campaigns, {ENTRIES:,} entries",
                f"{median(rates['crowded']):,.0f}/s",
                f"{slowing:.2f}x the time",
                "<= 1.25x",
                slowing <= 1.25,
            )
