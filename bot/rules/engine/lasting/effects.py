"""Conditions and other effects: how they begin, and when they end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bot.rules.abilities.phrases import UNTIL_WORDS
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.state.combat import InitiativeSlot, standing_of
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect, Ongoing, Until, formula, in_force
from bot.rules.state.facts import EffectAdded, EffectEnded
from bot.text import limits
from bot.text.durations import ROUND_SECONDS, duration
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import counted

# What an effect can modify in every game, under each name for it.
MODIFIABLE = {name: name for name in ("attack", "ac", "check", "save", "damage", "initiative")}
MODIFIABLE |= {"attacks": "attack", "hit": "attack", "checks": "check", "saves": "save"}
MODIFIABLE |= {"speed": "speed"}
_TOP = [limits.NUMBER]
_ENDINGS_APART = 3  # More effects than these that end together are one fact.
_UNTIL: dict[Until | None, int] = {
    "attack": 0,
    "turn": 0,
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
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
        _set_length(scene, effect, rounds, costs_turns)
    return _add(creature, effect)


def _add(creature: Creature, effect: Effect) -> Effect:
    for old in [each for each in creature.effects if each.key == effect.key]:
        effect.name = old.name
        if effect.strength >= old.strength and rounds_left(effect) >= rounds_left(old):
            creature.effects.remove(old)
        elif rounds_left(old) >= rounds_left(effect) and _covers(old, effect):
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
        effect.at = list(combat.current.rank if combat.current and not whole_rounds else _TOP)


def _covers(old: Effect, new: Effect) -> bool:
    return old.strength > new.strength or numbers(old) == numbers(new)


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
    if creature.gone or scene.unwatched:
        return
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


def round_opens(scene: Scene) -> None:
    for creature in scene.creatures:
        for effect in creature.effects:
            if effect.rounds:
                effect.rounds -= 1


def round_ends(scene: Scene) -> None:
    for creature in scene.creatures:
        expire(scene, creature, _ends_with_the_round)


def _ends_with_the_round(effect: Effect) -> bool:
    """One that began as a round opened has had its last whole round when 1 is left."""
    return effect.until == "round" or effect.rounds in ((0, 1) if effect.at == _TOP else (0,))


def turn_opens(scene: Scene, slot: InitiativeSlot) -> None:
    def reached(effect: Effect) -> bool:
        if effect.rounds != 0 or not effect.at:
            return False
        return standing_of(slot.rank[: len(effect.at)]) <= standing_of(effect.at)

    members = scene.each(slot.members)
    # A hidden turn ends nobody else's effect early, which would give it away.
    for creature in members if members[0].hidden else scene.creatures:
        for effect in creature.effects:
            if effect.rounds == 0:
                expire(scene, creature, reached)
                break
    for member in members:
        if member.effects:
            expire(scene, member, lambda effect: effect.until == "turn")
        for effect in member.effects:
            if effect.turns:
                effect.turns -= 1


def turn_ends(scene: Scene, slot: InitiativeSlot) -> None:
    for member in scene.each(slot.members):
        expire(scene, member, lambda effect: effect.turns == 0)


def fight_ends(scene: Scene, creature: Creature) -> None:
    expire(scene, creature, lambda e: e.stance or e.until == "fight" or rounds_left(e) == 0)
    for effect in creature.effects:
        effect.at = []


def rested(scene: Scene, creature: Creature) -> None:
    """It has had a long rest."""
    table = scene.game.vocabulary.table
    expire(
        scene,
        creature,
        lambda e: bool(e.until) or "ends with rest" in table.get(e.condition, e).traits,
    )


def count_down(scene: Scene, creature: Creature, rounds: int) -> None:
    for effect in creature.effects:
        if effect.rounds is not None:
            effect.rounds = max(0, effect.rounds - rounds)
        if effect.turns is not None:
            effect.turns = max(0, effect.turns - rounds)
    expire(scene, creature, lambda effect: rounds_left(effect) == 0)


def numbers(effect: Effect) -> str:
    """What it does, as it would be typed."""
    parts = [
        f"attackers have {value:+}" if key == "attackers" else f"{value:+} {key}"
        for key, value in effect.modifiers.items()
    ]
    parts += [f"{die.number:+}d{die.sides} {key}" for key, die in effect.dice.items()]
    for key, edge in effect.edges.items():
        parts.append(f"attackers have {edge}" if key == "attackers" else f"{edge} on {key}")
    parts += map(str, effect.defences)
    parts += [f"{_each_round(ongoing)} each round" for ongoing in effect.ongoing]
    if effect.cannot_act:
        parts.append("cannot act")
    return ", ".join(parts)


def _each_round(ongoing: Ongoing) -> str:
    amount, kind, pool, unit = ongoing
    if not pool:
        words = ["takes", formula(amount), kind, unit or "damage"]
    else:
        words = ["heals" if unit else "regains", formula(amount), unit or pool]
    return " ".join(filter(None, words))


def describe(effect: Effect, *, in_full: bool = False, row: Effect | None = None) -> str:
    """`row` is its entry in the game's table, which has the numbers of one of the game's own."""
    notes = [numbers(row or effect), effect.weapon and f"on {effect.weapon}"] if in_full else []
    if effect.rounds is not None:
        whole_minutes = effect.rounds > 20 and effect.rounds % 10 == 0
        span = duration(effect.rounds * ROUND_SECONDS) if whole_minutes else ""
        notes.append(span or (counted(effect.rounds, "round") if effect.rounds else "ending"))
    elif effect.turns and not effect.stance:
        notes.append(counted(effect.turns, "turn"))
    elif in_full and effect.until in UNTIL_WORDS and effect.until:
        notes.append(UNTIL_WORDS[effect.until])
    return effect.name + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")
