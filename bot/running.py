"""`kingsblood run`: connecting to Discord, and stopping cleanly."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
import time
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.actions.core.entropy import SystemDice
from bot.client import Kingsblood
from bot.config import Config
from bot.delivery import ages
from bot.delivery.errors import TROUBLE, describe
from bot.storage import database
from bot.storage.database import Database
from bot.workers.pool import Workers
from cogs.support.services import Pace

log = logging.getLogger(__name__)

_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.

TOKEN_HELP = """To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it.
  3. Put DISCORD_TOKEN=<the token> in a file named .env here, or in the environment.
To try Kingsblood with no token, run: kingsblood demo"""
_NETWORK_HELP = "Check this machine's connection, its firewall and any KINGSBLOOD_API_URL."
_CERTIFICATE_HELP = """This Python does not trust the certificate. It may have no root certificates.
  With python.org's Python on macOS, run Install Certificates.command in its Applications folder.
  On Linux, install ca-certificates. Behind a proxy, set SSL_CERT_FILE to the proxy's certificate.
  If the certificate is said to have expired or not to be valid yet, set this machine's clock."""


class CannotRun(Exception):
    """Something that the host must put right. The text says what."""


def out_of_reach(error: Exception) -> CannotRun:
    is_untrusted = isinstance(error, aiohttp.ClientConnectorCertificateError)
    remedy = _CERTIFICATE_HELP if is_untrusted else _NETWORK_HELP
    return CannotRun(f"Discord could not be reached ({describe(error)}).\n{remedy}")


def token_of(config: Config) -> str:
    token = config.token.get_secret_value().strip()
    if not token:
        raise CannotRun(f"DISCORD_TOKEN is not set.\n{TOKEN_HELP}")
    if not (token.isascii() and token.isprintable()):
        raise CannotRun(f"DISCORD_TOKEN holds characters that no token has.\n{TOKEN_HELP}")
    return token


def use_api(config: Config) -> None:
    if config.api_url:
        base = str(config.api_url).rstrip("/")
        discord.http.Route.BASE = base if yarl.URL(base).path != "/" else f"{base}/api/v10"


def tune_interpreter() -> None:
    # By default a busy thread, such as the database's, holds up the event loop for 5 ms at a time.
    sys.setswitchinterval(0.001)
    gc.freeze()  # What is imported stays for good, so collections need not walk it.
    gc.set_threshold(10_000)  # By default, every action or two would start one.
    if platform.libc_ver()[0] == "glibc":
        # By default the threshold rises after one large file, and later files' memory is kept.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)


async def run(config: Config) -> None:
    token = token_of(config)
    use_api(config)
    tune_interpreter()
    with database.exclusive(config.database.expanduser()):
        await _run(config, token)
    log.info("Stopped.")


async def _run(config: Config, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    pace = Pace(
        requests_per_second=config.requests_per_second,
        commands_per_minute=config.commands_per_minute,
    )
    store = await Database.open(config.database.expanduser())
    try:
        async with Kingsblood(store, SystemDice(), pace) as bot:
            bot.services.workers = Workers(config.workers)
            playing = asyncio.create_task(_connect(bot, store, config, token))
            stopping = asyncio.create_task(stop.wait())
            try:
                await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
            finally:
                await bot.drain()
                stopping.cancel()
            if playing.done():
                playing.result()
            playing.cancel()
    finally:
        await store.close()


async def _connect(bot: Kingsblood, store: Database, config: Config, token: str) -> None:
    await _keep_gap(store, config.restart_gap)
    try:
        await _compare_clocks(bot)
        await bot.login(token)
        if config.api_url:  # A reconnect falls back on this, and must not go around the proxy.
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL((await bot.http.get_bot_gateway())[1])
        if config.restart_gap:  # Only now, since a start that fails sooner uses no connection.
            await store.write(database.remember, "started", str(time.time()))
        await bot.connect()
    except discord.LoginFailure:
        raise CannotRun(f"Discord rejected DISCORD_TOKEN.\n{TOKEN_HELP}") from None
    except discord.ConnectionClosed as error:
        hint = f"\n{TOKEN_HELP}" if error.code == 4004 else ""
        raise CannotRun(f"Discord closed the connection with code {error.code}.{hint}") from None
    except (*TROUBLE, discord.GatewayNotFound) as error:
        raise out_of_reach(error) from None


async def _compare_clocks(bot: Kingsblood) -> None:
    """So that even the first interaction's age is known."""
    with suppress(*TROUBLE):
        theirs = await ages.discord_time()
        bot.services.ages.observe(theirs)
        if abs(skew := ages.skew(theirs)) >= ages.NOTABLE_SKEW:
            log.warning("%s Play is not affected, but do set it right.", ages.describe_skew(skew))


async def _keep_gap(store: Database, gap: int) -> None:
    """Discord resets the token of a bot that connects 1,000 times in a day."""
    if not gap:
        return
    started = await store.run(database.recall, "started")
    wait = min(gap, float(started or 0) + gap - time.time())
    if wait > 0:
        log.info("The last connection was moments ago. Waiting %d s before connecting.", wait)
        await asyncio.sleep(wait)
