"""What an option can be expected to do, in terms that let any two be compared.

Worth is in the game's own unit of harm. These are a player's rules of thumb, and never read an
opponent's sheet. They only choose between options: the rules then decide what happens.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from bot.rules.abilities.tree import Amount, Mechanics
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import PickOption, TurnOption
from bot.rules.engine.core.parts import Who
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions

HITS = 0.6  # The chance of an attack, against an AC that is not known.
POINT, ADVANTAGE = 0.085, 0.35  # What +1 to the roll adds to an attack's worth, and advantage.
AREA = 3  # With no battlefield, an area is taken to hold so many foes and no friend.


class Blow(NamedTuple):
    """One way in which harm may land: its chance, and so much of each kind."""

    chance: float
    harm: tuple[tuple[float, str], ...]


class Outlook(NamedTuple):
    """What an ability does to one target."""

    side: Literal["foes", "friends", "self"]
    most: int = 1
    blows: tuple[Blow, ...] = ()
    strikes: float = 0  # Attacks with its user's weapon.
    lands: float = 1  # The chance that all the rest does.
    healing: float = 0
    buffer: float = 0  # Vigor, or temporary HP.
    refills: tuple[tuple[str, float], ...] = ()  # Other pools, with what each is worth.
    cures: tuple[str, ...] = ()
    leeches: bool = False
    # These four are counted in ordinary attacks.
    at_once: float = 0
    edge: float = 0  # On each of the target's turns.
    guard: float = 0  # On each attack that is made at the target.
    price: float = 0  # What it uses up. Anything above 0 needs leave to spend.
    rounds: float = 0
    lasting: tuple[str, ...] = ()  # The names of its effects, which nobody needs twice.
    also: tuple["Outlook", ...] = ()


class Judgement(Hashable, Protocol[Who]):
    """What the policy must know of one game."""

    VITAL: float  # What vital damage is worth beside the usual kind.
    FOCUS: float  # What each friend who is already at a foe adds to the worth of attacking it.
    HEALED: str  # The pool that healing fills.
    BUFFER: str  # The one that takes harm before it.
    # What one who looks so has left: at least this share of the whole, and this multiple of the
    # harm that it has been seen to take.
    LOOKS: dict[str, tuple[float, float]]

    def mean(self, amount: Amount, /) -> float:
        """What an amount of harm or healing usually comes to."""

    def halved(self, amount: float, /) -> float:
        """What a save for half leaves of it."""

    def fails_save(self, who: Who, does: Mechanics, /) -> float:
        """The chance that an ordinary creature of its level fails the save against that."""

    def best_tier(self, who: Who, does: Mechanics, /) -> int:
        """The tier at which to use that."""

    def can_afford(self, who: Who, does: Mechanics, /) -> bool:
        """False where the rules would allow it only at a risk."""

    def comes_besides(self, who: Who, timing: str, /) -> bool:
        """Whether an ability with that timing leaves it its attack, and so comes first."""

    def usual_attack(self, who: Who, /) -> AttackOptions:
        """The one that its turn's card offers first."""

    def has_other_weapons(self, who: Who, /) -> bool:
        """Whether it has more ways to attack than that."""

    def blows(self, who: Who, given: AttackOptions, /) -> tuple[Blow, ...]:
        """Each roll of that attack, against an ordinary creature of its level."""

    def room_in_buffer(self, who: Who, /) -> float:
        """How much more of that pool it could use."""

    def usual_harm(self, who: Who, /) -> float:
        """What an ordinary attack of its level comes to, misses included."""

    def usual_toughness(self, who: Who, /) -> float:
        """The harm that brings down an ordinary creature of its level."""

    def harm_taken(self, who: Who, /) -> tuple[int, int]:
        """What there is to heal, and how much of it brings a creature down."""

    def left(self, who: Who, /) -> int:
        """The harm that would bring it down."""

    def armour_class(self, who: Who, /) -> int:
        """Its own."""

    def usual_ac(self, who: Who, /) -> float:
        """That of an ordinary creature of its level."""

    def danger(self, scene: Scene[Who, Any], patient: Who, /) -> float:
        """The chance that one who is dying dies, if nobody helps before the fight is over."""

    def reopening(self, friend: Who, /) -> float:
        """What it costs, in ordinary attacks, if harm undoes the healing that it has now."""

    def stabilizing(self, scene: Scene[Who, Any], who: Who, patient: Who, /) -> float:
        """Its chance of stabilizing one who is dying."""

    def own_picks(self, scene: Scene[Who, Any], who: Who, /) -> Sequence[PickOption]:
        """Its abilities, spells and potions that could be picked now."""

    def usual_pick(self, scene: Scene[Who, Any], who: Who, pressure: float, /) -> tuple[str, float]:
        """Its pick when it has none better of its own, under so many attacks, and its worth."""

    def answer(self, scene: Scene[Who, Any], choice: Choice, /, *, spend: bool) -> str | None:
        """The key of its answer to a choice, or None for the default."""


class Plan(NamedTuple):
    worth: float
    targets: Sequence[Creature]


class Move(NamedTuple):
    option: TurnOption
    targets: Sequence[Creature]


NOTHING = Plan(0, ())
VIGOR = "vigor"  # The kind of a blow that takes nothing else, as a Mystic Attack does.
