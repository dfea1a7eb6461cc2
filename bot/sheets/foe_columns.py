"""A foe's sheet as the cells of a row, under its game's own field names, and back."""

import re
from collections.abc import Mapping
from functools import cache
from typing import get_args

from bot.rules.engine.core.game import Game
from bot.rules.games.earthblood.notation.phrases import is_blank, tidy
from bot.rules.state.creature import Creature, FoeRole
from bot.rules.state.orders import Orders
from bot.sheets import fields, json_reader, sheet_lists
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.rows import header_key
from bot.text.cleaning import clean
from bot.text.names import exact
from bot.text.refusal import Refusal
from bot.text.wording import quote

Cells = dict[str, str | int]

_ROLES = {role: role for role in get_args(FoeRole)}
_SPELLINGS = {
    "ac": "armor class, armour class",
    "slots": "wound slots",
    "resist": "resists, resistances",
    "immune": "immunities",
    "vulnerable": "vulnerabilities",
    "initiative": "initiative bonus, init bonus",
    "attack": "attack bonus, final attack, to hit",
    "damage": "final damage",
    "notes": "description",
    "abilities": "ability",
    "weapons": "weapon",
    "spells": "spell",
    "items": "item",
}
_SHORT_CELL = 40
_WITH_MODIFIER = re.compile(r"(\d+) ?\([+-]?\d+\)")


@cache
def columns(game: Game) -> dict[str, str]:
    """What each header that this game knows stands for, by its key."""
    names = {name: name for name in ("role", *Orders.model_fields, *sheet_lists.lists_of(game))}
    names |= {sheet_lists.SPELLS: sheet_lists.SPELLS} if game.spells else {}
    names = {f"tactics {name}" if name in Orders.model_fields else name: name for name in names}
    names |= {alias: entry.name for alias, entry in fields.entries(game.creature).items()}
    names |= {f"{stat} score": names[stat.lower()] for stat in game.stats if stat.lower() in names}
    for name in set(names.values()) & set(_SPELLINGS):
        names |= dict.fromkeys(_SPELLINGS[name].split(", "), name)
    if "skills" in game.creature.sheet_lists:  # A column of Skills holds printed totals.
        names["skill ranks"] = "skills"
    if hasattr(game.creature, "tier"):
        names["tier"] = "tier"
    return {header_key(spelling): name for spelling, name in names.items()}


def write(game: Game, sheet: Creature) -> Cells:
    """Numbers are always written. Anything else is left empty while it has its default."""
    cells: Cells = {"name": sheet.name, "role": sheet.role}
    for name in sheet.editable_fields():
        value = getattr(sheet, name)
        if type(value) is int:
            cells[name] = value
        else:
            cells[name] = "" if value in (None, False, "", []) else fields.shown(value)
    cells |= {which: sheet_lists.write(sheet, which) for which in sheet_lists.lists_of(game)}
    return cells | {f"tactics_{name}": fields.shown(v) for name, v in sheet.orders.given.items()}


def fill(game: Game, draft: FoeDraft, cells: Mapping[str, str], *, strict: bool) -> None:
    """A cell that has no home, or cannot be read, is a note. `strict` refuses a wrong number."""
    known, editable = columns(game), fields.entries(game.creature)
    given: dict[str, str] = {}
    short: list[str] = []
    for header, cell in cells.items():
        key, header = header_key(header), header.strip()
        name = known.get(key)
        if name == "notes":
            draft.notes += cell.splitlines()
        elif is_blank(tidy(cell[:10])):
            continue
        elif name is None or (name == "tier" and "level" in map(known.get, map(header_key, cells))):
            draft.note_columns.append(header)
            (short if len(cell) <= _SHORT_CELL else draft.notes).append(f"{header}: {cell}")
        elif name in (*sheet_lists.lists_of(game), sheet_lists.SPELLS):
            _fill_list(game, draft, name, header, cell)
        elif given.setdefault(name, cell) != cell:
            raise Refusal(f"It gives {name} twice, differently.")
        else:
            try:
                _set(game, draft.sheet, name, clean(cell))
            except Refusal:
                is_number = name == "tier" or (name in editable and _is_number(editable[name]))
                # These may name a weapon, or several ways of moving.
                if strict and is_number and not name.startswith(("attack", "speed", "reach")):
                    raise
                draft.doubt(header, cell)
    draft.notes.append(" · ".join(short))


def _is_number(field: fields.Entry) -> bool:
    return field.shape.core is int


def _fill_list(game: Game, draft: FoeDraft, which: str, header: str, cell: str) -> None:
    for line in filter(None, map(clean, cell.splitlines())):
        try:
            sheet_lists.add(game, draft.sheet, which, line)
        except Refusal as refusal:
            draft.doubt(header, line)
            draft.doubts[-1] += f" ({str(refusal).rstrip('.')})"


def _set(game: Game, sheet: Creature, name: str, cell: str) -> None:
    if name == "role":
        if not (role := exact(cell, _ROLES)):
            raise Refusal(f"{quote(cell)} is no role.")
        sheet.role = role
    elif name == "tier":
        fields.fill(sheet, f"tier {cell}")
    elif name in Orders.model_fields:
        sheet.orders = json_reader.validate(Orders, sheet.orders.given | {name: cell})
    else:
        field = fields.entries(game.creature)[name]
        score = _WITH_MODIFIER.fullmatch(cell)
        field.set(sheet, score[1] if score and _is_number(field) else cell)
