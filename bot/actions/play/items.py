"""`/item`: what heroes and foes carry, and the party's stash."""

import re
from collections.abc import Iterator, Sequence

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import editing, sheets
from bot.actions.core.member import Member
from bot.rules.engine.campaign import items, loot
from bot.rules.engine.campaign.items import STASH, Holder
from bot.rules.state.ability import Item
from bot.rules.state.creature import Creature
from bot.text import limits, plurals
from bot.text.cleaning import fold, plain
from bot.text.names import by_name, exact, head, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal, Stale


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
    held = by_name(items.held_by(member.scene, holder))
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


def giver_named(member: Member, who: str | None) -> Holder:
    """Anyone in the party may take from the stash, and from a dead friend."""
    if is_stash(member, who):
        _require_stake(member)
        return None
    if who and member.mine and (named := finding.one(finding.some(member, who))).is_hero:
        return named if named.gone else member.own([named])[0]
    giver = finding.actor(member, who, by_turn=False)
    if not giver.is_hero:
        member.require_gm("take anything from what was summoned")
    return giver


@action("/item give")
def give(
    member: Member, name: str, to: str, count: int | None, who: str | None, split: bool = False
) -> None:
    giver = giver_named(member, who)
    takers: list[Holder] = [None] if is_stash(member, to) else [*_takers(member, to)]
    if takers[1:] and not split:  # Each of them gets so many.
        takers = [taker for taker in takers if taker is not giver]
    if any(taker and not taker.is_hero for taker in takers):
        member.require_gm("give an item to a foe, since it goes with the foe")
    (items.split if split else items.share)(member.scene, giver, takers, name, count)


def _takers(member: Member, to: str) -> list[Creature]:
    named = finding.some(member, to)
    return items.sharers(named) if finding.means_party(to) or to.startswith("<@") else named


def stashed(member: Member, key: str) -> Item:
    if found := next((item for item in member.scene.stash if key in (item.key, item.name)), None):
        return found
    raise Stale("The stash has none of that left. /item list shows what it has.")


@action("/item give")
def take(member: Member, key: str, count: int) -> None:
    _require_stake(member)
    taker = finding.one(finding.heroes(member, None))
    if not taker.is_hero:
        raise Refusal("You have no hero to take it. Use /item give with who:stash.")
    items.give(member.scene, None, taker, stashed(member, key).name, count)


@action("/item give")
def split_pile(member: Member, key: str, count: int) -> None:
    _require_stake(member)
    if (pile := stashed(member, key)).count != count:
        raise Stale(
            f"The stash now has {pile.count:,} of {pile.name}. "
            "/item give with split and who:stash shares that."
        )
    items.split(member.scene, None, items.sharers(member.scene.party), pile.name, count)


@action("/item equip")
def equip(member: Member, name: str, on: bool, who: str | None) -> None:
    for creature in editing(member, who):
        if why := member.scene.helpless(creature):
            member.scene.forbid(f"{creature.name} is {why}, and cannot change what they wear.")
        items.equip(member.scene, creature, name, on=on)


@action("Loot", gm=True)
def find_loot(member: Member, stamps: Sequence[int]) -> None:
    """With no stamps, all that is at hand."""
    left = member.scene.downtime.loot
    finds = [each for each in left if (each.id in stamps if stamps else each.at_hand)]
    if not finds:
        raise Stale("That is already found, or was left behind. /item list has the stash.")
    loot.find(member.scene, finds)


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
