"""Each person's stated rate."""

import math
import time

from cachetools import LRUCache
from discord.app_commands import Cooldown

from bot.text.refusal import Refusal

_PERIOD = 60
_KEYSTROKES_EACH = 5  # Suggestions allowed for each command allowed.


class PersonalRates:
    """So many commands, clicks and forms in a minute, all at once if need be. 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._commands: LRUCache[int, Cooldown] = LRUCache(10_000)
        self._suggestions: LRUCache[int, Cooldown] = LRUCache(10_000)

    def count_command(self, user: int) -> None:
        if wait := _count(self._commands, user, self._per_minute):
            raise Refusal(
                f"That is more than {self._per_minute} commands in a minute, so I did nothing "
                f"with this one. Please try again in {math.ceil(wait)} s."
            )

    def allows_suggestion(self, user: int) -> bool:
        return not _count(self._suggestions, user, self._per_minute * _KEYSTROKES_EACH)


def _count(cooldowns: LRUCache[int, Cooldown], user: int, most: int) -> float | None:
    """The seconds to wait, if this is one too many."""
    if not most:
        return None
    if user not in cooldowns:
        cooldowns[user] = Cooldown(most, _PERIOD)
    return cooldowns[user].update_rate_limit(time.time())
