"""A roll is planned first and made second, so that `/odds` reads the very same plan."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.state.effect import Effect, in_force
from bot.rules.state.events import Purpose
from bot.rules.state.model import Edge


class Mod(NamedTuple):
    """A number to add, or with `sides` so many dice. `own` ones are a foe's secret."""

    label: str
    value: int
    sides: int = 0
    own: bool = True


def circumstance(label: str, value: int) -> Mod:
    """A modifier that the whole table can see coming."""
    return Mod(label, value, own=False)


class Lean(NamedTuple):
    """A reason for advantage or disadvantage, if it has an edge. `own` ones are a foe's secret."""

    reason: str
    edge: Edge | None
    own: bool = False


def from_effects(effects: list[Effect], *keys: str) -> list[Mod]:
    """What each effect adds to any of these."""
    mods: list[Mod] = []
    if not effects:
        return mods
    for effect in in_force(effects):
        total = 0
        for key in keys:
            total += effect.modifiers.get(key, 0)
            if die := effect.dice.get(key):
                mods.append(Mod(effect.name, die.number, die.sides, own=False))
        if total:
            mods.append(circumstance(effect.name, total))
    return mods


def edges_from(effects: list[Effect], *keys: str) -> list[Lean]:
    return [
        Lean(effect.name, effect.edges[key])
        for effect in in_force(effects)
        for key in keys
        if key in effect.edges
    ]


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
    confirm: bool = False
    purpose: Purpose = ""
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
    notes: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return max(1, sum(source.value for source in self.sources))
