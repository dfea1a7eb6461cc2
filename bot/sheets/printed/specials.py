"""Special abilities whose numbers a block gives: a breath weapon, and what stops healing."""

import re
from typing import Literal

from bot.rules.games.earthblood.notation.damage import DAMAGE_TYPE, DICE, read_damage
from bot.rules.games.earthblood.notation.defenses import what_stops_regeneration
from bot.sheets.printed.distances import find_area
from bot.sheets.printed.foe import SAVES, BreathWeapon, Save

_DC = re.compile(r"\bdc ?(\d{1,2})\b")
_SAVE = re.compile(r"\b(fort|ref|will)(?:itude|lex)?\b(?=,? (?:dc|sav|half|negates|partial|for))")
_DAMAGE = re.compile(
    rf"\b{DICE}(?: points)?(?: of)? (?:{DAMAGE_TYPE})\b(?! or\b)"
    rf"|(?<=damage ){DICE}(?=[,;.)])|\b{DICE}(?= (?:points of )?damage\b)"
)
_RECHARGE = re.compile(rf"(?:every|once per|recharge|1/) ?({DICE}|\d{{1,2}}) rounds")
_TIMES = {"once": 1, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def read_breath(text: str) -> BreathWeapon | None:
    """A breath with exactly one roll of damage and one DC. More than one needs a GM's choice."""
    text = text.lower()
    damage = _only(_DAMAGE.findall(text))
    dc = _only(_DC.findall(text))
    if damage is None or dc is None or (dealt := read_damage(damage)) is None:
        return None
    other_dice = re.sub(rf"{DICE} (?:round|minute|hour)", "", text.replace(damage, ""))
    if re.search(r"\dd\d", other_dice):
        return None
    on_save: Literal["half", "negates"] | None = None
    if re.search(r"\bhal(?:f|ves)\b", text):
        on_save = "half"
    elif "negates" in text:
        on_save = "negates"
    return BreathWeapon(dealt, int(dc), _save(text), on_save, limit(text), find_area(text))


def limit(text: str) -> str:
    """How often it can be used, as an ability's phrases."""
    rounds, uses = _only(_RECHARGE.findall(text)) or _rounds_between(text), _per_day(text)
    phrases = [f"{uses} per day"] if uses else []
    if face := re.search(r"recharge ([2-6])(?: ?- ?6)?\b(?! ?r)", text):
        phrases.append("recharge on a 6" if face[1] == "6" else f"recharge {face[1]}-6")
    elif rounds:
        phrases.append(f"recharge {rounds.replace(' ', '')} rounds")
    elif re.search("short or long rest", text):
        phrases.append("once per rest")
    return ", ".join(phrases)


def _rounds_between(text: str) -> str | None:
    found = re.search(r"(?:every|per|1/) ?(\d{1,2} )?(round|minute|hour)", text)
    if found is None:
        return None
    return str(int(found[1] or 1) * {"round": 1, "minute": 10, "hour": 600}[found[2]])


def _per_day(text: str) -> int | None:
    found = re.search(rf"\b([1-9]\d?|{'|'.join(_TIMES)})(?: times)?(?: ?/ ?| per | a )day", text)
    return None if found is None else _TIMES.get(found[1]) or int(found[1])


def read_regeneration_stop(text: str) -> tuple[str, ...]:
    """From `Fire and acid deal normal damage to it` or `It takes normal damage from fire`."""
    sentence = text.lower().partition(".")[0]
    match = re.match(r"(.{1,100}?) deals? (?:normal|lethal) damage", sentence) or re.search(
        r"takes? (?:normal|lethal) damage from (.{1,100})$", sentence
    )
    return what_stops_regeneration(match[1]) if match else ()


def _save(text: str) -> Save | None:
    named = _only(_SAVE.findall(text))
    return next((save for save in SAVES if save == named), None)


def _only(found: list[str]) -> str | None:
    return found[0] if len(set(found)) == 1 else None
