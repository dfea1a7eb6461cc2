"""The real process's memory, on a large database."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.commands import CAMPAIGNS, CHANNELS, ENTRIES, FOES, HEROES, make_database
from tests.benchmarks.crowd import UNLIMITED
from tests.benchmarks.rounds import ROUNDS, note, report
from tests.hosting.standin import StandIn


async def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "crowded"
        await make_database(folder, campaigns=CAMPAIGNS, entries=ENTRIES)
        async with StandIn.open(CHANNELS) as discord, discord.bot(folder, **UNLIMITED) as process:
            for number in range(CAMPAIGNS // 10):
                await discord.ask("check", channel=100 + 10 * number, by=200, stat="body")
            for number in range(ROUNDS):
                await discord.ask("attack", who=FOES[0], targets=HEROES[0])
                charted = await discord.ask("odds dice", dice=f"{number + 1}d20")
                assert charted.messages[0]["attachments"]
            for command, options in (("luck", {}), ("log", {}), ("log", {"file": True})):
                await discord.ask(command, **options)
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
            with_workers = discord.megabytes()
    report("Peak resident, on the large database", f"{peak:.0f} MB", "", "< 150 MB", peak < 150)
    note("  resident at the end, with its workers", f"{with_workers:.0f} MB")
