"""Lines put together at random, from the manual's forms and the phrases of ordinary abilities."""

import re
from contextlib import suppress
from functools import cache

from bot.rules.abilities import matching, tree
from bot.rules.abilities.phrases.table import PHRASES
from bot.rules.abilities.reading import normalise
from bot.text.refusal import Refusal
from tests.rules.abilities import ordinary


@cache
def _phrases(words):
    """Those that this game reads: its triggers, its targets, its outcomes, and the rest."""
    said = {form for phrase in PHRASES for form in phrase.forms} | {*words.conditions}
    said |= {each.strip() for line in ordinary.lines(words) for each in re.split("[,;]", line)}
    found = {tree.Trigger: [], tree.Aim: [], tree.Outcome: [], object: []}
    for phrase in sorted(said):
        with suppress(Refusal):
            if parts := matching.parts(words, phrase):
                found[next(kind for kind in found if isinstance(parts[0], kind))].append(phrase)
    return list(found.values())


def attempt(words, random):
    """Most of these contradict themselves."""
    triggers, aims, outcomes, others = _phrases(words)

    def some(phrases, *counts):
        return random.sample(phrases, random.choice(counts))

    def part():
        return [*some(outcomes, 1, 1, 2), *some(others, 0, 1, 1, 2)]

    first = [*some(sorted(words.timings), 0, 1), *some(triggers, 0, 1), *some(aims, 0, 1), *part()]
    further = [[*some(aims, 1), *part()]] * (random.randrange(3) == 0)
    return "; ".join(", ".join(each) for each in [first, *further])


def accepted(words, random):
    """As it would be stored."""
    if random.randrange(4) == 0:
        return normalise(words, random.choice(ordinary.lines(words)))
    while True:
        with suppress(Refusal):
            return normalise(words, attempt(words, random))
