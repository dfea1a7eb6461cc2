"""Jobs for the pool's tests. A worker imports this, so it imports little."""

import os
import time

from bot.text.refusal import Refusal

_kept = []


def nap(seconds, answer=None):
    time.sleep(seconds)
    return answer


def hoard(megabytes):
    _kept.append(b"x" * (megabytes * 2**20))
    return os.getpid()


def refuse():
    raise Refusal("No such foe.")


def until(path):
    while not os.path.exists(path):  # noqa: PTH110
        time.sleep(0.01)
