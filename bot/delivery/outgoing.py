"""A card as the arguments of discord.py's send and edit, within every limit.

It is plain content or Components V2, and no embed: only those are sure to draw all markup.
"""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.views.kit.card import (
    MENU_OPTIONS,
    ROW_BUTTONS,
    ROWS,
    Attachment,
    Blank,
    Button,
    Card,
    Control,
    Form,
    Item,
    Link,
    Menu,
)
from bot.views.kit.markup import aside, cut, mention, pages, size, unmark

_ROOM = 1950
_LAYOUT_ROOM = 3950
_LAYOUT_COMPONENTS = 40
_PING_ROOM = 24
_MOST_PINGS = 25
_MOST_MESSAGES = 5


def _is_laid_out(card: Card) -> bool:
    """The notification for a Components V2 message is empty, so one that pings is plain."""
    return card.accent is not None and not card.pings


def _room(card: Card) -> int:
    if _is_laid_out(card):
        return _LAYOUT_ROOM
    return _ROOM - _PING_ROOM * min(len(card.pings), _MOST_PINGS)


def split(card: Card, *, files: bool = True) -> list[Card]:
    """A long card as a few messages. Its end, with what to do next, always arrives.

    One too long even for those comes whole as a file too, where `files` may be attached.
    """
    flat = card.plain() if card.sections else card
    text = "\n".join(flat.lines)
    if size(text) < _room(card):
        return [card]
    *book, last = pages(flat.lines, _room(card))
    leading = [Card(lines, private=card.private, accent=card.accent) for lines in book]
    if leading[_MOST_MESSAGES - 1 :]:
        del leading[_MOST_MESSAGES - 1 :]
        how = "The file has it all." if files else "I lack Attach Files here."
        leading[-1].lines.append(aside(f"Shortened. {how}"))
        leading[-1].attachment = Attachment("whole.txt", unmark(text).encode()) if files else None
    return [*leading, replace(flat, lines=last, accent=card.accent)]


def fitted(card: Card) -> Card:
    """A plain card as one message, with its start and its last line."""
    if size("\n".join(card.lines)) < _room(card):
        return card
    last = cut(card.lines[-1], _room(card) // 4)
    start = pages(card.lines[:-1], _room(card) - size(last))[0]
    return replace(card, lines=[*start, aside("Shortened."), last])


def _options(items: Sequence[Item], chosen: str = "") -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=cut(item.label, 100),
            value=item.value,
            description=cut(item.hint, 100) or None,
            default=item.value == chosen,
        )
        for item in {item.value: item for item in items[:MENU_OPTIONS]}.values()
    ]


def _item(control: Control, row: int | None = None) -> ui.Item[Any]:
    if isinstance(control, Link):
        return ui.Button(label=cut(control.label, 80), url=control.url, row=row)
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.look]
        return ui.Button(label=cut(control.label, 80), custom_id=control.id, style=style, row=row)
    return ui.Select(
        custom_id=control.id,
        placeholder=cut(control.placeholder, 150),
        options=_options(control.items),
        max_values=control.most,
        row=row,
    )


def _rows(controls: Sequence[Control]) -> list[Sequence[Control]]:
    """Menus above buttons. Whatever finds no room has a command of its own."""
    by_id = {each.url if isinstance(each, Link) else each.id: each for each in controls}
    buttons = [each for each in by_id.values() if not isinstance(each, Menu)]
    rows: list[Sequence[Control]] = [[each] for each in by_id.values() if isinstance(each, Menu)]
    if buttons:
        del rows[ROWS - 1 :]
    rows += [buttons[at : at + ROW_BUTTONS] for at in range(0, len(buttons), ROW_BUTTONS)]
    return rows[:ROWS]


def _view(controls: Sequence[Control]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(_rows(controls)):
        for control in row:
            view.add_item(_item(control, number))
    # A stopped view is only a layout: discord.py keeps nothing, and every click comes to one door.
    view.stop()
    return view


def _action_rows(controls: Sequence[Control]) -> list[ui.Item[Any]]:
    return [ui.ActionRow(*map(_item, row)) for row in _rows(controls)]


def _parts(card: Card) -> list[ui.Item[Any]]:
    parts: list[ui.Item[Any]] = []
    if text := "\n".join(card.lines).strip():
        parts.append(ui.TextDisplay(text))
    if file := card.attachment:
        address = f"attachment://{file.name}"
        if file.alt_text:
            picture = discord.MediaGalleryItem(address, description=cut(file.alt_text, 256))
            parts.append(ui.MediaGallery(picture))
        else:
            parts.append(ui.File(address))
    for section in card.sections:
        if section.divided:
            parts.append(ui.Separator())
        text = "\n".join(section.lines).strip()
        if section.beside:
            parts.append(ui.Section(text, accessory=_item(section.beside)))
        elif text:
            parts.append(ui.TextDisplay(text))
        parts += _action_rows(section.below)
    return parts + _action_rows(card.controls) or [ui.TextDisplay("Done.")]


def _layout(card: Card) -> ui.LayoutView:
    accent = int(card.accent) if card.accent else None
    container: ui.Container[Any] = ui.Container(*_parts(card), accent_colour=accent)
    if card.sections and sum(1 for _ in container.walk_children()) >= _LAYOUT_COMPONENTS:
        container = ui.Container(*_parts(card.plain()), accent_colour=accent)
    view = ui.LayoutView(timeout=None)
    view.add_item(container)
    view.stop()
    return view


def arguments(card: Card, *, editing: bool = False, laid_out: bool = False) -> dict[str, Any]:
    """`laid_out` says that the message to edit is in Components V2, which it can never leave."""
    pings = list(dict.fromkeys(card.pings))[:_MOST_PINGS]
    allowed = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=list(map(discord.Object, pings))
    )
    given: dict[str, Any] = {"allowed_mentions": allowed}
    if laid_out or _is_laid_out(card):
        given["view"] = _layout(card)
    else:
        card = card.plain() if card.sections else card
        called, text = " ".join(map(mention, pings)), "\n".join(card.lines) or "Done."
        given["content"] = f"{called}\n{text}".strip()
        if card.controls:
            given["view"] = _view(card.controls)
    files = []
    if file := card.attachment:
        description = cut(file.alt_text, 1024) or None
        files.append(discord.File(io.BytesIO(file.content), file.name, description=description))
    if editing:
        return {"content": None, "view": None, "attachments": files} | given
    return given | {"file": files[0]} if files else given


def _field(blank: Blank) -> ui.Item[Any]:
    example = cut(blank.example, 100) or None
    if blank.items:
        return ui.Select(
            custom_id=blank.id,
            placeholder=example,
            options=_options(blank.items, blank.value),
            required=blank.required,
            min_values=1 if blank.required else 0,
        )
    return ui.TextInput(
        custom_id=blank.id,
        style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
        placeholder=example,
        default=blank.value or None,
        required=blank.required,
        max_length=blank.length,
    )


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=cut(form.title, 45), custom_id=form.id)
    for blank in form.blanks:
        hint = cut(blank.hint, 100) or None
        shown.add_item(
            ui.Label(text=cut(blank.label, 45), description=hint, component=_field(blank))
        )
    shown.stop()  # As with views, so that a form outlives a restart.
    return shown
