"""The labels of a d20 creature's values, and finding them in a line of text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

import data
from bot.rules.state.model import Model
from bot.sheets.printed.foe import SAVES, SCORES
from bot.sheets.rows import header_key


class _Table(Model):
    run_on: str
    section_words: str
    display: str
    fields: dict[str, str]


def _keys(spellings: str) -> frozenset[str]:
    return frozenset(map(header_key, spellings.split(",")))


_TABLE = data.load("labels", _Table)
FIELDS = {key: field for field, spellings in _TABLE.fields.items() for key in _keys(spellings)}
DISPLAY = _keys(_TABLE.display)
ATTACK_FIELDS = ("melee", "ranged", "attack", "full_attack")
_RUN_ON = _keys(_TABLE.run_on)
_SECTION_WORDS = frozenset(_TABLE.section_words.split())

_LONGEST_BLOCK = 20_000  # Characters, of one that is all on one line.
_NUMBER = r"[+-]? ?\d"
_SCORE = r"(?:\d|-(?!\w)|,|ø)"
_BONUS = r"[^;]{0,120}?(?:[+-] ?\d|\()"
# What must follow a label that has no colon, by its key or else by its field.
_FOLLOWS = {
    key: re.compile(rf"(?i)\.?\s?(?:{follows})")
    for keys, follows in {
        "name size level damage notes description aside modifier flat": "(?!)",
        "type class race source sources weak regeneration fast_healing": "(?!)",
        "initiative bab ac hp touch flat_footed dr": _NUMBER,
        "fort ref will": rf"{_NUMBER}|-(?!\w)",
        "hit_dice": r"(?:\d{1,3}|1/\d ?)d\d",
        "saves": r"(?:fort|ref|will|str|dex|con|int|wis|cha)[a-z]{0,9}[:.]? ?[+\d-]",
        " ".join(SCORES): rf"{_SCORE}|dex|[+-]\d\d?[ ,|]{{1,3}}(?:dex|con|int|wis|cha)\b",
        "scores": r"str",
        "attack": r"[^;]{0,80}?[+-] ?\d[\d/+-]{0,30} (?:melee|ranged|\(\d+d|to hit)",
        "full_attack melee ranged": rf"(?!(?:weapon|spell|or ranged|roll)\b){_BONUS}",
        "resist": r"[a-z, ]{3,50}\d",
        "resistances damageresistances": "",
        "al": r"[lnc][gne]?\b",
        "sr speed spd space reach spacereach facereach cmb cmd grp grapple cr xp challenge": (
            rf"{_NUMBER}|-|fly|swim|burrow|climb|walk"
        ),
    }.items()
    for key in keys.split()
}
_WORDS = re.compile(r"[A-Za-z][A-Za-z1]{0,15}(?:(?:\.? ?/ ?|[ -]| \()[A-Za-z]{1,15}\)?){0,3}")
_START = re.compile(r"\A\W{0,4}(?=[A-Za-z])|(?<=; )(?=[a-z])|(?<=[\s;)])(?=[A-Z]|hp\b)")
_MARK = re.compile(r"\.? ?::? ?\t?|\t| = ")
# Labels that are too various to list.
_SPELLS = re.compile(
    r"(?i)(?:[a-z]{3,15} ){1,2}"
    r"(?:spell-like abilit(?:y|ies)|(?:spells|extracts) (?:known|prepared))"
)
_RANGE = re.compile(r"Range(?= [^;]{1,60}?[+-]\d[\d/+-]{0,30} \()")
_OTHER_STATISTICS = re.compile(r"(?i)(?:base|[a-z]{3,10}ing) statistics\b")
_SECTION = re.compile(r"(?i)(?:defenses?|offenses?|statistics|ecology)(?= (?:AC|Sp|Str|Env))")
_TACTICS = re.compile(r"TACTICS\b|(?:Before|During) Combat\b")
UNKNOWN = re.compile(r"([A-Z][A-Za-z' /-]{1,30}):(?:\s|$)")


class Label(NamedTuple):
    field: str
    name: str  # As the page has it.
    start: int
    end: int  # Where its value begins.
    marked: bool = False  # By a colon, or by the edge of a table's cell.


def is_section(line: str) -> bool:
    """Whether it is a heading such as Defense, or Stat Block (D&D 5e)."""
    words = re.findall(r"[^\W\d_]+", line.lower()) if len(line) <= 50 else []
    is_worded = any(len(word) > 3 for word in words) or {"hp", "ac"} <= set(words)
    return is_worded and _SECTION_WORDS.issuperset(words) and not re.search(r"[:\t] ?\S", line)


def opening(line: str, after: str) -> Label | None:
    """The label with which a line opens. Its value may be on the line `after`."""
    start = _START.match(line)
    if start is None:
        return None
    if label := _label_at(line, start.end(), after):
        return label
    if found := _SPELLS.match(line):
        return Label("note", found[0], 0, found.end())
    if found := _RANGE.match(line):
        return Label("ranged", found[0], 0, found.end())
    if (found := UNKNOWN.match(line)) and (field := _misspelt(header_key(found[1]))):
        return Label(field, found[1], 0, found.end(), marked=True)
    return None


def later(line: str, start: int, after: str) -> Iterator[Label]:
    """The labels that run on in a line from there, outside any brackets."""
    done = start
    for word in _START.finditer(line, start, _LONGEST_BLOCK):
        at = word.end()
        if at < done or line.rfind("(", max(start, at - 200), at) > line.rfind(")", start, at):
            continue
        label = _label_at(line, at, after)
        if label and (
            label.marked or label.field in _DIVIDERS or header_key(label.name) in _RUN_ON
        ):
            done = label.end
            yield label


_DIVIDERS = ("section", "tactics", "other statistics")


def _label_at(line: str, at: int, after: str) -> Label | None:
    for field, pattern in zip(_DIVIDERS, (_SECTION, _TACTICS, _OTHER_STATISTICS), strict=True):
        if found := pattern.match(line, at):
            return Label(field, found[0], at, found.end())
    words = _WORDS.match(line, at)
    for name, key in _readings(words[0] if words else ""):
        field, end = FIELDS[key], at + len(name)
        if name == "Title":  # A lord's, where a note's own is in lower case.
            return None
        if mark := _MARK.match(line, end):
            return Label(field, name, at, mark.end(), marked=True)
        follows = _FOLLOWS.get(key) or _FOLLOWS.get(field)
        rest = f"{line[end : end + 150]} {after[:150]}"
        if rest[0] in " .+-0123456789" and (not follows or follows.match(rest.lstrip())):
            return Label(field, name, at, end)
    return None


@lru_cache(maxsize=4096)
def _readings(words: str) -> list[tuple[str, str]]:
    """Each label with which the words open, the longest first, and its key."""
    ends = [word.end() for word in re.finditer(r"pf1e|[A-Za-z]+\)?", words)]
    names = (words[:end] for end in reversed(ends))
    return [(name, key) for name in names if (key := header_key(name)) in FIELDS]


@lru_cache(maxsize=1024)
def _misspelt(key: str) -> str | None:
    nearest = extractOne(key, list(FIELDS), scorer=OSA.distance, score_cutoff=1)
    return FIELDS[nearest[0]] if nearest and len(key) >= 10 else None


# The values that are read together, from the text of all their labels.
GROUPS: dict[str, str] = {
    **dict.fromkeys(("touch", "flat_footed"), "ac"),
    **dict.fromkeys(SAVES, "saves"),
    **dict.fromkeys(SCORES, "scores"),
}
