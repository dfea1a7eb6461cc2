"""Reading a campaign's file. That can take seconds, so a worker does it."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, NamedTuple

from pydantic import Field, create_model

from bot.rules.dice.notation import macros_used, read_macro_name
from bot.rules.engine import library
from bot.rules.engine.battlefield import layout, positions
from bot.rules.engine.campaign import sessions
from bot.rules.engine.core.game import Game, Scene
from bot.rules.engine.lasting import uses
from bot.rules.state.ability import Item
from bot.rules.state.battlefield import ZoneLine
from bot.rules.state.campaign import R
from bot.rules.state.combat import Combat
from bot.rules.state.creature import C, Fighting
from bot.rules.state.downtime import Downtime
from bot.rules.state.library import Entry, Tree
from bot.rules.state.model import Count, Id, Model, Name, many
from bot.rules.state.orders import Orders
from bot.rules.state.rows import (
    BATTLEFIELD,
    ENCOUNTER,
    ENTRY_ROWS,
    REMOVED_FOE,
    SAVED_FOE,
    TREE,
    counted_kinds,
    details_in,
)
from bot.rules.state.sessions import SESSIONS, Session
from bot.rules.state.settings import Macros, Seconds, Settings
from bot.sheets import archives, file_format, json_reader, upgrade, upgrade_squads
from bot.sheets.campaign_export import SECTIONS
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.refusal import Refusal
from bot.text.wording import listed

ACTIVE = 1_000  # Members with a character in use.
_SETTINGS = {"name", "reminder", "deadline", "turn", "foe_orders", "active"}


class CampaignFile(Model, Generic[C, R]):
    """All of the file but its heading and its preparation."""

    name: Name
    part: Count = 1
    parts: Count = 1
    reminder: Seconds = 0
    deadline: Seconds = 0
    turn: Seconds = 0
    foe_orders: Orders = Field(default_factory=Orders)
    house_rules: R | None = None
    creatures: list[C] = many(limits.CHARACTERS + limits.COMBATANTS)
    active: dict[Id, Id] = Field(default_factory=dict, max_length=ACTIVE)
    combat: Combat[C] | None = None
    choices: list[Any] = many(limits.OPEN_CHOICES)
    macros: Macros = Field(default_factory=dict, max_length=limits.MACROS)
    stash: list[Item] = many(limits.ITEMS)
    downtime: Downtime = Field(default_factory=Downtime)
    sessions: list[Session] = many(SESSIONS + 1)


class ImportedCampaign(NamedTuple):
    """A file that has passed every check, as text that is quick to hand over and to store."""

    system: str
    name: str
    checked: str  # A `CampaignFile`.
    prep: dict[str, str]  # Rows.
    held: list[int]  # Which parts of its export it holds. Those after the first are only `prep`.
    parts: int


@cache
def _model(game: Game) -> Any:
    generic: Any = CampaignFile
    base = generic[game.creature, game.house_rules]
    choices = (game.shapes.choices, many(limits.OPEN_CHOICES))
    return create_model(base.__name__, __base__=base, choices=choices)


def read(file: bytes) -> ImportedCampaign:
    """A plain file, or an archive of some of an export's parts."""
    archives.check_size(len(file), limits.CAMPAIGN_FILE)
    first, *others = sorted(map(read_unpacked, archives.each_unpacked(file)), key=lambda e: e.held)
    for other in others:
        if (other.system, other.name) != (first.system, first.name) or other.held <= first.held:
            raise Refusal("That archive holds several campaigns. Send one of them.")
        first.prep.update(other.prep)
    _check_counts(first.prep)
    return first._replace(held=[number for each in (first, *others) for number in each.held])


def _check_counts(prep: dict[str, str]) -> None:
    for kinds, most, _ in counted_kinds():
        if sum(key.startswith(kinds) for key in prep) > most:
            sections = listed(SECTIONS[kind] for kind in kinds)
            raise Refusal(f"In the file, {sections} can hold at most {most:,}.")


def read_unpacked(file: bytes) -> ImportedCampaign:
    tree, game, version = file_format.decode(file, "campaign")
    if not game:
        raise Refusal("In the file, system is missing. Give king or earthblood.")
    if version < file_format.VERSION:
        upgrade_squads.campaign_file(tree, game.key, version)
        upgrade.campaign_file(tree, game.key)
    foes, encounters = _take(tree, "bestiary", []), _take(tree, "encounters", {})
    removed, battlefields = _take(tree, "removed_foes", {}), _take(tree, "battlefields", {})
    shelves = {row: _take(tree, SECTIONS[row], {}) for row in (*ENTRY_ROWS.values(), TREE)}
    checked = json_reader.validate(_model(game), tree)
    _check_links(checked)
    _check_details(checked)
    if checked.combat and checked.combat.battlefield:
        positions.check_stored(game.vocabulary, checked.combat)
    waves = checked.combat.waves if checked.combat else []
    for creature in (*checked.creatures, *(wave.sheet for wave in waves if wave.sheet)):
        file_format.tidy_lines(game, creature)
    uses.tidy_lines(game, [*checked.stash, *(find.item for find in checked.downtime.loot)])
    prep = dict(_foe_rows(game, foes))
    prep |= _encounter_rows(game, encounters)
    prep |= _removed_rows(game, removed)
    prep |= _battlefield_rows(game, battlefields)
    prep |= _library_rows(game, shelves)
    text = checked.model_dump_json(exclude_defaults=True)
    return ImportedCampaign(game.key, checked.name, text, prep, [checked.part], checked.parts)


def _take(tree: dict[str, Any], field: str, empty: Any) -> Any:
    found = next((tree.pop(key) for key in tree if fold(key) == fold(field)), empty)
    if type(found) is not type(empty):
        raise Refusal(f"In the file, {field} must open with a {json.dumps(empty)[0]}.")
    return found


def _foe_rows(game: Game, foes: list[Any]) -> Iterator[tuple[str, str]]:
    """One at a time, since thousands of models would take more memory than a worker has."""
    if len(foes) > limits.SAVED_FOES:
        raise Refusal(f"In the file, bestiary can hold at most {limits.SAVED_FOES:,}.")
    names = []
    for at, tree in enumerate(foes):
        foe = json_reader.validate(game.creature, tree, f"bestiary[{at + 1}]")
        foes[at] = None
        file_format.tidy_lines(game, foe)
        names.append(foe.name)
        yield f"{SAVED_FOE}:{foe.name}", foe.model_dump_json(exclude_defaults=True)
    if twice := json_reader.repeated(names):
        raise Refusal(f"In the file, bestiary holds {twice} twice. Rename one.")


def _removed_rows(game: Game, foes: dict[str, Any]) -> dict[str, str]:
    rows = {}
    for stamp, tree in foes.items():
        foe = json_reader.validate(game.creature, tree, f"removed_foes.{stamp}")
        file_format.tidy_lines(game, foe)
        key = f"{REMOVED_FOE}:{json_reader.validate(Id, stamp, 'removed_foes')}"
        rows[key] = foe.model_dump_json(exclude_defaults=True)
    return rows


def _battlefield_rows(game: Game, battlefields: dict[str, Any]) -> dict[str, str]:
    if len(battlefields) > limits.ENCOUNTERS + len(game.stock.encounters):
        raise Refusal(f"In the file, battlefields can hold at most {limits.ENCOUNTERS}.")
    if twice := json_reader.repeated(battlefields):
        raise Refusal(f"In the file, battlefields holds {twice} twice. Remove one.")
    rows = {}
    for given, tree in battlefields.items():
        name = json_reader.validate(Name, given, "battlefields")
        line = json_reader.validate(ZoneLine, tree, f"battlefields.{name}")
        try:
            line = line if line == layout.NONE else str(layout.read(game.vocabulary, line))
        except Refusal as refusal:
            raise Refusal(f"In the file, at battlefields.{name}: {refusal}") from None
        rows[f"{BATTLEFIELD}:{name}"] = game.shapes.dump(BATTLEFIELD, line) or ""
    return rows


def _library_rows(game: Game, shelves: dict[str, dict[str, Any]]) -> dict[str, str]:
    _check_counts({f"{row}:{name}": "" for row, shelf in shelves.items() for name in shelf})
    kinds, rows = {row: kind for kind, row in ENTRY_ROWS.items()}, {}
    for row, shelf in shelves.items():
        if twice := json_reader.repeated(shelf):
            raise Refusal(f"In the file, {SECTIONS[row]} holds {twice} twice. Rename one.")
        for given, tree in shelf.items():
            name = json_reader.validate(Name, given, SECTIONS[row])
            where = f"{SECTIONS[row]}.{name}"
            value = json_reader.validate(Tree if row == TREE else Entry, tree, where)
            try:
                if row != TREE:
                    value.does = library.stored_line(game.vocabulary, kinds[row], value.does)
            except Refusal as refusal:
                raise Refusal(f"In the file, at {where}: {refusal}") from None
            if text := game.shapes.dump(row, value):
                rows[f"{row}:{name}"] = text
    return rows


def _encounter_rows(game: Game, encounters: dict[str, Any]) -> dict[str, str]:
    if len(encounters) > limits.ENCOUNTERS:
        raise Refusal(f"In the file, encounters can hold at most {limits.ENCOUNTERS}.")
    if twice := json_reader.repeated(encounters):
        raise Refusal(f"In the file, encounters holds {twice} twice. Rename one.")
    rows = {}
    for given, tree in encounters.items():
        name = json_reader.validate(Name, given, "encounters")
        too_many = Refusal(f"In the file, {name} holds over {limits.COMBATANTS} combatants.")
        if isinstance(tree, list) and len(tree) > limits.COMBATANTS:
            raise too_many
        squads = json_reader.validate(game.shapes.squads, tree, f"encounters.{name}")
        if sum(squad.count for squad in squads) > limits.COMBATANTS:
            raise too_many
        for sheet in filter(None, (squad.sheet for squad in squads)):
            file_format.tidy_lines(game, sheet)
        if row := game.shapes.dump(ENCOUNTER, squads):
            rows[f"{ENCOUNTER}:{name}"] = row
    return rows


def _check_details(file: CampaignFile[Any, Any]) -> None:
    held = filter(None, [*file.creatures, file.combat])
    if details_in(each.model_dump_json(exclude_defaults=True) for each in held) > limits.DETAILS:
        raise Refusal(
            f"In the file, creatures holds over {limits.DETAILS:,} abilities, items, conditions "
            "and parts of conditions."
        )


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
    waves = file.combat.waves if file.combat else []
    if len(members) + sum(wave.count for wave in waves) > limits.COMBATANTS:
        raise Refusal(f"In the file, combat.order holds over {limits.COMBATANTS} combatants.")
    if sum(each.is_hero for each in file.creatures) > limits.CHARACTERS:
        raise Refusal(f"In the file, creatures holds over {limits.CHARACTERS} characters.")
    for each in file.creatures:
        if (
            each.hidden
            if each.is_hero
            else (each.player and not each.summoner) or each.id not in members
        ):
            raise Refusal(
                f"In the file, {each.name}'s role does not fit: a hero is never hidden, and "
                "anyone else has no owner and is in combat.order."
            )
    if twice := json_reader.repeated(file.macros):
        raise Refusal(f"In the file, macros holds {twice} twice. Rename one.")
    for name, dice in file.macros.items():
        try:
            read_macro_name(name)
            macros_used(dice, file.macros)
        except Refusal as refusal:
            raise Refusal(f"In the file, at macros.{name}: {refusal}") from None


def install(scene: Scene, imported: ImportedCampaign, gms: list[int], channel: int) -> None:
    """Fill an empty campaign. Who its GMs are is never the file's to say."""
    file = _model(scene.game).model_validate_json(imported.checked)
    scene.put("settings", Settings(gms=gms, **{field: getattr(file, field) for field in _SETTINGS}))
    scene.put("rules", file.house_rules or scene.game.house_rules())
    scene.put("combat", file.combat and file.combat.model_copy(update={"channel": channel}))
    scene.put("choices", file.choices)
    scene.put("macros", file.macros)
    scene.put("stash", file.stash)
    scene.put("downtime", file.downtime)
    sessions.install(scene, file.sessions)
    for key, row in imported.prep.items():
        scene.put_ready(key, row)
    for creature in file.creatures:
        creature.id = creature.id or scene.stamp()
        if not scene.slot_of(creature):
            creature.fight = Fighting()
        scene.add(creature)
    for creature in file.creatures:
        scene.game.editing.conform(scene, creature)


def add_part(scene: Scene, imported: ImportedCampaign) -> None:
    """Add a later part's foes and encounters, in place of any of their names."""
    kinds = {key.partition(":")[0] for key in imported.prep}
    present = {kind: scene.names_of(kind) for kind in kinds}
    for key, row in imported.prep.items():
        kind, _, name = key.partition(":")
        if (old := present[kind].same(name)) and old != name:
            scene.put(f"{kind}:{old}", None)
        scene.put_ready(key, row)
