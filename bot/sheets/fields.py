"""Typed text to a model's fields: `/character edit`, `stats:` and house rules all come here."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from bot.rules.state.model import Model, Read
from bot.text import limits
from bot.text.cleaning import PUNCTUATION, clean, fold, plain
from bot.text.names import choose, choose_word, exact, find
from bot.text.numbers import as_number, read_change, read_number
from bot.text.refusal import Refusal
from bot.text.wording import quote

_FLAGS = dict.fromkeys(("yes", "on", "true", "1"), True)
_FLAGS |= dict.fromkeys(("no", "off", "false", "0", "none"), False)
_FILLERS = ("", "and", "to", "against")
_BLANKS = ("none", "-", "--")
_AS_USUAL = ("auto", "default")
_NOTHING = ("", "no", "null", *_BLANKS, *_AS_USUAL)
_ADD_UP = ("dr", "resist", "immune", "vulnerable")  # `resist fire 10, resist cold 5`
_SEPARATOR = "[,;|\n]"
_FEET = r"(?<=\d) ?(?:ft|feet)\b\.?"


@dataclass(frozen=True)
class Shape:
    """An annotation with its wrappers taken off."""

    core: Any
    optional: bool = False
    reader: Read | None = None

    @classmethod
    def of(cls, annotation: Any) -> "Shape":
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            inner = cls.of(args[0])
            reader = next((arg for arg in args if isinstance(arg, Read)), inner.reader)
            return cls(inner.core, inner.optional, reader)
        if origin in (Union, UnionType) and NoneType in args:
            rest = tuple(arg for arg in args if arg is not NoneType)
            inner = cls.of(rest[0]) if len(rest) == 1 else cls(Union[rest])  # noqa: UP007
            return cls(inner.core, True, inner.reader)
        return cls(annotation)

    @property
    def values(self) -> tuple[str, ...]:
        return get_args(self.core) if get_origin(self.core) is Literal else ()

    @property
    def is_list(self) -> bool:
        return get_origin(self.core) in (list, frozenset)

    @property
    def item(self) -> "Shape":
        """What a list holds."""
        return Shape.of(get_args(self.core)[0])

    def read(self, text: str, what: str) -> Any:
        if (self.optional or self.is_list) and plain(text) in _NOTHING:
            return [] if self.is_list else None
        if self.reader:
            return self.reader.reader(text)
        if self.values:
            return choose_word(text.removesuffix("+"), self.values, f"value of {what}")
        if self.core is bool:
            if (flag := exact(text, _FLAGS)) is None:
                raise Refusal(f"{what} must be yes or no, not {quote(text)}.")
            return flag
        if self.core is int:
            return read_number(re.sub(f"(?i){_FEET}", "", text), what)
        if self.is_list:
            words = (word for word in re.split("[ ,/;&]+", plain(text)) if word not in _FILLERS)
            return list(dict.fromkeys(self.item.read(word, what) for word in words))
        return clean(text)


@dataclass(frozen=True, eq=False)
class Entry:
    """One editable field."""

    name: str
    description: str
    default: Any
    shape: Shape
    adapter: TypeAdapter[Any]
    signed: bool

    @property
    def is_free_text(self) -> bool:
        """Whether its value may have any words, commas and capitals, where others have one word."""
        return self.shape.core is str and self.name != "damage"

    def set(self, target: Model, text: str, *, adjust: bool = False) -> None:
        """With `adjust`, `+1` raises a value that is never negative."""
        word = plain(text)
        if (self.is_free_text and word in _BLANKS) or (self.shape.optional and word in _AS_USUAL):
            setattr(target, self.name, self.default)
            return
        if self.shape.core is int and not self.signed and re.match("[+-] ?[0-9]", plain(text)):
            current = getattr(target, self.name)
            if not adjust or current is None:
                raise Refusal(f"Give {self.name} as a plain number such as 14, not {quote(text)}.")
            text = str(read_change(text, current, self.name))
        if adjust and self.signed and plain(text).startswith("+") and getattr(target, self.name):
            now, number = getattr(target, self.name), read_number(text, self.name)
            raise Refusal(
                f"{self.name} is {now}. Give {number} to set it, or {now + number} to raise it."
            )
        try:
            value = self.adapter.validate_python(self.shape.read(text, self.name))
        except ValidationError as error:
            raise Refusal(f"{self.name} {complaint(error.errors()[0])}.") from None
        setattr(target, self.name, value)


def shown(value: object) -> str:
    """A field's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    ) or "none"


def complaint(error: ErrorDetails) -> str:
    """Pydantic's finding, as the end of a sentence that starts with the field."""
    bounds = error.get("ctx", {})
    if "le" in bounds:
        return f"can be at most {bounds['le']:,}"
    if "ge" in bounds:
        return f"must be at least {bounds['ge']:,}"
    if error["type"] == "string_too_long":
        return f"can have at most {bounds['max_length']:,} characters"
    if error["type"] == "too_long":
        return f"can hold at most {bounds['max_length']:,}"
    if error["type"] == "missing":
        return "is missing"
    return f"is wrong: {error['msg'][0].lower()}{error['msg'][1:]}"


def entries(model: type[Model]) -> dict[str, Entry]:
    """A model's editable fields, under each name that they go by."""
    return _entries(model)


@cache
def _entries(model: type[Model]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    aliases: dict[str, Entry] = {}
    for name, field in model.model_fields.items():
        if isinstance(field.json_schema_extra, dict):
            annotation = field.rebuild_annotation()
            adapter: TypeAdapter[Any] = TypeAdapter(annotation)
            schema = adapter.json_schema()
            signed = schema.get("anyOf", [schema])[0].get("minimum", 0) < 0
            default = field.get_default(call_default_factory=True)
            shape = Shape.of(annotation)
            found[name] = Entry(name, field.description or "", default, shape, adapter, signed)
            others: Any = field.json_schema_extra["aka"]
            aliases |= dict.fromkeys(others, found[name])
    return found | aliases


def fill(target: Model, text: str | None, level: int | None = None) -> list[str]:
    """Set every field in text such as `body 16, mind 12`, and say which those were."""
    given = _read_stats(type(target), text or "")
    if level is not None:
        in_stats = given.setdefault(entries(type(target))["level"], str(level))
        if in_stats != str(level):
            raise Refusal("The level is given twice, differently. Give it once.")
    for field, value in given.items():
        if not value:  # A bare `totals` stands for those of its fields that came with it.
            named = [each.name for each in given if each.name in field.shape.item.values]
            value = " ".join([*getattr(target, field.name), *named])
            if not named:
                raise Refusal(f"{field.name} needs a value: {field.description}")
        field.set(target, value)
    return [field.name for field in given]


def _without_modifier(found: re.Match[str]) -> str:
    """`16 (+3)` says one thing twice."""
    return found[1] if (int(found[1]) - 10) // 2 == int(found[2]) else found[0]


def _words(chunk: str) -> list[str]:
    chunk = re.sub(r"(?<![\dd])(\d+) ?\(([+-]?\d+)\)", _without_modifier, re.sub(_FEET, "", chunk))
    chunk = re.sub(r"((?:hp|hit points)\W*\d+) ?\(\d*d[\d +-]+\)", r"\1", chunk)  # Hit dice.
    chunk = re.sub(r"(damage|dmg)\W*\d+ ?(?=\(\d*d\d)", r"\1", chunk)  # An average.
    chunk = " ".join(re.sub(r"[:=/()\"]|\band\b|\.(?!\d)", " ", chunk).split())
    chunk = re.sub(r"(?<=\d) ?([+-]) ?(?=\d)", r"\1", chunk)  # 1d8 + 2
    chunk = re.sub(r"([+-]) (?=\d)", r"\1", chunk)  # + 4
    chunk = re.sub(r"(?<=[a-z]{2})(?=[+-]?\d)|(?<=\d)(?=[a-z]{2})", " ", chunk)  # body16
    return chunk.split()


def _key(words: list[str], fields: dict[str, Entry]) -> tuple[Entry | None, list[str]]:
    for length in range(min(3, len(words)), 0, -1):
        # Names are matched without their dashes, but the dash of `con -` is a value.
        if all(map(fold, words[:length])) and (field := exact(" ".join(words[:length]), fields)):
            return field, words[length:]
    return None, words


def _read_stats(model: type[Model], text: str) -> dict[Entry, str]:
    if len(text) > limits.ROLL_CHARACTERS:
        raise Refusal(f"Stats can have at most {limits.ROLL_CHARACTERS} characters.")
    fields = entries(model)
    given, text = _take_free_text(model, text)
    last = None
    for chunk in re.split(_SEPARATOR, plain(text.replace("\n", ","))):
        words = _words(chunk)
        lone = len(words) == 1 and not _key(model.shorthand(words), fields)[0]
        if lone and last and last.shape.is_list:  # resist fire, cold
            if rival := next((f for f in fields.values() if words[0] in f.shape.values), None):
                raise Refusal(
                    f"Is {words[0]} for {last.name} or for {rival.name}? Say which first."
                )
            given[last] += f" {words.pop()}"
        while words:
            last, value, words = _pair(model.shorthand(words), fields)
            if last in given and not last.shape.is_list:
                raise Refusal(f"{last.name} is given twice. Give it once.")
            given[last] = f"{given.get(last, '')} {value}".strip()
    return given


def _is_item(field: Entry, words: list[str], fields: dict[str, Entry]) -> bool:
    """A field's name ends a list, unless it is one of the list's values: `totals fort will`."""
    other, rest = _key(words, fields)
    if not other:
        return True
    return other.name in field.shape.item.values and not (rest and _is_number(rest[0]))


def _is_number(word: str) -> bool:
    return as_number(word) is not None or word in _BLANKS


def _take_free_text(model: type[Model], text: str) -> tuple[dict[Entry, str], str]:
    """The fields whose values are free text, as they were typed, and the text that is left.

    Such a value runs on, over commas too, until another field opens outside its brackets.
    """
    fields = entries(model)
    tokens = list(
        re.finditer(rf"{_SEPARATOR}|(?:\([^()]*\)|[^\s,;|:=])+", text.translate(PUNCTUATION))
    )
    words = [token[0] if token[0] == "\n" else plain(token[0]) for token in tokens]
    given: dict[Entry, str] = {}
    left, done, at = "", 0, 0
    while at < len(tokens):
        field, rest = _key(_phrase(words[at:]), fields)
        if not field or not field.is_free_text:
            at += len(_phrase(words[at:])) - len(rest) if field else 1
            continue
        if not rest:
            raise Refusal(f"{field.name} needs a value: {field.description}")
        start = at + len(_phrase(words[at:])) - len(rest)
        end = next(
            (n for n in range(start + 1, len(words)) if _opens(model, words, n, field)), None
        )
        stop = len(text) if end is None else tokens[end].start()
        value = re.sub(r"(?i)(?:[\s,;|]|\band\b)+$", "", text[tokens[start].start() : stop])
        if field in given and field.name not in _ADD_UP:
            raise Refusal(f"{field.name} is given twice. Give it once.")
        given[field] = f"{given[field]}, {value}" if field in given else value
        left += text[done : tokens[at].start()] + ","
        done, at = stop, len(tokens) if end is None else end
    return given, left + text[done:]


def _phrase(words: list[str]) -> list[str]:
    """The words up to the next comma."""
    return list(takewhile(lambda word: not re.fullmatch(_SEPARATOR, word), words))


def _opens(model: type[Model], words: list[str], at: int, running: Entry) -> bool:
    """Whether a field and a likely value begin here, in the free text of `running`."""
    fields = entries(model)
    phrase = _words(" ".join(_phrase(words[at:])))
    after_comma = bool(re.fullmatch(_SEPARATOR, words[at - 1]))
    if not phrase or words[at].startswith("(") or (running.name == "notes" and not after_comma):
        return False
    if after_comma:
        if len(phrase) == 2 and _is_number(phrase[0]) and _key(phrase[1:], fields)[0]:  # 16 str
            return True
        phrase = model.shorthand(phrase)
    field, rest = _key(phrase, fields)
    if not field:
        return False
    if field.shape.core is int:
        return (
            bool(rest)
            and _is_number(rest[0])
            and (after_comma or "(" not in "".join(words[at + 1 : at + 3]))
        )
    if field.shape.core is bool or field.shape.is_list or field.shape.values:
        return after_comma
    return bool(rest) and (field.is_free_text or bool(re.match(r"d?\d", rest[0])))


def _pair(words: list[str], fields: dict[str, Entry]) -> tuple[Entry, str, list[str]]:
    """The first field in the words, its value, and the words left."""
    leading = words[0] if as_number(words[0]) is not None else None  # 16 body
    if leading and (len(words) == 1 or as_number(words[1]) is not None):
        raise Refusal(f"Say which field {leading} is for, as in “level 3”.")
    field, rest = _key(words[bool(leading) :], fields)
    if not field:
        short = {name: each for name, each in fields.items() if not each.is_free_text}
        field, rest = find(rest[0], short, "field") or choose(rest[0], fields, "field"), rest[1:]
        if field.is_free_text:
            raise Refusal(f"Write {field.name} in full, and then its value: {field.description}")
    if leading:
        return field, leading, rest
    if field.shape.core is bool and not (rest and exact(rest[0], _FLAGS) is not None):
        return field, "yes", rest
    if field.shape.is_list and not (rest and _is_item(field, rest, fields)):
        return field, "", rest
    if not rest:
        raise Refusal(f"{field.name} needs a value: {field.description}")
    length = 1
    if field.shape.is_list:
        while length < len(rest) and _is_item(field, rest[length:], fields):
            length += 1
    elif any(fold(value) == fold("".join(rest[:2])) for value in field.shape.values):
        length = 2
    return field, " ".join(rest[:length]), rest[length:]
