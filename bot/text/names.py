"""Matching names as people really type them."""

import re
from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.text import limits
from bot.text.cleaning import clean, fold, name_key
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote

T = TypeVar("T")

# An autocomplete label is a name, this mark and a hint. Discord may send the whole label back.
HINT = " · "


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def by_name(things: Iterable[N]) -> dict[str, N]:
    return {each.name: each for each in things}


def head(text: str) -> str:
    """The name in what may be a whole autocomplete label."""
    return clean(text).partition(HINT)[0]


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,，、]", clean(text)) if part.strip()]


def same_name(text: str, options: Mapping[str, T]) -> T | None:
    """The option that has this very name: the one that saving under it would replace."""
    wanted = name_key(head(text))
    return next((value for name, value in options.items() if name_key(name) == wanted), None)


def _as_said(name: str) -> list[str]:
    """An index's `Wolf (Dire)` is also `Dire Wolf` and `Wolf, Dire`, folded."""
    if not (found := re.fullmatch(r"(.+) \((\D+)\)(.*)", name)):
        return []
    return [fold(found.expand(form)) for form in (r"\2 \1\3", r"\1 \2\3", r"\1, \2\3")]


def exact(text: str, options: Mapping[str, T]) -> T | None:
    """The option with this whole name. Marks may be left out, where that leaves no doubt."""
    wanted = fold(head(text))
    alike = {name: value for name, value in options.items() if fold(name) == wanted} or {
        name: value for name, value in options.items() if "(" in name and wanted in _as_said(name)
    }
    values = list(alike.values())
    if values and all(value == values[0] for value in values[1:]):
        return values[0]
    return same_name(text, alike)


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
    raise _no_such(text, options, what)


def choose_name(text: str, options: Mapping[str, T], what: str) -> T:
    """Like `choose`, but a name's last words will do too: `captain` for Toll Captain."""
    if (found := find(text, options, what)) is not None:
        return found
    if (found := ending_in(text, options)) is not None:
        return found
    raise _no_such(text, options, what)


def ending_in(text: str, options: Mapping[str, T]) -> T | None:
    """The one option whose name has these last words."""
    ending = fold(head(text))
    hits = [
        value
        for name, value in options.items()
        if any(fold(name[space.end() :]) == ending for space in re.finditer(" ", name))
    ]
    return hits[0] if ending and len(hits) == 1 else None


def choose_exactly(text: str, options: Mapping[str, T], what: str) -> T:
    """For what cannot be undone: the whole name, marks and all."""
    if (found := same_name(text, options)) is not None:
        return found
    raise _no_such(text, options, what)


def _no_such(text: str, options: Mapping[str, T], what: str) -> Refusal:
    wanted = fold(head(text))
    holders = [
        name
        for name in options
        if wanted and (fold(name).startswith(wanted) or (len(text) > 2 and wanted in fold(name)))
    ]
    if guess := listed(holders, "or", most=5) or nearest(text, options):
        hint = f" Did you mean {guess}?"
    else:
        names: dict[object, str] = {}  # The first name of each option.
        for name, value in options.items():
            names.setdefault(value if isinstance(value, str) else id(value), name)
        hint = f" Choose from {listed(names.values(), 'or')}." if names else ""
    return Refusal(f"There is no {what} called {quote(text)}.{hint}")


def choose_word(text: str, words: Iterable[str], what: str) -> str:
    return choose(text, {word: word for word in words}, what)


def refuse_typo(text: str, known: Iterable[str], otherwise: str) -> None:
    """Where any name is allowed, a near miss of a known one is more likely a slip."""
    guess = nearest(text, known)
    if guess and OSA.distance(fold(guess), fold(head(text))) <= 1 + (len(guess) > 7):
        raise Refusal(f"Did you mean {guess} by {quote(text)}? {otherwise}")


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


def read_notes(text: str) -> str:
    """A sheet's notes, which keep their lines."""
    notes = "\n".join(filter(None, map(clean, text.splitlines())))
    if len(notes) > limits.SHEET_NOTES:
        raise Refusal(
            f"Notes can have at most {limits.SHEET_NOTES:,} characters; those have {len(notes):,}."
        )
    return notes
