"""What each option is worth to one creature at one moment, and on whom."""

from collections.abc import Sequence
from typing import Any

from bot.rules.abilities.tree import Usable
from bot.rules.autoplay import ability_outlooks, earthblood, king, orders
from bot.rules.autoplay.outlook import HITS, Judgement, Outlook, Plan
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.targeting import bound_target, friends, opponents
from bot.rules.engine.fight import declarations
from bot.rules.state.creature import Creature

JUDGEMENTS: dict[str, Judgement[Any]] = {"king": king, "earthblood": earthblood}

# In ordinary attacks.
_RAISING = 4  # Getting a fallen friend back up.
_SAVING = 8  # Keeping one from dying.
_CURING = 1.1
_DODGE = 0.01

_BUFFER = 0.5  # A point of it matters only to one who is then hit.
_NOTHING = Plan(0, ())


class Weighing:
    """With `only`, that is the one foe whom it may aim at."""

    def __init__(self, scene: Scene, who: Creature, only: Creature | None = None) -> None:
        self.scene, self.who = scene, who
        scene.work(10 + 4 * (len(who.abilities) + len(who.items)) + len(who.effects))
        self.judgement = JUDGEMENTS[scene.game.key]
        self.orders = scene.orders_of(who)
        self.usual = self.judgement.usual_harm(who)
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
        if outlook := self.judgement.attack(self.scene, self.who, option):
            return self._attack(option, outlook)
        if option.key == "stabilize":
            return self._stabilize(option.targets)
        if option.key == "dodge":
            return Plan(_DODGE * self.usual if self.foes else 0, ())
        return _NOTHING

    def _attack(self, option: TurnOption, outlook: Outlook) -> Plan:
        offered = {each.id for each in option.targets}
        foes = [foe for foe in self.foes if foe.id in offered]
        if outlook.only:
            foes = list(filter(outlook.only, foes))
        # Rolls that are left when this one falls are kept, for its next move.
        return Plan(outlook.harm, foes[:1]) if foes else _NOTHING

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
        if outlook.side == "foes":
            worths = [(self._on(each, outlook), each) for each in self.foes]
        else:
            near = friends(self.scene, self.who) if outlook.side == "friends" else [self.who]
            worths = [(self._on(each, outlook), each) for each in near]
            worths.sort(key=lambda pair: (-pair[0], pair[1] is not self.who))
        self.scene.work(len(worths) // 2)
        chosen = [pair for pair in worths if pair[0] > 0][: outlook.most]
        worth = sum(pair[0] for pair in chosen) * outlook.chance
        price = 0 if picked else outlook.price * self.usual
        if worth - price <= to_beat:  # Its casting roll, which is slow to plan, cannot raise it.
            return _NOTHING
        worth *= ability_outlooks.casting_chance(self.scene, self.who, usable)
        return Plan(worth - price, [pair[1] for pair in chosen])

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
