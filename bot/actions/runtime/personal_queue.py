"""One person's work goes to the database's thread a piece at a time."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.storage.database import Db

T = TypeVar("T")

_LONGEST_REST = 1.0  # Seconds.
_REST = 4  # Times as long as the last piece took.
_HEAVY = 0.03  # Seconds. A usual action takes a twentieth of this.


class PersonalQueue:
    """A flood, or a run of heavy actions, delays only its sender.

    Putting a piece into words takes as long again as playing it, so one who only took turns would
    still keep the event loop busy. They rest between pieces, and other tables go in the gaps.
    """

    def __init__(self, *, rests: bool) -> None:
        self._rests = rests
        self._lock = asyncio.Lock()
        self._took = 0.0
        self._rested_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator["PersonalQueue"]:
        clock, is_flood = asyncio.get_running_loop().time, self._lock.locked()
        async with self._lock:
            if self._rests and (is_flood or self._took > _HEAVY):
                await asyncio.sleep(self._rested_at - clock())
            try:
                yield self
            finally:
                self._rested_at = clock() + min(_REST * self._took, _LONGEST_REST)

    def timed(self, work: Callable[[Db], T]) -> Callable[[Db], T]:
        """By the thread's own clock, so that nobody rests for having waited behind another."""

        def timed_work(db: Db) -> T:
            started = time.thread_time()
            try:
                return work(db)
            finally:
                self._took = time.thread_time() - started

        return timed_work
