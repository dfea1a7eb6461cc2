"""The fields that a sheet keeps in their printed form: how each is tidied, and read in play."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.rules.games.earthblood.notation import attacks, defenses
from bot.rules.games.earthblood.notation.parts import DamageReduction, Regeneration
from bot.rules.games.earthblood.notation.phrases import is_blank, signed, split_outside, tidy
from bot.rules.games.earthblood.tables import SKILLS
from bot.text import limits
from bot.text.names import exact, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

_SKILL = re.compile(r"([^\d+]{1,50}?):? ?([+-]? ?\d{1,3})")
_SKILL_NAMES = {name: name for name in SKILLS}
CACHED = 512  # Every attack reads these fields, and a fight has only a few kinds of creature.


class Defenses(NamedTuple):
    dr: tuple[DamageReduction, ...]
    resist: Mapping[str, int]
    immune: tuple[str, ...]
    vulnerable: tuple[str, ...]
    regeneration: Regeneration | None


@lru_cache(CACHED)
def read_defenses(dr: str, resist: str, immune: str, vulnerable: str, regrowth: str) -> Defenses:
    return Defenses(
        defenses.scan_dr(dr)[0],
        defenses.scan_resistances(resist)[0],
        defenses.scan_kinds(immune)[0],
        defenses.scan_kinds(vulnerable)[0],
        defenses.scan_regeneration(regrowth)[0],
    )


@lru_cache(CACHED)
def read_skills(text: str) -> Mapping[str, int]:
    """`Stealth +8, Knowledge (arcana) +5`."""
    totals: dict[str, int] = {}
    for piece in split_outside("" if is_blank(tidy(text)) else tidy(text), "[,;]"):
        if not (match := _SKILL.fullmatch(piece)):
            raise Refusal(f"I cannot read {quote(piece)} as a skill. Write it like Stealth +8.")
        name = _skill_name(read_name(match[1]))
        if name in totals:
            raise Refusal(f"{name} is given twice. Give it once.")
        totals[name] = within(signed(match[2]), -limits.BONUS, limits.BONUS, name)
    return totals


def _skill_name(name: str) -> str:
    return exact(name, _SKILL_NAMES) or " ".join(word.capitalize() for word in name.split())


def write_skills(totals: Mapping[str, int]) -> str:
    return ", ".join(f"{_skill_name(name)} {total:+}" for name, total in totals.items())


def write_dr(reductions: Iterable[DamageReduction]) -> str:
    return ", ".join(
        f"{each.amount}/{(' and ' if each.needs_all else ' or ').join(each.bypassed_by) or '—'}"
        for each in reductions
    )


def write_resistances(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {amount or 'half'}" for kind, amount in amounts.items())


def write_kinds(kinds: Iterable[str]) -> str:
    return ", ".join(kinds)


def write_regeneration(regeneration: Regeneration | None) -> str:
    if not regeneration or not regeneration.amount:
        return ""
    stopped_by = " or ".join(regeneration.stopped_by)
    return f"{regeneration.amount} ({stopped_by})" if stopped_by else str(regeneration.amount)


def tidy_attacks(text: str) -> str:
    return attacks.write_routines(attacks.read_routines(text))


def tidy_dr(text: str) -> str:
    """A bare number is a reduction that nothing bypasses."""
    found = defenses.read_dr(f"{text}/-" if text.strip().isdecimal() else text)
    return write_dr(each for each in found if each.amount)


def _without_to(text: str) -> str:
    """In `stats`, the value of `immune to fire, immune to cold` is `to fire, to cold`."""
    return re.sub(r"(?i)(?:^|(?<=, ))(?:to|against) ", "", text)


def tidy_resistances(text: str) -> str:
    return write_resistances(defenses.read_resistances(_without_to(text)))


def tidy_kinds(text: str) -> str:
    return write_kinds(defenses.read_kinds(_without_to(text)))


def tidy_regeneration(text: str) -> str:
    return write_regeneration(defenses.read_regeneration(text))


def tidy_skills(text: str) -> str:
    return write_skills(read_skills(text))
