"""Making a planned roll, and recording it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, Test, edge_of, net_edge
from bot.rules.engine.core.recorder import Part
from bot.rules.state.creature import Creature
from bot.rules.state.events import Rolled, Term
from bot.rules.state.steps import AttackResult

CALLED: dict[AttackResult, str] = {"miss": "Miss", "hit": "Hit", "crit": "Critical hit"}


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
    edge = edge_of(test.edges)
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
    target: Creature | None = None,
    result: AttackResult | None = None,
) -> None:
    """Record a roll. Of a foe's, the table gets the total and the GM the working."""
    if scene.unwatched:
        return
    against, edges = "", test.edges if test else []
    if test:
        notes = [*test.notes, *notes]
        if test.target is not None and not test.target_is_secret:
            against = f"{test.against} {test.target}"
    full = Rolled(
        terms=[term for term, _ in rolled.terms],
        total=rolled.total if total is None else total,
        against=against,
        outcome=outcome,
        passed=passed,
        purpose=test.purpose if test else "",
        label=test.name if test else "",
        target=target.id if target else 0,
        result=result,
        notes=[*net_edge(edges)[1], *notes],
        style=style,
    )
    if roller and is_screened(scene, roller):
        visible = [term for term, own in rolled.terms if not own]
        seen = [*net_edge(each for each in edges if not each.own)[1], *notes]
        masked = full.model_copy(update={"terms": visible, "masked": True, "notes": seen})
        scene.emit(masked, *title, about=[roller])
        full.notes = net_edge(edges)[1] if any(e.own and e.edge for e in edges) else []
        full.audience, full.style, title = "screen", "aside", (roller,)
    scene.emit(full, *title, about=[roller] if roller else [])


def roll_amount(
    scene: Scene, roller: Creature | None, what: str, mods: Sequence[Mod], *, always: bool = False
) -> int:
    """An amount of damage, healing or rounds, which is at least 1. Any dice are shown."""
    rolled = roll_mods(scene, mods)
    amount = max(1, rolled.total)
    if any(mod.sides for mod in mods):
        show(scene, roller, rolled, what, total=amount, style="brief")
    elif always:
        scene.say(f"{what}:", style="aside")
    return amount


def make_test(
    scene: Scene,
    roller: Creature,
    test: Test,
    *title: Part,
    style: Literal["plain", "brief"] = "plain",
) -> tuple[bool | None, Sum]:
    """Roll and record a test. Says whether it passed, and what was rolled."""
    rolled = roll_test(scene, test)
    passed = test.passes(rolled.natural, rolled.total)
    outcome = {True: "Success", False: "Failure", None: ""}[passed]
    if test.naturals:
        outcome += {20: " (natural 20)", 1: " (natural 1, a fumble)"}.get(rolled.natural, "")
    title = title or (roller, f": {test.name}")
    show(scene, roller, rolled, *title, test=test, outcome=outcome, passed=passed, style=style)
    return passed, rolled


def wins_contest(scene: Scene, first: tuple[Creature, Test], second: tuple[Creature, Test]) -> bool:
    """Whether the first rolls higher. A tie changes nothing."""
    totals = []
    for who, test in (first, second):
        rolled = roll_test(scene, test)
        show(scene, who, rolled, who, f": {test.name}", test=test, style="brief")
        totals.append(rolled.total)
    return totals[0] > totals[1]
