"""The size of a file, and the zip archives in which a large export travels."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from bot.text import limits
from bot.text.refusal import Refusal

ZIP = b"PK\x03\x04"
UNPACKED = 16 * limits.MB  # One file in an archive.
UNPACKED_IN_ALL = 24 * limits.MB  # Room for the fullest campaign.
_MOST_FILES = 20
_FOR_EACH_NAME = 500  # Bytes that an archive needs to list one file.


class File(NamedTuple):
    name: str
    content: bytes


def check_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
        raise Refusal(f"That file is too large: the limit is {limit}.")


def batches(sizes: Mapping[str, int], most: int) -> list[list[str]]:
    """The keys in order, in runs that each come to at most so many bytes."""
    runs: list[list[str]] = []
    room = 0
    for key, size in sizes.items():
        if size > room or not runs:
            runs.append([])
            room = most
        runs[-1].append(key)
        room -= size
    return runs


def numbered(name: str, number: int) -> str:
    stem, _, ending = name.rpartition(".")
    return f"{stem}-{number}.{ending}"


def packed(name: str, contents: Iterable[bytes], most: int = 0) -> list[File]:
    """The one file itself, or else as few archives as can each be sent and imported again.

    Only a campaign's first part can be too large, and only if an earlier release stored it.
    """
    most = most or limits.CAMPAIGN_FILE
    start = list(islice(contents := iter(contents), 2))
    if len(start) == 1 and len(start[0]) <= most:
        return [File(name, start[0])]
    outputs: list[io.BytesIO] = []
    room = room_unpacked = 0
    for number, content in enumerate(chain(start, contents), 1):
        if (size := len(zlib.compress(content)) + _FOR_EACH_NAME) > most:
            raise Refusal(
                "That is too large to send, even zipped. Keep some characters with "
                "/character export, and delete them here."
            )
        if size > room or len(content) > room_unpacked:
            outputs.append(io.BytesIO())
            room, room_unpacked = most, UNPACKED_IN_ALL
        room, room_unpacked = room - size, room_unpacked - len(content)
        with zipfile.ZipFile(outputs[-1], "a") as archive:
            inner = numbered(name, number) if start[1:] else name
            archive.writestr(zipfile.ZipInfo(inner), content, zipfile.ZIP_DEFLATED)
    return [
        File(f"{numbered(name, number) if outputs[1:] else name}.zip", output.getvalue())
        for number, output in enumerate(outputs, 1)
    ]


def parts(file: bytes) -> list[zipfile.ZipInfo]:
    """What an archive holds, as it says itself."""
    try:
        return zipfile.ZipFile(io.BytesIO(file)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("That file is damaged. Save it again.") from None


def unpacked(file: bytes) -> bytes:
    """The one file in an archive. Any other file is itself."""
    if file.startswith(ZIP) and len(_held(file)) != 1:
        raise Refusal("That is a document, or an archive of several files. Send one plain file.")
    return next(each_unpacked(file))


def holds_several(file: bytes, ending: str) -> bool:
    """Whether it is an archive of files that all have that ending."""
    held = _held(file) if file.startswith(ZIP) else []
    return len(held) > 1 and all(part.filename.endswith(ending) for part in held)


def each_unpacked(file: bytes) -> Iterator[bytes]:
    """The files in an archive, one at a time. Any other file is itself."""
    if not file.startswith(ZIP):
        yield file
        return
    held = _held(file)
    if not 1 <= len(held) <= _MOST_FILES:
        raise Refusal(f"An archive must hold from 1 to {_MOST_FILES} files. Send one plain file.")
    sizes = [part.file_size for part in held]
    for size, most in ((max(sizes), UNPACKED), (sum(sizes), UNPACKED_IN_ALL)):
        if size > most:
            raise Refusal(f"That file unpacks to more than {most >> 20} MB.")
    for part in held:
        yield _read(file, part)


def _held(file: bytes) -> list[zipfile.ZipInfo]:
    # A Mac adds a folder of its own to an archive.
    return [e for e in parts(file) if not (e.is_dir() or e.filename.startswith("__MACOSX/"))]


def _read(file: bytes, part: zipfile.ZipInfo) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(file)).open(part.filename) as opened:
            return opened.read(UNPACKED)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
        raise Refusal("That archive is damaged, or has a password. Send the plain file.") from None
