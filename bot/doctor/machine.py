"""The host's own machine: SQLite, the database file and the clock."""

import os
import shutil
import sqlite3
from pathlib import Path

from bot.delivery import ages
from bot.doctor.report import Report
from bot.storage import campaigns, database
from bot.storage.backups import SPARE_MB
from bot.storage.database import Unavailable

OLDEST_SQLITE = (3, 34)


def check_database(report: Report, path: Path) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        report.fail(
            f"SQLite {sqlite3.sqlite_version} is too old.",
            "Use a Python built with SQLite 3.34 or newer, or use Docker.",
        )
    folder = next(each for each in path.resolve().parents if os.access(each, os.F_OK))
    exists = os.access(path, os.F_OK)
    if not os.access(folder, os.W_OK | os.X_OK) or (exists and not os.access(path, os.W_OK)):
        report.fail(
            f"This user cannot write {path}.",
            "Give it and its folder to the bot's user, or set KINGSBLOOD_DATABASE to another file.",
        )
        return
    if (free := shutil.disk_usage(folder).free >> 20) < SPARE_MB:
        report.fail(f"The database's disk has only {free} MB free.", "Make room on it.")
    if exists:
        _check_contents(report, path)
    else:
        report.note(f"There is no database at {path} yet. The first start makes it.")


def _check_contents(report: Report, path: Path) -> None:
    remedy = "Check KINGSBLOOD_DATABASE, or put a backup back with: kingsblood restore FILE"
    try:
        with database.reading(path) as db:
            version = database.check_format(db)
            database.check_integrity(db)
            count = len(campaigns.every(db)) if version else 0
    except Unavailable as trouble:
        report.fail(str(trouble), remedy)
        return
    except sqlite3.Error as error:
        report.fail(f"The database cannot be read: {error}.", remedy)
        return
    report.ok(f"The database {path} is sound. Format: {version}. Campaigns: {count}.")
    if os.name == "posix" and path.stat().st_mode & 0o044 and path.parent.stat().st_mode & 0o011:
        report.note(f"Other users of this machine can read it. To stop that: chmod 600 {path}*")


async def check_clock(report: Report) -> None:
    skew = ages.skew(await ages.discord_time())
    if abs(skew) < ages.NOTABLE_SKEW:
        report.ok("The clock agrees with Discord's.")
    else:
        report.fail(
            ages.describe_skew(skew), "Turn on network time. On Linux: timedatectl set-ntp true"
        )
