"""`/item`: what heroes and foes carry, and the party's stash."""

import re
from collections.abc import Iterator, Sequence

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.actions.prep.characters import editing, sheets
from bot.rules.engine.campaign import items
from bot.rules.engine.campaign.items import STASH, Holder
from bot.rules.state.ability import Item
from bot.rules.state.creature import Creature
from bot.text import limits, plurals
from bot.text.cleaning import fold, plain
from bot.text.names import exact, head, same_name
from bot.text.numbers import within
from bot.text.refusal import Stale


def is_stash(member: Member, text: str | None) -> bool:
    """Unless somebody in sight has that name."""
    if not text or fold(plain(head(text)).removeprefix("the ")) != STASH:
        return False
    return exact(text, finding.visible_names(member)) is None


def _editing(member: Member, who: str | None) -> Iterator[Holder]:
    """Each in turn. What is said of a foe's goes to the GM alone."""
    if is_stash(member, who):
        _require_stake(member)
        yield None
    else:
        yield from editing(member, who)


def _require_stake(member: Member) -> None:
    if not member.mine:
        member.require_gm("use the stash without a character in the party")


@action("/item add")
def add(member: Member, name: str, count: int | None, does: str | None, who: str | None) -> None:
    line = member.library.line("item", does) if does else ""
    for holder in _editing(member, who):
        if not line and (found := _in_library(member, holder, name, count)):
            items.add(member.scene, holder, found.name, found.count, found.does)
        else:
            items.add(member.scene, holder, name, count, line)


def _in_library(member: Member, holder: Holder, typed: str, count: int | None) -> Item | None:
    """What `Red Draught` or `3 Red Draughts` means there, unless one of that name is held."""
    held = {each.name: each for each in items.held_by(member.scene, holder)}
    meanings = [(head(typed), 1 if count is None else count)]
    if count is None and (counted := re.fullmatch(r"(\d{1,9}) ?[x×]? (.+)", head(typed))):
        meanings.append((counted[2], int(counted[1])))
    for name, number in meanings:
        for spelt in plurals.spellings(name):
            if same_name(spelt, held):
                return None
            if entry := member.library.get("item", spelt):
                number = within(number, 1, limits.NUMBER, "The count")
                return Item(name=entry.name, does=entry.does, count=number)
    return None


@action("/item remove")
def remove(member: Member, name: str, count: int | None, who: str | None) -> None:
    for holder in _editing(member, who):
        items.remove(member.scene, holder, name, count)


@action("/item give")
def give(member: Member, name: str, to: str, count: int | None, who: str | None) -> None:
    scene = member.scene
    giver = None if is_stash(member, who) else finding.actor(member, who, by_turn=False)
    takers: list[Holder] = [None] if is_stash(member, to) else [*finding.some(member, to)]
    if not giver:
        _require_stake(member)
    if takers[1:]:  # Each of them gets so many.
        takers = [taker for taker in takers if taker is not giver]
    if any(taker and not taker.is_hero for taker in takers):
        member.require_gm("give an item to a foe, since it goes with the foe")
    items.share(scene, giver, takers, name, count)


@action("/item give")
def take_one(member: Member, name: str) -> None:
    scene = member.scene
    if all(item.name != name for item in scene.stash):
        raise Stale(f"The stash has no {name} left.")
    items.give(scene, None, finding.actor(member, None, by_turn=False), name, 1)


def holders(member: Member, who: str | None) -> Sequence[Holder]:
    """Whose items to list. With no name: one's own, or for a GM the party's, and the stash."""
    if is_stash(member, who):
        return [None]
    if not who:
        return [*(member.scene.party if member.is_gm else member.mine), None]
    return open_to(member, sheets(member, who) if member.is_gm else finding.some(member, who))


def open_to(member: Member, creatures: Sequence[Creature]) -> Sequence[Holder]:
    if not creatures:
        raise Stale("That character is no longer here.")
    if not all(each.is_hero for each in creatures):
        member.require_gm("see what a foe carries")
    return creatures
