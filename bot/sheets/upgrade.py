"""What formats 1 and 2 stored, made into today's shape. The database and file import share it.

Each function changes parsed JSON in place, and imports no model, since models know only today's
shape. `system` is the game's key. A file may have been written by hand, so what has the wrong type
is passed over for its reader to refuse, and what already has today's shape is left as it is.
"""

from typing import Any, TypeAlias

from bot.text.cleaning import fold

Tree: TypeAlias = dict[str, Any]


def row(key: str, value: Any, system: str) -> None:
    """A row of a campaign's state, or of a snapshot for undo or redo."""
    if convert := _ROWS.get(key.partition(":")[0]):
        for each in _trees(value):
            convert(each, system)


def campaign_file(file: Tree, system: str) -> None:
    for each in (*_within(file, "creatures"), *_within(file, "bestiary")):
        creature(each, system)
    for each in _within(file, "combat"):
        combat(each, system)
    for each in _within(file, "choices"):
        choice(each, system)
    for each in _under_any_key(file, "encounters"):
        squad(each, system)


def character_file(file: Tree, system: str) -> None:
    """The sheet stands under `character`, or by itself."""
    for each in _within(file, "character") or [file]:
        creature(each, system)


def creature(tree: Tree, system: str) -> None:
    """A hero, a foe in a fight, a saved foe, or the sheet of a squad."""
    for each in _within(tree, "effects"):
        effect(each, system)


def effect(tree: Tree, system: str) -> None:
    """On a creature, in an impact, among a hidden turn's stances, or in the fact that added it."""


def squad(tree: Tree, system: str) -> None:
    """In an encounter, or waiting as a wave."""
    for each in _within(tree, "sheet"):
        creature(each, system)


def combat(tree: Tree, system: str) -> None:
    for wave in _within(tree, "waves"):
        squad(wave, system)
    for slot in _within(tree, "order"):
        for each in _under_any_key(slot, "faced"):
            effect(each, system)


def choice(tree: Tree, system: str) -> None:
    _rename(tree, "blow", "against")
    _rename(tree, "working", "casting")
    attempted = (each for deed in _within(tree, "deed") for each in _within(deed, "impact"))
    for each in (*_within(tree, "against"), *attempted):
        impact(each, system)


def impact(tree: Tree, system: str) -> None:
    """In format 1 it held one amount of damage, and could fell or sicken."""
    amount, kind = tree.pop("amount", 0), tree.pop("type", "")
    if amount:
        tree["damage"] = [[amount, kind]]
    if tree.pop("fells", False):
        tree["conditions"] = ["Dying"]
    if rounds := tree.pop("sickens", 0):
        tree |= {"conditions": ["Sickened"], "rounds": rounds}
    for each in _within(tree, "effect"):
        effect(each, system)


def request(tree: Tree, system: str) -> None:
    for result in _under_any_key(tree, "results"):
        record(result, system)


def journal_entry(tree: Tree, system: str) -> None:
    """The record of a whole action. One from format 1 names no action, and holds only sentences."""
    if not tree.get("action"):
        for each in _within(tree, "events"):
            # A roll's sentence began with its roller.
            if first := [word for word in each.get("words", [])[:1] if isinstance(word, int)]:
                each["subjects"] = first
            # A fall or a secret keeps a player from undoing it, as dice do.
            is_telling = each.get("style") == "grave" or each.get("audience") == "gm"
            if each["kind"] == "said" and is_telling:
                tree["rolled"] = True
    record(tree, system)


def record(tree: Tree, system: str) -> None:
    """In the journal, among a request's results, or retold in the notice of an undo."""
    _rename(tree, "cast", "names")
    for each in _within(tree, "events"):
        event(each, system)


def event(tree: Tree, system: str) -> None:
    match tree["kind"]:
        case "attacked":
            _rename(tree, "strike", "options")
            _rename(tree, "swings", "rolls")
        case "effect added":
            effect(tree["effect"], system)
        case "restored":
            record(tree["retold"], system)


# For each kind of row, what converts it, or each entry of it. The other kinds have not changed.
_ROWS = {
    "creature": creature,
    "prep.foe": creature,
    "prep.encounter": squad,
    "combat": combat,
    "choices": choice,
    "requests": request,
}


def _key(tree: Tree, field: str) -> str:
    """The field as it is spelt there, since a file may give it in any case."""
    if field in tree:
        return field
    return next((key for key in tree if not key.islower() and fold(key) == fold(field)), field)


def _rename(tree: Tree, old: str, new: str) -> None:
    if (key := _key(tree, old)) in tree and new not in tree:
        tree[new] = tree.pop(key)


def _trees(value: Any) -> list[Tree]:
    """The object itself, or those in a list."""
    listed = value if isinstance(value, list) else [value]
    return [each for each in listed if isinstance(each, dict)]


def _within(tree: Tree, field: str) -> list[Tree]:
    """The object that a field holds, or those that it lists."""
    return _trees(tree.get(_key(tree, field)))


def _under_any_key(tree: Tree, field: str) -> list[Tree]:
    """As `_within`, for a field that maps names or ids to them."""
    values = (value for mapping in _within(tree, field) for value in mapping.values())
    return [each for value in values for each in _trees(value)]
