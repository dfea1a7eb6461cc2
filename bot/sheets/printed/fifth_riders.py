"""What else a hit does in the fifth edition, as an ability's phrases.

A sentence is read only if nothing is left of it but small words, once its save, its damage, its
conditions and its duration are taken out.
"""

import re
from typing import NamedTuple

from bot.sheets.printed.fifth_edition import SAVES, SCORE
from bot.sheets.printed.power_numbers import TABLE
from bot.sheets.printed.worded_attacks import DAMAGE

_SAVE = re.compile(rf"dc ?(\d\d?) {SCORE}|{SCORE}(?: sav[a-z ]{{1,9}})?[: (]{{1,3}}dc ?(\d\d?)")
_CONDITION = re.compile(rf"\b({'|'.join(TABLE.fifth_conditions)})\b")
_DURATIONS = {
    r"for (\d\d?|\dd\d) (round|minute|hour)s?": r"\1 \2s",
    r"until the end of (?:its|the target's|their) next turn": "until end of next turn",
    r"until the (?:start|end) of [a-z' ]{1,30} next turn": "1 round",
}
# Limits that are left to the table, and what Earthblood has its own rule for.
_ASIDES = re.compile(
    r"escape dc \d+|\b[a-z]+ or smaller|other than [a-z ]{1,30}|(?:up to )?\d+ (?:feet|ft)"
    r"(?: straight)?(?: away| back| toward)?(?: from)?(?: the [a-z]+)?"
)
_SMALL = frozenset(TABLE.small_words.split())
_REPEATS = re.compile(r"repeats? the sav")
_OF_A_GRAPPLE = re.compile(r"until (?:this|the) grapple ends|while grappled")


class Rider(NamedTuple):
    name: str
    phrases: str
    unread: str  # The sentences after it.


def read(text: str) -> Rider | None:
    """`text` is in lower case."""
    text = re.sub(r"\. (?=failure|success)", ", ", text.replace("ft.", "ft"))
    first, *others = text.split(". ")
    saves, harms = _SAVE.findall(first), DAMAGE.findall(_SAVE.sub("", first))
    named = list(dict.fromkeys(_CONDITION.findall(first)))
    left = _CONDITION.sub("", DAMAGE.sub("", _SAVE.sub("", first)))
    durations = []
    for pattern, phrase in _DURATIONS.items():
        durations += [each.expand(phrase) for each in re.finditer(pattern, left)]
        left = re.sub(pattern, "", left)
    is_plain = _SMALL.issuperset(re.findall(r"\w+", _ASIDES.sub("", left)))
    if not is_plain or saves[1:] or durations[1:] or not (named or (harms and saves)):
        return None
    lasting = {*named} - {"prone", "grappled", "restrained", "pushed", "pulled"}
    if bool(lasting) != bool(durations) and not (durations and "restrained" in named):
        return None
    if "grappled" in named:  # That is how it is restrained.
        named = [each for each in named if each != "restrained"]
    phrases = [TABLE.fifth_conditions[each] for each in named] + durations
    for one, other, kind in harms:
        dice = (one or other).replace(" ", "")
        phrases.append(f"{dice} {kind.replace('poison', '') or 'damage'}")
    for dc, score, later_score, later_dc in saves:
        result = "halves" if "half" in first else "negates"
        phrases.append(f"{SAVES[score or later_score]} dc {dc or later_dc} {result}")
        phrases += ["save ends"] * bool(lasting and any(map(_REPEATS.search, others)))
    unread = (e for e in others if not (_REPEATS.search(e) or _OF_A_GRAPPLE.match(e)))
    is_poison = "poison" in first
    name = "poison" if is_poison else named[0] if named else harms[0][2] or "damage"
    return Rider(name, ", ".join(phrases), ". ".join(unread))
