"""Trying each kind of message that the bot sends, in a real channel, and clearing up."""

import io
from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.delivery import errors, outgoing
from bot.delivery.errors import TROUBLE, code_of, describe
from bot.doctor.report import Report
from bot.views.kit.card import Accent, Attachment, Button, Card, Item, Menu, Section, encode

T = TypeVar("T")

_LINES = ["This is a test by `kingsblood doctor`. It will remove itself."]
_REMEDIES = {
    errors.UNKNOWN_CHANNEL: "Right-click the channel, choose Copy Link, and give that.",
    errors.MISSING_ACCESS: (
        "Invite the bot to that server, and grant it View Channel there. "
        "In a private thread, mention the bot to let it in."
    ),
    errors.THREAD_LOCKED: "Unlock the thread, or name another channel.",
    errors.NOT_A_TEXT_CHANNEL: "Name a text channel or a thread, not a forum or a category.",
    errors.TOO_MANY_PINS: "The channel has all the pins that it can hold. Unpin some.",
    errors.INVALID_BODY: "Discord no longer takes this kind of message. Upgrade, or report it.",
    errors.BLOCKED_BY_AUTOMOD: "Exempt the bot's role from the server's AutoMod rules.",
    errors.DMS_CLOSED: "Unblock the bot, and allow DMs from a server that it is in.",
    errors.NO_SHARED_SERVER: "Join a server that the bot is in, and allow DMs from that server.",
}
_SEND = "Send Messages (in a thread, Send Messages in Threads)"


def _picture() -> Attachment:
    from PIL import Image  # Here, since the running bot leaves Pillow to its workers.

    png = io.BytesIO()
    Image.new("RGB", (64, 16), "darkred").save(png, "PNG")
    return Attachment("test.png", png.getvalue(), "A red bar")


def _cards() -> dict[str, Card]:
    button = Button("A button", encode("cancel", 0))
    menu = Menu("A menu", encode("cancel", 0, "menu"), [Item("An option", "1")])
    section = Section(["A section"], beside=button, below=[menu])
    return {
        "a plain message": Card(_LINES, [menu, button]),
        "a laid-out message": Card(_LINES, accent=Accent.INFO, sections=[section]),
        "a file": Card(_LINES, attachment=Attachment("test.txt", b"A test.\n")),
        "a laid-out picture": Card(_LINES, attachment=_picture(), accent=Accent.INFO),
    }


async def _attempt(report: Report, to: str, request: Awaitable[T], needs: str) -> T | None:
    try:
        response = await request
    except TROUBLE as error:
        remedy = "Try again in a while. https://discordstatus.com says whether Discord is down."
        if isinstance(error, discord.Forbidden):
            remedy = f"Grant the bot {needs} in that channel."
        report.fail(f"It cannot {to} ({describe(error)}).", _REMEDIES.get(code_of(error), remedy))
        return None
    report.ok(f"It can {to}.")
    return response


async def check_channel(report: Report, client: discord.Client, number: int) -> None:
    if not await _attempt(report, "see the channel", client.fetch_channel(number), "View Channel"):
        return
    channel = client.get_partial_messageable(number)
    for name, card in _cards().items():
        needs = "Attach Files" if card.attachment else _SEND
        sending = channel.send(**outgoing.arguments(card))
        if message := await _attempt(report, f"post {name}", sending, needs):
            await _use_and_remove(report, message, name, card)
        elif not card.attachment and not card.accent:
            return  # The rest would fail alike.


async def _use_and_remove(report: Report, message: discord.Message, name: str, card: Card) -> None:
    try:
        editing = message.edit(**outgoing.arguments(card, editing=True))
        await _attempt(report, f"edit {name}", editing, _SEND)
        if card.sections:  # As a tracker is.
            await _pin_and_unpin(report, message)
    finally:
        await _attempt(report, f"remove {name}", message.delete(), "View Channel")


async def _pin_and_unpin(report: Report, message: discord.Message) -> None:
    async def pin() -> bool:
        await message.pin()
        await message.unpin()
        return True

    async def remove_notice() -> None:
        async for each in message.channel.history(after=message, limit=20):
            if each.type is discord.MessageType.pins_add and each.author == message.author:
                await each.delete()

    if await _attempt(report, "pin and unpin a message", pin(), "Pin Messages"):
        await _attempt(report, "remove a pin's notice", remove_notice(), "Read Message History")


async def check_dm(report: Report, client: discord.Client, app: discord.AppInfo) -> None:
    owner = app.team.owner_id if app.team and app.team.owner_id else app.owner.id

    async def send() -> None:
        channel = await client.create_dm(discord.Object(owner))
        await channel.send("This is a test by `kingsblood doctor`. DMs work.")

    await _attempt(report, "send the app's owner a DM", send(), _SEND)
