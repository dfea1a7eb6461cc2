"""One person's work goes to the database's thread a piece at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_REST, _LONGEST_REST = 3, 0.5  # Times as long as the last piece took, and seconds.


class PersonalQueue:
    """A flood delays only its sender.

    Putting a piece into words takes longer than playing it, so a flood that only took turns would
    still keep the event loop busy. It rests between pieces, and other tables go in the gaps.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._took = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        clock, is_flood = asyncio.get_running_loop().time, self._lock.locked()
        async with self._lock:
            if is_flood:
                await asyncio.sleep(min(_REST * self._took, _LONGEST_REST))
            started = clock()
            try:
                yield
            finally:
                self._took = clock() - started
