"""What can go wrong between the bot and Discord."""

import aiohttp
import discord

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

# Discord's error codes.
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
TOO_MANY_PINS = 30003
TOO_MANY_OLD_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
DMS_CLOSED = 50007
NOT_A_TEXT_CHANNEL = 50008
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083
NO_SHARED_SERVER = 50278
THREAD_LOCKED = 160005
BLOCKED_BY_AUTOMOD = 200000

CHANNEL_GONE = (UNKNOWN_CHANNEL, THREAD_LOCKED)


def code_of(error: Exception | None) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_final(error: Exception) -> bool:
    """Whether Discord would refuse the same request again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold a token or what a message said."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
