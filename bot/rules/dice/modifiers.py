"""Whether a throw's modifiers make sense together, and what advantage does to a roll."""

from dataclasses import replace

from bot.rules.dice.tree import Chain, Match, Negative, Node, Tagged, Throw, throws
from bot.text.refusal import Refusal


def can_succeed(throw: Throw, target: Match) -> bool:
    beyond_faces = throw.compound or throw.lowest is not None or throw.highest is not None
    return beyond_faces or bool(target.count(throw.faces))


def checked(throw: Throw) -> Throw:
    faces = throw.faces
    for rule in filter(None, (throw.reroll, throw.explode)):
        if not rule.count(faces):
            raise Refusal(f"In {throw}, no face of the die is {str(rule).removeprefix('=')}.")
    if throw.reroll and not throw.reroll_once:
        if throw.reroll.count(faces) == len(faces):
            raise Refusal(f"{throw} would never end: every face is rerolled.")
        # A comparison clears a run of faces, so its two ends settle whether any is left alone.
        edges = (faces[0], faces[-1], *(throw.reroll.number + step for step in (-1, 0, 1)))
        left = [face for face in edges if face in faces and not throw.reroll(face)]
        if throw.explode and all(map(throw.explode, left)):
            raise Refusal(f"{throw} would never end: every face is rerolled or explodes.")
    if throw.explode and throw.explode.count(faces) == len(faces):
        raise Refusal(f"{throw} would never end: every face explodes.")
    if not 1 <= throw.kept(throw.count)[0] <= throw.count or (throw.keep and not throw.keep[1]):
        raise Refusal(f"{throw} must keep from 1 to {throw.count} of its dice.")
    if throw.lowest is not None and throw.highest is not None and throw.lowest > throw.highest:
        raise Refusal(f"In {throw}, the lowest value is above the highest.")
    return throw


def with_edge(node: Node, edge: str) -> Node:
    """Roll the d20, or else the first die, twice."""
    singles = [throw for throw in throws(node) if throw.count == 1 and not throw.keep]
    if not singles:
        raise Refusal("Advantage and disadvantage need a single die, such as d20+5 adv.")
    die = next((throw for throw in singles if throw.sides == 20), singles[0])
    waiting = [replace(die, count=2, keep=("kh" if edge == "adv" else "kl", 1))]

    def swap(part: Node) -> Node:
        match part:
            case Negative(operand) | Tagged(operand):
                return replace(part, operand=swap(operand))
            case Chain(first, rest):
                return Chain(swap(first), tuple((sign, swap(child)) for sign, child in rest))
        return waiting.pop() if part is die and waiting else part

    return swap(node)
