"""The connection: opening and migrating it, and running work on its thread."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import aiosqlite
import filelock

from bot.storage import conversion

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Db = sqlite3.Connection

APPLICATION_ID = 0x4B424C44
# Every table waits behind a locked file, so the wait stays well inside Discord's deadline.
BUSY_SECONDS = 0.5
OWNER_ONLY = 0o600  # The file holds every GM's secrets.
_FLUSH_AGAIN_AFTER = 2
_PAGES_AT_A_TIME = 500
_DISK_TROUBLE = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_LOCKED: "is locked by another program",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "cannot be written, perhaps because its disk is full",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_NOTADB: "is not a database",
}


class Unavailable(Exception):
    """The file cannot be used now. Nothing in it has changed."""


class InUse(Unavailable):
    """Another process plays on it."""


def migrations() -> list[str]:
    """A script for each format, made of the files whose names start with its number."""
    scripts: dict[str, str] = defaultdict(str)
    for file in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda f: f.name):
        scripts[file.name.partition("_")[0]] += file.read_text(encoding="utf-8")
    return list(scripts.values())


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Held by the one process that plays on a database. A crash releases it."""
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False, mode=OWNER_ONLY)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InUse(f"Another Kingsblood is running on {path}. Stop that one first.") from None
    except OSError as error:
        raise Unavailable(f"The database cannot be opened: {error}.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def reading(path: Path) -> Iterator[Db]:
    """A connection that cannot write, for use beside the running bot."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        yield db


def check_format(db: Db) -> int:
    """Gives the database's format, which is 0 if it is empty."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Unavailable("The database belongs to another program.")
    if version > len(migrations()):
        raise Unavailable(
            f"The database is from a newer Kingsblood (format {version}; this one reads up to "
            f"{len(migrations())}). Upgrade Kingsblood, or restore an older backup."
        )
    return version


def check_integrity(db: Db) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Unavailable("The database is damaged. Restore a sound backup.")


def prepare(db: Db) -> None:
    version, scripts = check_format(db), migrations()
    if not version:
        db.execute("PRAGMA auto_vacuum=INCREMENTAL")
    # secure_delete overwrites what is erased, so that it does not linger in the file.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        db.execute(f"PRAGMA {pragma}")
    if version < len(scripts):
        with db:  # One transaction, so that a failure leaves what the older release can open.
            db.executescript(";".join(["BEGIN IMMEDIATE", *scripts[version:]]))
            if version < conversion.FORMAT:
                conversion.convert(db)
            db.execute(f"PRAGMA user_version={len(scripts)}")
            db.execute(f"PRAGMA application_id={APPLICATION_ID}")
    if not db.execute("PRAGMA auto_vacuum").fetchone()[0]:
        _make_shrinkable(db)


def _make_shrinkable(db: Db) -> None:
    """A file from before format 3 has to be written anew once, which needs room for a copy."""
    try:
        db.executescript("PRAGMA auto_vacuum=INCREMENTAL; VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("The database cannot give space back yet (%s). The next start tries.", error)


def _create(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(OWNER_ONLY)


def transaction(db: Db) -> Db:
    """For a `with` block, which commits it or rolls it back."""
    db.execute("BEGIN IMMEDIATE")
    return db


class Database:
    """Each piece of work is one trip to aiosqlite's thread.

    A transaction is begun and ended within that trip, so a cancelled task cannot split it,
    and no other work can see it half done.
    """

    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self.path = path
        self._connection = connection
        self._next_flush: asyncio.TimerHandle | None = None
        self._flushing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            _create(path)
            database = cls(
                path, await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            )
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"The database cannot be opened: {error}.") from error
        try:
            await database.run(prepare)
            await database.flush()  # A crash may have come between an erasure and its flush.
        except BaseException:
            await database.close()
            raise
        return database

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        if self._next_flush:
            self._next_flush.cancel()
        await self._connection.close()

    async def flush(self) -> None:
        """Give free space back, and empty the write-ahead log, which may hold what was erased.

        A backup that is reading prevents that, so it is tried again until it succeeds.
        """
        is_flushed = False
        with suppress(Unavailable):
            while await self.run(_shrink):
                pass
            is_flushed = await self.run(flush)
        if self._next_flush:
            self._next_flush.cancel()
        if not is_flushed:
            loop = asyncio.get_running_loop()
            self._next_flush = loop.call_later(_FLUSH_AGAIN_AFTER, self._start_flushing)

    def _start_flushing(self) -> None:
        self._flushing = asyncio.create_task(self.flush())

    async def run(
        self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        connection = self._connection
        try:
            # aiosqlite offers only a trip for each statement in public. Its version is pinned.
            result: T = await connection._execute(work, connection._conn, *args, **kwargs)  # type: ignore[no-untyped-call]
        except sqlite3.DatabaseError as error:
            if trouble := _DISK_TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise Unavailable(f"The database {trouble}.") from error
            raise
        return result

    async def write(
        self, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def atomically(db: Db) -> T:
            with transaction(db):
                return work(db, *args, **kwargs)

        return await self.run(atomically)


def _shrink(db: Db) -> bool:
    """By a few pages, so that no table waits long. Says whether there were any to give back."""
    free = db.execute("PRAGMA freelist_count").fetchone()[0]
    if free:
        db.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
    return bool(db.execute("PRAGMA freelist_count").fetchone()[0] < free)


def flush(db: Db) -> bool:
    """It waits for no reader, since every table would wait with it."""
    db.execute("PRAGMA busy_timeout=0")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000:.0f}")


def recall(db: Db, key: str) -> str | None:
    found = db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
    return found[0] if found else None


def remember(db: Db, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, value])
