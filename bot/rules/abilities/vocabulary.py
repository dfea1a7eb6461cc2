"""The words that one game gives to the language."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import data
from bot.rules.state.effect import Condition
from bot.rules.state.model import Model


class Timing(NamedTuple):
    """When an ability is used, and what of a turn it takes."""

    meaning: str
    reaction: bool = False  # It is used on others' turns.
    declared: bool = False  # In a fight it is the round's pick.
    cast: bool = False  # The game has its own way to begin it, and a roll that may stop it.
    verb: str = "uses"
    cost: str = ""  # The resource that it must spend.
    tiered: bool = False  # It has a tier, which is 1 unless given.
    check: bool = False  # It names a stat, and its user must pass that check.
    menu: str = ""  # On a turn's card, all that have this timing share a menu so named.
    spares_the_attack: bool = False  # Its user can still attack on that turn.
    whole_round: bool = False  # It works as a round starts, and by default for that round.


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Every word is in lower case."""

    timings: Mapping[str, Timing]
    usual_timing: str
    item_timings: tuple[str, ...]  # The usual one first.
    saves: tuple[str, ...]
    scores: tuple[str, ...]
    costs: tuple[str, ...]
    pools: tuple[str, ...]  # What can be restored. `heal` means the first.
    unit: tuple[str, str]  # Of damage: one, and several.
    damage_types: Collection[str]  # Known without the unit after them.
    read_type: Callable[[str], str]  # A type of damage, or a refusal.
    conditions: Collection[str]  # The ids of those that a line can name.
    modifiable: Mapping[str, str]  # Under each name for it.
    rolled: Collection[str]  # Those of them that a die may be added to.
    edged: Collection[str]  # Those that may have advantage.
    table: Mapping[str, Condition] = field(default_factory=dict)  # Every condition, by its id.
    spellings: Mapping[str, str] = field(default_factory=dict)  # Other ways to write these words.
    disabling: Collection[str] = ()  # The conditions that cost a creature its turn.
    dice: bool = False  # Damage and healing may be rolled.
    dcs: bool = False  # A save has a DC. Otherwise it has the ability's tier.
    touch: bool = False
    resist_by_number: bool = False
    evaded: Collection[str] = ()  # The saves that evasion bears on.
    saps: bool = False  # Scores and levels can be damaged.


class _Words(Model):
    kinds: list[str]
    bonuses: list[str]
    counters: list[str]
    states: dict[str, str]
    rewordings: dict[re.Pattern[str], str]
    rewordings_with_pools: dict[re.Pattern[str], str]
    rewordings_with_dice: dict[re.Pattern[str], str]


_WORDS = data.load("phrases", _Words)
KINDS, BONUSES, COUNTERS, STATES = _WORDS.kinds, _WORDS.bonuses, _WORDS.counters, _WORDS.states
PHYSICAL = ("bludgeoning", "piercing", "slashing")


def reworded(words: Vocabulary, text: str) -> str | None:
    """The phrase that means the same as these words, if `data/phrases.toml` has one."""
    own = _WORDS.rewordings_with_dice if words.dice else _WORDS.rewordings_with_pools
    for pattern, phrase in (*_WORDS.rewordings.items(), *own.items()):
        if found := pattern.fullmatch(text):
            return found.expand(phrase)
    return None
