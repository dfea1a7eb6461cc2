"""What each option is worth to one creature at one moment, and on whom."""

from collections.abc import Sequence
from itertools import islice

from bot.rules.abilities.tree import Usable
from bot.rules.autoplay import ability_outlooks, footwork, orders
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import HITS, Outlook, Plan
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.targeting import bound_target, friends, opponents
from bot.rules.engine.fight import declarations
from bot.rules.engine.lasting import provisos, uses
from bot.rules.engine.resolution import aiming, attacks, turn_menu
from bot.rules.engine.resolution.sustaining import mark_of
from bot.rules.state.creature import Creature
from bot.text import limits

# In ordinary attacks.
_RAISING = 4  # Getting a fallen friend back up.
_SAVING = 8  # Keeping one from dying.
_CURING = 1.1
_DODGE = 0.01
_STANDING = 20  # It takes only a move.
_ESCAPING = 0.3

_CHANGING_WEAPON = 0.4  # With anything better than this to do, it keeps its usual one.
_WEAKER = 0.7  # An attack from long range, or at a target behind cover.
_BUFFER = 0.5  # A point of it matters only to one who is then hit.
_NOTHING = Plan(0, ())

Worths = list[tuple[float, Creature]]  # What something is worth on each target.


class Weighing:
    """With `only`, that is the one foe whom it may aim at."""

    def __init__(self, scene: Scene, who: Creature, only: Creature | None = None) -> None:
        self.scene, self.who = scene, who
        scene.work(10 + 4 * (len(who.abilities) + len(who.items)) + len(who.effects))
        self.judgement = JUDGEMENTS[scene.game.key]
        self.orders = scene.orders_of(who)
        self.usual = self.judgement.usual_harm(who)
        self.is_placed = positions.in_play(scene, who)
        self._foes: Sequence[Creature] | None = [only] if only else None

    @property
    def foes(self) -> Sequence[Creature]:
        """Those that it may aim at, the most wanted first."""
        if self._foes is None:
            scene, who = self.scene, self.who
            foes = opponents(scene, who)
            self._foes = orders.by_priority(scene, who, self.orders.target, foes)
            if bound := bound_target(scene, who):
                self._foes = [bound, *(foe for foe in self._foes if foe is not bound)]
        return self._foes

    def of_turn_option(self, option: TurnOption, to_beat: float) -> Plan:
        if usable := option.usable:
            pick = self.who.fight.pick
            picked = bool(pick and pick.pending and pick.name == usable.name)
            worth, targets = self.of_usable(usable, 0 if picked else to_beat, picked=picked)
            # It gave up its Maneuver for what it declared.
            return Plan(worth * 10 if picked else worth, targets if option.targets else ())
        if to_beat > _CHANGING_WEAPON * self.usual and option.menu == attacks.OTHER_ATTACKS:
            return _NOTHING
        if outlook := self.judgement.attack(self.scene, self.who, option):
            return self._attack(option, outlook)
        if option.key == "stabilize":
            near = (
                e for e in option.targets if turn_menu.way_for(self.scene, self.who, option, [e])
            )
            dying = list(near) if self.is_placed else option.targets
            return self._stabilize(dying) if dying else _NOTHING
        if option.key == "stand up":
            return Plan(_STANDING * self.usual, ())
        if option.key.startswith("escape"):  # It is worth less than an attack that can be made.
            return Plan(_ESCAPING * self.usual, option.targets[:1])
        if option.key == "dodge":
            return Plan(_DODGE * self.usual if self.foes else 0, ())
        return _NOTHING

    def _attack(self, option: TurnOption, outlook: Outlook) -> Plan:
        offered = {each.id for each in option.targets}
        foes = [foe for foe in self.foes if foe.id in offered]
        if outlook.only:
            foes = list(filter(outlook.only, foes))
        if self.is_placed:
            return self._attack_in_reach(option, outlook, foes)
        # Rolls that are left when this one falls are kept, for its next move.
        return Plan(outlook.harm, foes[:1]) if foes else _NOTHING

    def _attack_in_reach(self, option: TurnOption, outlook: Outlook, foes: list[Creature]) -> Plan:
        """The most wanted of those whom it costs least to strike."""
        scene, who, best = self.scene, self.who, _NOTHING
        assert option.attack
        span, action = attacks.needs(scene, who, option.attack)
        for foe in foes:
            if not (way := reach.within(scene, who, [foe], span, action)):
                continue
            worth = outlook.harm - footwork.risk(scene, who, way) * self.usual
            if not span.melee:
                given = reach.as_placed(scene, who, foe, option.attack, way.zone)
                worth *= _WEAKER if given.found_far or given.cover_bonus > 2 else 1
            if worth > best.worth:
                best = Plan(worth, [foe])
            if worth == outlook.harm:
                break
        return best

    def _stabilize(self, dying: Sequence[Creature]) -> Plan:
        """It leaves this to a friend who is better at it, and has yet to act this round."""
        scene, patient = self.scene, dying[0]
        chance = self.judgement.stabilizing(scene, self.who, patient)
        waiting = (slot for slot in scene.fight.order if not slot.acted)
        better = [
            friend
            for slot in waiting
            for friend in scene.each(slot.members)
            if friend.in_party
            and declarations.can_declare(scene, friend)
            and self.judgement.stabilizing(scene, friend, patient) > chance
        ]
        if self.foes and len(better) >= len(dying):
            return _NOTHING
        return Plan(max(chance * _SAVING, 2 * _DODGE) * self.usual, [patient])

    def of_usable(self, usable: Usable, to_beat: float = 0, *, picked: bool = False) -> Plan:
        """Its best targets, and what it would be worth on them. A pick's price is agreed."""
        outlook = ability_outlooks.outlook(self.judgement, usable)
        if not outlook:
            return _NOTHING
        if outlook.price and not picked and not self.may_pay(usable):
            return _NOTHING
        if "concentration" in usable.does.endings and mark_of(self.who):
            return _NOTHING
        if outlook.side == "foes":
            foes = self.foes
            if usable.does.proviso and not usable.does.on_hit:
                foes = [e for e in foes if provisos.admits(self.scene, self.who, usable.does, e)]
            worths = [(self._on(each, outlook), each) for each in foes]
        else:
            near = friends(self.scene, self.who) if outlook.side == "friends" else [self.who]
            near = [
                e
                for e in near
                if usable.does.on_hit or provisos.admits(self.scene, self.who, usable.does, e)
            ]
            worths = [(self._on(each, outlook), each) for each in near]
            worths.sort(key=lambda pair: (-pair[0], pair[1] is not self.who))
        self.scene.work(len(worths) // 2)
        price = 0 if picked else outlook.price * self.usual
        if self.is_placed and aiming.is_aimed(usable):
            chosen, risk = self._in_reach(usable, outlook, worths, to_beat + price)
            price += risk * self.usual
        else:
            chosen = [pair for pair in worths if pair[0] > 0][: outlook.most]
        worth = sum(pair[0] for pair in chosen) * outlook.chance
        if worth - price <= to_beat:  # Its casting roll, which is slow to plan, cannot raise it.
            return _NOTHING
        worth *= ability_outlooks.casting_chance(self.scene, self.who, usable)
        return Plan(worth - price, [pair[1] for pair in chosen])

    def _in_reach(
        self, usable: Usable, outlook: Outlook, worths: Worths, to_beat: float
    ) -> tuple[Worths, float]:
        """The best that it can reach together, and the risk of getting there. It spares friends."""
        scene, who, does = self.scene, self.who, usable.does
        at_most = sorted((worth for worth, _ in worths if worth > 0), reverse=True)
        if sum(at_most if does.area else at_most[: outlook.most]) * outlook.chance <= to_beat:
            return [], 0
        span, best, best_risk = aiming.span_of(scene, who, usable), Worths(), 0.0
        # A spell is declared before its caster's turn brings a move.
        is_later = scene.fight.declaring and not uses.timing(scene.game, usable).whole_round
        of_each = {target.id: worth for worth, target in worths}
        for worth, target in worths:
            way = reach.way_to(scene, who, [target], span) if worth > 0 else None
            if not way or way.moves > (is_later or reach.moves_before(scene, who, does.timing)):
                continue
            if does.area:
                caught = aiming.in_its_area(scene, who, usable, target, way)
                is_safe = all((e.in_party == who.in_party) != does.hostile for e in caught)
                found = [(sum(of_each.get(e.id, 0) for e in caught), target)] if is_safe else []
            else:
                near = (
                    (e for e in worths if e[0] > 0 and e[1] is not target)
                    if outlook.most > 1
                    else ()
                )
                found = [(worth, target)]
                for pair in islice(near, limits.ENTRIES):
                    wider = reach.way_to(scene, who, [*(e for _, e in found), pair[1]], span)
                    if wider and wider.moves == way.moves and len(found) < outlook.most:
                        found.append(pair)
            risk = footwork.risk(scene, who, way)
            gain = sum(e for e, _ in found) - sum(e for e, _ in best)
            if found and (not best or gain > (risk - best_risk) * self.usual):
                best, best_risk = found, risk
            if not does.area and not risk:
                break
        return best, best_risk

    def may_pay(self, usable: Usable) -> bool:
        return self.orders.spend is not False and self.judgement.can_afford(self.who, usable.does)

    def _on(self, target: Creature, outlook: Outlook) -> float:
        worth = outlook.harm + outlook.attacks * self.usual
        fresh = not (target.effects and any(map(target.effect, outlook.lasting)))
        if fresh and target.up and self.foes:
            worth += outlook.edge * self.usual
            if readied := outlook.readies:
                worth += readied.harm + readied.edge * self.usual + readied.healing / 2
        if outlook.side == "foes":
            return min(worth, self.usual / HITS) if target.role == "minion" else worth
        if outlook.healing and fresh:
            worth += self._healing(target, outlook.healing)
        if outlook.buffer and target.up and self.foes:
            worth += min(outlook.buffer, self.judgement.room_in_buffer(target)) * _BUFFER
        if outlook.cures and any(map(target.effect, outlook.cures)):
            worth += _CURING * self.usual
        return worth

    def _healing(self, friend: Creature, amount: float) -> float:
        if friend.life == "dying":
            return (_SAVING + _RAISING) * self.usual
        if not self.foes:
            return 0  # What is left can wait for a rest.
        if not friend.up:
            return _RAISING * self.usual
        taken, most = self.judgement.harm_taken(friend)
        return min(amount, taken) * 1.5 * taken / most if 2 * taken >= most else 0
