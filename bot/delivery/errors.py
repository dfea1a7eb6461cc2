"""What can go wrong between the bot and Discord."""

import os
import socket
import ssl
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord

from bot.storage.database import Unavailable

DROPPED = (aiohttp.ClientError, OSError)
TROUBLE = (discord.HTTPException, discord.RateLimited, *DROPPED)

# Discord's error codes.
UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
TOO_MANY_PINS = 30003
TOO_MANY_OLD_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
REQUEST_TOO_LARGE = 40005
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
EMPTY_MESSAGE = 50006
DMS_CLOSED = 50007
NOT_A_TEXT_CHANNEL = 50008
INVALID_BODY = 50035
FILE_TOO_LARGE = 50045
THREAD_ARCHIVED = 50083
NO_SHARED_SERVER = 50278
THREAD_LOCKED = 160005
BLOCKED_BY_AUTOMOD = 200000
HARMFUL_LINK = 240000

CHANNEL_GONE = (UNKNOWN_CHANNEL, THREAD_LOCKED)
_BAD_MESSAGE = (
    *(INVALID_BODY, EMPTY_MESSAGE, REQUEST_TOO_LARGE, FILE_TOO_LARGE),
    *(BLOCKED_BY_AUTOMOD, HARMFUL_LINK),
)


def code_of(error: Exception | None) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_final(error: Exception) -> bool:
    """Whether Discord would refuse the same request again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


def is_about_the_message(error: discord.HTTPException) -> bool:
    """Whether Discord might take another message in the same place."""
    return error.status == 413 or error.code in _BAD_MESSAGE


def describe(error: Exception) -> str:
    """The cause, for the log. An error's own text can hold a token or what a message said."""
    name = type(error).__name__
    match error:
        case discord.HTTPException():
            meaning = error.text.partition("\n")[0] if error.code else ""
            faults = _faults(getattr(error, "_errors", None) or {})
            return ", ".join(
                filter(None, [f"HTTP {error.status}", f"code {error.code}", meaning, *faults])
            )
        case discord.RateLimited() | Unavailable():
            return str(error)
        case aiohttp.ClientConnectorCertificateError():
            return describe(error.certificate_error)
        case aiohttp.ClientConnectorError():
            return f"{error.host}: {describe(error.os_error)}"
        case ssl.SSLError() | socket.gaierror():
            return f"{name}: {error.strerror or error}"
        case OSError(errno=int(number)):
            return f"{name}: {os.strerror(number)}"
    return name


def _faults(errors: dict[str, Any], path: tuple[str, ...] = ()) -> Iterator[str]:
    """Each field at fault, with Discord's code for the fault. Its sentence may quote the value."""
    for key, inner in errors.items():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'the body'}: {each.get('code')}" for each in inner)
        elif isinstance(inner, dict):
            yield from _faults(inner, (*path, key))
