"""The exact chances of a planned roll."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

from bot.rules.abilities.tree import MISS_CHANCE, Drain, Harm, Restore, Sap, Usable
from bot.rules.abilities.writing import phrase
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, Pool, Test, net_edge
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import countering, impacts, strikes, using
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions, UseOptions
from bot.text.wording import counted

MOST_TARGETS = 6  # In one answer about an ability.
USUAL_ACS = (10, 15, 20)


class Chances(NamedTuple):
    title: str
    mods: list[Mod]
    pool: bool
    notes: list[str]
    lines: dict[str, Fraction]
    # In place of a chance to hit that would give a secret away: one for each of some targets.
    against: Mapping[str, Fraction] | None = None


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
    for extra, label in enumerate(pool.more, 1):
        lines[label] = passing(pool.dice + extra)
    if pool.risks:
        lines["Critical failure"] = 1 - unruined
    return Chances(f"{pool.name}, Tier {pool.need}", pool.sources, True, pool.notes, lines)


class _Added(NamedTuple):
    """The sum of some modifiers: its lowest value, and the ways to make each from there up."""

    lowest: int
    ways: list[int]

    @classmethod
    def of(cls, mods: Iterable[Mod]) -> "_Added":
        lowest, ways = 0, [1]
        for mod in mods:
            lowest += mod.value * mod.sides if mod.sides and mod.value < 0 else mod.value
            for _ in range(abs(mod.value) if mod.sides else 0):
                # A running sum adds a die in one pass, so that even 100d100 is quick.
                below = [0] * mod.sides + list(accumulate(ways + [0] * (mod.sides - 1)))
                ways = [high - low for low, high in zip(below, below[mod.sides :], strict=False)]
        return cls(lowest, ways)

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(self.ways[max(0, total - self.lowest) :]), sum(self.ways))


def _by_natural(test: Test, added: _Added, target: int) -> dict[int, Fraction]:
    """For each natural roll, the chance of rolling it and passing."""
    passing = {}
    for natural, chance in _naturals(test).items():
        if test.naturals and natural in (1, 20):
            passing[natural] = chance if natural == 20 else Fraction()
        else:
            passing[natural] = chance * added.at_least(target - natural)
    return passing


def _naturals(test: Test) -> dict[int, Fraction]:
    edge, _ = net_edge(test.edges)
    tilt = {None: 0, "advantage": 1, "disadvantage": -1}[edge]
    # Of the 400 pairs of d20, the better is n in 2n - 1 of them, and the worse in 41 - 2n.
    return {natural: Fraction(20 + tilt * (2 * natural - 21), 400) for natural in range(1, 21)}


def _pass_and_crit(test: Test, added: _Added, target: int) -> tuple[Fraction, Fraction]:
    passing = _by_natural(test, added, target)
    success = sum(passing.values(), Fraction())
    threat = sum((p for n, p in passing.items() if n >= (test.crit_from or 20)), Fraction())
    return success, threat * success if test.confirm else threat


def of_test(test: Test, title: str = "", *, fumble: str = "Natural 1") -> Chances:
    """With no target, or one that the asker may not know, the chances against a range of them."""
    is_attack, added = test.crit_from is not None, _Added.of(test.mods)
    title, notes = title or test.name, [*net_edge(test.edges)[1], *test.notes]
    lines, against = {}, {}
    if test.target is not None and not test.target_is_secret:
        success, crit = _pass_and_crit(test, added, test.target)
        title = f"{title}, {test.against} {test.target}"
        lines = {"Hit": success, "Critical hit": crit} if is_attack else {"Success": success}
    elif is_attack:
        found = {f"{test.against} {ac}": _pass_and_crit(test, added, ac) for ac in USUAL_ACS}
        against = {target: success for target, (success, _) in found.items()}
        middle = f"{test.against} {USUAL_ACS[1]}"
        lines = {f"Crit at {middle}": found[middle][1]}
    else:
        for dc in range(5, 35, 5):
            lines[f"{test.against} {dc}"] = _pass_and_crit(test, added, dc)[0]
    if test.target_is_secret:
        notes.append(f"the real {test.against} is the GM's secret")
    if not is_attack:
        lines |= {"Natural 20": _naturals(test)[20], fumble: _naturals(test)[1]}
    return Chances(title, [mod for mod in test.mods if mod.value], False, notes, lines, against)


def of(plan: Pool | Test) -> Chances:
    return of_pool(plan) if isinstance(plan, Pool) else of_test(plan)


def of_attack(
    scene: Scene, who: Creature, target: Creature, options: AttackOptions, *, knows_ac: bool
) -> list[Chances]:
    """One for each roll that the attack would make."""
    rolls = scene.game.attacks.count(who, options)
    is_known = knows_ac or target.is_hero or not any(MISS_CHANCE in e.does for e in target.features)
    missed = strikes.miss_chance(scene, who, target, options) if is_known else 0
    found, way, too_far = [], None, ""
    if positions.in_play(scene, who):
        span = scene.game.attacks.span(who, options)
        way = reach.way_to(scene, who, [target], span)
        too_far = (
            "out of reach" if not way else f"after {counted(way.moves, 'move')}" * bool(way.moves)
        )
    for number in range(rolls):
        given = options.model_copy(update={"number": number})
        given = reach.as_placed(scene, who, target, given, way.zone if way else "")
        test = scene.game.attacks.plan(scene, who, target, given)
        test.target_is_secret &= not knows_ac
        if test.target_is_secret:  # So is whether it is immune to critical hits.
            test.crit_from = scene.game.attacks.plan(scene, who, who, given).crit_from
        test.notes += [too_far] if too_far else []
        which = f"attack {number + 1}" if rolls > 1 else "attack"
        found.append(_after_miss_chance(of_test(test, f"{which} on {target.name}"), missed))
    return found


def _after_miss_chance(chances: Chances, percent: int) -> Chances:
    if not percent:
        return chances
    left = Fraction(100 - percent, 100)
    return chances._replace(
        notes=[*chances.notes, f"{percent}% miss chance"],
        lines={label: chance * left for label, chance in chances.lines.items()},
        against={label: chance * left for label, chance in (chances.against or {}).items()},
    )


def _of_contest(own: Test, theirs: Test, title: str) -> Chances:
    """Advantage is left out."""
    against = (mod._replace(value=-mod.value) for mod in (Mod("", 1, 20), *theirs.mods))
    wins = _Added.of([Mod("", 1, 20), *own.mods, *against]).at_least(1)
    notes = ["advantage is left out"] * any(e.edge for e in (*own.edges, *theirs.edges))
    return Chances(title, [mod for mod in own.mods if mod.value], False, notes, {"Wins": wins})


class AbilityChances(NamedTuple):
    rolls: list[Chances]
    averages: dict[str, float]  # Of each amount that is rolled, before saves and defences.
    unknown: list[str]  # The targets whose saves are the GM's secret.


def of_ability(
    scene: Scene,
    who: Creature,
    usable: Usable,
    targets: Sequence[Creature],
    options: UseOptions,
    *,
    knows_foes: bool,
) -> AbilityChances:
    """Each roll that using it would bring: its user's own, then those at and by each target."""
    rules, does = scene.game.abilities, usable.does
    using.check_options(scene, usable, options)
    tier, pick = options.tier, who.fight.pick
    if tier is None and does.tier and pick and pick.shown and pick.pending:
        tier = pick.tier if pick.name == usable.name else None
    usable = uses.at_tier(usable, tier)
    # Bloodcraft's edge is for its own roll.
    edge = None if uses.timing(scene.game, usable).cost else options.edge
    found = AbilityChances([], {}, [])
    if own := rules.plan(scene, who, usable, options):
        found.rolls.append(of(own))
    impact = impacts.unrolled(scene, who, usable)
    for target in targets[:MOST_TARGETS]:
        if does.attack:
            given = uses.attack_options(scene, who, usable, edge)
            found.rolls.extend(of_attack(scene, who, target, given, knows_ac=knows_foes))
        test = countering.resistance_check(scene, target, impact)
        if test and (knows_foes or target.is_hero):
            test.target_is_secret = False
            found.rolls.append(of(test))
        if does.save and does.save.contested and (knows_foes or target.is_hero):
            own_side, theirs = rules.contest(scene, who, target, impact)
            found.rolls.append(_of_contest(own_side, theirs, f"contest with {target.name}"))
        elif impact.save and (knows_foes or target.is_hero):
            save = of(scene.game.checks.plan(scene, target, rules.save_options(scene, impact)))
            passes = {"Saves": save.lines["Success"], "Fails": 1 - save.lines["Success"]}
            found.rolls.append(save._replace(title=f"{target.name}'s {save.title}", lines=passes))
        elif impact.save:
            found.unknown.append(target.name)
    for outcome in does.outcomes:
        if isinstance(outcome, Harm | Restore | Drain | Sap):
            mods = uses.amount(scene, who, usable.does, outcome.amount)
            if any(mod.sides for mod in mods):
                mean = sum(m.value * (m.sides + 1) / 2 if m.sides else m.value for m in mods)
                found.averages[phrase(scene.game.vocabulary, outcome)] = max(1, mean)
    return found
