"""A library of 2,000 entries in the real process: importing it, and then playing beside it."""

import random
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.bestiary import LARGE, OTHER, SMALL, as_csv, attack, measure, rate, upload
from tests.benchmarks.crowd import UNLIMITED
from tests.benchmarks.rounds import interleave, ratio, report, scaled
from tests.hosting.standin import StandIn

MANY = scaled(2_000)
_WORDS = ["Ash", "Bog", "Cave", "Dusk", "Fen", "Frost", "Grave", "Iron", "Marsh", "Pale", "Storm"]
_KINDS = ["Bolt", "Brand", "Call", "Chant", "Grasp", "Lance", "Rite", "Shroud", "Strike", "Ward"]


def entry(number):
    """No two lines are alike. One in 20 is a condition, which a later line names."""
    chance = random.Random(number)
    n, name = chance.randint, f"{chance.choice(_WORDS)} {chance.choice(_KINDS)} {number}"
    if number % 20 == 0:
        return [name, f"-{n(1, 4)} attack, {number + 1} acid each round", "condition", "", ""]
    if number % 10 == 1:
        return [name, f"heal {n(1, 9)}d8+{number}", "item", "", ""]
    leaves = entry(number - 2)[0] if number % 20 == 2 else "shaken"
    line = (
        f"standard, {n(1, 5)} foes, {5 * n(1, 24)} ft, reflex dc {n(11, 25)} halves, "
        f"{n(1, 12)}d6+{number} fire, {leaves}, {n(2, 9)} rounds, {n(1, 5)} per day"
    )
    return [name, line, "ability", f"Path {number // 20}", n(1, 5)]


async def complete(discord, channel, number):
    """With no library of its own, a table is offered the ready-made one."""
    typed = ("S", "B", "Gra", "Sh")[number % 4]
    asked = await discord.ask("character ability add", channel=channel, typing="name", name=typed)
    assert asked.choices


async def main():
    sheet = as_csv([["Name", "Does", "Kind", "Tree", "Tier"], *map(entry, range(MANY))])
    with TemporaryDirectory() as scratch:
        async with StandIn.open(limited=False) as discord, discord.bot(Path(scratch), **UNLIMITED):
            for channel in (SMALL, LARGE, OTHER):
                ask = partial(discord.ask, channel=channel)
                await ask("campaign start", system="earthblood")
                await ask("character create", by=300, name="Ana", stats="hp 10000, ac 15")
                await ask("combat start")
                await ask("combat add", name="Post", stats="attack +4, damage 1")
                await ask("combat begin")
            abilities = sum(entry(number)[2] == "ability" for number in range(MANY))
            saving = upload(discord, "gm library import", LARGE, sheet, f"{abilities:,} abilities")
            await measure(discord, f"Import {MANY:,} entries", saving, 10)
            for title, work in {"An attack": attack, "An autocomplete": complete}.items():
                sizes = {size: partial(rate, discord, work, size) for size in (SMALL, LARGE)}
                rates = await interleave(sizes)
                slowing = ratio(rates[SMALL], rates[LARGE])
                report(
                    f"{title}, with {MANY:,} entries",
                    f"{1000 / median(rates[LARGE]):.1f} ms",
                    f"{slowing:.2f}x the time with none",
                    "<= 2x",
                    slowing <= 2,
                )
