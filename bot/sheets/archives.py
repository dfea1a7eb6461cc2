"""The size of a file, and the zip archive in which an export too large to attach travels."""

import io
import zipfile
import zlib
from typing import NamedTuple

from bot.text import limits
from bot.text.refusal import Refusal

ZIP = b"PK\x03\x04"
UNPACKED = 16 * 2**20  # Room for the fullest bestiary, and the rest of its campaign.


class File(NamedTuple):
    name: str
    content: bytes


def check_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
        raise Refusal(f"That file is too large: the limit is {limit}.")


def packed(name: str, content: bytes) -> File:
    """The file itself, or an archive of it where only that could be imported again."""
    if len(content) <= limits.CAMPAIGN_FILE:
        return File(name, content)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    if len(content) > UNPACKED or output.tell() > limits.CAMPAIGN_FILE:
        raise Refusal("That is too large to send, even zipped. Remove some saved foes first.")
    return File(f"{name}.zip", output.getvalue())


def parts(file: bytes) -> list[zipfile.ZipInfo]:
    """What an archive holds, as it says itself."""
    try:
        return zipfile.ZipFile(io.BytesIO(file)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("That file is damaged. Save it again.") from None


def unpacked(file: bytes) -> bytes:
    """The one file in an archive. Any other file is itself."""
    if not file.startswith(ZIP):
        return file
    # A Mac adds a folder of its own to an archive.
    held = [part for part in parts(file) if not part.filename.startswith("__MACOSX/")]
    if len(held) != 1:
        raise Refusal("That is a document, or an archive of several files. Send one plain file.")
    if held[0].file_size > UNPACKED:
        raise Refusal(f"That file unpacks to more than {UNPACKED >> 20} MB.")
    try:
        with zipfile.ZipFile(io.BytesIO(file)).open(held[0].filename) as part:
            return part.read(UNPACKED)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
        raise Refusal("That archive is damaged, or has a password. Send the plain file.") from None
