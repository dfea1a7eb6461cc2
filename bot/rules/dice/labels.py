"""Telling a roll's label from notation that was not understood, which must not pass for one."""

import re

_NOTATION = re.compile(
    r"^(?:[-+*/<>=≥≤%^.,)\[]|[0-9]+(?![0-9]|st|nd|rd|th)|[a-z]{1,2}[<>=]*[0-9])"
    r"|(?<![a-z])[0-9]*d(?:[0-9]|%|f\b)|(?:^|[ (])[-+] ?[0-9]|\+[0-9]|\b(?:vs\.?|dc) ?[0-9]"
    r"|\b(?:plus|minus|times) [0-9]+$|\b(?:(?:dis)?adv(?:ant?\w?ge)?|dis)\W*$",
    re.IGNORECASE,
)
# A word of another bot's notation: a flag such as `ie`, or a rule with a number such as `f1`.
_FLAG = r"(?:i[er]|r[oar]?|c[sfy]?|s[ad]|[ft]|ul|nr|xo|[a-z]{1,3}[<>=]*[0-9]+)"
_OTHER_NOTATION = re.compile(
    rf"^{_FLAG}(?: {_FLAG}| [0-9]+)*$|^{_FLAG} [a-z]{{1,3}}[<>=]*[0-9]"
    r"|\b(?:k[hl]?|d[hl]|i[er]|r[or]|c[sf])[<>=]*[0-9]"
    r"|^(?:drop|keep|reroll) (?:the )?(?:[0-9]|ones$|(?:low|high)(?:est)?(?: [0-9]+)?$)"
    r"|^explod(?:e|ing)$",
    re.IGNORECASE,
)
_ANOTHER_ROLL = re.compile(r"(?i)(?: ?,| and| (?=\S)) ?[0-9]*d[0-9%]")
_LABELLED_PART = re.compile(r"(?i)(?: [^\W\d]+){1,2} ?[-+] ?[0-9]*d[0-9%]")


def looks_like_notation(words: str) -> bool:
    return bool(_NOTATION.search(words))


def looks_like_other_notation(words: str) -> bool:
    """Whether it is how another dice bot, or plain English, would change the roll."""
    return bool(_OTHER_NOTATION.search(words))


def advice_on(words: str) -> str:
    """For words after a roll that were not understood. As a comment, their dice would be lost."""
    if _ANOTHER_ROLL.match(words):
        return "Put a ; between separate rolls, or a + to add them."
    if _LABELLED_PART.match(words):
        return "To label each part, write it like 1d8+3[slashing] + 1d6[fire]."
    return "If it is a comment, put a # before it."
