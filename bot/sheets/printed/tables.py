"""Tables within a block: labels above their values, and creatures side by side."""

import re
from collections.abc import Iterator, Sequence

from bot.rules.games.earthblood.notation.phrases import SIZES
from bot.sheets.markup import Heading
from bot.sheets.printed import labels
from bot.sheets.printed.draft import Entry
from bot.sheets.printed.specials import read_regeneration_stop
from bot.sheets.printed.titles import SIZE_AND_TYPE, split_name
from bot.sheets.rows import header_key
from bot.text.refusal import Refusal

SIDE_BY_SIDE = 20
_CLASS_LEVELS = re.compile(r"(?i),? \(?\d{1,2}(?:st|nd|rd|th)[- ]level\b.*")


def cells(text: str) -> list[str]:
    """Some tables have an empty column between two creatures."""
    return [cell.strip() for cell in text.split("\t") if cell.strip()] or [""]


def upright(lines: Sequence[str]) -> Iterator[str]:
    """The lines, where each row under a header of labels, or of weapons, has its own labels."""
    heads: list[str] = []
    for line, under in zip(lines, [*lines[1:], ""], strict=False):
        row = cells(line)
        if heads[1:] and len(row) == len(heads):
            yield from _labelled(heads, row)
            heads = heads if _weapon_columns(heads) else []
            continue
        is_header = row[1:] and (_weapon_columns(row) or all(map(_field, row)))
        heads = row if is_header and len(cells(under)) == len(row) else []
        if not heads:
            yield line


def _field(cell: str) -> str | None:
    return labels.FIELDS.get(header_key(cell[:50]))


def _weapon_columns(heads: list[str]) -> tuple[int, int] | None:
    """Where the bonus and the damage are, in a table with a weapon's name first."""
    bonus = [n for n, head in enumerate(heads) if n and re.search("(?i)att|atk|hit|bonus", head)]
    damage = [n for n, head in enumerate(heads) if re.match("(?i)damage|dmg", head)]
    is_of_weapons = re.match("(?i)weapon|attack|name|action", heads[0])
    return (bonus[0], damage[0]) if is_of_weapons and bonus and damage else None


def _labelled(heads: list[str], row: list[str]) -> list[str]:
    if where := _weapon_columns(heads):
        given = [(head.lower(), cell) for head, cell in zip(heads, row, strict=True) if cell != "-"]
        kind = "ranged " * any("ranged" in cell.lower() for _, cell in given)
        more = "".join(f"/{cell}" for head, cell in given if "crit" in head)
        more += "".join(f", {cell}" for head, cell in given if re.match("special|effect", head))
        return ["", f"{row[0]}: {kind}{row[where[0]]} to hit, {row[where[1]]}{more}"]
    return [f"{head}: {value}" for head, value in zip(heads, row, strict=True)]


def between_bars(line: str) -> list[str]:
    """`AC 15 | HP 22` as two lines."""
    first, *others = re.split(r" ?[|·•] ", line) if len(line) < 1_000 else [line]
    if not any(labels.opening(other, "") for other in others) or isinstance(line, Heading):
        return [line]
    return [first, *(part for other in others for part in ("", other))]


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
    if width > SIDE_BY_SIDE:
        raise Refusal(f"A table can have at most {SIDE_BY_SIDE} creatures side by side.")
    printed = cells(names) if names and len(cells(names)) == width else [title] * width
    sized = any(each.field == "size" for each in entries) or isinstance(title, Heading)
    foes = []
    for n, heading in enumerate(printed):
        own = [_cell(entry, n, width) for entry in entries] if width > 1 else list(entries)
        kind = SIZE_AND_TYPE.search(heading)
        if kind and kind.start() > 2 and (names or not sized or heading[kind.start() - 1] == "("):
            name = heading[: kind.start()].removesuffix("(")
            own.insert(0, Entry("size", "Type", heading[len(name) :]))
            heading = name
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
