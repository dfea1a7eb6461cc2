"""What is acknowledged is stored, and what is stored was acknowledged."""

import asyncio
import io
import sqlite3
import stat
import sys
from contextlib import closing

import psutil
import pytest

from bot.storage import backups, database
from tests.hosting.rest import Fault
from tests.hosting.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_second_process_on_the_database_refuses_to_start_or_restore(discord):
    status, told = await discord.kingsblood(discord.folder, "run")
    assert (status, "Another Kingsblood" in told, "Traceback" in told) == (1, True, False)
    assert discord.identifies == 1
    with pytest.raises(database.InUse):
        backups.restore(io.BytesIO(), discord.database)


async def test_overlapping_and_repeated_interactions_count_once(discord, new_table):
    tables = await asyncio.gather(*(new_table() for _ in range(4)))
    exchanges = [await table.gain() for table in [tables[0]] * 40 + tables * 10]
    await discord.dispatch("INTERACTION_CREATE", exchanges[0].payload)
    await asyncio.gather(*(each.reply() for each in exchanges))
    assert {len(each.messages) for each in exchanges} == {1}
    assert [table.fate() for table in tables] == [50, 10, 10, 10]


async def test_an_interaction_that_expires_in_the_queue_is_not_played(table):
    """Each is older than the last, so the later ones run out of time at some step on the way."""
    before = table.journal()
    exchanges = [await table.gain(age=2 + number / 50) for number in range(60)]
    await (await table.gain(age=1.6)).reply()
    await until(lambda: all(each.messages for each in exchanges if each.deferred))
    answered = {each.id for each in exchanges if each.messages}
    assert set(table.journal()[len(before) :]) & {each.id for each in exchanges} == answered
    assert len(answered) <= 50


async def test_a_slow_action_is_deferred_in_private_and_still_told_in_public(discord, table):
    discord.faults.append(Fault(f"token-{table.channel}-", 400, arrives=True))
    exchange = await (await table.gain(age=1.6)).reply()
    assert (exchange.deferred, exchange.is_private, table.fate()) == (True, False, 1)
    private = await table.ask("roll", dice="d20", secret="gm", age=1.6)
    assert (private.deferred, private.is_private, private.placeholder) == (True, True, None)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
async def test_on_a_full_disk_actions_are_refused_and_dice_still_roll(discord, table):
    bot = psutil.Process(discord.process.pid)
    usual = bot.rlimit(psutil.RLIMIT_FSIZE)
    # The log is shorter than this, and the write-ahead log is longer.
    bot.rlimit(psutil.RLIMIT_FSIZE, (len(discord.log.encode()) + 2000, usual[1]))
    try:
        refused = await (await table.gain()).reply()
        rolled = await table.ask("roll", dice="7d1")
    finally:
        bot.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert "Nothing was changed" in refused.text
    assert ("**7**" in rolled.text, "not logged" in rolled.text) == (True, True)
    await (await table.gain()).reply()
    assert table.fate() == 1


async def test_what_is_erased_while_a_backup_reads_leaves_the_files_once_it_ends(discord, table):
    leaver = table.players[0]

    def is_on_disk():
        files = discord.folder.glob("bot.db*")
        return any(b"Unrepeatable" in file.read_bytes() for file in files)

    await table.ask("roll", by=leaver, dice="d20 # Unrepeatable")
    with closing(sqlite3.connect(discord.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM journal").fetchone()
        shown = await table.ask("privacy", by=leaver)
        for label in ("Erase my data", "Erase everything"):
            shown = await (await discord.click(shown.messages[0], label, by=leaver)).reply()
        await shown.told("Erased")
        assert is_on_disk()
    await until(lambda: not is_on_disk())


async def test_a_backup_under_load_is_whole_and_only_its_owner_can_read_it(
    discord, table, tmp_path
):
    founding, copy = len(table.journal()), tmp_path / "copy.db"
    await (await table.gain()).reply()
    load = [await table.gain() for _ in range(30)]
    await asyncio.to_thread(backups.back_up, discord.database, copy)
    await asyncio.gather(*(each.reply() for each in load))
    assert table.fate(copy) == len(table.journal(copy)) - founding >= 1
    assert {stat.S_IMODE(each.stat().st_mode) for each in (copy, discord.database)} == {0o600}
