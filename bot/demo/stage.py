"""The real bot on a simulated Discord, with people who can type and tap."""

import logging
import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.models import Message, ResponseKind
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.client import Kingsblood
from bot.demo.dice import ScriptedDice
from bot.rules.dice.source import Dice
from bot.storage.database import Database
from bot.text.cleaning import plain
from cogs.support.services import Pace

# The simulator has no rate limits, and would sit through every delay in real time.
PACE = Pace(tracker_delay=0, old_edit_gap=0, requests_per_second=math.inf)
ADMIN = "admin"  # The one person who has Manage Server.
_BUTTON, _MENU = 2, 3
_NOTICES = (6, 18)  # Discord's own, of a pin and of a new thread.


class StepError(Exception):
    """A step that cannot be played, or that the bot failed on."""


class NoControl(StepError):
    """Nothing in sight has that label."""


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def hurry(env: simcord.Env) -> None:
    """The simulator naps for 50 ms whenever it catches a task just as that ends."""
    env._settle_internal = partial(env._settle_internal, idle=0.002)  # type: ignore[method-assign]


class Stage:
    def __init__(self, env: simcord.Env, path: Path, dice: Dice, errors: _Errors) -> None:
        self.env = env
        self.path = path
        self.dice = dice
        self._errors = errors
        env.backend.bot_user.name = "Kingsblood"
        self.guild = env.create_guild("Kingsblood")
        self.channel = self.guild.create_text_channel("table")
        self.channels = {"table": self.channel}
        self.people: dict[str, simcord.MemberActor] = {}
        self._forms: dict[str, simcord.InteractionResult] = {}
        # By person, message and menu: what it still shows as chosen, and the message as it was.
        self.selections: dict[tuple[str, int, str], tuple[list[str], object]] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, dice: Dice | None = None) -> AsyncIterator["Stage"]:
        dice, errors = dice or ScriptedDice(), _Errors()
        bot = Kingsblood(await Database.open(path), dice, PACE)
        logging.getLogger().addHandler(errors)
        stage = None
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
                hurry(env)
                stage = cls(env, path, dice, errors)
                await env.settle()
                yield stage
        finally:
            logging.getLogger().removeHandler(errors)
            await (stage.bot if stage else bot).services.database.close()

    @property
    def bot(self) -> Kingsblood:
        assert isinstance(self.env.bot, Kingsblood)
        return self.env.bot

    async def restart(self) -> None:
        await self.bot.services.database.close()
        await self.env.restart_bot(Kingsblood(await Database.open(self.path), self.dice, PACE))

    def person(self, name: str) -> simcord.MemberActor:
        """Made on first mention."""
        name = plain(name).removeprefix("@")
        if name not in self.people:
            manage = discord.Permissions(manage_guild=True)
            roles = [self.guild.create_role("Admin", permissions=manage)] if name == ADMIN else []
            self.people[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self.people[name]

    def go_to(self, name: str, *, thread: bool = False) -> None:
        """Play on in another channel, or in a thread of this one."""
        if name not in self.channels and thread:
            backend = self.env.backend
            made = backend.create_thread(self.channel.id, name, backend.bot_user.id)
            self.channels[name] = simcord.ChannelHandle(self.env, self.guild, made)
        elif name not in self.channels:
            self.channels[name] = self.guild.create_text_channel(name)
        self.channel = self.channels[name]

    def set_dms(self, name: str, *, closed: bool) -> None:
        path = f"/channels/{self.person(name).user.dm_channel.id}/messages"
        faults = self.env.backend.faults
        faults[:] = [fault for fault in faults if fault["path"] != path]
        if closed:
            self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def messages(self) -> list[Message]:
        """Everything that the bot has said anywhere, oldest first."""
        every = (
            message for held in self.env.backend.messages.values() for message in held.values()
        )
        said = (m for m in every if (m.content or m.components) and m.type not in _NOTICES)
        return sorted(said, key=lambda message: message.id)

    def seen_by(self, name: str) -> Iterator[Message]:
        """Newest first: this channel, and their DMs."""
        person = self.person(name)
        places = (self.channel.id, self.env.backend.dm_channels.get(person.id))
        return (
            m
            for m in reversed(self.messages())
            if m.channel_id in places and m.visible_to(person.id)
        )

    async def _do(
        self, name: str, act: Awaitable[simcord.InteractionResult]
    ) -> simcord.InteractionResult:
        try:
            result = await act
        except (simcord.SetupError, simcord.BackendError) as error:
            raise StepError(str(error)) from None
        self.check()
        if not result.acknowledged or result._interaction.loading:
            raise StepError("The bot did not answer.")
        if result.modal:
            self._forms[name] = result
        return result

    def check(self) -> None:
        errors = [*self._errors.messages, *map(repr, self.env.errors)]
        self._errors.messages.clear()
        if errors:
            raise StepError(f"The bot failed: {errors[0]}")

    async def command(
        self, name: str, command: str, options: dict[str, Any], *, dm: bool = False
    ) -> simcord.InteractionResult:
        person = self.person(name)
        act = (
            person.user.slash(command, **options)
            if dm
            else person.slash(self.channel, command, **options)
        )
        return await self._do(name, act)

    def _hands(self, name: str, message: Message) -> Any:
        person = self.person(name)
        in_dm = message.channel_id == self.env.backend.dm_channels.get(person.id)
        return person.user if in_dm else person

    def _controls(
        self, name: str, kind: int, *, oldest: bool
    ) -> Iterator[tuple[Message, list[Any]]]:
        messages = list(self.seen_by(name))
        for message in reversed(messages) if oldest else messages:
            yield (
                message,
                [
                    c
                    for c in walk_components(message.components)
                    if c["type"] == kind and c.get("custom_id")
                ],
            )

    def is_shared(self, name: str, label: str) -> bool:
        """Whether the newest button with that label answers for whoever taps it."""
        found = (
            _labelled(buttons, label) for _, buttons in self._controls(name, _BUTTON, oldest=False)
        )
        button = next(filter(None, found), None)
        return bool(button and button["custom_id"].split(":")[1] == "mine")

    async def click(
        self, name: str, label: str, *, oldest: bool = False
    ) -> simcord.InteractionResult:
        for message, buttons in self._controls(name, _BUTTON, oldest=oldest):
            if button := _labelled(buttons, label):
                shown = ResponseMessage(self.env, message)
                return await self._do(
                    name, self._hands(name, message).click(shown, custom_id=button["custom_id"])
                )
        raise NoControl(f"{name} can see no button labelled {label!r}.")

    async def select(
        self, name: str, labels: str, *, oldest: bool = False
    ) -> simcord.InteractionResult:
        """Commas choose several options of one menu."""
        for message, menus in self._controls(name, _MENU, oldest=oldest):
            options = [option | {"menu": menu} for menu in menus for option in menu["options"]]
            for wanted in ([labels], labels.split(",")):
                first = _labelled(options, wanted[0])
                chosen = (
                    [_labelled(first["menu"]["options"], label) for label in wanted]
                    if first
                    else []
                )
                if first and all(chosen):
                    values = [each["value"] for each in chosen]
                    return await self._choose(name, message, first["menu"]["custom_id"], values)
        raise NoControl(f"{name} can see no menu with an option labelled {labels!r}.")

    async def _choose(
        self, name: str, message: Message, menu: str, values: list[str]
    ) -> simcord.InteractionResult:
        """As Discord's client does, it keeps the selection until the message is updated."""
        where, selection = (name, message.id, menu), (values, message.edited_timestamp)
        if self.selections.pop(where, None) == selection:
            raise StepError("That option is still selected, so Discord's client sends nothing.")
        shown = ResponseMessage(self.env, message)
        act = self._hands(name, message).select(shown, values, custom_id=menu)
        result = await self._do(name, act)
        if result._interaction.response_kind is not ResponseKind.UPDATE:
            self.selections[where] = selection
        return result

    def form_fields(self, name: str) -> dict[str, Any]:
        """The components of their open form, by id."""
        if name not in self._forms:
            raise StepError(f"{name} has no form open.")
        form: Any = self._forms[name].modal
        return {label["component"]["custom_id"]: label["component"] for label in form["components"]}

    async def submit(self, name: str, values: dict[str, str]) -> simcord.InteractionResult:
        filled: dict[str, object] = {}
        for key, box in self.form_fields(name).items():  # What is left alone stays as it opened.
            chosen = [option["value"] for option in box.get("options", []) if option.get("default")]
            if value := values.get(key) or box.get("value") or next(iter(chosen), ""):
                filled[key] = [value] if "options" in box else value
        form, person = self._forms.pop(name), self.person(name)
        in_dm = form._interaction.guild_id is None
        return await self._do(name, (person.user if in_dm else person).submit_modal(form, filled))

    def newest_file(self, name: str, called: str = "") -> tuple[str, bytes] | None:
        for message in self.seen_by(name):
            for file in message.attachments:
                if called in ("", file["filename"]):
                    return file["filename"], self.env.backend.cdn.get(file["url"]) or b""
        return None


def _labelled(controls: list[Any], words: str) -> Any:
    """The control with just that label, else the first that holds the words."""
    wanted = plain(words)
    labels = [(plain(control.get("label", "")), control) for control in controls]
    tests: list[Callable[[str], object]] = [
        lambda label: label == wanted,
        lambda label: re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", label),
        lambda label: wanted in label and not wanted[-1].isdigit(),
    ]
    return next((control for test in tests for label, control in labels if test(label)), None)
