"""Starting, crashing, stopping and restoring. Each test has processes of its own."""

import asyncio
import math
import signal
import stat

import pytest

from bot.delivery import errors
from bot.storage import backups
from tests.hosting.rest import DM, LAUNCH, Fault, components
from tests.hosting.standin import StandIn, until
from tests.hosting.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_BOT = 500  # A channel of a server that has added only the commands.


def erasures(table):
    return table.query("SELECT due FROM alarms WHERE campaign = ? AND kind = 'erasure'")


async def test_a_rejected_token_says_how_to_get_one_and_the_right_one_need_not_wait(tmp_path):
    """The app has an Activity, and no User Install."""
    gap = {"KINGSBLOOD_RESTART_GAP": "300"}
    async with StandIn.open() as discord:
        status, told = await discord.kingsblood(tmp_path, "run", DISCORD_TOKEN="wrong", **gap)
        assert (status, "Reset Token" in told, "Traceback" in told) == (1, True, False)

        discord.commands = [LAUNCH]
        del discord.application["integration_types_config"]["1"]
        async with discord.bot(tmp_path, **gap):
            assert "Waiting" not in discord.log
    *ours, launch = discord.commands
    assert (launch["type"], launch["handler"], len(ours) > 20) == (4, 2, True)
    assert {tuple(each["integration_types"]) for each in ours} == {(0,)}
    assert [each["name"] for each in ours if 2 in each["contexts"]] == []


async def test_kill_9_loses_nothing_acknowledged_and_no_picker_or_secret(tmp_path):
    """The restart also finds an archived thread, and a server that the bot is not in."""
    async with StandIn.open() as discord:
        busy, picking, secret, archived = (Table(discord, channel) for channel in range(1, 5))
        botless = Table(discord, NO_BOT)
        async with discord.bot(tmp_path) as process:
            await asyncio.gather(*(t.found() for t in (busy, picking, secret, archived, botless)))
            await asyncio.gather(picking.start_fight(), archived.start_fight())
            await until(lambda: discord.tracker(archived.channel))

            # One GM's DMs are closed. One picker arrives unconfirmed, and the other not at all.
            sent, unsent = picking.players
            discord.faults = [
                Fault(f"/channels/{DM + secret.gm}/", 403, errors.DMS_CLOSED),
                Fault(f"/channels/{DM + sent}/", 502, arrives=True),
                Fault(f"/channels/{DM + unsent}/", 502, times=math.inf),
            ]
            await secret.ask("roll", by=secret.players[0], dice="d20 # Mysecret", secret="blind")
            await until(lambda: secret.query("SELECT held FROM outbox WHERE campaign = ?") == [1])
            await picking.ask("combat proceed")
            await until(lambda: all(fault.hits for fault in discord.faults))
            founding = len(busy.journal())
            busy.played = [await busy.gain() for _ in range(40)]
            await busy.played[10].reply()
            process.kill()
        assert (busy.lost(), busy.fate()) == (set(), len(busy.journal()) - founding)
        assert picking.awaited() == [1, 0]

        asleep = Fault(
            f"PATCH /channels/{archived.channel}/", 400, errors.THREAD_ARCHIVED, math.inf
        )
        discord.faults, opened = [asleep], discord.requests["POST users"]
        async with discord.bot(tmp_path):
            await until(lambda: not picking.query("SELECT id FROM outbox WHERE campaign = ?"))
            assert (picking.awaited(), discord.requests["POST users"]) == ([1, 1], opened)
            await (await secret.send("status")).told("Mysecret")

            fate = busy.fate()
            await discord.dispatch("INTERACTION_CREATE", busy.played[0].payload)
            await (await busy.gain()).reply()
            assert busy.fate() == fate + 1

            await until(lambda: erasures(botless))
            told = await (await botless.gain()).told("but I was not")
            assert any(
                "client_id=900" in each.get("url", "") for each in components(told.messages[-1])
            )
            assert erasures(botless) == []

            await until(lambda: asleep.hits)
            await archived.ask("status")
            assert len(discord.posted[archived.channel]) == 1
            await (await archived.gain()).reply()
            await until(lambda: len(discord.posted[archived.channel]) == 2)
        assert (discord.syncs, "Traceback" in discord.log) == (1, False)


async def test_a_restored_backup_plays_on_a_host_where_much_is_wrong(running, tmp_path):
    """The clock is fast, the commands cannot be synced, and Discord will open no more DMs."""
    old = await Table(running, 98).found()
    await (await old.gain()).reply()
    backups.back_up(running.database, tmp_path / "backup.db")
    (tmp_path / "bot.db").write_text("What was there")
    async with StandIn.open([98], limited=False) as discord:
        with (tmp_path / "backup.db").open("rb") as backup:
            status, _ = await discord.kingsblood(tmp_path, "restore", "-", stdin=backup)
        assert (status, stat.S_IMODE((tmp_path / "bot.db").stat().st_mode)) == (0, 0o600)
        assert (tmp_path / "bot.db.replaced-1").read_text() == "What was there"

        table, discord.skew = Table(discord, 98), 2.5
        discord.faults = [
            sync := Fault("PUT /applications", 400, errors.INVALID_BODY),
            opening := Fault("/users/@me/channels", 400, errors.OPENING_DMS_TOO_FAST, math.inf),
        ]
        async with discord.bot(tmp_path, KINGSBLOOD_RESTART_GAP="300") as process:
            assert (sync.hits, "commands are not synced" in discord.log) == (1, True)
            assert (await table.ask("character create")).form
            assert "ahead of Discord's" in discord.log

            await table.start_fight()
            await table.ask("combat proceed")
            await until(lambda: table.said("Press Declare"))
            tries = opening.hits
            await table.ask("roll", by=table.players[0], dice="d20", secret="blind")
            await until(lambda: table.query("SELECT held FROM outbox WHERE campaign = ?") == [1])
            assert opening.hits == tries

            # SIGTERM finishes what is in flight.
            discord.faults.append(slow := Fault("/interactions", delay=0.5, times=5))
            exchanges = [await table.gain() for _ in range(5)]
            await until(lambda: not slow.times)
            process.send_signal(signal.SIGTERM)
            assert await process.wait() == 0
        assert all(each.messages for each in exchanges)
        assert (table.fate(), "Fate 6" in discord.tracker(98)) == (6, True)

        again = await discord.spawn(tmp_path, "bot", "run", KINGSBLOOD_RESTART_GAP="300")
        try:
            await until(lambda: "Waiting" in discord.log)
        finally:
            again.terminate()
        assert (await again.wait(), discord.identifies) == (0, 1)
        assert "Traceback" not in discord.log
