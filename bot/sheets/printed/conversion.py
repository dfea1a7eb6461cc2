"""An Earthblood sheet from a printed foe or a row, and the row for a sheet."""

import re
import zlib
from dataclasses import replace
from typing import cast

from pydantic import ValidationError

from bot.rules.games.earthblood import printed, totals
from bot.rules.games.earthblood.game import EARTHBLOOD
from bot.rules.games.earthblood.notation.attacks import write_routines
from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.rules.games.earthblood.sheet import EarthCreature
from bot.rules.games.earthblood.tables import FIELDS
from bot.rules.state.creature import UNREAD_ATTACKS, Creature
from bot.sheets import fields, foe_columns
from bot.sheets.foe_columns import Cells
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.printed import powers, spells
from bot.sheets.printed.columns import read_row
from bot.sheets.printed.foe import SCORES, Absent, PrintedFoe
from bot.sheets.printed.special_attacks import add_breath
from bot.sheets.rows import Row, header_key
from bot.text import limits
from bot.text.refusal import Refusal
from bot.text.wording import shorten

# A row's totals, by header, with the field of each.
_TOTALS = {
    "hp": "max_hp",
    "ac": "ac",
    "touch": "touch",
    "flat_footed": "flat_footed",
    "init": "initiative",
    "fort": "fortitude",
    "ref": "reflex",
    "will": "will",
    "vital": "vital",
}
_ACS = ("ac", "touch", "flat_footed")
_WHOLE = ("max_hp", *_ACS)  # A sheet holds the total or nothing. Of the rest it holds a base.
_RENAMED = {"attack": "final_attack", "damage": "final_damage", "skills": "skill_ranks"}
# The totals that a sheet does not hold, but works out from its scores, armour and weapons.
# Each is marked with what was exported, to tell a changed total from a changed part.
_WORKED_OUT = "worked_out"
_MARK = re.compile(r"(?P<total>-?[0-9]{1,5})(?:/(?P<base>-?[0-9]{1,3}))?")
ALWAYS_WRITTEN = (
    *("name", "role", "level", "size", "hp", *_ACS, "init", "fort", "ref", "will", *SCORES),
    *("attacks", "dr", "resist", "immune", "notes"),
)
_OF_AN_ATTACK = re.compile(r"(?i)(?:melee|ranged|(?:full )?att?a?c?ks?|[\w ]{1,40}'s) “")
_HIGHEST_LEVEL = 40
_LOWEST_AC = -20  # Below it an AC is a slip, and no huge ooze's.


def from_block(foe: PrintedFoe) -> FoeDraft:
    draft = _from_printed(foe)
    _add_powers(draft, foe)
    return draft


def _add_powers(draft: FoeDraft, foe: PrintedFoe) -> None:
    sheet = _earth(draft.sheet)
    sheet.kind = sheet.kind or powers.kind(foe)
    powers.add_powers(draft, foe)
    spells.add_spells(draft, foe)
    for doubt in foe.doubts:
        if _OF_AN_ATTACK.match(doubt):
            draft.unplayed.append(doubt if foe.routines else UNREAD_ATTACKS)
        elif doubt.startswith("Breath weapon"):
            draft.unplayed.append("breath weapon")
    draft.unplayed = list(dict.fromkeys(draft.unplayed))
    sheet.unplayed = shorten(", ".join(each.replace(",", "") for each in draft.unplayed), ENTRY)


def _from_printed(foe: PrintedFoe) -> FoeDraft:
    draft = FoeDraft.named(EARTHBLOOD, foe.name)
    draft.notes += [f"Hit Dice: {foe.hit_dice}"] if foe.hit_dice else []
    draft.notes += foe.notes
    draft.doubts += foe.doubts
    draft.changes += foe.changes
    sheet = _earth(draft.sheet)
    numbers = {
        "max_hp": foe.hp,
        "level": foe.level,
        "bab": foe.bab,
        "speed": foe.speed,
        "reach": foe.reach,
        "fast_healing": foe.fast_healing,
        **{name: getattr(foe, name) for name in (*_ACS, "initiative")},
        **{_TOTALS[save]: total for save, total in foe.saves.items()},
    }
    for name, number in numbers.items():
        if number is not None:
            _set_number(draft, name, number)
    totals.mark(sheet, [name for name, number in numbers.items() if number is not None])
    sheet.flying = foe.flying
    for score, value in foe.scores.items():
        if value is Absent.SCORE or value == 0:
            setattr(sheet, FIELDS[score], None)
        else:
            _set_number(draft, FIELDS[score], value)
    for name, text in _texts(foe).items():
        if text:
            _set_text(draft, name, text)
    add_breath(draft, foe)
    wanted = {
        "AC": foe.ac is None,
        "initiative": foe.initiative is None,
        "saves": len(foe.saves) < 3,
        "scores": len(foe.scores) < len(SCORES),
        "attacks": not foe.routines,
    }
    draft.missing += [name for name, is_missing in wanted.items() if is_missing]
    return draft


def _earth(sheet: Creature) -> EarthCreature:
    return cast(EarthCreature, sheet)


def _set_number(draft: FoeDraft, name: str, printed_number: int) -> None:
    """A few published creatures pass what a sheet holds, and get its nearest number."""
    number = printed_number
    if name == "level":
        number = min(max(number, 1), _HIGHEST_LEVEL)
    elif name in _ACS and number >= _LOWEST_AC:
        number = max(number, 1)
    label = {"max_hp": "hp"}.get(name, name.replace("_", "-"))
    try:
        fields.entries(EarthCreature)[name].adapter.validate_python(number)
    except ValidationError as error:
        raise Refusal(f"Its {label} {fields.complaint(error.errors()[0])}, not {number}.") from None
    setattr(draft.sheet, name, number)
    if number != printed_number:
        draft.changes.append(f"{label} {printed_number} is saved as {number}")


def _set_text(draft: FoeDraft, name: str, text: str) -> None:
    """The text is in the form that the sheet keeps, but may be past the sheet's limits."""
    try:
        fields.entries(EarthCreature)[name].adapter.validate_python(text)
        if name == "skill_totals":
            printed.read_skills(text)
    except (ValidationError, Refusal):
        draft.doubt(name.replace("_", " ").capitalize(), text)
    else:
        setattr(draft.sheet, name, text)


def _texts(foe: PrintedFoe) -> dict[str, str]:
    return {
        "size": foe.size or "",
        "attacks": write_routines(foe.routines),
        "dr": printed.write_dr(foe.dr),
        "resist": printed.write_resistances(foe.resist),
        "immune": printed.write_kinds(foe.immune),
        "vulnerable": printed.write_kinds(foe.vulnerable),
        "regeneration": printed.write_regeneration(foe.regeneration),
        "skill_totals": printed.write_skills(foe.skills),
    }


def from_row(row: Row) -> FoeDraft:
    headers = {header_key(header): header for header in row.cells}
    cells = dict(row.cells)
    marks = cells.pop(headers.get(header_key(_WORKED_OUT), ""), "").lower().split()
    worked_out = {header: was for header, _, was in (mark.partition("=") for mark in marks)}
    if "attacks" in worked_out and "attacks" in headers:
        others = {header: cell for header, cell in cells.items() if header != headers["attacks"]}
        draft = _from_cells(replace(row, cells=others), worked_out)
        given = cells[headers["attacks"]]
        if worked_out["attacks"] == _digest(given) or totals.attacks(_earth(draft.sheet)) == given:
            return draft
    return _from_cells(replace(row, cells=cells), worked_out)


def _digest(attacks: str) -> str:
    return f"{zlib.crc32(attacks.strip().encode()):x}"


def _from_cells(row: Row, worked_out: dict[str, str]) -> FoeDraft:
    foe = read_row(row)
    draft = _from_printed(foe)
    sheet = _earth(draft.sheet)
    foe_columns.fill(EARTHBLOOD, draft, foe.unused, strict=False)
    if not worked_out and not any(header_key(each) in ("role", "abilities") for each in foe.unused):
        _add_powers(draft, foe)  # An export has its powers already, as the GM left them.
    if foe.ac is None and sheet.armour >= 10:
        raise Refusal(f"Is armour {sheet.armour} its AC, or a bonus to it? Give a column AC.")
    if "vital" in sheet.model_fields_set:
        totals.mark(sheet, ["vital"])
    if "attacks" in draft.missing and (sheet.damage or sheet.weapons):
        draft.missing.remove("attacks")
    for header, name in _TOTALS.items():
        if header in worked_out:
            _work_out_again(sheet, name, worked_out[header])
    return draft


def _totals(sheet: EarthCreature) -> dict[str, int]:
    return totals.of(sheet) | {"max_hp": sheet.full_hp}


def _work_out_again(sheet: EarthCreature, name: str, mark: str) -> None:
    """The total follows its parts once more, unless it was changed in the spreadsheet.

    The mark says what was exported. An older export has none, and keeps every total as it stands.
    """
    total = getattr(sheet, name)
    exported = _MARK.fullmatch(mark)
    is_as_exported = exported and int(exported["total"]) == total
    if name in sheet.totals:
        sheet.totals = [each for each in sheet.totals if each != name]
        base = 2 * total - _totals(sheet)[name]
        if exported and is_as_exported and exported["base"]:
            base = int(exported["base"])
        if abs(base) <= limits.BONUS:
            setattr(sheet, name, base)
        else:
            totals.mark(sheet, [name])
    elif name in _WHOLE:
        setattr(sheet, name, None)
        if not is_as_exported and _totals(sheet)[name] != total:
            setattr(sheet, name, total)


def to_row(creature: Creature) -> Cells:
    sheet = _earth(creature)
    plain = foe_columns.write(EARTHBLOOD, sheet)
    numbers = _totals(sheet)
    cells: Cells = {header: numbers[name] for header, name in _TOTALS.items()}
    cells |= {score: getattr(sheet, FIELDS[score]) or Absent.SCORE.value for score in SCORES}
    cells["attacks"] = totals.attacks(sheet)
    held = {*sheet.totals, *(name for name in _WHOLE if getattr(sheet, name))}
    if not sheet.vital and "vital" not in held:
        del cells["vital"]
    worked_out = [
        f"{header}={cells[header]}" + ("" if name in _WHOLE else f"/{getattr(sheet, name)}")
        for header, name in _TOTALS.items()
        if header in cells and name not in held
    ]
    if cells["attacks"] != sheet.attacks:
        worked_out.append(f"attacks={_digest(totals.attacks(sheet))}")
    written = {"attacks", "totals", *_TOTALS.values(), *(FIELDS[score] for score in SCORES)}
    for name, cell in plain.items():
        entry = fields.entries(EarthCreature).get(name)
        is_usual = entry and cell == entry.default and name not in ALWAYS_WRITTEN
        if name not in written and not is_usual:
            cells[_RENAMED.get(name, name)] = cell
    if "speed" in cells:  # A small number alone might count squares.
        cells["speed"] = f"{sheet.speed} ft."
    return cells | {_WORKED_OUT: " ".join(worked_out)}
