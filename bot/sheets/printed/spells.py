"""A printed caster's spells and spell-like abilities, from the ready-made spells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pydantic import RootModel

import data
from bot.rules.abilities import reading, scaling, tree, writing
from bot.rules.games.earthblood.notation.phrases import masked, split_outside
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.state.ability import Counter
from bot.rules.state.library import Listing
from bot.sheets.foe_draft import FoeDraft
from bot.sheets.printed.foe import PrintedFoe
from bot.sheets.printed.power_numbers import TABLE, names_in
from bot.sheets.printed.special_attacks import add_ability

_LIST = re.compile(
    r"(?i)(?:special abilities)? ?(?:[a-z]{3,15} ){0,3}"
    r"(?:spell.?like.?abilit(?:y|ies)|(?:spells|extracts).?(?:known|prepared)) ?(?:[(:\d]|at|const)"
)
_GROUP = re.compile(
    r"(?i)(?<![\w/])(?:(?P<constant>constant)|at[ -]will|(?P<uses>\d\d?)/(?:day|week|month|year)"
    r"|(?P<level>[0-9])(?:st|nd|rd|th)?)(?P<slots> ?\(_*\))?(?: each)?"
    # A copy may lose the dash.
    r"(?: ?[-:]{1,3} ?|(?<=day|\dst|\dnd|\drd|\dth)|(?<=\)))(?=[a-z])"
)
_AFTER_A_LIST = r"(?<!\blbs)\.(?: |$)|\b(?:D [Dd]omain|Bloodline|Opposition|Mystery|Patron)"
_CASTER_LEVEL = re.compile(r"(?i)\b(?:cl|caster level) (\d\d?)")
_CASTS_AS = re.compile(r"\bcasts? (?:[a-z]+ ){0,2}as an? (\d\d?)[a-z]{2}-level")
_PEACEFUL = re.compile(rf"^(?:{'|'.join(names_in(TABLE.peaceful))})\b")
_SLOTS = "Zero First Second Third Fourth Fifth Sixth Seventh Eighth Ninth".split()  # noqa: SIM905
_HIGHEST_LEVEL = 40
_IN_THE_AC = {"Mage Armor": "+4 armor", "Shield": "+4 shield"}


class _Listed(NamedTuple):
    name: str
    dc: int
    uses: int  # 0 is at will.
    slot: Counter | None  # What all of its level share, in place of uses.
    is_constant: bool


def _key(name: str) -> frozenset[str]:
    """`invisibility (greater)` is Greater Invisibility, and armour is armor."""
    words = re.findall("[a-z]+", name.lower().replace("armour", "armor").replace("'", ""))
    return frozenset(words) - {"melfs", "tashas", "evards"}


@cache
def _ready_made() -> dict[frozenset[str], Listing]:
    spells = data.load("library/spells", RootModel[dict[str, list[Listing]]]).root["earthblood"]
    return {_key(each.name): each for each in spells}


def add_spells(draft: FoeDraft, foe: PrintedFoe) -> None:
    told = [f"{label} {text}" for label, _, text in foe.entries]
    lists = [each for each in told if _LIST.match(each)]
    for text in lists:
        level = _CASTER_LEVEL.search(text) or _CASTS_AS.search(" ".join(told))
        spells = list(_listed(text))
        for spell in spells:
            if not _add(draft, foe, spell, int(level[1]) if level else draft.sheet.level):
                draft.unplayed += [] if _PEACEFUL.match(spell.name) else [spell.name]
        draft.unplayed += [] if spells else ["spells"]
    named = " ".join(foe.told("special_attacks")).lower()
    for word, name in (("spells", "spells"), ("spell-like", "spell-like abilities")):
        if word in named and not any(word in each[:60].lower() for each in lists):
            draft.unplayed.append(name)


def _listed(text: str) -> Iterator[_Listed]:
    groups = list(_GROUP.finditer(masked(text)))
    # 3.5 gives the slots of every level together, from level 0 up.
    known = re.search(r"(?i)known \(((?:\d\d?/){1,9}\d\d?)", text)
    shared = dict(zip("0123456789", known[1].split("/"), strict=False)) if known else {}
    base = re.search(r"(?i)dc (\d\d) ?\+ ?spell level", text)
    for group, end in zip(
        groups, [*(each.start() for each in groups[1:]), len(text)], strict=False
    ):
        bracket = text[slice(*group.span("slots"))] or shared.get(group["level"], "")
        slots, slot = re.search(r"\d\d?", bracket), None
        if slots and group["level"]:
            name = f"{_SLOTS[int(group['level'])]} Level Slot"
            slot = Counter(name=name, value=int(slots[0]), most=int(slots[0]), resets="rest")
        is_prepared = group["level"] not in (None, "0") and not bracket
        usual_dc = int(base[1]) + int(group["level"] or 0) if base else 0
        spells = split_outside(text[group.end() : end], _AFTER_A_LIST)
        for item in split_outside(spells[0] if spells else "", r"[,;]|(?<=\)) "):
            # A letter after a name marks a domain's spell, or its book.
            name = re.sub(
                r"(?<=[a-z])[A-Z]{1,4}\b|[*†]| [DBMS]$", "", item.partition("(")[0].strip()
            )
            dc, count = re.search(r"DC ?(\d\d?)", item), re.search(r"\((\d)[,;)]", item)
            uses = int(group["uses"] or (count[1] if count else is_prepared))
            dc_given = int(dc[1]) if dc else usual_dc
            yield _Listed(name.lower(), dc_given, uses, slot, bool(group["constant"]))


def _as_cast(does: tree.Mechanics, level: int, dc: int) -> tree.Mechanics:
    """With those numbers, in whatever it grants too."""

    def granted(outcome: tree.Outcome) -> tree.Outcome:
        if not isinstance(outcome, tree.Grant):
            return outcome
        inner = _as_cast(reading.read(VOCABULARY, outcome.line), level, dc)
        return replace(outcome, line=writing.write(VOCABULARY, inner))

    does = scaling.at_level(does, level)
    has_a_dc = does.save and not does.save.contested
    return replace(does, dc=dc if has_a_dc else 0, outcomes=tuple(map(granted, does.outcomes)))


def _add(draft: FoeDraft, foe: PrintedFoe, spell: _Listed, level: int) -> bool:
    """Whether it is played."""
    ready = _ready_made().get(_key(spell.name) - {"quickened"})
    if not ready:
        return False
    level = min(max(1, level), _HIGHEST_LEVEL)
    does = _as_cast(reading.read(VOCABULARY, ready.does), level, spell.dc)
    is_in_totals = _IN_THE_AC.get(ready.name, "\n") in " ".join(foe.told("ac"))
    without = (each.lower() for each in foe.notes if each.startswith("Base Statistics"))
    if is_in_totals or any(spell.name in each for each in without):
        return True
    if spell.is_constant:
        return False
    does = replace(
        does,
        timing="swift spell" if "quickened" in spell.name else does.timing,
        caster_level=0 if level == draft.sheet.level else level,
        limit=tree.Limit(spell.uses, "day") if spell.uses else None,
        costs=(tree.Cost(spell.slot.name.lower(), 1),) if spell.slot else (),
    )
    name = f"{'Quickened ' * ('quickened' in spell.name)}{ready.name}"
    same = sum(each.name.partition(" (")[0] == name for each in draft.sheet.abilities)
    if not add_ability(
        draft, name + f" ({same + 1})" * bool(same), writing.write(VOCABULARY, does)
    ):
        return False
    if spell.slot and spell.slot.name not in [each.name for each in draft.sheet.counters]:
        draft.sheet.counters.append(spell.slot)
    return True
