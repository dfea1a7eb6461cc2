"""Dice and ids from the operating system's entropy."""

import secrets


class SystemDice:
    def roll(self, count: int, sides: int) -> list[int]:
        return [secrets.randbelow(sides) + 1 for _ in range(count)]


def stamp() -> int:
    """An id for a creature, a turn or a choice.

    A counter would never repeat either, but its gaps would betray hidden foes and their turns.
    """
    return secrets.randbits(47) | 1 << 47
