"""A block's lines as labelled values, and the paragraphs between and under them.

Every layout is read by one grammar. A label opens a line or runs on within one, and its value goes
on until the next label, heading or paragraph.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.sheets.markup import Heading, unwrapped
from bot.sheets.printed import labels, worded_attacks
from bot.sheets.printed.draft import ABILITY_HEADING, Entry
from bot.sheets.printed.foe import SCORES
from bot.sheets.printed.labels import ATTACK_FIELDS, GROUPS, Label
from bot.sheets.printed.totals import SCORE_NAMES

_LISTS = (*ATTACK_FIELDS, "note", "qualities", "special_attacks", "immune", "resist", "vulnerable")
_SHORT = ("hp", "ac", "initiative", "hit_dice", "bab", "level", "size", "name", "reach")
_NUMBERS = (*_SHORT, "speed", "saves", "scores", "senses", "skills")
_OF_THE_SAME_ATTACK = re.compile(r"(?:Hit|On [Hh]it|Failure|Success): ")
_NAMELESS_ATTACK = re.compile(r"(?i)(?:melee|ranged)[a-z ]{1,20}attack(?: roll)?:")
_AFTER_SCORES = ("bab", "skills", "qualities", "note", "section")
_NARROWEST = 30  # Characters in a column of a book.
_SENTENCE = re.compile(r"(?:An?|The|This|These) [a-z]")
_TRAIT = re.compile(r"[A-Z][\w'-]*(?: [\w'-]+){0,4}(?: \([^()]{1,50}\))?[.:] \S")
_TRAITS_NAME = re.compile(
    r"[A-Z][\w'-]*(?: (?:[A-Z][\w'-]*|of|the)){0,3}(?: \([^()]{1,50}\))?[.:]?"
)
_UNFINISHED = re.compile(r"(?:[,;/+]|\w-|\b(?:and|or|plus)|\([^()]*)$")
_PART_OF_A_GROUP = re.compile(
    rf"(?i)[\t+\d-]|(?:{'|'.join([*SCORES, *SCORE_NAMES])}|score|mod|modifier|save|base)s?\b"
)
# Sections that hold a block's numbers, and those whose attacks are not its turn's.
_OF_NUMBERS = re.compile(r"(?i)defen[sc]e|offen[sc]e|stat|scores|attributes|sav")
_ASIDE = re.compile(r"(?i)legendary|lair|reactions|bonus")


@dataclass
class _Value:
    field: str
    label: str
    lines: list[str]
    marked: bool = False


def read(lines: Sequence[str], opens: Sequence[Label | None]) -> list[Entry]:
    """`opens` has the label with which each line opens."""
    reader = _Reader(capitalized=any(o and o.name[0].isupper() for o in opens))
    for line, label, after in zip(lines, opens, [*lines[1:], ""], strict=True):
        reader.take(line, label, after)
    return [
        Entry(
            each.field.replace("tactics", "note"), each.label, unwrapped(filter(None, each.lines))
        )
        for each in reader.values
        if each.field not in ("name", "section")
    ]


class _Reader:
    def __init__(self, capitalized: bool) -> None:
        self.capitalized = capitalized  # Then a label in lower case is a wrapped line's first word.
        self.values: list[_Value] = []
        self.open: _Value | None = None
        self.filled: dict[str, _Value] = {}  # By field.
        self.seen: set[str] = set()
        self.after_gap = False
        self.in_prose = False  # Where only a colon makes a label.
        self.in_other_statistics = False  # They repeat the labels, with other numbers.
        self.paragraphs = "description"

    def take(self, line: str, label: Label | None, after: str) -> None:
        if not line:
            self.after_gap, self.in_other_statistics = True, False
            return
        if label and not ABILITY_HEADING.match(line) and self._admits(label, line):
            self._begin(label)
            self._run_on(line, label, after)
        elif labels.is_section(line) and not self._awaits_more(line):
            self._section(line)
        elif self.open and _is_named_above(self.open, line):
            self.open.lines = [f"{self.open.lines[0].rstrip('.:')}.", line]
        elif self.open and self._goes_on(self.open, line):
            self._run_on(line, None, after)
        elif self.open and self._is_a_name(self.open) and not isinstance(line, Heading):
            self.open.lines = [f"{self.open.lines[0].rstrip('.:')}.", line]
        else:
            is_tactics = self.open and self.open.field == "tactics" and not self.after_gap
            self.open = _Value("tactics" if is_tactics else self.paragraphs, "", [line])
            self.values.append(self.open)
        self.after_gap = False

    def _is_a_name(self, value: _Value) -> bool:
        """A heading over a paragraph, such as Bite."""
        return not value.label and len(value.lines) == 1 and isinstance(value.lines[0], Heading)

    def _section(self, line: str) -> None:
        self.open, self.in_other_statistics = None, False
        self.paragraphs = "note" if _ASIDE.search(line) else "description"
        if _ASIDE.search(line):
            self.values.append(_Value("note", "", [line]))
        self.in_prose = "ac" in self.filled and bool(
            re.match(r"(?i)special abilities|description|combat$|actions|traits", line)
            or (self.in_prose and not _OF_NUMBERS.search(line))
        )

    def _awaits_more(self, line: str) -> bool:
        """A wrapped value may end in a word such as Attack."""
        is_plain = not (isinstance(line, Heading) or line.isupper() or self.after_gap)
        return is_plain and bool(self.open) and (line[0].islower() or line == "Attack")

    def _admits(self, label: Label, line: str) -> bool:
        if self.in_other_statistics:
            return label.field == "section" or (label.field == "str" and label.start == 0)
        if label.field in SCORES and self.open and self.open.field == "saves":
            return not re.match(r" ?[+-]\d", line[label.end :])  # The fifth edition's `Dex: +4`.
        if not label.marked:
            is_lower = self.capitalized and label.name[0].islower() and label.field != "hp"
            if is_lower or self.in_prose:
                return False
        key = label.name.lower() if label.field in _LISTS else label.field
        if key in self.seen and label.field in ("hp", "ac"):
            return label.marked and label.start == 0 and not self.in_prose  # It may disagree.
        repeats = label.field in ("melee", "ranged", "section", "tactics") and not self.in_prose
        return key not in self.seen or repeats

    def _begin(self, label: Label) -> None:
        self.seen.add(label.name.lower() if label.field in _LISTS else label.field)
        self.in_other_statistics = label.field == "other statistics"
        kind = {"other statistics": "tactics", "aside": "note"}.get(label.field, label.field)
        kind = GROUPS.get(kind, kind)
        if kind in self.filled and (label.field in GROUPS or kind in ("saves", "scores")):
            self.open = self.filled[kind]
            return
        name = {"saves": "Saves", "scores": "Abilities", "ac": "AC"}.get(kind)
        name = name if label.field in GROUPS else "" if kind == "description" else label.name
        self.open = _Value(kind, name or "", [], label.marked)
        self.values.append(self.open)
        self.filled.setdefault(kind, self.open)

    def _run_on(self, line: str, opening: Label | None, after: str) -> None:
        """Share a line between the open value and those whose labels follow in it."""
        assert self.open
        at = _value_start(opening) if opening else 0
        if not opening and self.open.field in ATTACK_FIELDS and _is_another(self.open.lines, line):
            self.open.lines.append(";")
        if self.open.field not in ("description", "notes") and not self.in_prose:
            for label in labels.later(line, opening.end if opening else 1, after):
                if self._runs_on(label, line) and self._admits(label, line):
                    self.open.lines.append(line[at : label.start].strip(" "))
                    self._begin(label)
                    at = _value_start(label)
        self.open.lines.append(line[at:].strip(" "))

    def _runs_on(self, label: Label, line: str) -> bool:
        """Whether words in the middle of a line are a label, and not an item of the open list."""
        assert self.open
        if self.open.field == "tactics":
            return label.field in ("section", "other statistics")
        if label.marked or GROUPS.get(label.field) == self.open.field:
            return label.marked and GROUPS.get(label.field) != self.open.field
        if label.field == "str" and not re.search(r"(?i)\bdex", line[label.end :][:100]):
            return False
        is_apart = line[: label.start].rstrip()[-1:] in ";"
        if self.open.marked:
            return self.open.field != "qualities" and (is_apart or self.open.field in _SHORT)
        return is_apart or "scores" not in self.filled or label.field in _AFTER_SCORES

    def _goes_on(self, value: _Value, line: str) -> bool:
        so_far = next((each for each in reversed(value.lines) if each), "")
        if self._is_a_name(value) or isinstance(line, Heading):
            return not so_far and value.field in _SHORT
        if value.field in ("ac", "saves", "scores") and _PART_OF_A_GROUP.match(line):
            return value.field != "ac" or not so_far or not line[0].isalpha()
        if not so_far and value.field in _SHORT:
            return True
        if _OF_THE_SAME_ATTACK.match(line) and not value.label:
            return True
        is_prose = value.field in ("description", "tactics") or not value.label
        starts_anew = not line[0].islower() and not _UNFINISHED.search(so_far[-200:])
        if starts_anew and (is_prose or value.field in _NUMBERS) and worded_attacks.opens(line):
            return False
        if ABILITY_HEADING.match(line) or _TRAIT.match(line) or labels.UNKNOWN.match(line):
            return False
        if is_prose and so_far.endswith(".") and _TRAITS_NAME.fullmatch(line):
            return False
        if is_prose:
            return not self.after_gap
        if _SENTENCE.match(line):
            return False
        is_wrapped = not so_far or _UNFINISHED.search(so_far[-200:]) or not line[0].isupper()
        is_list = value.field not in ("note", "speed") or "spell" in value.label.lower()
        may_be_wrapped = is_list or len(value.label) + len(so_far) >= _NARROWEST
        if is_wrapped or self.after_gap:
            return bool(is_wrapped)
        return may_be_wrapped and value.field not in (*_SHORT, "scores")


def _is_named_above(value: _Value, line: str) -> bool:
    """Whether the line is an attack or a power, whose name stands alone with no markup."""
    is_a_name = not (value.label or value.lines[1:]) and _TRAITS_NAME.fullmatch(value.lines[0])
    return bool(is_a_name and (_NAMELESS_ATTACK.match(line) or _SENTENCE.match(line)))


def _value_start(label: Label) -> int:
    """Fort and Str stay in their values, to say which number is which."""
    return label.start if label.field in GROUPS else label.end


def _is_another(lines: list[str], line: str) -> bool:
    """In a list with an attack on each line, each is an alternative."""
    is_finished = any(lines[-1:]) and not _UNFINISHED.search(lines[-1][-200:])
    return is_finished and bool(re.match(r"[A-Z][^()]{1,40} [+-]\d", line))
