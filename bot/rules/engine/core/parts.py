"""What a game must supply.

Each part is a module in the game's folder that has the functions of one protocol here:
`scene.game.attacks.roll` is `roll` in `games/king/attacks.py`, or in `games/earthblood/attacks.py`.
mypy holds each module to its protocol. `Who` is the game's creature, and `S` its Scene.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from typing_extensions import TypeVar

from bot.rules.abilities.tree import Amount, Mechanics, Usable
from bot.rules.engine.core.menus import Option, PickOption, TurnOption
from bot.rules.engine.core.plans import Mod, Pool, Span, Test
from bot.rules.state.combat import Opening
from bot.rules.state.creature import Creature, Pick
from bot.rules.state.events import Gauge
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.model import Model
from bot.rules.state.options import AttackOptions, CheckOptions, SkillEntry, SpellEntry, UseOptions
from bot.rules.state.steps import AttackResult, Step, Use

Who = TypeVar("Who", bound=Creature, contravariant=True)
Own = TypeVar("Own", bound=Creature, default=Any)
S = TypeVar("S", contravariant=True, default=Any)

# Lists of words that autocomplete offers.
WordList = Literal[
    "check", "save", "difficulty", "activity", "action", "damage", "pool", "rest", "value",
    "condition", "weapon", "weapon damage", "spell", "skill", "injury", "table", "row", "litany",
]  # fmt: skip


class Summary(Protocol[Who, S]):
    """A creature's numbers and state, for the tracker, `/status` and its sheet."""

    def gauges(self, scene: S, who: Who, /) -> list[Gauge]:
        """Its resources."""

    def health(self, scene: S, who: Who, /) -> str:
        """How it looks, in a word."""

    def marks(self, scene: S, who: Who, /) -> list[str]:
        """What anyone can see on it, besides its effects."""

    def secrets(self, who: Who, /) -> list[str]:
        """What only the GM may know, even of a hero."""

    def ailments(self, scene: S, who: Who, /) -> list[str]:
        """Lasting troubles, a line each."""

    def level_line(self, who: Who, /) -> str:
        """Its level and the like, for the top of a sheet."""

    def sheet(self, scene: S, who: Who, /) -> dict[str, list[str]]:
        """The lines of its sheet, under their headings."""


class Editing(Protocol[Who, S]):
    """What people set by hand."""

    def conform(self, scene: S, who: Who, /) -> None:
        """Bring what follows from a sheet into line, after an edit or an import."""

    def set_value(self, scene: S, who: Who, field: str, value: str, /) -> None:
        """Set or adjust a present value, for `/gm set`."""

    def words(self, scene: S, which: WordList, who: Who | None, /) -> Mapping[str, str]:
        """Words for autocomplete to offer, each with a hint."""


class Checks(Protocol[Who, S]):
    """Checks and saves."""

    def plan(self, scene: S, who: Who, options: CheckOptions, /) -> Pool | Test:
        """The roll that would be made. It changes nothing."""

    def roll(
        self, scene: S, who: Who, options: CheckOptions, /, *, against: Impact | None = None
    ) -> object:
        """Make that roll, with all that it costs, and land what it is made against."""

    def contest(self, scene: S, who: Who, options: CheckOptions, /) -> Test:
        """Its side of a contest, which the higher total wins."""


class Attacks(Protocol[Who, S]):
    """Weapon attacks. `engine/attacks.py` spreads them over the targets."""

    def count(self, who: Who, options: AttackOptions, /) -> int:
        """How many rolls this attack makes."""

    def weapon_name(self, who: Who, options: AttackOptions, /) -> str:
        """What that roll is made with, if it has a name."""

    def span(self, who: Who, options: AttackOptions, /) -> Span:
        """How far that roll reaches."""

    def commit(self, scene: S, who: Who, targets: Sequence[Who], options: AttackOptions, /) -> None:
        """Check that it may attack, and spend the action."""

    def plan(self, scene: S, who: Who, target: Who, options: AttackOptions, /) -> Test:
        """The roll that would be made. It changes nothing."""

    def take_aim(self, scene: S, who: Who, target: Who, options: AttackOptions, /) -> Test:
        """As `plan`, for a roll that is about to be made: it uses up what the plan draws on."""

    def usual_harm(
        self, who: Who, target: Who, options: AttackOptions, result: AttackResult, /
    ) -> int:
        """What such a roll would deal with average dice, after the target's defences."""

    def land(
        self, scene: S, who: Who, target: Who, options: AttackOptions, result: AttackResult, /
    ) -> None:
        """Deal the weapon's harm, or leave whatever a miss leaves."""


class Actions(Protocol[Who, S]):
    """The actions other than attacking and casting."""

    def act(self, scene: S, who: Who, name: str, at: Sequence[Who], activity: str = "", /) -> None:
        """Take the action of that name. `activity` is what any check that it makes involves."""


class Movement(Protocol[Who, S]):
    """What moves cost, on a battlefield."""

    CAREFUL: str  # The action after which moving draws no opportunity attack.

    def moves(self, who: Who, action: str, /) -> int:
        """How many it has left if it is also to take that action, or with none, in all.

        It is "attack" for any as long as that, a kind of attack, a timing, or `CAREFUL`.
        """

    def price(self, who: Who, moves: int, /) -> str:
        """The name of what so many would take from it, if that is more than a usual move."""

    def spend(self, scene: S, who: Who, moves: int, /) -> bool:
        """Check that it may move now, and take the actions for it. False if it fails to."""


class Harm(Protocol[Who, S]):
    """Falling, dying, and the way back."""

    def fell(self, scene: S, who: Who, source: Who | None = None, /) -> None:
        """Make it dying, however much it had left."""

    def tick_dying(self, scene: S, who: Who, rounds: int, /) -> None:
        """So many rounds pass for one who is dying."""

    def stabilize(self, scene: S, who: Who, /) -> None:
        """Stop one who is dying from getting worse."""

    def revive(self, scene: S, who: Who, /) -> None:
        """Stand the fallen or the dead up again."""


class Recovery(Protocol[Who, S]):
    """Rest, and harm or healing in amounts that somebody typed."""

    def damage(self, scene: S, targets: Sequence[Who], amount: str, kind: str, /) -> None:
        """For `/damage`. An empty kind is the usual one."""

    def heal(self, scene: S, targets: Sequence[Who], amount: str, pool: str, /) -> None:
        """For `/heal`. An empty pool is the usual one."""

    def rest(self, scene: S, party: Sequence[Who], kind: str, nights: int, /) -> int:
        """For `/rest`. An empty kind is the usual one. Gives its seconds, or 0 if it ends a day."""

    def nights_to_mend(self, who: Who, /) -> int:
        """How many of the usual rests would heal it fully."""

    def new_day(self, who: Who, /) -> None:
        """Renew what the game allows once a day."""

    def treatments(self, scene: S, who: Who, /) -> list[Option]:
        """For its sheet: each is a cure for `Injuries.treat`, or with no injuries an action."""


class Order(Protocol[Who, S]):
    """Initiative, and the shape of a round."""

    TIE_DIE: int  # What is rolled when every tie-break is level.
    NEWCOMERS_WAIT: bool  # Whether one who joins mid-round sits the rest of it out.

    def initiative(self, who: Who, /) -> list[Mod]:
        """What it rolls."""

    def tie_breaks(self, who: Who, /) -> list[int]:
        """What settles a tie, the highest first."""

    def is_rerolled(self, scene: S, /) -> bool:
        """Whether each round has a new order."""

    def round_plan(self, scene: S, /) -> list[Opening]:
        """The steps that come before this round's turns."""


class Turns(Protocol[Who, S]):
    """A creature's time in a fight, and what each of its turns holds."""

    def reset(self, who: Who, /, *, in_fight: bool) -> None:
        """Give it what it has only in a fight, or take that away."""

    def start(self, scene: S, who: Who, /) -> bool:
        """Whatever happens by itself as its turn starts. False takes the turn from it."""

    def actions_left(self, who: Who, /) -> list[str]:
        """The kinds of action that it can still take."""

    def can_attack(self, who: Who, /) -> bool:
        """Whether what is left of its turn holds an attack."""

    def describe_actions(self, who: Who, /) -> str:
        """What is left, for a game whose turns hold more than one action."""

    def options(
        self, scene: S, members: Sequence[Who], /, *, abilities: bool = True, others: bool = True
    ) -> list[TurnOption]:
        """What those whose turn it is can do without typing.

        Tactics weigh `abilities` for themselves, and seldom want `others` than the usual attack.
        """

    def rarer_options(self, scene: S, who: Who, /, *, can_run: bool) -> list[TurnOption]:
        """What else a hero could spend the turn on. One with a `prefix` needs its target near."""


class Abilities(Protocol[Who, S]):
    """The game's side of abilities and items. `engine/abilities.py` does the rest."""

    def check_new(self, scene: S, who: Who, usable: Usable, /) -> None:
        """Refuse an ability that cannot go on this sheet."""

    def others(self, scene: S, who: Who, /) -> list[Usable]:
        """What it can use besides its sheet's abilities and items, such as spells."""

    def riders(self, scene: S, who: Who, weapon: str, /) -> list[Usable]:
        """What its hits with that weapon carry besides its sheet's abilities."""

    def fits_turn(self, who: Who, usable: Usable, /) -> bool:
        """Whether the turn's card offers it, given what is left of the turn."""

    def spend_action(self, scene: S, who: Who, timing: str, /) -> None:
        """Check that it may act so now, and spend the action or the reaction."""

    def begin_casting(self, scene: S, who: Who, what: Usable, step: Use, /) -> Sequence[Step]:
        """Check and aim one whose timing is marked `cast`, spend the action, and give its steps."""

    def roll_casting(self, scene: S, who: Who, what: Usable, step: Use, /) -> Sequence[Step]:
        """Make the roll of its "cast" step, and give the steps that follow from the result."""

    def plan(self, scene: S, who: Who, what: Usable, how: UseOptions, /) -> Pool | Test | None:
        """The roll that `roll_casting` would make, if any. It changes nothing."""

    def lacks(self, scene: S, who: Who, resource: str, amount: int, /) -> bool:
        """Whether a cost is more than it can pay."""

    def pay(self, scene: S, who: Who, resource: str, amount: int, /) -> None:
        """Take a cost."""

    def amount(self, who: Who | None, amount: Amount, /) -> list[Mod]:
        """The dice and numbers that an amount of damage or healing stands for."""

    def difficulty(self, who: Who, does: Mechanics, /) -> int:
        """The DC or the tier of its save."""

    def save_options(self, scene: S, impact: Impact, /) -> CheckOptions:
        """The save against it."""

    def save(self, scene: S, target: Who, impact: Impact, /) -> Sequence[Step]:
        """Roll that save, and give the step that lands it, unless a question keeps that."""

    def hurt(self, scene: S, who: Who, damage: Sequence[Portion], source: Who | None, /) -> int:
        """Deal damage through its defences, and say how much it took from the creature."""

    def contest(self, scene: S, who: Who, target: Who, impact: Impact, /) -> tuple[Test, Test]:
        """Each one's side of the contest on which it hangs."""

    def drain(self, scene: S, who: Who, what: str, amount: int, /) -> None:
        """Take points of a pool, of a score or of its level."""

    def keeps_concentration(self, scene: S, who: Who, harm: int, on: str, tier: int, /) -> bool:
        """Roll for that, after so much harm."""

    def temporary(self, who: Who, /) -> int:
        """Its temporary hit points."""

    def is_full(self, scene: S, who: Who, pool: str, /) -> bool:
        """Whether to restore that pool would do nothing."""

    def restore(self, scene: S, who: Who, pool: str, amount: int, /) -> None:
        """Heal it, or refill another of the vocabulary's pools."""

    def cure(self, scene: S, who: Who, name: str, /) -> bool:
        """End a state that is no effect, such as dying. False if it is not in that state."""

    def incapacitate(self, scene: S, who: Who, why: str, /) -> None:
        """It can no longer act, and loses whatever it was about to do."""


class Declarations(Protocol[Who, S]):
    """Each round's secret picks, which happen when the round's plan has their steps."""

    FREE_TEXT: bool  # Whether a pick may be any words.

    def is_played(self, scene: S, /) -> bool:
        """Whether this campaign has them."""

    def shows_foes(self, scene: S, /) -> bool:
        """Whether the foes' picks are shown before the party makes its own."""

    def open_phase(self, scene: S, /) -> None:
        """What happens as the party is asked to declare."""

    def options(self, scene: S, who: Who, /) -> list[PickOption]:
        """The picks that it can make without typing."""

    def read(self, scene: S, who: Who, name: str, tier: int | None, detail: str, /) -> Pick:
        """A pick from what was typed or tapped."""

    def take_effect(self, scene: S, who: Who, pick: Pick, /) -> None:
        """What a pick does at the reveal."""


class Spells(Protocol[Who, S]):
    """Spells on a sheet, and `/cast`."""

    def line(self, who: Who, given: SpellEntry, /) -> str:
        """An ability's line, from the options of `/character spell add`."""

    def cast(self, scene: S, who: Who, name: str, tier: int | None, at: Sequence[Who], /) -> None:
        """Resolve a spell. With no name, it is the one declared."""


class Skills(Protocol[Who]):
    """Skills on a sheet."""

    def read(self, who: Who, given: SkillEntry, /) -> Model:
        """A skill from the options of `/character skill add`."""


class Totals(Protocol[Who]):
    """Fields that hold a base value, where a printed page gives the total."""

    def from_bases(self, who: Who, fields: Sequence[str], /) -> dict[str, int]:
        """What each of these fields comes to, if that is more or less than was typed."""

    def mark(self, who: Who, fields: Sequence[str], /) -> None:
        """Take what was typed in these fields as totals."""


class Injuries(Protocol[Who, S]):
    """Lasting injuries, for `/injury`."""

    def roll(self, scene: S, who: Who, table: str, /) -> None:
        """Roll one on a table."""

    def add(self, scene: S, who: Who, name: str, table: str, /) -> None:
        """Give a particular one."""

    def treat(self, scene: S, who: Who, name: str, medicine: int | None, litany: str, /) -> None:
        """Try a cure."""

    def cure(self, scene: S, who: Who, key: str, /) -> None:
        """Apply one of `Recovery.treatments`."""

    def remove(self, scene: S, who: Who, name: str, /) -> None:
        """Take one off the sheet."""


class Bloodcraft(Protocol[Who, S]):
    """What `games/bloodcraft` needs from the game that it is cast in."""

    def is_played(self, scene: S, /) -> bool:
        """Whether this campaign has it."""

    def declared_cost(self, caster: Who, effect: str, /) -> int | None:
        """The cost of an improvised effect, where declaring it already gave one."""

    def commit(self, scene: S, caster: Who, effect: str, /) -> bool:
        """Check that it may cast now, and spend the action. False if the casting is lost."""

    def take_back(self, caster: Who, /) -> None:
        """Return the action of a casting that was called off."""

    def hinder(self, caster: Who, test: Test, /) -> None:
        """Add the game's own modifiers to the Bloodcraft roll."""

    def bleed(self, scene: S, caster: Who, amount: int, /) -> None:
        """Take the price of an empty pool, which nothing absorbs."""
