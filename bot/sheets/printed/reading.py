"""All the foes in a paste or a file, whatever its form."""

from collections import Counter
from dataclasses import replace

from bot.sheets.printed.blocks import read_blocks
from bot.sheets.printed.columns import D20_HEADERS, read_row
from bot.sheets.printed.foe import LeftOut, PrintedFoe, Reading
from bot.sheets.printed.rows import Row, find_rows, open_source
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.refusal import Refusal
from bot.text.wording import shorten


def read_foes(source: str | bytes) -> Reading:
    """Stat blocks or rows. This blocks, for seconds on a large file, so run it in a thread."""
    opened = open_source(source)
    rows = find_rows(opened, D20_HEADERS)
    results: list[PrintedFoe | LeftOut] = []
    if rows is not None:
        results = [_from_row(row) if isinstance(row, Row) else row for row in rows]
    elif isinstance(opened, str):
        results = read_blocks(opened)

    foes = [each for each in results if isinstance(each, PrintedFoe)]
    left_out = [each for each in results if isinstance(each, LeftOut)]
    if foes:
        names = told_apart([foe.name for foe in foes])
        named = (replace(foe, name=name) for foe, name in zip(foes, names, strict=True))
        return Reading(tuple(named), tuple(left_out))
    if left_out:
        raise Refusal(f"I found no foe that I can use. {left_out[0].where}: {left_out[0].cause}")
    if rows is not None:
        raise Refusal("I found no foe: there are no rows to read.")
    raise Refusal(
        "I found no foe in that. A stat block needs its Hit Dice line (3.5) or its Init, AC and "
        "hp lines (Pathfinder). A spreadsheet needs a header row with Name and HP."
    )


def _from_row(row: Row) -> PrintedFoe | LeftOut:
    try:
        return read_row(row)
    except Refusal as refusal:
        return row.left_out(str(refusal))


def told_apart(names: list[str]) -> list[str]:
    """The names, where a second `Bog Imp` is `Bog Imp (2)`, unless another has that name."""
    taken = set(map(fold, names))
    copies: Counter[str] = Counter()
    distinct = []
    for name in names:
        key = fold(name)
        copies[key] += 1
        new = name
        while copies[key] > 1 and fold(new) in taken:
            if new != name:
                copies[key] += 1
            suffix = f" ({copies[key]})"
            new = shorten(name, limits.NAME - len(suffix)) + suffix
        taken.add(fold(new))
        distinct.append(new)
    return distinct
