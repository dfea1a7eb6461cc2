"""Setting a forecast's fight up, with some foes fewer or more."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.engine.battlefield import positions
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import roster
from bot.rules.engine.step import step
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.text.refusal import Refusal

Squads = Sequence[Squad[Creature]]


def changed(scene: Scene, squads: Squads, change: int) -> list[Squad[Creature]]:
    """Each foe comes from, or joins, the largest squad. Of equals, that is the lowest in level."""
    copies = [squad.model_copy() for squad in squads]
    for _ in range(abs(change)):
        if foes := [each for each in reversed(copies) if each.count and each.role != "ally"]:
            largest = max(foes, key=lambda e: (e.count, -encounters.sheet_of(scene, e).level))
            largest.count += 1 if change > 0 else -1
    encounters.check_size(copies)
    return [squad for squad in copies if squad.count]


def against(scene: Scene, squads: Squads, zones: str = "") -> None:
    """Set the party as it stands against these squads, in place of any fight that is on."""
    if scene.combat:
        roster.end(scene)
    roster.start(scene, 0, zones)
    for squad in squads:
        roster.add(scene, squad)
    _check_sides(scene)


def as_it_stands(scene: Scene, change: int) -> None:
    """Keep the fight that is on. Its commonest kind of foe is the one that changes."""
    for _ in range(abs(change)):
        step(scene, lambda: _change_one(scene, more=change > 0))
    _check_sides(scene)


def _change_one(scene: Scene, *, more: bool) -> None:
    foes = standing_foes(scene)
    if not foes:
        return
    kinds = Counter(foe.group for foe in foes)
    foe = max(reversed(foes), key=lambda each: (kinds[each.group], -each.level))
    if more:
        roster.add(scene, Squad.of(foe.fresh(), zone=positions.zone_of(scene, foe)))
    else:
        roster.remove(scene, foe)


def standing_foes(scene: Scene) -> list[Creature]:
    return [each for each in scene.combatants if each.up and not each.in_party]


def foes_left(scene: Scene) -> int:
    """Those standing, and those still to come."""
    coming = sum(wave.count for wave in scene.fight.waves if wave.role != "ally")
    return len(standing_foes(scene)) + coming


def _check_sides(scene: Scene) -> None:
    if not any(each.up and each.is_hero for each in scene.combatants):
        raise Refusal("No hero is present and standing, so there is no fight to forecast.")
    if not foes_left(scene):
        raise Refusal("No foe is standing. Name an encounter, or foes such as “Troll, 4 Goblin”.")
