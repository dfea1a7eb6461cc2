"""What the foes of the last fight left. What the GM says is found goes to the stash."""

from collections.abc import Iterable, Sequence

from bot.rules.engine.campaign import items
from bot.rules.engine.core.game import Scene
from bot.rules.state.ability import Item
from bot.rules.state.creature import Creature
from bot.rules.state.downtime import Find
from bot.rules.state.events import Audience, Suggested
from bot.rules.state.facts import ItemMoved
from bot.text import limits
from bot.text.cleaning import name_key
from bot.text.wording import listed, shorten, times

_MOST_SPLITS = 3


def leave(scene: Scene, left: Iterable[tuple[Creature, Item]], *, is_seen: bool = True) -> None:
    """Add to the fight's loot. What was summoned leaves nothing, or it would be a mint."""
    if scene.unwatched:
        return
    piles = {_kind(each.carrier, each.at_hand, each.item): each for each in scene.downtime.loot}
    for foe, item in sorted(left, key=lambda pair: pair[1].weapon is not None):
        if foe.summoner:
            continue
        carrier = foe.group or foe.name
        at_hand = is_seen and item.weapon is None and not (foe.up or foe.hidden or foe.in_party)
        if (key := _kind(carrier, at_hand, item)) in piles:
            piles[key].item.count = min(piles[key].item.count + item.count, limits.NUMBER)
        elif len(piles) < limits.LOOT:
            new = Item(name=item.name, count=item.count, does=item.does, weapon=item.weapon)
            piles[key] = Find(id=scene.stamp(), item=new, carrier=carrier, at_hand=at_hand)
    scene.downtime.loot = sorted(piles.values(), key=lambda each: each.item.weapon is not None)


def _kind(carrier: str, at_hand: bool, item: Item) -> str:
    return repr((carrier, at_hand, item.name, item.does, item.weapon))


def goods(foes: Sequence[Creature]) -> list[tuple[Creature, Item]]:
    return [(foe, item) for foe in foes for item in (*foe.items, *items.weapons_as_items(foe))]


def gather(scene: Scene, foes: Sequence[Creature], to: Audience) -> None:
    """As a fight ends. Even the button is private, or it would say that there is something."""
    leave(scene, goods(foes))
    carried = [each.item.name for each in scene.downtime.loot if each.item.weapon is None]
    if carried and not scene.downtime.solo:
        names = listed(dict.fromkeys(carried), most=8)
        button = Suggested(label="Loot", verb="loot", audience=to)
        scene.emit(button, f"The foes carried {names}. You decide what is found.")


def find(scene: Scene, finds: Sequence[Find], finder: Creature | None = None) -> None:
    """It goes to the stash, unless there is a `finder` to keep it."""
    scene.downtime.loot = [each for each in scene.downtime.loot if each not in finds]
    found: dict[str, tuple[Item, int]] = {}
    for each in finds:
        count = each.item.count
        pile = items.put(scene, finder, _named_apart(scene, finder, each.item))
        found[pile.name] = pile, found.get(pile.name, (pile, 0))[1] + count
    for name, (pile, count) in found.items():
        moved = ItemMoved(name=name, count=count, gained=count)
        scene.emit(moved, finder or "The party", f" finds {times(name, count)}.")
        if finder and pile.does:
            scene.say(f"It does: {pile.does}.", style="aside")
    if finder:
        return
    scene.emit(Suggested(label="Take from the stash", verb="stash"))
    sharers = len(items.sharers(scene.party))
    piles = [pile for pile, _ in found.values() if pile.count >= sharers > 1 and not pile.weapon]
    for pile in sorted(piles, key=lambda pile: -pile.count)[:_MOST_SPLITS]:
        args: list[int | str] = [pile.key, pile.count]
        scene.emit(Suggested(label=f"Split {pile.name}", verb="split", args=args))


def _named_apart(scene: Scene, holder: items.Holder, item: Item) -> Item:
    """With a number after its name, if the holder has another thing of that name."""
    name, number = shorten(item.name, limits.NAME - 6), 1
    held = items.held_by(scene, holder)
    others = {name_key(e.name) for e in held if (e.does, e.weapon) != (item.does, item.weapon)}
    others |= {name_key(ability.name) for ability in (holder.abilities if holder else ())}
    while name_key(item.name) in others:
        number += 1
        item.name = f"{name} {number}"
    return item
