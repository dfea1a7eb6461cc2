"""The log, its recap file, and `/luck`."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.rules.engine.luck import DieLuck, Luck
from bot.rules.engine.player_view import PlayerView
from bot.storage.journal import Entry
from bot.views import events
from bot.views.card import PAGE, Attachment, Button, Card, encode
from bot.views.markup import aside, escape, heading, mention, pages, size

_TOO_FEW = 30


def _lines(entry: Entry, view: PlayerView) -> list[str]:
    record = entry.read().seen(
        gm=view.is_gm, actor=view.user is not None and entry.actor == view.user
    )
    return [
        line + " (secret)" * (event.audience != "table" and not number)
        for event in record.events
        for number, line in enumerate(events.of_event(event, record.names))
    ]


def log(campaign: int, view: PlayerView, entries: Sequence[Entry], page: int) -> Card:
    """The first page is the newest. Each reads from top to bottom."""
    book: list[list[str]] = [[]]
    for entry in entries:
        if len(book) > page + 1:
            break
        if lines := _lines(entry, view):
            who = mention(entry.actor) if entry.actor else "The clock"
            stamp = aside(f"<t:{entry.at}:R> · {who}" + " · **undone**" * bool(entry.undone))
            for part in reversed(pages([stamp, *lines], PAGE)):
                if book[-1] and size("\n".join(part + book[-1])) > PAGE:
                    book.append([])
                book[-1][:0] = part
    page = min(page, len(book) - 1)
    card = Card(book[page] or ["Nothing has happened yet."], private=True)
    if page + 1 < len(book):
        card.controls.append(Button("Older", encode("log", campaign, page + 1)))
    if page:
        card.controls.append(Button("Newer", encode("log", campaign, page - 1)))
    card.controls.append(Button("Recap file", encode("recap", campaign)))
    return card


def recap(view: PlayerView, entries: Sequence[Entry], room: int) -> Card:
    """Markdown of what the whole table saw, so that it is safe to share."""
    names = {hero.player: f"{hero.name}'s player" for hero in reversed(view.heroes)}
    names |= dict.fromkeys(view.gms, "the GM")
    days: dict[str, list[str]] = {}
    for entry in entries:
        lines = [line.removeprefix("-# ") for line in _lines(entry, view)]
        text = "  \n".join(["*Undone:*"] * bool(entry.undone and lines) + lines)
        text = re.sub(r"(?<!\\)<@(\d+)>", lambda m: escape(names.get(int(m[1]), "a player")), text)
        if (room := room - len(text.encode()) - 20) < 1000:
            break
        if text:
            days.setdefault(f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d}", []).append(text)
    blocks = [f"# {escape(view.name)}"]
    for day, texts in reversed(days.items()):
        blocks += [f"## {day}", *reversed(texts)]
    file = Attachment("recap.md", ("\n\n".join(blocks) + "\n").encode())
    return Card(["The story so far, with no secrets in it."], private=True, attachment=file)


def _one_in(chance: float) -> str:
    return (
        f"about 1 time in {round(1 / chance):,}" if chance > 1e-6 else "under 1 time in a million"
    )


def _die(die: DieLuck) -> list[str]:
    average = f"average {die.mean:.2f} (fair is {die.fair_mean:g})"
    line = f"**d{die.sides}**: {die.rolls:,} rolled, {average}"
    if die.sides > 20:
        return [line]
    counts = ", ".join(f"{face}: {die.counts[face]}" for face in range(1, die.sides + 1))
    lines = [line, aside(f"{counts} (fair is {die.rolls / die.sides:.1f} each)")]
    if die.unevenness is not None and die.unevenness < 0.01:
        lines.append(f"Its faces are uneven: fair dice look like that {_one_in(die.unevenness)}.")
    return lines


def luck(measured: Luck, player: int | None) -> Card:
    lines = (
        [heading("The table's luck")] if player is None else [f"### The luck of {mention(player)}"]
    )
    if not measured.dice:
        return Card([*lines, "No dice have been rolled in public yet."])
    lean = "high" if measured.tilt > 0 else "low"
    rarity = f"Fair dice do that {_one_in(measured.chance)}"
    if measured.rolls < _TOO_FEW:
        verdict = f"Too few dice to tell anything. Ask again after {_TOO_FEW}."
    elif measured.chance >= 0.05:
        verdict = "The average is ordinary: the difference from fair dice means nothing."
    elif measured.chance >= 0.001:
        verdict = f"Running {lean}. {rarity}, so it is most likely luck."
    else:
        verdict = f"Remarkably {lean}. {rarity}, so it is worth a look."
    lines += [verdict, *(line for die in measured.dice[:6] for line in _die(die))]
    return Card([*lines, aside("Secret rolls and foes' hidden dice are not counted.")])
