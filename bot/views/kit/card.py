"""A message as plain data, and the one codec for what its controls carry."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple
from urllib.parse import unquote

from bot.text.cleaning import fold
from bot.views.kit.markup import aside, pages, tappable

# Old buttons must keep working, so a change to a verb's arguments takes a new verb or version.
VERSION = "kb1"
ID_LENGTH = 100
MENU_OPTIONS = 25
ROWS = ROW_BUTTONS = 5  # Of controls under plain content.
# What fits a message, with room for a page number.
PAGE = 1850

Look = Literal["primary", "secondary", "success", "danger"]


def encode(verb: str, campaign: int, *args: object) -> str:
    safe = (str(arg).replace("%", "%25").replace(":", "%3A") for arg in args)
    return ":".join([VERSION, verb, str(campaign), *safe])


def decode(custom_id: str) -> tuple[str, int, list[str]] | None:
    match custom_id.split(":"):
        case [version, verb, campaign, *args] if version == VERSION and campaign.isdecimal():
            return verb, int(campaign), [unquote(arg) for arg in args]
    return None


class Button(NamedTuple):
    label: str
    id: str
    look: Look = "secondary"


class Link(NamedTuple):
    label: str
    url: str


class Item(NamedTuple):
    label: str
    value: str
    hint: str = ""


class Menu(NamedTuple):
    placeholder: str
    id: str
    items: Sequence[Item]
    most: int = 1


Control = Button | Link | Menu


class Attachment(NamedTuple):
    name: str
    content: bytes
    alt_text: str = ""  # A picture has one.


def file_name(name: str) -> str:
    return (
        "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, name.split())))) or "export"
    ) + ".json"


class Accent(IntEnum):
    """The colour of a card's edge. Its words must say the same, for those who cannot see it."""

    NEUTRAL = 0x80848E
    INFO = 0x5865F2
    WAITING = 0xF0B232
    GOOD = 0x23A55A
    BAD = 0xDA373C
    SECRET = 0x9B59B6


class Section(NamedTuple):
    """A part of a card, with a button `beside` its lines, or controls `below` them."""

    lines: Sequence[str]
    beside: Button | Link | None = None
    below: Sequence[Control] = ()
    divided: bool = False  # A rule is drawn above it.


@dataclass
class Card:
    """From the top: `lines`, the attachment, `sections`, and `controls`.

    Lines are markup. Labels are plain text, since Discord shows no markup in them.
    A card with an `accent` is laid out with Components V2, unless it pings.
    """

    lines: list[str]
    controls: list[Control] = field(default_factory=list)
    private: bool = False
    pings: list[int] = field(default_factory=list)
    attachment: Attachment | None = None
    accent: Accent | None = None
    sections: list[Section] = field(default_factory=list)
    request: int = 0  # The request that it shows. The table's copy is redrawn as that changes.

    def plain(self) -> "Card":
        """The same as plain content, which is all that a notification can show."""
        lines, controls = list(self.lines), list[Control]()
        for section in self.sections:
            lines += section.lines
            controls += filter(None, [section.beside, *section.below])
        controls += self.controls
        return replace(self, lines=lines, controls=controls, accent=None, sections=[])

    def tappable(self, ids: Mapping[str, int]) -> "Card":
        """With each `/command` in code marks as one to tap. `ids` are Discord's, by first word."""
        sections = [
            section._replace(lines=[tappable(line, ids) for line in section.lines])
            for section in self.sections
        ]
        return replace(self, lines=[tappable(line, ids) for line in self.lines], sections=sections)


class Blank(NamedTuple):
    """A field of a form: a line, a `long` box of paragraphs, or a menu of `items`."""

    id: str
    label: str
    example: str = ""
    required: bool = False
    length: int = 200
    long: bool = False
    items: Sequence[Item] = ()
    hint: str = ""
    value: str = ""  # What it holds when the form opens.


class Form(NamedTuple):
    title: str
    id: str
    blanks: Sequence[Blank]


def menus(placeholder: str, custom_id: str, items: Sequence[Item], most: int = 5) -> list[Control]:
    """As many menus as the items need, up to `most`. Each id gains a last argument, to differ."""
    starts = range(0, len(items), MENU_OPTIONS)[:most]
    return [Menu(placeholder, f"{custom_id}:{at}", items[at : at + MENU_OPTIONS]) for at in starts]


def paged(card: Card, page: int, campaign: int, listing: str, *args: object) -> Card:
    """One page of a long card, with buttons that ask for the same listing again."""
    book = pages(card.lines, PAGE)
    page = min(page, len(book) - 1)
    card.lines = book[page]
    if len(book) > 1:
        card.lines.append(aside(f"Page {page + 1} of {len(book)}"))
        card.controls[:0] = _page_buttons(page, len(book), campaign, listing, *args)
    return card


def add_search_pages(card: Card, page: int, last: int, campaign: int, verb: str, text: str) -> None:
    """For a list that is too long to draw whole, of which the card has only this page."""
    if last:
        card.lines.append(aside(f"Page {page + 1} of {last + 1}. `search` narrows the list."))
        card.controls += _page_buttons(page, last + 1, campaign, verb, text)


def last_page(found: int, to_a_page: int) -> int:
    """Counting from 0."""
    return max(0, found - 1) // to_a_page


def _page_buttons(page: int, count: int, campaign: int, verb: str, *args: object) -> list[Control]:
    turns = {"Previous page": page - 1, "Next page": page + 1}
    return [
        Button(label, encode(verb, campaign, to, *args))
        for label, to in turns.items()
        if 0 <= to < count
    ]
