"""The log, in pages and as a file. Both read many entries, so they run in a worker."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from bot.rules.engine.player_view import PlayerView
from bot.storage.journal import NOBODY, Entry
from bot.storage.journal_reading import Stretch
from bot.views.kit.card import PAGE, Attachment, Button, Card, encode
from bot.views.kit.markup import aside, dotted, escape, mention, pages, size
from bot.views.narration import events

LOG_ACTIONS, FILE_ACTIONS = 1_000, 10_000  # So that neither slows as a campaign ages.
FILE_BYTES = 8 * 2**20
_FOR_HEADINGS = 1_000  # Bytes of the file that are kept for its title.


class Viewer(NamedTuple):
    """By default, the whole table."""

    user: int | None = None
    is_gm: bool = False


def _lines(entry: Entry, viewer: Viewer) -> list[str]:
    acted = viewer.user is not None and entry.actor == viewer.user
    lines = []
    for record in entry.pieces():
        for event in record.seen(gm=viewer.is_gm, actor=acted).events:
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
    for entry in (stretch := Stretch(entries, LOG_ACTIONS)):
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
    elif stretch.is_cut:
        card.lines.append(aside("Older actions are in the full log."))
    if page:
        card.controls.append(Button("Newer", encode("log", campaign, page - 1)))
    card.controls.append(Button("Full log (recap file)", encode("recap", campaign)))
    return card


def people(view: PlayerView) -> dict[int | None, str]:
    """What to call each person in a file, where a mention would be a bare number."""
    players = {hero.player: f"{hero.name}'s player" for hero in reversed(view.heroes)}
    return players | dict.fromkeys(view.gms, "the GM")


class LogFile(NamedTuple):
    campaign: int
    title: str
    called: Mapping[int | None, str]
    room: int = FILE_BYTES
    part: int = 1  # Counted back from the newest.


def log_file(file: LogFile, entries: Iterable[Entry]) -> Card:
    """Markdown of what the whole table saw, oldest first, so that it is safe to share."""
    room = min(file.room, FILE_BYTES) - _FOR_HEADINGS
    days: dict[str, list[bytes]] = {}
    oldest, is_full = 0, False
    for entry in (stretch := Stretch(entries, FILE_ACTIONS)):
        if block := _block(entry, file.called):
            if is_full := bool(days) and len(block) > room:
                break
            if len(block) > room:
                block = block[:room].rpartition(b"\n")[0] + b"\n*The rest is too long for a file.*"
            room -= len(block) + 20  # It may need a day's heading.
            days.setdefault(f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d}", []).append(block)
        oldest = entry.id
    card = Card(["The story so far, with no secrets in it."], private=True)
    name, blocks = "recap.md", [f"# {escape(file.title)}".encode()]
    if (has_older := is_full or stretch.is_cut) or file.part > 1:
        which = f"Part {file.part} of the log, counting back from the newest."
        which += " There is an older part." if has_older else " It is the oldest."
        card.lines = [f"{which} It has no secrets in it."]
        name, blocks = f"recap-{file.part}.md", [*blocks, which.encode()]
    if has_older:
        older = encode("olderlog", file.campaign, oldest, file.part + 1)
        card.controls.append(Button("Older part", older, "primary"))
    for day, its_blocks in reversed(days.items()):
        blocks += [f"## {day}".encode(), *reversed(its_blocks)]
    card.attachment = Attachment(name, b"\n\n".join(blocks) + b"\n")
    return card


def _block(entry: Entry, called: Mapping[int | None, str]) -> bytes:
    if not (lines := [line.removeprefix("-# ") for line in _lines(entry, Viewer())]):
        return b""
    text = "  \n".join(["*Undone:*", *lines] if entry.undone else lines)
    text = re.sub(r"(?<!\\)<@(\d+)>", lambda m: escape(called.get(int(m[1]), "a player")), text)
    return text.encode()
