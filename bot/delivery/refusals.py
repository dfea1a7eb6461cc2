"""Backing off from channels that refuse the bot, since Discord bans for too many refusals."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, get_args

import discord
from cachetools import LRUCache

from bot.delivery import errors

Deed = Literal["post", "edit"]

_FIRST_PAUSE, _LONGEST_PAUSE = 30, 600


class _Refused(NamedTuple):
    error: discord.Forbidden
    at: float
    pause: float


class Refusals:
    def __init__(self) -> None:
        self._refused: LRUCache[tuple[int, Deed], _Refused] = LRUCache(1_000)

    @contextmanager
    def heeding(self, channel: int, deed: Deed) -> Iterator[None]:
        """Around a request. For a while after a refusal, it raises that again in its place."""
        last = self._refused.get((channel, deed))
        if last and time.monotonic() < last.at + last.pause:
            raise _copy(last.error)
        try:
            yield
        except discord.Forbidden as error:
            if not errors.is_about_the_message(error):
                pause = min(2 * last.pause, _LONGEST_PAUSE) if last else _FIRST_PAUSE
                self._refused[channel, deed] = _Refused(_copy(error), time.monotonic(), pause)
            raise
        self._refused.pop((channel, deed), None)

    def forget(self, channel: int) -> None:
        """For when the bot's standing there has changed."""
        for deed in get_args(Deed):
            self._refused.pop((channel, deed), None)


def _copy(error: discord.Forbidden) -> discord.Forbidden:
    """Without the traceback, whose frames hold the message and its campaign."""
    return discord.Forbidden(error.response, {"code": error.code, "message": error.text})
