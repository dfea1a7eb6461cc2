"""The permissions that the bot asks for, and what it cannot do without each."""

import discord

from bot.views.kit.card import Card, Link
from bot.views.kit.markup import aside, bold

_WITHOUT = {
    "read_messages": ("View Channel", "I cannot keep a tracker, or post after a DM."),
    "send_messages": ("Send Messages", "I cannot keep a tracker, or post after a DM."),
    "send_messages_in_threads": ("Send Messages in Threads", "I cannot keep a tracker here."),
    "attach_files": ("Attach Files", "odds have no chart, and files come by DM."),
    "read_message_history": ("Read Message History", "I may be unable to pin the tracker."),
    "pin_messages": ("Pin Messages", "the tracker is not pinned."),
}
NEEDED = discord.Permissions(**dict.fromkeys(_WITHOUT, True))


def missing(granted: discord.Permissions, *, in_thread: bool) -> int:
    needed = discord.Permissions(NEEDED.value)
    needed.update(send_messages=not in_thread, send_messages_in_threads=in_thread)
    return needed.value & ~granted.value


def names(permissions: int) -> list[str]:
    return [_WITHOUT[name][0] for name, is_set in discord.Permissions(permissions) if is_set]


def card(lacking: int) -> Card:
    named = (_WITHOUT[name] for name, lacks in discord.Permissions(lacking) if lacks)
    lines = [f"I lack {bold(name)} in this channel, so {loss}" for name, loss in named]
    return Card(
        [*lines, aside("A server admin can grant it. I will not mention it again.")], private=True
    )


def invite(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=NEEDED)


def no_bot(application: int) -> Card:
    lines = [
        "My commands were added to this server, but I was not. So I cannot keep a tracker, send "
        "pickers by DM, or post what is done in a DM. Nor can I see that the channel is still "
        "there, so a campaign that goes unplayed for 30 days may be erased.",
        aside("A server admin can add me with this link."),
    ]
    return Card(lines, [Link("Add the bot", invite(application))], private=True)


def no_access(channel: int, application: int) -> Card:
    lines = [
        f"I cannot post in <#{channel}>, so it has no tracker. If it is a private thread, "
        f"mention me there (<@{application}>) to let me in.",
        aside("Nothing is lost. What I could not post comes with my next reply there."),
    ]
    return Card(lines, private=True)


def channel_gone(channel: int) -> Card:
    lines = [
        f"I cannot post in <#{channel}>, which is deleted or locked. Play on in the campaign's "
        "channel or another of its threads, and the fight will follow."
    ]
    return Card(lines, private=True)
