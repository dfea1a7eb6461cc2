"""A campaign's working copy, with dice to roll and events to record for their audiences."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.rules.dice.source import Dice, Tape
from bot.rules.state.campaign import Campaign, R
from bot.rules.state.creature import C, Creature
from bot.rules.state.effect import Effect
from bot.rules.state.events import AttackRoll, Audience, Happened, Person, Rolled, Said, Style
from bot.rules.state.model import Secret
from bot.rules.state.record import AnyEvent, NameSnapshot, Record
from bot.rules.state.rows import Rows
from bot.rules.state.shapes import RowShapes
from bot.rules.state.steps import Authority, Step
from bot.text.refusal import Forbidden, TooMuchWork


class Group(NamedTuple):
    """Several of one kind, named as one."""

    members: Sequence[Creature]


Subject: TypeAlias = Creature | Group
Part: TypeAlias = str | Subject | Person
# One thread plays every table's actions, so each action has a budget. A unit takes about 10 µs.
MOST_WORK = 12_000
_EVENT_MADE, _EVENT_KEPT, _DICE_TO_A_UNIT = 3, 7, 10
_SECRECY: dict[Secret | None, Audience] = {None: "table", "gm": "secret", "blind": "gm"}


def joined(creatures: Sequence[Part], most: int = 0) -> list[Part]:
    """`A, B and C`, as parts of a sentence. Those past the `most` are counted."""
    if most and creatures[most:]:
        creatures = [*creatures[:most], f"{len(creatures) - most} more"]
    parts: list[Part] = []
    for number, creature in enumerate(creatures, 1):
        parts += [creature, " and " if number == len(creatures) - 1 else ", "]
    return parts[:-1]


def _burden(subject: Subject) -> int:
    """The further work of an event about it, since each rule walks all that bears on it."""
    if isinstance(subject, Group):
        return 0
    return (2 * len(subject.effects) + len(subject.features)) // 6


class Harmed(NamedTuple):
    """Harm that may set something off, or end something."""

    who: int
    source: int | None
    amount: int
    was_up: bool
    is_an_echo: bool  # A trigger dealt it.
    ends: list[Effect]  # Those that it had, and that last only until it is damaged.


@dataclass
class Attacking:
    """What one step of play notes of its attacks as it goes."""

    begun: list[Step] = field(default_factory=list)  # The steps that it started from.
    depth: int = 0  # Above 0 while a step is being played.
    rolls: list[tuple[AttackRoll, int]] = field(default_factory=list)  # Each with its first die.
    script: list[AttackRoll] = field(default_factory=list)  # Those that Adjust is making again.
    over: list[tuple[int, int]] = field(default_factory=list)  # Each target, and its attacker.


class Recorder(Campaign[C, R]):
    def __init__(self, shapes: RowShapes, rows: Rows, dice: Dice, stamp: Callable[[], int]) -> None:
        super().__init__(shapes, rows)
        self.dice = Tape(dice)
        self.stamp = stamp  # Never repeats, and gives away nothing of what came between.
        self.authority: Authority = "player"
        self.audience: Audience = "table"
        self._sealed = False
        # Nobody will read its events or see its menus, as in a forecast, so both may be cut short.
        self.unwatched = False
        self.called = ""  # The name of this action, if it has a closer one than its kind's.
        self.events: list[AnyEvent] = []
        self.names: dict[int, NameSnapshot] = {}
        self.cause = 0
        self.attacking = Attacking()
        self.harmed: list[Harmed] = []  # Not yet followed up.
        self.is_an_echo = False
        self._lifted: set[Audience] = set()  # Who has been told that the GM lifted a rule.
        self.remembered = 0  # How many of the events a session's recap has taken in.
        self._work = 0
        self.must_finish = False  # No budget refuses it, as it is a table's way out.

    @property
    def work_done(self) -> int:
        """Events and dice count for as long as they are kept, since each is stored and shown."""
        return self._work + _EVENT_KEPT * len(self.events) + len(self.dice.drawn) // _DICE_TO_A_UNIT

    def work(self, units: int) -> None:
        """Count work towards this action's budget, and refuse the action once that is spent."""
        self._work += units
        if not (self.unwatched or self.must_finish) and self.work_done > MOST_WORK:
            raise TooMuchWork(
                "That is too much for one action, so nothing was changed. Name fewer creatures, "
                "let less time pass, or remove some of their conditions."
            )

    def record(self, action: str) -> Record:
        rolled = bool(self.dice.drawn)
        action = self.called or action
        return Record(action=action, events=self.events, names=self.names, rolled=rolled)

    def die(self, sides: int) -> int:
        return self.dice.roll(1, sides)[0]

    @contextmanager
    def visible_to(self, audience: Audience, *, sealed: bool = False) -> Iterator[None]:
        """Whatever would have been public goes to this audience."""
        outer = self.audience, self._sealed
        if audience != "table":
            self.audience, self._sealed = audience, sealed
        try:
            yield
        finally:
            self.audience, self._sealed = outer

    @contextmanager
    def by_authority(self, authority: Authority) -> Iterator[None]:
        """Whatever a rule forbids within is judged by this, and not by that of whoever acts."""
        outer, self.authority = self.authority, authority
        try:
            yield
        finally:
            self.authority = outer

    @contextmanager
    def in_the_open(self) -> Iterator[None]:
        """The table sees this, although what led to it was kept from them."""
        outer, self.audience, self._sealed = (self.audience, self._sealed), "table", False
        try:
            yield
        finally:
            self.audience, self._sealed = outer

    def in_secret(self, secret: Secret | None) -> AbstractContextManager[None]:
        return self.visible_to(_SECRECY[secret], sealed=True)

    def concerning(self, *creatures: Creature) -> AbstractContextManager[None]:
        """What involves only the hidden stays behind the screen, even lines that name nobody."""
        return self.visible_to("screen" if all(each.hidden for each in creatures) else "table")

    def emit(self, event: AnyEvent, *words: Part, about: Sequence[Subject] = ()) -> None:
        """Record an event. One about a hidden creature, or naming one, stays behind the screen."""
        if self.unwatched:
            return
        event.cause = self.cause
        if event.audience == "table":
            event.audience, event.sealed = self.audience, self._sealed
        if about:
            event.subjects = [self._mention(event, subject) for subject in about]
        if words:
            event.words = [
                self._mention(event, part) if isinstance(part, Creature | Group) else part
                for part in words
                if part
            ]
        self.events.append(event)
        self.work(_EVENT_MADE + (_burden(about[0]) if about else 0))

    def _mention(self, event: AnyEvent, subject: Subject) -> int:
        members = subject.members if isinstance(subject, Group) else [subject]
        if members[0].hidden:
            event.sealed = False
            if event.audience in ("table", "secret"):
                event.audience = "screen"
        return self._name(members)

    def _name(self, members: Sequence[Creature]) -> int:
        """A group is named under a member's id, negated: the first that names no other group."""
        first = members[0]
        if len(members) == 1:
            self.names[first.id] = NameSnapshot(first.name, first.player)
            return first.id
        unseen = " (hidden)" if first.hidden else ""
        name = NameSnapshot(f"{first.group} ×{len(members)}{unseen}", None)
        free = (each.id for each in members if self.names.get(-each.id, name) == name)
        key = -(next(free, None) or self.stamp())
        self.names[key] = name
        return key

    def note_names(self, *creatures: Creature) -> None:
        """These are named by events that were made earlier."""
        for creature in creatures:
            self._name([creature])

    def keep_old_name(self, creature: Creature) -> None:
        """It is about to be renamed, and what is already recorded goes on calling it as it was."""
        if not (snapshot := self.names.get(creature.id)):
            return
        old = self.stamp()
        self.names[old] = snapshot
        for event in self.events:
            event.subjects = [old if each == creature.id else each for each in event.subjects]
            event.words = [old if each == creature.id else each for each in event.words]
            if isinstance(event, Rolled) and event.target == creature.id:
                event.target = old

    def tell(self, what: str, *about: Subject, to: Audience = "table", **values: int | str) -> None:
        """Record a fact by its key in `data/sentences.toml`."""
        if not self.unwatched:
            self.emit(Happened(what=what, values=values, audience=to), about=about)

    def say(self, *parts: Part, style: Style = "plain", to: Audience = "table") -> None:
        """Record colour or advice, which nothing reads but people."""
        if not self.unwatched:
            self.emit(Said(style=style, audience=to), *parts)

    def forbid(self, reason: str, *, turn_order: bool = False) -> None:
        """Refuse by a rule of the game, unless the GM overrides it."""
        if self.authority == "player" or (self.authority == "gm" and not turn_order):
            raise Forbidden(reason)
        # Once is enough, however many rules it lifts. The reason may name what is hidden.
        if self.authority != "settled" and self.audience not in self._lifted:
            self._lifted.add(self.audience)
            self.tell("out_of_turn" if turn_order else "by_leave")
