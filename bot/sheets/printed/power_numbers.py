"""The table of powers, and the numbers that a power's printed text gives for its line."""

import re
from collections.abc import Iterable

from pydantic import Field

import data
from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DICE
from bot.rules.games.earthblood.tables import FIELDS
from bot.rules.state.model import Model
from bot.sheets.printed.distances import find_area
from bot.sheets.printed.specials import limit
from bot.text import limits
from bot.text.wording import shorten


class Power(Model):
    line: str
    names: str = ""
    attack: str = ""  # One that it adds to the sheet, for its line to name.
    usual: dict[str, str] = Field(default_factory=dict)


class _Table(Model):
    counted: str
    peaceful: str
    qualities: str
    powers: dict[str, Power]
    conditions: dict[str, str]
    small_words: str
    fifth_conditions: dict[str, str]


def names_in(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


TABLE = data.load("powers", _Table)
_SCORES = {word: short for short, name in FIELDS.items() for word in (short, name)}
_SCORE = "|".join(_SCORES)
_AMOUNT = rf"{DICE}|\d{{1,2}}"
_SAPS = re.compile(
    rf"\b({_AMOUNT})(?: points? of)?(?: permanent| temporary)? ({_SCORE})\b"
    rf"(?: (?:damage|drain))?(?: and ({_SCORE})\b)?"
)
_TIME = re.compile(rf"(?<!every )(?<!once per )\b({_AMOUNT}) (round|minute|hour)s?\b")
_HARM = re.compile(
    rf"\b({DICE}|(?<![+-])(?<![+-] )\d\d?(?= (?:points of )?(?:acid|cold|fire|electricity)\b))"
    rf"(?![\dd+]| (?:rounds?|minutes?|hours?|days?|{_SCORE})\b)"
    rf"(?: points?)?(?: of)?(?: ({DAMAGE_TYPE})\b)?"
)
_LATER = re.compile(r"(?<!and )secondary|\bcure\b|\. once (?!per|every|a day)")
_IS_USED = re.compile(r"(?:standard|an) action|recharge|once (?:per|every)|/day|per day")
_HAS_A_PROVISO = re.compile(
    r"\b(?:if|when|whenever|while|hits?|touch|grappl\w+|attack|swift|free)\b"
)
_COUNTS = {"one": "1", "two": "2", "three": "3"}
_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_PATTERNS = {
    "dc": r"\bdc ?(\d{1,2})\b",
    "save": r"(?<!at )\b(fort|ref|will)(?:itude|lex)?\b(?=,? \(?(?:dc|sav|half|negates|partial))",
    "feet": r"\b(\d{1,3})(?:[ -]?(?:ft|feet|foot)\b|')",
    "uses": r"\b(\d{1,2})/day",
    "doses": r"1/round for (\d{1,2}) rounds",
    "hits": r"\(([2-9]) [a-z]",
    "cures": r"\bcure ([1-5])\b",
    "bonus": r"(?<![\dd])([+-]\d{1,2})\b",
}


def read(listed: str, described: str) -> dict[str, str]:
    """By the names of a line's blanks. What a text gives in two ways, it does not give.

    `listed` is the power as a list or an attack has it, and comes before its paragraph.
    """
    return _numbers(described.lower()) | _numbers(listed.lower()) | _note(described or listed)


def _numbers(text: str) -> dict[str, str]:
    text = re.sub(rf"\b({'|'.join(_COUNTS)})\b", lambda word: _COUNTS[word[1]], text)
    found = {name: _only(re.findall(pattern, text)) for name, pattern in _PATTERNS.items()}
    found["save"] = _SAVES.get(found["save"], "")
    flat = re.findall(r"\b(\d) (?:negative )?levels?\b|bleed \(?(\d\d?)\b|^(\d\d?) bleed", text)
    found["dice"] = _only(each.replace(" ", "") for each in re.findall(rf"\b{DICE}", text))
    found["dice"] = found["dice"] or _only(map("".join, flat))
    # Of an affliction, only what it does at first.
    first = _LATER.split(re.sub(r"^.*\bfrequency[^;]*;", "", text))[0]
    # A day's immunity for one who saves is no duration.
    found["rounds"] = _only(_rounds(*each) for each in _TIME.findall(first) if each[0] != "24")
    found["effect"] = _effect(first, found["rounds"])
    found["harm"] = ", ".join(_harms(text))
    found["each_round"] = ", ".join(f"{each} each round" for each in _harms(text))
    found["area"] = find_area(text)
    return {name: value for name, value in found.items() if value}


def _harms(text: str) -> list[str]:
    """Each roll of damage to hit points, such as `2d6 acid`."""
    found = _HARM.findall(_SAPS.sub("", text))
    return [*dict.fromkeys(f"{dice.replace(' ', '')} {kind or 'damage'}" for dice, kind in found)]


def as_an_action(text: str, numbers: dict[str, str]) -> dict[str, str]:
    """The blanks of a power that is simply aimed, saved against and suffered. Else none."""
    before = text.lower().partition("dc")[0]
    if not _IS_USED.search(text.lower()) or _HAS_A_PROVISO.search(before):
        return {}
    harms, effect = numbers.get("harm", ""), numbers.get("effect", "")
    is_lost = not effect and _conditions(text)
    if is_lost or "," in harms or not (harms or effect):
        return {}
    found = {
        "does": f"{harms}, {effect}",
        "result": "halves" if re.search(r"\bhal[fv]", text) else "negates",
    }
    if area := numbers.get("area"):
        found["targets"] = f"creatures, {area}".replace("radius", "radius around self")
    elif (feet := numbers.get("feet")) and re.search(
        r"\b(?:all|each|any|every\w+|creatures)\b", before
    ):
        found["targets"] = f"foes, {feet} ft radius around self"
    elif feet:
        found["targets"] = f"1 foe, {feet} ft"
    return found | {"limit": limit(text.lower())}


def _rounds(amount: str, unit: str) -> str:
    """A rolled number of minutes or hours outlasts a fight, and is taken at its mean."""
    if unit == "round":
        return f"{amount.replace(' ', '')} rounds"
    count, sides, more = (re.findall(r"(\d*)d(\d+) ?\+? ?(\d*)", amount) or [("", "", amount)])[0]
    rolled = int(count or 1) * (int(sides) + 1) // 2 if sides else 0
    return f"{rolled + int(more or 0)} {unit}s"


def saps(text: str) -> str:
    """Such as `1d6 str damage`."""
    found = ((amount, score) for amount, *scores in _SAPS.findall(text) for score in scores)
    return ", ".join(
        dict.fromkeys(f"{amount} {_SCORES[score]} damage" for amount, score in found if score)
    )


def deals_damage(text: str) -> bool:
    """Whether it rolls damage to hit points."""
    return bool(re.search(r"\dd\d[^.]{0,30}damage", _SAPS.sub("", text.lower())))


def _conditions(text: str) -> list[str]:
    return [name for name, said in TABLE.conditions.items() if re.search(rf"\b(?:{said})\b", text)]


def _effect(text: str, rounds: str) -> str:
    """Empty unless it is certain: at most one condition, and that with its duration."""
    named = _conditions(text)
    if named == ["cannot act"] or "permanent" in text:
        rounds = rounds or "until removed"
    if named and (named[1:] or not rounds):
        return saps(text) if "effect" in text else ""
    harm = re.findall(rf"effect ({DICE} (?:{DAMAGE_TYPE}))\b", text)
    return ", ".join(filter(None, [*harm, saps(text), *named, rounds if named else ""]))


def _note(text: str) -> dict[str, str]:
    """After a comma, `cure 1 save` would be read as a phrase."""
    rest = re.sub(r"(?i)^.{0,200}?\bdc ?\d{1,2}\b[,;. ]{0,3}", "", text).partition(". ")[0]
    return {
        "text": shorten(re.sub("[,;] ?", " / ", rest.strip(". )")), limits.NOTE) or "as printed"
    }


def _only(found: Iterable[str]) -> str:
    different = set(found)
    return different.pop() if len(different) == 1 else ""
