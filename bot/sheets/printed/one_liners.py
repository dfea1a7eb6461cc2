"""A foe that is all on one line, or several of them in a paragraph, as the lines of a block."""

import re

from bot.sheets.markup import Heading
from bot.sheets.printed import labels
from bot.sheets.printed.draft import ABILITY_HEADING
from bot.sheets.printed.tables import HIT_POINTS_LAST
from bot.sheets.printed.titles import SIZE_AND_TYPE

NUMBER = re.compile(r"[\s(](?:AC|HP|hp|HD|Init|Initiative|Hit Points|Armou?r Class):? ?[+-]?\d")
_NEXT_FOE = re.compile(
    r"(?<=\.) (?=[A-Z][\w' -]{1,40}(?: ?\([^()]{1,30}\))?[:,]? \(?(?:AC|HP):? \d)"
)
_NAME_FIRST = re.compile(
    r"([A-Z][\w' -]{1,40}(?: \([^()]{1,60}\))?): (?=Init [+-]\d+;|(?:AC|HP):? \d[^|]{0,30}\| )"
)
_RATING = re.compile(r"[,;] (?=(?:XP|CR):? \d)")


def named(line: str) -> list[str]:
    """`Reed Wolf (CR 1): AC 13 | HP 11` as a name, and the rest under it."""
    found = _NAME_FIRST.match(line)
    is_a_name = found and not (labels.opening(line, "") or labels.is_section(found[1]))
    if not found or not is_a_name or isinstance(line, Heading) or ABILITY_HEADING.match(line):
        return [line]
    return ["", Heading(found[1]), line[found.end() :]]


def unfolded(line: str) -> list[str]:
    if not re.search(r"\bAC:? ?\d", line):
        line = re.sub(r"\b(\d\d?) ?AC\b", r"AC \1", line) if "AC" in line else line
    if HIT_POINTS_LAST.fullmatch(line) or (re.search(r"\bAC:? \d", line) and _lacks_hp(line)):
        line = HIT_POINTS_LAST.sub(r"HP \1", line, count=1)
    foes = _NEXT_FOE.split(line) if len(re.findall(r"\b(?:HP|hp):? \d", line[:2_000])) > 1 else []
    return [part for each in foes for part in ("", *_one(each))] if foes[1:] else _one(line)


def _lacks_hp(line: str) -> bool:
    """Whether it gives no hit points after their label, and is not a power's own numbers."""
    is_bare = not re.search(r"(?i)\b(?:hp|hit points|hd|hit dice):? \d", line)
    return is_bare and not ABILITY_HEADING.match(line) and len(line) < 300 and line[-1] != "."


def _one(line: str) -> list[str]:
    """A block that runs on from its name, as that name, its size and its numbers."""
    numbers = NUMBER.search(line, 0, 300)
    if not numbers or ABILITY_HEADING.match(line) or labels.opening(line, ""):
        return [line]
    if "(" not in line.partition(")")[0] and line.find(")") > numbers.start():
        return [line]  # It ends a bracket that the line above opened.
    head, rest = line[: numbers.start()], line[numbers.start() + 1 :]
    size = SIZE_AND_TYPE.search(head)
    if size:
        head, rest = head[: size.start()], line[size.start() :]
    elif len(NUMBER.findall(line)) < 2 or len(head) > 80 or re.search(r"^\(|\.|\b[a-z]+$", head):
        return [line]
    elif numbers[0][0] == "(":
        rest = rest.replace(")", ";", 1)
    name, _, more = head.removesuffix(". ").partition(": ")
    if labels.is_section(name) or name.endswith(("XP", "CR")):
        name, more = more if labels.is_section(name) else head, ""
    name, *rating = _RATING.split(name, maxsplit=1)
    about = [f"Type: {more.strip()}" if more.strip() else "", *rating]
    return [part for part in (name and Heading(name.strip(" :;,-")), *about, rest) if part]
