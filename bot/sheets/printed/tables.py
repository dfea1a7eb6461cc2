"""Tables within a block: labels above their values, and creatures side by side."""

import re
from collections.abc import Iterator, Sequence

from bot.rules.games.earthblood.notation.phrases import SIZES
from bot.sheets.attack_fields import are_keys, in_words, is_key
from bot.sheets.markup import Heading
from bot.sheets.printed import labels
from bot.sheets.printed.draft import Entry
from bot.sheets.printed.specials import read_regeneration_stop
from bot.sheets.printed.titles import SIZE_AND_TYPE, split_name
from bot.sheets.rows import header_key
from bot.text.refusal import Refusal

SIDE_BY_SIDE = 20
_MOST_FIELDS = 12  # Lines of one weapon.
HIT_POINTS_LAST = re.compile(r"(?i)(?<![\w/+(-])(\d{1,4}) ?(?:hp|hit points)\b")
# A weapon's row in a table that has no header.
_BARE_WEAPON = re.compile(
    r"([^\W\d][^\t:]{1,40})\t(\+\d\d?)\t(?:(\d[\d/]{0,8}(?: ?ft\.?)?)\t)?(\d\d?d\d[^\t]{0,60})"
)
_CLASS_LEVELS = re.compile(r"(?i),? \(?\d{1,2}(?:st|nd|rd|th)[- ]level\b.*")


def cells(text: str) -> list[str]:
    """Some tables have an empty column between two creatures."""
    return [cell.strip() for cell in text.split("\t") if cell.strip()] or [""]


def upright(lines: Sequence[str]) -> Iterator[str]:
    """The lines, where each row under a header of labels, or of weapons, has its own labels."""
    heads: list[str] = []
    for line, under in zip(lines, [*lines[1:], ""], strict=False):
        row = cells(line)
        if row[1:] and heads[1:] and _is_of_weapons(heads) and line.count("\t") + 1 == len(heads):
            row = line.split("\t")  # Some of its cells may be empty.
        if heads[1:] and len(row) == len(heads):
            yield from _labelled(heads, row)
            heads = heads if _is_of_weapons(heads) else []
            continue
        is_header = row[1:] and (_is_of_weapons(row) or all(map(_field, row)))
        heads = row if is_header and len(row) in (len(cells(under)), under.count("\t") + 1) else []
        heads = heads if len(cells(under)) == len(row) or _is_of_weapons(row) else []
        if weapon := _BARE_WEAPON.fullmatch(line):
            keys = ("bonus", "range", "damage")
            yield from _labelled(["weapon", *keys], list(weapon.groups("")))
        elif not heads:
            yield line


def _field(cell: str) -> str | None:
    return labels.FIELDS.get(header_key(cell[:50]))


def _is_of_weapons(heads: list[str]) -> bool:
    return bool(re.match("(?i)weapon|attack|name|action", heads[0])) and are_keys(heads[1:])


def _labelled(heads: list[str], row: list[str]) -> list[str]:
    pairs = list(zip(heads, row, strict=True))
    if _is_of_weapons(heads):
        return ["", in_words(row[0], pairs[1:]) or f"{row[0]}: {', '.join(row[1:])}", ""]
    return [f"{head}: {value}" for head, value in pairs]


def with_listed_attacks(lines: Sequence[str]) -> Iterator[str]:
    """The lines, where a weapon's name and the fields that are listed under it are one."""
    n = 0
    while n < len(lines):
        name, end = lines[n], n + 1
        fields: list[tuple[str, str]] = []
        while name and end < min(len(lines), n + _MOST_FIELDS) and ": " not in name:
            key, _, text = lines[end].partition(": ")
            if (lines[end] or fields) and not (text and is_key(key)):
                break
            fields += [(key, text)] * bool(text)
            end += 1
        is_named = fields[1:] and len(name) < 50 and not labels.opening(name, "")
        if attack := is_named and not labels.is_section(name) and in_words(name, fields):
            yield from ("", attack, "")
            n = end
        else:
            yield name
            n += 1


def between_bars(line: str) -> list[str]:
    """`AC 15 | HP 22` as two lines."""
    first, *others = re.split(r" ?[|·•] ", line) if len(line) < 1_000 else [line]
    is_labelled = (labels.opening(e, "") or HIT_POINTS_LAST.fullmatch(e) for e in others)
    if not any(is_labelled) or isinstance(line, Heading):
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
