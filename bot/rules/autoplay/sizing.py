"""The fight as one creature's player sees it: who is nearly down, who is dangerous, who is beset.

A hero's numbers are on the tracker. Of any other opponent it reads only its role, look, place and
conditions, its revealed pick, and what the table has seen it deal, take and shrug off.
"""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from bot.rules.autoplay import habits
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import ADVANTAGE, HITS, POINT, VIGOR, Blow
from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.targeting import bound_target, friends, opponents
from bot.rules.state.creature import IMMUNE, Creature
from bot.rules.state.effect import ALL
from bot.rules.state.orders import LEADER, RANDOM, WEAKEST

# Beside an ordinary creature, until it has been seen to fight.
_THREAT = {"minion": 0.7, "leader": 1.3}
_LEADER_TOUGHNESS = 1.2
_FIRST_IMPRESSION = 10  # The rounds of fighting that it takes to outweigh that.
_CASTING = 1.3
_HELPLESS, _ASLEEP = 0.6, 0.1  # A blow would wake the one, and can wait for the other.
_LEANS = {"advantage": 1 + ADVANTAGE, "disadvantage": 1 - ADVANTAGE, None: 1}
_NEAR = 1.25
_LEAST = 0.35  # What harm is worth to the last in line.
_CROWD = 3  # The GM's side sets so many on one hero before it looks for another.
_MOST_ROUNDS = 4  # That anything is planned for.


class Sized(NamedTuple):
    """An opponent, as guessed."""

    who: Creature
    left: float  # The harm that would bring it down.
    threat: float  # In ordinary attacks a round.
    exposure: float  # How often it is hit, beside an ordinary creature.
    weight: float  # What harm to it is worth, from 1 for the foe to bring down first.
    is_ordered: bool  # It comes before any other that is in reach.


class Sizing:
    """With `only`, that is the one foe whom it may aim at."""

    def __init__(self, scene: Scene, who: Creature, only: Creature | None = None) -> None:
        self.scene, self.who = scene, who
        scene.work(10 + 4 * (len(who.abilities) + len(who.items)) + len(who.effects))
        self.judgement = JUDGEMENTS[scene.game.key]
        self.orders = scene.orders_of(who)
        self.usual = self.judgement.usual_harm(who)
        self.hit = self.usual / HITS
        self.is_placed = positions.in_play(scene, who)
        self.foes = [only] if only else opponents(scene, who)

    @cached_property
    def standing(self) -> list[Creature]:
        """Its side, itself included."""
        return [each for each in friends(self.scene, self.who) if each.life == "up"]

    @cached_property
    def sized(self) -> dict[int, Sized]:
        """By id, the most wanted first. A foe is wanted for its threat, over what it has left."""
        scene, who, hit = self.scene, self.who, self.hit
        scene.work(len(self.foes) // 2)
        field = scene.fight.battlefield
        engaged = field.engaged.get(who.id, ()) if field else ()
        found, beset, focus = [], self._beset, self.judgement.FOCUS
        for foe in self.foes:
            left, threat, exposure = self._left(foe), self._threat(foe), self._exposure(foe)
            want = threat * exposure / (left if left > hit else hit)
            if not who.in_party and (foe.id in engaged or who.id in foe.fight.targets):
                want *= _NEAR
            crowd = beset.count(foe.id)
            want *= 1 + focus * min(crowd, 2) if who.in_party or crowd < _CROWD else 0.01 / crowd
            if foe.effects and scene.helpless(foe):
                wakes = any(each.ending and each.ending.on_damage for each in foe.effects)
                want, threat = want * (_ASLEEP if wakes else _HELPLESS), 0
            found.append((want, foe, left, threat, exposure))
        found.sort(key=itemgetter(0), reverse=True)
        most = found[0][0] if found else 0
        ordered = self._ordered({foe.id: left for _, foe, left, _, _ in found})
        return {
            foe.id: Sized(
                foe,
                left,
                threat,
                exposure,
                _LEAST + (1 - _LEAST) * (want / most),
                foe.id in ordered,
            )
            for want, foe, left, threat, exposure in found
        }

    @cached_property
    def _fallen(self) -> dict[str | None, int]:
        """What it took to bring down each kind of foe."""
        side = self.scene.side(not self.who.in_party)
        return {e.group: e.fight.seen_taken for e in side if e.life == "defeated" and e.group}

    def _exposure(self, foe: Creature) -> float:
        usual, lean = self.judgement.usual_ac(self.who), 1.0
        ac = habits.of(self.scene, foe).ac if foe.is_hero else max(usual, foe.fight.seen_missed + 2)
        for effect in bearing.shown(self.scene.game.vocabulary, foe) if foe.effects else ():
            ac += effect.modifiers.get("ac", 0)
            lean *= _LEANS[effect.edges.get("attackers")]
        return max(0.3, min(1 / HITS, lean * (1 + POINT * (usual - ac))))

    def _left(self, foe: Creature) -> float:
        if foe.is_hero:
            return self.judgement.left(foe)
        if foe.role == "minion":
            return 0.9 * self.hit
        whole = self._fallen.get(foe.group) or self.judgement.usual_toughness(self.who)
        look = self.scene.game.summary.health(self.scene, foe)
        share, multiple = self.judgement.LOOKS.get(look, (1, 0))
        if foe.role == "leader":
            whole *= _LEADER_TOUGHNESS
        # Of two who look alike, the one who has taken more is likely the nearer to falling.
        taken = foe.fight.seen_taken
        return max(share * whole / (1 + 0.1 * taken / whole), multiple * taken)

    def _threat(self, foe: Creature) -> float:
        first = _THREAT.get(foe.role, 1) * _FIRST_IMPRESSION
        seen = foe.fight.seen_dealt / self.usual
        threat = (first + seen) / (_FIRST_IMPRESSION + max(0, self.scene.fight.round - 1))
        pick = foe.fight.pick
        casts = foe.fight.seen_casting or (pick and pick.shown and pick.tier)
        return threat * _CASTING if casts else threat

    def _ordered(self, left: dict[int, float]) -> Sequence[int]:
        order, foes = self.orders.target, self.foes
        if bound := bound_target(self.scene, self.who):
            return [bound.id]
        if not order or len(foes) < 2:
            return ()
        if order == RANDOM:
            return [foes[self.scene.die(len(foes)) - 1].id]
        if order == WEAKEST:
            return [min(left, key=left.__getitem__)]
        if order == LEADER:
            return [each.id for each in foes if each.role == "leader"]
        return [each.id for each in foes if order in (each.name, each.group)]

    @cached_property
    def horizon(self) -> float:
        """The rounds for which the fight can be expected to go on."""
        left = sum(each.left for each in self.sized.values())
        return min(_MOST_ROUNDS, 0.5 + left / (self.usual * max(1, len(self.standing))))

    def pressure(self, friend: Creature) -> float:
        """The attacks that it can expect in a round."""
        at_it = sum([friend.id in foe.fight.targets for foe in self.foes])
        return (at_it + len(self.foes) / max(1, len(self.standing))) / 2

    def gap(self, zone: str) -> int:
        """In zones, from there to the nearest foe."""
        apart = positions.layout_of(self.scene).apart[zone]
        return min([apart[each] for each in self.held], default=0)

    @cached_property
    def held(self) -> set[str]:
        """The zones that its foes are in."""
        places = positions.places(self.scene)
        return {places[each.id] for each in self.foes if each.id in places}

    def is_idle(self, friend: Creature) -> bool:
        """Whether it is too far off to strike anyone on its next turn."""
        if not self.is_placed or self.gap(positions.zone_of(self.scene, friend)) < 2:
            return False
        return habits.of(self.scene, friend).span.melee

    def through(self, foe: Creature, blow: Blow) -> float:
        """How much of it would get past the defences that the table knows of."""
        total, stopped = 0.0, foe.fight.stopped
        for amount, kind in blow.harm:
            if kind == VIGOR:
                total += amount * self._has_vigor(foe)
            elif stopped or foe.effects:
                total += _past_defences(foe, amount, kind)
            else:
                total += amount
        return total

    def _has_vigor(self, foe: Creature) -> float:
        """The chance that a Mystic Attack helps. Vigor comes back, unless a friend follows up."""
        if foe.role == "minion":
            return 1
        pick, look = foe.fight.pick, self.scene.game.summary.health(self.scene, foe)
        has_braced = bool(pick and pick.shown and pick.name == "Brace")
        return (1 if look == "unhurt" else has_braced / 2) * (1 if foe.id in self._beset else 0.1)

    @cached_property
    def _beset(self) -> list[int]:
        """Each foe that a friend attacked on its latest turn."""
        return [foe for e in self.standing if e is not self.who for foe in e.fight.targets]

    def harm(self, foe: Sized, blows: Sequence[Blow]) -> float:
        """What they are worth on it. To finish it is worth a whole hit, however little is left."""
        left, share = foe.left, 0.0
        for blow in blows:
            dealt = self.through(foe.who, blow)
            share += blow.chance * (dealt / left if dealt < left else 1)
        return share * foe.weight * (left if left > self.hit else self.hit)


def _past_defences(foe: Creature, amount: float, kind: str) -> float:
    """A good roll or a crit gets something past all but an immunity."""
    stopped: float = foe.fight.stopped.get(kind, 0)
    for effect in foe.effects:
        for how, against, points in effect.defences:
            if against == ALL or against in kind.split("/"):
                by_half = amount / (-2 if how == "vulnerable" else 2)
                stopped += IMMUNE if how == "immune" else points or by_half
    return 0 if stopped >= IMMUNE / 2 else max(amount - stopped, amount / 10)
