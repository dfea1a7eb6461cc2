"""Sixteen requests to the encounter builder in the real process, each checked by `/gm forecast`."""

import re
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.rules.autoplay.risk import BANDS
from tests.benchmarks import bestiary
from tests.benchmarks.crowd import UNLIMITED
from tests.benchmarks.forecast import PARTIES
from tests.benchmarks.rounds import note, report, scaled
from tests.hosting.standin import StandIn, until

MOST_SECONDS, POINTS, LEAST_RIGHT = 20, 0.03, 14
# The game, how many ready-made heroes, their level, the risk, and any other options.
REQUESTS = [
    ("king", 4, 1, "easy", {}),
    ("earthblood", 4, 1, "fair", {}),
    ("king", 4, 1, "hard", {"layout": "bridge"}),
    ("earthblood", 4, 1, "deadly", {}),
    ("king", 1, 1, "fair", {}),
    ("earthblood", 2, 2, "hard", {"count": 4}),
    ("king", 3, 3, "deadly", {"from": "undead"}),
    ("earthblood", 3, 3, "easy", {"layout": "cave"}),
    ("king", 4, 5, "fair", {"keep": "Briar Matron"}),
    ("earthblood", 4, 5, "hard", {"keep": "Cairn Priest"}),
    ("king", 2, 7, "hard", {"count": 3}),
    ("earthblood", 4, 8, "fair", {}),
    ("king", 4, 9, "deadly", {}),
    ("earthblood", 1, 4, "deadly", {"from": "animal"}),
    ("earthblood", 4, 3, "hard", {"from": "bestiary"}),
    ("earthblood", 4, 7, "fair", {"from": "bestiary", "layout": "bridge"}),
]


async def gather_party(discord, channel, game, heroes, level):
    ask = partial(discord.ask, channel=channel)
    await ask("campaign start", system=game)
    for player, hero in enumerate(PARTIES[game][:heroes], 200):
        await ask("character create", by=player, template=hero, level=level)


async def finished(exchange, label):
    await until(lambda: label in str(exchange.messages), 60, every=0.02)
    return exchange


async def try_out(discord, channel, game, heroes, level, risk, options):
    """Its seconds, the other table's slowest reply, and whether the forecast bears it out."""
    await gather_party(discord, channel, game, heroes, level)
    if options.get("from") == "bestiary":
        foes = bestiary.as_csv(bestiary.table(bestiary.MANY))
        await bestiary.upload(discord, "gm bestiary import", channel, foes, "Saved")
    built = await discord.send("gm encounter build", channel=channel, risk=risk, **options)
    _, slowest, _ = await bestiary.beside_another_table(discord, finished(built, "Another"))
    seconds = time.monotonic() - built.sent
    saved = await (await discord.click(built.messages[-1], "Save")).told("Saved")
    name, foes = re.search(r"Saved (.*?): (.*)\.", saved.text).groups()
    checked = await discord.send("gm forecast", channel=channel, encounter=name)
    await finished(checked, "One more")
    won = int(re.findall(r"Party wins\D*(\d+)", checked.text)[-1]) / 100
    rounds = re.findall(r"\d+ rounds?", checked.text.rpartition("Party wins")[2])[0]
    is_right = round(BANDS[risk].distance(won), 2) <= POINTS
    asked = "".join(f" {option}:{value}" for option, value in options.items())
    note(
        f"{game}, {heroes} of level {level}, {risk}{asked}",
        f"{seconds:.1f} s",
        f"wins {won:.0%}{'' if is_right else ' (WRONG)'} in {rounds}: {foes}",
    )
    return seconds, slowest, is_right


async def main():
    requests = REQUESTS[-scaled(len(REQUESTS)) :]
    with TemporaryDirectory() as scratch:
        async with (
            StandIn.open(range(1, 40), limited=False) as discord,
            discord.bot(Path(scratch), **UNLIMITED),
        ):
            await discord.ask("campaign start", channel=bestiary.OTHER, system="earthblood")
            await discord.ask("character create", channel=bestiary.OTHER, by=300, name="Ana")
            results = [await try_out(discord, at, *each) for at, each in enumerate(requests, 10)]
    seconds, replies, right = zip(*results, strict=True)
    most, slowest = max(seconds), max(replies)
    usual = f"usually {median(seconds):.1f} s"
    report("The longest build", f"{most:.1f} s", usual, "<= 20 s", most <= MOST_SECONDS)
    report("Another table's slowest reply", f"{slowest:.0f} ms", "", "< 250 ms", slowest < 250)
    within = f"{sum(right)} of {len(right)}"
    report("Within 3 points of the band", within, "", ">= 14", sum(right) >= LEAST_RIGHT)
