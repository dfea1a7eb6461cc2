"""Plain lines from text that was copied out of Markdown, a web page or a PDF."""

import html
import re
from collections.abc import Iterable

from bot.rules.games.earthblood.notation.phrases import tidy

_IMAGE = re.compile(r"!\[\[[^\[\]]{0,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,300}\)|<!--.{0,300}?-->")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]")
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\((?:[^()\s]|\([^()\s]{0,80}\)){0,300}(?: \"[^\"]*\")?\)")
# A note's rollable dice, which show their `text(...)` if they have one.
_DICE = re.compile(r"`dice: ?(?:[^`]{0,80}?\|text\(([^()]{0,40})\)|([^`|]{0,80}))[^`]{0,80}`")
_DICE_SAID_AGAIN = re.compile(r"`dice:(?![^`]{0,80}text\()[^`]{0,80}` \(([^()]{1,40})\)")
_DICE_SAID_BEFORE = re.compile(r"\b(\d{1,3}d[\d+-]{1,9}) `dice: ?\1`")
_CELL_EDGE = re.compile(r"(?i)</t[dh]>\s{0,20}(?=<t[dh]\b)")
_TAG = re.compile(
    r"(?i)</?(?:t[rdh]|table|thead|tbody|b|i|em|strong|span|small|sup|a|p|div|u|li|ul|hr|h\d)\b[^<>]{0,200}>"
)
_EMPHASIS = re.compile(r"(?<!/)\*|\*(?!\d)|[_`$]|\\(?=\W|$)")
_OPENING = re.compile(r"^(?:[>#] ?){0,8}\s{0,12}(?:\[![^\[\]]{1,40}\][+-]? ?|[-+•] (?=[^\W\d]))?")
_RULE = re.compile(r"[\s>|:=_*-]{3,}")
_FENCE = re.compile(r"[\s>]{0,12}(?:```[\w -]{0,30}|\{\{[\w, ]{0,40}|\}\}|:|\^[\w-]{1,30})\s{0,12}")
_HEADING = re.compile(
    r"(?:> ?){0,4}(?:(#{1,6})|<h([1-6])|\[![^\[\]]{1,40}\][+-]? \S"
    r"|(\*\*|__)[^*_]{1,80}\3(?: [(-][^:*]{0,40})?\s{0,4}$)"
)
BOLD = 7  # The level of a heading that is only a line in bold.


class Heading(str):
    """A line that its markup sets apart as a heading."""

    level: int = BOLD


def plain(text: str) -> str:
    """One line's text without its links, tags and emphasis."""
    text = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", _IMAGE.sub("", text))).replace("⏤", "-")
    text = _DICE_SAID_BEFORE.sub(r"\1", _DICE_SAID_AGAIN.sub(r"\1", text))
    text = _TAG.sub("", re.sub(r"(?i)<br ?/?>", " ", _DICE.sub(r"\1\2", text)))
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    return _EMPHASIS.sub("", text)


def plain_lines(text: str) -> list[str]:
    """Tidied lines, in which tabs separate a table's cells and a blank line stays."""
    lines = []
    for marked in _CELL_EDGE.sub("\t", text).replace("</tr>", "\n").splitlines():
        if _RULE.fullmatch(marked):
            continue
        line = "" if _FENCE.fullmatch(marked) else plain(marked).strip(" ")
        line = line if re.match(r"\t+(?![\t-])", line) else _OPENING.sub("", line)
        if "|" in line and (line.startswith("|") or re.match(r"[A-Za-z/ ]{3,25}: ?\|", line)):
            line = line.removeprefix("|").removesuffix("|").replace("|", "\t")
        line = "\t".join(map(tidy, line.split("\t"))) if line.strip() else ""
        if line and (heading := _HEADING.match(marked.lstrip())):
            line = Heading(line.rstrip(" #"))
            line.level = len(heading[1] or "") or int(heading[2] or BOLD)
        lines.append(line)
    return lines


def unwrapped(lines: Iterable[str]) -> str:
    """One line, where a word that was broken at its hyphen is whole again."""
    return re.sub(r"(?<=[a-z]-)\n(?=[a-z])", "", "\n".join(lines)).replace("\n", " ")
