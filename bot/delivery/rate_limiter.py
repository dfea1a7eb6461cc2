"""Sharing Discord's global limit on requests between tables."""

import asyncio
from collections import deque
from types import SimpleNamespace
from typing import Any, NamedTuple

import aiohttp

_PATIENT_EVERY = 16  # While DMs are waiting, trackers get one turn in this many.
_COUNTS_FOR = 1.01  # Discord's second, and a little for the timers' rounding.
_GIVEN_UP_AFTER = 10  # Seconds with no answer, so that dead connections cannot take every place.
_AS_GOOD_AS_ENDLESS = 10**6


class Window:
    """Keeps the requests that reach Discord in any one second within a number.

    A request may get there at any moment between leaving and being answered, and a stall on
    either side bunches those moments. So each holds a place until a second after its answer.
    """

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)

    @property
    def is_full(self) -> bool:
        return self._places.locked()

    async def enter(self) -> asyncio.Future[None]:
        """Waits for a place. The future is to be cancelled once the request has ended."""
        await self._places.acquire()
        loop = asyncio.get_running_loop()
        flight: asyncio.Future[None] = loop.create_future()
        giving_up = loop.call_later(_GIVEN_UP_AFTER, flight.cancel)

        def leave(_: object) -> None:
            giving_up.cancel()
            loop.call_later(_COUNTS_FOR, self._places.release)

        flight.add_done_callback(leave)
        return flight

    def tracing(self) -> aiohttp.TraceConfig:
        """Hooks for discord.py's session, so that its own requests and retries count too."""

        async def start(_: object, request: SimpleNamespace, sent: Any) -> None:
            # Replies carry no token, and are exempt.
            request.flight = await self.enter() if "Authorization" in sent.headers else None

        async def end(_: object, request: SimpleNamespace, __: object) -> None:
            if flight := getattr(request, "flight", None):
                flight.cancel()

        tracing = aiohttp.TraceConfig()
        tracing.on_request_start.append(start)
        tracing.on_request_end.append(end)
        tracing.on_request_exception.append(end)
        return tracing


class _Waiter(NamedTuple):
    turn: asyncio.Future[None]
    requests: int


_Lane = dict[int, deque[_Waiter]]  # By table, in the order of their turns.


class RateLimiter:
    """Spaces requests evenly. Tables take turns, so one table's backlog delays only itself.

    No turn is given while the window is full, so the queue stays here, where DMs go first.
    """

    def __init__(self, per_second: float) -> None:
        self.window = Window(int(min(per_second, _AS_GOOD_AS_ENDLESS)))
        self._gap = 1 / per_second
        self._free_at = 0.0
        self._urgent: _Lane = {}
        self._patient: _Lane = {}
        self._turns = 0

    async def acquire(self, table: int = 0, *, patient: bool = False, requests: int = 1) -> None:
        loop = asyncio.get_running_loop()
        if not (self._urgent or self._patient):
            if loop.time() >= self._free_at and not self.window.is_full:
                self._spend(requests)
                return
            loop.call_at(self._free_at, self._give_turn)
        lane, turn = self._patient if patient else self._urgent, loop.create_future()
        lane.setdefault(table, deque()).append(_Waiter(turn, requests))
        await turn

    def _spend(self, requests: int) -> None:
        # A timer that was slightly late is made up for, but a long pause earns no burst.
        start = max(self._free_at, asyncio.get_running_loop().time() - self._gap)
        self._free_at = start + requests * self._gap

    def _give_turn(self) -> None:
        if self.window.is_full:
            asyncio.get_running_loop().call_later(self._gap / 2, self._give_turn)
            return
        self._turns += 1
        if self._turns % _PATIENT_EVERY:
            lane = self._urgent or self._patient
        else:
            lane = self._patient or self._urgent
        table = next(iter(lane))
        waiters = lane.pop(table)
        waiter = waiters.popleft()
        if waiters:
            lane[table] = waiters
        if not waiter.turn.cancelled():
            waiter.turn.set_result(None)
            self._spend(waiter.requests)
        if self._urgent or self._patient:
            asyncio.get_running_loop().call_at(self._free_at, self._give_turn)
