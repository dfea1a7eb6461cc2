"""A private working copy of one campaign."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Generic, cast

from pydantic import Field, TypeAdapter
from typing_extensions import TypeVar

from bot.rules.state.ability import Item
from bot.rules.state.choice import StoredChoice
from bot.rules.state.combat import Combat, InitiativeSlot
from bot.rules.state.creature import C, Creature
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import Id, Model, Name, Note, many
from bot.rules.state.options import CheckOptions
from bot.rules.state.prep import Prep
from bot.rules.state.record import Record
from bot.rules.state.sessions import Sessions
from bot.text import limits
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


class Request(Model):
    """A roll that the GM asked of several creatures, with the results so far."""

    id: Id
    title: Note
    attempt: CheckOptions
    asked: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    results: dict[Id, Record] = Field(default_factory=dict)


R = TypeVar("R", bound=HouseRules, default=HouseRules, covariant=True)
T = TypeVar("T")


Macros = dict[Name, Annotated[str, Field(max_length=limits.ROLL_CHARACTERS)]]
Rows = Mapping[str, str]
PREP = "prep"
_EMPTY = ("null", "[]", "{}")


class RowShapes:
    """The type of each kind of stored row, in one game."""

    def __init__(self, creature: Any, house_rules: type[HouseRules], choice: Any) -> None:
        self.house_rules = house_rules
        self.prep = Prep[creature]
        self.choices = list[Annotated[choice, Field(discriminator="kind")]]
        kinds: dict[str, Any] = {
            "settings": Settings,
            "rules": house_rules,
            "combat": Combat,
            "choices": self.choices,
            "requests": list[Request],
            "macros": Macros,
            "stash": list[Item],
            "sessions": Sessions,
            PREP: self.prep,
            "creature": creature,
        }
        self._adapters = {kind: TypeAdapter(shape) for kind, shape in kinds.items()}

    def of(self, key: str) -> TypeAdapter[Any]:
        """A row's key is its kind, and after a colon, which one of that kind it is."""
        return self._adapters[key.partition(":")[0]]


class Campaign(Generic[C, R]):
    """Rows of JSON, each parsed when it is first touched. `changes` says what to write back."""

    def __init__(self, shapes: RowShapes, rows: Rows) -> None:
        self.shapes = shapes
        self.rows = rows
        self._parsed: dict[str, Any] = {}

    def restore(self, rows: Mapping[str, str | None]) -> None:
        """Go on as if these rows had been loaded. None is a row that did not exist."""
        self.rows = {key: row for key, row in {**self.rows, **rows}.items() if row}
        self._parsed.clear()

    def row(self, key: str, empty: Callable[[], T]) -> T:
        if key not in self._parsed:
            stored = self.rows.get(key)
            self._parsed[key] = self.shapes.of(key).validate_json(stored) if stored else empty()
        value: T = self._parsed[key]
        return value

    def put(self, key: str, value: object) -> None:
        self._parsed[key] = value

    def changes(self) -> dict[str, str | None]:
        """The rows that differ from those loaded. None deletes one."""
        changed = {}
        for key, value in self._parsed.items():
            codec = self.shapes.of(key)
            text = codec.dump_json(value, exclude_defaults=True).decode()
            row = None if text in _EMPTY else text
            if row != self.rows.get(key):
                if row:
                    # Never store what could not be opened again.
                    codec.validate_json(row)
                changed[key] = row
        return changed

    @property
    def settings(self) -> Settings:
        return self.row("settings", lambda: Settings(name="Campaign"))

    @property
    def rules(self) -> R:
        return cast(R, self.row("rules", self.shapes.house_rules))

    @property
    def combat(self) -> Combat | None:
        return self.row("combat", lambda: None)

    @property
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
    def sessions(self) -> Sessions:
        return self.row("sessions", Sessions)

    @property
    def prep(self) -> Prep[C]:
        return cast(Prep[C], self.row(PREP, self.shapes.prep))

    @property
    def fight(self) -> Combat:
        if self.combat is None:
            raise Refusal("There is no fight on. A GM opens one with /combat start.")
        return self.combat

    @property
    def holds_work(self) -> bool:
        """Whether anything is stored but its name and its GMs."""
        return any(key != "settings" for key in self.rows)

    @property
    def waiting_on(self) -> int:
        """The stamp of the present wait, or 0 outside a fight."""
        return self.combat.stamp if self.combat else 0

    def get(self, creature: int | None) -> C | None:
        return self.row(f"creature:{creature}", lambda: None)

    def __getitem__(self, creature: int) -> C:
        found = self.get(creature)
        if found is None:
            raise KeyError(creature)
        return found

    def each(self, creatures: Iterable[int]) -> list[C]:
        """Those of the creatures that still exist."""
        return [found for creature in creatures if (found := self.get(creature))]

    @property
    def creatures(self) -> list[C]:
        return self.each(self.settings.roster)

    @property
    def heroes(self) -> list[C]:
        return [creature for creature in self.creatures if creature.is_hero]

    @property
    def party(self) -> list[C]:
        """The heroes who are present and alive."""
        return [hero for hero in self.heroes if not hero.away and not hero.gone]

    @property
    def combatants(self) -> list[C]:
        """Whoever is in the fight, in the order they were made."""
        members = set(self.combat.members) if self.combat else set()
        return self.each(each for each in self.settings.roster if each in members)

    def slot_of(self, creature: Creature) -> InitiativeSlot | None:
        return self.combat.slot_of(creature.id) if self.combat else None

    def is_hidden(self, slot: InitiativeSlot) -> bool:
        return self[slot.members[0]].hidden

    def under_way(self, creature: Creature) -> bool:
        """Whether it is in a fight that has begun."""
        return self.slot_of(creature) is not None and self.fight.round > 0

    def add(self, creature: Creature) -> None:
        self.put(f"creature:{creature.id}", creature)
        if creature.id not in self.settings.roster:
            self.settings.roster.append(creature.id)

    def delete(self, creature: Creature) -> None:
        self.put(f"creature:{creature.id}", None)
        self.settings.roster.remove(creature.id)
        self.choices[:] = [choice for choice in self.choices if choice.owner != creature.id]
        active = self.settings.active
        self.settings.active = {user: each for user, each in active.items() if each != creature.id}
        for request in self.requests:
            request.asked = [each for each in request.asked if each != creature.id]
            request.results.pop(creature.id, None)
