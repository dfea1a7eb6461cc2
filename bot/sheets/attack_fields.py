"""An attack that is spread over fields: a table's row, an object in YAML, or a short list."""

import re
from collections.abc import Iterable

_PARTS = {
    part: re.compile(keys)
    for part, keys in {
        "bonus": r"(?:attack|atk|(?:to)?hit)(?:bonus|mod|modifier|roll)?|bonus|ab|mod",
        "dice": r"damage(?:dice|roll|formula)?|dmg|dice|hit",
        "plus": r"damage(?:bonus|mod|modifier)",
        "type": r"damagetype|(?:attack|action)?type|kind|category",
        "count": r"count|num(?:berof)?attacks|attacksperround",
        "reach": r"reach",
        "range": r"range|rangereach|reachrange",
        "crit": r"crit(?:ical)?|threat",
        "more": r"specials?(?:effects?)?|effects?|onhit|notes?|properties|extra|rider",
        "": r"targets?",
    }.items()
}
_NO_TYPE = re.compile(r"melee|ranged|weapon|spell|attack|action|natural|\bor\b|[\W_]")
_BONUS = re.compile(r"(?i)(?:1?d20 ?)?([+-]? ?\d{1,2}(?:/[+-]\d{1,2}){0,4})(?![\dd]| ?\(\d+d)")


def _parts(key: str) -> list[str]:
    key = re.sub("[^a-z]", "", key[:30].lower())
    return [part for part, keys in _PARTS.items() if keys.fullmatch(key)]


def is_key(key: str) -> bool:
    return bool(_parts(key))


def are_keys(keys: Iterable[str]) -> bool:
    """Whether they are enough for an attack."""
    return {"bonus", "dice"} <= {next(iter(_parts(key)), "") for key in keys}


def in_words(name: str, fields: Iterable[tuple[str, str]]) -> str | None:
    """Such as `Bite: melee +4 to hit, 1d6+2 piercing`. None if it has no bonus or no damage."""
    given: dict[str, str] = {}
    kinds = ""
    for key, text in fields:
        parts = _parts(key) if text.lower().strip("-—") not in ("", "none") else []
        bonus = _BONUS.match(text) if "bonus" in parts and "bonus" not in given else None
        if bonus:
            given["bonus"] = bonus[1] if bonus[1][0] in "+-" else f"+{bonus[1]}"
        elif "type" in parts:
            kinds += f" {text.lower()}"
        elif parts:
            given.setdefault(parts[-1] if parts != ["bonus"] else "", text)
    if not given.keys() >= {"bonus", "dice"}:
        return None
    how = " or ".join(re.findall("melee|ranged", kinds + given.get("range", "").lower()))
    aim = [
        f"{part} {given[part]}" for part in ("reach", "range") if given.get(part, "")[:1].isdigit()
    ]
    aim = [re.sub(r"^range (?=(?:5|10)(?![\d/]))", "reach ", each) for each in aim]
    damage = given["dice"] + re.sub(r"^(?=\d)", "+", given.get("plus", "")).removeprefix("+0")
    types = _NO_TYPE.sub(" ", kinds).split()
    damage += f" {types[0]}" if len(types) == 1 and not re.search("[a-zA-Z]{3}", damage) else ""
    damage += f"/{given['crit']}" if "crit" in given else ""
    times = f" x{given['count']}" if re.fullmatch("[2-9]", given.get("count", "")) else ""
    name = name.rstrip(".:") + times
    said = [f"{name}: {how} {given['bonus']} to hit", *aim, damage, given.get("more")]
    return ", ".join(filter(None, said)).replace("  ", " ")
