"""Looking things up in a table's library, behind which stands the ready-made one."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from pydantic import RootModel

import data
from bot.rules.abilities.reading import NotUnderstood, normalise
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.engine.core.game import Game, Scene
from bot.rules.engine.resolution import own_conditions
from bot.rules.state.ability import Ability
from bot.rules.state.library import KINDS, Entry, EntryKind, Listing
from bot.text import limits
from bot.text.cleaning import clean
from bot.text.name_index import NameIndex
from bot.text.names import exact, same_name
from bot.text.refusal import Refusal

Conditions = Callable[[str], Ability | None]  # A library's, by name.
_NOTE = re.compile(r"(?i)(?:^|[,;])\s*notes?\s*:")
# Where a condition's name may start: at a phrase's start, or as in `body save or bleeding`.
_START = re.compile(r"(?i)(?:^|(?<= or )|(?<= and ))(?:becomes? |is )?")
GRANTS = "grants: "  # All that follows it in a line is what is granted.


@dataclass
class Shelves:
    """A library in memory. Names are as they are spelt."""

    entries: dict[EntryKind, dict[str, Entry]] = field(
        default_factory=lambda: {kind: {} for kind in KINDS}
    )
    trees: dict[str, dict[str, int]] = field(default_factory=dict)


@cache
def ready_made(game: Game) -> Shelves:
    """What only foes have is secret, as their sheets are."""
    shelves = Shelves()
    stock = game.stock
    of_foes = [each for foe in stock.foes for each in foe.abilities]
    of_heroes = [each for growth in stock.growth.values() for each in growth.abilities.values()]
    of_heroes += [each for hero in stock.heroes for each in hero.abilities]
    for abilities, secret in ((of_foes, True), (of_heroes, False)):
        shelves.entries["ability"] |= {e.name: Entry(does=e.does, secret=secret) for e in abilities}
    for file in data.load_all("library", RootModel[dict[str, list[Listing]]]):
        for listing in file.root.get(game.key, []):
            shelves.entries[listing.kind or "ability"][listing.name] = Entry(does=listing.does)
            if listing.tree:
                shelves.trees.setdefault(listing.tree, {})[listing.name] = listing.tier or 1
    return shelves


@cache
def _ready_names(game: Game, kind: EntryKind) -> NameIndex:
    return NameIndex(ready_made(game).entries[kind])


class Library:
    """As one person may know it. The table's own entries come before ready-made ones."""

    def __init__(self, scene: Scene, *, is_gm: bool) -> None:
        self._scene = scene
        self._is_gm = is_gm
        self._ready = ready_made(scene.game)

    def get(self, kind: EntryKind, name: str) -> Ability | None:
        """A copy for a sheet, by its whole name."""
        own = self._scene.library(kind)
        if (spelt := own.names.same(name)) and self._is_open(entry := own[spelt]):
            return Ability(name=spelt, does=entry.does)
        spelt = _ready_names(self._scene.game, kind).same(name)
        if spelt and self._is_open(entry := self._ready.entries[kind][spelt]):
            return Ability(name=spelt, does=entry.does)
        return None

    def _is_open(self, entry: Entry) -> bool:
        return self._is_gm or not entry.secret

    def likeliest(self, kind: EntryKind, text: str) -> dict[str, str]:
        """The lines of those that the text may mean, by name."""
        own, ready = self._scene.library(kind), self._ready.entries[kind]
        found = {name: own[name] for name in own.names.likeliest(text)}
        found = {name: entry for name, entry in found.items() if self._is_open(entry)}
        for name in _ready_names(self._scene.game, kind).likeliest(text):
            if self._is_open(ready[name]) and not same_name(name, found):
                found[name] = ready[name]
        return {name: entry.does for name, entry in found.items()}

    @property
    def tree_names(self) -> list[str]:
        own = self._scene.trees.names
        return [*own, *(name for name in self._ready.trees if not own.same(name))]

    def likeliest_trees(self, text: str) -> list[str]:
        return self._scene.trees.names.likeliest(text) + NameIndex(self._ready.trees).likeliest(
            text
        )

    def tree(self, name: str) -> Mapping[str, int]:
        """Each of its abilities' Tiers. Empty if there is no such tree."""
        return self._scene.trees.get(name) or same_name(name, self._ready.trees) or {}

    def line(self, kind: EntryKind, typed: str, held: Collection[str] = ()) -> str:
        conditions = partial(self.get, "condition")
        return stored_line(self._scene.game.vocabulary, kind, typed, conditions, held)


def stored_line(
    words: Vocabulary,
    kind: EntryKind,
    typed: str,
    conditions: Conditions = lambda _: None,
    held: Collection[str] = (),
) -> str:
    """The line as it is said back, which reads the same with no library at hand."""
    if kind == "condition":
        return own_conditions.normalise(words, typed)
    try:
        return normalise(words, typed, item=kind == "item", held=held)
    except NotUnderstood as refusal:
        if not (whole := _expanded(clean(typed.replace("\n", ",")), refusal.phrases, conditions)):
            raise
    return normalise(words, whole, item=kind == "item", held=held)


def _expanded(line: str, unknown: Sequence[str], conditions: Conditions) -> str:
    """With its phrases in place of each condition's name. Empty if it names none."""
    end = note.start() if (note := _NOTE.search(line)) else len(line)
    phrases, granted = re.split("([,;])", line[:end]), ""
    for at, phrase in enumerate(phrases):
        if phrase.strip() in unknown and (found := _condition_in(phrase.strip(" ."), conditions)):
            before, condition, after = found
            own, mark, grant = condition.does.partition(GRANTS)
            own = own.rstrip(", ").replace(", ", " and " if before else ", ")  # All under one save.
            parts = [before + own, f"called {condition.name}", after]
            phrases[at] = ", ".join(filter(None, parts))
            granted += f", {mark}{grant}" * bool(mark)
    whole = "".join(phrases) + granted + line[end:]
    return "" if whole == line else whole


def _condition_in(phrase: str, conditions: Conditions) -> tuple[str, Ability, str] | None:
    """With the words on either side of it, as in `body save or bleeding for 2 rounds`."""
    for start in _START.finditer(phrase):
        rest = phrase[start.end() :]
        for word in reversed(list(re.finditer(r"\S+", rest[: limits.NAME + 1]))):
            if condition := conditions(rest[: word.end()]):
                after = rest[word.end() :].strip().removeprefix("and ")
                return phrase[: start.start()], condition, after
    return None


def with_condition_named(line: str, name: str, does: str) -> str:
    """The reverse of expanding it. Empty if the line does not have all that the condition does."""
    end = note.start() if (note := _NOTE.search(line)) else len(line)
    front, mark, granted = line[:end].partition(GRANTS)
    own, _, grant = does.partition(GRANTS)
    front = ", " + front.rstrip(", ")
    for phrase in filter(None, own.split(", ")):
        front, found = re.subn(f", {re.escape(phrase)}(?=[,;]|$)", "", front, count=1)
        if not found:
            return ""
    front, found = re.subn(f"(?i)called {re.escape(name)}(?=[,;]|$)", lambda _: name, front)
    kept = f", {mark}{granted}" if mark and not grant else ""
    return front + kept + line[end:] if found and grant in ("", granted) else ""


def check_condition_name(words: Vocabulary, name: str) -> None:
    """It must be free to stand in a line."""
    if own := exact(name, {each.name: each.name for each in words.table.values()}):
        raise Refusal(f"{own} is one of the game's own conditions. Give yours another name.")
    try:
        normalise(words, name)
    except Refusal:
        return
    raise Refusal(f"{name} already means something in a line. Give the condition another name.")
