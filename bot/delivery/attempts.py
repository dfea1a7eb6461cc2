"""Getting a message through: again if the connection drops, and plainer if Discord refuses it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import discord

from bot.delivery import errors, outgoing
from bot.delivery.errors import DROPPED, describe
from bot.views.kit.card import Card
from bot.views.kit.markup import aside

log = logging.getLogger(__name__)

T = TypeVar("T")

_PAUSES = (0, 0.25, 0.75)  # Seconds. They fit inside the deadline of a first answer.


async def persist(request: Callable[[], Awaitable[T]]) -> T:
    """Makes a request again while its connection drops, which discord.py does not on Linux."""
    for pause in _PAUSES:
        try:
            return await request()
        except DROPPED as error:
            log.warning("A request is being made again: %s", describe(error))
            await asyncio.sleep(pause)
    return await request()


async def deliver(card: Card, send: Callable[[Card], Awaitable[T]], about: str) -> T:
    """Sends a card that fits one message, or else the most of it that Discord will take."""
    for plainer in _plainer(card):
        try:
            return await send(card)
        except discord.HTTPException as error:
            if not errors.is_about_the_message(error):
                raise
            # A malformed message is a fault of ours, and the rest are a server's own choices.
            level = logging.ERROR if error.code == errors.INVALID_BODY else logging.WARNING
            log.log(level, "Discord refused a message for %s: %s", about, describe(error))
        card = plainer
    return await send(card)


def _plainer(card: Card) -> Iterator[Card]:
    plain = card.plain()
    if card.attachment:
        lines = [*plain.lines, aside("Discord refused the file that goes with this.")]
        plain = replace(plain, lines=lines, attachment=None)
    if plain != card:
        yield outgoing.fitted(plain)
    if plain.controls:
        lines = [*plain.lines, aside("Discord refused this message's controls. Commands work.")]
        yield outgoing.fitted(replace(plain, lines=lines, controls=[]))
