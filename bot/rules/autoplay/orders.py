"""The standing orders that are in force for a creature."""

from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature


def is_auto(scene: Scene, who: Creature) -> bool:
    """The hidden wait for the GM, who chooses the moment of an ambush."""
    return bool(scene.orders_of(who).auto) and not who.hidden


def retarget(scene: Scene, old: str, new: str | None) -> None:
    """Orders that name a creature follow it to a new name, and with None, go with it."""
    for orders in (scene.settings.foe_orders, *(each.orders for each in scene.creatures)):
        if orders.target == old:
            orders.target = new
