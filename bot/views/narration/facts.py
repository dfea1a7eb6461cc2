"""Facts in words."""

from collections.abc import Sequence
from string import Formatter
from typing import assert_never

from pydantic import RootModel

import data
from bot.rules.engine.lasting import describing
from bot.rules.state import facts
from bot.rules.state.events import Happened, Said, Style, Words
from bot.text.wording import counted, listed, with_notes

_FALLS = {
    "unconscious": " is knocked unconscious.",
    "dying": " falls unconscious, and is dying.",
    "defeated": " is defeated.",
}
_ICONS: dict[type, str] = {
    facts.Healed: "💚",
    facts.Woke: "💚",
    facts.Stabilized: "🩹",
    facts.InjuryRemoved: "🩹",
    facts.EffectAdded: "🌀",
    facts.Used: "✨",
    facts.Turned: "🛡️",
    facts.Became: "🔥",
    facts.Levelled: "⭐",
}
_MOST_TARGETS = 2


class _Sentences(RootModel[dict[Style, dict[str, str]]]):
    """Under each style, the sentence for each thing that can happen."""


_SENTENCES = {
    what: (style, template)
    for style, templates in data.load("sentences", _Sentences).root.items()
    for what, template in templates.items()
}


def _harm(fact: facts.Damaged) -> str:
    """`2 fire wounds (resistant)`, or `7 vital damage`."""
    noun = f"{fact.type} {fact.unit or 'damage'}".strip()
    amount = counted(fact.amount, noun) if fact.unit else f"{fact.amount} {noun}"
    return with_notes(amount, fact.defences, " and ")


def _now(fact: facts.Fact) -> str:
    return f" Now {fact.health}." if fact.health else ""


def _ended(fact: facts.EffectEnded) -> str:
    return f"{listed([fact.name, *fact.others], most=6)} {'end' if fact.others else 'ends'}"


def _gained(fact: facts.Gained) -> str:
    if fact.amount is None:
        return f" regains {fact.resource}."
    if not fact.amount:
        return f"'s {fact.resource} is already full."
    return with_notes(f" gains {fact.amount} {fact.resource}", [fact.reason]) + "."


def _tallied(fact: facts.Tallied) -> str:
    parts = [f" dealt {counted(fact.dealt, *fact.unit)}", f"took {fact.taken}"]
    if fact.crits:
        parts.append(counted(fact.crits, "crit"))
    if fact.life != "up":
        parts.append(f"and is {fact.life}")
    return ", ".join(parts) + "."


def _used(fact: facts.Used) -> str:
    """Up to its targets, who are named after it."""
    tier = f" at Tier {fact.tier}" if fact.tier else ""
    return f" {fact.verb} {fact.name}{tier}"


def _use(fact: facts.Used) -> Words:
    user, *targets = fact.subjects
    words: Words = [user, _used(fact)]
    # The lines that follow name each of a crowd.
    if targets != [user] and 0 < len(targets) <= _MOST_TARGETS:
        words += [" on ", *_listed(targets)]
    words.append("." if fact.left is None else f" ({fact.left} left).")
    return words


def _listed(creatures: Sequence[int]) -> Words:
    words: Words = []
    for number, creature in enumerate(creatures):
        if number:
            words.append(" and " if number == len(creatures) - 1 else ", ")
        words.append(creature)
    return words


def _predicate(fact: facts.AnyFact) -> str:
    """What follows the subject's name."""
    match fact:
        case facts.Damaged():
            soaked = "".join(f"; {name} absorbs {n}" for name, n in fact.absorbed.items())
            return f" takes {_harm(fact)}{soaked}.{_now(fact) if fact.amount else ''}"
        case facts.Healed(amount=0):
            return " heals nothing."
        case facts.Healed():
            amount = "fully" if fact.amount is None else counted(fact.amount, *fact.unit)
            return f" heals {amount}.{_now(fact)}"
        case facts.Spent():
            return f" pays {fact.amount} {fact.resource} {fact.purpose}".rstrip() + "."
        case facts.Gained():
            return _gained(fact)
        case facts.Measured():
            return ":" if fact.by_hand else ""
        case facts.Fell():
            return " is dying again." if fact.again else _FALLS[fact.life]
        case facts.TimerTicked():
            return f": death timer now {fact.left}."
        case facts.Stabilized():
            return " is stable, though still unconscious."
        case facts.Woke():
            return " is back on their feet." if fact.revived else " wakes."
        case facts.Died():
            return " dies."
        case facts.Injured():
            return f" suffers {fact.description}."
        case facts.InjuryRemoved():
            return f" is rid of {fact.name}."
        case facts.CorruptionBand(entered=True):
            return f" crosses into {fact.name} Corruption: {fact.meaning}"
        case facts.CorruptionBand():
            return f" is free of {fact.name} Corruption."
        case facts.EffectAdded():
            effect = describing.describe(
                fact.effect, in_full=not fact.condition and not fact.meaning
            )
            return f" {'is' if fact.condition else 'has'} {effect}. {fact.meaning}".rstrip()
        case facts.EffectEnded():
            return "."
        case facts.Declared():
            return f": {fact.pick}."
        case facts.PickShown():
            return f": {fact.pick}"
        case facts.PickLost():
            return f" loses {fact.name}: {fact.why}."
        case facts.Used():
            return _used(fact)
        case facts.Turned():
            return (
                " turns it into a miss." if fact.result == "miss" else " turns it into a plain hit."
            )
        case facts.Became():
            return "."
        case facts.Levelled():
            return f" reaches level {fact.level}."
        case facts.Tallied():
            return _tallied(fact)
    assert_never(fact)


def _opening(fact: facts.AnyFact) -> str:
    """What comes before the subject's name."""
    match fact:
        case facts.EffectEnded():
            return f"{_ended(fact)} for "
        case facts.Declared():
            return "Declared for "
        case facts.Became():
            return f"{fact.was} becomes "
    return ""


def sentence(fact: facts.AnyFact) -> Said:
    said = Said(gauges=fact.gauges)
    if isinstance(fact, facts.Used):
        said.words = _use(fact)
    else:
        said.words = [*filter(None, [_opening(fact)]), *_listed(fact.subjects), _predicate(fact)]
    match fact:
        case facts.Fell() | facts.Died() | facts.Injured() | facts.CorruptionBand(entered=True):
            said.style = "grave"
        case facts.Measured(by_hand=False) | facts.EffectEnded(expired=True) | facts.Spent():
            said.style = "aside"
        case facts.Gained(reason=reason) if reason:
            said.style = "aside"
    return said


def happened(event: Happened) -> Said:
    style, template = _SENTENCES[event.what]
    words: Words = []
    for text, field, _, _ in Formatter().parse(template):
        words.append(text)
        if field == "all":
            words += _listed(event.subjects)
        elif field:
            words.append(
                event.subjects[int(field)] if field.isdecimal() else str(event.values[field])
            )
    return Said(words=[word for word in words if word], style=style)


def icon(fact: facts.AnyFact) -> str:
    match fact:
        case facts.Died() | facts.Fell(life="defeated"):
            return "💀"
        case facts.Damaged():
            return "🩸" if fact.amount else "🛡️"
    return _ICONS.get(type(fact), "")


def defeat(hit: facts.Damaged) -> Said:
    """A hit and the defeat that it brought are one line."""
    return Said(words=[hit.subject, f" takes {_harm(hit)}, and is defeated."])


def phrase(fact: facts.AnyFact) -> str:
    """A fact with no subject, to stand beside the names of all whom it befell."""
    match fact:
        case facts.Damaged():
            return _harm(fact)
        case facts.Healed(amount=0):
            return "healed nothing"
        case facts.Healed():
            return "healed " + (
                "fully" if fact.amount is None else counted(fact.amount, *fact.unit)
            )
        case facts.Fell():
            return fact.life
        case facts.Died():
            return "dead"
        case facts.EffectAdded():
            return describing.describe(fact.effect, in_full=not fact.condition)
        case facts.EffectEnded():
            return _ended(fact)
    return ""


def fight_ended(fact: facts.FightEnded) -> list[Said]:
    if not fact.rounds:
        return [Said(words=["The fight is called off"], style="heading")]
    told = [Said(words=[f"The fight ends after {counted(fact.rounds, 'round')}"], style="heading")]
    if fact.foes:
        told.append(Said(words=[f"Foes down: {fact.foes_down} of {len(fact.foes)}."]))
    return told
