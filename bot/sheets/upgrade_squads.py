"""Formats 1 and 2 copied a whole sheet into every squad. A squad now names the foe that it follows.

As in `upgrade`, parsed JSON is changed in place, and what has the wrong type is passed over.
"""

from collections.abc import Container
from typing import Any

from bot.text.cleaning import fold, name_key

# The ready-made foes of the release that wrote format 2.
_READY_MADE = {
    "king": "Bone Rat, Footpad, Ditch Bandit, Toll Captain, Drowned Thrall, Barrow Hound, "
    "Crypt Cantor, Pale Ferryman, Ferryman Unhooded, Ash Wisp, Kiln Golem, Briar Matron, "
    "Glass Hornet, Oathless Knight, Salt Regent, Hollow Herald, Rime Wyrm, Uncrowned King",
    "earthblood": "Carrion Crow, Bog Raider, Leech Acolyte, Root Thrall, Gore Boar, Cairn Priest, "
    "Fen Widow, Widow Unskinned, Clot Hound, Peat Wight, Marrow Giant, Red Abbess, Tor Drake, "
    "Husk of a God",
}


def known_foes(saved: list[str], system: str) -> set[str]:
    """The keys of the names that a squad can follow."""
    return set(map(name_key, [*saved, *_READY_MADE[system].split(", ")]))


def row(key: str, value: Any, known: Container[str]) -> None:
    if key.startswith("prep.encounter:"):
        for squad in _listed(value):
            _refer(squad, known)
    elif key == "combat":
        _waves(value)


def campaign_file(file: dict[str, Any], system: str, version: int) -> None:
    saved = {str(_field(foe, "name")): foe for foe in _listed(_field(file, "bestiary"))}
    known, encounters = known_foes(list(saved), system), _field(file, "encounters")
    for squads in encounters.values() if isinstance(encounters, dict) else ():
        for squad in _listed(squads):
            sheet = _field(squad, "sheet")
            # Version 1 does not say which squads follow a saved foe. Those that equal one do.
            if version == 1 and sheet and saved.get(str(_field(sheet, "name"))) == sheet:
                squad[_key(squad, "linked")] = True
            _refer(squad, known)
    _waves(_field(file, "combat"))


def _waves(combat: Any) -> None:
    """A wave's sheet was fixed as the fight began, so it stays the wave's own."""
    for wave in _listed(_field(combat, "waves")):
        _refer(wave, None)


def _refer(squad: dict[str, Any], known: Container[str] | None) -> None:
    sheet = _field(squad, "sheet")
    is_linked = squad.pop(_key(squad, "linked"), False)
    if not (name := _field(sheet, "name")):
        return
    squad.setdefault(_key(squad, "foe"), name)
    is_blank = set(map(fold, sheet)) <= {"name", "role"}  # Its foe may be saved later.
    if is_linked and known is not None and (is_blank or name_key(str(name)) in known):
        if (_field(squad, "role") or "foe") != (_field(sheet, "role") or "foe"):
            squad["own_role"] = True
        del squad[_key(squad, "sheet")]


def _key(tree: dict[str, Any], field: str) -> str:
    return next((key for key in tree if key.lower() == field), field)


def _field(tree: Any, field: str) -> Any:
    return tree.get(_key(tree, field)) if isinstance(tree, dict) else None


def _listed(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
