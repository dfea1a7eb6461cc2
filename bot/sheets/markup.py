"""Plain lines from text that was copied out of Markdown, a web page or a PDF."""

import html
import re
from collections.abc import Iterable

from bot.rules.games.earthblood.notation.phrases import tidy

_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?:[^()\s]|\([^()\s]{0,80}\)){0,300}\)")
_TAG = re.compile(r"(?i)</?(?:b|i|em|strong|span|sup|a|p|div|u)\b[^<>]{0,200}>")
_EMPHASIS = re.compile(r"(?<!/)\*|\*(?!\d)|[_`]|\\(?=\W)")
_OPENING = re.compile(r"^(?:[>#] ?){1,8}|^[-•] (?=[^\W\d])")
_RULE = re.compile(r"[\s|:=_*-]{3,}")


def plain_lines(text: str) -> list[str]:
    """Tidied lines, in which tabs separate a table's cells and a blank line stays."""
    lines = []
    for line in text.splitlines():
        if _RULE.fullmatch(line):
            continue
        line = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", line))
        line = _TAG.sub("", re.sub(r"(?i)<br ?/?>", " ", line))
        line = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), line)
        line = _OPENING.sub("", _EMPHASIS.sub("", line).strip(" "))
        if "|" in line and (line.startswith("|") or re.match(r"[A-Za-z/ ]{3,25}: ?\|", line)):
            line = line.removeprefix("|").removesuffix("|").replace("|", "\t")
        lines.append("\t".join(map(tidy, line.split("\t"))) if line.strip() else "")
    return lines


def unwrapped(lines: Iterable[str]) -> str:
    """One line, where a word that was broken at its hyphen is whole again."""
    return re.sub(r"(?<=[a-z]-)\n(?=[a-z])", "", "\n".join(lines)).replace("\n", " ")
