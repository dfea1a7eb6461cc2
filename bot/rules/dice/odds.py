"""A tree to its exact distribution."""

import math
from dataclasses import dataclass
from fractions import Fraction

from icepool import Die

from bot.rules.dice.tree import (
    ARITHMETIC,
    Chain,
    Negative,
    Node,
    Number,
    Roll,
    Tagged,
    Throw,
    throws,
)
from bot.text.refusal import Refusal

# Steps of work. So many take about a second, which is the longest that anyone waits for odds.
WORK = 3_000_000
# Distinct totals at any step. Each takes memory, and a large product has a great many.
TOTALS = 300_000
# icepool recurses once for each value of a die when it keeps several from a pool.
POOL_VALUES = 450
# Explosions never end, so each die is followed until less than this chance is left.
TAIL = 1e-9


@dataclass(frozen=True)
class Spread:
    """Each total with its number of ways, lowest first."""

    roll: str
    ways: dict[int, int]
    passing: Fraction | None
    endless: bool

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * ways for total, ways in self.ways.items())
        return Fraction(weighted, sum(self.ways.values()))

    def percentile(self, percent: int) -> int:
        left = sum(self.ways.values()) * percent
        return next(total for total, ways in self.ways.items() if (left := left - ways * 100) <= 0)


def admit(rolls: tuple[Roll, ...]) -> Roll:
    """The one roll to work out, refused at once if that would take long."""
    if len(rolls) > 1 or rolls[0].repeats > 1:
        raise Refusal("Odds are for one roll at a time. Leave out the repeats and semicolons.")
    if _estimate(rolls[0].expression)[2] > WORK:
        raise _too_large()
    return rolls[0]


def _too_large() -> Refusal:
    return Refusal("That is too large to work out exactly. Try fewer dice or fewer sides.")


def spread(roll: Roll) -> Spread:
    ways = {total: count for total, count in _die(roll.expression).items() if count}
    passing = None
    if roll.test:
        passing = Fraction(sum(n for t, n in ways.items() if roll.test(t)), sum(ways.values()))
    return Spread(str(roll), ways, passing, any(t.explode for t in throws(roll.expression)))


def _depth(throw: Throw) -> int:
    if not throw.explode:
        return 0
    if throw.keep and not throw.compound:
        raise Refusal("I cannot work out keeping among exploding dice. Use !! to add them up.")
    chance = throw.explode.count(throw.faces) / throw.sides
    if throw.reroll and throw.sides <= 1000:
        die = _face(throw)
        chance = sum(n for face, n in die.items() if throw.explode(face)) / die.denominator()
    return math.ceil(math.log(TAIL) / math.log(chance)) if chance else 0


def _estimate(node: Node) -> tuple[int, int, int]:
    """Upper bounds on a tree's count of totals, their size, and the work to find them."""
    match node:
        case Number(value):
            return 1, abs(value), 1
        case Negative(operand) | Tagged(operand):
            totals, size, work = _estimate(operand)
            return totals, size, work + totals * 5
        case Throw():
            links = _depth(node) + 1
            chain = node.sides * links
            one = links + 1 if node.succeed and not node.keep else chain
            kept = node.kept(node.count)[0]
            work = 10 * chain * links * (node.sides if links > 1 else 1)
            if node.keep and kept == 1:
                work += node.count * chain  # Each value's count is raised to a power.
            elif node.keep and chain > POOL_VALUES:
                raise _too_large()
            elif node.keep:
                work += (node.count * kept * one) ** 2 // 30 + node.count**2 * one
            else:
                # Long chains make large numbers, which cost more to multiply.
                work += (node.count * one) ** 2 * (1 + node.count * links // 300)
            return kept * one, kept * max(chain, (node.lowest or 0) * links), work
        case Chain(first, rest):
            totals, size, work = _estimate(first)
            for sign, child in rest:
                more, other, cost = _estimate(child)
                work += cost + 2 * totals * more + 10 * totals
                size = {"*": size * other, "/": size}.get(sign, size + other)
                totals = min(totals * more, 2 * size + 1)
                if totals > TOTALS:
                    raise _too_large()
            if size > 10**15:
                raise Refusal("Those totals are too large to chart.")
            return totals, size, work


def _face(throw: Throw) -> Die:
    die: Die = Die(throw.faces)
    if not throw.reroll:
        return die
    rerolled = [face for face in throw.faces if throw.reroll(face)]
    return die.reroll(rerolled, depth=1 if throw.reroll_once else "inf")


def _throw(throw: Throw) -> Die:
    def score(value: int) -> int:
        return int(throw.succeed(value)) if throw.succeed else value

    def worth(value: int) -> int:
        return score(throw.bound(value))

    face = _face(throw)
    apart = throw.explode is not None and not throw.compound

    def link(value: int) -> int:
        return worth(value) if apart else value

    one = face.map(link)
    for _ in range(_depth(throw)):
        assert throw.explode
        links = [one + link(f) if throw.explode(f) else link(f) for f in face.outcomes()]
        one = Die(links, times=face.quantities())
    if throw.keep:
        kept, highest = throw.kept(throw.count)
        one = one.map(throw.bound)
        if kept == 1:
            return (one.highest(throw.count) if highest else one.lowest(throw.count)).map(score)
        pool = one.pool(throw.count)
        return (pool.highest(kept) if highest else pool.lowest(kept)).sum(score)
    one = one if apart else one.map(worth)
    total = one
    for _ in range(throw.count - 1):
        total += one
    return total


def _die(node: Node) -> Die:
    match node:
        case Number(value):
            return Die([value])
        case Throw():
            return _throw(node)
        case Negative(operand):
            return -_die(operand)
        case Tagged(operand):
            return _die(operand)
        case Chain(first, rest):
            total = _die(first)
            for sign, child in rest:
                other = _die(child)
                if sign == "/" and other.quantity(0):
                    raise Refusal("That roll can divide by zero.")
                total = total.binary_operator(other, ARITHMETIC[sign])
            return total
