"""Rules of thumb for abilities, items, spells and Bloodcraft, from the tree of what each does."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Mechanics, Usable
from bot.rules.autoplay.outlook import ADVANTAGE, AREA, HITS, POINT, Blow, Judgement, Outlook
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution.impacts import READIED
from bot.rules.games.bloodcraft.tables import BLADE
from bot.rules.state.creature import Creature
from bot.rules.state.effect import ALL, Addend
from bot.rules.state.options import UseOptions
from bot.text import limits

_LONG = 5  # Rounds, of whatever outlasts a fight.
_CONTEST = 0.5
_NOW_AND_THEN = 0.4  # How often a bonus against some foes or dangers counts.
_FELLING = ((float(limits.AMOUNT), ""),)

# All in ordinary attacks. These count on each of the target's turns.
_EDGE_POINT = {"attack": POINT, "crit": 0.075, "str": 0.06, "save": 0.02, "speed": 0.002}
_EDGE_POINT |= {tree.EXTRA_ATTACK: 0.9}
_ADVANTAGE = {"attack": ADVANTAGE, "save": 0.06}
CONDITIONS = {"stunned": 1.1, "dazed": 1, "nauseated": 1, "confused": 0.7, "blinded": 0.5}
CONDITIONS |= {"paralyzed": 1.3, "asleep": 0.8, "invisible": 0.6, "frightened": 0.8}
CONDITIONS |= {"sickened": 0.35, "prone": 0.35, "pinned": 0.35, "entangled": 0.3, "grappled": 0.3}
ANY_CONDITION = 0.2
_TRAITS = {"cannot move": 0.15, "half speed": 0.05, "bound to its source": 0.15}
_TRAITS |= {"evasion": 0.05, "pounce": 0.1}
_SUMMONED, _GRANT = 0.7, 0.4
_SAP, _NEGATIVE_LEVEL = 0.04, 0.15
# These count on each attack at the target.
_GUARD_POINT = {"ac": POINT, "natural armour": POINT, "armour": 0.05, "shield": 0.05, "dex": 0.04}
_GUARD_POINT |= {tree.MISS_CHANCE: 0.01}
_ANY_HARM, _ONE_KIND = 0.4, 0.12
# These count once.
_COST = {"stamina": 0.07, "vit": 0.04, "fate": 0.1, "vigor": 1.2, "corruption": 3}
_COUNTER = 0.15
_USE = {"round": 0, "fight": 0.01, "rest": 0.1, "day": 0.1}
_ITEM = 0.4


def outlook(judgement: Judgement[Any], who: Creature, usable: Usable) -> Outlook | None:
    """None for one that does nothing that tactics can weigh."""
    does = usable.does
    fails = judgement.fails_save(who, does) if does.save else 0.5
    return _outlook(judgement, usable.name, does, usable.is_item, judgement.usual_harm(who), fails)


@lru_cache(maxsize=4096)
def _outlook(
    judgement: Judgement[Any], name: str, does: Mechanics, is_item: bool, usual: float, fails: float
) -> Outlook | None:
    if does.is_story:
        return None
    if does.gives == BLADE:  # Its tree says only how long it lasts.
        does = replace(does, outcomes=(tree.Modify("damage", Addend(1)),))
    found, *also = (
        _of_part(judgement, name, replace(part, tier=does.tier), usual, fails)
        for part in (does, *does.also)
    )
    if not any(map(_does_anything, (found, *also))):
        return None
    price = _ITEM if is_item else _USE[does.limit.per] if does.limit else 0
    for cost in does.costs:
        is_harm = cost.resource == judgement.HEALED
        price += cost.amount * (1 / usual if is_harm else _COST.get(cost.resource, _COUNTER))
    if does.on_hit:  # Using it readies the next hit, whoever that lands on.
        harm = sum(e.chance * min(sum(n for n, _ in e.harm), 5 * usual) for e in found.blows)
        lasting = (found.edge + found.guard) * min(found.rounds, 2) + found.at_once
        worth = HITS * (harm / usual + found.lands * lasting + found.healing / usual / 2)
        return Outlook("self", edge=worth, rounds=1, lasting=(name + READIED,), price=price)
    return found._replace(price=price, also=tuple(also))


def _does_anything(part: Outlook) -> bool:
    amounts = part.strikes, part.healing, part.buffer, part.at_once, part.edge, part.guard
    return max(amounts) > 0 or bool(part.blows or part.cures or part.refills)


def _of_part(
    judgement: Judgement[Any], name: str, does: Mechanics, usual: float, fails: float
) -> Outlook:
    side, rounds = does.aim.side, _rounds(does, fails)
    hostile = side == "foe" or (side == "creature" and does.hostile)
    harm, later, refills = list[tuple[float, str]](), list[tuple[float, str]](), []
    healing = buffer = at_once = edge = guard = 0.0
    for outcome in does.outcomes:
        # What hinders a friend, or helps a foe, counts against it.
        sign = 1 if tree.is_hostile(outcome) == hostile else -1
        match outcome:
            case tree.Harm(amount, kind, each_round):
                dealt = _mean(judgement, does, amount) * (judgement.VITAL if kind == "vital" else 1)
                dealt *= min(rounds, 3) if each_round else 1
                (later if each_round else harm).extend([(dealt, kind)] * hostile)
                at_once -= 0 if hostile else dealt / usual
            case tree.Afflict(tree.DYING):
                later += _FELLING * hostile
            case tree.Restore(amount, pool, each_round) if not hostile:
                restored = _mean(judgement, does, amount) * (min(rounds, 3) if each_round else 1)
                healing += restored if pool == judgement.HEALED else 0
                buffer += restored if pool == judgement.BUFFER else 0
                if pool not in (judgement.HEALED, judgement.BUFFER):
                    refills.append((pool, restored * _COST.get(pool, 0)))
            case tree.Drain(amount, pool):
                at_once += sign * judgement.mean(amount) * _COST[pool]
            case tree.StrikeAgain(count):
                at_once += count
            case _:
                on_its_turn, when_attacked = _lasting(outcome, usual)
                edge, guard = edge + sign * on_its_turn, guard + sign * when_attacked
    if does.then:
        at_once += CONDITIONS.get(does.then[0], ANY_CONDITION) * (1 if hostile else -1)
    hits, strikes = 1.0, 0.0
    if attack := does.attack:
        leaning = {"advantage": 0.2, "disadvantage": -0.2, None: 0}[attack.edge]
        hits = min(0.95, max(0.05, HITS + 0.05 * attack.bonus + 0.15 * attack.touch + leaning))
        strikes = 0 if attack.touch else attack.count * hits / HITS
        hits *= attack.count
    fails = 1 if not does.save else _CONTEST if does.save.contested else fails
    result = does.save.result if does.save else None
    blows = [Blow(hits * (1 if result == "partial" else fails), tuple(harm))]
    if result == "halves":
        blows.append(Blow(hits * (1 - fails), tuple((judgement.halved(n), e) for n, e in harm)))
    blows.append(Blow(hits * fails, tuple(later)))
    most = does.aim.most or (AREA if hostile else limits.COMBATANTS)
    if not (does.aim.most or does.area or does.costs) and side == "creature" and does.tier:
        most = 1  # A spell entered by its options does not say how many it strikes.
    ended = {each.condition for each in does.every(tree.Cure)}
    lasting = (
        each.condition if isinstance(each, tree.Afflict) else does.called or name
        for each in does.outcomes
        if tree.lasts(each)
    )
    return Outlook(
        "self" if side == "self" else "foes" if hostile else "friends",
        most,
        tuple(each for each in blows if each.harm),
        strikes,
        min(1, hits) * fails,
        healing,
        buffer,
        tuple(refills),
        cures=() if hostile else tuple(ended - {tree.SPELLS}),
        leeches=bool(does.every(tree.Leech)),
        at_once=at_once,
        edge=edge,
        guard=guard,
        rounds=rounds,
        lasting=() if does.stacks else tuple(lasting),
    )


def _rounds(does: Mechanics, fails: float) -> float:
    duration, endings = does.duration, does.endings
    rounds: float = _LONG
    if duration and duration.rounds:
        rounds = min(duration.rounds.mean, _LONG)
    elif duration and duration.until in ("attack", "round", "turn", "turn's end"):
        rounds = 1
    ends = {"next attack": 1, "until damaged": 2, "save ends": 1 / max(0.2, 1 - fails)}
    return min([rounds, *(ends.get(each, _LONG - 1) for each in endings)])


def _mean(judgement: Judgement[Any], does: Mechanics, amount: tree.Amount) -> float:
    return judgement.mean(amount) * (max(1, does.tier) if amount.per_tier else 1)


def _lasting(outcome: tree.Outcome, usual: float) -> tuple[float, float]:
    """What it is worth on each of its target's turns, and on each attack at its target."""
    match outcome:
        case tree.Modify(when=when) | tree.GiveEdge(when=when) if when:
            pass
        case tree.Modify(what, by, versus=versus):
            points = abs(by.number) * ((by.sides + 1) / 2 if by.sides else 1)
            points *= _NOW_AND_THEN if versus else 1
            edge = HITS / usual if what == "damage" else _EDGE_POINT.get(what.split()[-1], 0)
            return points * _EDGE_POINT.get(what, edge), points * _GUARD_POINT.get(what, 0)
        case tree.GiveEdge(what, versus=versus):
            often = _NOW_AND_THEN if versus else 1
            edge = _ADVANTAGE.get(what.split()[-1], 0)
            return often * edge, often * ADVANTAGE * (what == "attackers")
        case tree.Defend(kind, against):
            return 0, _ANY_HARM if kind == "dr" or against == ALL else _ONE_KIND
        case tree.Afflict(condition):
            return CONDITIONS.get(condition, ANY_CONDITION), 0
        case tree.CannotAct():
            return 1, 0
        case tree.GiveTrait(trait):
            return _TRAITS.get(trait, 0), 0
        case tree.Sap(amount, score):
            return amount.mean * (_NEGATIVE_LEVEL if score == tree.LEVEL else _SAP), 0
        case tree.Summon(count):
            return count.mean * _SUMMONED, 0
        case tree.Grant():
            return _GRANT, 0
    return 0, 0


def casting_chance(scene: Scene, who: Creature, usable: Usable) -> float:
    """Of the roll that some uses start with. It is 0 for one that would take an Overreach."""
    rules, does = scene.game.abilities, usable.does
    timing = uses.timing(scene.game, usable)
    if not timing.cast:
        return 1
    kept_back = 0 if does.every(tree.Restore) else 1  # An empty pool leaves it Vitally Drained.
    if timing.cost and rules.lacks(scene, who, timing.cost, does.cost(timing.cost) + kept_back):
        return 0
    planned = rules.plan(scene, who, usable, UseOptions())
    return planned.chance() if planned else 1
