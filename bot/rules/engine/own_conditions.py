"""A condition of the table's own, from the modifiers that were typed for it."""

import re
from collections.abc import Iterator, Mapping

from bot.rules.abilities import reading, tree
from bot.rules.engine import effects, impacts
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.impact import Impact
from bot.text import limits
from bot.text.cleaning import plain
from bot.text.names import choose
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import quote

_AMOUNT = r"[+-]? ?[0-9]{1,9}|\b(?:(?:dis)?adv(?:antage)?|dis)\b"
# These are read as an ability's are. A plain modifier may be shortened, as in `+2 att`.
_PHRASE = (
    r"(?<![a-z])d[0-9]|resist|immun|vulnerab|attackers|healing|\b(?:act|each|every|until)\b"
    r"|(?<![-+0-9])[0-9]+ ?(?:rounds?|turns?|mins?|minutes?|hours?)\b"
)


def give(scene: Scene, who: Creature, name: str, modifiers: str, rounds: int | None) -> None:
    if rounds is not None:
        within(rounds, 1, limits.ROUNDS, "A number of rounds")
    parts = re.split("[,;]", plain(modifiers))
    phrases = [part for part in parts if re.search(_PHRASE, part)]
    effect = _from_phrases(scene, who, name, ",".join(phrases)) if phrases else Effect(name=name)
    modifiable = effects.MODIFIABLE | dict(scene.game.conditions.modifiable(scene))
    add_modifiers(effect, ",".join(part for part in parts if part not in phrases), modifiable)
    impacts.apply(scene, who, Impact(name=name, effect=effect, rounds=rounds), passed=False)


def _from_phrases(scene: Scene, who: Creature, name: str, line: str) -> Effect:
    words = scene.game.abilities.VOCABULARY
    try:
        does = reading.read(words, f"self, {line}")
    except Refusal as refusal:  # A modifier has no note.
        raise Refusal(str(refusal).removesuffix(reading.NOTE_ADVICE)) from None
    effect = impacts.lasting(scene, who, name, does)
    bare = tree.Does(words.usual_timing, does.aim, does.outcomes, duration=does.duration)
    all_last = all(map(tree.lasts, does.outcomes)) and not does.every(tree.Afflict)
    if not effect or not all_last or does != bare:
        raise Refusal(f"A modifier is something that lasts, unlike {quote(line)}.")
    if does.duration != tree.Duration():
        raise Refusal("Put how long it lasts in rounds, and not in modifier.")
    effect.source = None
    return effect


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


def add_modifiers(effect: Effect, text: str, targets: Mapping[str, str]) -> None:
    """From text such as `+2 attack, -1 ac` or `advantage on saves`."""
    for amount, what in _pairs(plain(text)):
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
