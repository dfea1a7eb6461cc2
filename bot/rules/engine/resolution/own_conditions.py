"""A condition of the table's own, from the phrases that were typed for it."""

import re

from bot.rules.abilities import matching, reading, scaling, tree
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.engine.core.game import Scene
from bot.rules.engine.resolution import impacts
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.impact import Impact
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.names import exact
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote


def give(scene: Scene, who: Creature, name: str, modifiers: str, rounds: int | None) -> None:
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
    effect = _read(scene, who, name, modifiers) if modifiers else Effect(name=name)
    if who.gone:
        scene.tell("beyond_conditions", who, life=who.life)
    impacts.land_on(scene, [who], Impact(name=name, effect=effect, rounds=rounds))


def _read(scene: Scene, who: Creature, name: str, modifiers: str) -> Effect:
    words = scene.game.vocabulary
    modifiers = ", ".join(_signed(words, part) for part in re.split("[,;]", plain(modifiers)))
    try:
        if any(
            isinstance(e, tree.Trigger)
            for e in matching.parts(words, modifiers.partition(",")[0]) or ()
        ):
            modifiers = f"grants: {modifiers}"
        does = scaling.for_user(reading.read(words, f"self, {modifiers}", lasting=True), who)
    except Refusal as refusal:  # A modifier has no note.
        raise Refusal(str(refusal).removesuffix(reading.NOTE_ADVICE)) from None
    effect = impacts.lasting(scene, who, name, does)
    bare = tree.Mechanics(words.usual_timing, does.aim, does.outcomes, duration=does.duration)
    all_last = all(map(tree.lasts, does.outcomes)) and not (
        does.every(tree.Afflict) or does.summons
    )
    if not effect or not all_last or does != bare:
        raise Refusal(f"A modifier is something that lasts, unlike {quote(modifiers)}.")
    if does.duration != tree.Duration():
        raise Refusal("Put how long it lasts in rounds, and not in modifier.")
    effect.source = None
    return effect


def _signed(words: Vocabulary, phrase: str) -> str:
    """Here a number with no sign can only be a bonus, as in `2 attack` or `ac 1`."""
    is_bonus = exact(re.sub(r"(?<![\w+-])\d+\b", "", phrase, count=1), words.modifiable)
    return re.sub(r"\d+", r"+\g<0>", phrase, count=1) if is_bonus else phrase.strip()
