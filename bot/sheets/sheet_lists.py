"""A sheet's weapons, spells, skills, abilities and items as text, each as `Name: the rest`."""

import re
from typing import Any, get_args

from bot.rules.abilities import reading
from bot.rules.engine.core.game import Game
from bot.rules.state.ability import Ability, Item
from bot.rules.state.creature import Creature
from bot.rules.state.model import Model
from bot.sheets import fields, json_reader, old_spells
from bot.text import limits
from bot.text.names import by_name, read_name, same_name
from bot.text.numbers import within
from bot.text.refusal import Refusal

SPELLS = "spells"  # A column that gives abilities by the options of `/character spell add`.
_COUNT = re.compile(r"(?i)(?:x|×|count )?(\d{1,10})(?:$|, ?)")


def lists_of(game: Game) -> tuple[str, ...]:
    return (*game.creature.sheet_lists, "abilities", "items", "counters")


def write(sheet: Creature, which: str) -> str:
    """A line for each entry."""
    return "\n".join(f"{each.name}: {_rest(each)}".strip() for each in getattr(sheet, which))


def _rest(entry: Model) -> str:
    if type(entry) is Ability:
        return entry.does
    if isinstance(entry, Item):
        return ", ".join(filter(None, [f"x{entry.count}", entry.does]))
    values = entry.model_dump(exclude_defaults=True, exclude={"name"})
    return ", ".join(
        f"{key} {fields.shown(value).replace(',', '')}" for key, value in values.items()
    )


def add(game: Game, sheet: Creature, which: str, line: str) -> None:
    entry, which = _read(game, which, line), "abilities" if which == SPELLS else which
    entries: list[Any] = getattr(sheet, which)
    if same_name(entry.name, by_name(entries)):
        raise Refusal(f"{entry.name} is given twice.")
    field = type(sheet).model_fields[which]
    most = next(bound.max_length for bound in field.metadata)
    if len(entries) >= most:
        raise Refusal(f"A sheet can have at most {most} {which}.")
    entries.append(entry)


def _read(game: Game, which: str, line: str) -> Any:
    # A name holds no comma, but may hold a colon.
    found = re.fullmatch(r"([^,]+):(?: |$)(.*)", line) or re.fullmatch(r"(.+?) ?\((.*)\)", line)
    name, rest = read_name(found[1] if found else line), found[2] if found else ""
    if which == "items":
        counted = _COUNT.match(rest)
        count = within(int(counted[1]), 1, limits.NUMBER, "A count") if counted else 1
        does = rest[counted.end() :] if counted else rest
        return Item(name=name, count=count, does=does and normalised(game, does, item=True))
    if which == "abilities":
        return Ability(name=name, does=normalised(game, rest))
    if not found and (which != "weapons" or "damage" in game.weapon.model_fields):
        raise Refusal("A name alone does not say what it does.")
    if which == "weapons":
        weapon = game.weapon.model_validate({"name": name})
        fields.fill(weapon, rest)
        return weapon
    pairs = (pair.strip().partition(" ") for pair in rest.split(",") if pair.strip())
    given = {key: value for key, _, value in pairs} | {"name": name}
    if which != SPELLS:
        (model,) = get_args(game.creature.model_fields[which].annotation)
        return json_reader.validate(model, given)
    if not (spell := old_spells.ability(given)):
        raise Refusal("A spell takes kind, tier, effect, wounds, type and save.")
    return Ability(name=name, does=normalised(game, spell["does"]))


def normalised(game: Game, line: str, *, item: bool = False) -> str:
    return reading.normalise(game.vocabulary, line, item=item)
