"""A roll is planned first and made second, so that `/odds` reads the very same plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.events import Purpose
from bot.rules.state.model import Edge
from bot.text import limits


class Mod(NamedTuple):
    """A number to add, or with `sides` so many dice. `own` ones are a foe's secret."""

    label: str
    value: int
    sides: int = 0
    own: bool = True


def circumstance(label: str, value: int) -> Mod:
    """A modifier that the whole table can see coming."""
    return Mod(label, value, own=False)


ZONE_FEET = 30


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
    """What each effect adds to any of these."""
    mods: list[Mod] = []
    for effect in effects:
        total = 0
        for key in keys:
            total += effect.modifiers.get(key, 0)
            if die := effect.dice.get(key):
                mods.append(Mod(effect.name, die.number, die.sides, effect.is_passive))
        if total:
            mods.append(Mod(effect.name, total, 0, effect.is_passive))
    return mods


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
    notes: list[str] = field(default_factory=list)

    def passes(self, natural: int, total: int) -> bool | None:
        if self.naturals and natural in (1, 20):
            return natural == 20
        return None if self.target is None else total >= self.target


@dataclass
class Pool:
    """So many d6, each a success from `lowest` up. A 1 on any `risks` die ruins it."""

    name: str
    sources: list[Mod]
    lowest: int
    need: int
    risks: list[Mod] = field(default_factory=list)
    more: Sequence[str] = ()  # What to call it with one die more, two more, and so on.
    notes: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return max(1, sum(source.value for source in self.sources))
