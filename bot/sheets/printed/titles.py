"""The lines above a block's numbers: which of them is its name, and which gives its size."""

import re
from collections.abc import Sequence

from bot.rules.games.earthblood.notation.phrases import SIZE
from bot.sheets.markup import BOLD, Heading
from bot.sheets.printed import labels
from bot.sheets.printed.labels import Label

_TYPES = (
    "aberration|animal|beast|celestial|construct|deathless|dragon|elemental|fey|fiend|giant"
    "|humanoid|magical|monstrosity|monstrous|ooze|outsider|plant|shapechanger|swarm|undead|vermin"
)
_ALIGNMENT = (
    r"(?:(?:always|usually|often) )?(?:[lnc][gne]|n|any(?: alignment)?"
    r"|(?:lawful|neutral|chaotic)(?: good| neutral| evil)?,?)(?: \([^()]{1,30}\))?"
)
SIZE_AND_TYPE = re.compile(
    rf"(?i)\b(?:{_ALIGNMENT} (?:{SIZE}) "
    rf"|(?:{_ALIGNMENT} )?(?:{SIZE})(?: or (?:{SIZE}))?(?:-sized?)?,? (?:{_TYPES})\b"
    rf"|(?:{SIZE}) [a-z]{{3,15}}(?: \([^()]{{1,30}}\))?, (?:un|any|lawful|neutral|chaotic|typical))"
)
# A web page's copy may have no space before the rating.
RATING = re.compile(
    r"(?i)(?:[ \t(\[]|(?-i:(?<=[a-z)])(?=CR)))cr:? ?(?:\d{1,2}(?:/\d)?|-)(?=$|[;,)\] /\t])"
)
_UNDER_NAME = re.compile(r"(?i)\(?(?:xp:? ?\d|[\d,]{2,9} xp\b|source\b|cr:? ?[\d-])")
_CLASS_LINE = re.compile(
    r"(?i)[a-z)] \d{1,2}(?: \(|/|$)|^(?:male|female|variant|unique|level \d+) "
)
_OF_SEVERAL = re.compile(
    r"(?i)\W*(?:encounter|room|area|chapter|session|appendix|part|scene|act|wave)\b"
    r"|.*\b(?:monsters|creatures|npcs|enemies|foes|bestiary|stat ?blocks)\b"
)
# How many there are, the rules that it is for, its type, a note's own id, or a wiki's marks.
_BESIDE_A_NAME = re.compile(
    r"(?i)^\d\d? ?x (?=\w)| x ?\d\d?$"
    r"| \((?:x? ?\d\d?x?|(?:d&d |dnd )?(?:5e|3\.5e?)|pf1e?|pathfinder|homebrew|\w+:[\w-]+)\)$"
    rf"| \((?:{_TYPES}),[^()]{{1,50}}\)$|(?: ?\[[^\[\]]{{1,40}}\]){{1,3}}$"
)
_CALLING = re.compile(r" - (?:[a-z].{0,60}|.{0,60}\b[Ll]evel \d\d?)$")  # `Hollis - lieutenant`
_WORDED = re.compile(r"[^\W\d]{2}|^[^\W\d]|[^\W\x00-\x7f]")  # Unlike `(1d4)`.
_LOOK = 12  # Filled lines, besides labelled ones, in which a name with no markup is looked for.


def is_title(line: str) -> bool:
    """Whether a line could be a name, rather than a sentence, an entry or a section's heading."""
    if not _WORDED.search(line) or labels.is_section(line) or _UNDER_NAME.match(line):
        return False
    if isinstance(line, Heading):
        return len(line) <= 120 and (line.level < BOLD or line[-1] not in ".:")
    return len(line) <= 80 and line[-1] not in ".:;," and ":" not in line


def _is_capitalized(line: str) -> bool:
    """As a name is, and a line of description or the end of a wrapped one is not."""
    words = re.findall(r"[^\W\d]{4,}", line.partition("(")[0])
    return not line[0].islower() and sum(word[0].islower() for word in words) <= 1


def find_name(lines: Sequence[str], opens: Sequence[Label | None], above: range) -> int | None:
    """Which line names a block, of those between the last block's numbers and its own."""
    titles: list[int] = []
    passed = 0
    under = BOLD + 1  # The level of the section that the numbers are in, if they are in one.
    for n in reversed(above):
        line, label = lines[n], opens[n]
        if label and label.field == "name":
            return n
        if not line or (label and not _is_named_like_a_label(line, label)):
            continue
        if passed < _LOOK and _is_rated(line) and not labels.is_section(line):
            return n
        if isinstance(line, Heading):
            if is_title(line) and (line.level < under or under >= BOLD):
                is_own = passed < 5 and line.level < BOLD and not _OF_SEVERAL.match(line)
                if line.level == BOLD and _CLASS_LINE.search(line):
                    titles.append(n)
                    continue
                return n if is_own else _best(lines, titles, otherwise=n)
            under = min(under, line.level) if labels.is_section(line) else under
        elif is_title(line) and passed < _LOOK and under >= BOLD:
            stands_apart = n == 0 or not lines[n - 1]
            if passed == len(titles) or (_is_capitalized(line) and (stands_apart or passed < 3)):
                titles.append(n)
        passed += not (labels.is_section(line) or _UNDER_NAME.match(line))
    return _best(lines, titles, otherwise=None)


def _is_rated(line: str) -> bool:
    """Whether it is a name and its CR, and not a sentence that mentions one."""
    rating = RATING.search(line)
    if not rating or not 0 < rating.start() <= 80 or line.endswith("."):
        return False
    rest = line[rating.end() :]
    return isinstance(line, Heading) or rest.startswith(";") or len(rest) < 30


def _is_named_like_a_label(line: str, label: Label) -> bool:
    """Such as a Gear Golem, or a Reach Weapon Guard."""
    is_set_apart = (isinstance(line, Heading) and line.level < BOLD) or RATING.search(line)
    return bool(is_set_apart) and not label.marked and not re.match(r" ?[\d+]", line[label.end :])


def _best(lines: Sequence[str], titles: list[int], otherwise: int | None) -> int | None:
    """The nearest title that is not a line of classes or of description."""
    named = [n for n in titles if not _CLASS_LINE.search(lines[n])]
    capitalized = [n for n in named if _is_capitalized(lines[n])]
    if capitalized or otherwise is not None:
        return next(iter(capitalized), otherwise)
    return next(iter(named or titles[-1:]), None)


def split_name(title: str) -> tuple[str, str]:
    """A title's name, without its number in a list or a book's capitals, and what follows it."""
    title = re.sub(
        r"^(?:[A-Z]?\d{1,3}(?:[a-z]?[.):]|(?:\.\d{1,2}){1,2}\.?) |[^\w\"'(]{1,4} )", "", title
    )
    title = re.sub(r"(?i)^(?:stat ?block|npc|monster|creature|character sheet) ?[:-] ", "", title)
    ending = RATING.search(title) or re.search(
        r"(?i) xp:? ?\d|[ (-]{1,3}(?:5e )?(?:stat ?block|stats|character sheet)\)?$", title
    )
    name, rest = (title[: ending.start()], title[ending.start() :]) if ending else (title, "")
    if name.count("(") > name.count(")"):  # (Human fighter 3, CR 2)
        name, rest = title[: name.rindex("(")], title[name.rindex("(") :]
    name = re.sub(r'^"([^"]*)"$', r"\1", name.strip(" \t-:;,|·"))
    if aside := _BESIDE_A_NAME.search(name) or _CALLING.search(name):
        name, rest = name.replace(aside[0], ""), f"{aside[0]} {rest}"
    first, bracket, more = name.strip(" \t-:;,|·").partition("(")
    if first.isupper():
        first = re.sub(r"[^\s-]+", lambda word: word[0].capitalize(), first)
        more = more.title() if more.isupper() else more
    return first + bracket + more, rest.strip(" \t-:;,")
