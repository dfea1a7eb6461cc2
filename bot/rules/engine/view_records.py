"""What a `PlayerView` gives: plain records, which hold only what their viewer may know."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.engine.core.menus import Option, PickOption, TurnOption
from bot.rules.state.combat import Phase
from bot.rules.state.creature import Role
from bot.rules.state.events import Gauge
from bot.rules.state.record import Record


class CreatureView(NamedTuple):
    """A creature. `gauges` is empty where its numbers are secret."""

    id: int
    name: str
    group: str
    role: Role
    player: int | None
    up: bool
    gone: bool
    health: str
    gauges: list[Gauge]
    tags: list[str]
    pick: str
    pick_over: bool  # It has been resolved, or has run out.
    hidden: bool
    master: str = ""  # Whose companion it is.

    @property
    def in_party(self) -> bool:
        return self.role in ("hero", "ally")

    @property
    def live_pick(self) -> str:
        """Nothing once it is over, or where the effect that it gave has its name."""
        is_a_tag = any(tag.partition(" (")[0] == self.pick for tag in self.tags)
        return "" if self.pick_over or is_a_tag else self.pick


class SlotView(NamedTuple):
    creatures: list[CreatureView]
    initiative: int | None
    current: bool
    acted: bool
    delayed: bool


class ZoneView(NamedTuple):
    name: str
    traits: list[str]
    neighbours: list[str]
    creatures: list[CreatureView]  # Those who are there and not gone, the party first.


class BattlefieldView(NamedTuple):
    zones: list[ZoneView]
    rows: list[list[str]]  # Their names, as the GM gave them.
    engaged: list[tuple[int, int]]  # The id of one with the party, and that of a foe.


class Fight(NamedTuple):
    id: int
    channel: int
    round: int
    phase: Phase
    stamp: int


class Turn(NamedTuple):
    stamp: int
    creatures: list[CreatureView]
    actions: str
    options: list[TurnOption]
    more: bool  # The GM has offers that this viewer is not shown.
    public: bool
    standing: str = ""  # Where they are, on a battlefield.
    by_itself: bool = False  # In solo play, nobody is there to take a foe's turn.


class Acting(NamedTuple):
    """How far the present turn has got."""

    members: list[int]
    spent: bool
    actions: str
    unresolved: list[str]  # Declared picks that ending the turn would throw away.


class Picker(NamedTuple):
    creatures: list[CreatureView]
    options: list[PickOption]
    position: int | None  # Its position among those who can act this round, from 1.


class Question(NamedTuple):
    id: int
    owner: int
    player: int | None
    name: str
    summary: str
    options: list[Option]
    holds_up: bool
    request: int | None


class UsableView(NamedTuple):
    """An ability, a spell or an item that can be used by a tap."""

    key: str
    name: str
    hint: str
    own: bool  # It is on the sheet, and not one that the game gives everybody.


class Sheet(NamedTuple):
    creature: CreatureView
    level_line: str
    conditions: list[str]
    ailments: list[str]
    sections: dict[str, list[str]]
    notes: str = ""
    checks: Sequence[str] = ()
    skills: Sequence[str] = ()
    saves: Sequence[str] = ()
    abilities: Sequence[str] = ()
    items: Sequence[str] = ()
    usable: Sequence[UsableView] = ()
    chores: Sequence[Option] = ()  # What it can put on, take off, or be treated for.


class RequestView(NamedTuple):
    """A request. A result is None until it is rolled, and empty where it is secret."""

    id: int
    title: str
    secret: bool
    results: list[tuple[CreatureView, Record | None]]
