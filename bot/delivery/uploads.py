"""A limit on the attached files that are in memory at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.text.refusal import Refusal

BYTES_EACH = 10 * 2**20  # A person's first file may be larger.
BYTES_IN_ALL = 40 * 2**20


class Uploads:
    def __init__(self) -> None:
        self._held = Counter[int]()

    @contextmanager
    def holding(self, user: int, size: int) -> Iterator[None]:
        if self._held[user] and self._held[user] + size > BYTES_EACH:
            raise Refusal("I am still working on a file of yours. Let that finish first.")
        if self._held.total() + size > BYTES_IN_ALL:
            raise Refusal("I have too many files to read just now. Try again in a minute.")
        self._held += Counter({user: size})
        try:
            yield
        finally:
            self._held -= Counter({user: size})
