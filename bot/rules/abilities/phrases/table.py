"""All the phrases, in the order in which they are tried and the manual lists them."""

import re
from collections.abc import Iterable
from functools import cache

from bot.rules.abilities.phrases import costs, durations, occasions, outcomes, rolls, targets
from bot.rules.abilities.phrases.grammar import Phrase
from bot.rules.abilities.vocabulary import BONUSES, COUNTERS, KINDS, Vocabulary

PHRASES = (
    *occasions.PHRASES,
    *targets.PHRASES,
    *costs.PHRASES,
    *rolls.PHRASES,
    *durations.PHRASES,
    *outcomes.PHRASES,
)


def _either(known: Iterable[str], words: Vocabulary) -> str:
    known = set(known)
    spelled = known | {other for other, word in words.spellings.items() if word in known}
    return f"(?:{'|'.join(map(re.escape, sorted(spelled, key=lambda word: (-len(word), word))))})"


@cache
def patterns(words: Vocabulary) -> list[tuple[re.Pattern[str], Phrase]]:
    """Each phrase, with this game's words in it."""
    lists = {
        "timings": words.timings,
        "saves": words.saves,
        "scores": words.scores,
        "costs": words.costs,
        "pools": words.pools,
        "types": words.damage_types,
        "kinds": KINDS,
        "bonuses": BONUSES,
        "counters": COUNTERS,
        "units": {*words.unit, "damage", "dmg"},
    }

    def filled(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _either(lists[name[1]], words), pattern)

    return [(re.compile(filled(phrase.pattern)), phrase) for phrase in PHRASES]
