"""Finding the stat blocks in a text, in either layout."""

from collections.abc import Iterator

from bot.sheets.printed import limits, pathfinder_layout, srd_layout
from bot.sheets.printed.description import paragraphs
from bot.sheets.printed.entries import Entry, make_foe
from bot.sheets.printed.foe import LeftOut, PrintedFoe
from bot.sheets.printed.markup import plain_lines
from bot.text.refusal import Refusal
from bot.text.wording import shorten

_TABLE_OPENING = 12  # The lines after Hit Dice in which an Initiative or an AC is that table's.


def read_blocks(text: str) -> list[PrintedFoe | LeftOut]:
    """Each creature in the text, in order, or why it was left out."""
    if len(text) > limits.BLOCK_TEXT:
        raise Refusal(f"Stat blocks can come {limits.BLOCK_TEXT:,} characters at a time.")
    results: list[PrintedFoe | LeftOut] = []
    for number, (name, entries) in enumerate(_blocks(plain_lines(text)), 1):
        if number > limits.ROWS:
            raise Refusal(f"That holds more than {limits.ROWS:,} stat blocks. Send it in parts.")
        try:
            results.append(make_foe(name, entries))
        except Refusal as refusal:
            where = f"Block {number} ({shorten(name, 50)})" if name else f"Block {number}"
            results.append(LeftOut(where, str(refusal)))
    return results


def _blocks(lines: list[str]) -> Iterator[tuple[str, list[Entry]]]:
    tables = {n for n, line in enumerate(lines) if srd_layout.starts_table(line)}
    others = (
        n
        for n in pathfinder_layout.block_starts(lines)
        if tables.isdisjoint(range(n - _TABLE_OPENING, n + 1))
    )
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
