"""The checks, in order. None changes the database or the commands, so a bot may be running."""

from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot import running
from bot.actions.core.entropy import SystemDice
from bot.client import Kingsblood
from bot.config import Config
from bot.delivery.errors import TROUBLE
from bot.doctor import application, machine, messages
from bot.doctor.report import Report
from bot.storage.database import Database
from cogs.support.services import Pace


class _Idle(Kingsblood):
    """It has the bot's commands, to compare with Discord's, but syncs and sends nothing."""

    async def setup_hook(self) -> None:
        await self.add_cogs()


async def run(config: Config, channel: int | None) -> int:
    """Gives the exit status."""
    report = Report()
    machine.check_database(report, config.database.expanduser())
    running.use_api(config)
    try:
        await _with_idle_bot(report, running.token_of(config), channel)
    except running.CannotRun as error:
        report.fail(*str(error).split("\n", 1))
    except discord.LoginFailure:
        report.fail("Discord rejected DISCORD_TOKEN.", running.TOKEN_HELP)
    except (*TROUBLE, discord.GatewayNotFound) as error:
        report.fail(*str(running.out_of_reach(error)).split("\n", 1))
    print(f"\nThings to put right: {report.failures}" if report.failures else "\nAll is well.")
    return 1 if report.failures else 0


async def _with_idle_bot(report: Report, token: str, channel: int | None) -> None:
    with TemporaryDirectory(prefix="kingsblood-") as scratch:
        store = await Database.open(Path(scratch) / "unused.db")
        try:
            async with _Idle(store, SystemDice(), Pace()) as bot:
                await bot.login(token)
                await _check_discord(report, bot, channel)
        finally:
            await store.close()


async def _check_discord(report: Report, bot: Kingsblood, channel: int | None) -> None:
    app = bot.application
    assert app
    report.ok(f"Discord accepts the token, for the app {app.name}.")
    application.check_settings(report, app)
    await application.check_commands(report, bot)
    await application.check_connections(report, bot)
    await machine.check_clock(report)
    if channel is None:
        report.note("No message was tried. To try each kind, add --channel ID.")
        return
    await messages.check_channel(report, bot, channel)
    await messages.check_dm(report, bot, app)
