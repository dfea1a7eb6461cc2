"""The real `kingsblood run` process, over sockets."""

import asyncio
import itertools
import os
import random
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Campaign
from bot.storage import campaigns
from tests.hosting.standin import ANA, TOKEN, Fault, StandIn, until

GAIN = {"targets": "party", "field": "fate", "value": "+1"}  # Two rows and a journal entry.
SETUP = 3


@pytest.fixture
async def discord():
    async with StandIn.open() as standin:
        yield standin


async def found(discord, channel=1):
    await discord.ask("campaign start", channel=channel, system="king")
    for name in ("Ysolde", "Corvin"):
        await discord.ask("character create", channel=channel, by=ANA, name=name)


def stored(path, channel=1):
    """Each hero's Fate, and the interactions that the journal holds after the set-up."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        heroes = Campaign(GAMES["king"].shapes, campaigns.load(db, channel).rows).heroes
        journal = db.execute(
            "SELECT interaction FROM journal WHERE campaign = ? ORDER BY id", [channel]
        )
        return [hero.fate_points for hero in heroes], [row[0] for row in journal][SETUP:]


def assert_whole(path, exchanges, channel=1):
    fate, journal = stored(path, channel)
    assert fate == [len(journal)] * 2
    assert {each.id for each in exchanges if "Fate" in each.text} <= set(journal)


async def load(discord, exchanges):
    """Keeps four actions in flight until it is cancelled."""

    async def one_player():
        while True:
            exchanges.append(exchange := await discord.send("gm set", **GAIN))
            await exchange.replied.wait()

    await asyncio.gather(*(one_player() for _ in range(4)))


def log(folder):
    return (folder / "log.txt").read_text()


@pytest.mark.parametrize(("token", "reason"), [("", "is not set"), ("wrong", "rejected")])
async def test_a_missing_or_rejected_token_says_how_to_get_one(discord, tmp_path, token, reason):
    assert await (await discord.spawn(tmp_path, "bot", "run", DISCORD_TOKEN=token)).wait() == 1
    told = log(tmp_path)
    assert (reason in told, "Reset Token" in told, "Traceback" in told) == (True, True, False)


async def test_it_logs_an_invite_and_no_secret_and_keeps_a_gap_between_starts(discord, tmp_path):
    async with discord.bot(tmp_path, KINGSBLOOD_RESTART_GAP="300"):
        await found(discord)
        discord.faults += [Fault("/interactions", 400, 50035), Fault("POST /channels", 400, 50035)]
        await discord.send("roll", by=ANA, dice="d20 # Mysecret", secret="blind")
        await until(lambda: "A DM failed" in log(tmp_path) and "Invite" in log(tmp_path))
    assert re.search(r"client_id=900\S*permissions=2252074691693568", log(tmp_path))
    assert [
        word for word in (TOKEN, "interaction-token", "Mysecret") if word in log(tmp_path)
    ] == []
    again = await discord.spawn(tmp_path, "bot", "run", KINGSBLOOD_RESTART_GAP="300")
    try:
        await until(lambda: "Waiting" in log(tmp_path))
    finally:
        again.terminate()
    assert (await again.wait(), discord.identifies) == (0, 1)


async def test_kill_9_under_load_loses_nothing_acknowledged(discord, tmp_path):
    moments, exchanges = random.Random(1), []
    for life in range(int(os.environ.get("KINGSBLOOD_KILLS", "3"))):
        async with discord.bot(tmp_path) as process:
            if not life:
                await found(discord)
            exchanges.append(await discord.ask("gm set", **GAIN))
            loading = asyncio.create_task(load(discord, exchanges))
            await asyncio.sleep(moments.uniform(0.05, 0.5))
            process.kill()
            await process.wait()
            loading.cancel()
        assert_whole(tmp_path / "bot.db", exchanges)
    assert discord.syncs == 1


async def test_sigterm_finishes_what_is_in_flight_and_exits_0(discord, tmp_path):
    async with discord.bot(tmp_path) as process:
        await found(discord)
        discord.faults.append(slow := Fault("/interactions", delay=0.7, times=10))
        exchanges = [await discord.send("gm set", **GAIN) for _ in range(9)]
        exchanges.append(await discord.send("combat start"))
        await until(lambda: not slow.times)
        process.send_signal(signal.SIGTERM)
        assert await process.wait() == 0
    assert all(each.messages for each in exchanges)
    assert (stored(tmp_path / "bot.db")[0], "Fate 9" in discord.tracker()) == ([9, 9], True)
    assert "Traceback" not in log(tmp_path)


async def test_overlapping_replayed_and_late_interactions_count_once_or_not_at_all(
    discord, tmp_path
):
    async with discord.bot(tmp_path, KINGSBLOOD_COMMANDS_PER_MINUTE="0"):
        await asyncio.gather(*(found(discord, channel) for channel in range(1, 11)))
        for channels in ([1] * 200, [*range(1, 11)] * 20):
            exchanges = [
                await discord.send("gm set", channel=channel, **GAIN) for channel in channels
            ]
            await discord.dispatch("INTERACTION_CREATE", exchanges[0].payload)
            await asyncio.gather(*(each.reply() for each in exchanges))
            assert {len(each.messages) for each in exchanges} == {1}
    async with discord.bot(tmp_path):
        await discord.dispatch("INTERACTION_CREATE", exchanges[0].payload)
        await discord.ask("status")
        await discord.send("gm set", age=5, **GAIN)  # Its sender has been told that it failed.
        nearly_late = await discord.ask("gm set", age=1.6, **GAIN)
        assert (nearly_late.deferred, "Fate 221" in nearly_late.text) == (True, True)
    assert [stored(tmp_path / "bot.db", channel)[0] for channel in (1, 2, 10)] == [
        [221] * 2,
        [20] * 2,
        [20] * 2,
    ]


async def test_through_429s_5xx_slow_replies_and_a_dropped_gateway(discord, tmp_path):
    troubles = [
        [Fault("/interactions", 429), Fault("PATCH /channels", 429, times=2)],
        [Fault("/interactions", 502), Fault("PATCH /channels", 503)],
        [Fault("/interactions", 502, arrives=True), Fault("PATCH /channels", 500)],
        [Fault("/interactions", delay=1), Fault("PATCH /channels", delay=2)],
    ]
    fate = itertools.count(1)
    async with discord.bot(tmp_path):
        await found(discord)
        await discord.ask("combat start")
        await until(discord.tracker)
        for faults in troubles:
            discord.faults = faults
            exchange, shown = await discord.ask("gm set", **GAIN), f"Fate {next(fate)}"
            await until(lambda shown=shown: shown in discord.tracker())
            assert (shown in exchange.text, len(exchange.messages), faults[1].times) == (True, 1, 0)
        await discord.drop_gateway()
        missed = await discord.send("gm set", **GAIN)
        await discord.connected.wait()
        await discord.ask("gm set", **GAIN)
        await asyncio.sleep(1)
        # discord.py waits a random while to reconnect, so the missed one may have expired.
        await until(lambda: f"Fate {5 + (missed.took is not None)}" in discord.tracker())
    assert (discord.identifies, discord.resumes, discord.earned_429s) == (1, 1, 0)


async def test_a_slow_action_is_deferred_in_private_and_still_told_in_public(discord, tmp_path):
    async with discord.bot(tmp_path):
        await found(discord)
        discord.faults.append(Fault("/interactions", 400, arrives=True))
        exchange = await discord.ask("gm set", age=1.6, **GAIN)
        assert (exchange.deferred, exchange.messages[0].get("flags", 0)) == (True, 0)
        with closing(sqlite3.connect(tmp_path / "bot.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            refused = await asyncio.gather(*(discord.ask("gm set", **GAIN) for _ in range(5)))
        assert all("Nothing was changed" in each.text for each in refused)
        assert refused[-1].deferred
    assert stored(tmp_path / "bot.db")[0] == [1, 1]


async def test_a_backup_under_load_restores_to_a_working_bot(discord, tmp_path):
    exchanges = []
    async with discord.bot(tmp_path):
        await found(discord)
        before = [await discord.ask("gm set", **GAIN)]
        loading = asyncio.create_task(load(discord, exchanges))
        assert await (await discord.spawn(tmp_path, "bot", "backup", "copy.db")).wait() == 0
        loading.cancel()
    assert_whole(tmp_path / "copy.db", before)
    fate = stored(tmp_path / "copy.db")[0][0]
    async with discord.bot(tmp_path, KINGSBLOOD_DATABASE=str(tmp_path / "copy.db")):
        assert f"Fate {fate + 1}" in (await discord.ask("gm set", **GAIN)).text
