"""Where faces come from."""

from typing import Protocol, TypeAlias

Faces: TypeAlias = list[tuple[int, int]]  # Each die's sides, and the face that it showed.


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> list[int]:
        """Faces from 1 to `sides`."""


class Tape:
    """Records every face drawn, and can first replay faces recorded earlier."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self._replay: Faces = []
        self.drawn: Faces = []

    def replay(self, faces: Faces) -> None:
        """Roll these again before any new one, in place of any that were still to come."""
        self._replay = list(faces)

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._again(count, sides) if self._replay else self._source.roll(count, sides)
        for face in faces:
            self.drawn.append((sides, face))
        return faces

    def _again(self, count: int, sides: int) -> list[int]:
        again = [pair for pair in self._replay if pair[0] == sides][:count]
        for pair in again:
            self._replay.remove(pair)
        fresh = self._source.roll(count - len(again), sides) if len(again) < count else []
        return [face for _, face in again] + fresh
