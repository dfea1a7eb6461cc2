"""The exact chances of a planned roll."""

from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from icepool import Die

from bot.rules.engine.game import Scene
from bot.rules.engine.plans import Mod, Pool, Test, net_edge
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions

FATE_DICE = 3


class Chances(NamedTuple):
    title: str
    mods: list[Mod]
    pool: bool
    notes: list[str]
    lines: dict[str, Fraction]


def of_pool(pool: Pool) -> Chances:
    each = Fraction(7 - pool.lowest, 6)
    unruined = prod(
        (Fraction(risk.sides - 1, risk.sides) for risk in pool.risks), start=Fraction(1)
    )

    def passing(dice: int) -> Fraction:
        short = sum(
            comb(dice, n) * each**n * (1 - each) ** (dice - n)
            for n in range(min(pool.need, dice + 1))
        )
        return (1 - Fraction(short)) * unruined

    lines = {"Success": passing(pool.dice)}
    for extra in range(1, FATE_DICE + 1):
        lines[f"With {extra} Fate {'die' if extra == 1 else 'dice'}"] = passing(pool.dice + extra)
    if pool.risks:
        lines["Critical failure"] = 1 - unruined
    return Chances(f"{pool.name}, Tier {pool.need}", pool.sources, True, pool.notes, lines)


def _by_natural(test: Test, target: int) -> dict[int, Fraction]:
    """For each natural roll, the chance of rolling it and passing."""
    added = Die([0])
    for mod in test.mods:
        sign = 1 if mod.value > 0 else -1
        added += sign * (abs(mod.value) @ Die(range(1, mod.sides + 1))) if mod.sides else mod.value
    passing = {}
    for natural, chance in _naturals(test).items():
        if test.naturals and natural in (1, 20):
            passing[natural] = chance * (natural == 20)
        else:
            passing[natural] = chance * added.probability(">=", target - natural)
    return passing


def _naturals(test: Test) -> dict[int, Fraction]:
    edge, _ = net_edge(test.edges)
    tilt = {None: 0, "advantage": 1, "disadvantage": -1}[edge]
    # Of the 400 pairs of d20, the better is n in 2n - 1 of them, and the worse in 41 - 2n.
    return {natural: Fraction(20 + tilt * (2 * natural - 21), 400) for natural in range(1, 21)}


def _pass_and_crit(test: Test, target: int) -> tuple[Fraction, Fraction]:
    passing = _by_natural(test, target)
    success = sum(passing.values(), Fraction())
    threat = sum((p for n, p in passing.items() if n >= (test.crit_from or 20)), Fraction())
    return success, threat * success if test.confirm else threat


def of_test(test: Test, title: str = "", *, fumble: str = "Natural 1") -> Chances:
    """With no target, or one that the asker may not know, the chances against a range of them."""
    attack = test.crit_from is not None
    notes = [*net_edge(test.edges)[1], *test.notes]
    lines = {}
    if test.target is None or test.target_is_secret:
        notes += ["the real AC is the GM's secret"] * test.target_is_secret
        for target in range(10, 22, 2) if attack else range(5, 35, 5):
            success, crit = _pass_and_crit(test, target)
            lines[f"{'Hit ' * attack}{test.against} {target}"] = success
            if attack:
                lines[f"Crit {test.against} {target}"] = crit
    else:
        success, crit = _pass_and_crit(test, test.target)
        title = f"{title or test.name}, {test.against} {test.target}"
        lines = {"Hit": success, "Critical hit": crit} if attack else {"Success": success}
    if not attack:
        lines |= {"Natural 20": _naturals(test)[20], fumble: _naturals(test)[1]}
    return Chances(title or test.name, [mod for mod in test.mods if mod.value], False, notes, lines)


def of(plan: Pool | Test) -> Chances:
    return of_pool(plan) if isinstance(plan, Pool) else of_test(plan)


def of_attack(
    scene: Scene, who: Creature, target: Creature, options: AttackOptions, *, knows_ac: bool
) -> list[Chances]:
    """One for each roll that the attack would make."""
    rolls = scene.game.attacks.count(who, options)
    found = []
    for number in range(rolls):
        test = scene.game.attacks.plan(
            scene, who, target, options.model_copy(update={"number": number})
        )
        test.target_is_secret &= not knows_ac
        found.append(of_test(test, f"attack {f'{number + 1} ' * (rolls > 1)}on {target.name}"))
    return found
