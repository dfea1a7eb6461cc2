"""Named rolls, a person's or a campaign's."""

from collections.abc import Mapping

from bot.rules.dice.notation import parse, read_macro_name
from bot.text import limits
from bot.text.cleaning import clean, fold
from bot.text.names import choose_word
from bot.text.refusal import Refusal


def save(macros: dict[str, str], name: str, dice: str) -> str:
    """Add or replace one, and say how it was read."""
    name, rolls = read_macro_name(name), parse(dice)
    for old in [each for each in macros if fold(each) == fold(name)]:
        del macros[old]
    if len(macros) >= limits.MACROS:
        raise Refusal(f"There can be at most {limits.MACROS} macros. Delete one first.")
    macros[name] = clean(dice)
    read = (f"{roll.repeats}x " * (roll.repeats > 1) + str(roll) for roll in rolls)
    return f"{name} = {'; '.join(read)}"


def delete(macros: dict[str, str], name: str) -> str:
    name = choose_word(name, macros, "macro")
    del macros[name]
    return name


def layered(personal: Mapping[str, str], shared: Mapping[str, str]) -> dict[str, str]:
    """A person's own macros are found before the campaign's."""
    return {**personal, **{name: dice for name, dice in shared.items() if name not in personal}}
