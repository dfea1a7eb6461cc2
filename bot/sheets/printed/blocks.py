"""Finding the stat blocks in a text, in either layout."""

import re
from collections.abc import Iterator

from bot.sheets.printed import pathfinder_layout, srd_layout
from bot.sheets.printed.description import paragraphs
from bot.sheets.printed.entries import Entry, make_foe
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.rows import ROWS, LeftOut
from bot.text.refusal import Refusal

_TABLE_OPENING = 13
_AGE_TABLE = re.compile(r"(?i)\s?age\s{1,2}size\s{1,2}hit dice")


def read_blocks(lines: list[str]) -> Iterator[PrintedFoe | LeftOut]:
    """Each creature in the lines, in order, or why it was left out."""
    number = 0
    for number, (name, entries) in enumerate(_blocks(lines), 1):
        if number > ROWS:
            raise Refusal(f"That holds more than {ROWS:,} stat blocks. Send it in parts.")
        try:
            yield make_foe(name, entries)
        except Refusal as refusal:
            yield LeftOut.block(number, name, str(refusal))
    if any(map(_AGE_TABLE.match, lines)):
        yield LeftOut.block(
            number + 1,
            "dragons by age",
            "A table of ages gives no attack routine or damage. Paste one dragon's whole block.",
        )


def _opening(lines: list[str], start: int) -> Iterator[int]:
    """The lines of a table in which an Initiative or an AC is its own, and starts no block."""
    for n in range(start, min(start + _TABLE_OPENING, len(lines))):
        if lines[n].lower().startswith(("saves", "abilities")):
            return
        yield n


def _blocks(lines: list[str]) -> Iterator[tuple[str, list[Entry]]]:
    tables = {n for n in range(len(lines)) if srd_layout.starts_table(lines, n)}
    opening = {n for start in tables for n in _opening(lines, start)}
    others = (n for n in pathfinder_layout.block_starts(lines) if n not in opening)
    starts = sorted([*tables, *others])
    tops = []
    for previous, start in zip([-1, *starts], starts, strict=False):
        layout = srd_layout if start in tables else pathfinder_layout
        tops.append(start - layout.heading_length(lines[previous + 1 : start]))

    for top, start, end in zip(tops, starts, [*tops[1:], len(lines)], strict=False):
        heading, body = lines[top:start], lines[start:end]
        if start in tables:
            found = srd_layout.read_table(heading, body)
        else:
            found = [pathfinder_layout.read_block(heading, body)]
        introduction = paragraphs(lines[:top], "note") if top == tops[0] else []
        for name, entries in found:
            yield name, entries + introduction
