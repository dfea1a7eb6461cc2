"""A roll as it was understood."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

COMPARE: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Match:
    """A comparison, such as `>=5`."""

    sign: str
    number: int

    def __call__(self, value: int) -> bool:
        return COMPARE[self.sign](value, self.number)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def count(self, faces: range) -> int:
        """How many of the faces match, without walking a million of them."""
        below = min(max(self.number - faces.start, 0), len(faces))
        equal = int(self.number in faces)
        above = len(faces) - below - equal
        return sum({"<": below, "=": equal, ">": above}[sign] for sign in self.sign)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Throw:
    """Some dice. Whatever the order typed: reroll, explode, bound, keep, then count."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Match | None = None
    reroll_once: bool = False
    explode: Match | None = None
    compound: bool = False
    lowest: int | None = None
    highest: int | None = None
    keep: tuple[str, int] | None = None
    succeed: Match | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @cached_property
    def bare(self) -> bool:
        """Whether each die is simply the face it shows."""
        bounded = self.lowest is not None or self.highest is not None
        return not (self.fudge or self.reroll or self.explode or bounded)

    def bound(self, value: int) -> int:
        value = value if self.lowest is None else max(value, self.lowest)
        return value if self.highest is None else min(value, self.highest)

    def kept(self, dice: int) -> tuple[int, bool]:
        """How many of so many dice count, and whether those are the highest."""
        how, number = self.keep or ("kh", dice)
        return (number if how[0] == "k" else dice - number), how in ("kh", "dl")

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += f"{'ro' if self.reroll_once else 'rr'}{self.reroll}".replace("o=", "o")
        if self.explode:
            on_highest = self.explode == Match("=", self.faces[-1])
            text += ("!!" if self.compound else "!") + ("" if on_highest else str(self.explode))
        for name, number in (("mi", self.lowest), ("ma", self.highest), self.keep or ("", None)):
            text += "" if number is None else f"{name}{number}"
        if self.succeed:
            text += f"{'t' if text.endswith('!') else ''}{self.succeed}"
        return text.replace("rr=", "rr")


@dataclass(frozen=True)
class Negative:
    operand: "Node"


@dataclass(frozen=True)
class Tagged:
    operand: "Node"
    tag: str


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, left to right. Flat, so a long sum nests no deeper."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


Node: TypeAlias = Number | Throw | Negative | Tagged | Chain


def throws(node: Node) -> Iterator[Throw]:
    """The dice of a tree, in the order written."""
    match node:
        case Throw():
            yield node
        case Negative(operand) | Tagged(operand):
            yield from throws(operand)
        case Chain(first, rest):
            for child in (first, *(child for _, child in rest)):
                yield from throws(child)


_SLOT = "\0"


def _written(node: Node, inside: int = 0) -> str:
    """`inside` is how tightly the parent binds: 1 after a + or -, 2 beside a * or /."""
    match node:
        case Number(value):
            return str(value)
        case Throw():
            return f"{node}{_SLOT}"
        case Negative(operand):
            return f"-{_written(operand, 3)}"
        case Tagged(operand, tag):
            return f"{_written(operand, 3)} [{tag}]"
        case Chain(first, rest):
            binds = 1 if node.is_sum else 2
            text = _written(first, binds - 1) + "".join(
                f" {sign.replace('*', '×')} {_written(child, binds)}" for sign, child in rest
            )
            return f"({text})" if inside >= binds else text


@dataclass(frozen=True)
class Roll:
    expression: Node
    test: Match | None = None
    comment: str = ""
    repeats: int = 1

    @cached_property
    def pieces(self) -> tuple[str, ...]:
        """The roll written out, cut at each place where a throw's faces belong."""
        return tuple(_written(self.expression).split(_SLOT))

    @cached_property
    def against(self) -> str:
        return f"vs {self.test}".replace(">=", "") if self.test else ""

    def __str__(self) -> str:
        return f"{''.join(self.pieces)} {self.against}".strip()
