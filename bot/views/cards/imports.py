"""Bringing foes in: the form, and what is said of how they were read."""

from bot.sheets.foe_files import Remarks
from bot.text.wording import counted, listed, shorten
from bot.views.kit.card import Attachment, Blank, Card, Form, encode
from bot.views.kit.markup import aside, bold, escape, size

FORM_LENGTH = 4_000  # Discord's most. It drops the rest of a longer paste without a word.
_SHOWN = 5  # Lines under one title. A file has the rest.
_LINE = 200


def paste_form(campaign: int) -> Form:
    hint = "One or more stat blocks, or rows from a spreadsheet with their header"
    blank = Blank("text", "Foes", required=True, length=FORM_LENGTH, long=True, hint=hint)
    return Form("Paste foes", encode("pasted", campaign), [blank])


def cut_short(pasted: str, thing: str, command: str) -> list[str]:
    if size(pasted) < FORM_LENGTH - 10:
        return []
    return [
        f"That filled the form's {FORM_LENGTH:,} characters, so its end may be missing. "
        f"Check the last {thing}. `{command}` takes a file of any number."
    ]


def remarks(told: Remarks, foes: int) -> Card:
    """It has no lines when all was read as it stood."""
    sections = {
        "Left out": told.left_out,
        "Kept only as a note": told.doubts,
        "Not played": told.unplayed,
        "Not as printed": told.changes,
    }
    card = Card([], private=True)
    if told.guessed_encoding:
        card.lines.append(
            f"That file is not Unicode, so I read it as {told.guessed_encoding}. If any letters "
            "are wrong, `/undo` this, and import it again saved as UTF-8."
        )
    for title, lines in sections.items():
        if lines:
            card.lines.append(bold(f"{title} ({len(lines):,})" if lines[1:] else title))
            card.lines += [f"- {escape(shorten(line, _LINE))}" for line in lines[:_SHOWN]]
    lists = {
        "Repeated names are numbered": told.renamed,
        "Columns kept as notes": list(told.note_columns),
        "Columns that were not read": list(told.unread_columns),
    }
    for title, names in lists.items():
        if names:
            card.lines.append(aside(escape(f"{title}: {listed(names, most=_SHOWN)}.")))
    if told.missing:
        missing = (
            name if count == foes else f"{name} ({counted(count, 'foe')})"
            for name, count in told.missing.items()
        )
        card.lines.append(aside(f"Not given, and so as on a new sheet: {listed(missing)}."))
    every = {title: lines for title, lines in (sections | lists).items() if lines}
    told_of_foes = (*sections.values(), told.renamed)
    if any(lines[_SHOWN:] or any(len(line) > _LINE for line in lines) for lines in told_of_foes):
        text = "\n\n".join("\n".join([f"{title}:", *lines]) for title, lines in every.items())
        card.lines.append(aside("The file has the whole report."))
        card.attachment = Attachment("report.txt", f"{text}\n".encode())
    return card
