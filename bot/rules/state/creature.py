"""What a creature is in every game."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field
from typing_extensions import TypeVar

from bot.rules.state.ability import Ability, Counter, Item
from bot.rules.state.effect import Defence, Effect
from bot.rules.state.model import (
    Bonus,
    Changeable,
    Count,
    Id,
    Key,
    Model,
    Name,
    Note,
    Notes,
    Read,
    entry,
    many,
)
from bot.rules.state.options import AttackOptions
from bot.rules.state.orders import Orders
from bot.text import limits
from bot.text.cleaning import name_key, plain
from bot.text.wording import with_notes

FoeRole = Literal["foe", "minion", "leader", "ally"]
Role = Literal["hero", FoeRole]
Life = Literal["up", "unconscious", "dying", "stable", "defeated", "dead"]
Kinds = Annotated[str, Field(max_length=limits.NAME), Read(plain)]
UNREAD_ATTACKS = "its attacks"
GONE = ("dead", "defeated")
Stopped = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
IMMUNE = limits.AMOUNT


class Pick(Changeable):
    """One round's declaration. A tier makes it a Declared Maneuver."""

    name: Note
    tier: int = Field(default=0, ge=0, le=5)
    cost: Count = 0  # Of a casting that costs more than the highest tier.
    detail: Note = ""
    stat: Note = ""  # What its owner tests to keep it.
    at: list[Id] = many(limits.COMBATANTS)  # Its targets, where they were named with it.
    of_an_item: bool = False  # Its detail names one that was carried when it was made.
    shown: bool = False
    state: Literal["ready", "resolved", "lost", "ended"] = "ready"

    @property
    def pending(self) -> bool:
        return self.tier > 0 and self.state == "ready"

    def __str__(self) -> str:
        notes = [f"Tier {self.tier}" if self.tier else "", self.detail]
        notes.append("" if self.state == "ready" else self.state)
        return with_notes(self.name, notes)


class KeptAttacks(Model):
    """The rolls of an attack that were not made, because their targets fell first."""

    options: AttackOptions
    numbers: list[Count] = many(limits.COMBATANTS)


class Fighting(Changeable):
    """What is true of a creature for one fight only."""

    pick: Pick | None = None
    surprised: bool = False
    late: bool = False  # Joined mid-round, and sits the rest of it out.
    count: int | None = Field(default=None, ge=-limits.BONUS, le=limits.BONUS)
    used: list[Key] = many()
    moves: Bonus = 0  # Those that its actions have bought this turn, less those it has made.
    may_engage: bool = False  # Its last move this turn ended with nobody engaged, as it might have.
    kept: KeptAttacks | None = None
    hits: list[tuple[Id, Note]] = many(limits.COMBATANTS)  # This turn's: on whom, and with what.
    reacted: bool = False
    countered: bool = False  # The casting that it is in the midst of.
    targets: list[Id] = many(limits.COMBATANTS)  # Whom it has attacked on its latest turn.
    last_targets: list[Id] = many(limits.COMBATANTS)  # And on the turn before.
    dealt: Count = 0
    taken: Count = 0
    crits: Count = 0
    form: Count = 0  # How many times it has become another creature.
    # Harm as the table was told it, for tactics. The true figures would give a foe's numbers away.
    seen_casting: bool = False
    seen_dealt: Count = 0
    seen_taken: Count = 0
    seen_missed: Count = 0  # The highest roll that has missed it, less any cover or guard.
    # What the table has seen it shrug off: the points of each kind of harm. See `note_defence`.
    stopped: dict[Note, Stopped] = Field(default_factory=dict, max_length=limits.ENTRIES)


class Creature(Model):
    """Resources are kept as what is spent, so that they rise with their maximums."""

    id: Id = 0
    name: Name
    role: Role = "hero"
    owner: Id | None = None
    borrower: Id | None = None
    away: bool = False
    hidden: bool = False
    group: Name | None = None
    life: Life = "up"
    level: int = entry(1, "The character's level.", "lvl", ge=1, le=40)
    initiative: Bonus = entry(0, "A lasting bonus to initiative.", "init")
    alert: bool = entry(False, "Yes if it cannot be surprised.")
    speed: int = entry(30, "Feet in one move, on a battlefield.", "spd", ge=0, le=1_000)
    flying: bool = entry(False, "Yes if no difficult or narrow zone slows it.", "fly", "flies")
    kind: Kinds = entry("", "Such as undead or evil outsider, for abilities to test.", "kinds")
    notes: Notes = entry("", "Ancestry, trees and anything else. They change no roll.", "note")
    becomes: Name | None = entry(None, "The saved foe that it turns into, in place of defeat.")
    template: Name | None = None  # The ready-made hero whose growth it follows.
    abilities: list[Ability] = many(limits.ABILITIES)
    items: list[Item] = many(limits.ITEMS)
    traded: list[Name] = many(limits.ITEMS)  # Weapons that it has handed over, or been handed.
    counters: list[Counter] = many()
    summoner: Id | None = None
    companion_of: Id | None = None
    trees: list[Name] = many()  # The library's, whose further abilities come with levels.
    orders: Orders = Field(default_factory=Orders)
    effects: list[Effect] = many(limits.EFFECTS + limits.STANCES)
    fight: Fighting = Field(default_factory=Fighting)

    # Lists that belong to the sheet, and not to what has happened to the creature.
    sheet_lists: ClassVar[tuple[str, ...]] = ()
    # What only a GM may know, even of a hero.
    secret_fields: ClassVar[frozenset[str]] = frozenset()

    def fresh(self) -> Self:
        """Its sheet alone, with nothing that has happened to it."""
        kept = {
            "role",
            "abilities",
            "items",
            "counters",
            "orders",
            *self.sheet_lists,
            *self.editable_fields(),
        }
        sheet = self.model_validate(
            self.model_dump(include=kept) | {"name": self.group or self.name}
        )
        for ability in [*sheet.abilities, *sheet.items]:
            ability.used = ability.recharge = 0
        for counter in sheet.counters:
            counter.value = counter.most or counter.value
        return sheet

    @property
    def features(self) -> Sequence[Ability]:
        """Its abilities, and the items that it wears."""
        if not self.items:
            return self.abilities
        return [*self.abilities, *(e for e in self.items if e.is_wearable and not e.stowed)]

    @property
    def is_hero(self) -> bool:
        return self.role == "hero"

    @property
    def in_party(self) -> bool:
        return self.role in ("hero", "ally")

    @property
    def up(self) -> bool:
        return self.life == "up"

    @property
    def gone(self) -> bool:
        return self.life in GONE

    @property
    def is_living(self) -> bool:
        return not self.gone

    @property
    def powers_left_out(self) -> tuple[list[str], bool]:
        """What its page gives it that nothing plays, and whether its main attack is among that."""
        return [], False

    @property
    def share_lost(self) -> float:
        """Of its health, from 0 to 1."""
        raise NotImplementedError

    def modifier(self, score: Any) -> int:
        """Of one of its game's scores."""
        raise NotImplementedError

    def is_still_there(self, form: int) -> bool:
        """Whether it is still there in that form, for the rest of a blow to land on."""
        return not self.gone and self.fight.form == form

    @property
    def player(self) -> int | None:
        """Who is asked and pinged for it. None is the GM."""
        return self.borrower or self.owner

    @property
    def defences(self) -> Sequence[Defence]:
        """Those that its sheet gives it."""
        return ()

    def effect(self, name: str) -> Effect | None:
        """The effect that people call by this name."""
        for effect in self.effects:
            if name_key(effect.name) == name_key(name):
                return effect
        return None

    def condition(self, condition: str) -> Effect | None:
        """One of the game's own conditions, by its id."""
        for effect in self.effects:
            if effect.condition == condition:
                return effect
        return None

    def drop(self, effect: Effect | None) -> None:
        """Take an effect off, with any weaker ones of its kind."""
        if effect:
            self.effects = [each for each in self.effects if each.key != effect.key]


C = TypeVar("C", bound=Creature, default=Creature, covariant=True)
