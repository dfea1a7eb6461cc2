"""YAML, as a whole file, as a note's front matter, and in a note's fenced blocks."""

import re
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import yaml

from bot.sheets.markup import Heading, plain, plain_lines
from bot.sheets.rows import DEPTH, ROWS, LeftOut, Row, tree_rows
from bot.text.refusal import Refusal

VALUES = 300_000

_FRONT_MATTER = re.compile(r"\s{0,20}---[ \t]*\r?\n(?=[\w#\"])(.*?)^---\s*?$", re.S | re.M)
_FENCE = re.compile(r"(?i)([> ]{0,8})```+ ?(?:statblock|monster|ya?ml)\s*")
_WRAP = re.compile(r"(?<=[^\n.:])\n(?=[a-z(\d])")

_OPENING = re.compile(r"(?:\s|#.*\n|---){0,200}(?:- )?[\"'\w][^:\n]{0,60}:\s")
_BEYOND_LINES = re.compile(r"(?m)^(?:- | {1,8}\S|\w+_\w+:|[^:\n]{1,60}: [\"'\[{|>])")
_OF_A_FOE = re.compile(r"(?im)(?:^[ -]{0,12}|[{,] ?)\W?(?:hp|hit.?points|max.?hp|ac|body)\W?:")


class NotYaml(Refusal):
    """Text that breaks YAML's grammar, and so may be something else."""


class Note(NamedTuple):
    front_matter: str
    fences: list[tuple[int, str]]  # Each with the number of its first line.
    text: str  # All the rest.

    @property
    def name(self) -> str:
        """Found without reading the front matter, since much of it that is never used is broken."""
        found = re.search(r"(?im)^(?:name|title): *(\S.*)$", self.front_matter)
        return plain(found[1]).strip("\"' \r") if found else ""

    @property
    def has_foe_in_front(self) -> bool:
        return bool(_OF_A_FOE.search(self.front_matter))


def file_rows(text: str) -> list[Row | LeftOut] | None:
    """The foes of a text that is all YAML. None if it is only labelled lines, or no YAML at all."""
    if not (_OPENING.match(text) and _BEYOND_LINES.search(text) and _OF_A_FOE.search(text)):
        return None
    try:
        trees = load(text)
    except NotYaml:
        if re.match(r"(?:---\s+)?- name:", text):
            raise
        return None
    rows = _rows(trees, "Foe")
    named = [row for row in rows if isinstance(row, Row) and row.name]
    is_several_in_one = any(key.lower() in ("name ", "hp ") for row in named for key in row.cells)
    is_a_note = text.lstrip().startswith("---") and len(named) < len(rows)
    is_nested = any(isinstance(v, dict) for t in trees if isinstance(t, dict) for v in t.values())
    return rows if (named or is_nested) and not (is_several_in_one or is_a_note) else None


def fenced_rows(note: Note) -> list[Row | LeftOut]:
    """A fence that only names a creature shows one from the front matter, or from another note."""
    rows: list[Row | LeftOut] = []
    for line, text in note.fences:
        where = f"The block at line {line - 1}"
        try:
            if _OF_A_FOE.search(text) or re.search(r"(?m)^\W?size\W?:", text):
                rows += _rows(load(text, line), "Block", len(rows), note.name)
            elif not note.has_foe_in_front and re.search(r"(?m)^(?:monster|creature|name):", text):
                rows.append(LeftOut(where, "It names a creature, and gives no numbers."))
        except NotYaml as error:
            rows.append(LeftOut(where, str(error)))
    return rows


def front_rows(note: Note) -> list[Row | LeftOut]:
    """The foe in the front matter, with the text below it as its description."""
    if not note.has_foe_in_front:
        return []
    lines = plain_lines(note.text)
    name = note.name or next((line for line in lines if isinstance(line, Heading)), "")
    below = {"description  ": _WRAP.sub(" ", "\n".join(lines))}
    return _rows(
        [tree | below for tree in load(note.front_matter, 2)[:1] if isinstance(tree, dict)],
        "Note",
        0,
        name,
    )


def _rows(trees: list[Any], kind: str, before: int = 0, name: str = "") -> list[Row | LeftOut]:
    """`name` is for a foe that has none."""
    rows: list[Row | LeftOut] = []
    for row in chain.from_iterable(tree_rows(tree, kind) for tree in trees):
        if before + len(rows) == ROWS:
            raise Refusal(f"That holds more than {ROWS:,} foes. Send it in parts.")
        if isinstance(row, Row):
            cells = {key: "\n".join(map(plain, c.split("\n"))) for key, c in row.cells.items()}
            cells |= {"name": name} if name and not row.name else {}
            row = replace(row, number=before + len(rows) + 1, cells=cells)
        rows.append(row)
    return rows


def split(text: str) -> Note:
    front = _FRONT_MATTER.match(text)
    if front and not re.search(r"(?m)^[\w\"-]+:", front[1][:500]):
        front = None  # Two rules, with a stat block between them.
    skipped = front[0].count("\n") if front else 0
    rest: list[str] = []
    fences: list[tuple[int, list[str]]] = []
    quoting = None  # In a fence, what each of its lines opens with.
    for number, line in enumerate(text[front.end() if front else 0 :].splitlines(), skipped + 1):
        if quoting is not None and line.lstrip("> ").startswith("```"):
            quoting = None
        elif quoting is not None:
            fences[-1][1].append(line.removeprefix(quoting).removeprefix(quoting.strip()))
        elif fence := _FENCE.fullmatch(line):
            quoting = fence[1]
            fences.append((number + 1, []))
        else:
            rest.append(line)
    joined = [(number, "\n".join(lines)) for number, lines in fences]
    return Note(front[1] if front else "", joined, "\n".join(rest))


def load(text: str, first_line: int = 1) -> list[Any]:
    """Each document, as lists, text, and mappings in which a repeated key has gained a space.

    Only the parser's events are used, so no tag is obeyed, and `+2` and `1/2` stay as written.
    """
    documents: list[Any] = []
    nest = [documents]
    try:
        for count, event in enumerate(yaml.parse(text, yaml.CBaseLoader)):
            if count > VALUES:
                raise Refusal(f"That YAML has more than {VALUES:,} values. Send it in parts.")
            if isinstance(event, yaml.AliasEvent):
                raise NotYaml(
                    f"Its YAML refers to *{event.anchor}. Write that value out in quotes."
                )
            if isinstance(event, yaml.ScalarEvent):
                is_null = not event.style and event.value in ("null", "~")
                nest[-1].append(None if is_null else event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                nest.append([])
                if len(nest) > DEPTH + 1:
                    raise Refusal(f"That YAML nests more than {DEPTH} deep.")
            elif isinstance(event, yaml.CollectionEndEvent):
                items = nest.pop()
                nest[-1].append(
                    _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
                )
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {first_line + mark.line}" if mark else ""
        raise NotYaml(f"Its YAML is broken{where}. A value with a colon needs quotes.") from None
    return list(filter(None, documents))


def _mapping(items: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(map(str, items[::2]), items[1::2], strict=True):
        if f"{key} " in mapping:
            raise NotYaml(f"Its YAML gives {key[:50]} again and again.")
        mapping[f"{key} " if key in mapping else key] = value
    return mapping
