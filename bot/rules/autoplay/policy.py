"""What a creature picks, does on its turn, and answers, when it plays itself.

It chooses among the options that a person would be shown. Each is given a worth by rules of thumb,
and the best is taken.
"""

import math

from bot.rules.autoplay import ability_outlooks, footwork
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.weighing import Weighing
from bot.rules.engine.battlefield import positions, routes
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import declarations
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import reactions, turn_menu
from bot.rules.engine.resolution.cues import Prompt
from bot.rules.engine.resolution.opportunity import Opportunity
from bot.rules.engine.resolution.reactions import Reaction
from bot.rules.engine.resolution.using import Aiming
from bot.rules.state.creature import Creature

_STEP = "Step"
_HOLDS = 0.85  # The chance that a Declared Maneuver lasts until its owner's turn.


class Policy:
    def pick(self, scene: Scene, who: Creature) -> str:
        weighing = Weighing(scene, who)
        if (ordered := weighing.orders.maneuver) and _can_pick(scene, who, ordered):
            return ordered
        best, to_beat = weighing.judgement.usual_pick(scene, who)
        if (
            weighing.is_placed
            and footwork.wants_to_step(scene, who)
            and _can_pick(scene, who, _STEP)
        ):
            best, to_beat = _STEP, max(to_beat, weighing.usual)
        # A Declared Maneuver takes the action, and an instant one leaves it for an attack.
        attack = weighing.usual if weighing.judgement.is_armed(who) else weighing.usual / 2
        for each in weighing.judgement.own_picks(scene, who):
            if each.usable:
                worth = weighing.of_usable(each.usable).worth
                if each.usable.does.timing != "instant" and not each.usable.is_item:
                    worth = worth * _HOLDS - attack
                if worth > to_beat:
                    best, to_beat = each.name, worth
        return best

    def move(self, scene: Scene, who: Creature) -> Move | None:
        """Its next move this turn, or None when it has done all that is worth doing."""
        if not positions.in_play(scene, who):
            return _best_option(scene, Weighing(scene, who))[0] if _can_act(scene, who) else None
        with routes.remembered(scene):
            if flight := turn_menu.flees(scene, who):
                return footwork.as_a_move(scene, who, flight)
            if not _can_act(scene, who):
                return footwork.afterwards(scene, who)
            weighing = Weighing(scene, who)
            best, worth = _best_option(scene, weighing)
            if worth < footwork.CLOSING * weighing.usual:
                return footwork.closing(scene, who) or best
            return best

    def answer(self, scene: Scene, choice: Choice) -> str | None:
        """None is the default, which spends nothing and never Overreaches."""
        who = scene[choice.owner]
        if isinstance(choice, Aiming):
            key = _next_target(scene, who, choice)
        elif isinstance(choice, Prompt):
            key = choice.by_tactics(scene)
        elif isinstance(choice, Opportunity):
            key = None
        elif isinstance(choice, Reaction):
            key = _reaction(scene, who, choice)
        else:
            spend = scene.orders_of(who).spend is not False
            key = JUDGEMENTS[scene.game.key].answer(scene, choice, spend=spend)
        return key if key and any(key == each.key for each in choice.options(scene)) else None


def _can_act(scene: Scene, who: Creature) -> bool:
    game = scene.game
    if who.fight.kept or game.turns.can_attack(who):
        return True
    # Swift and free actions came before the attack.
    has_a_move = "move" in game.turns.actions_left(who)
    return has_a_move and any(each.does.timing == "move" for each in uses.own(game, who))


def _best_option(scene: Scene, weighing: Weighing) -> tuple[Move | None, float]:
    who, best, to_beat = weighing.who, None, 0.0
    for each in scene.game.turns.options(scene, [who]):
        besides = each.usable and weighing.judgement.comes_besides(who, each.usable.does.timing)
        worth, targets = weighing.of_turn_option(each, 0 if besides else to_beat)
        if besides and worth > 0:
            return Move(each, targets), math.inf
        if worth > to_beat:
            best, to_beat = Move(each, targets), worth
    return best, to_beat


def _can_pick(scene: Scene, who: Creature, name: str) -> bool:
    rules = declarations.rules_of(scene)
    return rules.FREE_TEXT or any(each.name == name for each in rules.options(scene, who))


def _next_target(scene: Scene, who: Creature, choice: Aiming) -> str | None:
    usable = choice.usable(scene)
    targets = Weighing(scene, who).of_usable(usable, picked=True).targets if usable else ()
    if (
        choice.part and not targets and not choice.at
    ):  # It is paid for, so anyone is better than none.
        return next((each.key for each in choice.options(scene)), None)
    return next((str(each.id) for each in targets if each.id not in choice.at), None)


def _reaction(scene: Scene, who: Creature, choice: Reaction) -> str:
    """A guard is offered only where it helps, so any that it may pay for is worth taking."""
    best, to_beat = reactions.PASS, 0.0
    for key, (usable, attacker) in choice.offers(scene).items():
        weighing = Weighing(scene, who, only=attacker)
        if choice.pauses and usable.does.guards:
            if not uses.has_a_price(usable) or weighing.may_pay(usable):
                return key
        elif (worth := weighing.of_usable(usable).worth) > to_beat:
            best, to_beat = key, worth
    return best


def unused(scene: Scene) -> list[str]:
    """The abilities and spells in this fight that tactics cannot weigh, and so never use."""
    judgement = JUDGEMENTS[scene.game.key]
    sheets = [*scene.combatants, *(encounters.sheet_of(scene, e) for e in scene.fight.waves)]
    names = (
        usable.name
        for who in sheets
        for usable in uses.known(scene, who)
        if usable.stored
        and (usable.does.timing or (usable.does.is_story and not usable.does.passive))
        and not (usable.does.waits and (usable.does.guards or not usable.does.when_hit))
        and not ability_outlooks.outlook(judgement, usable)
    )
    return list(dict.fromkeys(names))
