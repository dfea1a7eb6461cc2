"""A KING spell that a file gives by its options, as the ability that it stands for."""

import re
from typing import Any

from bot.text.cleaning import plain

_USUAL = {"kind": "spell", "tier": "1", "effect": "damage", "wounds": "", "type": "", "save": ""}
# Words that a line would not read as the name of a type.
_TAKEN = re.compile(
    "and|or|plus|for|until|this|when|if|after|at|with|dc|negates|halves|bonus|penalty|to|less|fewer"
    "|temporary|wounds?|damage|dmg|per|extra|more|additional|ongoing"
    "|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
)


def into_abilities(sheet: dict[str, Any], spells: str, abilities: str) -> None:
    """Move a sheet's spells from one key to the other. Any unreadable stay, to be refused."""
    given, held = sheet.get(spells), sheet.get(abilities) or []
    if not isinstance(given, list) or not isinstance(held, list):
        return
    made = [ability(spell) if isinstance(spell, dict) else None for spell in given]
    if all(made):
        del sheet[spells]
        if made:
            sheet[abilities] = held + made


def ability(spell: dict[str, Any]) -> dict[str, Any] | None:
    """None if it has an option that spells never had."""
    options = {plain(key): value for key, value in spell.items() if value is not None}
    name = options.pop("name", "")
    given = _USUAL | {key: plain(str(value)) for key, value in options.items()}
    if given.keys() != _USUAL.keys() or given["effect"] not in ("damage", "heal", "vigor", "other"):
        return None
    return {"name": name, "does": _line(given)}


def _line(given: dict[str, str]) -> str:
    if given["kind"] == "instant":
        return "instant, creatures"
    amount, effect = given["wounds"] or "1", given["effect"]
    unit = "wound" if amount == "1" else "wounds"
    outcome = {
        "damage": " ".join(filter(None, [amount, _type(given["type"]), unit])),
        "heal": f"heal {amount} {unit}",
        "vigor": f"gain {amount} vigor",
    }.get(effect if amount != "0" else "", "")
    phrases = [given["kind"], f"tier {given['tier']}", "creatures"]
    if given["save"] and effect in ("damage", "other"):
        phrases.append(f"{given['save']} save {'halves' if outcome else 'negates'}")
    if outcome:
        phrases.append(outcome if given["wounds"] else f"{outcome} per tier")
    return ", ".join(phrases)


def _type(name: str) -> str:
    """A type could be any text, and in a line it is one or two words."""
    words = re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", name)
    if len(words) <= 2 and not any(map(_TAKEN.fullmatch, words)):
        return " ".join(words)
    return "-".join(["of", *words] if _TAKEN.fullmatch(words[0]) else words)
