"""A roll is planned first and made second, so that `/odds` reads the very same plan."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.engine.scene import Part, Scene
from bot.rules.state.creature import Creature, Effect
from bot.rules.state.events import Rolled, Term
from bot.rules.state.model import Edge


class Mod(NamedTuple):
    """A number to add, or with `sides` so many dice. `own` ones are a foe's secret."""

    label: str
    value: int
    sides: int = 0
    own: bool = True


def circumstance(label: str, value: int) -> Mod:
    """A modifier that the whole table can see coming."""
    return Mod(label, value, own=False)


def from_effects(effects: Iterable[Effect], *keys: str) -> list[Mod]:
    return [
        circumstance(effect.name, sum(effect.modifiers.get(key, 0) for key in keys))
        for effect in effects
    ]


def edges_from(effects: Iterable[Effect], *keys: str) -> list[tuple[str, Edge | None]]:
    return [(effect.name, effect.edges.get(key)) for effect in effects for key in keys]


def net_edge(reasons: Iterable[tuple[str, Edge | None]]) -> tuple[Edge | None, list[str]]:
    """Advantage and disadvantage cancel, and neither stacks. Also says why."""
    why: dict[Edge, list[str]] = {}
    for reason, edge in reasons:
        if edge:
            why.setdefault(edge, []).extend(filter(None, [reason]))
    notes = [edge + (f" ({', '.join(names)})" if names else "") for edge, names in why.items()]
    if len(why) == 2:
        return None, [" and ".join(notes) + " cancel"]
    return next(iter(why), None), notes


@dataclass
class Test:
    """d20 + modifiers against a target. With `naturals`, a 20 always passes and a 1 never does."""

    name: str
    mods: list[Mod]
    target: int | None = None
    edges: list[tuple[str, Edge | None]] = field(default_factory=list)
    naturals: bool = False
    against: str = "DC"
    target_is_secret: bool = False
    crit_from: int | None = None
    confirm: bool = False
    notes: list[str] = field(default_factory=list)

    def passes(self, natural: int, total: int) -> bool | None:
        if self.naturals and natural in (1, 20):
            return natural == 20
        return None if self.target is None else total >= self.target


@dataclass
class Pool:
    """So many d6, each a success from `lowest` up. A 1 on any `risks` die ruins it."""

    name: str
    sources: list[Mod]
    lowest: int
    need: int
    risks: list[Mod] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return max(1, sum(source.value for source in self.sources))


@dataclass
class Sum:
    """Rolled terms, each with whether it is the roller's own number."""

    terms: list[tuple[Term, bool]]

    @property
    def total(self) -> int:
        return sum(term.value for term, _ in self.terms)

    @property
    def natural(self) -> int:
        return self.terms[0][0].value


def roll_mods(scene: Scene, mods: Iterable[Mod]) -> Sum:
    terms = []
    for mod in mods:
        if mod.sides and mod.value:
            faces = scene.dice.roll(abs(mod.value), mod.sides)
            value = sum(faces) if mod.value > 0 else -sum(faces)
            terms.append((Term(mod.label, value, mod.sides, tuple(faces)), mod.own))
        elif mod.value:
            terms.append((Term(mod.label, mod.value), mod.own))
    return Sum(terms)


def roll_test(scene: Scene, test: Test) -> Sum:
    edge, _ = net_edge(test.edges)
    faces = scene.dice.roll(2 if edge else 1, 20)
    natural = min(faces) if edge == "disadvantage" else max(faces)
    return Sum([(Term("", natural, 20, tuple(faces)), True), *roll_mods(scene, test.mods).terms])


def is_screened(scene: Scene, roller: Creature) -> bool:
    """Whether the table is kept from this creature's dice and modifiers."""
    public = scene.audience == "table" and not roller.hidden
    return public and not roller.is_hero and scene.rules.foe_rolls == "totals"


def show(
    scene: Scene,
    roller: Creature | None,
    rolled: Sum,
    *title: Part,
    test: Test | None = None,
    outcome: str = "",
    passed: bool | None = None,
    total: int | None = None,
    notes: Sequence[str] = (),
    style: Literal["plain", "brief"] = "plain",
) -> None:
    """Record a roll. Of a foe's, the table gets the total and the GM the working."""
    against = ""
    if test:
        notes = [*net_edge(test.edges)[1], *test.notes, *notes]
        if test.target is not None and not test.target_is_secret:
            against = f"{test.against} {test.target}"
    full = Rolled(
        kind="rolled",
        terms=[term for term, _ in rolled.terms],
        total=rolled.total if total is None else total,
        against=against,
        outcome=outcome,
        passed=passed,
        notes=list(notes),
        style=style,
    )
    if roller and is_screened(scene, roller):
        visible = [term for term, own in rolled.terms if not own]
        scene.emit(full.model_copy(update={"terms": visible, "masked": True}), *title)
        full.audience, full.style, full.notes, title = "screen", "aside", [], (roller,)
    scene.emit(full, *title)


def make_test(
    scene: Scene,
    roller: Creature,
    test: Test,
    *title: Part,
    style: Literal["plain", "brief"] = "plain",
) -> tuple[bool | None, int]:
    """Roll and record a test. Says whether it passed, and the natural roll."""
    rolled = roll_test(scene, test)
    passed = test.passes(rolled.natural, rolled.total)
    outcome = {True: "Success", False: "Failure", None: ""}[passed]
    if test.naturals:
        outcome += {20: " (natural 20)", 1: " (natural 1, a fumble)"}.get(rolled.natural, "")
    title = title or (roller, f": {test.name}")
    show(scene, roller, rolled, *title, test=test, outcome=outcome, passed=passed, style=style)
    return passed, rolled.natural
