"""What formats 1 and 2 stored, made into today's shape. The database and file import share it.

Each function changes parsed JSON in place, and imports no model, since models know only today's
shape. `system` is the game's key. A file may have been written by hand, so what has the wrong type
is passed over for its reader to refuse, and what already has today's shape is left as it is.
"""

from typing import Any, TypeAlias

from bot.sheets import old_spells
from bot.text.cleaning import fold

Tree: TypeAlias = dict[str, Any]

# The conditions of format 2, each with what it modified.
_FRIGHT = ("attack", "save", "check")
_CONDITIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "both": {
        "stunned": (),
        "sanguine blade": (),
        "corruption mark": (),
        "vital armour": ("natural armour",),
    },
    "king": {"pinned": (), "sickened": _FRIGHT, "helped": ("check",)},
    "earthblood": {
        **dict.fromkeys(("confused", "dazed", "nauseated"), ()),
        **dict.fromkeys(("exhausted", "fatigued"), ("str", "dex")),
        "blinded": ("attack", "ac"),
        "entangled": ("attack", "dex"),
        "frightened": _FRIGHT,
        "shaken": _FRIGHT,
        "sickened": (*_FRIGHT, "damage"),
    },
}
_POWERS = (
    *("Vital Surge", "Blood Sense", "Sanguine Blade", "Life Leech"),
    *("Vital Armour", "Blood Scry", "Vital Burst", "Rend Life"),
)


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
    for fight in _within(tree, "fight"):
        _tidy_keys(fight)
        for old in ("target", "last_target"):
            if target := fight.pop(old, None):
                fight[f"{old}s"] = [target]
    if system == "king":
        old_spells.into_abilities(tree, _key(tree, "spells"), _key(tree, "abilities"))


def effect(tree: Tree, system: str) -> None:
    """On a creature, in an impact, among a hidden turn's stances, or in the fact that added it."""
    _tidy_keys(tree)
    _rename(tree, "fleeting", "stance")
    if "condition" not in tree and (condition := _condition(tree, system)):
        for numbers in ("modifiers", "edges"):  # The game's table has them.
            tree.pop(numbers, None)
        tree["condition"] = condition
        if condition == "provoke":
            tree["until"] = "fight"


def _condition(tree: Tree, system: str) -> str | None:
    """A condition was known by its name. One with other numbers was an ability of that name."""
    name = str(tree.get("name", "")).strip().lower()
    numbers = [
        key for each in ("modifiers", "edges") for held in _within(tree, each) for key in held
    ]
    numbers = [key.lower() for key in numbers]
    if _is_set(tree.get("stance")):
        return {"dodge": "dodging", "focus": f"focus {''.join(numbers).split(' ')[0]}"}.get(
            name, name
        )
    usual = (_CONDITIONS.get(system, {}) | _CONDITIONS["both"]).get(name)
    has_more = any(
        _is_set(tree.get(each)) for each in ("dice", "defences", "ongoing", "cannot_act", "armed")
    )
    return name if usual is not None and not has_more and set(numbers) <= set(usual) else None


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
    for each in (tree, *_within(tree, "casting"), *_within(tree, "spell"), *_within(tree, "deed")):
        _tidy_keys(each)
    attempted = (each for deed in _within(tree, "deed") for each in _within(deed, "impact"))
    for each in (*_within(tree, "against"), *attempted):
        impact(each, system)
    if isinstance(deed := tree.get("deed"), dict) and isinstance(
        rolled := deed.get("impact"), dict
    ):
        kind = "save" if rolled.get("save") else "land"
        tree["deed"] = [{"kind": kind, "target": at, "impact": rolled} for at in deed.get("at", [])]
    if isinstance(casting := tree.get("casting"), dict):
        del tree["casting"]
        name, cost = casting.pop("effect", ""), casting.pop("cost", 1)
        line = "" if name in _POWERS else f"bloodcraft, {cost} vit, creatures"
        _use(tree, name, line, casting)
    if isinstance(spell := tree.get("spell"), dict):
        del tree["spell"]
        _use(tree, spell.get("name"), "", {key: tree.pop(key, None) for key in ("tier", "edge")})


def _use(choice: Tree, name: object, line: str, options: Tree) -> None:
    """What a question about a casting was about, as the step that it holds."""
    use = {"kind": "cast", "user": choice.get("owner"), "name": name, "line": line}
    use |= {"targets": choice.pop("at", []), "options": {k: v for k, v in options.items() if v}}
    choice["use"] = {field: value for field, value in use.items() if value}


def impact(tree: Tree, system: str) -> None:
    """In format 1 it held one amount of damage, and could fell or sicken."""
    _tidy_keys(tree)
    amount, kind = tree.pop("amount", 0), tree.pop("type", "")
    if amount:
        tree["damage"] = [[amount, kind]]
    if tree.pop("fells", False):
        tree["conditions"] = ["Dying"]
    if rounds := tree.pop("sickens", 0):
        tree |= {"conditions": ["Sickened"], "rounds": rounds}
    for names in ("conditions", "ends"):
        if isinstance(tree.get(names), list):
            tree[names] = [str(name).lower() for name in tree[names]]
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
            _rename(tree, "swings", "rolls")
            for each, field in [
                (tree, "strike"),
                (tree, "options"),
                *((r, "number") for r in tree["rolls"]),
            ]:
                each.pop(field, None)
        case "fight ended":
            tree.pop("foes_fled", None)
        case "gained":
            _rename(tree, "cause", "reason")
        case "rolled" | "pool":
            roll(tree)
        case "effect added":
            effect(tree["effect"], system)
        case "restored":
            record(tree["retold"], system)


def roll(tree: Tree) -> None:
    """What it was called, its target and its result were to be found only in its words."""
    words = tree.get("words", [])
    last = words[-1].strip(": ") if words and isinstance(words[-1], str) else ""
    named = [word for word in words if isinstance(word, int)]
    if tree.get("purpose") == "save" and last:
        tree["label"] = last
    elif tree.get("purpose") == "attack" and named[1:]:
        tree |= {"target": named[1], "label": last.removeprefix("with ")}
        tree["result"] = "hit" if tree.get("passed") else "miss"
    if tree.get("outcome") == "Critical hit":
        tree["result"] = "crit"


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


def _tidy_keys(tree: Tree) -> None:
    """Spell its fields as they are stored."""
    for key in list(tree):
        tree[key.lower().replace(" ", "_")] = tree.pop(key)


def _is_set(value: object) -> bool:
    """A file may quote a false."""
    return bool(value) and str(value).lower() not in ("false", "no", "0")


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
