"""Discord's markup, and keeping people's text out of it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

# discord.utils.escape_markdown lets mentions, timestamps, lists and second links through.
_SPECIAL = re.compile(r"[\\*_~|`\[\]<>@#]|:(?=//)|^ *[-+](?=[ #])")
# Discord makes a link of an invite even with no scheme, and a backslash does not stop it.
_INVITE = re.compile(r"(?i)(discord(?:app)?\.(?:gg|com|new|gift))(?=/)")
_COMMAND = re.compile(r"(?<!\\)`/(([a-z]+)(?: [a-z]+){0,2})`")
_NO_WIDTH = "\N{WORD JOINER}"
_NUMBERED = re.compile(r"^(\s*\d+)\.(?= )")
_MARK = re.compile(rf"[\\*`#<{_NO_WIDTH}]")
_MAYBE_WIDE = re.compile(r"[^\x00-\u10ff]")
DOT = " · "
PHONE = 40  # Characters to a row.


def escape(text: str) -> str:
    if "/" in text:
        text = _INVITE.sub(lambda found: found[1].replace(".", f".{_NO_WIDTH}"), text)
    return _NUMBERED.sub(r"\1\\.", _SPECIAL.sub(lambda m: f"{m[0][:-1]}\\{m[0][-1]}", text))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def heading(text: str) -> str:
    return f"### {escape(text)}"


def aside(marked: str) -> str:
    return f"-# {marked}"


def mention(user: int) -> str:
    return f"<@{user}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def tappable(marked: str, ids: Mapping[str, int]) -> str:
    """Each `/command` in code marks becomes one to tap, where Discord has given it an id."""
    return _COMMAND.sub(lambda m: f"</{m[1]}:{ids[m[2]]}>" if m[2] in ids else m[0], marked)


def dotted(parts: Iterable[str]) -> str:
    return DOT.join(filter(None, parts))


def size(text: str) -> int:
    """Discord may count an emoji as two, so this does."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


@lru_cache(maxsize=1024)
def width(marked: str) -> int:
    """The columns that it takes on screen, where an emoji takes two."""
    return _columns(unmark(marked).replace("~~", ""))


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    maybe_wide = _MAYBE_WIDE.findall(text)
    return len(text) + sum(unicodedata.east_asian_width(each) in "WF" for each in maybe_wide)


def packed(cells: Iterable[str], room: int = PHONE) -> list[str]:
    """The cells in order, in as few rows as will hold them with none broken."""
    rows: list[str] = []
    used = 0
    for cell in filter(None, cells):
        needs = width(cell)
        if rows and used + len(DOT) + needs <= room:
            rows[-1] += DOT + cell
            used += len(DOT) + needs
        else:
            rows.append(cell)
            used = needs
    return rows


def narrowed(text: str, room: int) -> str:
    """Plain text, cut to so many columns."""
    if _columns(text) <= room:
        return text
    text = text[:room]
    while _columns(text) >= room:
        text = text[:-1]
    return text.rstrip() + "…"


def cut(line: str, room: int) -> str:
    if size(line) <= room:
        return line
    kept = line.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", errors="ignore")
    return kept.rstrip("\\") + "…"


def pages(lines: Sequence[str], room: int) -> list[list[str]]:
    """The lines in order, in pages that each fit the room."""
    paged: list[list[str]] = [[]]
    used = 0
    for line in lines:
        line = cut(line, room - 1)
        used += size(line) + 1
        if used > room:
            paged.append([])
            used = size(line) + 1
        paged[-1].append(line)
    return paged


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def in_line(line: str) -> str:
    """Without the mark of a heading or an aside, which works only at the start of a line."""
    return re.sub(r"^(?:-#|#{1,3}) ", "", line)


def unmark(text: str) -> str:
    """The same text for a terminal. Struck-out dice keep their tildes."""
    if not _MARK.search(text):  # A large fight's tracker measures thousands of plain notes.
        return text
    text = re.sub(r"(?m)^(?:-#|#{1,3}) ", "", text).replace(_NO_WIDTH, "")
    text = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", text)
    return re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", text)
