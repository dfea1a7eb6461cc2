"""What runs in a worker process: it reads pickled jobs, and writes back how each ended."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import IO, Any, Literal

from bot.text.refusal import Refusal

Outcome = tuple[Literal["done", "refused", "memory", "failed"], Any]


def _listen(jobs: queue.SimpleQueue[tuple[int, bytes]]) -> None:
    """The pipe closes however the bot ends, and that ends this process, even in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _cap_memory(size: int) -> None:
    """Only Linux refuses an allocation outright. Elsewhere the bot's watch on us is the cap."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        allowed = size if most == resource.RLIM_INFINITY else min(size, most)
        resource.setrlimit(resource.RLIMIT_DATA, (allowed, most))


def _answer(memory: int, job: bytes, answers: IO[bytes]) -> None:
    _cap_memory(memory)
    try:
        outcome = pickle.dumps(("done", pickle.loads(job)()))
    except Refusal as refusal:
        outcome = pickle.dumps(("refused", str(refusal)))
    except MemoryError:
        outcome = pickle.dumps(("memory", None))
    except Exception:
        outcome = pickle.dumps(("failed", traceback.format_exc()))
    answers.write(outcome)
    answers.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then stops us.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    pickle.dump(os.getpid(), answers)
    answers.flush()
    jobs = queue.SimpleQueue[tuple[int, bytes]]()
    threading.stack_size(2**19)  # A stack counts against the cap on memory.
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        _answer(*jobs.get(), answers)


if __name__ == "__main__":
    main()
