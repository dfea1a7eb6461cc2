"""Copying the database, and putting a copy back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from bot.storage import database
from bot.storage.database import OWNER_ONLY, Unavailable


def back_up(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    if not source.is_file():
        raise Unavailable(f"There is no database at {source}. Set KINGSBLOOD_DATABASE.")
    if target.exists():
        raise Unavailable(f"{target} already exists. Name a new file.")
    partial = _beside(target, ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        with closing(sqlite3.connect(source)) as db:
            db.execute("VACUUM INTO ?", [str(partial)])
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"The backup could not be written: {error}.") from error


def restore(backup: BinaryIO, target: Path) -> Path | None:
    """Says where the database that it replaced is kept."""
    partial, kept = _beside(target, ".partial"), None
    with database.exclusive(target):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(OWNER_ONLY)
            with partial.open("wb") as copy:
                shutil.copyfileobj(backup, copy)
            with closing(sqlite3.connect(partial)) as db:
                if not database.check_format(db):
                    raise Unavailable("That backup is empty.")
                database.check_integrity(db)
            if target.exists():
                kept = _set_aside(target)
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"The backup could not be restored: {error}.") from error
        finally:
            partial.unlink(missing_ok=True)
    return kept


def _set_aside(path: Path) -> Path:
    """Its write-ahead log goes with it, or SQLite would apply that to the backup."""
    number = 1
    while (kept := _beside(path, f".replaced-{number}")).exists():
        number += 1
    for suffix in ("-wal", "-shm", ""):
        if _beside(path, suffix).exists():
            _beside(path, suffix).rename(_beside(kept, suffix))
    return kept


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
