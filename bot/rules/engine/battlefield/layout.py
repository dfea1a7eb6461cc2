"""A battlefield's zones, read from the one line that names them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import data
from bot.rules.abilities import reading, writing
from bot.rules.abilities.tree import Displace
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.state.model import Model
from bot.rules.state.options import Cover
from bot.text import limits
from bot.text.cleaning import name_key, plain
from bot.text.names import by_name, choose, nearest, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import listed, quote, with_notes

NONE, AWAY = "none", "away"  # In place of a layout's name, and of a zone's.
EXAMPLE = "Road, Bridge (holds 2), Far Bank; Far Bank, Tower (half cover)"
TRAITS = ("half cover", "three-quarters cover", "difficult", "holds 2", "out of sight", "hazard:")
_MARKS = str.maketrans("[]、،؛\n", "(),,;;")


class _ReadyMade(Model):
    layouts: dict[str, str]


READY_MADE = data.load("battlefields", _ReadyMade).layouts


class Zone(NamedTuple):
    name: str
    cover: Cover | None = None
    difficult: bool = False
    holds: int = 0  # Of each side. At 0, any number.
    out_of_sight: bool = False
    hazard: str = ""  # An ability's line.

    @property
    def traits(self) -> list[str]:
        said = [
            f"{self.cover} cover" if self.cover else "",
            "difficult" * self.difficult,
            f"holds {self.holds}" if self.holds else "",
            "out of sight" * self.out_of_sight,
            f"hazard: {self.hazard}" if self.hazard else "",
        ]
        return [each for each in said if each]


@dataclass(eq=False)
class Layout:
    zones: dict[str, Zone]  # In the order that they were first named.
    rows: list[list[str]]
    neighbours: dict[str, list[str]] = field(init=False)
    apart: dict[str, dict[str, int]] = field(init=False)  # In zones, the nearest first.
    narrow: list[Zone] = field(init=False)

    def __post_init__(self) -> None:
        links = [link for row in self.rows for link in pairwise(row)]
        links += [(second, first) for first, second in links]
        self.neighbours = {a: [b for b in self.zones if (a, b) in links] for a in self.zones}
        self.apart = {name: self._distances(name) for name in self.zones}
        self.narrow = [zone for zone in self.zones.values() if zone.holds]

    def _distances(self, start: str) -> dict[str, int]:
        found, queue = {start: 0}, [start]
        for here in queue:
            for there in self.neighbours[here]:
                if there not in found:
                    found[there] = found[here] + 1
                    queue.append(there)
        return found

    def home(self, *, in_party: bool) -> str:
        """Where a side arrives, unless it is told otherwise."""
        return list(self.zones)[0 if in_party else -1]

    def named(self, text: str) -> str:
        return choose(text, {name: name for name in self.zones}, "zone")

    def __str__(self) -> str:
        """The line that reads in again unchanged."""
        unsaid = {name: zone.traits for name, zone in self.zones.items()}
        rows = ([with_notes(name, unsaid.pop(name, [])) for name in row] for row in self.rows)
        return "; ".join(map(", ".join, rows))


@lru_cache(maxsize=512)
def read(words: Vocabulary, line: str) -> Layout:
    if len(line) > limits.ZONE_LINE:
        raise Refusal(f"The zones can take at most {limits.ZONE_LINE:,} characters.")
    zones: dict[str, Zone] = {}
    rows = [_row(words, row, zones) for row in _rows(line) if row]
    if not zones:
        raise Refusal(f"Name the zones, with commas between them, as in: {EXAMPLE}")
    layout = Layout(by_name(zones.values()), rows)
    first = layout.home(in_party=True)
    if cut_off := [name for name in layout.zones if name not in layout.apart[first]]:
        raise Refusal(
            f"Nothing joins {listed(cut_off)} to {first}. "
            "After a semicolon, repeat the name of the zone where that row joins."
        )
    if len(layout.narrow) == len(zones):
        raise Refusal("Every zone has holds, so some might not fit anywhere. Leave one without.")
    if len(str(layout)) > limits.ZONE_LINE:
        raise Refusal(f"Written out, the zones take over {limits.ZONE_LINE:,} characters.")
    return layout


def _rows(line: str) -> Iterator[list[tuple[str, str]]]:
    """Each zone's name, and what stands in its brackets."""
    text = unicodedata.normalize("NFKC", line).translate(_MARKS).strip().rstrip(".。")
    if quoted := re.fullmatch('["“]([^"“”]*)["”]', text):
        text = quoted[1]
    text, row = text + ";", []
    while text:
        found = re.match(r"([^,;()]*)((?:\([^()]*\)\s*)*)([,;])", text)
        if not found:
            raise Refusal(
                f"The brackets in {quote(text[:-1].strip())} do not pair up after a zone's name. "
                f"Write it as in: {EXAMPLE}"
            )
        if found[1].strip() or found[2]:
            row.append((found[1], found[2]))
        if found[3] == ";":
            yield row
            row = []
        text = text[found.end() :]


def _row(words: Vocabulary, typed: list[tuple[str, str]], zones: dict[str, Zone]) -> list[str]:
    """The names in one row. Each new zone or trait goes into `zones`."""
    row: list[str] = []
    for text, traits in typed:
        if not text.strip():
            raise Refusal(f"{quote(traits)} needs a zone's name before it, with no comma between.")
        name = read_name(text)
        if (key := name_key(name)) in (NONE, AWAY):
            raise Refusal(f"A zone cannot be called {name}, since commands use that word.")
        zone = zones.get(key) or Zone(name)
        if zone.name in row:
            raise Refusal(f"{zone.name} is twice in one row. To close a ring, start another row.")
        zones[key] = _with_traits(words, zone, traits)
        row.append(zone.name)
        if len(zones) > limits.ZONES:
            raise Refusal(f"A battlefield can have at most {limits.ZONES} zones.")
    return row


def _trait(text: str) -> tuple[str, object] | None:
    if found := re.fullmatch(r"(half|1[/⁄]2)?[ -]?cover", text):
        return "cover", "half"
    if re.fullmatch(r"(?:(?:three|3)[ -]?quarters?|3[/⁄]4)[ -]?cover", text):
        return "cover", "three-quarters"
    if found := re.fullmatch(r"holds?:? ?(\d{1,9})", text):
        return "holds", within(int(found[1]), 1, limits.COMBATANTS, "The number that a zone holds")
    if re.fullmatch("difficult(?: terrain| ground)?", text):
        return "difficult", True
    return ("out_of_sight", True) if re.fullmatch("out[ -]of[ -]sight", text) else None


def _with_traits(words: Vocabulary, zone: Zone, text: str) -> Zone:
    found: list[tuple[str, object]] = []
    hazard: list[str] = []
    for piece in filter(None, map(plain, re.split("[(),;]", text))):
        if all(traits := [_trait(each) for each in piece.split(" and ")]):
            found += filter(None, traits)
        elif hazard or re.match(r"hazard\b", piece):
            hazard.append(piece.removeprefix("hazard").lstrip(": "))
        else:
            guess = nearest(piece, TRAITS)
            hint = f"Did you mean {guess}?" if guess else f"A zone can have {listed(TRAITS)}"
            raise Refusal(f"{zone.name} has {quote(piece)}, which is no trait. {hint}")
    if hazard:
        found.append(("hazard", _hazard_line(words, zone.name, ", ".join(hazard))))
    for name, value in found:
        if getattr(zone, name) and getattr(zone, name) != value:
            raise Refusal(f"{zone.name} is given {name} in two ways. Keep one of them.")
        zone = zone._replace(**{name: value})  # type: ignore[arg-type]
    return zone


def _hazard_line(words: Vocabulary, zone: str, line: str) -> str:
    try:
        does = reading.read(words, line)
    except Refusal as refusal:
        raise Refusal(f"The hazard in {zone}: {refusal}") from None
    phrases = [f"tier {does.tier}"] * bool(does.tier) + writing.effect_phrases(words, does)
    written = ", ".join(phrases)
    if does.is_story or does.attack or reading.read(words, written) != does:
        raise Refusal(f"The hazard in {zone} takes a save, damage, conditions and a duration.")
    if does.every(Displace):  # Or two of them could throw a creature to and fro without end.
        raise Refusal(f"The hazard in {zone} cannot push, pull or teleport.")
    if words.dcs and does.save and not (does.dc and isinstance(does.dc, int)):
        raise Refusal(f"The hazard in {zone} needs a DC, as in {does.save.stat} dc 15.")
    return written
