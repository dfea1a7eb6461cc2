"""Simulated fights, beside d20 rolling and rendering 1d20+5.

`python -m tests.benchmarks.forecast king` prints a profile of that game's fight.
"""

import cProfile
import itertools
import pstats
import re
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import d20

from bot.actions.core.forecast_batch import SeededDice, scenes
from bot.rules.autoplay import forecast, lineup
from bot.rules.autoplay.tally import Tally
from bot.rules.engine.campaign import levels
from bot.rules.engine.campaign.encounters import read_squads
from bot.rules.engine.core.game import Scene
from bot.rules.engine.resolution import strikes
from bot.rules.engine.resolution.path import STAGES
from bot.rules.games.registry import GAMES
from tests.benchmarks import crowd
from tests.benchmarks.rounds import interleave, note, ratio, report, scaled
from tests.hosting.standin import StandIn, until

PARTIES = {
    "king": ("Warden", "Reaver", "Stalker", "Prophet"),
    "earthblood": ("Sellsword", "Bloodwitch", "Tracker", "Bonesetter"),
}
FOES = {"king": "Toll Captain, 5 Ditch Bandit", "earthblood": "Leech Acolyte, 5 Bog Raider"}
FIGHTS = scaled(40)  # In each round of the benchmark.
MOST_ROLLS = 10
ZONES = "Road, Bridge (holds 3), Far Bank; Far Bank, Tower (half cover)"
MOST_ON_A_BATTLEFIELD = 1.5


def party(game, names=(), level=1):
    """A scene that holds these ready-made heroes."""
    scene = Scene(GAMES[game], {}, SeededDice(0), itertools.count(10**9).__next__)
    stock = {hero.name: hero for hero in scene.game.stock.heroes}
    for name in names or PARTIES[game]:
        hero = stock[name].model_copy(
            update={"id": scene.stamp(), "level": level, "template": name}, deep=True
        )
        levels.grow(scene.game, hero, stock[name].level)
        scene.add(hero)
        scene.game.editing.conform(scene, hero)
    return scene


def staged(scene, squads, zones=""):
    lineup.against(scene, squads, zones)
    return scene.fight_rows()


def four_against_six(game, *, abilities=True, zones=""):
    scene = party(game)
    lineup.against(scene, read_squads(scene, FOES[game]), zones)
    for sheet in [] if abilities else scene.combatants:
        sheet.abilities, sheet.items, sheet.bloodcraft = [], [], 0
    return scene.fight_rows()


def play(game, rows, fights, policy=None, seed=1):
    tally = Tally()
    for scene in itertools.islice(scenes(game, rows, seed), fights):
        forecast.play_out(scene, tally, policy)
    return tally


def count_attacks(game, rows, fights):
    """The attack rolls in these very fights, counted in a run that is not timed."""
    rolls = itertools.count()

    def roll(*arguments):
        next(rolls)
        return strikes.roll_to_hit(*arguments)

    counting = replace(GAMES[game], stages=STAGES | {"roll to hit": roll})
    for scene in itertools.islice(scenes(game, rows, 1), fights):
        scene.game = counting
        forecast.play_out(scene, Tally())
    return next(rolls)


def rate(work, times):
    async def one_round():
        start = time.process_time()
        work()
        return times / (time.process_time() - start)

    return one_round


async def speed(game, *, abilities):
    rows = four_against_six(game, abilities=abilities)
    attacks = count_attacks(game, rows, FIGHTS)
    rates = await interleave(
        {
            "ours": rate(lambda: play(game, rows, FIGHTS), attacks),
            "d20": rate(lambda: [str(d20.roll("1d20+5")) for _ in range(5000)], 5000),
        },
        rounds=5,
    )
    cost, each = ratio(rates["d20"], rates["ours"]), attacks / FIGHTS
    report(
        f"{game}, {'with' if abilities else 'no'} abilities: {each:.0f} attacks",
        f"{median(rates['ours']) / each:,.0f} fights/s",
        f"an attack costs {cost:.1f} d20 rolls",
        f"<= {MOST_ROLLS}",
        cost <= MOST_ROLLS,
    )


async def battlefield_speed(game):
    """The same fight with zones and without, for each attack that is rolled in it."""
    fights = {"zones": four_against_six(game, zones=ZONES), "none": four_against_six(game)}
    contenders = {
        name: rate(partial(play, game, rows, FIGHTS), count_attacks(game, rows, FIGHTS))
        for name, rows in fights.items()
    }
    contenders["d20"] = rate(lambda: [str(d20.roll("1d20+5")) for _ in range(5000)], 5000)
    rates = await interleave(contenders, rounds=5)
    cost = ratio(rates["none"], rates["zones"])
    report(
        f"{game}, on a battlefield",
        f"{cost:.2f}x as long",
        f"an attack costs {ratio(rates['d20'], rates['zones']):.1f} d20 rolls",
        f"<= {MOST_ON_A_BATTLEFIELD}x",
        cost <= MOST_ON_A_BATTLEFIELD,
    )


async def first_estimate():
    """Through the real process, which has no worker running yet."""
    with TemporaryDirectory() as scratch:
        async with StandIn.open(trip=crowd.TRIP) as discord, discord.bot(Path(scratch)):
            await discord.ask("campaign start", system="king")
            for player, hero in enumerate(PARTIES["king"], 200):
                await discord.ask("character create", by=player, template=hero)
            exchange = await discord.send("gm forecast", foes=FOES["king"])
            await until(lambda: "Party wins" in exchange.text, 20, every=0.02)
            took = time.monotonic() - exchange.sent
            report("The first estimate", f"{took:.1f} s", "", "<= 3 s", took <= 3)
            await until(lambda: "One more" in str(exchange.messages), 20, every=0.02)
            figures = re.findall(r"(±\d+).*?([\d,]+ fights)", exchange.text, re.DOTALL)[-1]
            note("The last", f"{time.monotonic() - exchange.sent:.1f} s", ", ".join(figures))


async def main():
    await first_estimate()
    for game in GAMES:
        await speed(game, abilities=False)
        await speed(game, abilities=True)
        await battlefield_speed(game)


if __name__ == "__main__":
    fight = four_against_six(sys.argv[1], zones=ZONES)
    with cProfile.Profile() as profile:
        play(sys.argv[1], fight, FIGHTS)
    pstats.Stats(profile).strip_dirs().sort_stats(*sys.argv[2:] or ["tottime"]).print_stats(45)
