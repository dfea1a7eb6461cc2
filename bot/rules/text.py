"""Reading words and numbers as people really type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.rules import limits
from bot.rules.refusal import Refusal

T = TypeVar("T")

# An autocomplete label is a name, this mark and a hint. Discord may send the whole label back.
HINT = " · "

# One character for one, so that a position means the same before and after.
PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣", "-")
    | dict.fromkeys("×✕✖⨯∗", "*")
    | dict.fromkeys("‘’‛ʼ´`′", "'")
    | dict.fromkeys("“”„", '"')
    | {"÷": "/", "➕": "+", "➖": "-", "➗": "/", "、": ","}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_JOINER = "\u200d"
_EMOJI_STYLE = "\ufe0f"


def clean(text: str) -> str:
    """One line, with no invisible or direction-changing characters."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    kept = (
        char
        for char in unicodedata.normalize("NFC", text)
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).replace(_EMOJI_STYLE, "").split())


def plain(text: str) -> str:
    """Lower case, with a keyboard's punctuation in place of a phone's."""
    return clean(text).translate(PUNCTUATION).lower()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name when case, accents, spacing and punctuation are set aside."""
    letters = unicodedata.normalize("NFKD", plain(text).casefold().translate(_LETTERS))
    letters = re.sub(r"(?<=\d)[ _.:-]+(?=\d)", "/", letters)  # "Rat 1-3" is not "Rat 13".
    return "".join(c for c in letters if c not in " -_'\".:" and not unicodedata.combining(c))


def quote(text: str) -> str:
    """Somebody's input, short enough to repeat in a refusal."""
    return f"“{shorten(clean(text), 60)}”"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short when there are many."""
    words = list(words)
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def head(text: str) -> str:
    """The name in what may be a whole autocomplete label."""
    return clean(text).partition(HINT)[0]


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,，、]", clean(text)) if part.strip()]


def exact(text: str, options: Mapping[str, T]) -> T | None:
    wanted = fold(head(text))
    return next((value for name, value in options.items() if fold(name) == wanted), None)


def find(text: str, options: Mapping[str, T], what: str) -> T | None:
    """The option named exactly, else by a unique prefix. Several candidates are a refusal."""
    wanted = fold(head(text))
    if (found := exact(text, options)) is not None or not wanted:
        return found
    hits: dict[str, T] = {}
    for name, value in options.items():
        rest = fold(name).removeprefix(wanted)
        # "Goblin 1" is not short for "Goblin 12".
        splits_number = wanted[-1].isdigit() and rest[:1].isdigit()
        if rest != fold(name) and not splits_number and value not in hits.values():
            hits[name] = value
    if len(hits) > 1:
        raise Refusal(f"Which {what} is {quote(text)}: {listed(hits, 'or')}?")
    return next(iter(hits.values()), None)


def nearest(text: str, names: Iterable[str], cutoff: int = 70) -> str | None:
    match = process.extractOne(
        head(text), list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=cutoff
    )
    return match[0] if match else None


def choose(text: str, options: Mapping[str, T], what: str) -> T:
    """Like `find`, but no match is a refusal too, with the likeliest next step."""
    if (found := find(text, options, what)) is not None:
        return found
    holders = [name for name in options if len(text) > 2 and fold(text) in fold(name)]
    if guess := listed(holders, "or", most=5) or nearest(text, options):
        hint = f" Did you mean {guess}?"
    else:
        names: dict[int, str] = {}
        for name, value in options.items():
            names.setdefault(id(value), name)
        hint = f" Choose from {listed(names.values(), 'or')}." if names else ""
    raise Refusal(f"There is no {what} called {quote(text)}.{hint}")


def choose_word(text: str, words: Iterable[str], what: str) -> str:
    return choose(text, {word: word for word in words}, what)


def refuse_typo(text: str, known: Iterable[str], otherwise: str) -> None:
    """Where any name is allowed, a near miss of a known one is more likely a slip."""
    guess = nearest(text, known)
    if guess and OSA.distance(fold(guess), fold(head(text))) <= 1 + (len(guess) > 7):
        raise Refusal(f"Did you mean {guess} by {quote(text)}? {otherwise}")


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


def read_name(text: str) -> str:
    name = clean(text)
    if not fold(name):
        raise Refusal("A name needs at least one letter or number.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name can have at most {limits.NAME} characters; that has {len(name)}.")
    if len(split_list(f"a{name}a")) > 1 or HINT.strip() in name:
        raise Refusal("A name cannot hold a comma or a middle dot, since those separate names.")
    return name


def read_note(text: str | None) -> str:
    note = clean(text or "")
    if len(note) > limits.NOTE:
        raise Refusal(f"A note can have at most {limits.NOTE} characters; that has {len(note)}.")
    return note


ROUND_SECONDS = 6
HOUR = 3600 // ROUND_SECONDS  # In rounds.
_SECONDS = {"seconds": 1, "secs": 1, "rounds": ROUND_SECONDS, "minutes": 60, "mins": 60}
_SECONDS |= {"hours": 3600, "hrs": 3600, "days": 86400, "weeks": 604800}


def read_duration(text: str) -> int:
    """Seconds in `10 min`, `1h 30m`, `1.5 hours` or `3 rounds`."""
    span = r"([0-9]{1,6}(?:\.[0-9]{1,2})?) ?([a-z]+)\.?,? ?(?:and )?"
    if not re.fullmatch(f"(?:{span})+", plain(text)):
        raise Refusal(f"{quote(text)} is not a length of time. Try 3 rounds, 10 min or 2 hours.")
    spans = re.findall(span, plain(text))
    return round(sum(float(count) * choose(unit, _SECONDS, "unit") for count, unit in spans))


def duration(seconds: int) -> str:
    parts = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts)
