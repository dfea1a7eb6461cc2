"""Text with a phone's punctuation and invisible characters taken out."""

import re
import unicodedata
from functools import lru_cache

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


_UNCOUNTED = str.maketrans("", "", " -_'\".:")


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
def name_key(text: str) -> str:
    """Two names are one when their keys are equal. Case, spacing and punctuation do not count.

    Marks do, since ガイ is not カイ and Peña is not Pena.
    """
    letters = unicodedata.normalize("NFKC", plain(text).casefold())
    letters = re.sub(r"(?<=\d)[ _.:-]+(?=\d)", "/", letters)  # "Rat 1-3" is not "Rat 13".
    return letters.translate(_UNCOUNTED)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """A name's key without its marks. It is for looking up, since not every keyboard has them."""
    if (key := name_key(text)).isascii():
        return key
    letters = unicodedata.normalize("NFKD", key).translate(_LETTERS)
    return "".join(char for char in letters if not unicodedata.combining(char))
