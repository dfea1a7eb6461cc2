"""The processes that `kingsblood run` is measured beside. Each talks only to the stand-in."""

import asyncio
import math
import os
import sys

import aiosqlite
import discord

from bot import cli, running
from bot.client import Pace


async def bare():
    """One write, as durable as ours, and a reply."""
    discord.http.Route.BASE = f"{os.environ['KINGSBLOOD_API_URL']}/api/v10"
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    async with client, aiosqlite.connect(os.environ["KINGSBLOOD_DATABASE"]) as db:
        await db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (stat)"
        )

        @discord.app_commands.CommandTree(client).command()
        async def check(interaction: discord.Interaction, stat: str):
            await db.execute("INSERT INTO rolls VALUES (?)", [stat])
            await db.commit()
            await interaction.response.send_message("Rolled")

        await client.start(os.environ["DISCORD_TOKEN"])


def eager():
    """Kingsblood with no pause before a tracker edit, so that no two actions share one."""
    running.Pace = lambda: Pace(tracker_delay=0, requests_per_second=math.inf)
    cli.main(["run"])


if __name__ == "__main__":
    asyncio.run(bare()) if sys.argv[1] == "bare" else eager()
