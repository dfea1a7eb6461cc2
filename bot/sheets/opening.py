"""A file's bytes as text, or as a workbook's sheets. Only a worker may open a workbook.

A few kilobytes of one can ask for gigabytes, with one cell in a far corner, and the library that
reads it aborts the process when memory runs out.
"""

import io
import re
from contextlib import suppress
from typing import NamedTuple, cast

from bot.sheets import archives
from bot.text.refusal import Refusal

Sheets = dict[str, list[list[str]]]

FILE = 8 * 2**20
UNPACKED_WORKBOOK = 48 * 2**20
CELLS = 1_000_000  # In a workbook, counting the empty ones between the others.

_SEND = "Send a .txt, .md, .csv, .tsv, .xlsx, .ods, .yaml or .json file."
_OTHER_KINDS = {
    b"%PDF": "a PDF. Copy the stat blocks out of it and paste them.",
    b"\x89PNG": f"a picture. {_SEND}",
    b"\xff\xd8\xff": f"a picture. {_SEND}",
    b"GIF8": f"a picture. {_SEND}",
    b"{\\rtf": f"rich text. {_SEND}",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or .csv.",
}
_NOT_UNICODE = {"macroman": "Mac Roman", "sloppy-windows-1252": "Windows-1252"}
# Around the whole of a text that was copied from a chat.
_FENCE = re.compile(r"\A```(?!statblock|ya?ml)\w{0,20}(?=[\r\n])")


class Opened(NamedTuple):
    content: str | Sheets
    guessed_encoding: str = ""  # Of a file that is not Unicode.


def open_source(source: str | bytes) -> Opened:
    """What a paste or a file holds. A file is judged by its bytes, since names mislead."""
    opened = _open_file(source) if isinstance(source, bytes) else Opened(source)
    if not isinstance(opened.content, str):
        return opened
    text = _FENCE.sub("", opened.content.removeprefix("\ufeff"))
    if text.count("```") == 1 and text.rstrip().endswith("```"):
        text = text.rstrip().removesuffix("```")
    if not text.strip():
        raise Refusal("That is empty.")
    return opened._replace(content=text)


def _open_file(file: bytes) -> Opened:
    archives.check_size(len(file), FILE)
    if file.startswith(archives.ZIP):
        parts = archives.parts(file)
        if any(part.filename.startswith(("xl/", "content.xml")) for part in parts):
            return Opened(_sheets(file, unpacked=sum(part.file_size for part in parts)))
        file = archives.unpacked(file)
    for signature, kind in _OTHER_KINDS.items():
        if file.startswith(signature):
            raise Refusal(f"That file is {kind}")
    import ftfy  # Here, as is the reader of workbooks, so that only a worker pays its memory.

    with suppress(UnicodeError):
        text, encoding = ftfy.guess_bytes(file)
        if "\0" not in text:
            return Opened(text, _NOT_UNICODE.get(encoding, ""))
    raise Refusal(f"That file is not text, or not in an encoding that I know. {_SEND} Use UTF-8.")


def _sheets(file: bytes, unpacked: int) -> Sheets:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if unpacked > UNPACKED_WORKBOOK:
        raise Refusal(
            f"That workbook unpacks to more than {UNPACKED_WORKBOOK >> 20} MB. Save it as .csv."
        )
    sheets, cells = {}, 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file))
        for each in workbook.sheets_metadata:
            if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > CELLS:
                raise Refusal(
                    f"That workbook spans more than {CELLS:,} cells. "
                    "Delete any stray cell far from the rest, or send it in parts."
                )
            rows = sheet.to_python(skip_empty_area=False)
            for row in rows:
                row[:] = map(_text, row)
            sheets[each.name] = cast(list[list[str]], rows)
    except CalamineError:
        raise Refusal(
            "I cannot open that as a workbook. It is damaged, is another kind of document, "
            "or has a stray cell very far from the rest. Save it as .csv."
        ) from None
    return sheets


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
