"""What every exported file opens with. Each released version must keep opening."""

import json
from typing import Any

from bot.rules.engine.core.game import Game
from bot.rules.engine.lasting import uses
from bot.rules.games.registry import GAMES
from bot.rules.state.creature import Creature
from bot.sheets import json_reader
from bot.text.cleaning import fold
from bot.text.names import choose, exact
from bot.text.numbers import as_number
from bot.text.refusal import Refusal

VERSION = 3
_KINDS = ("character", "campaign")
_HEADING = ("format", "version", "system")


def heading(kind: str, system: str) -> dict[str, Any]:
    return {"format": f"kingsblood-{kind}", "version": VERSION, "system": system}


def encode(kind: str, game: Game, body: dict[str, Any]) -> bytes:
    whole = heading(kind, game.key) | body
    return (json.dumps(whole, indent=2, ensure_ascii=False) + "\n").encode()


def decode(file: bytes, kind: str) -> tuple[dict[str, Any], Game | None, int]:
    """What follows the heading, and the game and the version that the heading names."""
    tree = json_reader.decode(file)
    if any(isinstance(exact(key, tree), list | dict) for key in _HEADING):
        raise Refusal("In the file, format, version and system must each be a word or a number.")
    found = str(exact("format", tree) or f"kingsblood-{kind}")
    if fold(found) != fold(f"kingsblood-{kind}"):
        if other := exact(found, {f"kingsblood-{each}": each for each in _KINDS}):
            raise Refusal(f"That is a {other}'s file, and not a {kind}'s. Use /{other} import.")
        raise Refusal(f"That file's format is not kingsblood-{kind}. /{kind} export makes one.")
    given = exact("version", tree)
    version = 1 if given is None else as_number(str(given)) or 0
    if not 1 <= version <= VERSION:
        raise Refusal(f"That file's version is not one I can read. I read up to {VERSION}.")
    system = exact("system", tree)
    body = {key: value for key, value in tree.items() if fold(key) not in _HEADING}
    return body, None if system is None else choose(str(system), GAMES, "system"), version


def tidy_lines(game: Game, sheet: Creature) -> None:
    """An ability or an item that could not be read would stall a fight."""
    try:
        uses.tidy_lines(game, [*sheet.abilities, *sheet.items])
    except Refusal as refusal:
        raise Refusal(f"In the file, on {sheet.name}'s sheet: {refusal}") from None
