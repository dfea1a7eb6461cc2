"""Tables within a block: labels above their values, and creatures side by side."""

import re
from collections.abc import Iterator, Sequence

from bot.rules.games.earthblood.notation.phrases import SIZES
from bot.sheets.printed import labels
from bot.sheets.printed.entries import Entry
from bot.sheets.printed.specials import read_regeneration_stop
from bot.sheets.printed.titles import SIZE_AND_TYPE, split_name
from bot.sheets.rows import header_key

_CLASS_LEVELS = re.compile(r"(?i),? \(?\d{1,2}(?:st|nd|rd|th)[- ]level\b.*")


def cells(text: str) -> list[str]:
    """Some tables have an empty column between two creatures."""
    return [cell.strip() for cell in text.split("\t") if cell.strip()] or [""]


def upright(lines: Sequence[str]) -> Iterator[str]:
    """The lines, where a row of labels over a row of values has become a line for each pair."""
    turned = False
    for line, under in zip(lines, [*lines[1:], ""], strict=False):
        if turned:
            turned = False
            continue
        heads, values = cells(line), cells(under)
        is_labels = heads[1:] and all(header_key(head[:50]) in labels.FIELDS for head in heads)
        if turned := bool(is_labels) and len(values) == len(heads):
            yield from (f"{head}: {value}" for head, value in zip(heads, values, strict=True))
        else:
            yield line


def is_names(line: str, under: str) -> bool:
    """Whether a row holds the names of the columns, since their sizes or Hit Dice come next."""
    first = cells(under)[0]
    is_table = "\t" in line and "\t" in under
    return is_table and bool(SIZE_AND_TYPE.match(first) or re.match("(?i)hit dice|size", first))


def columns(title: str, names: str, entries: list[Entry]) -> list[tuple[str, list[Entry]]]:
    """The name and the entries of each creature. `names` is the row above the sizes, if any."""
    points = [cells(each.text) for each in entries if each.field in ("hit_dice", "hp")]
    are_several = points and all(re.match(r"\d.*(?:d\d|hp)|\d+$", cell) for cell in points[0])
    width = len(points[0]) if are_several else 1
    printed = cells(names) if names and len(cells(names)) == width else [title] * width
    foes = []
    for n, heading in enumerate(printed):
        own = [_cell(entry, n, width) for entry in entries] if width > 1 else list(entries)
        if (kind := SIZE_AND_TYPE.search(heading)) and kind.start() and names:
            own.insert(0, Entry("size", "Type", heading[kind.start() :]))
            heading = heading[: kind.start()]
        name, rest = split_name(f"{title}, {heading}" if heading.lower() in SIZES else heading)
        if names and _CLASS_LEVELS.search(name):
            name, rest = _CLASS_LEVELS.sub("", name), name
        foes.append((name, [Entry("note", "", rest), *own]))
    return foes


def _cell(entry: Entry, n: int, width: int) -> Entry:
    if len(own := cells(entry.text)) == width:
        return entry._replace(text=own[n])
    if entry.field == "description":
        # A DC in a shared description is one creature's, but what stops regeneration is all's.
        name, _, text = entry.text.partition(")")
        if name.lower().startswith("regeneration") and read_regeneration_stop(text.strip(": ")):
            return entry
    # There is no telling whose each cell is.
    return entry._replace(field="note" if entry.field in ("note", "description") else "doubtful")
