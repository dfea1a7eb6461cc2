"""What creatures carry, and the party's stash."""

import re
from collections.abc import Sequence

from bot.rules.abilities.reading import normalise
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Part
from bot.rules.state.ability import Item
from bot.rules.state.creature import Creature
from bot.rules.state.facts import ItemMoved
from bot.text import limits, plurals
from bot.text.names import choose, head, read_name, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote, times

STASH = "stash"
# With no space it must be a coin, as in `20gp`, since `10ft` is no count.
_COUNTED = re.compile(
    r"(?i)([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?: ?[x×]? |(?=(?:[cegps]p|gold)$))(.+)"
)

_NO_COUNT = re.compile(r"(?i)(?:[-−–]?[0-9]*[.,/][0-9]+|[-−–][0-9]+|[0-9]*[½¼¾]) ?[^\W\d]+$")
Holder = Creature | None  # None is the stash.


def held_by(scene: Scene, holder: Holder) -> list[Item]:
    return holder.items if holder else scene.stash


def describe(item: Item) -> str:
    name = times(item.name, item.count)
    return f"{name}: {item.does}" if item.does else name


def _called(holder: Holder) -> str:
    return holder.name if holder else "The stash"


def _subject(holder: Holder) -> Part:
    return holder or "The stash"


def _is_partys(holder: Holder) -> bool:
    return not holder or holder.is_hero


def _held(scene: Scene, holder: Holder, name: str) -> Item | None:
    """The item that has this name, in the singular or the plural."""
    items = {each.name: each for each in held_by(scene, holder)}
    return next(filter(None, (same_name(each, items) for each in plurals.spellings(name))), None)


def _meant(scene: Scene, holder: Holder, typed: str, count: int | None) -> tuple[str, int | None]:
    """The name and count in what was typed, such as `50 gold` or `3 torches`."""
    name = head(typed)
    counted = _COUNTED.fullmatch(name)
    if not counted and count is None and _NO_COUNT.match(name) and not _held(scene, holder, name):
        raise Refusal(
            f"A count is a whole number from 1 up, unlike that in {quote(name)}. Count in a "
            "smaller coin, or for one item with that name, add count:1."
        )
    if counted and count is None and not _held(scene, holder, name):
        if " " in counted[2] and not _held(scene, holder, counted[2]):
            raise Refusal(
                f"Is {counted[1]} the count? Then put it in count. "
                f"For one item called {quote(name)}, add count:1."
            )
        name, count = counted[2], int(counted[1].replace(",", ""))
    held = _held(scene, holder, name)
    return held.name if held else name, count


def add(scene: Scene, holder: Holder, name: str, count: int | None, does: str) -> None:
    """With a line and no count, one that is already there only gets the line."""
    line = normalise(scene.game.vocabulary, does, item=True) if does else ""
    name, count = _meant(scene, holder, name, count)
    name = read_name(name)
    old = same_name(name, {each.name: each for each in held_by(scene, holder)})
    if old and line and old.does != line:
        _check_name(holder, old.name)
        was, old.does = old.does, line
        scene.say(_subject(holder), f"'s {old.name} now does: {line}.")
        if was:
            scene.say(f"It did: {was}. /undo brings that back.", style="aside")
        if count is None:
            return
    count = within(1 if count is None else count, 1, limits.NUMBER, "The count")
    item = _put(scene, holder, Item(name=name, count=count, does=line or (old.does if old else "")))
    moved = ItemMoved(name=item.name, count=count, gained=count if _is_partys(holder) else 0)
    total = f", and has {item.count:,}" if old else ""
    scene.emit(moved, _subject(holder), f" gains {times(item.name, count)}{total}.")
    if line and not old:
        scene.say(f"It does: {line}.", style="aside")


def remove(scene: Scene, holder: Holder, name: str, count: int | None) -> None:
    taken, left = _take(scene, holder, *_meant(scene, holder, name, count))
    gained = -taken.count if _is_partys(holder) else 0
    words = f" loses {times(taken.name, taken.count)}, and has {f'{left:,}' if left else 'none'}."
    scene.emit(
        ItemMoved(name=taken.name, count=taken.count, gained=gained), _subject(holder), words
    )


def share(
    scene: Scene, giver: Holder, takers: Sequence[Holder], name: str, count: int | None
) -> None:
    """Each taker gets the count. The table hears of it unless it is between foes."""
    name, count = _meant(scene, giver, name, count)
    item = _find(scene, giver, name)
    if takers[1:] and (needed := len(takers) * (count or 1)) > item.count:
        raise Refusal(
            f"{count or 1:,} for each of {len(takers)} comes to {needed:,}, "
            f"and {giver.name if giver else 'the stash'} has only {item.count:,} of {item.name}."
        )
    for taker in takers:
        with scene.visible_to("table" if _is_partys(giver) or _is_partys(taker) else "actor"):
            give(scene, giver, taker, item.name, count)


def give(scene: Scene, giver: Holder, taker: Holder, name: str, count: int | None) -> None:
    if giver is taker:
        raise Refusal("The giver and the taker are the same. Name someone else in to.")
    taken, _ = _take(scene, giver, name, count)
    _put(scene, taker, taken)
    gained = taken.count * (_is_partys(taker) - _is_partys(giver))
    moved = ItemMoved(name=taken.name, count=taken.count, gained=gained)
    what = times(taken.name, taken.count)
    if giver and taker and giver.up:
        scene.emit(moved, giver, f" gives {what} to ", taker, ".")
    elif giver and giver.up:
        scene.emit(moved, giver, f" puts {what} in the stash.")
    else:
        scene.emit(moved, _subject(taker), f" gets {what} from ", giver or "the stash", ".")


def _find(scene: Scene, holder: Holder, name: str) -> Item:
    if not (items := held_by(scene, holder)):
        raise Refusal(f"{_called(holder)} has no items. /item add gives one.")
    return choose(name, {each.name: each for each in items}, "item there")


def _take(scene: Scene, holder: Holder, name: str, count: int | None) -> tuple[Item, int]:
    """Those taken, and how many are left."""
    item = _find(scene, holder, name)
    count = within(1 if count is None else count, 1, limits.NUMBER, "The count")
    if count > item.count:
        raise Refusal(f"{_called(holder)} has only {item.count:,} of {item.name}.")
    left = item.count - count
    if left:
        item.count = left
    else:
        held_by(scene, holder).remove(item)
    return item.model_copy(update={"count": count}), left


def _put(scene: Scene, holder: Holder, new: Item) -> Item:
    items = held_by(scene, holder)
    if new.does:
        _check_name(holder, new.name)
    if not (item := _held(scene, holder, new.name)):
        if len(items) >= limits.ITEMS:
            raise Refusal(f"{_called(holder)} can hold at most {limits.ITEMS} kinds of item.")
        items.append(new)
        return new
    if item.does != new.does:
        raise Refusal(
            f"{_called(holder)} has another {item.name}, which does something else. "
            "Give one of them a new name, or the same line with /item add."
        )
    if item.count + new.count > limits.NUMBER:
        raise Refusal(f"Nobody can hold more than {limits.NUMBER:,} of one item.")
    item.count += new.count
    return item


def _check_name(holder: Holder, name: str) -> None:
    if holder and same_name(name, {each.name: each for each in holder.abilities}):
        raise Refusal(f"{holder.name} has an ability called {name}. Give the item another name.")
