"""What a creature can do off its turn, and the questions that offer it.

A reaction with `when hit` is offered between the roll and its harm, and the attack waits for the
answer. One with no trigger is offered once an attack on its owner is over, and nothing waits.
"""

from collections.abc import Sequence
from typing import Literal

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core import bearing, choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.reports import report
from bot.rules.engine.core.stages import Following, Wait
from bot.rules.engine.lasting import effects, provisos, uses
from bot.rules.engine.resolution import aiming, triggers
from bot.rules.state.choice import StoredChoice
from bot.rules.state.creature import Creature
from bot.rules.state.effect import ALL, Effect
from bot.rules.state.events import Asked, Rolled
from bot.rules.state.facts import Turned
from bot.rules.state.model import Id, Name, many
from bot.rules.state.orders import React
from bot.rules.state.record import AnyEvent, Record
from bot.rules.state.steps import AttackResult, Step, Strike, Use

PASS = "pass"
MOST_OPTIONS = 8
# What a modifier must change, to turn a hit.
_GUARDING = ("ac", "armour", "shield", "natural armour", "dex")


def can_react(scene: Scene, who: Creature) -> bool:
    fight = who.fight
    if fight.reacted or fight.surprised or not scene.under_way(who):
        return False
    # A save that it has yet to settle may well fell it.
    for choice in choices.pending(scene):
        is_open = choice.owner == who.id and choice.holds_up and choice.lasts == "turn"
        if is_open and not choice.pauses:
            return False
    return not scene.helpless(who, reacting=True)


def abilities(scene: Scene, who: Creature, *, when_hit: bool = False) -> list[Usable]:
    """Its own reactions that it can pay for: those with no trigger, or else those for a hit."""
    return [
        usable
        for usable in uses.reactions(scene.game, who)
        if (usable.does.when_hit if when_hit else not usable.does.waits)
        and not uses.why_not(scene, who, usable)
    ]


def _suits(scene: Scene, usable: Usable, who: Creature, attacker: Creature) -> bool:
    """Whether it has anyone to work on."""
    if not provisos.admits(scene, who, usable.does, attacker):
        return False
    if usable.does.area:
        return True
    if usable.does.aim.side == "foe":
        if aiming.minds_distance(scene, who, usable) and not aiming.way_to(
            scene, who, usable, [attacker]
        ):
            return False
        return attacker.up and attacker.in_party != who.in_party
    return not aiming.would_be_wasted(scene, usable, [who])


def _use(scene: Scene, who: Creature, usable: Usable, attacker: Creature) -> Use:
    if usable.does.area and (step := aiming.at_all_near(scene, who, usable)):
        return step
    return uses.step_for(who, usable, [attacker if usable.does.aim.side == "foe" else who])


def standing_answer(scene: Scene, who: Creature) -> React:
    """To a reaction with a trigger. Unless its orders say, only one with a player is asked."""
    return scene.orders_of(who).react or ("ask" if who.is_hero or who.player else "always")


def may_pay_unasked(scene: Scene, who: Creature, usable: Usable) -> bool:
    return scene.orders_of(who).spend is not False or not uses.has_a_price(usable)


def _unasked(scene: Scene, who: Creature, offered: Sequence[Usable]) -> Usable | None:
    """What it takes when nobody is asked: the first that its orders let it pay for."""
    return next((each for each in offered if may_pay_unasked(scene, who, each)), None)


def offer(scene: Scene, strike: Strike) -> Following:
    attacker, who = scene[strike.attacker], scene[strike.target]
    if not uses.triggered(scene.game, who, "struck"):
        return (strike.then("call allies"),)
    for usable, step in triggers.due(scene, who, "struck", attacker, strike):
        by_itself = usable.does.guards and not usable.does.timing and strike.result != "miss"
        if by_itself and helps(scene, strike, usable):
            stages.run(scene, step.then("pay", "take effect"))
            meet_the_guard(scene, strike)
    standing = standing_answer(scene, who)
    if strike.result == "miss" or standing == "never" or not can_react(scene, who):
        return (strike.then("call allies"),)
    offered = [
        usable
        for usable in abilities(scene, who, when_hit=True)
        if triggers.fits(scene, who, usable, attacker, strike)
        and (not usable.does.guards or helps(scene, strike, usable))
        and (usable.does.aim.side == "self" or _suits(scene, usable, who, attacker))
    ]
    offered.sort(key=lambda usable: not usable.does.guards)
    if standing == "always" or not offered:
        return _answered(scene, strike, _unasked(scene, who, offered))
    names = [usable.name for usable in offered[:MOST_OPTIONS]]
    question = Reaction(kind="reaction", owner=who.id, names=names, strike=strike)
    question.ask(scene, attacker)
    return Wait(question.id)


def helps(scene: Scene, strike: Strike, guard: Usable) -> bool:
    """Whether it would turn the hit or lessen its harm. Other kinds of guard are taken to help."""
    does, attacker, who = guard.does, scene[strike.attacker], scene[strike.target]
    boons = [each for each in does.outcomes if tree.is_boon(each)]
    against_a_hit = (
        isinstance(each, tree.Defend) or (isinstance(each, tree.Modify) and each.what in _GUARDING)
        for each in boons
    )
    if not boons or not all(against_a_hit):
        return not aiming.would_be_wasted(scene, guard, [who])
    before = _threat(scene, strike, attacker, who)
    who.effects.append(bearing.given_by(scene.game.vocabulary, Effect(name=guard.name), does))
    after = _threat(scene, strike, attacker, who)
    who.effects.pop()
    return after != before


def _threat(scene: Scene, strike: Strike, attacker: Creature, who: Creature) -> object:
    """What the roll comes to against it now, and how much of its harm would get through."""
    result, rules = _result_now(scene, strike, attacker, who), scene.game.attacks
    carried = triggers.riders(scene, attacker, strike.options)
    carried += [uses.usable_of(scene, strike.ability)] if strike.ability else []
    kinds = {harm.type for each in carried for harm in each.does.every(tree.Harm)}
    defences = {
        each
        for each in bearing.defences(scene.game.vocabulary, who)
        if each.type in kinds or (kinds and each.type == ALL)
    }
    return result, rules.usual_harm(attacker, who, strike.options, result), defences


def _result_now(scene: Scene, strike: Strike, attacker: Creature, who: Creature) -> AttackResult:
    with effects.with_lapsed_stances(scene, attacker, [who]):
        return strike.against(
            scene.game.attacks.plan(scene, attacker, who, strike.options).target or 0
        )


def _answered(scene: Scene, strike: Strike, usable: Usable | None) -> list[Step]:
    """A guard comes before the harm, and any other reaction after it."""
    if usable and usable.does.guards:
        who = scene[strike.target]
        return [uses.step_for(who, usable, [who]), strike.then("meet the guard")]
    strike.reaction = usable.name if usable else ""
    return [strike.then("call allies")]


def meet_the_guard(scene: Scene, strike: Strike) -> Following:
    attacker, who = scene.get(strike.attacker), scene.get(strike.target)
    if attacker and who and (result := _result_now(scene, strike, attacker, who)) != strike.result:
        strike.result = result
        report(scene, who, Turned(result=result))
    return (strike.then("harm" if strike.allies_called else "call allies"),)


def strike_back(scene: Scene, strike: Strike, who: Creature, attacker: Creature) -> list[Step]:
    """The reaction that was kept until the hit had landed, if its owner is still able."""
    if not strike.reaction or not can_react(scene, who):
        return []
    kept = (each for each in abilities(scene, who, when_hit=True) if each.name == strike.reaction)
    return [_use(scene, who, each, attacker) for each in kept if _suits(scene, each, who, attacker)]


def follow_up(scene: Scene, *, same_round: bool) -> None:
    """After any action: drop the questions that have lost their point, and ask those now due."""
    over = scene.attacking.over
    while scene.combat and (over or scene.combat.paused or any(map(_is_a_reaction, scene.choices))):
        stages.resume_abandoned(scene)
        choices.default_all(scene, lambda e: e.is_moot(scene))
        if not over or not same_round:
            break
        attackers: dict[int, dict[int, None]] = {}
        for target, attacker in over:
            attackers.setdefault(target, {})[attacker] = None
        over.clear()
        for who in scene.each(attackers):
            _offer_afterwards(scene, who, list(attackers[who.id]))
    over.clear()


def _offer_afterwards(scene: Scene, who: Creature, attackers: list[int]) -> None:
    """A foe's are left to the GM, who has React, unless its orders say otherwise."""
    orders = scene.orders_of(who)
    standing = orders.react or ("ask" if who.is_hero or orders.auto or scene.unwatched else "never")
    if standing == "never" or not can_react(scene, who):
        return
    # A guard would come too late for this attack, and would seem to promise otherwise.
    names = [
        usable.name
        for usable in abilities(scene, who)
        if (usable.does.aim.side == "foe" or usable.does.every(tree.Restore))
        and not usable.does.on_hit
    ]
    if not names:
        return
    for earlier in open_for(scene, who):
        if earlier.strike:
            return
        scene.choices.remove(earlier)
        attackers = list(
            dict.fromkeys([*(e for e in earlier.attackers if e not in attackers), *attackers])
        )
        scene.events[:] = [event for event in scene.events if not _asks(event, earlier)]
    question = Reaction(kind="reaction", owner=who.id, names=names[:MOST_OPTIONS])
    question.attackers = attackers[-MOST_OPTIONS:]
    if not (offers := question.offers(scene)):
        return
    if standing == "ask":
        question.ask(scene, scene[attackers[-1]])
    elif usable := _unasked(scene, who, [usable for usable, _ in offers.values()]):
        attacker = next(at for each, at in offers.values() if each is usable)
        stages.run(scene, [_use(scene, who, usable, attacker)])


def _is_a_reaction(choice: StoredChoice) -> bool:
    return isinstance(choice, Reaction)


def _asks(event: AnyEvent, question: Choice) -> bool:
    return isinstance(event, Asked) and event.choice == question.id


def open_for(scene: Scene, who: Creature) -> list["Reaction"]:
    return [e for e in choices.pending(scene) if isinstance(e, Reaction) and e.owner == who.id]


class Reaction(Choice):
    """Whether to react: to a hit that waits on the answer, or to attacks that are over."""

    kind: Literal["reaction"]
    names: list[Name] = many(MOST_OPTIONS)
    strike: Strike | None = None
    attackers: list[Id] = many(MOST_OPTIONS)
    withheld: Record | None = None  # The roll at a foe, which the table is shown with the answer.

    summary = "whether to react"

    @property
    def pauses(self) -> bool:
        return self.strike is not None

    @property
    def lasts(self) -> choices.Lasts:
        return "turn" if self.strike else "round"

    def is_moot(self, scene: Scene) -> bool:
        return not self.offers(scene)

    def offers(self, scene: Scene) -> dict[str, tuple[Usable, Creature]]:
        """Each reaction that is still possible, with the attacker, under its key."""
        who = scene[self.owner]
        attackers = scene.each([self.strike.attacker] if self.strike else self.attackers)
        if not can_react(scene, who):
            return {}
        found = {}
        for usable in abilities(scene, who, when_hit=self.pauses):
            at_a_foe = usable.does.aim.side == "foe"
            for attacker in attackers if at_a_foe else attackers[:1]:
                suits = (self.pauses and not at_a_foe) or _suits(scene, usable, who, attacker)
                if usable.name in self.names and suits:
                    found[f"{self.names.index(usable.name)}.{attacker.id}"] = usable, attacker
        return dict(sorted(found.items(), key=lambda pair: pair[0][0])[:MOST_OPTIONS])

    def options(self, scene: Scene) -> list[Option]:
        found = []
        for key, (usable, attacker) in self.offers(scene).items():
            way = "→" if usable.does.aim.side == "foe" else "against"
            found.append(Option(key, f"{usable.name} {way} {attacker.name}"))
        return [*found, Option(PASS, "Pass")]

    def ask(self, scene: Scene, attacker: Creature) -> None:
        who = scene[self.owner]
        if not self.strike:
            choices.ask(scene, self)  # Its buttons stand under the attack, and need no words.
            return
        if not who.is_hero and not scene.unwatched:
            self._withhold_roll(scene, attacker, who)
        choices.ask(scene, self, who, " can react to the hit by ", attacker, ", before it lands.")

    def _withhold_roll(self, scene: Scene, attacker: Creature, who: Creature) -> None:
        """A hit with no harm after it would tell the table that this foe has a reaction."""
        rolls = [
            at for at, e in enumerate(scene.events) if isinstance(e, Rolled) and e.target == who.id
        ]
        public = [at for at in rolls if scene.events[at].audience == "table"]
        held = [e for e in scene.events[public[-1] :] if e.audience == "table"] if public else []
        self.withheld = Record(events=[event.model_copy() for event in held])
        for event in held:
            event.audience = "gm"
        scene.tell("awaits_gm", attacker, who)

    def answer(self, scene: Scene, key: str | None) -> None:
        who, offers = scene[self.owner], self.offers(scene)
        usable, attacker = offers.get(key or "", (None, None))
        if not self.strike:
            # To strike back is to take any hit that waits, with no guard against it.
            for hit in open_for(scene, who) if usable else ():
                choices.close(scene, hit, PASS)
                usable, attacker = self.offers(scene).get(key or "", (None, None))
            if usable and attacker:
                stages.run(scene, [_use(scene, who, usable, attacker)])
            elif key:
                scene.tell("lets_pass", who, to="table" if who.is_hero else "screen")
            return
        if key is None and not who.is_hero:  # Or to end the turn quickly would get past its guard.
            usable = _unasked(scene, who, [each for each, _ in offers.values()])
        if self.withheld and (striker := scene.get(self.strike.attacker)):
            scene.note_names(striker, who)
            for event in self.withheld.events:
                scene.emit(event)
        stages.resume(scene, self.id, _answered(scene, self.strike, usable))
