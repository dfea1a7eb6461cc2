"""Copying the database, and putting a copy back."""

import math
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from bot.storage import database
from bot.storage.database import OWNER_ONLY, Unavailable

SPARE_MB = 100  # Left free on the database's own disk, so that play goes on.
_MB = 2**20
_COMPANIONS = ("-journal", "-wal", "-shm", "")


def back_up(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    if not source.is_file():
        raise Unavailable(f"There is no database at {source}. Set KINGSBLOOD_DATABASE.")
    if target.exists():
        raise Unavailable(f"{target} already exists. Name a new file.")
    with _draft(target, "written") as draft, closing(sqlite3.connect(source)) as db:
        query = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        spare = SPARE_MB * _MB if draft.stat().st_dev == source.stat().st_dev else 0
        _check_room(draft, db.execute(query).fetchone()[0] + spare)
        db.execute("VACUUM INTO ?", [str(draft)])
        _publish(draft, target)


def restore(backup: BinaryIO, target: Path) -> Path | None:
    """Says where the database that it replaced is kept."""
    with database.exclusive(target), _draft(target, "restored") as draft:
        with draft.open("wb") as copy:
            while chunk := backup.read(_MB):  # A pipe does not say how long it is.
                _check_room(draft, len(chunk))
                copy.write(chunk)
        with closing(sqlite3.connect(draft)) as db:
            if not database.check_format(db):
                raise Unavailable("That backup is empty.")
            database.check_integrity(db)
        return _publish(draft, target)


@contextmanager
def _draft(target: Path, deed: str) -> Iterator[Path]:
    """An empty file beside the target, of which nothing is left however the work ends."""
    draft = _beside(target, ".partial")
    try:
        _remove(draft)
        try:
            draft.touch(OWNER_ONLY)
            yield draft
        finally:
            _remove(draft)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"The backup could not be {deed}: {error}.") from error


def _remove(path: Path) -> None:
    for suffix in _COMPANIONS:
        _beside(path, suffix).unlink(missing_ok=True)


def _check_room(draft: Path, size: int) -> None:
    if (lacking := size - shutil.disk_usage(draft.parent).free) > 0:
        raise Unavailable(
            f"The disk of {draft.parent.resolve()} is too small, by at least "
            f"{math.ceil(lacking / _MB)} MB. Nothing was changed. Make room, or use another disk."
        )


def _publish(draft: Path, target: Path) -> Path | None:
    """Gives a whole draft its name, and says where any database of that name went."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    is_taken = any(_beside(target, suffix).exists() for suffix in _COMPANIONS)
    kept = _set_aside(target) if is_taken else None
    draft.rename(target)
    return kept if kept and kept.exists() else None


def _set_aside(path: Path) -> Path:
    """Its write-ahead log goes with it, or SQLite would apply that to the backup."""
    number = 1
    while (kept := _beside(path, f".replaced-{number}")).exists():
        number += 1
    for suffix in _COMPANIONS:
        if _beside(path, suffix).exists():
            _beside(path, suffix).rename(_beside(kept, suffix))
    return kept


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
