"""A creature's resources, as numbers with a row of pips."""

import math
from collections.abc import Iterable

import data
from bot.rules.state.events import Gauge
from bot.rules.state.model import Model
from bot.views.markup import dotted


class Look(Model):
    full: str = ""
    empty: str = ""
    pips: int = 0
    maximum: str = ""


class Looks(Model):
    looks: dict[str, Look]


_LOOKS = data.load("gauges", Looks).looks
_PLAIN = Look()


def gauge(one: Gauge) -> str:
    if one.most is None:
        return f"{one.name} {one.value}"
    text, look = f"{one.name} {one.value}/{one.most}", _LOOKS.get(one.name, _PLAIN)
    if not (pips := min(one.most, look.pips)):
        return text
    filled = math.ceil(max(0, one.value) * pips / one.most)
    if one.value < one.most:  # Anything short of full looks it.
        filled = min(filled, pips - 1)
    return f"{text} {look.full * filled}{look.empty * (pips - filled)}"


def gauges(many: Iterable[Gauge]) -> str:
    return dotted(map(gauge, many))


def maximums(many: Iterable[Gauge]) -> str:
    """The few numbers that say how tough a foe is."""
    named = ((_LOOKS.get(each.name, _PLAIN).maximum, each) for each in many)
    return ", ".join(f"{name} {each.most or each.value}" for name, each in named if name)
