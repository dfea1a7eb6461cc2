"""Finding runs of alike events, so that seven saves can be told as a line for each outcome."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.rules.state import facts
from bot.rules.state.events import Asked, PoolRolled, Rolled
from bot.rules.state.record import AnyEvent, Record

FEWEST = 3
Roll = Rolled | PoolRolled
_ALONE = facts.Damaged | facts.Healed | facts.EffectAdded | facts.EffectEnded
_RESULTS = _ALONE | facts.Fell | facts.Died | facts.Measured | Asked
_NUMBERED = re.compile(r"(.+) (\d+)")


@dataclass
class OneTarget:
    """What befell one creature, after the roll that decided it if there was one."""

    subject: int
    roll: Roll | None
    results: list[AnyEvent] = field(default_factory=list)


@dataclass
class Spread:
    """One cause that reached many. What would not fit their lines is in `rest`."""

    outcomes: list[OneTarget] = field(default_factory=list)
    rest: list[AnyEvent] = field(default_factory=list)


@dataclass
class Volley:
    """The attacks of a group, each with its target as subject."""

    attacks: list[OneTarget] = field(default_factory=list)


Told = AnyEvent | Spread | Volley


def is_attack(event: AnyEvent) -> bool:
    """The GM's copy of a foe's working is an aside, and names no target."""
    return isinstance(event, Rolled) and event.purpose == "attack" and event.style != "aside"


def _is_save(event: AnyEvent) -> bool:
    is_aside = isinstance(event, Rolled) and event.style == "aside"
    return (
        isinstance(event, Roll)
        and event.purpose == "save"
        and event.passed is not None
        and not is_aside
    )


def _concerns(event: AnyEvent, *creatures: int) -> bool:
    named = [part for part in event.words if isinstance(part, int)]
    return any(each in creatures for each in (*event.subjects, *named[:1]))


def _label(event: AnyEvent) -> str:
    return event.label if isinstance(event, Roll) and _is_save(event) else ""


def _is_silent(event: AnyEvent) -> bool:
    return isinstance(event, Asked) and not event.words


def _from(events: Sequence[AnyEvent], start: int) -> Iterator[AnyEvent]:
    return map(events.__getitem__, range(start, len(events)))


def _spread(events: Sequence[AnyEvent], start: int) -> tuple[Spread | None, int]:
    first, run, at = events[start], Spread(), start
    with_saves = _is_save(first)
    if not with_saves and not isinstance(first, _ALONE):
        return None, start
    interrupted, reached = False, set()
    for event in _from(events, start):
        if event.cause != first.cause:
            break
        alike = type(event) is type(first) and _label(event) == _label(first)
        last = run.outcomes[-1] if run.outcomes else None
        if alike and event.subjects[0] not in reached:
            reached.add(event.subjects[0])
            roll = event if isinstance(event, Roll) else None
            run.outcomes.append(OneTarget(event.subjects[0], roll, [] if roll else [event]))
            interrupted = False
        elif last and _concerns(event, last.subject):
            # Once something else is told of it, what follows must stay after that.
            interrupted = interrupted or not isinstance(event, _RESULTS)
            (run.rest if interrupted else last.results).append(event)
        elif with_saves and isinstance(event, facts.Healed):  # Its caster drains what it deals.
            run.rest.append(event)
        elif not _is_silent(event):
            break
        at += 1
    return run if len(run.outcomes) >= FEWEST else None, at


def _volley(record: Record, start: int) -> tuple[Volley | None, int]:
    run, at, kinds, attackers, pair = Volley(), start, set(), set(), (0, 0)
    for event in _from(record.events, start):
        if isinstance(event, Rolled) and is_attack(event):
            pair = event.subjects[0], event.target
            kinds.add((_split(record.names[pair[0]].name)[0], event.label))
            if len(kinds) > 1:
                break
            attackers.add(pair[0])
            run.attacks.append(OneTarget(event.target, event))
        elif _concerns(event, *pair) or _is_silent(event):
            run.attacks[-1].results.append(event)
        else:
            break
        at += 1
    return run if len(attackers) >= FEWEST else None, at


def fold(record: Record) -> list[Told]:
    """Its events in order, with each run of alike ones gathered."""
    if len(record.events) < FEWEST or len(record.names) < FEWEST:
        return list(record.events)
    told: list[Told] = []
    at = 0
    while at < len(record.events):
        run: Spread | Volley | None
        run, end = (
            _volley(record, at) if is_attack(record.events[at]) else _spread(record.events, at)
        )
        # Too short a run is not searched again, but for its end, which may start the next.
        end = end if run else max(at + 1, end - 1)
        told += [run] if run else record.events[at:end]
        at = end
    return told


def hides_dice(told: Sequence[Told]) -> bool:
    return any(
        isinstance(each, Volley) or (isinstance(each, Spread) and each.outcomes[0].roll)
        for each in told
    )


def _split(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def spans(numbers: Sequence[int]) -> str:
    """`1–3, 5`"""
    parts = []
    for _, run in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        parts.append(f"{first}–{rest[-1]}" if rest[1:] else ", ".join(map(str, [first, *rest])))
    return ", ".join(parts)


def roll_call(names: Sequence[str]) -> str:
    """`Ogre, Bone Rat 1–3, 5`"""
    numbers: dict[tuple[str, bool], list[int]] = {}
    for name in names:
        kind, number = _split(name)
        numbers.setdefault((kind, number is None), []).append(number or 0)
    return ", ".join(
        kind if alone else f"{kind} {spans(each)}" for (kind, alone), each in numbers.items()
    )
