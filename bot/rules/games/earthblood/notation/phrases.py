"""Small steps that every reader of printed text shares.

Patterns in this package run on tidied text, which has single spaces, and bound their repeats, so
that their time is proportional to the text's length.
"""

import re
import unicodedata

from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.text.cleaning import PUNCTUATION, clean
from bot.text.refusal import Refusal

SIZES = (
    *("fine", "diminutive", "tiny", "small", "medium"),
    *("large", "huge", "gargantuan", "colossal"),
)
SIZE = "|".join(SIZES)

_PUNCTUATION = PUNCTUATION | str.maketrans(dict.fromkeys("×✕✖⨯", "x") | {"⁄": "/"})
_BLANKS = frozenset(("", "-", "none", "null", "n/a", "na", "nil"))
_BRACKET = re.compile(r"[()\[\]]")


def tidy(text: str) -> str:
    """One line with a keyboard's punctuation, no ligatures, and one hyphen for any dash."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    return re.sub("-{2,}", "-", clean(text))


def tidy_entry(text: str) -> str:
    """Tidied and in lower case, ready to be read by a grammar."""
    if len(text) > ENTRY:
        raise Refusal(f"An entry can have at most {ENTRY:,} characters.")
    return tidy(text).lower()


def is_blank(text: str) -> bool:
    """Whether tidied text says that there is nothing to give."""
    return text.lower().strip(" .;,") in _BLANKS


def masked(text: str) -> str:
    """The text with `_` for all that brackets hold, so that a search sees only the rest."""
    pieces = []
    depth = done = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            depth += 1
            if depth == 1:
                pieces.append(text[done : bracket.start()] + "(")
                done = bracket.end()
        elif depth:
            depth -= 1
            if not depth:
                pieces.append("_" * (bracket.start() - done) + ")")
                done = bracket.end()
    pieces.append("_" * (len(text) - done) if depth else text[done:])
    return "".join(pieces)


def split_outside(text: str, separator: str) -> list[str]:
    """The pieces between matches of a pattern, where what brackets hold is never split."""
    pieces = []
    start = 0
    for match in re.finditer(separator, masked(text)):
        pieces.append(text[start : match.start()])
        start = match.end()
    pieces.append(text[start:])
    return [piece.strip() for piece in pieces if piece.strip()]


def signed(text: str) -> int:
    return int(text.replace(" ", ""))
