"""Dice that a script can load."""

import random
from collections import deque
from collections.abc import Iterable


class ScriptedDice:
    """Queued faces first, for each kind of die. The rest are seeded, so a script repeats."""

    def __init__(self, seed: int = 1) -> None:
        self._random = random.Random(seed)
        self._queued: dict[int, deque[int]] = {}

    def queue(self, sides: int, faces: Iterable[int]) -> None:
        self._queued[sides] = deque(faces)

    def roll(self, count: int, sides: int) -> list[int]:
        queued = self._queued.get(sides)
        return [
            queued.popleft() if queued else self._random.randint(1, sides) for _ in range(count)
        ]
