"""A battlefield as a picture that reads on a phone. `map.typ` has its look."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files
from itertools import combinations, permutations

Row = tuple[str, ...]
_TRIED = 60  # The best arrangements that are kept at each step.
_STACKED = 4  # So many zones may have a row each, before the picture is too tall.


@dataclass
class Token:
    mark: str  # In ASCII, so that no two look alike whichever fonts the host has.
    name: str
    party: bool
    down: bool
    acting: bool
    hidden: bool
    against: list[str]  # Marks, where it is engaged with only some of its melee.


@dataclass
class Zone:
    name: str
    traits: list[str]
    neighbours: list[str]
    melees: list[tuple[list[Token], list[Token]]]  # The party's side, and the foes'.
    others: list[Token]


@dataclass
class Plan:
    title: str
    zones: list[Zone]
    key: list[tuple[str, str]]  # Marks and names, where there are too many to label each token.
    legend: list[str]


def arranged(links: Mapping[str, Sequence[str]]) -> list[Row]:
    """The zones in rows of one or two, with as many as can be beside their neighbours."""
    rank = {name: at for at, name in enumerate(links)}
    row_cost = 0.5 if len(links) > _STACKED else -0.1

    def longer(cost: float, rows: list[Row]) -> Iterator[tuple[float, list[Row]]]:
        placed = [name for row in rows for name in row]
        left, last = [name for name in links if name not in placed], rows[-1] if rows else ()
        for row in (*permutations(left, 1), *permutations(left, 2)):
            unjoined = sum(end not in row and end in left for name in last for end in links[name])
            crossing = zip(last, row[::-1], strict=True) if len(last) == len(row) == 2 else ()
            slanted = sum(one in links[other] for one, other in crossing)
            disorder = sum(abs(rank[name] - at) for at, name in enumerate(row, len(placed)))
            yield cost + 10 * unjoined + 0.4 * slanted + row_cost + disorder / 100, [*rows, row]

    by_count: list[list[tuple[float, list[Row]]]] = [[(0, [])], *([] for _ in links)]
    for found in by_count[:-1]:
        for start in sorted(found)[:_TRIED]:
            for cost, rows in longer(*start):
                by_count[sum(map(len, rows))].append((cost, rows))
    return min(by_count[-1])[1]


def drawn(plan: Plan) -> bytes:
    """A PNG. Neighbours that could not be put side by side name each other."""
    import typst  # Here, so that only a worker pays its memory.

    zones = {zone.name: zone for zone in plan.zones}
    rows = arranged({zone.name: zone.neighbours for zone in plan.zones})
    level = {name: at for at, row in enumerate(rows) for name in row}
    roads = [
        (one, other)
        for one, other in combinations(level, 2)
        if other in zones[one].neighbours and level[other] - level[one] < 2
    ]

    def card(name: str) -> dict[str, object]:
        far = [
            f"joins {end}" for end in zones[name].neighbours if abs(level[name] - level[end]) > 1
        ]
        return asdict(zones[name]) | {"notes": zones[name].traits + far}

    given = asdict(plan) | {"rows": [list(map(card, row)) for row in rows], "roads": roads}
    source = files(__package__).joinpath("map.typ").read_bytes()
    picture = typst.compile(source, format="png", ppi=180, sys_inputs={"plan": json.dumps(given)})
    assert isinstance(picture, bytes)
    return picture
