"""Searching thousands of names, each of which is folded only once."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from rapidfuzz import fuzz, process

from bot.text.cleaning import fold
from bot.text.names import head, same_name

_LIKENESS = 60


class NameIndex:
    """Names in alphabetical order."""

    def __init__(self, names: Iterable[str]) -> None:
        pairs = sorted((fold(name), name) for name in names)
        self._folded = [folded for folded, _ in pairs]
        self._names = [name for _, name in pairs]

    def __len__(self) -> int:
        return len(self._names)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def same(self, name: str) -> str | None:
        """The name here that is one with this, as it is spelt here."""
        wanted = fold(head(name))
        first = bisect_left(self._folded, wanted)
        alike = takewhile(lambda at: self._folded[at] == wanted, range(first, len(self)))
        return same_name(name, {self._names[at]: self._names[at] for at in alike})

    def search(self, text: str) -> Iterator[str]:
        """The names that start with the text, then the others that hold each of its words."""
        wanted = fold(head(text))
        for at in range(bisect_left(self._folded, wanted), len(self)):
            if not self._folded[at].startswith(wanted):
                break
            yield self._names[at]
        words = [fold(word) for word in head(text).replace(",", " ").split()] or [""]
        longest = max(words, key=len)
        for at in [at for at, folded in enumerate(self._folded) if longest in folded]:
            folded = self._folded[at]
            if not folded.startswith(wanted) and all(word in folded for word in words):
                yield self._names[at]

    def likeliest(self, text: str, most: int = 25) -> list[str]:
        """The first that `search` finds, or else those that the text may be a slip for."""
        if found := list(islice(self.search(text), most)):
            return found
        near = process.extract(
            fold(head(text)), self._folded, scorer=fuzz.ratio, limit=most, score_cutoff=_LIKENESS
        )
        return [self._names[at] for _, _, at in near]
