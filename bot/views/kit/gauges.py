"""A creature's resources, as numbers with a row of pips."""

import math
from collections.abc import Iterable, Sequence

import data
from bot.rules.state.events import Gauge
from bot.rules.state.model import Model
from bot.views.kit.markup import dotted, packed


class Look(Model):
    full: str = ""
    empty: str = ""
    pips: int = 0
    maximum: str = ""
    brief: str = ""
    if_any: bool = False


class Looks(Model):
    looks: dict[str, Look]
    health: dict[str, tuple[str, str]]


_TABLE = data.load("gauges", Looks)
_LOOKS = _TABLE.looks
_PLAIN = Look()
UNHURT = next(iter(_TABLE.health))


def health_icon(health: str, *, in_party: bool) -> str:
    hero, foe = _TABLE.health.get(health, ("🤍", "⚪"))
    return hero if in_party else foe


def _figure(one: Gauge) -> str:
    return f"{one.name} {one.value}" if one.most is None else f"{one.name} {one.value}/{one.most}"


def _pips(one: Gauge) -> str:
    look = _LOOKS.get(one.name, _PLAIN)
    if not one.most or not (pips := min(one.most, look.pips)):
        return ""
    filled = min(pips, math.ceil(max(0, one.value) * pips / one.most))
    if one.value < one.most:  # Anything short of full looks it.
        filled = min(filled, pips - 1)
    return look.full * filled + look.empty * (pips - filled)


def gauge(one: Gauge) -> str:
    return f"{_figure(one)} {_pips(one)}".rstrip()


def gauges(many: Iterable[Gauge]) -> str:
    return dotted(map(gauge, many))


def gauge_rows(many: Iterable[Gauge]) -> list[str]:
    return packed(map(gauge, many))


def figures(many: Iterable[Gauge]) -> str:
    """With no pips."""
    return dotted(map(_figure, many))


def _is_pips_alone(one: Gauge) -> bool:
    """Pips stand for the number only while there is one for each point."""
    look = _LOOKS.get(one.name, _PLAIN)
    return look.brief == "{pips}" and 0 < (one.most or 0) <= look.pips


def briefly(many: Sequence[Gauge]) -> list[str]:
    """Cells for the tracker. Those that are pips alone share the first."""
    cells = [" ".join(_pips(one) for one in many if _is_pips_alone(one))]
    for one in many:
        look = _LOOKS.get(one.name, _PLAIN)
        if _is_pips_alone(one) or (look.if_any and not one.value):
            continue
        if look.brief in ("", "{pips}"):
            cells.append(_figure(one))
        else:
            cells.append(look.brief.format(pips=_pips(one), value=one.value, most=one.most))
    return list(filter(None, cells))


def legend(many: Iterable[Gauge]) -> str:
    """What the pips with no name beside them are."""
    names = dict.fromkeys(one.name for one in many if _is_pips_alone(one))
    return dotted(f"{_LOOKS[name].full} {name}" for name in names)


def maximums(many: Iterable[Gauge]) -> str:
    """The few numbers that say how tough a foe is."""
    named = ((_LOOKS.get(each.name, _PLAIN).maximum, each) for each in many)
    return ", ".join(f"{name} {each.most or each.value}" for name, each in named if name)
