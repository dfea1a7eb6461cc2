"""The processes that `kingsblood run` is measured beside. Each talks only to the stand-in."""

import math
import sys

import aiosqlite
import discord

from bot import cli, running
from bot.config import Config
from bot.storage import database
from cogs.support.services import Pace


async def bare():
    """One write and a reply, with our event loop, collector, caches and trip to the database."""
    config = Config()
    running.use_api(config)
    running.tune_interpreter()
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True),
        max_messages=None,
        member_cache_flags=discord.MemberCacheFlags.none(),
    )
    async with client, aiosqlite.connect(config.database, isolation_level=None) as connection:
        await connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (stat)"
        )
        store = database.Database(config.database, connection)

        @discord.app_commands.CommandTree(client).command()
        async def check(interaction: discord.Interaction, stat: str):
            await store.write(
                lambda db: db.execute("INSERT INTO rolls VALUES (?)", [stat]).rowcount
            )
            await interaction.response.send_message("Rolled")

        await client.start(running.token_of(config))


def eager():
    """Kingsblood with no pause before a tracker edit, so that no two actions share one."""
    running.Pace = lambda **_: Pace(tracker_delay=0, requests_per_second=math.inf)
    cli.main(["run"])


if __name__ == "__main__":
    cli.run_loop(bare()) if sys.argv[1] == "bare" else eager()
