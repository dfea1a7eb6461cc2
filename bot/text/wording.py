"""Small pieces of sentences."""

from collections.abc import Iterable

from bot.text.cleaning import clean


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


def times(name: str, count: int) -> str:
    """`Rat ×3`, or the name alone for one."""
    return name if count == 1 else f"{name} ×{count:,}"


def with_notes(name: str, notes: Iterable[str], separator: str = ", ") -> str:
    """`Name (a, b)`, leaving out the notes that are empty."""
    joined = separator.join(filter(None, notes))
    return f"{name} ({joined})" if joined else name
