"""A private working copy of one campaign."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, cast

from pydantic import Field, TypeAdapter
from typing_extensions import TypeVar

from bot.rules.state.combat import Combat, InitiativeSlot
from bot.rules.state.creature import Creature, FoeRole, Outline
from bot.rules.state.events import Record
from bot.rules.state.model import Count, Id, Model, Name, Note, entry, many
from bot.rules.state.options import CheckOptions
from bot.text import limits
from bot.text.refusal import Refusal

if TYPE_CHECKING:
    from bot.rules.engine.choices import Choice
    from bot.rules.engine.game import Game


class HouseRules(Model):
    """Rulings that a GM may change. The descriptions drive `/campaign rules` and the docs."""

    group_turns: Literal["on", "off"] = entry(
        "on", "Foes added together share one initiative, pick and turn."
    )
    foe_rolls: Literal["totals", "open"] = entry(
        "totals", "Whether players see only the totals of foes' rolls, or each die and modifier."
    )
    bloodcraft_dc: Literal["gentle", "steep"] = entry(
        "gentle", "Bloodcraft's DC when none is named: 10 + 2 x cost, or 5 + 5 x cost."
    )
    vit_pool: Literal["score", "score_plus_level"] = entry(
        "score", "The size of the VIT pool, unless a sheet gives its own."
    )
    overreach_hp: int = entry(
        1, "HP (in KING, wounds) paid for each point of VIT that an Overreach lacks.", ge=0, le=20
    )
    overreach_corruption: int = entry(
        1, "Corruption gained for each point of VIT that an Overreach lacks.", ge=0, le=20
    )


Seconds = Annotated[int, Field(ge=0, le=30 * 86400)]


class Settings(Model):
    name: Name
    gms: list[Id] = many(limits.GMS)
    roster: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    active: dict[Id, Id] = Field(default_factory=dict)
    reminder: Seconds = 0
    deadline: Seconds = 0


class Request(Model):
    """A roll that the GM asked of several creatures, with the results so far."""

    id: Id
    title: Note
    attempt: CheckOptions
    asked: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)
    results: dict[Id, Record] = Field(default_factory=dict)


C = TypeVar("C", bound=Creature, default=Creature, covariant=True)
R = TypeVar("R", bound=HouseRules, default=HouseRules, covariant=True)
T = TypeVar("T")


class Squad(Model, Generic[C]):
    """Some creatures of one kind in a prepared encounter."""

    sheet: C
    count: Annotated[Count, Field(ge=1, le=limits.COMBATANTS)] = 1
    role: FoeRole = "foe"
    hidden: bool = False

    def __str__(self) -> str:
        notes = [self.role] * (self.role != "foe") + ["hidden"] * self.hidden
        return f"{self.count} x {self.sheet.name}" + (f" ({', '.join(notes)})" if notes else "")


class Prep(Model, Generic[C]):
    """The GM's preparation. It can be large, so it is read only by the actions that need it."""

    bestiary: list[C] = many(limits.SAVED_FOES)
    encounters: dict[Name, list[Squad[C]]] = Field(
        default_factory=dict, max_length=limits.ENCOUNTERS
    )


Macros = dict[Name, Annotated[str, Field(max_length=limits.ROLL_CHARACTERS)]]
Rows = Mapping[str, str]
PREP = "prep"
_EMPTY = ("null", "[]", "{}")


_outline = lru_cache(maxsize=1024)(Outline.model_validate_json)


@cache
def _adapter(game: "Game[Any, Any]", kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(game.shapes[kind])


class Campaign(Generic[C, R]):
    """Rows of JSON, each parsed when it is first touched. `changes` says what to write back."""

    def __init__(self, game: "Game[Any, Any]", rows: Rows) -> None:
        self.game = game
        self.rows = rows
        self._parsed: dict[str, Any] = {}

    def _row(self, key: str, empty: Callable[[], T]) -> T:
        if key not in self._parsed:
            stored = self.rows.get(key)
            self._parsed[key] = (
                self._codec(key).validator.validate_json(stored) if stored else empty()
            )
        value: T = self._parsed[key]
        return value

    def _codec(self, key: str) -> TypeAdapter[Any]:
        return _adapter(self.game, key.partition(":")[0])

    def put(self, key: str, value: object) -> None:
        self._parsed[key] = value

    def changes(self) -> dict[str, str | None]:
        """The rows that differ from those loaded. None deletes one."""
        changed = {}
        for key, value in self._parsed.items():
            codec = self._codec(key)
            text = codec.serializer.to_json(value, exclude_defaults=True).decode()
            row = None if text in _EMPTY else text
            if row != self.rows.get(key):
                if row:
                    # Never store what could not be opened again.
                    codec.validator.validate_json(row)
                changed[key] = row
        return changed

    @property
    def settings(self) -> Settings:
        return self._row("settings", lambda: Settings(name=self.game.title))

    @property
    def rules(self) -> R:
        rules: R = self._row("rules", self.game.house_rules)
        return rules

    @property
    def combat(self) -> Combat | None:
        return self._row("combat", lambda: None)

    @property
    def choices(self) -> "list[Choice]":
        return self._row("choices", list)

    @property
    def requests(self) -> list[Request]:
        return self._row("requests", list)

    @property
    def macros(self) -> dict[str, str]:
        return self._row("macros", dict)

    @property
    def prep(self) -> Prep[C]:
        return cast(Prep[C], self._row(PREP, self.game.shapes[PREP]))

    @property
    def fight(self) -> Combat:
        if self.combat is None:
            raise Refusal("There is no fight on. A GM opens one with /combat start.")
        return self.combat

    @property
    def waiting_on(self) -> int:
        """The stamp of the present wait, or 0 outside a fight."""
        return self.combat.stamp if self.combat else 0

    def get(self, creature: int | None) -> C | None:
        return self._row(f"creature:{creature}", lambda: None)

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
    def outlines(self) -> list[Creature | Outline]:
        keys = (f"creature:{each}" for each in self.settings.roster)
        return [self._parsed.get(key) or _outline(self.rows[key]) for key in keys]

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

    @property
    def has_bloodcraft(self) -> bool:
        return self.game.has_bloodcraft(self.rules)
