"""Writing a campaign's file. Rows go in as they are stored, a line each, which needs no models."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import from_json, to_json

from bot.rules.state.rows import (
    BATTLEFIELD,
    ENCOUNTER,
    ENTRY_ROWS,
    REMOVED_FOE,
    SAVED_FOE,
    TREE,
    Rows,
    prep_of,
    size_of,
)
from bot.sheets import archives, file_format
from bot.text import limits

SECTIONS = {
    SAVED_FOE: "bestiary",
    ENCOUNTER: "encounters",
    BATTLEFIELD: "battlefields",
    REMOVED_FOE: "removed_foes",
    # A tree comes after its abilities, so that no part of an export names what is still to come.
    **{row: f"{kind}_library" for kind, row in ENTRY_ROWS.items()},
    TREE: "trees",
}
# A larger campaign is written in parts, since each part is parsed whole when it is imported.
_ONE_PART, _PREP_PART = 8 * limits.MB, 4 * limits.MB
_AS_STORED = {"rules": "house_rules"} | {
    key: key for key in ("choices", "macros", "stash", "downtime")
}


def export(system: str, name: str, rows: Rows) -> list[archives.File]:
    """As few files as can be sent."""
    return archives.packed(name, parts(system, rows))


def parts(system: str, rows: Rows) -> Iterator[bytes]:
    """All of it in one. Or else all but the preparation, and then that in further parts."""
    prep = prep_of(rows)
    keys = (f"{kind}:{name}" for kind in SECTIONS for name in prep.names(kind))
    sizes = {key: size_of([prep.get(key)]) for key in keys}
    play = size_of(row for key, row in rows.items() if key not in sizes)
    is_one = play + sum(sizes.values()) <= _ONE_PART
    batches = [list(sizes)] if is_one else [[], *archives.batches(sizes, _PREP_PART)]
    for number, batch in enumerate(batches, 1):
        heading = file_format.heading("campaign", system)
        heading["name"] = from_json(rows["settings"])["name"]
        if batches[1:]:
            heading |= {"part": number, "parts": len(batches)}
        fields = {field: to_json(value) for field, value in heading.items()}
        fields |= _play(rows) if number == 1 else {}
        fields |= _prep({key: prep.get(key) or "" for key in batch})
        yield _lines(b"{}", _pairs(fields), indent=0) + b"\n"


def _play(rows: Rows) -> dict[str, bytes]:
    settings: dict[str, Any] = from_json(rows["settings"])
    creatures = [rows[f"creature:{each}"] for each in settings.pop("roster", [])]
    settings.pop("gms", None)
    sheets = map(from_json, creatures)
    players = {str(sheet.get(whose)) for sheet in sheets for whose in ("owner", "borrower")}
    active = settings.pop("active", {})
    settings["active"] = {user: hero for user, hero in active.items() if user in players}
    fields = {field: to_json(value) for field, value in settings.items() if value}
    fields["house_rules"] = b"{}"
    fields |= {field: rows[key].encode() for key, field in _AS_STORED.items() if key in rows}
    if "combat" in rows:
        combat = from_json(rows["combat"])
        combat.pop("channel", None)
        fields["combat"] = to_json(combat)
    ended = sorted(int(key.partition(":")[2]) for key in rows if key.startswith("sessions:"))
    sessions = [rows.get(key) for key in (*(f"sessions:{each}" for each in ended), "sessions")]
    for field, listed in (("creatures", creatures), ("sessions", list(filter(None, sessions)))):
        if listed:
            fields[field] = _lines(b"[]", map(str.encode, listed))
    return fields


def _prep(rows: Rows) -> dict[str, bytes]:
    fields = {}
    for kind, section in SECTIONS.items():
        named = {k.partition(":")[2]: row.encode() for k, row in rows.items() if k.startswith(kind)}
        if named and kind == SAVED_FOE:
            fields[section] = _lines(b"[]", named.values())
        elif named:
            fields[section] = _lines(b"{}", _pairs(named))
    return fields


def _pairs(fields: dict[str, bytes]) -> Iterator[bytes]:
    return (b"%s: %s" % (to_json(name), value) for name, value in fields.items())


def _lines(brackets: bytes, entries: Iterable[bytes], indent: int = 2) -> bytes:
    outer = b"\n" + b" " * indent
    inner = outer + b"  "
    return b"".join([brackets[:1], inner, (b"," + inner).join(entries), outer, brackets[1:]])
