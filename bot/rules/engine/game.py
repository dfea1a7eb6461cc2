"""What a game must supply, and the Scene in which its rules run.

A game is a record of parts. Each part is a module in the game's folder that has the functions of
one protocol here: `scene.game.attacks.roll` is `roll` in `games/king/attacks.py`, or in
`games/earthblood/attacks.py`. mypy holds each module to its protocol.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, Protocol

from typing_extensions import TypeVar

from bot.rules.abilities.tree import Amount, Does, Usable
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.dice.source import Dice
from bot.rules.engine.menus import PickOption, TurnOption
from bot.rules.engine.plans import Mod, Pool, Test
from bot.rules.engine.recorder import Recorder
from bot.rules.state.campaign import R, Rows, RowShapes
from bot.rules.state.combat import Step
from bot.rules.state.creature import C, Creature, Effect, Pick
from bot.rules.state.damage import PendingDamage
from bot.rules.state.events import Gauge, Outcome
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.model import Model
from bot.rules.state.options import AttackOptions, CheckOptions, SkillEntry, SpellEntry, UseOptions
from bot.rules.state.prep import Stock
from bot.text.refusal import Refusal

Part = TypeVar("Part")
Who = TypeVar("Who", bound=Creature, contravariant=True)
Own = TypeVar("Own", bound=Creature, default=Any)

# Lists of words that autocomplete offers.
WordList = Literal[
    "check", "save", "difficulty", "activity", "action", "damage", "pool", "rest", "value",
    "condition", "weapon", "weapon damage", "spell", "skill", "injury", "table", "row", "litany",
]  # fmt: skip


class Scene(Recorder[C, R]):
    """A campaign in play under one game's rules. Every rule takes one first."""

    def __init__(self, game: "Game[Any]", rows: Rows, dice: Dice, stamp: Callable[[], int]) -> None:
        super().__init__(game.shapes, rows, dice, stamp)
        self.game = game

    @property
    def has_bloodcraft(self) -> bool:
        return bool(self.game.bloodcraft and self.game.bloodcraft.is_played(self))


class Summary(Protocol[Who]):
    """A creature's numbers and state, for the tracker, `/status` and its sheet."""

    def gauges(self, scene: Scene[Who, Any], who: Who, /) -> list[Gauge]:
        """Its resources."""

    def health(self, who: Who, /) -> str:
        """How it looks, in a word."""

    def marks(self, scene: Scene[Who, Any], who: Who, /) -> list[str]:
        """What anyone can see on it, besides its effects."""

    def secrets(self, who: Who, /) -> list[str]:
        """What only the GM may know, even of a hero."""

    def ailments(self, scene: Scene[Who, Any], who: Who, /) -> list[str]:
        """Lasting troubles, a line each."""

    def calling(self, who: Who, /) -> str:
        """Its level and the like, for the top of a sheet."""

    def sheet(self, scene: Scene[Who, Any], who: Who, /) -> dict[str, list[str]]:
        """The lines of its sheet, under their headings."""


class Editing(Protocol[Who]):
    """What people set by hand."""

    def conform(self, scene: Scene[Who, Any], who: Who, /) -> None:
        """Bring what follows from a sheet into line, after an edit or an import."""

    def set_value(self, scene: Scene[Who, Any], who: Who, field: str, value: str, /) -> None:
        """Set or adjust a present value, for `/gm set`."""

    def words(
        self, scene: Scene[Who, Any], which: WordList, who: Who | None, /
    ) -> Mapping[str, str]:
        """Words for autocomplete to offer, each with a hint."""


class Checks(Protocol[Who]):
    """Checks and saves."""

    def plan(self, scene: Scene[Who, Any], who: Who, options: CheckOptions, /) -> Pool | Test:
        """The roll that would be made. It changes nothing."""

    def roll(self, scene: Scene[Who, Any], who: Who, options: CheckOptions, /) -> object:
        """Make that roll, with all that it costs."""


class Attacks(Protocol[Own]):
    """Weapon attacks. `engine/attacks.py` spreads them over the targets."""

    def count(self, who: Own, options: AttackOptions, /) -> int:
        """How many rolls this attack makes."""

    def usual_weapon(self, who: Own, /) -> str:
        """The name of what it attacks with when none is named, if that has one."""

    def forced_target(self, scene: Scene[Own, Any], who: Own, /) -> Own | None:
        """Whom it has to attack, if anyone."""

    def commit(
        self, scene: Scene[Own, Any], who: Own, targets: Sequence[Own], options: AttackOptions, /
    ) -> None:
        """Check that it may attack, and spend the action."""

    def plan(
        self, scene: Scene[Own, Any], who: Own, target: Own, options: AttackOptions, /
    ) -> Test:
        """The roll that would be made. It changes nothing."""

    def roll(
        self,
        scene: Scene[Own, Any],
        who: Own,
        target: Own,
        options: AttackOptions,
        forced: Outcome | None,
        /,
    ) -> Outcome:
        """One attack roll, through to its harm. `forced` is the outcome that a GM has set."""


class Actions(Protocol[Who]):
    """The actions other than attacking and casting."""

    def act(self, scene: Scene[Who, Any], who: Who, name: str, targets: Sequence[Who], /) -> None:
        """Take the action of that name."""


class Harm(Protocol[Who]):
    """Falling, dying, and the way back."""

    def afflict(
        self, scene: Scene[Who, Any], who: Who, condition: str, rounds: int | None, /
    ) -> None:
        """Apply one of the game's own conditions."""

    def tick_dying(self, scene: Scene[Who, Any], who: Who, rounds: int, /) -> None:
        """So many rounds pass for one who is dying."""

    def stabilize(self, scene: Scene[Who, Any], who: Who, /) -> None:
        """Stop one who is dying from getting worse."""

    def revive(self, scene: Scene[Who, Any], who: Who, /) -> None:
        """Stand the fallen or the dead up again."""


class Recovery(Protocol[Who]):
    """Rest, and harm or healing in amounts that somebody typed."""

    def damage(
        self, scene: Scene[Who, Any], targets: Sequence[Who], amount: str, kind: str, /
    ) -> None:
        """For `/damage`. An empty kind is the usual one."""

    def heal(
        self, scene: Scene[Who, Any], targets: Sequence[Who], amount: str, pool: str, /
    ) -> None:
        """For `/heal`. An empty pool is the usual one."""

    def rest(self, scene: Scene[Who, Any], party: Sequence[Who], kind: str, /) -> None:
        """For `/rest`. An empty kind is the usual one."""


class Conditions(Protocol[Who]):
    """What conditions do, and what a table's own may modify."""

    def active(self, who: Who, /) -> list[Effect]:
        """The effects that apply now."""

    def helpless(self, who: Who, /) -> str:
        """Why it can do nothing at all, or an empty string."""

    def modifiable(self, scene: Scene[Who, Any], /) -> Mapping[str, str]:
        """What a custom condition can modify, under each name for it."""


class Order(Protocol[Who]):
    """Initiative, and the shape of a round."""

    TIE_DIE: int  # What is rolled when every tie-break is level.
    NEWCOMERS_WAIT: bool  # Whether one who joins mid-round sits the rest of it out.

    def initiative(self, who: Who, /) -> list[Mod]:
        """What it rolls."""

    def tie_breaks(self, who: Who, /) -> list[int]:
        """What settles a tie, the highest first."""

    def is_rerolled(self, scene: Scene[Who, Any], /) -> bool:
        """Whether each round has a new order."""

    def round_plan(self, scene: Scene[Who, Any], /) -> list[Step]:
        """The steps that come before this round's turns."""


class Turns(Protocol[Who]):
    """A creature's time in a fight, and what each of its turns holds."""

    def reset(self, who: Who, /, *, in_fight: bool) -> None:
        """Give it what it has only in a fight, or take that away."""

    def start(self, scene: Scene[Who, Any], who: Who, /) -> bool:
        """Whatever happens by itself as its turn starts. False takes the turn from it."""

    def actions_left(self, who: Who, /) -> list[str]:
        """The kinds of action that it can still take."""

    def can_attack(self, who: Who, /) -> bool:
        """Whether what is left of its turn holds an attack."""

    def describe_actions(self, who: Who, /) -> str:
        """What is left, for a game whose turns hold more than one action."""

    def options(self, scene: Scene[Who, Any], members: Sequence[Who], /) -> list[TurnOption]:
        """What those whose turn it is can do without typing."""


class Abilities(Protocol[Own]):
    """The game's side of a table's own abilities. `engine/abilities.py` does the rest."""

    VOCABULARY: Vocabulary

    def others(self, scene: Scene[Own, Any], who: Own, /) -> list[Usable]:
        """What it has besides its sheet's abilities and items, such as spells."""

    def fits_turn(self, who: Own, usable: Usable, /) -> bool:
        """Whether the turn's card offers it, given what is left of the turn."""

    def spend_action(self, scene: Scene[Own, Any], who: Own, timing: str, /) -> None:
        """Check that it may act so now, and spend the action or the reaction."""

    def cast(
        self, scene: Scene[Own, Any], who: Own, what: Usable, at: Sequence[Own], how: UseOptions, /
    ) -> None:
        """Use one whose timing is marked `cast`: its pick or its roll, and then its effects."""

    def plan(
        self, scene: Scene[Own, Any], who: Own, what: Usable, how: UseOptions, /
    ) -> Pool | Test | None:
        """The roll that `cast` would make first, if any. It changes nothing."""

    def lacks(self, scene: Scene[Own, Any], who: Own, resource: str, amount: int, /) -> bool:
        """Whether a cost is more than it can pay."""

    def pay(self, scene: Scene[Own, Any], who: Own, resource: str, amount: int, /) -> None:
        """Take a cost."""

    def measure(self, scene: Scene[Own, Any], who: Own | None, what: str, amount: Amount, /) -> int:
        """What an amount of damage or healing comes to. Any dice are rolled, and shown."""

    def difficulty(self, who: Own, does: Does, /) -> int:
        """The DC or the tier of its save."""

    def save_options(self, impact: Impact, /) -> CheckOptions:
        """The save against it."""

    def save(self, scene: Scene[Own, Any], target: Own, impact: Impact, /) -> None:
        """Roll that save, and once it is settled call `impacts.apply`."""

    def hurt(
        self, scene: Scene[Own, Any], who: Own, damage: Sequence[Portion], source: Own | None, /
    ) -> int:
        """Deal damage through its defences, and say how much got through."""

    def restore(self, scene: Scene[Own, Any], who: Own, pool: str, amount: int, /) -> None:
        """Heal it, or refill another of the vocabulary's pools."""

    def incapacitate(self, scene: Scene[Own, Any], who: Own, /) -> None:
        """It can no longer act, and loses whatever it was about to do."""


class Declarations(Protocol[Who]):
    """Each round's secret picks, which happen when the round's plan has their steps."""

    FREE_TEXT: bool  # Whether a pick may be any words.

    def is_played(self, scene: Scene[Who, Any], /) -> bool:
        """Whether this campaign has them."""

    def shows_foes(self, scene: Scene[Who, Any], /) -> bool:
        """Whether the foes' picks are shown before the party makes its own."""

    def open_phase(self, scene: Scene[Who, Any], /) -> None:
        """What happens as the party is asked to declare."""

    def options(self, scene: Scene[Who, Any], who: Who, /) -> list[PickOption]:
        """The picks that it can make without typing."""

    def read(
        self, scene: Scene[Who, Any], who: Who, name: str, tier: int | None, detail: str, /
    ) -> Pick:
        """A pick from what was typed or tapped."""

    def take_effect(self, scene: Scene[Who, Any], who: Who, pick: Pick, /) -> None:
        """What a pick does at the reveal."""


class Spells(Protocol[Who]):
    """Spells on a sheet, and `/cast`."""

    def read(self, who: Who, given: SpellEntry, /) -> Model:
        """A spell from the options of `/character spell add`."""

    def cast(
        self, scene: Scene[Who, Any], who: Who, name: str, tier: int | None, at: Sequence[Who], /
    ) -> None:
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


class Injuries(Protocol[Who]):
    """Lasting injuries, for `/injury`."""

    def roll(self, scene: Scene[Who, Any], who: Who, table: str, /) -> None:
        """Roll one on a table."""

    def add(self, scene: Scene[Who, Any], who: Who, name: str, table: str, /) -> None:
        """Give a particular one."""

    def treat(
        self, scene: Scene[Who, Any], who: Who, name: str, medicine: int | None, litany: str, /
    ) -> None:
        """Try a cure."""

    def remove(self, scene: Scene[Who, Any], who: Who, name: str, /) -> None:
        """Take one off the sheet."""


class Bloodcraft(Protocol[Who]):
    """What `games/bloodcraft` needs from the game that it is cast in."""

    def is_played(self, scene: Scene[Who, Any], /) -> bool:
        """Whether this campaign has it."""

    def declared_cost(self, caster: Who, effect: str, /) -> int | None:
        """The cost of an improvised effect, where declaring it already gave one."""

    def commit(self, scene: Scene[Who, Any], caster: Who, effect: str, /) -> bool:
        """Check that it may cast now, and spend the action. False if the casting is lost."""

    def take_back(self, caster: Who, /) -> None:
        """Return the action of a casting that was called off."""

    def hinder(self, caster: Who, test: Test, /) -> None:
        """Add the game's own modifiers to the Bloodcraft roll."""

    def measure(self, scene: Scene[Who, Any], caster: Who, what: str, mods: list[Mod], /) -> int:
        """How much harm or healing these dice come to."""

    def land(self, scene: Scene[Who, Any], target: Who, damage: PendingDamage, /) -> None:
        """Roll the target's save, if there is one, and apply the damage."""

    def mend(self, scene: Scene[Who, Any], target: Who, amount: int, /) -> None:
        """Heal by that much."""

    def bleed(self, scene: Scene[Who, Any], caster: Who, amount: int, /) -> None:
        """Take the price of an empty pool, which nothing absorbs."""


@dataclass(frozen=True, eq=False)
class Game(Generic[Own]):
    key: str
    title: str
    creature: type[Own]
    house_rules: type[HouseRules]
    weapon: type[Model]
    choice: Any  # The union of its kinds of pending choice.
    stock: Stock[Own]
    stats: tuple[str, ...]
    worth_confirming: tuple[str, ...]  # House rules that a new GM is asked to look at.
    harm_unit: tuple[str, str]  # One, and several.

    summary: Summary[Own]
    editing: Editing[Own]
    checks: Checks[Own]
    attacks: Attacks[Own]
    actions: Actions[Own]
    harm: Harm[Own]
    recovery: Recovery[Own]
    conditions: Conditions[Own]
    order: Order[Own]
    turns: Turns[Own]
    abilities: Abilities[Own] = None  # type: ignore[assignment]
    declarations: Declarations[Own] | None = None
    spells: Spells[Own] | None = None
    skills: Skills[Own] | None = None
    totals: Totals[Own] | None = None
    injuries: Injuries[Own] | None = None
    bloodcraft: Bloodcraft[Own] | None = None

    @cached_property
    def shapes(self) -> RowShapes:
        return RowShapes(self.creature, self.house_rules, self.choice)

    def require(self, part: Part | None, what: str) -> Part:
        """One of the optional parts, or a refusal that names it."""
        if part is None:
            raise Refusal(f"{self.title} has no {what}. /help lists what this campaign can use.")
        return part
