"""What a creature picks, does on its turn, and answers, when it plays itself.

It chooses among what its player could choose. Each option is given a worth by rules of thumb, and
the best is taken.
"""

from collections.abc import Sequence

from bot.rules.abilities.tree import Usable
from bot.rules.autoplay import ability_outlooks, footwork, habits
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.sizing import Sizing
from bot.rules.autoplay.weighing import Weighing
from bot.rules.engine.battlefield import positions, routes
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.targeting import dying_friends
from bot.rules.engine.fight import declarations
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming, attacks, reactions, turn_menu, using
from bot.rules.engine.resolution.cues import Prompt
from bot.rules.engine.resolution.opportunity import Opportunity
from bot.rules.engine.resolution.reactions import Reaction
from bot.rules.engine.resolution.using import Aiming
from bot.rules.state.creature import Creature
from bot.rules.state.options import UseOptions

_STEP = "Step"
_HOLDS = 0.95  # The chance that a Declared Maneuver lasts until its owner's turn.
_DECLARED = 3  # Beside anything else, since it gave up its Maneuver for that.
# In ordinary attacks.
_STEPPING = 0.4
_IDLE = 0.15  # With nothing better than this to do, it closes in.


class Policy:
    def pick(self, scene: Scene, who: Creature) -> str:
        weighing = Weighing(scene, who)
        if (ordered := weighing.orders.maneuver) and _can_pick(scene, who, ordered):
            return ordered
        judgement, usual = weighing.judgement, weighing.usual
        best, to_beat = judgement.usual_pick(scene, who, weighing.pressure(who))
        may_step = weighing.is_placed and to_beat < _STEPPING * usual
        if may_step and footwork.wants_to_step(weighing) and _can_pick(scene, who, _STEP):
            best, to_beat = _STEP, _STEPPING * usual
        action = None
        for each in judgement.own_picks(scene, who):
            if not (usable := each.usable):
                continue
            if usable.does.timing == "instant" or usable.is_item:
                worth = weighing.of_usable(usable, to_beat).worth
            else:  # A Declared Maneuver takes the action too.
                action = _action_given_up(weighing) if action is None else action
                plan = weighing.of_usable(_at_its_best(scene, who, usable), to_beat + action)
                worth = plan.worth * _HOLDS - action
            if worth > to_beat:
                best, to_beat = each.name, worth
        return best

    def tier(self, scene: Scene, who: Creature, pick: str) -> int | None:
        """At which to declare that pick, if not at its own."""
        named = (uses.of(scene.game, who, each) for each in who.abilities if each.name == pick)
        usable = next(named, None)
        tier = _at_its_best(scene, who, usable).does.tier if usable else None
        return tier if usable and tier != usable.does.tier else None

    def move(self, scene: Scene, who: Creature) -> Move | None:
        """Its next move this turn, or None when it has done all that is worth doing."""
        can_act = _can_act(scene, who)
        if not positions.in_play(scene, who):
            return _best_option(Weighing(scene, who))[0] if can_act else None
        if not (can_act or footwork.is_free(scene, who)):
            return None
        with routes.remembered(scene):
            if flight := turn_menu.flees(scene, who):
                return footwork.as_a_move(scene, who, flight)
            if not can_act:
                return footwork.afterwards(Sizing(scene, who))
            weighing = Weighing(scene, who)
            if footwork.is_far(weighing) and (nearer := footwork.advance(weighing)):
                return nearer
            best, worth = _best_option(weighing)
            if worth < _IDLE * weighing.usual:
                return footwork.advance(weighing) or footwork.closing(weighing) or best
            assert best
            is_thrown = best.option.menu == attacks.OTHER_ATTACKS and best.option.key != "charge"
            return (footwork.advance(weighing) if is_thrown else None) or best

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


def _at_its_best(scene: Scene, who: Creature, usable: Usable) -> Usable:
    tier = JUDGEMENTS[scene.game.key].best_tier(who, usable.does)
    return uses.at_tier(usable, tier)


def _action_given_up(weighing: Weighing) -> float:
    """What it would likely do with its turn, which is yet to come."""
    scene, who = weighing.scene, weighing.who
    blows = [habits.of(scene, who).blow]
    attack = max((weighing.harm(foe, blows) for foe in weighing.sized.values()), default=0)
    tending = weighing.stabilizing(dying_friends(scene, who)).worth
    return max(tending, 0 if weighing.is_idle(who) else attack)


def _can_act(scene: Scene, who: Creature) -> bool:
    game = scene.game
    if who.fight.kept or game.turns.can_attack(who):
        return True
    # Swift and free actions came before the attack.
    has_a_move = who.features and "move" in game.turns.actions_left(who)
    return bool(has_a_move) and any(each.does.timing == "move" for each in uses.own(game, who))


def _best_option(weighing: Weighing) -> tuple[Move | None, float]:
    """What costs it nothing else comes first, and other weapons only if its usual one is poor."""
    scene, who, turns = weighing.scene, weighing.who, weighing.scene.game.turns
    usables = []
    for usable in uses.known(scene, who):
        if usable.does.waits or not scene.game.abilities.fits_turn(who, usable):
            continue
        if not weighing.judgement.comes_besides(who, usable.does.timing):
            usables.append(usable)
        elif found := _best_use(weighing, [usable], (None, 0))[0]:
            return found, weighing.usual
    best = _best_of(weighing, turns.options(scene, [who], abilities=False, others=False), (None, 0))
    if _could_do_better(weighing, *best):
        found_too = turns.options(scene, [who], abilities=False)
        best = _best_of(weighing, [e for e in found_too if e.menu == attacks.OTHER_ATTACKS], best)
    return _best_use(weighing, usables, best)


def _could_do_better(weighing: Weighing, best: Move | None, worth: float) -> bool:
    """With a charge, or with a weapon that reaches further or meets no defence."""
    scene, who = weighing.scene, weighing.who
    if weighing.judgement.has_other_weapons(who):
        is_first = best and best.targets and best.targets[0].id == next(iter(weighing.sized), 0)
        if (weighing.is_placed and not is_first) or any(e.fight.stopped for e in weighing.foes):
            return True
    may_charge = weighing.is_placed and scene.game.movement.moves(who, "charge") > 1
    return may_charge and worth < _IDLE * weighing.usual


def _best_of(
    weighing: Weighing, options: Sequence[TurnOption], so_far: tuple[Move | None, float]
) -> tuple[Move | None, float]:
    best, to_beat = so_far
    for each in options:
        if usable := each.usable:  # It is the Maneuver that it declared.
            worth, targets = weighing.of_usable(usable, picked=True)
            worth, targets = worth * _DECLARED, targets if each.targets else ()
        else:
            worth, targets = weighing.of_turn_option(each, to_beat)
        if worth > to_beat:
            best, to_beat = Move(each, targets), worth
    return best, to_beat


def _best_use(
    weighing: Weighing, usables: Sequence[Usable], so_far: tuple[Move | None, float]
) -> tuple[Move | None, float]:
    scene, who, (best, to_beat) = weighing.scene, weighing.who, so_far
    for usable in usables:
        if usable.stored and uses.is_spent(usable):
            continue
        strongest = _at_its_best(scene, who, usable)
        worth, targets = weighing.of_usable(strongest, to_beat)
        if worth > to_beat and not uses.why_not(scene, who, usable):
            option = _using(usable, strongest.does.tier if strongest is not usable else None)
            best, to_beat = Move(option, targets if aiming.is_aimed(usable) else ()), worth
    return best, to_beat


def _using(usable: Usable, tier: int | None) -> TurnOption:
    def take(scene: Scene, members: Sequence[Creature], targets: Sequence[Creature]) -> None:
        using.use(scene, members[0], usable, targets, UseOptions(tier=tier))

    return TurnOption("", usable.name, take, usable=usable)


def _can_pick(scene: Scene, who: Creature, name: str) -> bool:
    rules = declarations.rules_of(scene)
    return rules.FREE_TEXT or any(each.name == name for each in rules.options(scene, who))


def _next_target(scene: Scene, who: Creature, choice: Aiming) -> str | None:
    usable = choice.usable(scene)
    targets = Weighing(scene, who).of_usable(usable, picked=True).targets if usable else ()
    offered = [each.key for each in choice.options(scene)]
    wanted = (str(each.id) for each in targets if str(each.id) in offered)
    # A further part is paid for, so anyone is better than none.
    return next(wanted, next(iter(offered), None) if choice.part and not choice.at else None)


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
        and not ability_outlooks.outlook(judgement, who, usable)
    )
    return list(dict.fromkeys(names))
