"""A bounded pool of worker processes, with a queue that is fair between people.

A job is a `functools.partial` of a module-level function. It and its result are pickled, and the
worker imports the function's module, so that module should not import discord.py.
"""

import asyncio
import functools
import itertools
import os
import threading
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import Future
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.text.refusal import Refusal
from bot.workers.process import Interrupted, Limits, Worker

T = TypeVar("T")

MOST_WORKERS = 4  # Unless the host asks for more.
JOBS_EACH = 3  # What one person may have waiting or under way. A run of batches counts as one.
JOBS_IN_ALL = 50
IDLE_SECONDS = 15  # A worker with nothing to do for so long ends, and gives its memory back.
KEPT_MEGABYTES = 64  # So does one that a job has left larger than this.
USUAL = Limits()


class Busy(Refusal):
    """The queue is full."""


@dataclass(eq=False)
class _Job:
    user: int
    call: Callable[[], Any]
    limits: Limits
    is_batch: bool
    result: Future[Any] = field(default_factory=Future)
    interrupt: threading.Event = field(default_factory=threading.Event)


def default_size() -> int:
    """Never one, so that somebody's long job leaves a worker for everyone else."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(2, min(cores or 1, MOST_WORKERS))


class Workers:
    """Each worker is started when there is work for it, and is tended by a thread of its own."""

    def __init__(self, size: int | None = None, idle_seconds: float = IDLE_SECONDS) -> None:
        self.size = size or default_size()
        self._idle_seconds = idle_seconds
        self._admitted = Counter[int]()
        self._changed = threading.Condition()  # It guards the rest.
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._turns: dict[int, int] = {}  # When each admitted person last had a job started.
        self._clock = itertools.count(1)
        self._threads = 0

    async def run(self, user: int, job: Callable[[], T], limits: Limits = USUAL) -> T:
        """A person's jobs run one at a time. Whatever stops one is raised as a Refusal."""
        self._admit(user)
        try:
            result: T = await self._submit(_Job(user, job, limits, is_batch=False))
            return result
        finally:
            self._release(user)

    def batches(
        self, user: int, jobs: Iterable[Callable[[], T]], limits: Limits = USUAL
    ) -> aclosing[AsyncGenerator[T, None]]:
        """Short jobs on every worker, with their results in order. `jobs` may be endless.

        Other people's jobs go in between. Leaving the `async with` drops the batches still to come.
        """
        return aclosing(self._batches(user, jobs, limits))

    async def _batches(
        self, user: int, jobs: Iterable[Callable[[], T]], limits: Limits
    ) -> AsyncGenerator[T, None]:
        self._admit(user)
        ahead: list[asyncio.Future[T]] = []
        try:
            for job in jobs:
                ahead.append(self._submit(_Job(user, job, limits, is_batch=True)))
                if len(ahead) > self.size:  # One is kept waiting, so that no worker idles.
                    yield await ahead.pop(0)
            while ahead:
                yield await ahead.pop(0)
        finally:
            for result in ahead:
                result.cancel()
            self._release(user)

    def interrupt(self) -> None:
        """Refuse every job that is waiting or under way. The workers end with the bot."""
        with self._changed:
            for job in self._running:
                job.interrupt.set()
            for job in self._waiting:
                if job.result.set_running_or_notify_cancel():
                    job.result.set_exception(Interrupted())
            self._waiting.clear()

    def _admit(self, user: int) -> None:
        if self._admitted[user] >= JOBS_EACH:
            raise Busy(f"I am still working on {JOBS_EACH} things for you. Let those finish first.")
        if self._admitted.total() >= JOBS_IN_ALL:
            raise Busy("I have too much to work out just now. Try again in a minute.")
        self._admitted[user] += 1

    def _release(self, user: int) -> None:
        self._admitted[user] -= 1
        if not self._admitted[user]:
            del self._admitted[user]
            with self._changed:
                self._turns.pop(user, None)

    def _submit(self, job: _Job) -> asyncio.Future[Any]:
        with self._changed:
            self._waiting.append(job)
            could_run = {
                each if each.is_batch else each.user for each in self._running + self._waiting
            }
            if self._threads < min(self.size, len(could_run)):
                self._threads += 1
                threading.Thread(target=self._tend, name="worker", daemon=True).start()
            self._changed.notify()
        return asyncio.wrap_future(job.result)

    def _next(self) -> _Job | None:
        """Of the jobs that may start, the oldest of the person who has waited longest."""
        self._waiting = [job for job in self._waiting if not job.result.cancelled()]
        busy = {job.user for job in self._running if not job.is_batch}
        ready = (job for job in self._waiting if job.user not in busy)
        return min(ready, key=lambda job: self._turns.get(job.user, 0), default=None)

    def _take(self) -> _Job | None:
        """None, after a spell of idleness, tells the thread to end."""
        with self._changed:
            while True:
                notified = self._next() or self._changed.wait(self._idle_seconds)
                if job := self._next():
                    self._waiting.remove(job)
                    if job.result.set_running_or_notify_cancel():
                        self._running.append(job)
                        self._turns[job.user] = next(self._clock)
                        return job
                elif not notified:
                    self._threads -= 1
                    return None

    def _tend(self) -> None:
        worker: Worker | None = None
        while job := self._take():
            try:
                if worker and not worker.is_alive:  # It was killed while it waited.
                    worker.stop()
                    worker = None
                worker = worker or Worker()
                job.result.set_result(worker.run(job.call, job.limits, job.interrupt))
            except Exception as error:
                job.result.set_exception(error)
            if worker and worker.megabytes() > KEPT_MEGABYTES:
                worker.stop()
                worker = None
            with self._changed:
                self._running.remove(job)
                if self._next():  # The end of one job can let several of that person's start.
                    self._changed.notify_all()
            del job  # It may hold a large file.
        if worker:
            worker.stop()


@functools.cache
def shared() -> Workers:
    """One pool for every simulated bot in a process, so that a restart starts no new workers."""
    return Workers()
