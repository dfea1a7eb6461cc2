"""Playing a script, a line at a time."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import TextStyle, app_commands
from simcord import InteractionResult

from bot.demo.dice import ScriptedDice
from bot.demo.stage import NoControl, Stage, StepError
from bot.demo.transcript import Shown, Transcript
from bot.sheets.fields import Shape
from bot.text.cleaning import clean, plain
from bot.text.durations import read_duration
from bot.text.names import choose
from bot.text.numbers import read_number
from bot.text.refusal import Refusal
from bot.views.cards import questions


class Player:
    """Plays steps on a stage. Files are found beside the script, or else from where it is run."""

    def __init__(self, stage: Stage, folder: Path = Path()) -> None:
        self.stage = stage
        self.transcript = Transcript(stage)
        self._folder = folder
        self.form = ""

    async def play(self, step: str) -> list[Shown]:
        self.form = ""
        try:
            await self._play(clean(step))
        except Refusal as refusal:  # The step's own wording was wrong, and never reached the bot.
            raise StepError(str(refusal)) from None
        self.stage.check()
        return self.transcript.news()

    async def _play(self, step: str) -> None:
        stage, lower = self.stage, plain(step)
        if found := re.fullmatch(r"dice d ?(\d+|%|f) ?:(.*)", lower):
            self._load_dice({"%": 100, "f": 3}.get(found[1]) or int(found[1]), found[2])
        elif lower == "restart":
            await stage.restart()
        elif found := re.fullmatch(r"wait ([^:]+)", lower):
            await stage.env.advance_time(read_duration(found[1]))
        elif found := re.fullmatch(r"(channel|thread) ([^:]+)", lower):
            stage.go_to(found[2], thread=found[1] == "thread")
        elif found := re.fullmatch(r"@?([\w.-]+) ?[:：] ?(.+)", step):
            await self._person(plain(found[1]), found[2])
        else:
            raise StepError("Expected `name: /command`, `dice d6: ...`, `restart` or `wait 2h`.")

    def _load_dice(self, sides: int, text: str) -> None:
        faces = [read_number(face, "A face") for face in text.replace(",", " ").split()]
        if not all(1 <= face <= sides for face in faces):
            raise StepError(f"A d{sides} shows 1 to {sides}.")
        assert isinstance(self.stage.dice, ScriptedDice)
        self.stage.dice.queue(sides, faces)

    async def _person(self, name: str, step: str) -> None:
        stage = self.stage
        stage.person(name)
        result = None
        if found := re.fullmatch(r"(?i)(dm )?/(.+)", step):
            result = await stage.command(name, *self.read(name, found[2]), dm=bool(found[1]))
        elif found := re.fullmatch(r"(?i)(click|select) (oldest )?(.+)", step):
            result = await self._tap(name, found[1].lower(), found[3], oldest=bool(found[2]))
        elif found := re.fullmatch(r"(?i)submit(?: (.*))?", step):
            boxes = stage.form_fields(name)
            written = _options(found[1] or "", boxes)
            filled = {key: self._filled(boxes[key], text) for key, text in written.items() if text}
            result = await stage.submit(name, filled)
        elif found := re.fullmatch(r"(close|open) dms", plain(step)):
            stage.set_dms(name, closed=found[1] == "close")
        elif found := re.fullmatch(r"(?i)save (.+)", step):
            self._save(name, Path(found[1]))
        else:
            raise StepError("Expected /command, click, select, submit, save or close dms.")
        if result and result.modal:
            blanks = ", ".join(stage.form_fields(name))
            self.form = f"[only {name}]\nForm: {result.modal['title']} ({blanks})"

    def read(self, name: str, typed: str) -> tuple[str, dict[str, object]]:
        """What follows a slash, as a command's name and its options."""
        command, rest = self._command(typed)
        parameters = {each.display_name: each for each in command.parameters}
        return command.qualified_name, {
            key: self._value(name, parameters[key], text)
            for key, text in _options(rest, parameters, bare=True).items()
        }

    async def _tap(self, name: str, how: str, label: str, *, oldest: bool) -> InteractionResult:
        """`Ysolde: Spend Fate (2)` also reaches the one Spend Fate that a group shares."""
        stage = self.stage
        try:
            return await (stage.click if how == "click" else stage.select)(
                name, label, oldest=oldest
            )
        except NoControl:
            shared = re.sub(r"^.*: | \(\d+\)$", "", label)
            if shared == label or not stage.is_shared(name, shared):
                raise
        result = await stage.click(name, shared, oldest=oldest)
        for act in (stage.click, stage.select):  # One who answers for several is asked for whom.
            if result.response and result.response.content == questions.FOR_WHOM:
                with suppress(NoControl):
                    return await act(name, label)
        return result

    def _command(self, text: str) -> tuple[app_commands.Command[Any, ..., Any], str]:
        for command in self.stage.bot.tree.walk_commands():
            named = re.fullmatch(rf"(?i){command.qualified_name}(?: (.*))?", text)
            if named and isinstance(command, app_commands.Command):
                return command, named[1] or ""
        raise StepError(f"There is no such command as /{text.partition(':')[0]}.")

    def _value(self, name: str, parameter: app_commands.Parameter, text: str) -> object:
        """What Discord's client would make of the text."""
        if parameter.choices:
            return choose(
                text, {each.name: each.value for each in parameter.choices}, parameter.name
            )
        match parameter.type:
            case Kind.integer:
                return read_number(text, parameter.name)
            case Kind.boolean:
                return Shape(bool).read(text, parameter.name)
            case Kind.user:
                return self.stage.person(text)
            case Kind.attachment:
                return self._file(name, text.strip('"'))
        people = self.stage.people
        if parameter.name == "value" and re.fullmatch(r"@\w+", text):
            return self.stage.person(text).mention
        return re.sub(r"@(\w+)", lambda m: people[m[1]].mention if m[1] in people else m[0], text)

    def _filled(self, box: dict[str, Any], text: str) -> str:
        """A menu's option by its label. A box of paragraphs takes a file, or `\\n` and `\\t`."""
        if "options" in box:
            labels = {option["label"]: str(option["value"]) for option in box["options"]}
            return choose(text, labels, box["custom_id"])
        if box["style"] != TextStyle.paragraph.value:
            return text
        if path := self._path(text.strip('"')):
            return path.read_text(encoding="utf-8-sig", errors="replace")
        return text.replace("\\n", "\n").replace("\\t", "\t")

    def _path(self, text: str) -> Path | None:
        # Path.is_file raises for a text too long to be a name.
        return next(filter(os.path.isfile, (self._folder / text, Path(text))), None)

    def _file(self, name: str, text: str) -> tuple[str, bytes]:
        if path := self._path(text):
            return path.name, path.read_bytes()
        if sent := self.stage.newest_file(name, text):
            return sent
        raise StepError(f"There is no file {text}.")

    def _save(self, name: str, path: Path) -> None:
        if not (file := self.stage.newest_file(name)):
            raise StepError(f"{name} has been sent no file.")
        try:
            (self._folder / path).write_bytes(file[1])
        except OSError as error:
            raise StepError(f"{path} cannot be written: {error.strerror}.") from None


def _options(text: str, names: Iterable[str], *, bare: bool = False) -> dict[str, str]:
    """`name:Ysolde level:3`. A value runs up to the next option's name.

    With `bare`, the first option needs no name, as in `/roll 2d6`.
    """
    names = list(names)
    stray, *pairs = re.split(rf"(?i)(?:^| )({'|'.join(names) or '$^'}) ?[:：]", text)
    if bare and names and stray.strip() and not re.search("[:：]", stray):
        pairs[:0] = names[0], stray
    elif stray.strip():
        known = ", ".join(names) or "none"
        raise StepError(f"Expected option:value at {stray.strip()!r}. Its options: {known}.")
    given = {key.lower(): value.strip() for key, value in zip(pairs[::2], pairs[1::2], strict=True)}
    if 2 * len(given) < len(pairs):
        raise StepError("An option is given twice.")
    return given


def steps(script: str) -> list[tuple[int, str]]:
    """Each step with its line number."""
    lines = enumerate(map(clean, script.split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#")]
