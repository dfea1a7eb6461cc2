"""Where a creature can get to, in how many moves, and past whom."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from bot.rules.engine.battlefield import positions
from bot.rules.engine.battlefield.layout import Layout
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import ZONE_FEET
from bot.rules.engine.core.targeting import draws_opportunity
from bot.rules.state.creature import Creature


class Way(NamedTuple):
    """How a creature gets to where it can do something. It takes no moves if it is there."""

    moves: int
    zone: str  # Where it ends.
    path: tuple[str, ...] = ()  # The zones that it enters.
    engages: Sequence[Creature] = ()
    leaves: Sequence[Creature] = ()  # Those whom it is then engaged with no more.


def speed(scene: Scene, who: Creature) -> int:
    """In feet, with all that bears on it."""
    if not (who.effects or who.features):
        return who.speed
    effects = bearing.on(scene.game.vocabulary, who)
    traits = {trait for effect in effects for trait in effect.traits}
    feet = max(0, who.speed + sum(effect.modifiers.get("speed", 0) for effect in effects))
    return 0 if "cannot move" in traits else feet // 2 if "half speed" in traits else feet


@contextmanager
def remembered(scene: Scene) -> Iterator[None]:
    """While options are only weighed and nothing changes, each creature's ways are found once."""
    outer, scene.routes = scene.routes, {}
    try:
        yield
    finally:
        scene.routes = outer


def to_zones(scene: Scene, who: Creature) -> dict[str, Way]:
    """Each other zone that it can stop in, the nearest first."""
    known = {} if scene.routes is None else scene.routes
    if who.id not in known:
        known[who.id] = _to_zones(scene, who)
    ways: dict[str, Way] = known[who.id]
    return ways


def _to_zones(scene: Scene, who: Creature) -> dict[str, Way]:
    if not (feet := speed(scene, who)):
        return {}
    zones, here = positions.layout_of(scene), positions.zone_of(scene, who)
    barred, full = [], []
    for zone in () if who.flying else zones.narrow:
        if positions.is_filled(scene, zone, in_party=not who.in_party):
            barred.append(zone.name)
        if positions.is_filled(scene, zone, in_party=who.in_party):
            full.append(zone.name)
    field = scene.fight.battlefield
    back = field.came_from.get(who.id, "") if field and here in barred else ""
    leaves = positions.engaged_with(scene, who)
    return {
        path[-1]: Way(_moves(effort, feet), path[-1], path, (), leaves)
        for effort, path in _paths(zones, here, who.flying, tuple(barred), back)
        if path[-1] not in full
    }


def _moves(effort: int, feet: int) -> int:
    if 2 * feet <= ZONE_FEET:
        return 2 * effort
    return -(-effort // max(1, feet // ZONE_FEET))


@lru_cache(maxsize=4096)
def _paths(
    zones: Layout, start: str, flying: bool, barred: tuple[str, ...], back: str
) -> list[tuple[int, tuple[str, ...]]]:
    """The easiest to each zone, round hazards if that is no harder. None leads on from `barred`."""
    found: dict[str, tuple[int, tuple[str, ...]]] = {}
    queue: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, (start,))]
    while queue:
        effort, hazards, path = heapq.heappop(queue)
        if (here := path[-1]) in found:
            continue
        found[here] = effort, path[1:]
        if here in barred and here != start:
            continue
        for there in zones.neighbours[here]:
            zone = zones.zones[there]
            if here != start or back in ("", there):
                more = 2 if zone.difficult and not flying else 1
                heapq.heappush(queue, (effort + more, hazards + bool(zone.hazard), (*path, there)))
    return list(found.values())[1:]


def up_to(scene: Scene, who: Creature, foes: Sequence[Creature]) -> Way | None:
    """To be engaged with these, who share a zone. One who stays in its melee leaves nobody."""
    here, there = positions.zone_of(scene, who), positions.zone_of(scene, foes[0])
    if there != here:
        way = to_zones(scene, who).get(there)
        return way and Way(way.moves, there, way.path, foes, way.leaves)
    if not speed(scene, who):
        return None
    leaves = positions.engaged_with(scene, who)
    if leaves and not positions.melee_of(scene, who).isdisjoint(each.id for each in foes):
        leaves = []
    return Way(1, here, (), foes, leaves)


def away(scene: Scene, who: Creature) -> Way | None:
    """Clear of those who are engaged with it, and no further."""
    leaves = positions.engaged_with(scene, who)
    return (
        Way(1, positions.zone_of(scene, who), (), (), leaves)
        if leaves and speed(scene, who)
        else None
    )


def provoked(scene: Scene, who: Creature, way: Way) -> list[Creature]:
    """Those who would get an opportunity attack, as far as anyone can see."""
    if not way.leaves or not draws_opportunity(scene, who):
        return []
    able = (each for each in way.leaves if not (each.fight.reacted or each.fight.surprised))
    return [each for each in able if not scene.helpless(each, reacting=True)]


def hazards(scene: Scene, way: Way) -> list[str]:
    zones = positions.layout_of(scene).zones
    return [name for name in way.path if zones[name].hazard]
