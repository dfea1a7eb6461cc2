"""The `kingsblood` command."""

import argparse
import asyncio
import io
import logging
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import discord
from pydantic import ValidationError

from bot import logs, running
from bot.config import Config
from bot.doctor import checkup
from bot.rules.games.registry import GAMES
from bot.storage import backups, database

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kingsblood",
        description="A Discord dice roller and combat tracker for KING and Earthblood.",
    )
    parser.add_argument("--version", action="version", version=version("kingsblood"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "run", help="go on Discord, with DISCORD_TOKEN from the environment or .env"
    )
    demo = commands.add_parser("demo", help="play on a simulated Discord, with no token or network")
    demo.add_argument("game", nargs="?", default="king", choices=list(GAMES), type=str.lower)
    opening = demo.add_mutually_exclusive_group()
    opening.add_argument("--script", metavar="FILE", help="play this script (- for standard input)")
    opening.add_argument(
        "--solo", action="store_true", help="play one hero, against foes that play themselves"
    )
    demo.add_argument("--serve", action="store_true", help="serve the table even with no terminal")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path)
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", metavar="FILE", help="the backup (- for standard input)")
    check = commands.add_parser("doctor", help="check this host against Discord")
    check.add_argument(
        "--channel", metavar="ID", type=_channel, help="also try each kind of message there"
    )
    return parser


def _channel(text: str) -> int:
    """An id, or the link or mention that Discord copies."""
    if found := re.fullmatch(r"(?:<?#|.*/channels/\d+/)?(\d{1,19})(?:>|/\d*)?", text.strip()):
        return int(found[1])
    raise argparse.ArgumentTypeError("give the channel's id, or its link from Copy Link")


def _config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        first = error.errors()[0]
        raise running.CannotRun(
            f"KINGSBLOOD_{str(first['loc'][0]).upper()}: {first['msg']}."
        ) from None
    except UnicodeError:
        raise running.CannotRun("The .env file is not UTF-8 text. Save it as UTF-8.") from None


def _demo(args: argparse.Namespace) -> int:
    if not find_spec("simcord"):
        raise running.CannotRun('The demo needs its extra. In the checkout: pip install ".[demo]"')
    from bot.demo import show  # Only the demo extra has what this imports.

    opening = f"{args.game}-solo" if args.solo else args.game
    return asyncio.run(show.main(opening, args.script, serve=args.serve))


def _restore(file: str) -> None:
    target = _config().database.expanduser()
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup:
            kept = backups.restore(backup, target)
    except OSError as error:
        raise running.CannotRun(f"Cannot read {file}: {error.strerror}.") from None
    print(f"Restored {target}")
    if kept:
        print(f"The database that was there is now {kept}. Delete it once all is well.")


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    logs.start(logging.INFO if args.command == "run" else logging.ERROR)
    # There is no voice here, so its missing libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if args.command == "demo":
            return _demo(args)
        if args.command == "doctor":
            return asyncio.run(checkup.run(_config(), args.channel))
        if args.command == "restore":
            _restore(args.file)
        elif args.command == "backup":
            backups.back_up(_config().database.expanduser(), args.file)
            print(f"Backed up to {args.file}")
        else:
            run_loop(running.run(_config()))
    except (running.CannotRun, database.Unavailable) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # As from `| head`. Python would meet it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        pass
    return 0
