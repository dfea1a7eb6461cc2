"""One worker process, and the watch on its time and memory.

It is not started through `multiprocessing`, which would load the whole bot into it, and so
double its size and the wait for its first job.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from bot.text.refusal import Refusal
from bot.workers.child import Outcome

MEGABYTE = 2**20
_WATCH_SECONDS = 0.05

if sys.platform == "win32":
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 5  # Any lower, and a busy machine would starve jobs past their time.


class Limits(NamedTuple):
    seconds: float = 10
    megabytes: int = 110  # The whole process, which is about 50 before it starts on a job.


class TooHeavy(Refusal):
    """A job went past its time or its memory."""


class Interrupted(Refusal):
    def __init__(self) -> None:
        super().__init__("That was interrupted, and nothing was changed. Try again in a moment.")


class JobFailed(Exception):
    """A fault in the job itself. The text is its traceback."""


def _too_large() -> TooHeavy:
    return TooHeavy("That needs more memory than I can spare. Try something smaller.")


class Worker:
    """Its methods block, so they are for the pool's threads."""

    def __init__(self) -> None:
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        environment.pop("DISCORD_TOKEN", None)
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot.workers.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A library's dying words can quote what someone sent.
            env=environment,
        )
        assert self._child.stdin
        assert self._child.stdout
        self._jobs, self._answers = self._child.stdin, self._child.stdout
        # On Windows the process that we start is only a launcher, so the worker gives its own id.
        self._process = psutil.Process(pickle.load(self._answers))
        with suppress(psutil.AccessDenied):  # The bot's own priority is lower still.
            self._process.nice(_LOW_PRIORITY)
        self._talker = ThreadPoolExecutor(1)

    def megabytes(self) -> float:
        try:
            return self._process.memory_info().rss / MEGABYTE
        except psutil.NoSuchProcess:
            return 0

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def _exchange(self, job: bytes, limits: Limits) -> Outcome:
        pickle.dump((limits.megabytes * MEGABYTE, job), self._jobs)
        self._jobs.flush()
        outcome: Outcome = pickle.load(self._answers)
        return outcome

    def run(self, job: Callable[[], object], limits: Limits, interrupt: threading.Event) -> Any:
        exchange = self._talker.submit(self._exchange, pickle.dumps(job), limits)
        deadline = time.perf_counter() + limits.seconds  # The simulator stops `time.monotonic`.
        try:
            while not wait([exchange], _WATCH_SECONDS).done:
                if interrupt.is_set():
                    raise Interrupted
                if self.megabytes() > limits.megabytes:
                    raise _too_large()
                if time.perf_counter() > deadline:
                    raise TooHeavy(
                        f"I stopped that after {limits.seconds:g} seconds. Try something smaller."
                    )
            ending, value = self._outcome(exchange.result)
        except Refusal:
            self.stop()
            raise
        if ending == "refused":
            raise Refusal(value)
        if ending == "failed":
            raise JobFailed(value)
        return value

    def _outcome(self, read: Callable[[], Outcome]) -> Outcome:
        try:
            outcome = read()
        except (EOFError, OSError, pickle.UnpicklingError):
            # A compiled library aborts when it runs out of memory, and a host may kill a worker.
            raise TooHeavy(
                "That was cut short, perhaps for want of memory, and nothing was changed. "
                "Try again, or try something smaller."
            ) from None
        if outcome[0] == "memory":
            raise _too_large()
        return outcome

    def stop(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._child.wait()
        self._talker.shutdown()
        self._answers.close()
        with suppress(OSError):  # It may hold part of a job that was never read.
            self._jobs.close()
