"""What creatures carry, and the party's stash."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from bot.rules.abilities.reading import normalise
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.recorder import Part
from bot.rules.engine.core.reports import remark
from bot.rules.state.ability import Item
from bot.rules.state.creature import Creature
from bot.rules.state.events import Suggested
from bot.rules.state.facts import ItemMoved
from bot.text import limits, plurals
from bot.text.cleaning import name_key
from bot.text.names import by_name, choose, head, read_name, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote, times, with_notes

STASH = "stash"
ON, OFF = "on", "off"
# With no space it must be a coin, as in `20gp`, since `10ft` is no count.
_COUNTED = re.compile(
    r"(?i)([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?: ?[x×]? |(?=(?:[cegps]p|gold)$))(.+)"
)

_NO_COUNT = re.compile(r"(?i)(?:[-−–]?[0-9]*[.,/][0-9]+|[-−–][0-9]+|[0-9]*[½¼¾]) ?[^\W\d]+$")
Holder = Creature | None  # None is the stash.


def held_by(scene: Scene, holder: Holder) -> list[Item]:
    return holder.items if holder else scene.stash


def describe(item: Item) -> str:
    notes = ["taken off" * item.stowed, "a weapon" * (item.weapon is not None)]
    name = with_notes(times(item.name, item.count), notes)
    return f"{name}: {item.does}" if item.does else name


def _weapons(who: Creature) -> list[Any]:
    return getattr(who, "weapons", [])


def _note_trade(who: Creature, weapon: str) -> None:
    if who.is_hero:
        who.traded = [*(each for each in who.traded if each != weapon), weapon][-limits.ITEMS :]


def keep_trades(old: Creature, sheet: Creature) -> list[str]:
    """No file brings back a weapon that was handed over, or loses one that was received.

    Gives those on which the file differed.
    """
    traded = {name_key(each) for each in old.traded}
    held, in_file = ({name_key(e.name): e for e in _weapons(who)} for who in (old, sheet))
    gone = [each for key, each in in_file.items() if key in traded and key not in held]
    come = [each for key, each in held.items() if key in traded and key not in in_file]
    weapons = [each for each in in_file.values() if each not in gone] + come
    if len(weapons) > limits.ENTRIES:
        raise Refusal(
            f"With {listed(each.name for each in come)}, which {old.name} was given, that is more "
            f"than {limits.ENTRIES} weapons. Take some out of the file."
        )
    _weapons(sheet)[:] = weapons
    return [each.name for each in (*gone, *come)]


def weapons_as_items(holder: Holder) -> list[Item]:
    """The weapons on a sheet, as they are while nobody wields them."""
    return [
        Item(name=each.name, weapon=each.model_dump(exclude_defaults=True, exclude={"name"}))
        for each in (_weapons(holder) if holder else ())
    ]


def _called(holder: Holder) -> str:
    return holder.name if holder else "The stash"


def _subject(holder: Holder) -> Part:
    return holder or "The stash"


def _is_partys(holder: Holder) -> bool:
    return not holder or holder.is_hero


def _held(scene: Scene, holder: Holder, name: str) -> Item | None:
    """The item that has this name, in the singular or the plural."""
    items = by_name(held_by(scene, holder))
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
    old = same_name(name, by_name(held_by(scene, holder)))
    if old and old.weapon is not None:
        raise Refusal(f"{old.name} is a weapon. Take it, and use /character weapon add.")
    if old and line and old.does != line:
        _check_name(holder, old.name)
        was, old.does = old.does, line
        old.stowed = old.stowed and old.is_wearable
        scene.say(_subject(holder), f"'s {old.name} now does: {line}.")
        if was:
            scene.say(f"It did: {was}. /undo brings that back.", style="aside")
        if count is None:
            return
    count = within(1 if count is None else count, 1, limits.NUMBER, "The count")
    item = put(scene, holder, Item(name=name, count=count, does=line or (old.does if old else "")))
    moved = ItemMoved(name=item.name, count=count, gained=count if _is_partys(holder) else 0)
    total = f", and has {item.count:,}" if old else ""
    scene.emit(moved, _subject(holder), f" gains {times(item.name, count)}{total}.")
    if line and not old:
        kept = "" if item.is_wearable else " Using one uses it up, unless its line says worn."
        scene.say(f"It does: {line}.{kept}", style="aside")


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
    item = _find(scene, giver, name, weapons=True)
    if takers[1:] and (needed := len(takers) * (count or 1)) > item.count:
        raise Refusal(
            f"{count or 1:,} for each of {len(takers)} comes to {needed:,}, "
            f"and {giver.name if giver else 'the stash'} has only {item.count:,} of {item.name}."
        )
    for taker in takers:
        with scene.visible_to("table" if _is_partys(giver) or _is_partys(taker) else "actor"):
            give(scene, giver, taker, item.name, count)


def sharers(heroes: Sequence[Creature]) -> list[Creature]:
    """A companion takes no share beside its master's."""
    present = {each.id for each in heroes}
    return [each for each in heroes if each.companion_of not in present]


def split(
    scene: Scene, giver: Holder, takers: Sequence[Holder], name: str, count: int | None
) -> None:
    """Even shares of so many, or of the whole pile. The giver keeps what does not divide."""
    name, count = _meant(scene, giver, name, count)
    item = _find(scene, giver, name, weapons=True)
    if not (others := [taker for taker in takers if taker is not giver]):
        raise Refusal("There is nobody else to share with. Name them in to, or party.")
    pile = _count_of(giver, item, item.count if count is None else count)
    each, left = divmod(pile, len(takers))
    if not each:
        raise Refusal(
            f"{times(item.name, pile)} cannot be split among {len(takers)}. "
            "Name fewer in to, or leave split out."
        )
    share(scene, giver, others, item.name, each)
    if left and _is_partys(giver):
        where = ["with ", giver] if giver else ["in the stash"]
        scene.say(f"That leaves {left:,} over, ", *where, ".", style="aside")


def give(scene: Scene, giver: Holder, taker: Holder, name: str, count: int | None) -> None:
    if giver is taker:
        raise Refusal("The giver and the taker are the same. Name someone else in to.")
    for each in (giver, taker):
        if each and each.summoner:
            raise Refusal(f"{each.name} was summoned, and leaves with just what it came with.")
    taken, _ = _take(scene, giver, name, count, weapons=True)
    if giver and taken.weapon is not None and scene.combat and scene.combat.paused:
        raise Refusal("An attack is waiting for an answer. Hand the weapon over after that.")
    taken.stowed = False
    put(scene, taker, taken)
    gained = taken.count * (_is_partys(taker) - _is_partys(giver))
    moved = ItemMoved(name=taken.name, count=taken.count, gained=gained)
    what = times(taken.name, taken.count)
    if giver and taker and giver.up:
        scene.emit(moved, giver, f" gives {what} to ", taker, ".")
    elif giver and giver.up:
        scene.emit(moved, giver, f" puts {what} in the stash.")
    else:
        scene.emit(moved, _subject(taker), f" gets {what} from ", giver or "the stash", ".")
    if taker and taker.is_hero and (taken.is_wearable or taken.weapon is not None):
        words = f"It does: {taken.does}." if taken.does else ""
        scene.emit(Suggested(label=f"{taker.name}'s sheet", verb="sheet", args=[taker.id]), words)


def changes_of_gear(who: Creature) -> list[Option]:
    return [
        Option(f"{ON} {e.key}", f"Equip {e.name}")
        if e.stowed
        else Option(f"{OFF} {e.key}", f"Take off {e.name}")
        for e in who.items
        if e.is_wearable
    ]


def equip(scene: Scene, who: Creature, name: str, *, on: bool) -> None:
    item = _find(scene, who, name, weapons=True)
    if item.weapon is not None:
        raise Refusal(
            f"To make {item.name} the usual weapon, use /character weapon add with usual."
        )
    if not item.is_wearable:
        worn = listed((each.name for each in who.items if each.is_wearable), "or")
        raise Refusal(
            f"{item.name} cannot be worn{f', but {worn} can' if worn else ''}. "
            "/item add gives an item a line such as: worn, +1 ac."
        )
    if item.stowed != on:
        raise Refusal(f"{who.name} {'already has' if on else 'does not have'} {item.name} on.")
    before, item.stowed = scene.game.summary.gauges(scene, who), not on
    moved = [each.name for each in scene.game.summary.gauges(scene, who) if each not in before]
    remark(scene, who, f" {'puts on' if on else 'takes off'} {item.name}.", show=moved)


def _find(scene: Scene, holder: Holder, name: str, *, weapons: bool = False) -> Item:
    if not (items := [*weapons_as_items(holder if weapons else None), *held_by(scene, holder)]):
        raise Refusal(f"{_called(holder)} has no items. /item add gives one.")
    return choose(name, by_name(items), "item there")


def _count_of(holder: Holder, item: Item, count: int | None) -> int:
    count = within(1 if count is None else count, 1, limits.NUMBER, "The count")
    if count > item.count:
        raise Refusal(f"{_called(holder)} has only {item.count:,} of {item.name}.")
    return count


def _take(
    scene: Scene, holder: Holder, name: str, count: int | None, *, weapons: bool = False
) -> tuple[Item, int]:
    """Those taken, and how many are left."""
    item = _find(scene, holder, name, weapons=weapons)
    count = _count_of(holder, item, count)
    left = item.count - count
    if left:
        item.count = left
    elif holder and item not in holder.items:
        _weapons(holder)[:] = [each for each in _weapons(holder) if each.name != item.name]
        _note_trade(holder, item.name)
    else:
        held_by(scene, holder).remove(item)
    return item.model_copy(update={"count": count}), left


def _arm(scene: Scene, who: Creature, item: Item) -> None:
    weapons = _weapons(who)
    if item.count > 1 or same_name(item.name, by_name(weapons)):
        raise Refusal(f"{who.name} can have only one weapon called {item.name}.")
    if len(weapons) >= limits.ENTRIES:
        raise Refusal(f"A sheet can have at most {limits.ENTRIES} weapons. Remove one first.")
    try:
        weapons.append(scene.game.weapon.model_validate({**(item.weapon or {}), "name": item.name}))
    except ValidationError:  # It came from a file.
        raise Refusal(f"{item.name} is no {scene.game.title} weapon. Use /item remove.") from None
    _note_trade(who, item.name)


def put(scene: Scene, holder: Holder, new: Item) -> Item:
    if holder and new.weapon is not None:
        _arm(scene, holder, new)
        return new
    items = held_by(scene, holder)
    if new.does:
        _check_name(holder, new.name)
    if not (item := _held(scene, holder, new.name)):
        if len(items) >= limits.ITEMS:
            raise Refusal(f"{_called(holder)} can hold at most {limits.ITEMS} kinds of item.")
        items.append(new)
        return new
    if (item.does, item.weapon) != (new.does, new.weapon):
        raise Refusal(
            f"{_called(holder)} has another {item.name}, which does something else. "
            "Give one of them a new name, or the same line with /item add."
        )
    if item.count + new.count > limits.NUMBER:
        raise Refusal(f"Nobody can hold more than {limits.NUMBER:,} of one item.")
    item.count += new.count
    item.used = max(item.used, new.used)  # Or passing one round would give its uses back.
    return item


def _check_name(holder: Holder, name: str) -> None:
    if holder and same_name(name, by_name(holder.abilities)):
        raise Refusal(f"{holder.name} has an ability called {name}. Give the item another name.")
