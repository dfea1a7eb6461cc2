"""A character's sheet as a file."""

import re
from typing import Generic

from bot.rules.engine.core.game import Game
from bot.rules.games.registry import GAMES
from bot.rules.state.creature import C, Creature
from bot.rules.state.model import Model
from bot.sheets import file_format, json_reader, upgrade
from bot.sheets.archives import check_size
from bot.text import limits
from bot.text.names import exact
from bot.text.refusal import Refusal

# What a character is at one table, which does not travel with the sheet.
_OF_THE_TABLE = {"id", "role", "owner", "borrower", "away", "hidden", "group", "fight"}
_OF_THE_TABLE |= {"summoner", "companion_of", "traded"}


class CharacterFile(Model, Generic[C]):
    character: C


def export_character(game: Game, who: Creature) -> bytes:
    """Every field is written, defaults too, so that the file shows what can be edited."""
    sheet = who.model_copy(deep=True)
    sheet.effects = [e.model_copy(update={"at": []}) for e in sheet.effects if not e.stance]
    game.turns.reset(sheet, in_fight=False)
    left_out = _OF_THE_TABLE | game.creature.secret_fields
    return file_format.encode(
        "character", game, {"character": sheet.model_dump(mode="json", exclude=left_out)}
    )


def is_json_object(file: bytes) -> bool:
    """Whether it opens with a brace, in any encoding. Rich text does too."""
    return bool(re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{(?!\\rtf)", file))


def read_character(game: Game, file: bytes) -> Creature:
    """The sheet's fields may stand under `character`, as in an export, or by themselves."""
    check_size(len(file), limits.SHEET_FILE)
    tree, its_game, version = file_format.decode(file, "character")
    if its_game not in (None, game):
        raise Refusal(f"That file's system is not {game.title}, which this campaign plays.")
    if version < file_format.VERSION:
        upgrade.character_file(tree, game.key)
    if exact("character", tree) is None:
        sheet: Creature = json_reader.validate(game.creature, tree)
    else:
        sheet = json_reader.validate(CharacterFile.__class_getitem__(game.creature), tree).character
    for field in sorted(sheet.model_fields_set & (_OF_THE_TABLE | game.creature.secret_fields)):
        raise Refusal(f"A character's file cannot set {field}. Remove that field.")
    file_format.tidy_lines(game, sheet)
    return sheet


def check_character(system: str, file: bytes) -> None:
    """In a worker, so that only a file within a sheet's limits reaches the database's thread."""
    read_character(GAMES[system], file)
