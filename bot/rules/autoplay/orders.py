"""The standing orders that are in force for a creature, and whom they have it aim at."""

from collections.abc import Sequence

from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.orders import LEADER, RANDOM, WEAKEST

# How hurt each look is. Anyone at the table can see this much of anyone.
_LOOKS = {"badly wounded": 3, "wounded": 2, "winded": 1, "bruised": 1}


def is_auto(scene: Scene, who: Creature) -> bool:
    """The hidden wait for the GM, who chooses the moment of an ambush."""
    return bool(scene.orders_of(who).auto) and not who.hidden


def retarget(scene: Scene, old: str, new: str | None) -> None:
    """Orders that name a creature follow it to a new name, and with None, go with it."""
    for orders in (scene.settings.foe_orders, *(each.orders for each in scene.creatures)):
        if orders.target == old:
            orders.target = new


def by_priority(
    scene: Scene, who: Creature, order: str | None, foes: Sequence[Creature]
) -> Sequence[Creature]:
    """Whoever the order names; then minions, those who look most hurt, and the next to act."""
    if len(foes) < 2:
        return foes
    health, slots = scene.game.summary.health, scene.fight.order
    position = {member: number for number, slot in enumerate(slots) for member in slot.members}
    own = position[who.id]
    ranked = sorted(
        foes,
        key=lambda foe: (
            foe.role != "minion",
            -_LOOKS.get(health(scene, foe), 0),
            -foe.fight.taken,
            (position[foe.id] - own) % len(slots),
        ),
    )
    if order == RANDOM:
        ranked.insert(0, ranked.pop(scene.die(len(ranked)) - 1))
    elif order == LEADER:
        ranked.sort(key=lambda foe: foe.role != "leader")
    elif order and order != WEAKEST:
        ranked.sort(key=lambda foe: order not in (foe.name, foe.group))
    return ranked
