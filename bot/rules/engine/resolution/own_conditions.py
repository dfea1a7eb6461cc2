"""A condition of the table's own, from the phrases that were typed for it."""

import re
from dataclasses import replace

from bot.rules.abilities import matching, reading, scaling, tree, writing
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

_ENDINGS = ("until damaged", "next attack")  # The others need a user or a save.


def give(scene: Scene, who: Creature, name: str, modifiers: str, rounds: int | None) -> None:
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
    does = scaling.for_user(_read(scene.game.vocabulary, modifiers), who) if modifiers else None
    effect = (does and impacts.lasting(scene, who, name, does)) or Effect(name=name)
    effect.source = None
    if who.gone:
        scene.tell("beyond_conditions", who, life=who.life)
    ending = impacts.unrolled(scene, who, tree.Usable(name, does)).ending if does else None
    impacts.land_on(scene, [who], Impact(name=name, effect=effect, rounds=rounds, ending=ending))


def normalise(words: Vocabulary, modifiers: str) -> str:
    """As a library stores them."""
    does = replace(_read(words, modifiers), timing="", duration=None)
    return writing.write(words, does).removeprefix("self, ")


def _read(words: Vocabulary, modifiers: str) -> tree.Mechanics:
    own, mark, granted = plain(modifiers).partition("grants:")
    try:
        first = matching.parts(words, own.partition(",")[0]) or ()
        if any(isinstance(each, tree.Trigger) for each in first):
            own, mark, granted = "", "grants: ", plain(modifiers)
        modifiers = (
            ", ".join(_signed(words, each) for each in re.split("[,;]", own)) + mark + granted
        )
        does = reading.read(words, f"self, {modifiers}", lasting=True)
        if does.every(tree.StrikeAgain):  # With no duration it would come at once.
            does = reading.read(words, f"self, until removed, {modifiers}", lasting=True)
    except Refusal as refusal:  # A modifier has no note.
        raise Refusal(str(refusal).removesuffix(reading.NOTE_ADVICE)) from None
    bare = tree.Mechanics(words.usual_timing, does.aim, does.outcomes, duration=does.duration)
    bare = replace(bare, endings=tuple(each for each in does.endings if each in _ENDINGS))
    all_last = all(map(tree.lasts, does.outcomes)) and not (
        does.every(tree.Afflict) or does.summons
    )
    if not does.outcomes or not all_last or does != bare:
        raise Refusal(f"A modifier is something that lasts, unlike {quote(modifiers)}.")
    if does.duration != tree.Duration():
        raise Refusal("Put how long it lasts in rounds, and not in modifier.")
    return does


def _signed(words: Vocabulary, phrase: str) -> str:
    """Here a number with no sign can only be a bonus, as in `2 attack` or `ac 1`."""
    is_bonus = exact(re.sub(r"(?<![\w+-])\d+\b", "", phrase, count=1), words.modifiable)
    return re.sub(r"\d+", r"+\g<0>", phrase, count=1) if is_bonus else phrase.strip()
