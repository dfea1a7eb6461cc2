"""Notation that other dice bots read differently, and how to write their meaning here."""

import re

from bot.text.cleaning import plain

_SIGNED_DIE = re.compile(r"^([-+]) ?1? ?(d ?(?:20|100|%))((?: ?[-+] ?[0-9]+)*)(?: |$)")
_EXPLODES_ON = re.compile(r"(?<![a-z])[0-9]*d([0-9]+) ?(!!?|e) ?([0-9]+)")
_TIMES_LAST = re.compile(
    r"^([-+*/() 0-9dkhl!]*d[-+*/() 0-9dkhl!]*?)( ?)x ?([0-9]{1,2})(?: [^\W\d]|$)"
)


def tips(text: str) -> list[str]:
    """For text that has parsed as a roll."""
    dice = re.split(r"(?<![0-9])#|(?<= )!(?= ?[^\W\d])", plain(text))[0].strip()
    found = []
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
