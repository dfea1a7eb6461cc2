"""A foe from a row whose columns have the usual d20 names."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.rules.games.earthblood.notation.parts import ENTRY
from bot.rules.games.earthblood.notation.phrases import split_outside, tidy
from bot.sheets.markup import plain
from bot.sheets.printed.draft import Entry
from bot.sheets.printed.entries import make_foe
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.printed.labels import ATTACK_FIELDS, DISPLAY, FIELDS
from bot.sheets.rows import Row, header_key

_FIELDS = {key: field for key, field in FIELDS.items() if field not in ("name", "damage")}
D20_HEADERS = frozenset(_FIELDS)
_WEAPONS_DAMAGE = re.compile(r"(?:\+?\d\d? )?([a-z][a-z' -]{1,40}?)s? (\d.*)")
_BARE_ATTACK = re.compile(
    r"(?i)([a-z][a-z' -]{1,50}?) ?[+-]\d[\d/+-]{0,30}(?: melee| ranged| touch){0,2}"
    r"(?=$|[,;]| (?:and|or) )"
)


def read_row(row: Row) -> PrintedFoe:
    """The foe, with the cells of unknown columns in `unused`. A refusal says why there is none."""
    entries = []
    unused: dict[str, str] = {}
    for header, cell in row.cells_but_name.items():
        key = header_key(header)
        field = "full_attack" if key == "weapons" and " to hit" in cell else _FIELDS.get(key)
        cell = cell.replace("\n", "; ") if key == "weapons" and field else cell
        if field is None or (key == "abilities" and not re.match(r"(?i)\s*str(?:ength)?\b", cell)):
            unused |= {} if key in DISPLAY else {header: cell}
        elif field in ("description", "aside"):
            kind = "note" if field == "aside" else field
            entries += [Entry("note", "", header.replace("_", " "))] * (
                field == "aside" and "action" in key
            )
            entries += [Entry(kind, "", plain(line)) for line in cell.splitlines()]
        else:
            entries.append(Entry(field, header.strip(), cell))
    joined = [_with_damage(entry, unused) for entry in entries]
    return replace(make_foe(row.name, filter(None, joined)), unused=unused)


def with_damage(entries: Iterable[Entry]) -> list[Entry]:
    """A block's entries, where a Damage has joined its Attack or else is in doubt."""
    entries = list(entries)
    apart = {each.label: each.text for each in entries if each.field == "damage"}
    entries = _by_weapon(entries, apart)
    joined = [_with_damage(each, apart) for each in entries if each.field != "damage"]
    return [*filter(None, joined), *(Entry("doubtful", *each) for each in apart.items())]


def _by_weapon(entries: list[Entry], apart: dict[str, str]) -> list[Entry]:
    """3.0 has `2 claws +4 melee, bite -1 melee`, and under it `Claw 1d4, bite 1d6`."""
    label, text = next(iter(apart.items()), ("", ""))
    items = split_outside(tidy(text)[:ENTRY].lower(), r"[,;]| or (?=[a-z ]+ \d)")
    dealt = {found[1]: found[2] for each in items if (found := _WEAPONS_DAMAGE.fullmatch(each))}
    used = set()

    def joined(attack: re.Match[str]) -> str:
        named = [each for each in dealt if re.search(rf"\b{each}(?:e?s)?\b", attack[1].lower())]
        if not named:
            return attack[0]
        used.add(weapon := max(named, key=len))
        return f"{attack[0]} ({dealt[weapon]})"

    entries = [
        each._replace(text=_BARE_ATTACK.sub(joined, tidy(each.text)))
        if dealt and each.field in ATTACK_FIELDS and len(each.text) <= ENTRY
        else each
        for each in entries
    ]
    if used and len(used) == len(items):
        del apart[label]
    return entries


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
