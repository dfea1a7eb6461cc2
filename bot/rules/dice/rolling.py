"""A tree to a result."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.dice.source import Dice
from bot.rules.dice.tree import ARITHMETIC, Chain, Negative, Node, Number, Roll, Throw
from bot.text import limits
from bot.text.refusal import Refusal


class Thrown(NamedTuple):
    """One throw's dice. `struck`, `burst` and `hits` are positions in `values`."""

    sides: int
    faces: list[int]
    values: list[int]
    struck: tuple[int, ...] = ()
    burst: tuple[int, ...] = ()
    hits: tuple[int, ...] = ()


class Result(NamedTuple):
    pieces: tuple[str, ...]
    thrown: list[Thrown]
    total: int
    against: str
    passed: bool | None
    comment: str


def roll_all(rolls: Iterable[Roll], dice: Dice) -> list[Result]:
    roller = _Roller(dice)
    results = []
    for roll in rolls:
        for _ in range(roll.repeats):
            thrown = roller.thrown = []
            total = roller.total(roll.expression)
            passed = roll.test(total) if roll.test else None
            results.append(Result(roll.pieces, thrown, total, roll.against, passed, roll.comment))
    return results


class _Roller:
    __slots__ = ("budget", "dice", "thrown")
    thrown: list[Thrown]

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.budget = limits.DICE

    def total(self, node: Node) -> int:
        if isinstance(node, Throw):
            return self.throw(node)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            total = self.total(node.first)
            for sign, child in node.rest:
                value = child.value if isinstance(child, Number) else self.total(child)
                if sign == "/" and value == 0:
                    raise Refusal("That roll divides by zero.")
                total = ARITHMETIC[sign](total, value)
            return total
        total = self.total(node.operand)
        return -total if isinstance(node, Negative) else total

    def draw(self, count: int, sides: int) -> list[int]:
        self.budget -= count
        if self.budget < 0:
            raise Refusal(f"Rerolls and explosions took that roll past {limits.DICE:,} dice.")
        return self.dice.roll(count, sides)

    def throw(self, throw: Throw) -> int:
        faces = values = self.draw(throw.count, throw.sides)
        if throw.bare and not throw.keep and not throw.succeed:
            self.thrown.append(Thrown(throw.sides, faces, values))
            return sum(values)
        struck: list[int] = []
        burst: list[int] = []
        live = list(range(throw.count))
        if not throw.bare:
            values = self.settle(throw, faces, struck, burst)
            live = sorted(set(range(len(values))).difference(struck))
        if throw.keep:
            kept, highest = throw.kept(len(live))
            live.sort(key=values.__getitem__, reverse=highest)
            struck += live[kept:]
            del live[kept:]
        hits = tuple(i for i in live if throw.succeed(values[i])) if throw.succeed else ()
        self.thrown.append(Thrown(throw.sides, faces, values, tuple(struck), tuple(burst), hits))
        return len(hits) if throw.succeed else sum([values[i] for i in live])

    def settle(
        self, throw: Throw, faces: list[int], struck: list[int], burst: list[int]
    ) -> list[int]:
        """Reroll and explode each die in turn. New faces join `faces`."""
        values: list[int] = []
        shift = throw.faces.start - 1

        def another() -> int:
            faces.extend(self.draw(1, throw.sides))
            return faces[-1] + shift

        def cleared(value: int) -> int:
            while throw.reroll and throw.reroll(value):
                struck.append(len(values))
                values.append(value)
                value = another()
                if throw.reroll_once:
                    break
            return value

        for face in faces[: throw.count]:
            die = last = cleared(face + shift)
            exploded = False
            while throw.explode and throw.explode(last):
                exploded = throw.compound
                if not throw.compound:
                    burst.append(len(values))
                    values.append(throw.bound(die))
                    die = 0
                last = cleared(another())
                die += last
            if exploded:
                burst.append(len(values))
            values.append(throw.bound(die))
        return values
