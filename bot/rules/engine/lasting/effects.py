"""Putting conditions and other effects on, and taking them off. `expiry` says when time does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.engine.lasting import describing
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend, Effect, Until, in_force
from bot.rules.state.facts import EffectAdded, EffectEnded
from bot.text import limits
from bot.text.numbers import within
from bot.text.refusal import Refusal

# What an effect can modify in every game, under each name for it.
MODIFIABLE = {name: name for name in ("attack", "ac", "check", "save", "damage", "initiative")}
MODIFIABLE |= {"attacks": "attack", "hit": "attack", "checks": "check", "saves": "save"}
MODIFIABLE |= {"speed": "speed"}
TOP_OF_THE_ROUND = [limits.NUMBER]  # A rank above any in the order.
_ENDINGS_APART = 3  # More effects than these that end together are one fact.
_UNTIL: dict[Until | None, int] = {
    "attack": 0,
    "turn": 0,
    "turn's end": 1,
    "round": 0,
    "check": limits.ROUNDS + 1,
    "fight": limits.ROUNDS + 2,
    "rest": limits.ROUNDS + 3,
    None: limits.ROUNDS + 4,
}


def begin(
    scene: Scene,
    creature: Creature,
    effect: Effect,
    rounds: int | None = None,
    *,
    costs_turns: bool = False,
) -> Effect:
    """Put an effect of its own on a creature, and give the one of its kind that now matters most.

    It does not stack with itself: the stronger holds while it lasts, and then the longer.
    With `rounds`, an effect that is until "round" lasts whole rounds, and this is the first.
    """
    if effect.until == "turn's end":
        effect.until, effect.turns = None, 1
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
        _set_length(scene, effect, rounds, costs_turns)
    return _add(creature, effect)


def _add(creature: Creature, effect: Effect) -> Effect:
    for old in [each for each in creature.effects if each.key == effect.key]:
        effect.name = old.name
        if effect.strength >= old.strength and _outlasts(effect, old):
            creature.effects.remove(old)
        elif _outlasts(old, effect) and _covers(old, effect):
            return old
    # A stance or a guard is never refused, since it comes in the midst of another's action.
    is_brief = effect.stance or effect.until == "attack"
    if len(creature.effects) >= limits.EFFECTS + is_brief * limits.STANCES:
        raise Refusal(f"{creature.name} has too many conditions. Remove one first.")
    creature.effects.append(effect)
    return effect


def _set_length(scene: Scene, effect: Effect, rounds: int, costs_turns: bool) -> None:
    combat, rerolled = scene.combat, scene.game.order.is_rerolled(scene)
    if whole_rounds := effect.until == "round":
        effect.until = None
    # In a new order each round, only the victim's own turns measure what it loses.
    if effect.ongoing or (costs_turns and rerolled):
        effect.turns = rounds
        return
    effect.rounds = rounds
    if not combat or not combat.round:
        return
    if whole_rounds or not rerolled:
        effect.at = list(
            combat.current.rank if combat.current and not whole_rounds else TOP_OF_THE_ROUND
        )


def _outlasts(one: Effect, other: Effect) -> bool:
    """Whether it is sure to. A save or a lapse that ends one need not end the other."""
    return rounds_left(one) >= rounds_left(other) and one.ending in (None, other.ending)


def _covers(old: Effect, new: Effect) -> bool:
    return old.strength > new.strength or describing.numbers(old) == describing.numbers(new)


def rounds_left(effect: Effect) -> int:
    """In rounds. One that waits for a moment outlasts any that is timed, unless that is at hand."""
    left = effect.turns if effect.rounds is None else effect.rounds
    return _UNTIL[effect.until] if left is None else left


def stance(scene: Scene, creature: Creature, condition: str, **how: Any) -> None:
    """Give it one of the game's conditions without a word, for this fight at most."""
    _add(creature, scene.game.vocabulary.table[condition].given(stance=True, **how))


@contextmanager
def with_lapsed_stances(
    scene: Scene, actor: Creature, targets: Sequence[Creature]
) -> Iterator[None]:
    """A hidden turn is played late, but against the stances that were up when it opened."""
    slot = scene.slot_of(actor)
    lapsed = [
        (target, stance)
        for target in targets
        for stance in (slot.faced.get(target.id, []) if slot else [])
        if target.up and not target.condition(stance.condition) and target is not actor
    ]
    for target, stance in lapsed:
        target.effects.append(stance)
    yield
    for target, stance in lapsed:
        target.effects = [effect for effect in target.effects if effect is not stance]


def expire(scene: Scene, creature: Creature, over: Callable[[Effect], bool]) -> None:
    if not creature.effects or not (ended := list(filter(over, creature.effects))):
        return
    creature.effects = [effect for effect in creature.effects if not over(effect)]
    if (pick := creature.fight.pick) and any(e.stance and e.name == pick.name for e in ended):
        pick.state = "ended"
    if creature.gone:
        return
    if not scene.unwatched:
        _tell_ended(scene, creature, ended)
    _leave_behind(scene, creature, ended)


def expire_these(scene: Scene, creature: Creature, ended: Sequence[Effect]) -> None:
    if ended:
        expire(scene, creature, lambda effect: any(effect is each for each in ended))


def _tell_ended(scene: Scene, creature: Creature, ended: Sequence[Effect]) -> None:
    names = {effect.key: effect.name for effect in ended if not effect.stance}
    for beneath in in_force([each for each in creature.effects if each.key in names]):
        del names[beneath.key]
        report(scene, creature, EffectAdded(effect=beneath.model_copy()))
    told = list(names.values())
    for name, *others in [told] if len(told) > _ENDINGS_APART else [[each] for each in told]:
        report(scene, creature, EffectEnded(name=name, others=others, expired=True))


def end(scene: Scene, creature: Creature, effect: Effect | None) -> None:
    """Take an effect off before its time, if there is one."""
    if effect:
        creature.drop(effect)
        report(scene, creature, EffectEnded(name=effect.name))
        _leave_behind(scene, creature, [effect])


def let_go(scene: Scene, who: Creature, mark: Effect) -> None:
    """Take off the mark of its concentration, and end all that this kept up."""
    assert mark.ending
    who.drop(mark)
    scene.tell("lets_go", who, name=mark.ending.cause)
    _release(scene, who, mark.ending.cause)


def _leave_behind(scene: Scene, creature: Creature, ended: Sequence[Effect]) -> None:
    # One use may leave several effects, which end at different moments.
    left = [each.ending for each in creature.effects]
    endings = (each.ending for each in ended if each.ending and each.ending not in left)
    following = {each.then: each.then_rounds for each in endings if each.then}
    for condition, rounds in following.items():
        if len(creature.effects) < limits.EFFECTS:
            afflict(scene, creature, condition, rounds or None)
    for effect in ended:
        if "holds temporary hp" in effect.traits:
            scene.game.abilities.cure(scene, creature, "temporary hp")
        if "concentrating" in effect.traits and effect.ending:
            _release(scene, creature, effect.ending.cause)


def _release(scene: Scene, holder: Creature, cause: str) -> None:
    """End all that it kept up by concentrating on that."""

    def was_held(effect: Effect) -> bool:
        ending = effect.ending
        return bool(ending and (ending.held_by, ending.cause) == (holder.id, cause))

    for creature in scene.creatures:
        expire(scene, creature, was_held)


def afflict(scene: Scene, who: Creature, condition: str, rounds: int | None, **how: Any) -> None:
    """Give it one of the game's own conditions, by its id. `how` has other fields of the effect."""
    if who.gone:
        scene.tell("beyond_conditions", who, life=who.life)
        return
    table = scene.game.vocabulary.table
    row = table[condition]
    if row.worsens_to and (who.condition(condition) or who.condition(row.worsens_to)):
        row = table[row.worsens_to]
    effect = row.given(**{field: value for field, value in how.items() if value})
    if row.ending and effect.ending:
        effect.ending = effect.ending.model_copy(update={"on_damage": row.ending.on_damage})
    held = begin(scene, who, effect, rounds, costs_turns=row.cannot_act)
    if not scene.unwatched:
        added = EffectAdded(effect=held.model_copy(), condition=True, meaning=row.meaning)
        report(scene, who, added)
    if row.cannot_act:
        scene.game.abilities.incapacitate(scene, who, row.name.lower())


def stack(creature: Creature, effect: Effect, most: int) -> None:
    """Give a new effect the numbers of as many uses as it then holds, and take the old one off."""
    old = next((each for each in creature.effects if each.key == effect.key), None)
    times = effect.stacked = min(most, 1 + (max(1, old.stacked) if old else 0))
    creature.drop(old)

    def more(number: int) -> int:
        return max(-limits.BONUS, min(number * times, limits.BONUS))

    def dice(addend: Addend) -> Addend:
        return Addend(more(addend.number), addend.sides)

    effect.modifiers = {key: more(value) for key, value in effect.modifiers.items()}
    effect.dice = {key: dice(die) for key, die in effect.dice.items()}
    effect.ongoing = [e._replace(amount=tuple(map(dice, e.amount))) for e in effect.ongoing]
    effect.situational = [
        e.model_copy(update={"by": e.by and dice(e.by)}) for e in effect.situational
    ]
