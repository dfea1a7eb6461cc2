"""Notation that may not mean what its writer thinks, and how to write that meaning here."""

import re
from collections.abc import Iterable

from bot.text.cleaning import plain
from bot.text.names import exact

_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_SIGNED_DIE = re.compile(r"^([-+]) ?1? ?(d ?(?:20|100|%))((?: ?[-+] ?[0-9]+)*)(?: |$)")
_EXPLODES_ON = re.compile(r"(?<![a-z])[0-9]*d([0-9]+) ?(!!?|e) ?([0-9]+)")
_TIMES_LAST = re.compile(
    r"^([-+*/() 0-9dkhl!]*d[-+*/() 0-9dkhl!]*?)( ?)x ?([0-9]{1,2})(?: [^\W\d]|$)"
)


def tips(text: str, macros: Iterable[str] = ()) -> list[str]:
    """For text that has parsed as a roll."""
    dice = re.split(r"(?<![0-9])#|(?<= )!(?= ?[^\W\d])", plain(text))[0].strip()
    found = []
    if re.fullmatch("[-+] ?[0-9]+", dice):
        found.append(f"That rolls no dice. For a d20 with it, write d20{dice}")
    elif dice.isdecimal() and int(dice) in _USUAL_DICE:
        found.append(f"That rolls no dice. For a die, write d{dice}")
    words, names = dice.split(), {name: name for name in macros}
    if len(words) == 2 and all(exact(word, names) for word in words):
        found.append(f"{words[1]} is only a label there. To roll both, write {'; '.join(words)}")
    if signed := _SIGNED_DIE.match(dice):
        sign, die, bonus = signed.groups()
        edge = "advantage" if sign == "+" else "disadvantage"
        found.append(f"For {edge}, write {die}{bonus} {edge[:3]}")
    if exploding := _EXPLODES_ON.search(dice):
        sides, how, face = exploding.groups()
        if 1 < int(face) < int(sides):
            sign = how.replace("e", "!")
            found.append(f"Only a {face} explodes. For {face} or more, write {sign}>={face}")
    if times := _TIMES_LAST.match(dice):
        roll, gap, count = times.groups()
        is_sum = bool(re.search("[-+]", re.sub(r"\(.*\)", "", roll)))
        if gap or is_sum:
            found.append(f"To repeat it, write {count}x {roll}")
        if is_sum:
            found.append(f"To multiply it all, write ({roll})*{count}")
    return found
