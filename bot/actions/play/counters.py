"""A sheet's counters: miracles, spell slots, XP and the like."""

from bot.actions.core.action import action
from bot.actions.core.finding import editing
from bot.actions.core.member import Member
from bot.rules.engine.lasting import counters
from bot.rules.state.ability import Counter, Resets
from bot.rules.state.creature import Creature
from bot.text import limits, plurals
from bot.text.names import by_name, choose, exact, head, read_name
from bot.text.numbers import read_change, within
from bot.text.refusal import Refusal


@action("/character counter add")
def add(
    member: Member, name: str, most: int | None, resets: Resets | None, who: str | None
) -> None:
    """The same name again changes it, and keeps its value and whatever is left out."""
    scene, name = member.scene, read_name(head(name))
    words = scene.game.vocabulary
    own = {each: each for each in (*words.costs, *words.pools, "corruption")}
    if any(exact(each, own) for each in plurals.spellings(name)):
        raise Refusal(f"The game already keeps count of {name}. Give this another name.")
    if most is not None:
        within(most, 1, limits.NUMBER, "The max")
    for creature in editing(member, who):
        counter = counters.named(creature, name)
        if not isinstance(counter, Counter):
            if len(creature.counters) >= limits.ENTRIES:
                raise Refusal(f"A sheet can have at most {limits.ENTRIES} counters.")
            counter = Counter(name=name, value=most or 0, resets="rest" if most else "never")
            creature.counters.append(counter)
        counter.most, counter.resets = most or counter.most, resets or counter.resets
        counter.value = min(counter.value, counter.most or counter.value)
        when = (
            "It never resets" if counter.resets == "never" else f"It resets each {counter.resets}"
        )
        scene.say(creature, f" has {counter}. {when}.", to="table" if creature.is_hero else "actor")


def _counter(who: Creature, name: str) -> Counter:
    if not who.counters:
        raise Refusal(f"{who.name} has no counters. /character counter add makes one.")
    found = counters.named(who, name)
    own = by_name(who.counters)
    return found if isinstance(found, Counter) else choose(name, own, f"counter of {who.name}'s")


@action("/character counter set")
def set_value(member: Member, name: str, value: str, who: str | None) -> None:
    for creature in editing(member, who):
        counter = _counter(creature, name)
        wanted = read_change(value, counter.value, counter.name)
        counter.value = within(wanted, 0, counter.most or limits.NUMBER, counter.name)
        counters.tell(member.scene, creature, counter)


@action("/character counter remove")
def remove(member: Member, name: str, who: str | None) -> None:
    for creature in editing(member, who):
        creature.counters.remove(counter := _counter(creature, name))
        told = f" no longer counts {counter.name}."
        member.scene.say(creature, told, to="table" if creature.is_hero else "actor")
