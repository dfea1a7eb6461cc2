"""Dice and ids from the operating system's entropy."""

import secrets


class SystemDice:
    def roll(self, count: int, sides: int) -> list[int]:
        """One draw picks among all the ways that the dice can fall. Its digits are the faces."""
        draw, faces = secrets.randbelow(sides**count), []
        for _ in range(count):
            draw, digit = divmod(draw, sides)
            faces.append(digit + 1)
        return faces


def stamp() -> int:
    """An id for a creature, a turn or a choice.

    A counter would never repeat either, but its gaps would betray hidden foes and their turns.
    """
    return secrets.randbits(47) | 1 << 47
