"""JSON as a person saves it, made into what a model expects."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.rules.state.model import Model
from bot.sheets.fields import Shape, complaint, entries
from bot.text import limits
from bot.text.cleaning import fold, name_key
from bot.text.names import choose, exact, nearest
from bot.text.refusal import Refusal
from bot.text.wording import quote, shorten

# Far past anything that a field takes, and checked before any work is spent on the text.
LONGEST_KEY = 200
LONGEST_TEXT = 20_000
LONGEST_LIST = 10_000
# In these a name picks out one entry. Two effects may share theirs.
_NAMED_LISTS = ("creatures", "weapons", "spells", "skills", "abilities", "items", "stash")


def decode(file: bytes) -> dict[str, Any]:
    try:
        # Given bytes, json reads UTF-8 and UTF-16, with a BOM or without.
        # A float would round a Discord id.
        tree = json.loads(file, object_pairs_hook=_distinct, parse_float=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not JSON: {error.msg.lower()} at {where}.") from None
    except UnicodeError:
        raise Refusal("That file is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise Refusal("That file nests too deeply, or holds too long a number.") from None
    if not isinstance(tree, dict):
        raise Refusal("That file is not an export of Kingsblood's: it must open with a {.")
    return tree


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > LONGEST_LIST:
        raise Refusal(f"The file has over {LONGEST_LIST:,} fields in one place.")
    for key, value in pairs:
        if len(key) > LONGEST_KEY:
            raise Refusal(f"The file has a field whose name is over {LONGEST_KEY} characters.")
        _check_length(value, key)
    # Only the very same key, since a recap may count both "Rat" and "rat".
    for twice, times in Counter(key for key, _ in pairs).most_common(1):
        if times > 1:
            raise Refusal(f"The file gives {quote(twice)} twice in one place. Give it once.")
    return dict(pairs)


def _check_length(value: object, key: str) -> None:
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise Refusal(f"In the file, {quote(key)} has over {LONGEST_TEXT:,} characters.")
    if isinstance(value, list):
        if len(value) > LONGEST_LIST:
            raise Refusal(f"In the file, {quote(key)} has over {LONGEST_LIST:,} entries.")
        for each in value:
            _check_length(each, key)


def repeated(names: Iterable[str]) -> str:
    """The first name that has come before, or an empty string."""
    seen = set()
    for name in names:
        if name_key(name) in seen:
            return shorten(name, limits.NAME)
        seen.add(name_key(name))
    return ""


def validate(annotation: Any, tree: object, path: str = "") -> Any:
    """A value of that type, or a refusal that names the field. `path` is where the tree stands."""
    try:
        return _adapter(annotation).validate_python(_tidy(annotation, tree, path))
    except ValidationError as error:
        first = error.errors()[0]
        path += "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in first["loc"])
        raise Refusal(f"In the file, {path.lstrip('.')} {complaint(first)}.") from None


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def _tidy(annotation: Any, value: Any, path: str) -> Any:
    shape = Shape.of(annotation)
    core, args = shape.core, get_args(shape.core)
    if isinstance(value, dict):
        # A paused action's steps are no models, and nobody writes them by hand.
        if get_origin(core) in (Union, UnionType) and not any(map(is_dataclass, args)):
            kinds = {
                Shape.of(each.model_fields["kind"].annotation).values[0]: each for each in args
            }
            core = choose(str(exact("kind", value)), kinds, f"kind in {path}")
        if isinstance(core, type) and issubclass(core, Model):
            return _tidy_fields(core, value, path)
        if get_origin(core) is dict:
            return {
                _tidy(args[0], key, path): _tidy(args[1], each, f"{path}.{key}")
                for key, each in value.items()
            }
    elif isinstance(value, list) and shape.is_list:
        items = [_tidy(args[0], each, f"{path}[{n}]") for n, each in enumerate(value, 1)]
        names = (item["name"] for item in items if isinstance(item, dict) and "name" in item)
        if path.endswith(_NAMED_LISTS) and (twice := repeated(map(str, names))):
            raise Refusal(f"In the file, {path.lstrip('.')} holds {twice} twice. Rename one.")
        return items
    elif isinstance(value, str | int):
        return _tidy_word(shape, value, path.lstrip("."))
    return value


def _tidy_word(shape: Shape, value: str | int, path: str) -> Any:
    if isinstance(value, bool):
        if shape.core is int:
            raise Refusal(f"In the file, {path} must be a whole number, not true or false.")
        return ("on" if value else "off") if "on" in shape.values else value
    readable = shape.reader or shape.values or shape.core in (bool, int, str)
    lists_words = shape.is_list and not _holds_models(shape)
    if (isinstance(value, int) and shape.core is int) or not (readable or lists_words):
        return value
    try:
        if shape.reader and value != "":  # A name is a name, even when it is "None".
            return shape.reader.reader(str(value))
        if shape.core is bool:  # Where it may be left unsaid, `no` still says no.
            shape = Shape(bool)
        return shape.read(str(value), path.rpartition(".")[2])
    except Refusal as refusal:
        raise Refusal(f"In the file, at {path}: {refusal}") from None


def _holds_models(shape: Shape) -> bool:
    item = Shape.of(get_args(shape.core)[0]).core
    return get_origin(item) in (Union, UnionType) or (
        isinstance(item, type) and issubclass(item, BaseModel)
    )


@cache
def _field_names(model: type[Model]) -> dict[str, str]:
    """Each field's name, under every folded name that it goes by."""
    names = {fold(alias): field.name for alias, field in entries(model).items()}
    return names | {fold(name): name for name in model.model_fields}


@cache
def _annotation(model: type[Model], field: str) -> Any:
    return model.model_fields[field].rebuild_annotation()


def _tidy_fields(model: type[Model], given: dict[str, Any], path: str) -> dict[str, Any]:
    names = _field_names(model)
    tidied = {}
    for key, value in given.items():
        name = names.get(fold(key))
        where = f" in {path.lstrip('.')}" if path else ""
        if name is None:
            guess = nearest(key, model.model_fields)
            hint = f"Did you mean {guess}?" if guess else "Remove it."
            raise Refusal(f"The file has an unknown field, {quote(key)}{where}. {hint}")
        if name in tidied:
            raise Refusal(f"The file gives {name} twice{where}. Give it once.")
        tidied[name] = _tidy(_annotation(model, name), value, f"{path}.{name}")
    return tidied
