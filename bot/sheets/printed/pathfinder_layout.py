"""Pathfinder's layout, which the last 3.5 books share: labels that run on within lines."""

import re
from collections.abc import Iterator

from bot.sheets.markup import unwrapped
from bot.sheets.printed.description import SIZE_AND_TYPE, as_name, is_title, paragraphs
from bot.sheets.printed.entries import ABILITY_HEADING, Entry

_BONUS = r"[+-] ?\d"
_SIX_SCORES = r"str:?\s?(?:[\d,-]|ø)\d{0,2}(?:\s?\([^()]{0,60}\))?[^\n]{0,20}\s?dex\b"

# Each label with its field, what must follow it, and whether it may stand in the middle of a line.
_LABELS = (
    ("init(?:iative)?", "initiative", r"[+-]? ?\d", True),
    ("senses", "senses", "", True),
    ("al", "note", "[lnc][gne]?\\b", True),
    ("ac|armou?r class", "ac", r"-?\d", True),
    ("hp|hit points", "hp", r"\d", True),
    ("saves|sv|(?=fort)", "saves", rf"fort(?:itude)?[:.]?\s?(?:{_BONUS}|\d|-)", True),
    ("defensive abilities|weakness(?:es)?", "qualities", "", True),
    ("dr", "dr", r"\d", True),
    ("immune|immunities", "immune", "", True),
    ("resist(?:ances?)?", "resist", r"[a-z, \n]{3,50}\d", True),
    ("(?=vulnerab)", "qualities", "vulnerab", False),
    (
        "sr|speed|spd|(?:space|face)/reach|space|reach|cmb|cmd|grp",
        "note",
        r"[+-]?\d|-|fly|swim|burrow|climb",
        True,
    ),
    ("full (?:atk|attack)", "full_attack", r"[^;]{0,80}?[+-] ?\d", True),
    ("atk|attack", "attack", r"[^;]{0,80}?[+-] ?\d[\d/+-]{0,30} (?:melee|ranged)", True),
    ("melee", "melee", "", True),
    ("ranged", "ranged", r"[^;]{0,120}?(?:[+-] ?\d|\()", True),
    ("range", "ranged", r"[^;\n]{1,60}?[+-]\d[\d/+-]{0,30}\s\(", False),
    ("special attacks?|special actions|atk options|sa", "special_attacks", "", True),
    ("abilities|(?=str)", "scores", _SIX_SCORES, True),
    ("base atk|base attack(?: bonus)?|bab", "bab", r"[+-]? ?\d", True),
    ("skills", "skills", "", True),
    ("sq|special qualities", "qualities", "", True),
    ("aura|feats|languages?|(?:combat |other )?gear|possessions", "note", "", True),
    (
        r"(?:[a-z]{3,15} ){0,2}(?:spell-like abilities|(?:spells|extracts) (?:known|prepared))"
        "|psychic magic|environment|organization|treasure",
        "note",
        "",
        False,
    ),
    (
        r"defenses?|offenses?|(?<!base\s)statistics|ecology",
        "heading",
        r"(?-i:$|AC |Speed |Spd |Str |Env)",
        True,
    ),
    (r"(?-i:TACTICS|(?=(?:Before|During)\sCombat|Base\sStatistics))", "tactics", "", True),
    ("tactics|(?=before combat|during combat|morale|base statistics)", "tactics", "", False),
    ("special abilities|description", "description", "", False),
)
_LABEL = re.compile(
    r"(?im)(?<![^\s;])(?=[a-z])(?:"
    + "|".join(
        rf"({label})(?:\b|(?=[\d+]))(?::?\s?)(?={follows})" for label, _, follows, _ in _LABELS
    )
    + ")"
)
_REPEATABLE = ("melee", "ranged", "note", "qualities", "special_attacks", "heading")
_AFTER_SCORES = ("bab", "skills", "qualities", "note", "heading", "description")

_INIT = re.compile(rf"(?i)(?<![^\s;])init(?:iative)?:? ?(?:{_BONUS}|0)")
_AC = re.compile(r"(?i)(?:ac|armou?r class):? ?\d")
_HP = re.compile(r"(?i)\b(?:hp|hit points):? ?\d")
# A 3.5 adventure's block runs on in one paragraph, with its hit points before its Init.
_RUN_ON_HP = re.compile(r"\bHD ([^;]{1,60}?)[;,] hp (\d{1,5})[;,]")
_SCORES = re.compile(rf"(?i)\b{_SIX_SCORES}")
_TACTICS = re.compile(r"(?i)tactics$|before combat|during combat|base statistics")
_BEFORE_CR = r"(?:[ (]|(?-i:(?<=[a-z)])(?=CR)))"  # A web page's copy may have no space there.
_CR = re.compile(
    rf"(?i)(?:^|{_BEFORE_CR})"
    r"cr:? ?(?:\d{1,2}(?:/\d)?|-)\)?(?: ?/? ?mr \d{1,2})?(?= ?\(?xp\b| ?$| \(\d)"
)
_UNDER_NAME = re.compile(r"(?i)(?:xp:? ?\d|[\d,]{2,9} xp\b|source\b|cr:? ?\d|defenses?$)")
_CLASS_LINE = re.compile(r"(?i)[a-z)] \d{1,2}(?: \(|/|$)|^(?:male|female|variant|unique) ")
_HEADING_LINES = 10


def block_starts(lines: list[str]) -> Iterator[int]:
    """The line of each block's Init, or of its AC where it has none."""
    in_tactics = False  # Base Statistics repeats an Init, an AC and hit points.
    awaits_ac = False
    for n, line in enumerate(lines):
        init = _INIT.search(line)
        under_size = init and any(map(SIZE_AND_TYPE.search, lines[max(0, n - 3) : n + 1]))
        if under_size or (init and init.start() == 0 and not in_tactics):
            yield n
            in_tactics, awaits_ac = False, not _HP.search(line)
        elif _AC.match(line) and not in_tactics:
            if not awaits_ac and any(map(_HP.match, lines[n + 1 : n + 5])):
                yield n
            awaits_ac = False
        elif _TACTICS.match(line):
            in_tactics = True
        elif _SCORES.match(line):
            in_tactics = False


def heading_length(above: list[str]) -> int:
    """How many of the lines above Init are this block's, from its name down."""
    filled: list[tuple[int, str]] = []
    for n, line in enumerate(reversed(above), 1):
        if len(filled) == _HEADING_LINES or _SCORES.match(line):
            break
        if line:
            filled.append((n, line.replace("\t", " ").strip()))
    for i, (n, line) in enumerate(filled):
        if (rating := _CR.search(line)) and rating.start() <= 80:
            return n if rating.start() or i + 1 == len(filled) else filled[i + 1][0]

    size = next((i for i, (_, line) in enumerate(filled[:3]) if SIZE_AND_TYPE.match(line)), -1)
    xp = next((i for i, (_, line) in enumerate(filled[:6]) if _UNDER_NAME.match(line)), -1)
    length = filled[max(size, xp)][0] if max(size, xp) >= 0 else 0
    for n, line in filled[max(size, xp) + 1 :]:
        if not _UNDER_NAME.match(line):
            if not is_title(line) or _is_entry(line):
                break
            if not _CLASS_LINE.search(line):
                return n
        length = n
    return length


def _is_entry(line: str) -> bool:
    return bool(re.match(r"(?i)(?:feats|skills|languages|sq|base atk|treasure|melee) ", line))


def read_block(heading: list[str], body: list[str]) -> tuple[str, list[Entry]]:
    """A block's name and entries. Its first line of `body` may hold the heading too."""
    text = "\n".join(line.replace("\t", " ").strip() for line in body)
    if (init := _INIT.search(text, 0, len(body[0]))) and init.start():
        heading, text = [*heading, text[: init.start()]], text[init.start() :]
    name, entries = _heading([line.replace("\t", " ").strip() for line in heading if line])
    if run_on := _RUN_ON_HP.search(" ".join(heading)[-300:]):
        entries += [Entry("hit_dice", "HD", run_on[1]), Entry("hp", "hp", run_on[2])]

    labels = list(_labels(text))
    ends = [match.start() for _, match in labels[1:]] + [len(text)]
    for (field, match), end in zip(labels, ends, strict=False):
        label = match[0].strip(": \n")
        lines = text[match.end() : end].strip().split("\n")
        if field not in ("heading", "tactics", "description"):
            length = _entry_length(lines, last=end == len(text))
            label = label or {"saves": "Saves", "scores": "Abilities"}.get(field, "")
            entries.append(Entry(field, label, unwrapped(filter(None, lines[:length]))))
            lines = lines[length:]
        entries += paragraphs(lines)
    return name, entries


def _entry_length(lines: list[str], last: bool) -> int:
    """An entry runs to the next label, unless a description begins first."""
    for n, line in enumerate(lines[1:], 1):
        is_sentence = bool(re.match(r"(?:An?|The|This|These) [a-z]", line))
        if ABILITY_HEADING.match(line) or is_sentence or (last and not line):
            return n
    return len(lines)


def _labels(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The words that are labels where they stand, with their fields."""
    capitalized = text[:1].isupper()
    has_statistics = re.search(r"(?im)^statistics$|(?<!base\s)statistics str\b", text)
    seen: set[str] = set()
    in_tactics = False
    previous = 0
    for match in _LABEL.finditer(text):
        assert match.lastindex
        _, field, _, may_run_on = _LABELS[match.lastindex - 1]
        start = match.start()
        opens_line = text[max(0, start - 1) : start] in ("", "\n")
        if capitalized and text[start].islower() and field != "hp":
            continue
        if not opens_line:
            before = text[max(previous, start - 200) : start]
            in_brackets = before.rfind("(") > before.rfind(")")
            # Capitals or a semicolon tell a label from the same word in a list.
            unmarked = not text[:1].isupper() and not before.rstrip().endswith(";")
            too_late = "scores" in seen and field not in _AFTER_SCORES
            if not may_run_on or in_brackets or unmarked or too_late:
                continue
        if field in seen and field not in _REPEATABLE:
            continue
        if in_tactics:
            is_statistics = match[0].lower().startswith("statistics")
            if not (is_statistics or (field == "scores" and opens_line and not has_statistics)):
                continue
        in_tactics = field == "tactics" and "scores" not in seen
        seen.add(field)
        previous = start
        yield field, match
        if field == "description":
            return


def _heading(lines: list[str]) -> tuple[str, list[Entry]]:
    text = "\n".join(lines)
    size = None
    for match in SIZE_AND_TYPE.finditer(text):
        if match.start() and text[match.start() - 1].isspace():
            size = match
    if size is None and SIZE_AND_TYPE.match(text) and len(lines) == 1:
        return "", []
    above = text[: size.start()] if size else text
    name = re.split(rf"(?i)\n|: |{_BEFORE_CR}cr:? ?[\d-]| xp:? ?\d", above, maxsplit=1)[0]
    rest = re.sub(r"(?im)^defenses?$", "", above[len(name) :]).split("\n")
    entries = [Entry("note", "", line) for line in rest]
    if size:
        entries.append(Entry("size", "Type", text[size.start() :]))
    return "" if _UNDER_NAME.match(name) else as_name(name.strip()), entries
