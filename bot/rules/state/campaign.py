"""A private working copy of one campaign."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Generic, cast

from pydantic import Field, TypeAdapter
from pydantic_core import from_json
from typing_extensions import TypeVar

from bot.rules.state import identity
from bot.rules.state.ability import Item
from bot.rules.state.battlefield import ZoneLine
from bot.rules.state.choice import StoredChoice
from bot.rules.state.combat import Combat, InitiativeSlot
from bot.rules.state.creature import C, Creature
from bot.rules.state.downtime import Downtime
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.impact import Impact
from bot.rules.state.library import Entry, EntryKind, Tree
from bot.rules.state.model import Id, Model, Name, Note, many
from bot.rules.state.options import CheckOptions
from bot.rules.state.orders import Orders
from bot.rules.state.prep import Squad
from bot.rules.state.record import Record
from bot.rules.state.rows import (
    BATTLEFIELD,
    ENCOUNTER,
    ENTRY_ROWS,
    PREP,
    REMOVED_FOE,
    SAVED_FOE,
    TREE,
    prep_of,
)
from bot.rules.state.rows import Rows as Rows
from bot.rules.state.sessions import Session
from bot.text import limits, plurals
from bot.text.name_index import NameIndex
from bot.text.refusal import Refusal

Seconds = Annotated[int, Field(ge=0, le=30 * 86400)]


class Settings(Model):
    name: Name
    gms: list[Id] = many(limits.GMS)
    roster: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    active: dict[Id, Id] = Field(default_factory=dict)
    reminder: Seconds = 0
    deadline: Seconds = 0
    turn: Seconds = 0  # After which a turn is played by its orders.
    foe_orders: Orders = Field(default_factory=Orders)  # For every foe, where its own are silent.


class Request(Model):
    """A roll that the GM asked of several creatures, with the results so far."""

    id: Id
    title: Note
    attempt: CheckOptions
    fight: Id = 0  # The one that it was made in.
    failure: Impact | None = None  # What befalls each who fails.
    asked: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    results: dict[Id, Record] = Field(default_factory=dict)


R = TypeVar("R", bound=HouseRules, default=HouseRules, covariant=True)
T = TypeVar("T")


Macros = dict[Name, Annotated[str, Field(max_length=limits.ROLL_CHARACTERS)]]
_NOT_OF_A_FIGHT = (PREP, "sessions", "downtime")
_EMPTY = ("null", "[]", "{}")
_LINES = re.compile(r'"does":("[^"\\]*(?:\\.[^"\\]*)*")')


class RowShapes:
    """The type of each kind of stored row, in one game."""

    def __init__(self, creature: Any, house_rules: type[HouseRules], choice: Any) -> None:
        self.house_rules = house_rules
        self.squads = list[Squad[creature]]
        self.choices = list[Annotated[choice, Field(discriminator="kind")]]
        kinds: dict[str, Any] = {
            "settings": Settings,
            "rules": house_rules,
            "combat": Combat[creature],
            "choices": self.choices,
            "requests": list[Request],
            "macros": Macros,
            "stash": list[Item],
            "downtime": Downtime,
            "sessions": Session,
            SAVED_FOE: creature,
            REMOVED_FOE: creature,
            ENCOUNTER: self.squads,
            BATTLEFIELD: ZoneLine | None,
            TREE: Tree | None,
            **dict.fromkeys(ENTRY_ROWS.values(), Entry | None),
            "creature": creature,
        }
        self._adapters = {kind: TypeAdapter(shape) for kind, shape in kinds.items()}

    def of(self, key: str) -> TypeAdapter[Any]:
        """A row's key is its kind, and after a colon, which one of that kind it is."""
        return self._adapters[key.partition(":")[0]]

    def dump(self, key: str, value: object) -> str | None:
        """The row that stores a value. What is empty has none."""
        text = self.of(key).dump_json(value, exclude_defaults=True).decode()
        return None if text in _EMPTY else text


class Campaign(Generic[C, R]):
    """Rows of JSON, each parsed when it is first touched. `changes` says what to write back."""

    def __init__(self, shapes: RowShapes, rows: Rows) -> None:
        self.shapes = shapes
        self.rows = rows
        self._prep = prep_of(rows)
        self._fetched: dict[str, str | None] = {}  # Rows of the preparation, as they were stored.
        self._parsed: dict[str, Any] = {}
        self._creatures: dict[int | None, C | None] = {}
        self._ready: dict[str, str] = {}  # Rows that were given ready to store.
        # The names that this copy has added to the preparation (True) or taken from it.
        self._renamed: dict[str, dict[str, bool]] = defaultdict(dict)
        self._names: dict[str, NameIndex] = {}

    def restore(self, rows: Mapping[str, str | None]) -> None:
        """Go on as if these rows had been loaded. None is a row that did not exist."""
        self.rows = {key: row for key, row in {**self.rows, **rows}.items() if row}
        self._parsed.clear()
        self._forget()
        self._ready.clear()
        for key, row in rows.items():
            if key.startswith(PREP):
                self._fetched[key] = row
                self._note_name(key, exists=bool(row))

    def _forget(self) -> None:
        """Look-ups are kept between changes of a row, since they took a sixth of a forecast."""
        self._creatures.clear()
        for name in ("settings", "rules", "combat", "fight", "choices", "creatures"):
            vars(self).pop(name, None)
        self.note_combatants()

    def note_combatants(self) -> None:
        """Somebody has entered or left the order."""
        vars(self).pop("combatants", None)
        vars(self).pop("_sides", None)

    def _loaded(self, key: str) -> str | None:
        if not key.startswith(PREP):
            return self.rows.get(key)
        if key not in self._fetched:
            self._fetched[key] = self._prep.get(key)
        return self._fetched[key]

    def row(self, key: str, empty: Callable[[], T]) -> T:
        if key not in self._parsed:
            stored = self._ready.pop(key, None) or self._loaded(key)
            self._parsed[key] = self.shapes.of(key).validate_json(stored) if stored else empty()
        value: T = self._parsed[key]
        return value

    def peek(self, key: str) -> Any:
        """A row of the preparation, for reading many in turn. It is not kept in memory."""
        if key in self._parsed:
            return self._parsed[key]
        stored = self.peek_at_text(key)
        return stored and self.shapes.of(key).validate_json(stored)

    def peek_at_text(self, key: str) -> str | None:
        return self._ready.get(key) or self._fetched.get(key) or self._prep.get(key)

    def put(self, key: str, value: object) -> None:
        self._ready.pop(key, None)
        self._parsed[key] = value
        self._forget()
        if key.startswith(PREP):
            self._note_name(key, exists=bool(value))

    def put_ready(self, key: str, row: str) -> None:
        """Take a row of the preparation from `RowShapes.dump`, without the cost of parsing it."""
        self._parsed.pop(key, None)
        self._ready[key] = row
        self._note_name(key, exists=True)

    def _note_name(self, key: str, *, exists: bool) -> None:
        kind, _, name = key.partition(":")
        self._renamed[kind][name] = exists
        self._names.pop(kind, None)

    def names_of(self, kind: str) -> NameIndex:
        """The names of the saved foes, or of the encounters."""
        if kind not in self._names:
            names = self._prep.names(kind)
            if renamed := self._renamed[kind]:
                now = dict.fromkeys(names, True) | renamed
                names = NameIndex(name for name, exists in now.items() if exists)
            self._names[kind] = names
        return self._names[kind]

    def changes(self) -> dict[str, str | None]:
        """The rows that differ from those loaded. None deletes one."""
        changed: dict[str, str | None] = {
            key: row for key, row in self._ready.items() if row != self._loaded(key)
        }
        for key, value in self._parsed.items():
            row = self.shapes.dump(key, value)
            if row != self._loaded(key):
                if row:
                    # Never store what could not be opened again.
                    self.shapes.of(key).validate_json(row)
                changed[key] = row
        return changed

    def as_loaded(self, keys: Iterable[str]) -> dict[str, str | None]:
        """Those rows before any change. None is a row that did not exist."""
        return {key: self._loaded(key) for key in keys}

    def every_row(self) -> dict[str, str]:
        """The rows as they now are, with all of the preparation."""
        now = {**self.rows, **self._prep.every(), **self.changes()}
        return {key: row for key, row in now.items() if row}

    def fight_rows(self, joining: Iterable[Creature] = ()) -> dict[str, str]:
        """The rows as they now are, to play a fight on elsewhere, which these sheets are joining.

        Of the preparation it has only the saved foes that someone there may become or summon.
        """
        now = {**self.rows, **self.changes()}
        rows = {key: row for key, row in now.items() if row and not key.startswith(_NOT_OF_A_FIGHT)}
        waves: list[Squad[Creature]] = self.combat.waves if self.combat else []
        sheets: list[Creature] = [*self.creatures, *joining]
        sheets += [wave.sheet for wave in waves if wave.sheet]
        lines = (each.does for sheet in list(sheets) for each in (*sheet.abilities, *sheet.items))
        for name in {name for line in lines for name in re.findall(r"summon \S+ ([^,;]+)", line)}:
            for summoned in filter(None, map(self.saved_foe, plurals.spellings(name))):
                rows[f"{SAVED_FOE}:{summoned.name}"] = self.shapes.dump(SAVED_FOE, summoned) or ""
        for creature in sheets:
            form = creature
            while form.becomes and (next_form := self.saved_foe(form.becomes)):
                form, key = next_form, f"{SAVED_FOE}:{next_form.name}"
                if key in rows:
                    break
                rows[key] = self.shapes.dump(key, form) or ""
        return rows

    @cached_property
    def settings(self) -> Settings:
        return self.row("settings", lambda: Settings(name="Campaign"))

    @cached_property
    def rules(self) -> R:
        return cast(R, self.row("rules", self.shapes.house_rules))

    @cached_property
    def combat(self) -> Combat | None:
        return self.row("combat", lambda: None)

    @cached_property
    def choices(self) -> list[StoredChoice]:
        return self.row("choices", list)

    @property
    def requests(self) -> list[Request]:
        return self.row("requests", list)

    @property
    def macros(self) -> dict[str, str]:
        return self.row("macros", dict)

    @property
    def stash(self) -> list[Item]:
        """The party's shared pile."""
        return self.row("stash", list)

    @property
    def downtime(self) -> Downtime:
        return self.row("downtime", Downtime)

    @property
    def sessions(self) -> Session:
        return self.row("sessions", Session)

    @property
    def bestiary(self) -> "Prepared[C]":
        return Prepared(self, SAVED_FOE)

    @property
    def removed_foes(self) -> "Prepared[C]":
        """Each is named by the number that its squads hold."""
        return Prepared(self, REMOVED_FOE)

    @property
    def encounters(self) -> "Prepared[list[Squad[Creature]]]":
        return Prepared(self, ENCOUNTER)

    @property
    def battlefields(self) -> "Prepared[str]":
        """Of encounters, the ready-made ones too."""
        return Prepared(self, BATTLEFIELD)

    def library(self, kind: EntryKind) -> "Prepared[Entry]":
        return Prepared(self, ENTRY_ROWS[kind])

    @property
    def trees(self) -> "Prepared[dict[str, int]]":
        return Prepared(self, TREE)

    def saved_foe(self, name: str) -> C | None:
        """The saved foe itself, so a change to it is stored. Copy it to bring it into a fight."""
        return self.bestiary.get(name)

    @cached_property
    def fight(self) -> Combat:
        if self.combat is None:
            raise Refusal("There is no fight on. A GM opens one with /combat start.")
        return self.combat

    @property
    def holds_work(self) -> bool:
        """Whether anything is stored but its name and its GMs."""
        prepared = any(
            map(self.names_of, (SAVED_FOE, ENCOUNTER, BATTLEFIELD, *ENTRY_ROWS.values()))
        )
        # The open session's row may hold no more than someone's best roll.
        others = set(self.rows) - {"settings", "sessions"}
        return bool(prepared or others or self.sessions.notes)

    @property
    def waiting_on(self) -> int:
        """The stamp of the present wait, or 0 outside a fight."""
        return self.combat.stamp if self.combat else 0

    def get(self, creature: int | None) -> C | None:
        if creature not in self._creatures:
            self._creatures[creature] = self.row(f"creature:{creature}", lambda: None)
        return self._creatures[creature]

    def __getitem__(self, creature: int) -> C:
        found = self._creatures.get(creature) or self.get(creature)
        if found is None:
            raise KeyError(creature)
        return found

    def each(self, creatures: Iterable[int]) -> list[C]:
        """Those of the creatures that still exist."""
        known = self._creatures
        return [found for each in creatures if (found := known.get(each) or self.get(each))]

    @cached_property
    def creatures(self) -> Sequence[C]:
        return self.each(self.settings.roster)

    @property
    def identities(self) -> list[identity.Identity]:
        """Of `creatures`, without parsing those that have not been touched."""
        found = []
        for key in (f"creature:{each}" for each in self.settings.roster):
            if touched := self._parsed.get(key):
                found.append(identity.Identity.of(touched))
            elif key not in self._parsed and (row := self.rows.get(key)):
                found.append(identity.stored(row))
        return found

    @property
    def heroes(self) -> list[C]:
        return [creature for creature in self.creatures if creature.is_hero]

    @property
    def party(self) -> list[C]:
        """The heroes who are present and alive."""
        return [hero for hero in self.heroes if not hero.away and not hero.gone]

    @cached_property
    def combatants(self) -> Sequence[C]:
        """Whoever is in the fight, in the order they were made."""
        members = set(self.combat.members) if self.combat else set()
        return self.each(each for each in self.settings.roster if each in members)

    def side(self, in_party: bool) -> Sequence[C]:
        """The combatants who are with the party, or those who are against it."""
        return self._sides[in_party]

    @cached_property
    def _sides(self) -> dict[bool, list[C]]:
        return {side: [e for e in self.combatants if e.in_party == side] for side in (True, False)}

    def slot_of(self, creature: Creature) -> InitiativeSlot | None:
        return self.combat.slot_of(creature.id) if self.combat else None

    def is_hidden(self, slot: InitiativeSlot) -> bool:
        return self[slot.members[0]].hidden

    def under_way(self, creature: Creature) -> bool:
        """Whether it is in a fight that has begun."""
        return self.slot_of(creature) is not None and self.fight.round > 0

    def add(self, creature: Creature) -> None:
        if creature.id not in self.settings.roster:
            self.settings.roster.append(creature.id)
        self.put(f"creature:{creature.id}", creature)

    def delete(self, creature: Creature) -> None:
        self.settings.roster.remove(creature.id)
        self.put(f"creature:{creature.id}", None)
        self.choices[:] = [choice for choice in self.choices if choice.owner != creature.id]
        active = self.settings.active
        self.settings.active = {user: each for user, each in active.items() if each != creature.id}
        for request in self.requests:
            request.asked = [each for each in request.asked if each != creature.id]
            request.results.pop(creature.id, None)


class Prepared(Generic[T]):
    """One kind of a campaign's preparation, such as its saved foes. Each is read when asked for."""

    def __init__(self, campaign: Campaign[Any, Any], kind: str) -> None:
        self._campaign = campaign
        self._kind = kind

    @property
    def names(self) -> NameIndex:
        return self._campaign.names_of(self._kind)

    def __getitem__(self, name: str) -> T:
        """By one of `names`, spelt as it is there."""
        found: T | None = self._campaign.row(f"{self._kind}:{name}", lambda: None)
        if found is None:
            raise KeyError(name)
        return found

    def peek_at_each(self) -> Iterator[tuple[str, T]]:
        """Each name and its value, to read and not to change. Only one is in memory at a time."""
        return ((name, self._campaign.peek(f"{self._kind}:{name}")) for name in self.names)

    def with_a_line(self, wanted: Callable[[str], bool]) -> Iterator[str]:
        """The names of those with such a line, as stored. Parsing them all would take too long."""
        for name in self.names:
            row = self._campaign.peek_at_text(f"{self._kind}:{name}") or ""
            if any(wanted(from_json(line)) for line in _LINES.findall(row)):
                yield name

    def get(self, name: str) -> T | None:
        """By its whole name, in any case and spacing."""
        stored = self.names.same(name)
        return self[stored] if stored else None

    def save(self, name: str, value: T) -> None:
        """In place of any that has the same name."""
        self.save_all({name: value})

    def save_all(self, values: Mapping[str, T]) -> None:
        """Quicker than one by one, after each of which the names would be sorted again."""
        names = self.names
        for name, value in values.items():
            if (old := names.same(name)) and old != name:
                self.remove(old)
            self._campaign.put(f"{self._kind}:{name}", value)

    def remove(self, name: str) -> None:
        self._campaign.put(f"{self._kind}:{name}", None)
