"""One real `kingsblood run` for the tests that need not stop it. Each has its own tables."""

import itertools

import pytest_asyncio

from tests.hosting.standin import StandIn
from tests.hosting.table import Table

_channels = itertools.count(1)


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def running(tmp_path_factory):
    async with StandIn.open(range(1, 100)) as discord, discord.bot(tmp_path_factory.mktemp("bot")):
        yield discord


@pytest_asyncio.fixture(loop_scope="session")
async def discord(running):
    logged = len(running.log)
    yield running
    running.faults.clear()
    selections, running.selections = running.selections, {}
    assert not selections, "a menu cannot be used for that option again"
    assert "Traceback" not in running.log[logged:]


@pytest_asyncio.fixture(loop_scope="session")
async def new_table(discord):
    return lambda: Table(discord, next(_channels)).found()


@pytest_asyncio.fixture(loop_scope="session")
async def table(new_table):
    return await new_table()
