"""The results of dice notation."""

from collections.abc import Sequence
from functools import lru_cache

from bot.rules.dice.rolling import Result, Thrown
from bot.views.kit.card import PAGE
from bot.views.kit.markup import cut, escape


def _faces(thrown: Thrown) -> str:
    shown = [str(value) for value in thrown.values]
    for at in thrown.burst:
        shown[at] += "!"
    for at in thrown.hits:
        shown[at] = f"**{shown[at]}**"
    for at in thrown.struck:
        shown[at] = f"~~{shown[at]}~~"
    return ", ".join(shown)


@lru_cache(maxsize=512)  # Without it, a small roll takes a third to a half longer.
def _template(pieces: tuple[str, ...]) -> str:
    return " (%s)".join(escape(piece).replace("%", "%%") for piece in pieces)


def line(result: Result, room: int = PAGE) -> str:
    """How the roll was read, each die, and the total. Detail is shortened to fit, never that."""
    template = _template(result.pieces)
    working = template % tuple([_faces(thrown) for thrown in result.thrown])
    ending = f" = **{result.total}**"
    if result.passed is not None:
        ending += f" {escape(result.against)} · **{'Success' if result.passed else 'Failure'}**"
    if len(working) + len(ending) > room:
        share = max(4, (room - len(template) - len(ending)) // max(1, len(result.thrown)) - 4)
        some = (_faces(thrown) for thrown in result.thrown)
        short = (
            f if len(f) <= share else f"{f[:share].rpartition(' ')[0]} …".strip() for f in some
        )
        working = cut(template % tuple(short), max(20, room - len(ending)))
    return working + ending


def lines(results: Sequence[Result]) -> list[str]:
    if len(results) == 1 and not results[0].comment:
        return [line(results[0])]
    comments = {
        result.comment: f"“{escape(result.comment)}”" for result in results if result.comment
    }
    room = (PAGE - sum(map(len, comments.values()))) // len(results) - 1
    return [
        text
        for result in results
        for text in (comments.pop(result.comment, ""), line(result, room))
        if text
    ]
