"""A card as the arguments of discord.py's send and edit, within every limit.

It is plain content and no embed: only there is Discord sure to draw mentions and small text.
"""

import io
from dataclasses import replace
from typing import Any

import discord

from bot.views.card import MENU_OPTIONS, Button, Card, Control, Form, Link, Menu
from bot.views.markup import aside, cut, mention, pages, size

_ROOM = 1950
_PING_ROOM = 24
_ROWS = _PER_ROW = 5
_MOST_PINGS = 25
_MOST_MESSAGES = 5


def split(card: Card) -> list[Card]:
    """A long card as a few messages. Its end, with what to do next, always arrives."""
    most = _ROOM - _PING_ROOM * min(len(card.pings), _MOST_PINGS)
    if size("\n".join(card.lines)) < most:
        return [card]
    book = pages(card.lines, most)
    if len(book) > _MOST_MESSAGES:
        book[_MOST_MESSAGES - 1 : -1] = []
        book[-2].append(aside("Shortened. /log has the rest."))
    leading = [Card(lines, private=card.private) for lines in book[:-1]]
    return [*leading, replace(card, lines=book[-1])]


def _item(control: Control, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Link):
        return discord.ui.Button(label=cut(control.label, 80), url=control.url, row=row)
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.look]
        return discord.ui.Button(
            label=cut(control.label, 80), custom_id=control.id, style=style, row=row
        )
    options = [
        discord.SelectOption(
            label=cut(item.label, 100), value=item.value, description=cut(item.hint, 100) or None
        )
        for item in {item.value: item for item in control.items[:MENU_OPTIONS]}.values()
    ]
    return discord.ui.Select(
        custom_id=control.id,
        placeholder=cut(control.placeholder, 150),
        options=options,
        max_values=control.most,
        row=row,
    )


def _view(controls: list[Control]) -> discord.ui.View:
    """Menus above buttons. Whatever finds no room has a command of its own."""
    buttons = list(dict.fromkeys(each for each in controls if not isinstance(each, Menu)))
    menus = [control for control in controls if isinstance(control, Menu)][: _ROWS - bool(buttons)]
    view = discord.ui.View(timeout=None)
    for row, menu in enumerate(menus):
        view.add_item(_item(menu, row))
    for number, button in enumerate(buttons[: (_ROWS - len(menus)) * _PER_ROW]):
        view.add_item(_item(button, len(menus) + number // _PER_ROW))
    # A stopped view is only a layout: discord.py keeps nothing, and every click comes to one door.
    view.stop()
    return view


def arguments(card: Card, *, editing: bool = False) -> dict[str, Any]:
    pings = list(dict.fromkeys(card.pings))[:_MOST_PINGS]
    called, text = " ".join(map(mention, pings)), "\n".join(card.lines) or "Done."
    allowed = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=list(map(discord.Object, pings))
    )
    given: dict[str, Any] = {"content": f"{called}\n{text}".strip(), "allowed_mentions": allowed}
    if card.controls:
        given["view"] = _view(card.controls)
    if editing:
        return {"view": None} | given
    if file := card.attachment:
        given["file"] = discord.File(
            io.BytesIO(file.content), file.name, description=file.alt_text[:1024] or None
        )
    return given


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=cut(form.title, 45), custom_id=form.id)
    for blank in form.blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.id,
            placeholder=cut(blank.example, 100) or None,
            required=blank.required,
            max_length=blank.length,
        )
        shown.add_item(discord.ui.Label(text=blank.label, component=box))
    shown.stop()  # As with views, so that a form outlives a restart.
    return shown
