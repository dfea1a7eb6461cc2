"""Commands end to end on the simulated Discord, beside a bot that does one write and replies.

The simulator serves one bot to a process, so each contender has its own and plays on request.
"""

import asyncio
import multiprocessing
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite
import discord
import simcord
from discord.ext import commands

from bot.demo.script import Player, steps
from bot.demo.stage import Stage
from bot.table.entropy import SystemDice
from tests.benchmarks.rounds import compare, interleave, report

PER_ROUND = 60
HEROES = [f"Hero{letter}" for letter in "ABCDEF"]
FOES = [f"Foe{letter}" for letter in "ABCDEFGHIJ"]
# Enough slots that nobody falls, and ten separate foes, which is the longest tracker.
FIGHT = "\n".join(
    [
        "gm: /campaign start system:king",
        *(
            f"{name}: /character create name:{name} level:3 template:Warden stats:slots 100"
            for name in HEROES
        ),
        "gm: /combat start",
        *(f"gm: /combat add name:{name} level:3 stats:slots 100, attack 20" for name in FOES),
        "gm: /combat begin \n gm: /combat proceed \n gm: /combat proceed",
    ]
)
WORK = {
    "/check": lambda n: (HEROES[n % 6], "check", {"stat": "body"}),
    "/attack on a foe": lambda n: ("gm", "attack", {"who": HEROES[n % 6], "targets": FOES[n % 10]}),
    "/attack by a foe": lambda n: ("gm", "attack", {"who": FOES[n % 10], "targets": HEROES[n % 6]}),
}


def crowd(path, campaigns=10_000, entries=1_000_000):
    """Copy the one campaign many times. It gets a tenth of the journal, and they share the rest."""
    with closing(sqlite3.connect(path)) as db, db:
        ((first,),) = db.execute("SELECT id FROM campaigns")
        ((record,),) = db.execute("SELECT record FROM journal ORDER BY id DESC LIMIT 1")
        others = [(each, first) for each in range(100, 99 + campaigns)]
        db.executemany(
            "INSERT INTO campaigns SELECT ?, guild, system, warned FROM campaigns WHERE id = ?",
            others,
        )
        # As on a real host, few have a fight on.
        db.executemany(
            "INSERT INTO state SELECT ?1, key, json FROM state WHERE campaign = ?2 AND (key != 'combat' OR ?1 % 50 = 0)",
            others,
        )
        db.executemany(
            "INSERT INTO journal (campaign, interaction, at, record) VALUES (?, ?, 0, ?)",
            ((others[n % len(others)][0] if n % 10 else first, n, record) for n in range(entries)),
        )


async def serve(pipe, act):
    pipe.send("ready")
    while work := pipe.recv():
        started = time.perf_counter()
        for number in range(PER_ROUND):
            await act(work, number)
        pipe.send(PER_ROUND / (time.perf_counter() - started))


async def kingsblood(pipe, path, crowded):
    async with Stage.open(path, SystemDice()) as stage:
        player = Player(stage)
        for _, step in steps(f"{FIGHT} \n {HEROES[0]}: /check stat:body"):
            await player.play(step)
        if crowded:
            crowd(path)

        async def act(work, number):
            name, command, options = WORK[work](number)
            await stage.person(name).slash(stage.channel, command, **options)
            if work != "/check" and number == PER_ROUND - 1:
                await stage.person("gm").slash(
                    stage.channel, "heal", targets="party, foes", amount="all"
                )

        await serve(pipe, act)
        stage.check()
        shown = [player.transcript.show(message) for message in stage.messages()]
        assert (
            sum(" attacks " in each.text for each in shown if each.where == "table")
            == 24 * PER_ROUND
        )


async def bare(pipe, path):
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    async with aiosqlite.connect(path) as db:
        await db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (stat)"
        )

        @bot.tree.command()
        async def check(interaction: discord.Interaction, stat: str):
            await db.execute("INSERT INTO rolls VALUES (?)", [stat])
            await db.commit()
            await interaction.response.send_message("Rolled")

        bot.setup_hook = bot.tree.sync
        async with simcord.run(bot) as env:
            guild = env.create_guild()
            channel, member = (
                guild.create_text_channel("table"),
                guild.add_member(env.create_user("ana")),
            )
            await serve(pipe, lambda *_: member.slash(channel, "check", stat="body"))


def run(contender, *args):
    asyncio.run(contender(*args))


async def main():
    context = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as scratch:
        pipes, workers = {}, []
        for name, contender, *args in (
            ("bare", bare),
            ("new", kingsblood, False),
            ("crowded", kingsblood, True),
        ):
            pipes[name], theirs = context.Pipe()
            workers.append(
                context.Process(
                    target=run,
                    args=(contender, theirs, Path(scratch) / f"{name}.db", *args),
                    daemon=True,
                )
            )
            workers[-1].start()
            theirs.close()
            pipes[name].recv()

        def round_of(name, work):
            return lambda: pipes[name].send(work) or pipes[name].recv()

        for work in WORK:
            rates = interleave({name: round_of(name, work) for name in pipes})
            compare(
                work, rates["new"], "bare bot", rates["bare"], 0.5 if work == "/check" else 0.33
            )
            slowing = rates["new"] / rates["crowded"]
            report(
                "  with 10,000 campaigns, 1,000,000 entries",
                f"{rates['crowded']:,.0f}/s",
                f"{slowing:.2f}x the time",
                "<= 1.25x",
                slowing <= 1.25,
            )
        for pipe, worker in zip(pipes.values(), workers, strict=True):
            pipe.send(None)
            worker.join()
            assert worker.exitcode == 0
