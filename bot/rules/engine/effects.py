"""Conditions and other effects: how they begin, and when they end."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from bot.rules.engine.game import Scene
from bot.rules.engine.reports import report
from bot.rules.state.combat import InitiativeSlot, standing_of
from bot.rules.state.creature import Creature, Effect
from bot.rules.state.facts import EffectEnded
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.durations import ROUND_SECONDS, duration
from bot.text.names import choose
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import counted, quote

_TOP = [limits.NUMBER]
_AMOUNT = r"[+-]? ?[0-9]{1,9}|\b(?:(?:dis)?adv(?:antage)?|dis)\b"


def begin(
    scene: Scene,
    creature: Creature,
    effect: Effect,
    rounds: int | None = None,
    *,
    costs_turns: bool = False,
) -> Effect:
    """Put an effect on a creature. It does not stack with itself: the longer stay stands."""
    effect = effect.model_copy(deep=True)
    combat = scene.combat
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
        rerolled = scene.game.order.is_rerolled(scene)
        if costs_turns and rerolled:
            # In a new order each round, only the victim's own turns measure what it loses.
            effect.turns = rounds
        else:
            effect.rounds = rounds
            if combat and combat.round and not rerolled:
                effect.at = list(combat.current.rank if combat.current else _TOP)
    if old := creature.effect(effect.name):
        creature.effects.remove(old)
        if _length(old) > _length(effect):
            effect.rounds, effect.turns, effect.at = old.rounds, old.turns, old.at
    if len(creature.effects) >= 2 * limits.ENTRIES:
        raise Refusal(f"{creature.name} has too many conditions. Remove one first.")
    creature.effects.append(effect)
    return effect


def _length(effect: Effect) -> int:
    left = effect.turns if effect.rounds is None else effect.rounds
    return limits.NUMBER if left is None else left


def stance(scene: Scene, creature: Creature, effect: Effect) -> None:
    """An effect that the fight's end takes with it."""
    begin(scene, creature, effect).fleeting = True


@contextmanager
def as_faced(scene: Scene, actor: Creature, targets: Sequence[Creature]) -> Iterator[None]:
    """A hidden turn is played late, but against the stances that were up when it opened."""
    slot = scene.slot_of(actor)
    lapsed = [
        (target, stance)
        for target in targets
        for stance in (slot.faced.get(target.id, []) if slot else [])
        if target.up and not target.effect(stance.name) and target is not actor
    ]
    for target, stance in lapsed:
        target.effects.append(stance)
    yield
    for target, stance in lapsed:
        target.effects = [effect for effect in target.effects if effect is not stance]


def expire(scene: Scene, creature: Creature, over: Callable[[Effect], bool]) -> None:
    for effect in [effect for effect in creature.effects if over(effect)]:
        creature.effects.remove(effect)
        if (pick := creature.fight.pick) and effect.fleeting and pick.name == effect.name:
            pick.state = "ended"
        if not effect.fleeting and not creature.gone:
            report(scene, creature, EffectEnded(name=effect.name, expired=True))


def end(scene: Scene, creature: Creature, name: str) -> None:
    """Take an effect off before its time, if the creature has it."""
    if effect := creature.effect(name):
        creature.drop(name)
        report(scene, creature, EffectEnded(name=effect.name))


def round_opens(scene: Scene) -> None:
    for creature in scene.creatures:
        for effect in creature.effects:
            if effect.rounds:
                effect.rounds -= 1


def round_ends(scene: Scene) -> None:
    for creature in scene.creatures:
        expire(scene, creature, lambda effect: effect.rounds == 0 or effect.until == "round")


def turn_opens(scene: Scene, slot: InitiativeSlot) -> None:
    def reached(effect: Effect) -> bool:
        here = standing_of(slot.rank[: len(effect.at)])
        return effect.rounds == 0 and bool(effect.at) and here <= standing_of(effect.at)

    # A hidden turn ends nobody else's effect early, which would give it away.
    for creature in scene.each(slot.members) if scene.is_hidden(slot) else scene.creatures:
        expire(scene, creature, reached)
    for member in scene.each(slot.members):
        expire(scene, member, lambda effect: effect.until == "turn")
        for effect in member.effects:
            if effect.turns:
                effect.turns -= 1


def turn_ends(scene: Scene, slot: InitiativeSlot) -> None:
    for member in scene.each(slot.members):
        expire(scene, member, lambda effect: effect.turns == 0)


def fight_ends(scene: Scene, creature: Creature) -> None:
    expire(scene, creature, lambda effect: effect.fleeting or _length(effect) == 0)
    for effect in creature.effects:
        effect.at = []


def time_passes(scene: Scene, creature: Creature, rounds: int) -> None:
    for effect in creature.effects:
        if effect.rounds is not None:
            effect.rounds = max(0, effect.rounds - rounds)
        if effect.turns is not None:
            effect.turns = max(0, effect.turns - rounds)
    expire(scene, creature, lambda effect: _length(effect) == 0)


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    """Amounts with what they modify, whichever of the two is written first."""
    amount = ""
    for part in filter(None, map(str.strip, re.split(r"[,;]|\band\b", text))):
        pieces = [piece.strip(" :=") for piece in re.split(f"({_AMOUNT})", part)]
        amounts, names = pieces[1::2], pieces[::2]
        if not amounts and amount:  # +2 attack and damage
            amounts = [amount]
        elif amounts and bool(names[0]) != bool(names[-1]):
            names = names[:-1] if names[0] else names[1:]
        if len(amounts) != len(names) or not all(names):
            raise Refusal(
                f"A modifier is an amount and what it applies to, unlike {quote(part)}. "
                "Try +2 attack, -1 ac, or disadvantage on saves."
            )
        for amount, name in zip(amounts, names, strict=True):
            yield amount.strip(), re.sub("^(to|on) ", "", name)


def custom(name: str, modifiers: str, targets: Mapping[str, str]) -> Effect:
    """An effect from text such as `+2 attack, -1 ac` or `advantage on saves`."""
    effect = Effect(name=name)
    for amount, what in _pairs(plain(modifiers)):
        key = choose(what, targets, "thing to modify")
        if key in effect.modifiers or key in effect.edges:
            raise Refusal(f"{key} is modified twice. Give it once.")
        if amount[0] not in "ad":
            number = int(amount.replace(" ", ""))
            effect.modifiers[key] = within(number, -limits.BONUS, limits.BONUS, "A modifier")
        elif key.endswith(("attack", "check", "save")):
            effect.edges[key] = "advantage" if amount[0] == "a" else "disadvantage"
        else:
            raise Refusal("Advantage and disadvantage can apply to attack, check or save.")
    return effect


def numbers(effect: Effect) -> str:
    """Its modifiers, as they would be typed."""
    parts = [f"{value:+} {key}" for key, value in effect.modifiers.items()]
    return ", ".join(parts + [f"{edge} on {key}" for key, edge in effect.edges.items()])


def describe(effect: Effect, *, in_full: bool = False) -> str:
    notes = [numbers(effect)] if in_full else []
    if effect.rounds is not None:
        whole_minutes = effect.rounds > 20 and effect.rounds % 10 == 0
        span = duration(effect.rounds * ROUND_SECONDS) if whole_minutes else ""
        notes.append(span or (counted(effect.rounds, "round") if effect.rounds else "ending"))
    elif effect.turns and not effect.fleeting:
        notes.append(counted(effect.turns, "turn"))
    return effect.name + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")
