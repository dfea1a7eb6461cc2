"""Discord's global limit, over sockets."""

import asyncio
import time

import discord as library
import pytest

from bot.actions.core.entropy import SystemDice
from bot.client import Kingsblood
from bot.storage.database import Database
from bot.views.kit.card import Card
from cogs.support.services import Pace
from tests.hosting.rest import TOKEN
from tests.hosting.standin import StandIn

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_stall_on_the_way_to_discord_earns_no_429(tmp_path, monkeypatch):
    """Evenly spaced, 27 would arrive together as the stall ends, and 45 more within a second."""
    store = await Database.open(tmp_path / "bot.db")
    try:
        async with StandIn.open() as discord, Kingsblood(store, SystemDice(), Pace()) as bot:
            monkeypatch.setattr(library.http.Route, "BASE", f"http://{discord.address}/api/v10")
            await bot.http.static_login(TOKEN)
            discord.enforce(0)
            discord.stalled_until = time.monotonic() + 0.6
            send = bot.services.sender.send
            await asyncio.gather(*(send(table, Card(["Hello"]), table) for table in range(1, 71)))
    finally:
        await store.close()
    assert (len(discord.messages), discord.earned_429s) == (70, 0)
