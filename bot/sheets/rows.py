"""Rows under a header, from separated text, a workbook or a JSON list; and CSV to write them."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from bot.sheets import attack_fields
from bot.sheets.markup import plain_lines
from bot.sheets.opening import Sheets
from bot.text.cleaning import clean
from bot.text.refusal import Refusal
from bot.text.wording import shorten, with_notes

ROWS = 5_000  # Rows or stat blocks in one file.
COLUMNS = 200
DEPTH = 12  # Of lists and mappings within one another.
ROWS_ABOVE_HEADER = 30
BROKEN_ROWS = 100  # With unmatched quotation marks, since each makes the reader go back.

NAME_HEADERS = frozenset(
    f"{word}{name}"
    for word in ("", "creature", "monster", "foe", "npc", "character", "enemy")
    for name in ("", "name")
) - {""}

_GROUPED = frozenset(("hp", "hitpoints", "ac", "armorclass", "melee", "ranged"))
_NAMING = ("name", "ability", "key")
_WORDING = ("desc", "description", "text", "entries", "score")
_THE_NUMBER = ("does", "value", "base", "bonus", "total", "average", "formula", "max", "walk")
_SUMMARIES = ("total", "totals", "grandtotal", "average")  # Unless an export gave it a role.
_OPENING = 100_000  # Characters in which a header is looked for.
_SEPARATORS = "\t,;|"
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+@＝＋－＠-])")


class LeftOut(NamedTuple):
    """A row or block that gave no foe: `Row 7 (Bog Imp)`, and a sentence that says why."""

    where: str
    cause: str

    @staticmethod
    def block(number: int, name: str, cause: str) -> "LeftOut":
        return LeftOut(with_notes(f"Block {number}", [shorten(name, 50)]), cause)

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows. `cells` has the filled cells, by header."""

    number: int
    cells: Mapping[str, str]
    sheet: str = ""
    kind: str = "Row"  # In a table that lies on its side, a Column.

    @property
    def name(self) -> str:
        headers = [header for header in self.cells if header_key(header) in NAME_HEADERS]
        headers.sort(key=lambda header: header_key(header) != "name")
        return self.cells[headers[0]] if headers else ""

    @property
    def cells_but_name(self) -> dict[str, str]:
        name = self.name
        return {
            header: cell
            for header, cell in self.cells.items()
            if cell != name or header_key(header) not in NAME_HEADERS
        }

    def left_out(self, cause: str) -> LeftOut:
        where = f"{self.kind} {self.number}"
        if self.sheet:
            where += f" of {self.sheet}"
        if name := shorten(clean(self.name), 50):
            where += f" ({name})"
        return LeftOut(where, cause)


@lru_cache(maxsize=1024)
def header_key(header: str) -> str:
    """`AC_Flat-footed` and `ac flat footed` are both `acflatfooted`."""
    return "".join(filter(str.isalnum, header.casefold()))


def find_rows(
    opened: str | Sheets, known: Iterable[str], *, in_markdown: bool = True
) -> Iterator[Row | LeftOut] | None:
    """The rows under the header, where a broken one is a `LeftOut`. None if there is no header.

    The header is the first row with a column of names and another of the `known` headers.
    """
    keys = frozenset(map(header_key, known)) - NAME_HEADERS
    rows: Iterator[Row | LeftOut] | None
    if not isinstance(opened, str):
        rows = _workbook_rows(opened, keys)
    elif re.match(r'\s*(?:\[\s*[{\]]|\{\s*["}])', opened):
        rows = _json_rows(opened)
    else:
        # Some chat clients paste a tab as four spaces.
        marks = _SEPARATORS if in_markdown else _SEPARATORS.replace("|", "")
        rows = _separated_rows(opened, keys, marks)
        rows = rows or _separated_rows(opened.replace("    ", "\t"), keys, marks)
    return None if rows is None else _limited(rows)


def find_columns(opened: str | Sheets, known: Iterable[str]) -> Iterator[Row | LeftOut]:
    """As `find_rows`, for a small table with its headers down the first column."""
    keys = frozenset(map(header_key, known)) - NAME_HEADERS
    tables: Iterable[Iterable[list[str] | None]]
    if not isinstance(opened, str):
        tables = opened.values()
    else:
        tables = (_records(opened, mark) for mark in _SEPARATORS if len(opened) <= _OPENING)
    for records in tables:
        rows = [cells or [] for cells in islice(records, COLUMNS + 1)]
        if len(rows) <= COLUMNS and all(len(cells) <= COLUMNS for cells in rows):
            columns = [list(cells) for cells in zip_longest(*rows, fillvalue="")]
            if header := _find_header(columns, keys)[1]:
                yield from _under_header(columns, header, kind="Column")


def markdown_tables(text: str, needed: Iterable[str]) -> tuple[list[Row | LeftOut], str]:
    """The rows of a page's tables that have names and a `needed` column, and the rest of it."""
    keys = frozenset(map(header_key, needed))
    rows: list[Row | LeftOut] = []

    def take(table: re.Match[str]) -> str:
        if len(rows) > ROWS or not _header_score(table[0].partition("\n")[0].split("|"), keys):
            return table[0]
        rows.extend(_separated_rows(table[0], keys, "|") or ())
        return ""

    rest = re.sub(r"(?m)(?:^\|.*\n?)+", take, text)
    return list(_limited(iter(rows))), rest


def lacking_names(opened: str | Sheets, known: Iterable[str]) -> str:
    """Why a table that has a header gave no rows, if that is for want of a column of names."""
    keys = frozenset(map(header_key, known)) - NAME_HEADERS
    tables: Iterable[Iterable[list[str] | None]]
    if isinstance(opened, str):
        tables = (_records(opened[:_OPENING], mark) for mark in _SEPARATORS)
    else:
        tables = opened.values()
    for records in tables:
        for cells in filter(None, islice(records, ROWS_ABOVE_HEADER + 1)):
            found = {header_key(cell[:50]) for cell in cells}
            if found & NAME_HEADERS:
                return ""
            if len(found & keys) > max(1, min(len(found) // 2, 4)):  # Most of them, or five.
                return "Its header row has no Name column. Head the column of names with Name."
    return ""


def _limited(rows: Iterator[Row | LeftOut]) -> Iterator[Row | LeftOut]:
    """All are counted before any is read, so that the refusal is quick."""
    found = deque(islice(rows, ROWS + 1))
    if len(found) > ROWS:
        raise Refusal(f"That has more than {ROWS:,} rows. Send it in parts.")
    while found:
        yield found.popleft()


def _header_score(cells: Sequence[str], keys: frozenset[str]) -> int:
    found = {header_key(cell) for cell in cells if len(cell) <= 50}
    return len(found & keys) if found & NAME_HEADERS else 0


def _find_header(records: Iterable[list[str] | None], keys: frozenset[str]) -> tuple[int, int]:
    """The number of known headers in the header row (0 if there is none), and its row number."""
    numbered = enumerate(islice(records, ROWS), 1)
    filled = ((n, cells) for n, cells in numbered if cells and "".join(cells).strip())
    for number, cells in islice(filled, ROWS_ABOVE_HEADER + 1):
        if score := _header_score(cells, keys):
            return score, number
    return 0, 0


def _separated_rows(text: str, keys: frozenset[str], marks: str) -> Iterator[Row | LeftOut] | None:
    # The right separator is the one that gives a header. Counting marks, as a sniffer does, is
    # misled by a title and by the commas in feats and attacks.
    opening = text[:_OPENING]
    headers = {mark: _find_header(_records(opening, mark), keys) for mark in marks}
    mark = max(headers, key=lambda each: headers[each][0])
    score, number = headers[mark]
    records = _records(text, mark)
    if mark == "|":  # A Markdown table.
        records = (cells and [" ".join(plain_lines(cell)) for cell in cells] for cells in records)
    return _under_header(records, number) if score else None


def _records(text: str, separator: str) -> Iterator[list[str] | None]:
    """Each row's cells, or None for a row whose quotation marks are broken."""
    # Spreadsheets end a row only at these marks, where `splitlines` knows many more.
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)
    start = 0
    failures = 0
    while start < len(lines):
        rest = (lines[n] for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        done = 0
        try:
            for cells in reader:
                done = reader.line_num
                yield cells
            return
        except csv.Error:
            # An unclosed quotation mark swallows the next rows, so go on from the next line.
            failures += 1
            if failures > BROKEN_ROWS:
                raise Refusal("Too many rows have unmatched quotation marks.") from None
            yield None
            start += done + 1


def _workbook_rows(sheets: Sheets, keys: frozenset[str]) -> Iterator[Row | LeftOut] | None:
    headers = {name: _find_header(records, keys)[1] for name, records in sheets.items()}

    def rows() -> Iterator[Row | LeftOut]:
        for name, records in sheets.items():
            sheet = shorten(clean(name), 50)
            if headers[name]:
                yield from _under_header(records, headers[name], sheet if len(sheets) > 1 else "")
            elif any(map(any, records)):
                yield LeftOut(f"Sheet {sheet}", "It has no header row with a Name column.")

    return rows() if any(headers.values()) else None


def _under_header(
    records: Iterable[list[str] | None], header_row: int, sheet: str = "", kind: str = "Row"
) -> Iterator[Row | LeftOut]:
    numbered = islice(enumerate(records, 1), header_row - 1, None)
    first = next(numbered)[1] or []
    headers = _distinct(first)
    for number, cells in numbered:
        if cells is None:
            yield Row(number, {}, sheet).left_out("Its quotation marks do not match.")
            continue
        # Skip empty rows, the rule under a Markdown header, and a header that a page repeats.
        if not "".join(cells).strip(" \t\r\n\xa0:-") or cells == first:
            continue
        filled = {h: _unescaped(c) for h, c in zip(headers, cells, strict=False) if c.strip()}
        row = Row(number, filled, sheet, kind)
        if "".join(cells[len(headers) :]).strip():
            yield row.left_out("It has more cells than the header, so they may be out of place.")
        elif header_key(row.name[:50]) in _SUMMARIES and "role" not in filled:
            yield row.left_out("It sums up the other rows.")
        elif len(filled) > COLUMNS:
            yield row.left_out(f"It has more than {COLUMNS} cells.")
        else:
            yield row


def _distinct(cells: list[str]) -> list[str]:
    """The headers. A repeated one gains trailing spaces, which leave its key the same."""
    if sum(1 for cell in cells if cell.strip()) > COLUMNS:
        raise Refusal(f"That has more than {COLUMNS} columns. Remove some.")
    headers: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        header = shorten(clean(_unescaped(cell)), 50) or f"Column {number}"
        while header in headers:
            header += " "
        headers[header] = None
    return list(headers)


def _json_rows(text: str) -> Iterator[Row | LeftOut]:
    try:
        tree = json.loads(text, object_pairs_hook=_json_object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That is not JSON: {error.msg.lower()} at {where}.") from None
    except RecursionError:
        raise Refusal("That JSON nests too deeply.") from None
    return tree_rows(tree)


def tree_rows(tree: Any, kind: str = "Row") -> Iterator[Row | LeftOut]:
    """From JSON or YAML: one foe, a list of foes, or foes under their names."""
    if isinstance(tree, dict) and NAME_HEADERS.isdisjoint(map(header_key, tree)):
        held = [value for value in tree.values() if isinstance(value, list | dict)]
        if len(held) == 1 and isinstance(held[0], list):
            tree = held[0]
        elif held and all(map(_is_a_foe, tree.values())):
            tree = [{"name": name} | value for name, value in tree.items()]
    for number, item in enumerate(tree if isinstance(tree, list) else [tree], 1):
        if not isinstance(item, dict):
            yield Row(number, {}, kind=kind).left_out("It is not an object with fields.")
            continue
        if len(item) > COLUMNS:
            yield Row(number, {}, kind=kind).left_out(f"It has more than {COLUMNS} fields.")
            continue
        for key, value in list(item.items()):  # `defense: {ac: 15, hp: 7}`
            if isinstance(value, dict) and not _GROUPED.isdisjoint(map(header_key, value)):
                item = {k: v for k, v in item.items() if k != key} | value
        cells = {key: _json_cell(value, key) for key, value in item.items()}
        yield Row(number, {key: cell for key, cell in cells.items() if cell.strip()}, kind=kind)


def _is_a_foe(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    groups = [value, *(each for each in value.values() if isinstance(each, dict))]
    keys = {header_key(key) for group in groups for key in group}
    return not keys.isdisjoint(("hp", "hitpoints", "ac", "level", "body"))


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return dict(zip(_distinct([key for key, _ in pairs]), (v for _, v in pairs), strict=True))


def _json_cell(value: object, key: str, depth: int = 0) -> str:
    """`["fire", "cold"]` is `fire, cold`, and `{"fire": 10}` is `fire 10`."""
    if depth > DEPTH:
        raise Refusal(f"That nests more than {DEPTH} deep.")
    if isinstance(value, dict):
        cells = {k: _json_cell(v, k, depth + 1) for k, v in value.items()}
        name = next((f"{cells.pop(k)}: " for k in _NAMING if k in cells), "")
        words = next((cells[k] for k in _WORDING if k in cells), "")
        is_an_attack = re.search("(?i)attack|melee|ranged|action", key) and "to hit" not in words
        if attack := is_an_attack and attack_fields.in_words(name.strip(), cells.items()):
            return attack
        if words:
            return name + words
        if not name and any(len(cell) > 60 for cell in cells.values()):  # Paragraphs, by name.
            return "\n".join(f"{k}: {cell}" for k, cell in cells.items())
        unsaid = ("does",) if name else _THE_NUMBER
        return name + ", ".join(f"{'' if k in unsaid else k} {v}".strip() for k, v in cells.items())
    if isinstance(value, list):
        items = [_json_cell(each, key, depth + 1) for each in value]
        if re.search("(?i)attack|melee|ranged", key) and not depth:
            return "; ".join(items)  # A list does not say that its attacks are made together.
        return ("\n" if any(":" in item for item in items) else ", ").join(items)
    return "—" if value is None else str(value)


def write_csv(headers: Sequence[str], rows: Iterable[Mapping[str, str | int | None]]) -> bytes:
    """A CSV in which no text is a formula, and which `find_rows` reads back cell for cell.

    Pass numbers as ints: `-1` then stays a number, where the text "-1" gains an apostrophe.
    """
    file = io.BytesIO()
    # Without a BOM, Excel assumes a local encoding.
    output = io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_escaped, headers))
    writer.writerows([_escaped(row.get(header)) for header in headers] for row in rows)
    return file.getvalue()


def _escaped(cell: str | int | None) -> str | int | None:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
