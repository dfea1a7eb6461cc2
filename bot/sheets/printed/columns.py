"""A foe from a row whose columns have the usual d20 names."""

import re
from dataclasses import replace

from bot.rules.games.earthblood.notation.phrases import tidy
from bot.sheets.printed.entries import Entry, make_foe
from bot.sheets.printed.foe import SCORES, PrintedFoe
from bot.sheets.printed.totals import SCORE_NAMES
from bot.sheets.rows import Row, header_key

_SPELLINGS: dict[str, str] = {
    "size": "size, size/type",
    "hit_dice": "hd, hit dice, hit die, hp dice",
    "level": "level, lvl",
    "hp": "hp, hit points, max hp, hp max, average hp, avg hp, total hp, health",
    "ac": "ac, armor class, armour class",
    "touch": "touch, touch ac, ac touch",
    "flat_footed": "flat-footed, flat-footed ac, ac flat-footed, ff, ff ac, ac ff, flat, flat ac",
    "initiative": "init, initiative, init bonus, initiative bonus, init mod",
    "saves": "saves, saving throws",
    "fort": "fort, fortitude, fort save, fortitude save",
    "ref": "ref, reflex, ref save, reflex save",
    "will": "will, will save",
    "bab": "bab, base atk, base attack, base attack bonus, base attack/grapple",
    "scores": "ability scores, scores",
    **{
        score: f"{score}, {name}, {score} score, {name} score"
        for score, name in zip(SCORES, SCORE_NAMES, strict=True)
    },
    "attack": "attack, attack bonus, atk, to hit",
    "full_attack": "attacks, full attack, attack routine",
    "melee": "melee, melee attack, melee attacks",
    "ranged": "ranged, ranged attack, ranged attacks",
    "dr": "dr, damage reduction",
    "resist": "resist, resists, resistance, resistances, energy resistance",
    "immune": "immune, immunity, immunities",
    "vulnerable": "vulnerable, vulnerability, vulnerabilities",
    "regeneration": "regeneration, regen",
    "fast_healing": "fast healing",
    "skills": "skills",
    "senses": "senses",
    "qualities": "sq, special qualities, defensive abilities, weaknesses, hp mods",
    "special_attacks": "special attacks, sa",
    "notes": "notes, note",
    "note": "cr, challenge rating, xp, type, alignment, speed, space, reach, sr, spell resistance, "
    "cmb, cmd, grapple, aura, feats, languages, spell-like abilities, spells known, "
    "spells prepared, gear, other gear, treasure, environment, organization, description, source",
}
_FIELDS = {
    header_key(spelling): field
    for field, spellings in _SPELLINGS.items()
    for spelling in spellings.split(",")
}
D20_HEADERS = frozenset(_FIELDS)


def read_row(row: Row) -> PrintedFoe:
    """The foe, with the cells of unknown columns in `unused`. A refusal says why there is none."""
    entries = []
    unused = {}
    for header, cell in row.cells_but_name.items():
        key = header_key(header)
        if key in _FIELDS:
            entries.append(Entry(_FIELDS[key], header.strip(), cell))
        elif key == "abilities" and re.match(r"(?i)\s*str\b", cell):
            entries.append(Entry("scores", header.strip(), cell))
        else:
            unused[header] = cell
    joined = [_with_damage(entry, unused) for entry in entries]
    return replace(make_foe(row.name, filter(None, joined)), unused=unused)


def _with_damage(entry: Entry, unused: dict[str, str]) -> Entry | None:
    """A home-made sheet spreads one attack over Weapon, Attack and Damage."""
    if entry.field not in ("attack", "full_attack", "melee") or "(" in entry.text:
        return entry
    headers = {header_key(header): header for header in unused}
    damage = headers.get("damage") or headers.get("dmg")
    attack = re.fullmatch(r"(?:([^\d+-]{1,50}) (?=[+-]))?([+-]?\d[\d/+-]{0,30})", tidy(entry.text))
    if damage is None and attack and re.fullmatch(r"[+-]?\d+", attack[0]):
        unused["final attack"] = attack[0]
        return None
    if damage is None or attack is None:
        return entry
    name = attack[1] or unused.pop(headers.get("weapon", ""), "attack")
    bonuses = attack[2] if attack[2][0] in "+-" else f"+{attack[2]}"
    return entry._replace(text=f"{name} {bonuses} ({unused.pop(damage)})")
