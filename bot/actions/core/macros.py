"""Named rolls, a person's or a campaign's."""

from collections.abc import Mapping
from contextlib import suppress

from bot.rules.dice.notation import macros_used, parse, read_macro_name
from bot.text import limits
from bot.text.cleaning import clean, fold, name_key
from bot.text.names import choose_exactly, same_name
from bot.text.refusal import Refusal
from bot.text.wording import listed


def save(
    macros: dict[str, str], name: str, dice: str, shared: Mapping[str, str] | None = None
) -> str:
    """Add or replace one, and say how it was read. It may use the others, and those `shared`."""
    name = read_macro_name(name)
    was = same_name(name, macros)
    others = {each: macros[each] for each in macros if name_key(each) != name_key(name)}
    if len(others) >= limits.MACROS:
        raise Refusal(f"There can be at most {limits.MACROS} macros. Delete one first.")
    saved = others | {name: clean(dice)}
    known = layered(saved, shared or {})
    parse(name, known)  # By its name, so that a circle is told from its start.
    rolls = parse(dice, known)
    macros_used(dice, known)  # As an import of it will.
    macros.clear()
    macros.update(saved)
    read = "; ".join(f"{roll.repeats}x {roll}" if roll.repeats > 1 else str(roll) for roll in rolls)
    return f"{name} = {read}" + (f" (it was {was})" if was and was != saved[name] else "")


def delete(macros: dict[str, str], name: str, shared: Mapping[str, str] | None = None) -> str:
    """Takes the whole name, since a person's own macro cannot be brought back."""
    name = choose_exactly(name, {each: each for each in macros}, "macro")
    users = []
    for other, dice in macros.items():
        with suppress(Refusal):  # It needs the macros of some other campaign.
            mentioned = other != name and fold(name) in fold(dice)
            if mentioned and name in macros_used(dice, layered(macros, shared or {})):
                users.append(other)
    if users:
        raise Refusal(f"{name} is used by {listed(users)}. Change or delete that first.")
    del macros[name]
    return name


def layered(personal: Mapping[str, str], shared: Mapping[str, str]) -> dict[str, str]:
    """A person's own macros hide the campaign's of the same name."""
    own = set(map(name_key, personal))
    return {**personal, **{name: shared[name] for name in shared if name_key(name) not in own}}
