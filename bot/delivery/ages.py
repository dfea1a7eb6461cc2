"""How old an interaction is, however wrong the host's clock."""

import math
import time
from datetime import datetime
from email.utils import parsedate_to_datetime

import aiohttp
import discord

NOTABLE_SKEW = 1.5  # Seconds. Discord gives its time only to the second.
_DRIFT = 0.001  # Seconds in a second: far more than any working clock gains.


class Ages:
    """Whatever arrives soonest after Discord stamped it counts as new, and the rest as older."""

    def __init__(self) -> None:
        self._least_delay = math.inf
        self._seen_at = 0.0

    def observe(self, stamped: datetime) -> float:
        """Takes a time that Discord gave, and says how many seconds ago that was."""
        now = time.monotonic()
        delay = now - stamped.timestamp()
        self._least_delay = min(delay, self._least_delay + _DRIFT * (now - self._seen_at))
        self._seen_at = now
        return delay - self._least_delay


async def discord_time() -> datetime:
    """Rounded down to the second. discord.py gives no response's headers, so this asks apart."""
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session,
        session.get(f"{discord.http.Route.BASE}/gateway") as response,
    ):
        if "Date" not in response.headers:
            raise aiohttp.ClientError("The response has no date.")
        return parsedate_to_datetime(response.headers["Date"])


def skew(theirs: datetime) -> float:
    """The seconds by which the host's clock is ahead of `discord_time`."""
    return time.time() - theirs.timestamp() - 0.5


def describe_skew(seconds: float) -> str:
    way = "ahead of" if seconds > 0 else "behind"
    return f"This machine's clock is about {abs(seconds):.0f} s {way} Discord's."
