"""No one person can hurt another table. `make bench ONLY=abuse` has these in full, and timed."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.config import Config
from bot.storage.outbox import MOST_WAITING
from bot.workers.pool import JOBS_EACH
from tests.hosting import abuses
from tests.hosting.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="session")


@asynccontextmanager
async def unharmed(other):
    """The other table is answered throughout, and memory stays within bounds."""
    discord = other.discord
    at_rest, sizes = discord.megabytes(workers=False), []

    async def watch():
        while True:
            sizes.append(discord.megabytes())
            assert "7" in (await other.ask("roll", dice="7d1")).text
            await asyncio.sleep(0.25)

    watching = asyncio.create_task(watch())
    try:
        yield
        assert not watching.done(), watching.exception()
    finally:
        watching.cancel()
    assert max(sizes) < 300
    assert discord.megabytes(workers=False) < at_rest + 50


async def test_heavy_odds_luck_and_logs(table, new_table):
    other = await new_table()
    await table.ask("roll", dice="1000d1000000")
    abuses.repeat_newest_entry(table, 199)
    async with unharmed(other):
        assert "too large" in (await table.ask("odds dice", dice="d1000*d724")).text
        # This fills the caches of the library that works it out.
        assert "Average" in (await table.ask("odds dice", dice="2d500mi2kh1")).text

        asked = [await table.send("log", file=True)]
        asked += [await table.send("luck") for _ in range(24)]
        assert "Average 7" in (await other.ask("odds dice", dice="2d6")).text
        await asyncio.gather(*(exchange.reply() for exchange in asked))
    assert asked[0].messages[0]["attachments"]
    assert "200,000 rolled" in asked[1].text
    assert "still working" in asked[JOBS_EACH].text


async def test_files_past_the_limits_are_refused_and_change_nothing(table, new_table):
    before = table.journal()
    async with unharmed(await new_table()):
        for file in (abuses.huge_encounter(), abuses.huge_active(), abuses.huge_key()):
            assert (await table.ask("campaign import", file=file, replace=True)).is_private
    assert table.journal() == before


async def test_only_so_much_of_one_persons_files_is_held_at_once(table):
    file = b" " * 6_000_000
    asked = [await table.send("campaign import", file=file) for _ in range(5)]
    await asyncio.gather(*(exchange.reply() for exchange in asked))
    assert ["a file of yours" in each.text for each in asked] == [False, True, True, True, True]
    assert "a file of yours" not in (await table.ask("campaign import", file=file)).text


async def test_an_edit_to_a_large_campaign_stores_only_what_changed_and_it_exports(table):
    await table.ask("campaign import", file=abuses.large_campaign(30), replace=True)
    suggested = await table.ask("combat add", name="Foe 29", typing="name")
    assert suggested.choices[0]["value"] == "Foe 29"
    await table.ask("gm bestiary add", name="Foe 29", level=2)
    (kept_for_undo,) = table.query("SELECT length(rows) FROM undo WHERE campaign = ?")
    assert 10_000 < kept_for_undo < 30_000  # One foe of the thirty.
    assert (await table.ask("campaign export")).messages[0]["attachments"]


async def test_a_flood_of_blind_rolls_meets_its_rate_and_delays_only_its_own_dms(
    discord, table, new_table
):
    other, flooder = await (await new_table()).start_fight(), table.players[0]
    allowed = Config.model_fields["commands_per_minute"].default - 1  # One made a character.
    before = len(table.journal())
    flood = [
        await table.send("roll", by=flooder, dice="d20", secret="blind") for _ in range(allowed + 5)
    ]
    await asyncio.gather(*(each.reply() for each in flood))
    assert len(table.journal()) - before == allowed >= 100
    assert all(each.is_private and "try again in" in each.text for each in flood[allowed:])

    await other.ask("combat proceed")
    await until(lambda: other.awaited() == [1, 1])
    assert len(discord.dms(table.gm)) < 30
    assert 0 < len(table.query("SELECT id FROM outbox WHERE campaign = ?")) <= MOST_WAITING
    assert not (await table.ask("check", by=table.players[1], stat="body")).is_private
