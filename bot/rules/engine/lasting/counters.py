"""A sheet's counters, and costs that are paid from them or from its items."""

from bot.rules.engine.core.game import Scene
from bot.rules.state.ability import Counter, Item, Resets
from bot.rules.state.creature import Creature
from bot.rules.state.facts import ItemMoved
from bot.text import limits, plurals
from bot.text.names import exact


def named(who: Creature, name: str) -> Counter | Item | None:
    """In either number. A counter comes before an item."""
    held: dict[str, Counter | Item] = {each.name: each for each in who.items}
    held |= {each.name: each for each in who.counters}
    return next(filter(None, (exact(each, held) for each in plurals.spellings(name))), None)


def left(who: Creature, name: str) -> int:
    found = named(who, name)
    return found.value if isinstance(found, Counter) else found.count if found else 0


def add(scene: Scene, who: Creature, name: str, points: int) -> None:
    """Below 0 it is a payment."""
    found = named(who, name)
    if isinstance(found, Counter):
        found.value = max(0, min(found.value + points, found.most or limits.NUMBER))
        tell(scene, who, found)
    elif found and points < 0:
        paid = min(found.count, -points)
        who.items = [each for each in who.items if each is not found or found.count > paid]
        found.count = max(1, found.count - paid)
        if who.in_party:
            scene.emit(ItemMoved(name=found.name, count=paid, gained=-paid), about=[who])
    elif points > 0:
        scene.tell("no_counter", who, name=name, to="table" if who.is_hero else "screen")


def tell(scene: Scene, who: Creature, counter: Counter) -> None:
    scene.tell("counter", who, counter=str(counter), to="table" if who.is_hero else "screen")


def reset(who: Creature, due: tuple[Resets | str, ...]) -> None:
    for counter in who.counters:
        if counter.resets in due:
            counter.value = counter.most
