"""The connection: opening and migrating it, and running work on its thread."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

P = ParamSpec("P")
T = TypeVar("T")
Db = sqlite3.Connection

APPLICATION_ID = 0x4B424C44
# Every table waits behind a locked file, so the wait stays well inside Discord's deadline.
BUSY_SECONDS = 0.5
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


def migrations() -> list[str]:
    """A script for each format, made of the files whose names start with its number."""
    scripts: dict[str, str] = defaultdict(str)
    for file in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda f: f.name):
        scripts[file.name.partition("_")[0]] += file.read_text(encoding="utf-8")
    return list(scripts.values())


def prepare(db: Db) -> None:
    version, scripts = db.execute("PRAGMA user_version").fetchone()[0], migrations()
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Unavailable("The database belongs to another program.")
    if version > len(scripts):
        raise Unavailable(
            f"The database is from a newer Kingsblood (format {version}; this one reads up to "
            f"{len(scripts)}). Upgrade Kingsblood, or restore an older backup."
        )
    # secure_delete overwrites what is erased, so that it does not linger in the file.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        db.execute(f"PRAGMA {pragma}")
    for number, script in enumerate(scripts[version:], version + 1):
        stamps = f"PRAGMA user_version={number}; PRAGMA application_id={APPLICATION_ID};"
        db.executescript(f"BEGIN IMMEDIATE; {script}; {stamps} COMMIT;")


def transaction(db: Db) -> Db:
    """For a `with` block, which commits it or rolls it back."""
    db.execute("BEGIN IMMEDIATE")
    return db


class Database:
    """Each piece of work is one trip to aiosqlite's thread.

    A transaction is begun and ended within that trip, so a cancelled task cannot split it,
    and no other work can see it half done.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            database = cls(
                await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            )
        except (OSError, sqlite3.Error) as error:
            raise Unavailable(f"The database cannot be opened: {error}.") from error
        try:
            await database.run(prepare)
        except BaseException:
            await database.close()
            raise
        return database

    async def close(self) -> None:
        await self._connection.close()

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


def backup(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    if not source.is_file():
        raise Unavailable(f"There is no database at {source}. Set KINGSBLOOD_DATABASE.")
    if target.exists():
        raise Unavailable(f"{target} already exists. Name a new file.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as db:
            db.execute("VACUUM INTO ?", [str(partial)])
        partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(f"The backup could not be written: {error}.") from error


def flush(db: Db) -> None:
    """Empty the write-ahead log, which may still hold what was erased."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def recall(db: Db, key: str) -> str | None:
    found = db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
    return found[0] if found else None


def remember(db: Db, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", [key, value])
