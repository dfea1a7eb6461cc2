"""Sharing Discord's global limit on requests between tables."""

import asyncio
from collections import deque
from typing import NamedTuple

_PATIENT_EVERY = 16  # While DMs are waiting, trackers get one turn in this many.


class _Waiter(NamedTuple):
    turn: asyncio.Future[None]
    requests: int


_Lane = dict[int, deque[_Waiter]]  # By table, in the order of their turns.


class RateLimiter:
    """Spaces requests evenly. Tables take turns, so one table's backlog delays only itself."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._free_at = 0.0
        self._urgent: _Lane = {}
        self._patient: _Lane = {}
        self._turns = 0

    async def acquire(self, table: int = 0, *, patient: bool = False, requests: int = 1) -> None:
        loop = asyncio.get_running_loop()
        if not (self._urgent or self._patient):
            if loop.time() >= self._free_at:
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
