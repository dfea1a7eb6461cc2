"""Reading numbers as people type them."""

import re

from bot.text.cleaning import fold, plain
from bot.text.names import head
from bot.text.refusal import Refusal
from bot.text.wording import quote


def as_number(text: str) -> int | None:
    match = re.fullmatch(r"([+-]?) ?([0-9]{1,20})(?:\.0*)?", plain(head(text)))
    return int(match[1] + match[2]) if match else None


def read_number(text: str, what: str) -> int:
    if (number := as_number(text)) is None:
        raise Refusal(f"{what} must be a whole number, not {quote(text)}.")
    return number


def means_all(text: str) -> bool:
    return fold(text) in ("all", "full", "max")


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {number:,}.")
    return number


def read_change(text: str, current: int, what: str) -> int:
    """`3` and `=-3` set a value; `+2` and `-3` adjust it."""
    text = plain(text)
    number = read_number(text.removeprefix("="), what)
    return current + number if text[0] in "+-" else number
