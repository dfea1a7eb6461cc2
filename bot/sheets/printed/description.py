"""The text around a stat block: names above it, and paragraphs under it."""

import re

from bot.rules.games.earthblood.notation.phrases import SIZE
from bot.sheets.markup import unwrapped
from bot.sheets.printed.entries import ABILITY_HEADING, Entry

_TYPES = (
    "aberration|animal|beast|construct|dragon|elemental|fey|giant|humanoid|magical|monstrous"
    "|ooze|outsider|plant|undead|vermin|shapechanger|deathless"
)
_ALIGNMENT = (
    r"(?:(?:always|usually|often) )?(?:[lnc][gne]|n|any(?: alignment)?)(?: \([^()]{1,30}\))?"
)
SIZE_AND_TYPE = re.compile(
    rf"(?i)(?:{_ALIGNMENT} (?:{SIZE}) |(?:{_ALIGNMENT} )?(?:{SIZE})(?:-sized?)? (?:{_TYPES})\b)"
)
SIZE_AND_TYPE_IN_NAME = re.compile(rf"(?i),? (?:{SIZE}) (?:{_TYPES})\b.*")


def is_title(line: str) -> bool:
    """Whether a line could be a name, rather than a sentence or an entry."""
    return 0 < len(line) <= 80 and line[-1] not in ".:;," and ":" not in line


def as_name(title: str) -> str:
    """Books print names in capitals."""
    return " ".join(word.capitalize() for word in title.split()) if title.isupper() else title


def paragraphs(lines: list[str], field: str = "description") -> list[Entry]:
    """A blank line or an ability's heading, such as `Poison (Ex)`, starts a paragraph."""
    groups: list[list[str]] = [[]]
    for line in lines:
        if not line or ABILITY_HEADING.match(line) or re.match(r"[A-Z][A-Za-z -]{2,25}: ", line):
            groups.append([])
        if line:
            groups[-1].append(line)
    return [Entry(field, "", unwrapped(group)) for group in groups if group]
