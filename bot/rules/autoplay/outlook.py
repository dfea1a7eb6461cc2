"""What an option can be expected to do, in terms that let any two be compared.

Amounts are in the game's own unit of harm. They are a player's rules of thumb, and never read a
foe's numbers. They only choose between options: the rules then decide what happens.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from bot.rules.abilities.tree import Amount, Mechanics
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import PickOption, TurnOption
from bot.rules.engine.core.parts import Who
from bot.rules.state.creature import Creature

HITS = 0.6  # The chance of an attack, against an AC that is not known.
FAILS_SAVE = 0.55
HALVED = FAILS_SAVE + (1 - FAILS_SAVE) / 2  # The share of its harm that a save for half leaves.
OTHER_WEAPON = 0.8  # Beside the usual one, so that it is drawn only when that cannot reach.
AREA = 3  # With no battlefield, an area is taken to hold so many foes and no friend.


class Outlook(NamedTuple):
    """Each amount is for one target."""

    side: Literal["foes", "friends", "self"]
    most: int = 1
    harm: float = 0
    healing: float = 0
    buffer: float = 0  # Vigor, or temporary HP.
    # These three are counted in its user's ordinary attacks.
    attacks: float = 0
    edge: float = 0  # What its lasting effects are worth.
    price: float = 0  # What it uses up. Anything above 0 needs leave to spend.
    lasting: tuple[str, ...] = ()  # The names of those effects, which nobody needs twice.
    cures: tuple[str, ...] = ()
    readies: "Outlook | None" = None  # What it adds to its user's next attack.
    chance: float = 1
    only: Callable[[Any], bool] | None = None  # Whom it can affect.


class Judgement(Hashable, Protocol[Who]):
    """What the policy must know of one game."""

    VITAL: float  # What vital damage is worth beside the usual kind.
    POINT_OF_HARM: float  # In ordinary attacks.
    HEALED: str  # The pool that healing fills.
    BUFFER: str  # The one that takes harm before it.

    def mean(self, amount: Amount, /) -> float:
        """What an amount of harm or healing usually comes to."""

    def can_afford(self, who: Who, does: Mechanics, /) -> bool:
        """False where the rules would allow it only at a risk."""

    def comes_besides(self, who: Who, timing: str, /) -> bool:
        """Whether an ability with that timing leaves it its attack, and so comes first."""

    def is_armed(self, who: Who, /) -> bool:
        """Whether its usual attack is worth an action."""

    def room_in_buffer(self, who: Who, /) -> float:
        """How much more of that pool it could use."""

    def usual_harm(self, who: Who, /) -> float:
        """What an ordinary attack of its level comes to, misses included."""

    def harm_taken(self, who: Who, /) -> tuple[int, int]:
        """What there is to heal, and how much of it brings a creature down."""

    def attack(self, scene: Scene[Who, Any], who: Who, option: TurnOption, /) -> Outlook | None:
        """The outlook of an option that is one of the game's attacks."""

    def stabilizing(self, scene: Scene[Who, Any], who: Who, patient: Who, /) -> float:
        """Its chance of stabilizing one who is dying."""

    def own_picks(self, scene: Scene[Who, Any], who: Who, /) -> Sequence[PickOption]:
        """Its abilities, spells and potions that could be picked now."""

    def usual_pick(self, scene: Scene[Who, Any], who: Who, /) -> tuple[str, float]:
        """Its pick when it has none better of its own, and what one must be worth to beat it."""

    def answer(self, scene: Scene[Who, Any], choice: Choice, /, *, spend: bool) -> str | None:
        """The key of its answer to a choice, or None for the default."""


class Plan(NamedTuple):
    worth: float
    targets: Sequence[Creature]


class Move(NamedTuple):
    option: TurnOption
    targets: Sequence[Creature]
