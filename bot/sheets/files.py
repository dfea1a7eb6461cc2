"""Exported characters and campaigns. Every released version of these must keep opening."""

import json
from functools import cache
from typing import Any, Generic, Literal

from pydantic import Field, create_model

from bot.rules.dice.notation import parse, read_macro_name
from bot.rules.engine.game import Game, Scene
from bot.rules.games.registry import GAMES
from bot.rules.state.campaign import Macros, R, Seconds, Settings
from bot.rules.state.combat import Combat
from bot.rules.state.creature import C, Creature, Fighting
from bot.rules.state.model import Id, Key, Model, Name, many
from bot.rules.state.prep import Prep
from bot.rules.state.rows import ENCOUNTER, SAVED_FOE
from bot.sheets import json_reader
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.names import choose, exact
from bot.text.numbers import as_number
from bot.text.refusal import Refusal

VERSION = 1
# A character's place at one table, which does not travel with the sheet.
_OF_THE_TABLE = {"id", "role", "owner", "borrower", "away", "hidden", "group", "fight"}


class CharacterFile(Model, Generic[C]):
    format: Literal["kingsblood-character"] = "kingsblood-character"
    version: int = VERSION
    system: Key = "king"
    character: C


class CampaignFile(Prep[C], Generic[C, R]):
    format: Literal["kingsblood-campaign"] = "kingsblood-campaign"
    version: int = VERSION
    system: Key
    name: Name
    reminder: Seconds = 0
    deadline: Seconds = 0
    house_rules: R | None = None
    creatures: list[C] = many(limits.CHARACTERS + limits.COMBATANTS)
    active: dict[Id, Id] = Field(default_factory=dict)
    combat: Combat | None = None
    choices: list[Any] = many(limits.OPEN_CHOICES)
    macros: Macros = Field(default_factory=dict, max_length=limits.MACROS)


@cache
def _campaign_file(game: Game) -> Any:
    generic: Any = CampaignFile
    base = generic[game.creature, game.house_rules]
    choices = (game.shapes.choices, many(limits.OPEN_CHOICES))
    return create_model(base.__name__, __base__=base, choices=choices)


def _encode(kind: str, game: Game, body: dict[str, Any]) -> bytes:
    whole = {"format": f"kingsblood-{kind}", "version": VERSION, "system": game.key}
    return (json.dumps(whole | body | whole, indent=2, ensure_ascii=False) + "\n").encode()


def _open(file: bytes, kind: str, most: int) -> tuple[dict[str, Any], Game | None]:
    check_size(len(file), most)
    tree = json_reader.decode(file)
    found = str(exact("format", tree) or f"kingsblood-{kind}")
    if fold(found) != fold(f"kingsblood-{kind}"):
        raise Refusal(f"That file's format is not kingsblood-{kind}. /{kind} export makes one.")
    version = exact("version", tree)
    if version is not None and not 1 <= (as_number(str(version)) or 0) <= VERSION:
        raise Refusal(f"That file's version is not one I can read. I read up to {VERSION}.")
    system = exact("system", tree)
    return tree, None if system is None else choose(str(system), GAMES, "system")


def check_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
        raise Refusal(f"That file is too large: the limit is {limit}.")


def export_character(game: Game, who: Creature) -> bytes:
    """Every field is written, defaults too, so that the file shows what can be edited."""
    sheet = who.model_copy(deep=True)
    sheet.effects = [e.model_copy(update={"at": []}) for e in sheet.effects if not e.fleeting]
    game.turns.reset(sheet, in_fight=False)
    left_out = _OF_THE_TABLE | game.creature.secret_fields
    return _encode(
        "character", game, {"character": sheet.model_dump(mode="json", exclude=left_out)}
    )


def read_character(game: Game, file: bytes) -> Creature:
    tree, its_game = _open(file, "character", limits.SHEET_FILE)
    if its_game not in (None, game):
        raise Refusal(f"That file's system is not {game.title}, which this campaign plays.")
    model: Any = CharacterFile.__class_getitem__(game.creature)
    sheet: Creature = json_reader.validate(model, tree).character
    for field in sorted(sheet.model_fields_set & (_OF_THE_TABLE | game.creature.secret_fields)):
        raise Refusal(f"A character's file cannot set {field}. Remove that field.")
    return sheet


def export_campaign(scene: Scene) -> bytes:
    settings, combat = scene.settings, scene.combat
    file = _campaign_file(scene.game)(
        system=scene.game.key,
        name=settings.name,
        reminder=settings.reminder,
        deadline=settings.deadline,
        house_rules=scene.rules,
        creatures=scene.creatures,
        active=settings.active,
        combat=combat and combat.model_copy(update={"channel": 0}),
        choices=scene.choices,
        macros=scene.macros,
        bestiary=scene.prep.bestiary,
        encounters=scene.prep.encounters,
    )
    body = file.model_dump(mode="json", exclude_defaults=True)
    return _encode("campaign", scene.game, {"name": settings.name} | body)


def read_campaign(file: bytes) -> tuple[Game, CampaignFile[Any, Any]]:
    tree, game = _open(file, "campaign", limits.CAMPAIGN_FILE)
    if not game:
        raise Refusal("In the file, system is missing. Give king or earthblood.")
    read = json_reader.validate(_campaign_file(game), tree)
    _check_links(read)
    return game, read


def _check_links(file: CampaignFile[Any, Any]) -> None:
    """What no single field can say is wrong."""
    by_id = {each.id: each for each in file.creatures if each.id}
    slots = file.combat.order if file.combat else []
    members = [member for slot in slots for member in slot.members]
    identified = [each.id for each in file.creatures if each.id]
    for where, listing in (("creatures", identified), ("combat.order", members)):
        if twice := json_reader.repeated(map(str, listing)):
            raise Refusal(f"In the file, {where} holds the id {twice} twice.")
    named = {"combat.order": members, "active": file.active.values()}
    for where, ids in (named | {"choices": [choice.owner for choice in file.choices]}).items():
        if missing := set(ids) - set(by_id):
            raise Refusal(f"In the file, {where} names {min(missing)}, which is no creature's id.")
    if any(len({by_id[member].hidden for member in slot.members}) != 1 for slot in slots):
        raise Refusal("In the file, each of combat.order needs members, all hidden or none.")
    if len(members) > limits.COMBATANTS:
        raise Refusal(f"In the file, combat.order holds over {limits.COMBATANTS} combatants.")
    if sum(each.is_hero for each in file.creatures) > limits.CHARACTERS:
        raise Refusal(f"In the file, creatures holds over {limits.CHARACTERS} characters.")
    for each in file.creatures:
        if each.hidden if each.is_hero else each.player or each.id not in members:
            raise Refusal(
                f"In the file, {each.name}'s role does not fit: a hero is never hidden, and "
                "anyone else has no owner and is in combat.order."
            )
    for name, dice in file.macros.items():
        try:
            read_macro_name(name)
            parse(dice)
        except Refusal as refusal:
            raise Refusal(f"In the file, at macros.{name}: {refusal}") from None


def install(scene: Scene, file: CampaignFile[Any, Any], gms: list[int], channel: int) -> None:
    """Fill an empty campaign. Who its GMs are is never the file's to say."""
    pace = {"reminder": file.reminder, "deadline": file.deadline}
    scene.put("settings", Settings(name=file.name, gms=gms, active=file.active, **pace))
    scene.put("rules", file.house_rules or scene.game.house_rules())
    scene.put("combat", file.combat and file.combat.model_copy(update={"channel": channel}))
    scene.put("choices", file.choices)
    scene.put("macros", file.macros)
    for foe in file.bestiary:
        scene.put(f"{SAVED_FOE}:{foe.name}", foe)
    for name, squads in file.encounters.items():
        scene.put(f"{ENCOUNTER}:{name}", squads)
    for creature in file.creatures:
        creature.id = creature.id or scene.stamp()
        if not scene.slot_of(creature):
            creature.fight = Fighting()
        scene.add(creature)
    for creature in file.creatures:
        scene.game.editing.conform(scene, creature)
