"""Lengths of time, read and written."""

import re

from bot.text.cleaning import plain
from bot.text.names import choose
from bot.text.refusal import Refusal
from bot.text.wording import counted, quote

ROUND_SECONDS = 6
DAY_SECONDS = 86400
HOUR = 3600 // ROUND_SECONDS  # In rounds.


_SECONDS = {"seconds": 1, "secs": 1, "rounds": ROUND_SECONDS, "minutes": 60, "mins": 60}
_SECONDS |= {"hours": 3600, "hrs": 3600, "days": 86400, "weeks": 604800}


def read_duration(text: str) -> int:
    """Seconds in `10 min`, `1h 30m`, `1.5 hours` or `3 rounds`."""
    span = r"([0-9]{1,6}(?:\.[0-9]{1,2})?) ?([a-z]+)\.?,? ?(?:and )?"
    typed = re.sub("^(?:an?|one) ", "1 ", plain(text))
    if not re.fullmatch(f"(?:{span})+", typed):
        raise Refusal(f"{quote(text)} is not a length of time. Try 3 rounds, 10 min or 2 hours.")
    spans = re.findall(span, typed)
    return round(sum(float(count) * choose(unit, _SECONDS, "unit") for count, unit in spans))


def duration(seconds: int) -> str:
    parts = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts)
