"""A line's numbers as they are for one user, so that no other rule needs to know of scaling."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Mechanics, Outcome
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend
from bot.text import limits


def for_user(does: Mechanics, who: Creature) -> Mechanics:
    if not does.scales:
        return does
    named = (each.score for part in (does, *does.also) for each in part.every(tree.Modify))
    level = does.caster_level or who.level
    scores = {each: level if each == tree.LEVEL else who.modifier(each) for each in named if each}
    return _cached(does, level, tuple(scores.items()))


def at_level(does: Mechanics, level: int) -> Mechanics:
    """For a line that asks for no score of its user's."""
    return _cached(does, level, ((tree.LEVEL, level),))


@lru_cache(maxsize=1024)
def _cached(does: Mechanics, level: int, scores: tuple[tuple[str, int], ...]) -> Mechanics:
    aim, duration = does.aim, does.duration
    if aim.scale and aim.most:
        aim = Aim(aim.side, min(aim.most * aim.scale.at(level), limits.COMBATANTS))
    if duration and duration.rounds:
        duration = replace(duration, rounds=_amount(duration.rounds, level))
    return replace(
        does,
        aim=aim,
        duration=duration,
        outcomes=tuple(_outcome(each, level, dict(scores)) for each in does.outcomes),
        also=tuple(_cached(each, level, scores) for each in does.also),
    )


def _amount(amount: Amount, level: int) -> Amount:
    times = amount.scale.at(level) if amount.scale else 1
    addends = [
        Addend(_within(each.number * times, limits.AMOUNT), each.sides) for each in amount.addends
    ]
    addends += [Addend(amount.plus.at(level))] if amount.plus else []
    return Amount(tuple(addends), amount.score, amount.per_tier)


def _outcome(outcome: Outcome, level: int, scores: Mapping[str, int]) -> Outcome:
    match outcome:
        case tree.Harm() | tree.Restore() | tree.Drain() | tree.Sap():
            return replace(outcome, amount=_amount(outcome.amount, level))
        case tree.Summon():
            return replace(outcome, count=_amount(outcome.count, level))
        case tree.Modify(_, by):
            times = outcome.scale.at(level) if outcome.scale else 1
            times *= max(0, scores[outcome.score]) if outcome.score else 1
            by = Addend(_within(by.number * times, limits.BONUS), by.sides)
            return replace(outcome, by=by, score="", scale=None)
    return outcome


def _within(number: int, most: int) -> int:
    return max(-most, min(number, most))
