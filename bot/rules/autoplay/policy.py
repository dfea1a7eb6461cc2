"""What a creature picks, does on its turn, and answers, when it plays itself.

It chooses among the options that a person would be shown. Each is given a worth by rules of thumb,
and the best is taken.
"""

from collections.abc import Sequence
from typing import Any

from bot.rules.autoplay import bloodcraft, earthblood, king, orders
from bot.rules.autoplay.outlook import HITS, Judgement, Move, Outlook, Plan
from bot.rules.engine import declarations
from bot.rules.engine.choices import Choice
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import friends, opponents
from bot.rules.games.bloodcraft.tables import POWERS
from bot.rules.state.creature import Creature

JUDGEMENTS: dict[str, Judgement[Any]] = {"king": king, "earthblood": earthblood}

# In ordinary attacks.
_RAISING = 4  # Getting a fallen friend back up.
_SAVING = 8  # Keeping one from dying.
_DODGE = 0.01

_HOLDS = 0.85  # The chance that a Declared Maneuver lasts until its owner's turn.
_NOTHING = Plan(0, ())


class Policy:
    def pick(self, scene: Scene, who: Creature) -> str:
        weighing = _Weighing(scene, who)
        usual, to_beat = weighing.judgement.usual_pick(scene, who)
        options = declarations.rules_of(scene).options(scene, who)
        if (ordered := weighing.orders.maneuver) and weighing.can_pick(ordered, options):
            return ordered
        to_beat += weighing.usual if scene.game.attacks.usual_weapon(who) else weighing.usual / 2
        for option in options:
            if option.section == "own" and (outlook := weighing.of_own(option.name)):
                worth = weighing.plan(outlook).worth * _HOLDS
                if worth > to_beat:
                    usual, to_beat = option.name, worth
        return usual

    def move(self, scene: Scene, who: Creature) -> Move | None:
        """Its next move this turn, or None when it has done all that is worth doing."""
        weighing = _Weighing(scene, who)
        best, to_beat = None, 0.0
        for option in scene.game.turns.options(scene, [who]):
            worth, targets = weighing.of_turn_option(option)
            if worth > to_beat:
                best, to_beat = Move(option, targets), worth
        return best

    def answer(self, scene: Scene, choice: Choice) -> str | None:
        """None is the default, which spends nothing and never Overreaches."""
        spend = orders.in_force(scene, scene[choice.owner]).spend is not False
        key = JUDGEMENTS[scene.game.key].answer(scene, choice, spend=spend)
        return key if key and any(key == each.key for each in choice.options(scene)) else None


class _Weighing:
    """One creature's view of one moment."""

    def __init__(self, scene: Scene, who: Creature) -> None:
        self.scene, self.who = scene, who
        self.judgement = JUDGEMENTS[scene.game.key]
        self.orders = orders.in_force(scene, who)
        self.usual = self.judgement.usual_harm(who)
        self._foes: Sequence[Creature] | None = None

    @property
    def foes(self) -> Sequence[Creature]:
        """Those that it may aim at, the most wanted first."""
        if self._foes is None:
            scene, who = self.scene, self.who
            foes = opponents(scene, who)
            self._foes = orders.by_priority(scene, who, self.orders.target, foes)
            if bound := scene.game.attacks.forced_target(scene, who):
                self._foes = [bound, *(foe for foe in self._foes if foe is not bound)]
        return self._foes

    def can_pick(self, name: str, options: Sequence[Any]) -> bool:
        rules = declarations.rules_of(self.scene)
        return rules.FREE_TEXT or any(option.name == name for option in options)

    def of_own(self, name: str) -> Outlook | None:
        if name in POWERS and self.scene.has_bloodcraft:
            return bloodcraft.outlook(self.scene, self.judgement, self.who, name)
        for spell in getattr(self.who, "spells", ()):
            if spell.name == name and spell.effect == "damage":
                return Outlook("foes", harm=spell.amount(spell.tier) * (0.7 if spell.save else 1))
            if spell.name == name and spell.effect == "heal":
                return Outlook("friends", healing=spell.amount(spell.tier))
        return None

    def of_turn_option(self, option: TurnOption) -> Plan:
        if outlook := self.judgement.attack(self.scene, self.who, option):
            return self._attack(option, outlook)
        if option.key == "stabilize":
            return self._stabilize(option.targets)
        if option.key == "dodge":
            return Plan(_DODGE * self.usual if self.foes else 0, ())
        if not (outlook := self.of_own(option.prefix)):
            return _NOTHING
        worth, targets = self.plan(outlook)
        pick = self.who.fight.pick
        if pick and pick.pending and pick.name == option.prefix:
            worth *= 10  # It gave up its Maneuver for this.
        return Plan(worth, targets if option.targets else ())

    def _attack(self, option: TurnOption, outlook: Outlook) -> Plan:
        offered = {each.id for each in option.targets}
        foes = [foe for foe in self.foes if foe.id in offered]
        if outlook.only:
            foes = list(filter(outlook.only, foes))
        if not foes:
            return _NOTHING
        first = foes[0]
        # Several rolls are spread only where the first target may well fall to one.
        frail = first.role == "minion" or self.scene.game.summary.health(first) == "badly wounded"
        return Plan(outlook.harm, foes[: option.most if frail else 1])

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

    def plan(self, outlook: Outlook) -> Plan:
        """Its best targets, and what it would be worth on them."""
        if outlook.price and self.orders.spend is False:
            return _NOTHING
        if outlook.side == "foes":
            candidates = self.foes
        elif outlook.side == "friends":
            candidates = friends(self.scene, self.who)
        else:
            candidates = [self.who]
        worths = [(self._on(each, outlook), each) for each in candidates]
        if outlook.side != "foes":
            worths.sort(key=lambda pair: -pair[0])
        chosen = [pair for pair in worths if pair[0] > 0][: outlook.most]
        if not chosen:
            return _NOTHING
        worth = sum(worth for worth, _ in chosen) * outlook.chance - outlook.price
        return Plan(worth, [each for _, each in chosen])

    def _on(self, target: Creature, outlook: Outlook) -> float:
        if outlook.only and not outlook.only(target):
            return 0
        worth = outlook.harm
        if target.role == "minion":
            worth = min(worth, self.usual / HITS)
        fresh = not (outlook.lasting and target.effect(outlook.lasting))
        if outlook.edge and target.up and fresh and self.foes:
            worth += outlook.edge
        if outlook.healing:
            worth += self._healing(target, outlook.healing)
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
