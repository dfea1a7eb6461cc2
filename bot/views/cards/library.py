"""The library: its pages, its form, and the offer to update copies."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.text.wording import listed, quote
from bot.views.cards.imports import FORM_LENGTH
from bot.views.kit.card import Blank, Button, Card, Form, add_search_pages, encode, last_page
from bot.views.kit.markup import aside, bold, dotted, escape, heading

A_PAGE = 10


class Listed(NamedTuple):
    section: str
    name: str
    marks: Sequence[str]
    text: str


class Page(NamedTuple):
    search: str
    number: int  # From 0.
    found: int
    shown: Sequence[Listed]
    is_empty: bool  # The table has no entries of its own.


def listing(campaign: int, page: Page) -> Card:
    card, section = Card([], private=True), ""
    if not page.found:
        card.lines.append(escape(f"No name in the library holds {quote(page.search)}."))
    elif page.is_empty and not (page.search or page.number):
        card.lines += [
            heading("Your library"),
            "Empty. Use `/gm library paste` or `/gm library add`.",
        ]
    for each in page.shown:
        if section != each.section:
            section = each.section
            card.lines.append(heading(section))
        card.lines += [dotted([bold(each.name), *each.marks]), aside(escape(each.text))]
    last = last_page(page.found, A_PAGE)
    add_search_pages(card, page.number, last, campaign, "library", page.search)
    return card


def paste_form(campaign: int) -> Form:
    hint = "A line for each, as Name: what it does. Headings name a tree or a tier"
    example = "Guardian\nTier 1\nWard: 1 ally, +2 ac, 3 rounds"
    blank = Blank("text", "Entries", example, True, FORM_LENGTH, long=True, hint=hint)
    return Form("Paste into the library", encode("libpasted", campaign), [blank])


def offer_update(card: Card, campaign: int, interaction: int, holders: Sequence[str]) -> None:
    if holders:
        card.lines.append(escape(f"Not yet up to date: {listed(holders)}."))
        card.controls.append(
            Button("Update them", encode("libupdate", campaign, interaction), "primary")
        )
