"""A file's bytes as text, or as a workbook's sheets."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import charset_normalizer

from bot.sheets.printed import limits
from bot.text.refusal import Refusal

Sheets = dict[str, list[list[str]]]

_SEND = "Send a .txt, .md, .csv, .tsv, .xlsx, .ods or .json file."
_OTHER_KINDS = {
    b"%PDF": "a PDF. Copy the stat blocks out of it and paste them.",
    b"\x89PNG": f"a picture. {_SEND}",
    b"\xff\xd8\xff": f"a picture. {_SEND}",
    b"GIF8": f"a picture. {_SEND}",
    b"{\\rtf": f"rich text. {_SEND}",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or .csv.",
}
# Among all encodings, a short Western text is as often taken for a Central European one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def open_file(file: bytes) -> str | Sheets:
    """What the file holds, judged by its bytes, since names mislead. This blocks."""
    if len(file) > limits.FILE:
        raise Refusal(f"A file can be at most {limits.FILE // 2**20} MB. Send it in parts.")
    if file.startswith(b"PK\x03\x04"):
        return _sheets(file)
    for signature, kind in _OTHER_KINDS.items():
        if file.startswith(signature):
            raise Refusal(f"That file is {kind}")
    best = charset_normalizer.from_bytes(
        file, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best):
        raise Refusal(f"That file is not text in UTF-8, UTF-16 or Windows-1252. {_SEND}")
    return str(best)


def _sheets(file: bytes) -> Sheets:
    damaged = Refusal("That workbook is damaged. Save it again, or save it as .csv.")
    try:
        parts = zipfile.ZipFile(io.BytesIO(file)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise damaged from None
    if not any(part.filename.startswith(("xl/", "content.xml")) for part in parts):
        raise Refusal(f"That file is an archive or a document, and not a workbook. {_SEND}")
    if sum(part.file_size for part in parts) > limits.UNPACKED:
        raise Refusal(
            f"That workbook unpacks to more than {limits.UNPACKED // 2**20} MB. Save it as .csv."
        )
    too_large = Refusal(
        f"That workbook is too large to read. Keep it within {limits.ROWS:,} rows and "
        f"{limits.COLUMNS} columns, with no stray cell far away, or save it as .csv."
    )
    script = Path(__file__).with_name("workbook_process.py")
    try:
        process = subprocess.run(
            [sys.executable, "-P", script, str(limits.WORKBOOK_MEMORY), str(limits.FILE)],
            input=file,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if process.returncode:
        raise too_large if b"memory" in process.stderr.lower() else damaged
    sheets: Sheets = json.loads(process.stdout)
    return sheets
