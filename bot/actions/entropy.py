"""Dice from the operating system's entropy."""

import os
import secrets


class SystemDice:
    def roll(self, count: int, sides: int) -> list[int]:
        """One read for the whole term. Values past the last full set of faces are thrown back."""
        if count == 1 and (value := os.urandom(1)[0]) < 256 - 256 % sides:
            return [value % sides + 1]
        wide = sides > 256
        span = 1 << 32 if wide else 256
        fair = span - span % sides
        faces: list[int] = []
        while len(faces) < count:
            drawn = os.urandom(4 * count if wide else count + count // 4 + 1)
            values = memoryview(drawn).cast("I") if wide else drawn
            faces += [value % sides + 1 for value in values if value < fair]
        del faces[count:]
        return faces


def stamp() -> int:
    """An id for a creature, a turn or a choice.

    A counter would never repeat either, but its gaps would betray hidden foes and their turns.
    """
    return secrets.randbits(47) | 1 << 47
