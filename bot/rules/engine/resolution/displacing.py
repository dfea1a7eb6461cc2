"""Being pushed, pulled or teleported. None of them draws an attack."""

from typing import Literal

from bot.rules.engine.battlefield import positions
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import ZONE_FEET
from bot.rules.state.creature import Creature


def shove(scene: Scene, who: Creature, source: Creature, how: Literal["push", "pull"]) -> bool:
    """One zone from the source or towards it, into a hazard by choice. Says whether it went."""
    layout, here = positions.layout_of(scene), positions.zone_of(scene, who)
    apart = layout.apart[positions.zone_of(scene, source) or here]
    wanted = apart[here] + (1 if how == "push" else -1)
    zones = [e for e in layout.neighbours[here] if apart[e] == wanted]
    zones = [each for each in zones if positions.has_room(scene, each, who)]
    if not zones:
        if how == "push":
            positions.disengage(scene, who.id)
        scene.tell("pushed_back" if how == "push" else "pulled_no_nearer", who, zone=here)
        return False
    home = layout.apart[layout.home(in_party=who.in_party)]
    zone = min(zones, key=lambda each: (not layout.zones[each].hazard, home[each]))
    positions.put(scene, who, zone, walking=True)
    scene.tell("pushed" if how == "push" else "pulled", who, zone=zone)
    return True


def destinations(scene: Scene, who: Creature, feet: int) -> list[str]:
    """Of a teleport. With no feet, any distance will do."""
    if not (here := positions.zone_of(scene, who)):
        return []
    apart = positions.layout_of(scene).apart[here]
    near = [zone for zone, zones in apart.items() if not feet or zones <= feet // ZONE_FEET]
    return [zone for zone in near if zone == here or positions.has_room(scene, zone, who)]
