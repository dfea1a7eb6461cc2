"""A bestiary of 3,000 foes in the real process: importing it, and then playing beside it."""

import asyncio
import csv
import io
import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.sheets import campaign_export
from tests.benchmarks.crowd import UNLIMITED
from tests.benchmarks.rounds import interleave, note, ratio, report, scaled
from tests.hosting.standin import StandIn
from tests.sheets.reading import xlsx

FEW, MANY = 30, scaled(3_000)
SMALL, LARGE, OTHER, WORKBOOK, COPY = range(1, 6)  # Channels.
COLUMNS = 74
PER_ROUND = scaled(30)
_WORDS = ["Ash", "Bog", "Cave", "Dusk", "Fen", "Frost", "Grave", "Iron", "Marsh", "Pale", "Storm"]
_KINDS = ["Adder", "Brute", "Drake", "Hag", "Hound", "Imp", "Ogre", "Shade", "Warden", "Wyrm"]


def foe(number):
    """As wide and as wordy as a much-used public sheet's rows, with no two attacks alike."""
    chance = random.Random(number)
    n, pick = chance.randint, partial(chance.sample, _WORDS)
    row = {
        "Name": f"{chance.choice(_WORDS)} {chance.choice(_KINDS)} {number}",
        "CR": n(1, 20),
        "Size": chance.choice(["Small", "Medium", "Large"]),
        **{each: n(10, 30) for each in ("AC", "AC_Touch", "AC_Flat-footed")},
        "HP": n(5, 300),
        "HD": f"{n(1, 20)}d10+{n(1, 90)}",
        **{each: n(-1, 18) for each in ("Fort", "Ref", "Will")},
        "Melee": f"bite +{n(1, 25)} (2d6+{n(1, 12)}/19-20 plus grab), "
        f"2 claws +{n(1, 25)} (1d8+{n(1, 9)}) or spear +{n(9, 25)}/+{n(4, 20)} (1d8+{n(1, 9)}/x3)",
        "Ranged": f"rock +{n(1, 20)} (2d6+{n(1, 9)})" if number % 3 == 0 else "",
        **{each: n(3, 30) for each in ("Str", "Dex", "Con", "Int", "Wis", "Cha")},
        "Feats": ", ".join(f"{word} Mastery" for word in pick(7)),
        "Skills": ", ".join(f"{word} Lore +{n(1, 30)}" for word in pick(7)),
        **{each: " ".join(pick(5)) for each in ("SQ", "Environment", "Organization", "Speed")},
    }
    extras = range(COLUMNS - len(row))
    return row | {f"Extra {each}": n(0, 60) if each % 2 else "" for each in extras}


def table(count):
    return [list(foe(0)), *([*map(str, foe(number).values())] for number in range(count))]


def as_csv(rows):
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode()


async def beside_another_table(discord, work):
    """The work's seconds, the other table's slowest reply, and the most memory with workers."""
    started, replies, memory = time.monotonic(), [], []
    task = asyncio.create_task(work)
    while not task.done():
        asked = await discord.ask("check", channel=OTHER, by=300, stat="str")
        replies.append(1000 * asked.took)
        memory.append(discord.megabytes())
        await asyncio.wait([task], timeout=0.05)
    await task
    return time.monotonic() - started, max(replies), max(memory)


async def measure(discord, title, work, most_seconds=None):
    seconds, slowest, memory = await beside_another_table(discord, work)
    if most_seconds:
        report(title, f"{seconds:.1f} s", "", f"< {most_seconds} s", seconds < most_seconds)
    else:
        note(title, f"{seconds:.1f} s")
    report("  another table's slowest reply", f"{slowest:.0f} ms", "", "< 250 ms", slowest < 250)
    report("  most resident, with its workers", f"{memory:.0f} MB", "", "< 200 MB", memory < 200)


async def upload(discord, command, channel, file, words):
    await (await discord.send(command, channel=channel, file=file)).told(words)


async def download(discord, command):
    assert (await discord.ask(command, channel=LARGE)).messages[-1]["attachments"]


def campaign_as_exported(discord):
    """The stand-in keeps no file that it is sent, so this writes the same one."""
    with closing(sqlite3.connect(discord.database)) as db:
        rows = dict(db.execute("SELECT key, json FROM state WHERE campaign = ?", [LARGE]))
    return campaign_export.export("earthblood", "campaign.json", rows)[0].content


async def attack(discord, channel, number):
    await (await discord.send("attack", channel=channel, who="Post", targets="Ana")).told("attacks")


async def complete(discord, channel, number):
    typed = foe(number % FEW)["Name"][: 1 + number % 8]
    assert (await discord.ask("combat add", channel=channel, typing="name", name=typed)).choices


async def edit(discord, channel, number):
    options = {"who": foe(number % FEW)["Name"], "field": "hp", "value": str(1 + number)}
    assert "→" in (await discord.ask("character edit", channel=channel, **options)).text


async def rate(discord, work, channel):
    discord.forget()
    started = time.perf_counter()
    for number in range(PER_ROUND):
        await work(discord, channel, number)
    return PER_ROUND / (time.perf_counter() - started)


async def main():
    rows = table(MANY)
    sheet, workbook = as_csv(rows), xlsx(rows)
    with TemporaryDirectory() as scratch:
        async with StandIn.open(limited=False) as discord, discord.bot(Path(scratch), **UNLIMITED):
            for channel in (SMALL, LARGE, OTHER, WORKBOOK):
                ask = partial(discord.ask, channel=channel)
                await ask("campaign start", system="earthblood")
                await ask("character create", by=300, name="Ana", stats="hp 10000, ac 15")
                await ask("combat start")
                await ask("combat add", name="Post", stats="attack +4, damage 1")
                await ask("combat begin")
            bring = partial(upload, discord, "gm bestiary import", words=f"Saved {MANY:,} foes")
            title = f"Import {MANY:,} rows of {COLUMNS} columns"
            await measure(discord, f"{title}, CSV", bring(LARGE, sheet), 10)
            await measure(discord, f"{title}, xlsx", bring(WORKBOOK, workbook), 10)
            await measure(discord, "Export the bestiary", download(discord, "gm bestiary export"))
            await measure(discord, "Export its campaign", download(discord, "campaign export"))
            file = campaign_as_exported(discord)
            moving = upload(discord, "campaign import", COPY, file, "is imported")
            await measure(discord, f"Import that campaign, {len(file) / 1e6:.1f} MB", moving)
            await upload(discord, "gm bestiary import", SMALL, as_csv(table(FEW)), "Saved")
            works = {"An attack": attack, "An autocomplete": complete, "An edit of one foe": edit}
            for title, work in works.items():
                sizes = {size: partial(rate, discord, work, size) for size in (SMALL, LARGE)}
                rates = await interleave(sizes)
                slowing = ratio(rates[SMALL], rates[LARGE])
                report(
                    f"{title}, with {MANY:,} saved",
                    f"{1000 / median(rates[LARGE]):.1f} ms",
                    f"{slowing:.2f}x the time with {FEW}",
                    "<= 2x",
                    slowing <= 2,
                )
