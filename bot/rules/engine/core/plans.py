"""A roll is planned first and made second, so that `/odds` reads the very same plan."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import comb
from typing import NamedTuple

from bot.rules.abilities.writing import limits_of
from bot.rules.state.creature import Creature
from bot.rules.state.effect import DODGE, Effect, Situational
from bot.rules.state.events import Purpose
from bot.rules.state.model import Edge
from bot.text import limits
from bot.text.wording import shorten


class Mod(NamedTuple):
    """A number to add, or with `sides` so many dice. `own` ones are a foe's secret."""

    label: str
    value: int
    sides: int = 0
    own: bool = True

    @property
    def mean(self) -> float:
        return self.value * (self.sides + 1) / 2 if self.sides else self.value


def d20_chance(bonus: float, target: float) -> float:
    """Roughly, and never certain either way."""
    return min(0.95, max(0.05, (21 + bonus - target) / 20))


def circumstance(label: str, value: int) -> Mod:
    """A modifier that the whole table can see coming."""
    return Mod(label, value, own=False)


ZONE_FEET = 30
_MOST_JUDGED = 3  # Each is a button.


class Span(NamedTuple):
    """How far something can be aimed: in melee, or to a normal and a long range in feet."""

    normal: int = 0
    long: int = 0
    melee: bool = False
    reach: bool = False  # It strikes past an ally.


MELEE, REACH = Span(melee=True), Span(melee=True, reach=True)
ANYWHERE = Span(limits.FEET, limits.FEET)


@lru_cache(maxsize=256)
def ranged(normal: int | None, long: int | None, *, thrown: bool) -> Span:
    """The ranges that a weapon leaves out are a ruling of ours."""
    normal = normal or min(30 if thrown else 120, long or limits.FEET)
    return Span(normal, max(normal, long or normal * (2 if thrown else 3)))


def written_range(normal: int | None, long: int | None, *, thrown: bool) -> str:
    """For a sheet, which says nothing of the usual ones."""
    span = ranged(normal, long, thrown=thrown)
    return f"range {span.normal}/{span.long}" if normal or long else ""


class Lean(NamedTuple):
    """A reason for advantage or disadvantage, if it has an edge. `own` ones are a foe's secret."""

    reason: str
    edge: Edge | None
    own: bool = False


def from_effects(effects: list[Effect], *keys: str) -> list[Mod]:
    """What each effect adds to any of these. Of bonuses of one kind, only the best counts."""
    mods: list[Mod] = []
    for effect in effects:
        total = 0
        for key in keys:
            if (value := effect.modifiers.get(key)) and not (
                effect.kinds and _is_outdone(effect, key, effects, keys)
            ):
                total += value
            if die := effect.dice.get(key):
                mods.append(Mod(effect.name, die.number, die.sides, effect.is_passive))
        if total:
            mods.append(Mod(effect.name, total, 0, effect.is_passive))
    return mods


def _is_outdone(effect: Effect, key: str, effects: list[Effect], keys: Sequence[str]) -> bool:
    if (kind := effect.kinds.get(key, DODGE)) == DODGE:
        return False
    rivals = [(each, own) for each in effects for own in keys if each.kinds.get(own) == kind]
    best, its_key = max(rivals, key=lambda pair: pair[0].modifiers[pair[1]])
    return best is not effect or its_key != key


def situational(effects: list[Effect], tags: Collection[str]) -> list[Effect]:
    """Their limited modifiers and edges that count against these tags, as plain effects."""
    return [
        _as_plain(effect, each)
        for effect in effects
        for each in effect.situational
        if (each.when and each.when in tags) or any(tag in tags for tag in each.versus)
    ]


def _as_plain(effect: Effect, limited: Situational) -> Effect:
    plain, what, by = type(effect)(name=effect.name), limited.what, limited.by
    if limited.edge:
        plain.edges[what] = limited.edge
    elif by and by.sides:
        plain.dice[what] = by
    elif by:
        plain.modifiers[what] = by.number
        plain.kinds |= {what: limited.kind} if limited.kind else {}
    return plain


class Judged(NamedTuple):
    """What would change a roll, if the table says that it applies."""

    label: str
    mod: Mod | None  # With none, it gives advantage.


UNTOLD = "?"  # Among what a roll is against: there may be more, which only the table knows.


def judged(effects: list[Effect], versus: Collection[str], *keys: str) -> list[Judged]:
    """A typed roll says nothing of what it is against, so the table may judge that as well."""
    found = []
    for effect in effects:
        for each in effect.situational:
            helps = each.edge == "advantage" or (each.by and each.by.number > 0)
            is_open = not versus or (UNTOLD in versus and set(each.versus).isdisjoint(versus))
            if each.what in keys and helps and (each.when or is_open):
                label = shorten(effect.name + limits_of(each.versus, each.when), limits.NOTE)
                found.append(Judged(label, each.by and Mod(effect.name, *each.by, own=False)))
    return found[:_MOST_JUDGED]


def edges_from(effects: list[Effect], *keys: str) -> list[Lean]:
    return [
        Lean(effect.name, effect.edges[key], effect.is_passive)
        for effect in effects
        for key in keys
        if key in effect.edges
    ]


def edges_against(target: Creature, effects: list[Effect]) -> list[Lean]:
    """Those that its attackers have. The table sees the edge of a foe's passive, but not why."""
    if not effects:
        return []
    found = edges_from(effects, "attackers")
    return [Lean(e.reason if target.is_hero or not e.own else "", e.edge) for e in found]


def ac_notes(target: Creature, changes: Iterable[Mod]) -> list[str]:
    """Whatever the table can see to have moved a target's AC."""
    return [f"{mod.label} {mod.value:+} AC" for mod in changes if target.is_hero or not mod.own]


def edge_of(reasons: Iterable[Lean]) -> Edge | None:
    """Advantage and disadvantage cancel, and neither stacks."""
    edges = {each.edge for each in reasons if each.edge}
    return edges.pop() if len(edges) == 1 else None


def net_edge(reasons: Iterable[Lean]) -> tuple[Edge | None, list[str]]:
    """As `edge_of`, and also says why."""
    why: dict[Edge, list[str]] = {}
    for reason, edge, _ in reasons:
        if edge:
            why.setdefault(edge, []).extend(filter(None, [reason]))
    notes = [edge + (f" ({', '.join(names)})" if names else "") for edge, names in why.items()]
    if len(why) == 2:
        return None, [" and ".join(notes) + " cancel"]
    return next(iter(why), None), notes


@dataclass
class Test:
    """d20 + modifiers against a target. With `naturals`, a 20 always passes and a 1 never does."""

    name: str
    mods: list[Mod]
    target: int | None = None
    edges: list[Lean] = field(default_factory=list)
    naturals: bool = False
    against: str = "DC"
    target_is_secret: bool = False
    crit_from: int | None = None
    confirm: bool = False  # A crit takes a second roll, and a natural 1 is a fumble.
    rolled: bool = True  # A swarm hits with no roll.
    purpose: Purpose = "check"
    judged: Sequence[Judged] = ()
    notes: list[str] = field(default_factory=list)

    def passes(self, natural: int, total: int) -> bool | None:
        if self.naturals and natural in (1, 20):
            return natural == 20
        return None if self.target is None else total >= self.target

    def chance(self) -> float:
        """Roughly, for tactics: each die counts as its mean, and an edge as 4."""
        bonus = sum(mod.mean for mod in self.mods)
        bonus += {"advantage": 4, "disadvantage": -4, None: 0}[edge_of(self.edges)]
        return d20_chance(bonus, self.target or 0)


@dataclass
class Pool:
    """So many d6, each a success from `lowest` up. A 1 on any `risks` die ruins it."""

    name: str
    sources: list[Mod]
    lowest: int
    need: int
    risks: list[Mod] = field(default_factory=list)
    judged: Sequence[Judged] = ()
    more: Sequence[str] = ()  # What to call it with one die more, two more, and so on.
    notes: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return max(1, sum(source.value for source in self.sources))

    def chance(self, more: int = 0) -> float:
        """Of enough successes with so many dice more, leaving its risks aside."""
        dice, each = self.dice + more, (7 - self.lowest) / 6
        return sum(
            comb(dice, passes) * each**passes * (1 - each) ** (dice - passes)
            for passes in range(self.need, dice + 1)
        )
