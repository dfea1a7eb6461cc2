"""Rules of thumb for abilities, items, spells and Bloodcraft, from the tree of what each does."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Mechanics, Usable
from bot.rules.autoplay.outlook import AREA, FAILS_SAVE, HALVED, HITS, Judgement, Outlook
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Test
from bot.rules.engine.resolution.impacts import READIED
from bot.rules.games.bloodcraft.tables import BLADE
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend
from bot.rules.state.options import UseOptions
from bot.text import limits

_ROUNDS_LEFT = 3  # For which anything lasting is expected to matter.
_DEED = 0.6  # The chance of a check that is not worked out.

# All in ordinary attacks. The first three are for each round.
_POINT = {"attack": 0.08, "ac": 0.08, "natural armour": 0.08, "crit": 0.08, "save": 0.02}
_POINT |= {
    "armour": 0.05,
    "shield": 0.05,
    "str": 0.06,
    "dex": 0.04,
    tree.EXTRA_ATTACK: 0.9,
    tree.MISS_CHANCE: 0.012,
}
_EDGE = {"attack": 0.3, "attackers": 0.3, "save": 0.08}
_CONDITION = {"stunned": 1.1, "dazed": 1, "nauseated": 1, "confused": 0.7, "blinded": 0.5}
_CONDITION |= {"paralyzed": 1.3, "asleep": 0.8, "invisible": 0.6}
_SUMMONED, _GRANT = 0.7, 0.4
_SAP, _NEGATIVE_LEVEL = 0.1, 0.5  # For each point, and not each round.
_COUNTER = 0.15
_ANY_CONDITION = 0.2
_DEFENCE = 0.1
_FELLING = 5
_COST = {"stamina": 0.04, "vit": 0.05, "fate": 0.1, "vigor": 1.5, "corruption": 3}
_USE = {"round": 0, "fight": 0.01, "rest": 0.15, "day": 0.15}
_ITEM = 0.4


def outlook(judgement: Judgement[Any], usable: Usable) -> Outlook | None:
    """None for one that does nothing that tactics can weigh."""
    return _outlook(judgement, usable.name, usable.does, usable.is_item)


@lru_cache(maxsize=1024)
def _outlook(
    judgement: Judgement[Any], name: str, does: Mechanics, is_item: bool
) -> Outlook | None:
    if does.is_story or not does.timing:
        return None
    if does.gives == BLADE:  # Its tree says only how long it lasts.
        does = replace(does, outcomes=(tree.Modify("damage", Addend(1)),))
    side = does.aim.side
    hostile = side == "foe" or (side == "creature" and does.hostile)
    found = _of_outcomes(judgement, name, does, hostile=hostile)
    amounts = (found.harm, found.attacks, found.healing, found.buffer, found.edge)
    if max(amounts) <= 0 and not found.cures:
        return None
    price = _ITEM if is_item else _USE[does.limit.per] if does.limit else 0
    price += sum(
        (
            judgement.POINT_OF_HARM
            if cost.resource == judgement.HEALED
            else _COST.get(cost.resource, _COUNTER)
        )
        * cost.amount
        for cost in does.costs
    )
    found = found._replace(price=price, chance=_DEED if does.check else 1)
    if does.on_hit:  # Using it readies the next hit.
        return Outlook("self", readies=found, lasting=(name + READIED,), price=price)
    if side == "self":
        return found._replace(side="self")
    most = does.aim.most or (AREA if hostile else limits.COMBATANTS)
    if not (does.aim.most or does.area or does.costs) and side == "creature" and does.tier:
        most = 1  # A spell entered by its options does not say how many it strikes.
    return found._replace(side="foes" if hostile else "friends", most=most)


def _of_outcomes(
    judgement: Judgement[Any], name: str, does: Mechanics, *, hostile: bool
) -> Outlook:
    rounds, lasting = _rounds(does), list[str]()
    harm = ongoing = healing = buffer = edge = 0.0
    attacks = float(does.attack.count if does.attack and not does.attack.touch else 0)
    for outcome in does.outcomes:
        # What hinders a friend, or helps a foe, counts against it.
        sign = 1 if tree.is_hostile(outcome) == hostile else -1
        if tree.lasts(outcome):
            lasting.append(
                outcome.condition if isinstance(outcome, tree.Afflict) else does.called or name
            )
        match outcome:
            case tree.Harm(amount, kind, each_round):
                dealt = (
                    sign
                    * _mean(judgement, does, amount)
                    * (judgement.VITAL if kind == "vital" else 1)
                )
                ongoing += dealt * rounds if each_round else 0
                harm += 0 if each_round else dealt
            case tree.Restore(amount, pool, each_round) if not hostile:
                restored = _mean(judgement, does, amount) * (rounds if each_round else 1)
                healing += restored if pool == judgement.HEALED else 0
                buffer += restored if pool == judgement.BUFFER else 0
            case tree.StrikeAgain(count):
                attacks += count
            case tree.Summon(count):
                attacks += count.mean * rounds * _SUMMONED
            case tree.Sap(amount, score):
                edge += sign * amount.mean * (_NEGATIVE_LEVEL if score == tree.LEVEL else _SAP)
            case tree.Drain(amount, pool):
                edge += (
                    sign * judgement.mean(amount) * (1 if pool == judgement.BUFFER else _COST[pool])
                )
            case tree.Afflict(tree.DYING):
                edge += sign * _FELLING
            case _:
                edge += sign * _each_round(judgement, outcome) * rounds
    hits = HITS * does.attack.count if does.attack else HITS if does.on_hit else 1
    rest = hits * (FAILS_SAVE if does.save else 1)
    result = does.save.result if does.save else "partial"
    harm *= hits * {"partial": 1, "halves": HALVED}.get(result or "", FAILS_SAVE)
    return Outlook(
        "foes",
        harm=harm * (1.25 if does.every(tree.Leech) else 1) + ongoing * rest,
        attacks=attacks,
        healing=healing,
        buffer=buffer,
        edge=edge * rest,
        lasting=() if does.stacks else tuple(lasting),
        cures=() if hostile else tuple(each.condition for each in does.every(tree.Cure)),
    )


def _rounds(does: Mechanics) -> float:
    duration = does.duration
    if does.endings and does.endings != ("concentration",):
        return 1 if "next attack" in does.endings else _ROUNDS_LEFT - 1
    if duration and duration.rounds:
        return min(duration.rounds.mean, _ROUNDS_LEFT)
    return (
        1
        if duration and duration.until in ("attack", "round", "turn", "turn's end")
        else _ROUNDS_LEFT
    )


def _mean(judgement: Judgement[Any], does: Mechanics, amount: tree.Amount) -> float:
    return judgement.mean(amount) * (max(1, does.tier) if amount.per_tier else 1)


def _each_round(judgement: Judgement[Any], outcome: tree.Outcome) -> float:
    match outcome:
        case tree.Modify(when=when) | tree.GiveEdge(when=when) if when:
            return 0
        case tree.Grant():
            return _GRANT
        case tree.Modify(what, by):
            points = abs(by.number) * ((by.sides + 1) / 2 if by.sides else 1)
            return points * (
                HITS * judgement.POINT_OF_HARM if what == "damage" else _POINT.get(what, 0.01)
            )
        case tree.GiveEdge(what):
            return _EDGE.get(what, 0.02)
        case tree.Afflict(condition):
            return _CONDITION.get(condition, _ANY_CONDITION)
        case tree.CannotAct():
            return 1
        case tree.Defend() | tree.GiveTrait(
            "cannot move" | "half speed" | "evasion" | "bound to its source"
        ):
            return _DEFENCE
    return 0


def casting_chance(scene: Scene, who: Creature, usable: Usable) -> float:
    """Of the d20 that some castings start with. It is 0 for one that would take an Overreach."""
    rules, does = scene.game.abilities, usable.does
    resource = scene.game.vocabulary.timings[does.timing].cost
    if not resource:
        return 1
    kept_back = 0 if does.every(tree.Restore) else 1  # An empty pool leaves it Vitally Drained.
    if rules.lacks(scene, who, resource, does.cost(resource) + kept_back):
        return 0
    test = rules.plan(scene, who, usable, UseOptions())
    if not isinstance(test, Test) or test.target is None:
        return 1
    needed = test.target - sum(mod.value for mod in test.mods)
    return min(0.95, max(0.05, (21 - needed) / 20))
