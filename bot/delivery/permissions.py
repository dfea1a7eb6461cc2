"""The permissions that the bot asks for, and what it cannot do without each."""

import discord

from bot.views.card import Card
from bot.views.markup import aside, bold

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


def card(lacking: int) -> Card:
    named = (_WITHOUT[name] for name, lacks in discord.Permissions(lacking) if lacks)
    lines = [f"I lack {bold(name)} in this channel, so {loss}" for name, loss in named]
    return Card(
        [*lines, aside("A server admin can grant it. I will not mention it again.")], private=True
    )
