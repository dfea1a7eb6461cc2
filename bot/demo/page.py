"""The simulator's page, made fit to play on. This reaches inside it, so it is pinned."""

import asyncio
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import discord
from aiohttp import web

from bot.demo.script import Player
from bot.demo.stage import StepError
from bot.text.cleaning import clean
from bot.text.refusal import Refusal
from bot.views.kit.markup import escape

_ADDED = {"/app.js": "page.js", "/preview.css": "page.css"}
# As the manual prints it, which may be in code marks, or a script's step.
_COMMAND = re.compile(r"(?:>>> )?(?:([\w.-]+): )?`*/([^\W\d].*?)`*")
_PROGRESS_SECONDS = 0.5


class Page:
    def __init__(self, player: Player) -> None:
        self._player, self._stage = player, player.stage
        viewers = list(self._stage.people.values()) or [self._stage.person("gm")]
        env: Any = self._stage.env
        self.preview = env.preview(self._stage.channel, viewers=viewers, layout="channel")
        self._file, self.preview._server._static = self.preview._server._static, self._added_to
        self._plan, self.preview._prepare_action = self.preview._prepare_action, self._planned

    async def _added_to(self, request: web.Request) -> web.Response:
        response: web.Response = await self._file(request)
        if name := _ADDED.get(request.path):
            response.text = f"{response.text}\n{Path(__file__).with_name(name).read_text('utf-8')}"
        return response

    def _planned(self, tab: Any, kind: str, body: Mapping[str, Any]) -> Any:
        plan = self._plan(tab, kind, body)
        if kind not in ("click", "select", "modal_submit", "run_command", "send_message"):
            return plan
        typed = map(clean, body.get("content", "").splitlines() if kind == "send_message" else ())
        lines = [line for line in typed if not re.fullmatch(r"(```\w*|#.*)?", line)]

        async def run(action: Any, cursor: int) -> Any:
            tab.target_id = tab.window_end_id = None  # Or it may stay on an earlier page.
            showing = asyncio.create_task(self._show_progress(tab))
            try:
                if not any(map(_COMMAND.fullmatch, lines)):
                    return await plan(action, cursor)
                settlement = "settled" if await self._paste(tab, lines) else "failed"
                receipt = self.preview._finish_action(tab, action, settlement, cursor)
                self.preview._publish_message_pages()
                return receipt
            finally:
                showing.cancel()

        return run

    async def _show_progress(self, tab: Any) -> None:
        """The simulator would show nothing until the bot had finished."""
        while True:
            await asyncio.sleep(_PROGRESS_SECONDS)
            self.preview._publish(tab)

    async def _paste(self, tab: Any, lines: list[str]) -> bool:
        """Says whether every line ran. If not, the page keeps the text for mending."""
        stage = self._stage
        viewer = next(name for name, person in stage.people.items() if person == tab.viewer)
        for number, line in enumerate(lines):
            try:
                if not (found := _COMMAND.fullmatch(line)):
                    raise StepError("Each line must be one command.")
                name = found[1] or viewer
                result = await stage.command(name, *self._player.read(name, found[2]))
            except (StepError, Refusal) as error:
                ran = " The lines before it did." if number else ""
                self._tell(tab, f"{line} did not run.{ran}\n{error}")
                return False
            self.preview.viewers = tuple(stage.people.values())
            if result.modal and stage.person(name) == tab.viewer:
                tab.modal, tab.modal_handle = result, f"m_{result._interaction.id}"
        return True

    def _tell(self, tab: Any, words: str) -> None:
        backend = self._stage.env.backend
        backend.create_message(
            tab.channel_id,
            backend.bot_user.id,
            "\n".join(escape(line[-900:]) for line in words.splitlines()[:2]),
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(tab.viewer.id)}},
            broadcast=False,
        )
