"""What the bot sent or edited, as plain text."""

import re
from typing import Any, NamedTuple

from discord import ComponentType
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.demo.stage import Stage
from bot.views.kit.markup import unmark


class Shown(NamedTuple):
    """One message. `where` is `table`, `only ana` or `dm ana`, and `words` has no controls."""

    where: str
    text: str
    words: str
    message: Message

    def __str__(self) -> str:
        return f"[{self.where}]\n{self.text}"


def _control(control: dict[str, Any]) -> str:
    if "options" in control:
        return f"<{control['placeholder']} {' | '.join(o['label'] for o in control['options'])}>"
    return f"({control['label']})"


class Transcript:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._printed: dict[int, object] = {}

    def news(self) -> list[Shown]:
        """Each message that is new or changed since the last call. Edits come after new ones."""
        fresh: list[Shown] = []
        edited: list[Shown] = []
        for message in self._stage.messages():
            state = (message.content, str(message.components))
            if self._printed.get(message.id) != state:
                (edited if message.id in self._printed else fresh).append(self.show(message))
                self._printed[message.id] = state
        return fresh + edited

    def show(self, message: Message) -> Shown:
        names = {person.id: name for name, person in self._stage.people.items()}
        places = {channel.id: name for name, channel in self._stage.channels.items()}

        def readable(marked: str) -> str:
            marked = re.sub(
                r"(?<!\\)<@(\d+)>", lambda m: f"@{names.get(int(m[1]), 'someone')}", marked
            )
            marked = re.sub(r"(?<!\\)<#(\d+)>", lambda m: f"#{places.get(int(m[1]), '')}", marked)
            return unmark(re.sub(r"<t:\d+:R> · ", "", marked)).strip("\n")

        words = [readable(message.content)] if message.content else []
        files = [
            f"(file {file['filename']}) {file.get('description') or ''}".strip()
            for file in message.attachments
        ]
        lines = words + files if words else []
        parts = list(walk_components(message.components))
        beside = [part["accessory"] for part in parts if "accessory" in part]
        for part in parts:
            kind = ComponentType(part["type"])
            if kind is ComponentType.text_display:
                words.append(readable(part["content"]))
                lines.append(words[-1])
            elif kind is ComponentType.action_row:
                lines.append(" ".join(map(_control, part["components"])))
            elif kind in (ComponentType.media_gallery, ComponentType.file):
                lines += files
            elif part in beside:
                lines.append(_control(part))
        in_dm = {channel: user for user, channel in self._stage.env.backend.dm_channels.items()}
        where = "table"
        if message.channel_id in in_dm:
            where = f"dm {names[in_dm[message.channel_id]]}"
        elif message.is_ephemeral:
            where = f"only {next(name for user, name in names.items() if message.visible_to(user))}"
        return Shown(where, "\n".join(lines), "\n".join(words), message)
