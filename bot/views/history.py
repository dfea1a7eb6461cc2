"""The log, in pages and as a file. Both read many entries, so they run in a worker."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from bot.rules.engine.player_view import PlayerView
from bot.storage.journal import NOBODY, Entry
from bot.views import events
from bot.views.card import PAGE, Attachment, Button, Card, encode
from bot.views.markup import aside, dotted, escape, mention, pages, size

FILE_BYTES = 8 * 2**20
_FOR_HEADINGS = 1_000  # Bytes of the file that are kept for its title.


class Viewer(NamedTuple):
    """By default, the whole table."""

    user: int | None = None
    is_gm: bool = False


def _lines(entry: Entry, viewer: Viewer) -> list[str]:
    acted = viewer.user is not None and entry.actor == viewer.user
    record = entry.read().seen(gm=viewer.is_gm, actor=acted)
    lines = []
    for event in record.events:
        told = events.of_event(event, record.names)
        if told and event.audience != "table":
            told[0] += " (secret)"
        lines += told
    return lines


def _stamp(entry: Entry) -> str:
    who = "The clock" if entry.actor is None else mention(entry.actor)
    if entry.actor == NOBODY:
        who = "A former member"
    return aside(dotted([f"<t:{entry.at}:R>", who, "**undone**" if entry.undone else ""]))


def log(campaign: int, viewer: Viewer, page: int, entries: Iterable[Entry]) -> Card:
    """The newest action is at the top of the first page. Each action reads downwards."""
    book: list[list[str]] = [[]]
    for entry in entries:
        if lines := _lines(entry, viewer):
            for part in pages([_stamp(entry), *lines], PAGE):
                if book[-1] and size("\n".join(book[-1] + part)) > PAGE:
                    book.append([])
                book[-1] += part
        if len(book) > page + 1:
            break
    page = min(page, len(book) - 1)
    card = Card(book[page] or ["Nothing has happened yet."], private=True)
    if page + 1 < len(book):
        card.controls.append(Button("Older", encode("log", campaign, page + 1)))
    if page:
        card.controls.append(Button("Newer", encode("log", campaign, page - 1)))
    card.controls.append(Button("Full log (recap file)", encode("recap", campaign)))
    return card


def people(view: PlayerView) -> dict[int | None, str]:
    """What to call each person in a file, where a mention would be a bare number."""
    players = {hero.player: f"{hero.name}'s player" for hero in reversed(view.heroes)}
    return players | dict.fromkeys(view.gms, "the GM")


def log_file(
    title: str, called: Mapping[int | None, str], room: int, entries: Iterable[Entry]
) -> Card:
    """Markdown of what the whole table saw, oldest first, so that it is safe to share."""
    room = min(room, FILE_BYTES) - _FOR_HEADINGS
    days: dict[str, list[bytes]] = {}
    said = ["The story so far, with no secrets in it."]
    for entry in entries:
        if not (lines := [line.removeprefix("-# ") for line in _lines(entry, Viewer())]):
            continue
        text = "  \n".join(["*Undone:*", *lines] if entry.undone else lines)
        text = re.sub(r"(?<!\\)<@(\d+)>", lambda m: escape(called.get(int(m[1]), "a player")), text)
        block = text.encode()
        if (room := room - len(block) - 20) < 0:  # It may need a day's heading.
            said.append(aside("The oldest actions did not fit."))
            break
        days.setdefault(f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d}", []).append(block)
    blocks = [f"# {escape(title)}".encode()]
    for day, its_blocks in reversed(days.items()):
        blocks += [f"## {day}".encode(), *reversed(its_blocks)]
    return Card(said, private=True, attachment=Attachment("recap.md", b"\n\n".join(blocks) + b"\n"))
