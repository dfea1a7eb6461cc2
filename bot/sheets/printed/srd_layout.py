"""The layout of the 3.5 SRD: a table with a label on each row and a creature in each column."""

import re

from bot.rules.games.earthblood.notation.phrases import SIZES
from bot.sheets.markup import unwrapped
from bot.sheets.printed.description import (
    SIZE_AND_TYPE,
    SIZE_AND_TYPE_IN_NAME,
    as_name,
    is_title,
    paragraphs,
)
from bot.sheets.printed.entries import Entry
from bot.sheets.printed.specials import read_regeneration_stop

_FIELDS = {
    r"hit dice|hd": "hit_dice",
    r"hit points|hp": "hp",
    r"initiative|init": "initiative",
    r"armou?r class|ac": "ac",
    r"base (?:attack|atk)\.?(?: bonus)?(?: ?/ ?(?:grapple|grap\.?|grp))?|bab(?:/grapple)?": "bab",
    r"full attacks?": "full_attack",
    r"special attacks?": "special_attacks",
    r"attacks?": "attack",
    r"special qualit[a-z]{1,3}": "qualities",
    r"saves|saving throws": "saves",
    r"abilities|ability scores": "scores",
    r"skills": "skills",
    r"damage": "doubtful",  # 3.0 prints damage apart from its attacks.
    r"speed|(?:space|face) ?/ ?reach|(?:epic )?feats|environment|climate/terrain|organi[sz]ation"
    r"|challenge rating|cr|treasure|alignment|advancement|level adjustment": "note",
}
# Without its colon or tab, a label must be capitalized or alone, as a wrapped line's start is not.
_LABEL = re.compile(
    "(?:" + "|".join(f"((?i:{label}))" for label in _FIELDS) + r")(?: ?:[ ]?\t?|\t|$|(?<=\w) )"
)
_START = re.compile(r"(?i)(?:hit dice ?:?|hd ?[:\t])\s{0,3}(?:\d{1,3}|1/\d ?)d\d")
_SIZE_LABEL = re.compile(r"(?i)^size(?: ?/ ?| and )type:?\s?")
_CLASS_LEVELS = re.compile(r"(?i),? \(?\d{1,2}(?:st|nd|rd|th)[- ]level\b.*")
_LAST_LABELS = ("level adjustment",)


def starts_table(lines: list[str], at: int) -> bool:
    """A label's value may be on a later line. A heading over a paragraph on Hit Dice is none."""
    return lines[at][:1] in ("H", "h") and bool(_START.match(" ".join(lines[at : at + 3])[:60]))


def heading_length(above: list[str]) -> int:
    """How many of the lines above Hit Dice are this table's title, column names and sizes."""
    filled = [(n, line) for n, line in enumerate(reversed(above), 1) if line][:5]
    sizes = next((i for i, (_, line) in enumerate(filled[:3]) if _is_size_row(line)), -1)
    length = filled[sizes][0] if sizes >= 0 else 0
    for n, line in filled[sizes + 1 :]:
        if _SIZE_LABEL.fullmatch(line):
            length = n
        elif "\t" in line and not _LABEL.match(line):
            length = n  # The columns' names, which a title may stand above.
        else:
            return n if is_title(line) else length
    return length


def _is_size_row(line: str) -> bool:
    return bool(SIZE_AND_TYPE.match(_SIZE_LABEL.sub("", line).lstrip("\t")))


def read_table(heading: list[str], body: list[str]) -> list[tuple[str, list[Entry]]]:
    """The name and the entries of each column."""
    rows, description = _rows(body)
    width = len(_cells(rows[0].text))
    names, sizes = _heading(heading, width)
    columns: list[list[Entry]] = [[] for _ in range(width)]
    for row in [Entry("size", "Type", sizes), *rows]:
        cells = _cells(row.text) if width > 1 else [row.text]
        for n, column in enumerate(columns):
            if len(cells) == width:
                column.append(row._replace(text=cells[n]))
            else:  # There is no telling whose each cell is.
                column.append(row._replace(field="note" if row.field == "note" else "doubtful"))

    described = paragraphs(description)
    if width > 1:
        # A DC in a shared description is one creature's, but what stops regeneration is all's.
        described = [
            each if _stops_regeneration(each.text) else each._replace(field="note")
            for each in described
        ]
    foes = []
    for printed, column in zip(names, columns, strict=True):
        name = _CLASS_LEVELS.sub("", printed)
        if name != printed:
            column.insert(0, Entry("note", "", printed))
        foes.append((as_name(name), column + described))
    return foes


def _stops_regeneration(paragraph: str) -> bool:
    name, _, text = paragraph.partition(")")
    return name.lower().startswith("regeneration") and bool(
        read_regeneration_stop(text.strip(": "))
    )


def _cells(text: str) -> list[str]:
    """Some tables have an empty column between two creatures."""
    return [cell.strip() for cell in text.split("\t") if cell.strip()] or [""]


def _rows(body: list[str]) -> tuple[list[Entry], list[str]]:
    """The labelled rows with their wrapped lines joined, and the lines under the table."""
    labelled: list[tuple[int, str, re.Match[str]]] = []
    seen = set()
    capitalized = body[0][0].isupper()
    for n, line in enumerate(body):
        match = _LABEL.match(line)
        if match is None or match.lastindex is None:
            continue
        label = match[match.lastindex]
        if not re.search("[:\t]", match[0]) and (":" in body[0] or capitalized > line[0].isupper()):
            continue
        if label.lower() in seen or (labelled and n - labelled[-1][0] > 20):
            break  # A description has its own paragraphs on Skills and Feats.
        seen.add(label.lower())
        labelled.append((n, list(_FIELDS.values())[match.lastindex - 1], match))
        if label.lower() in _LAST_LABELS:
            break
    if not labelled:
        return [Entry("hit_dice", "Hit Dice", body[0])], body[1:]

    ends = [n for n, _, _ in labelled[1:]]
    ends.append(_end_of_last_row(body, labelled[-1][0], labelled[-1][2].end()))
    rows = []
    for (n, field, match), end in zip(labelled, ends, strict=True):
        lines = [body[n][match.end() :], *filter(None, body[n + 1 : end])]
        rows.append(Entry(field, match[0].strip(": \t"), unwrapped(lines)))
    return rows, body[ends[-1] :]


def _end_of_last_row(body: list[str], start: int, label_length: int) -> int:
    """No label ends the last row, so it goes on only while it is plainly unfinished."""
    end = start + 1
    text = body[start][label_length:]
    while end < min(len(body), start + 6):
        unfinished = not text or text.endswith((",", " and", " or")) or not body[end][:1].isupper()
        if not unfinished or (text and not body[end]):
            break
        text = body[end]
        end += 1
    return end


def _heading(heading: list[str], width: int) -> tuple[list[str], str]:
    lines = [line for line in heading if line and not _SIZE_LABEL.fullmatch(line)]
    first_size = next((n for n in reversed(range(len(lines))) if _is_size_row(lines[n])), None)
    titles = lines[:first_size]
    sizes = "" if first_size is None else _SIZE_LABEL.sub("", unwrapped(lines[first_size:]))
    if not titles:
        return [""] * width, sizes
    names = _cells(titles[-1])
    kinds = [SIZE_AND_TYPE_IN_NAME.search(name) for name in names]
    if not sizes and all(kinds):  # `Wraith Medium Undead`, where a cell's two lines are joined.
        sizes = "\t".join(kind[0].strip() for kind in kinds if kind)
        names = [SIZE_AND_TYPE_IN_NAME.sub("", name) for name in names]
    title = _cells(titles[0])[0]
    if len(names) != width:
        return [title] * width, sizes
    return [f"{title}, {name}" if name.lower() in SIZES else name for name in names], sizes
