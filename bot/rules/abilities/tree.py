"""What an ability does, as a small tree. Each game applies it by its own rules."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, TypeVar
from zlib import crc32

from bot.rules.state.ability import Ability, Item
from bot.rules.state.effect import Addend, DefenceKind, Trait, Until
from bot.rules.state.impact import SaveResult, Shift
from bot.rules.state.model import Edge

DYING = "dying"  # It follows from harm in every game, so it has no duration.
WELCOME = ("invisible",)  # Conditions that help.

E = TypeVar("E")
Side = Literal["self", "foe", "ally", "creature"]
Period = Literal["round", "fight", "rest", "day"]
# What can set an ability off. Its owner hits, is struck, sees a foe who casts, and so on.
Event = Literal[
    "hit", "crit", "miss", "kill", "struck", "missed", "ally struck", "damaged", "casts", "falls",
    "turn", "aura",
]  # fmt: skip
EndsOn = Literal["save ends", "concentration", "until damaged", "next attack", "while held"]
EXTRA_ATTACK, MISS_CHANCE, LEVEL = "extra attack", "miss chance", "level"
SPELL_RESISTANCE = "spell resistance"
SPELLS = "spells"  # To end these is to dispel them.


@dataclass(frozen=True)
class Scale:
    """Once for every so many of its user's levels, and at least once."""

    levels: int = 1
    rounded_up: bool = False
    most: int = 0

    def at(self, level: int) -> int:
        times = max(1, (level + (self.levels - 1) * self.rounded_up) // self.levels)
        return min(times, self.most or times)


@dataclass(frozen=True)
class Amount:
    """`2d6+3`, perhaps with the modifier of one of its user's scores."""

    addends: tuple[Addend, ...]
    score: str = ""
    per_tier: bool = False
    scale: Scale | None = None
    plus: Scale | None = None  # As in `1d8+level`.

    @property
    def mean(self) -> float:
        """Without the score."""
        return sum(number * (sides + 1) / 2 if sides else number for number, sides in self.addends)


@dataclass(frozen=True)
class Aim:
    side: Side
    most: int | None = 1  # None is any number.
    scale: Scale | None = None


@dataclass(frozen=True)
class Area:
    shape: Literal["radius", "around", "cone", "line"]  # "around" is a radius about its user.
    feet: int


@dataclass(frozen=True)
class Cost:
    resource: str
    amount: int


@dataclass(frozen=True)
class Limit:
    uses: int
    per: Period


@dataclass(frozen=True)
class Attack:
    """The effects land only on a hit. A touch deals no damage of its own."""

    touch: bool = False
    ranged: bool = False
    weapon: str = ""
    bonus: int = 0
    edge: Edge | None = None
    count: int = 1  # At each target.


@dataclass(frozen=True)
class Trigger:
    event: Event
    weapon: str = ""
    how: Literal["", "melee", "ranged", "advantage", "second"] = ""  # Of the attack behind it.


@dataclass(frozen=True)
class Proviso:
    """One of these must be true of the target, or of the user. See `provisos.tags`."""

    of_target: bool
    any_of: tuple[str, ...]
    negated: bool = False
    most_level: int = 0  # And its level must be no higher.

    def holds(self, tags: Collection[str]) -> bool:
        if self.most_level and all(f"level {n + 1}" not in tags for n in range(self.most_level)):
            return False
        return any(each in tags for each in self.any_of) != self.negated


@dataclass(frozen=True)
class Save:
    stat: str
    result: SaveResult | None = None  # None only while a line is being read.
    contested: str = ""  # What its user rolls against that, in place of a set difficulty.
    total: int | None = None  # Its user's whole bonus in that contest, as a stat block prints it.


@dataclass(frozen=True)
class Duration:
    """So many rounds, or until a moment. With neither, until it is removed."""

    rounds: Amount | None = None
    until: Until | None = None


@dataclass(frozen=True)
class Harm:
    amount: Amount
    type: str = ""
    each_round: bool = False


@dataclass(frozen=True)
class Restore:
    amount: Amount
    pool: str
    each_round: bool = False


@dataclass(frozen=True)
class Leech:
    """Its user heals by the damage dealt."""


@dataclass(frozen=True)
class Afflict:
    condition: str


@dataclass(frozen=True)
class Cure:
    condition: str


@dataclass(frozen=True)
class Modify:
    what: str
    by: Addend
    kind: str = ""  # Of bonuses of one kind, only the best counts.
    score: str = ""  # It is so many times that modifier of its user's, or its level.
    scale: Scale | None = None
    versus: tuple[str, ...] = ()  # It counts only against one of these.
    when: str = ""  # It counts only when the table says so.


@dataclass(frozen=True)
class GiveEdge:
    what: str
    edge: Edge
    versus: tuple[str, ...] = ()
    when: str = ""


@dataclass(frozen=True)
class Defend:
    kind: DefenceKind
    type: str
    amount: int = 0


@dataclass(frozen=True)
class CannotAct:
    pass


@dataclass(frozen=True)
class GiveTrait:
    trait: Trait


@dataclass(frozen=True)
class Displace:
    how: Shift


@dataclass(frozen=True)
class Drain:
    amount: Amount
    pool: str


@dataclass(frozen=True)
class Sap:
    """Damage to a score, or negative levels."""

    amount: Amount
    score: str


@dataclass(frozen=True)
class Refill:
    counter: str
    amount: int


@dataclass(frozen=True)
class StrikeAgain:
    """At once. One that lasts is a modifier."""

    count: int


@dataclass(frozen=True)
class Summon:
    count: Amount
    name: str


@dataclass(frozen=True)
class Grant:
    """Another line, which its target has for as long as this lasts."""

    line: str
    harms: bool = False  # It works against whoever has it, as a poison does.


@dataclass(frozen=True)
class Counter:
    """The spell that set it off fails."""


@dataclass(frozen=True)
class Intercept:
    """Its user takes the hit that set it off."""


Outcome: TypeAlias = (
    Harm
    | Restore
    | Leech
    | Afflict
    | Cure
    | Modify
    | GiveEdge
    | Defend
    | CannotAct
    | GiveTrait
    | Displace
    | Drain
    | Sap
    | Refill
    | StrikeAgain
    | Summon
    | Grant
    | Counter
    | Intercept
)


def lasts(outcome: Outcome) -> bool:
    match outcome:
        case Harm() | Restore():
            return outcome.each_round
        case Afflict():
            return outcome.condition != DYING
    return isinstance(outcome, Modify | GiveEdge | Defend | CannotAct | GiveTrait | Summon | Grant)


def is_hostile(outcome: Outcome) -> bool:
    match outcome:
        case Modify():
            return outcome.by.number < 0
        case GiveEdge():
            return (outcome.edge == "disadvantage") != (outcome.what == "attackers")
        case Defend():
            return outcome.kind == "vulnerable"
        case GiveTrait():
            return outcome.trait in ("cannot move", "half speed", "bound to its source")
        case Afflict():
            return outcome.condition not in WELCOME
        case Displace():
            return outcome.how != "teleport"
        case Grant():
            return outcome.harms
    return isinstance(outcome, Harm | Leech | CannotAct | Drain | Sap | Counter)


def is_boon(outcome: Outcome) -> bool:
    """To end something may help or hinder."""
    return not is_hostile(outcome) and not isinstance(outcome, Cure)


def bears_on_attacks(outcome: Outcome) -> bool:
    """Whether it changes its target's own attacks."""
    return isinstance(outcome, Modify | GiveEdge) and outcome.what in ("attack", "damage", "crit")


def arms(outcome: Outcome) -> bool:
    return bears_on_attacks(outcome) and is_boon(outcome)


def needs_turns(outcome: Outcome) -> bool:
    """Whether it can do nothing before its target has acted."""
    if isinstance(outcome, Harm | Restore):
        return outcome.each_round
    return bears_on_attacks(outcome) or isinstance(outcome, Afflict | CannotAct)


@dataclass(frozen=True)
class Mechanics:
    """An ability's line, read. With no timing it works by itself, always or on its trigger.

    With a timing and `on_hit`, using it readies the next hit.
    """

    timing: str
    aim: Aim
    outcomes: tuple[Outcome, ...] = ()
    trigger: Trigger | None = None
    proviso: Proviso | None = None
    passive: bool = False
    worn: bool = False  # Of an item that works while it is equipped, and is not used up.
    range: int | None = None  # In feet, or 0 for a touch. With none, any distance.
    area: Area | None = None
    gives: str = ""  # The id of its effect, where that is one of the game's own conditions.
    tier: int = 0
    check: str = ""  # The stat of a check that its user must pass.
    costs: tuple[Cost, ...] = ()
    limit: Limit | None = None
    recharge: Amount | None = None
    recharge_on: int = 0  # The lowest face of a d6 that brings it back.
    caster_level: int = 0  # In place of its user's level.
    unresisted: bool = False  # Spell resistance does not stop it.
    attack: Attack | None = None
    save: Save | None = None
    dc: int | str = 0  # A number, or the score that it comes from.
    duration: Duration | None = None
    endings: tuple[EndsOn, ...] = ()  # Besides its duration.
    saves_to_end: int = 1  # In a row.
    then: tuple[str, int] | None = None  # The condition that follows it, and any rounds of that.
    stacks: int = 0  # How many times over it can be had at once.
    called: str = ""  # The name of what it leaves, in place of its own.
    also: tuple["Mechanics", ...] = ()  # Further parts, each with its own targets.
    note: str = ""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Trees are looked up at every turn, and a deep hash is slow."""
        return hash(tuple(getattr(self, each.name) for each in fields(self)))

    def every(self, kind: type[E]) -> list[E]:
        return [each for each in self.outcomes if isinstance(each, kind)]

    def cost(self, resource: str) -> int:
        return sum(each.amount for each in self.costs if each.resource == resource)

    @cached_property
    def on_hit(self) -> Trigger | None:
        return self.trigger if self.trigger and self.trigger.event == "hit" else None

    @cached_property
    def when_hit(self) -> bool:
        return self.trigger is not None and self.trigger.event == "struck"

    @cached_property
    def summons(self) -> list[Summon]:
        return self.every(Summon)

    @cached_property
    def waits(self) -> bool:
        """Whether only its trigger can bring it about."""
        return self.trigger is not None and not (self.timing and self.on_hit)

    @cached_property
    def scales(self) -> bool:
        """Whether any of it depends on its user's level or scores, so as to need `scaling`."""
        amounts = [
            getattr(each, "amount", None) or getattr(each, "count", None) for each in self.outcomes
        ]
        amounts += [self.duration and self.duration.rounds]
        return bool(
            self.aim.scale
            or any(isinstance(each, Amount) and (each.scale or each.plus) for each in amounts)
            or any(each.scale or each.score for each in self.every(Modify))
            or any(each.scales for each in self.also)
        )

    @cached_property
    def hostile(self) -> bool:
        return bool(self.attack or self.save) or any(map(is_hostile, self.outcomes))

    @cached_property
    def guards(self) -> bool:
        """Whether, when its user or an ally is hit, it comes before the harm and not after."""
        shields = any(each.pool in ("temporary hp", "vigor") for each in self.every(Restore))
        is_warded = self.aim.side == (
            "ally" if self.trigger and self.trigger.event == "ally struck" else "self"
        )
        return is_warded and (shields or any(map(lasts, self.outcomes)))

    @cached_property
    def is_story(self) -> bool:
        """Whether it does nothing that the rules track."""
        return not (self.outcomes or self.attack or self.save or self.duration or self.also)


class Usable(NamedTuple):
    """An ability, an item, a spell or a Bloodcraft effect, with its line read."""

    name: str
    does: Mechanics
    stored: Ability | Item | None = None  # Its entry on a sheet, which keeps count of its uses.
    line: str = ""  # The game's own powers have none, and have a gloss instead.
    gloss: str = ""
    after_a_trigger: bool = False  # It is a further part of a line that has one.

    @property
    def is_item(self) -> bool:
        """Whether it is an item that using uses up."""
        return isinstance(self.stored, Item) and not self.does.worn

    @property
    def key(self) -> str:
        """Short enough for a control's id, and the same for as long as its name is."""
        return f"{'i' if self.is_item else 'a'}{crc32(self.name.encode()):08x}"
