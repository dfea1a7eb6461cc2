"""What a game must supply. The tracker, order, journal and commands are shared by all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal, NamedTuple

from pydantic import Field
from typing_extensions import TypeVar

from bot.rules.engine.rolls import Mod, Pool, Test
from bot.rules.engine.scene import Scene
from bot.rules.state.campaign import PREP, Campaign, HouseRules, Macros, Prep, Request, Settings
from bot.rules.state.combat import Combat, Step
from bot.rules.state.creature import Creature, Effect, Pick
from bot.rules.state.events import Gauge
from bot.rules.state.model import Model
from bot.rules.state.options import AttackOptions, CheckOptions, SkillEntry, SpellEntry
from bot.text.refusal import Refusal
from bot.text.wording import listed

if TYPE_CHECKING:
    from bot.rules.engine.attacks import Outcome
    from bot.rules.games.bloodcraft.host import Host

C = TypeVar("C", bound=Creature, default=Any)
R = TypeVar("R", bound=HouseRules, default=Any)

# Lists of words that autocomplete offers.
WordList = Literal[
    "check", "save", "difficulty", "activity", "action", "damage", "pool", "rest", "value",
    "condition", "weapon", "spell", "skill", "injury", "table", "row", "litany",
]  # fmt: skip


class PickOption(NamedTuple):
    """A pick that can be made without typing. `quick` ones are buttons."""

    name: str
    hint: str = ""
    section: Literal["quick", "own", "other"] = "other"


class TurnOption(NamedTuple):
    """Something to do on a turn without typing: a button, or with `targets` a menu."""

    key: str
    label: str
    deed: Callable[[Scene[Any, Any], Sequence[Any], Sequence[Any]], None]
    targets: Sequence[Creature] = ()
    most: int = 1
    folded: bool = False  # The menu waits behind a button.
    prefix: str = ""  # Tells its options from those of another menu.
    hint: str = ""
    secret: bool = False  # The table is not told that a foe has it.
    menu: str = ""  # It is one option of the menu so named, and no button.


class Stock(Model, Generic[C]):
    """Ready-made heroes and foes, each with a line about it."""

    heroes: list[C]
    foes: list[C]
    blurbs: dict[str, str]


class Game(ABC, Generic[C, R]):
    key: ClassVar[str]
    title: ClassVar[str]
    creature: type[C]
    house_rules: type[R]
    weapon: type[Model]
    choices: ClassVar[Any]  # The union of its kinds of pending choice.
    blood: "Host[C, R]"
    stock: Stock[C]
    stats: ClassVar[tuple[str, ...]]
    worth_confirming: ClassVar[tuple[str, ...]]
    harm_unit: ClassVar[tuple[str, str]]
    secret_fields: ClassVar[frozenset[str]] = frozenset()
    tie_die: ClassVar[int]
    newcomers_wait: ClassVar[bool]
    free_text_picks: ClassVar[bool]

    @cached_property
    def shapes(self) -> dict[str, Any]:
        """The type of each kind of stored row."""
        creature: Any = self.creature
        choice: Any = Annotated[self.choices, Field(discriminator="kind")]
        return {
            "settings": Settings,
            "rules": self.house_rules,
            "combat": Combat,
            "choices": list[choice],
            "requests": list[Request],
            "macros": Macros,
            PREP: Prep[creature],
            "creature": creature,
        }

    def lacks(self, what: str) -> Refusal:
        return Refusal(f"{self.title} has no {what}. /help lists what this campaign can use.")

    # Describing

    @abstractmethod
    def gauges(self, campaign: Campaign[C, R], who: C, /) -> list[Gauge]:
        """Its resources."""

    @abstractmethod
    def health(self, who: C, /) -> str:
        """How it looks, in a word."""

    @abstractmethod
    def marks(self, campaign: Campaign[C, R], who: C, /) -> list[str]:
        """What anyone can see on it, besides its effects."""

    @abstractmethod
    def ailments(self, campaign: Campaign[C, R], who: C, /) -> list[str]:
        """Lasting troubles, a line each."""

    @abstractmethod
    def sheet(self, campaign: Campaign[C, R], who: C, /) -> dict[str, list[str]]:
        """The lines of its sheet, under their headings."""

    @abstractmethod
    def calling(self, who: C, /) -> str:
        """Its level and the like, for the top of a sheet."""

    def secrets(self, who: C, /) -> list[str]:
        """What only the GM may know, even of a hero."""
        return []

    @abstractmethod
    def words(
        self, campaign: Campaign[C, R], topic: WordList, who: C | None, /
    ) -> Mapping[str, str]:
        """Words to offer, each with a hint."""

    # Sheets

    @abstractmethod
    def settle(self, scene: Scene[C, R], who: C, /) -> None:
        """Bring what follows from a sheet into line, after an edit or an import."""

    @abstractmethod
    def entries(self, who: C, kind: Literal["weapon", "spell", "skill"], /) -> list[Any]:
        """One of the sheet's lists of named things."""

    @abstractmethod
    def usual_weapon(self, who: C, /) -> str:
        """The name of what it attacks with when none is named, if that has one."""

    def read_spell(self, who: C, given: SpellEntry, /) -> Model:
        raise self.lacks("spells but Bloodcraft")

    def read_skill(self, given: SkillEntry, /) -> Model:
        raise self.lacks("skills")

    # Rolling

    @abstractmethod
    def has_bloodcraft(self, rules: R, /) -> bool: ...

    @abstractmethod
    def plan(self, campaign: Campaign[C, R], who: C, attempt: CheckOptions, /) -> Pool | Test: ...

    @abstractmethod
    def attempt(self, scene: Scene[C, R], who: C, attempt: CheckOptions, /) -> object: ...

    def swings(self, who: C, strike: AttackOptions, /) -> int:
        return 1

    @abstractmethod
    def commit_to_attack(
        self, scene: Scene[C, R], who: C, targets: Sequence[C], strike: AttackOptions, /
    ) -> None:
        """Check that it may attack, and spend the action."""

    def bound_to(self, campaign: Campaign[C, R], who: C, /) -> C | None:
        """Whom it has to attack, if anyone."""
        return None

    @abstractmethod
    def plan_attack(
        self, campaign: Campaign[C, R], who: C, target: C, strike: AttackOptions, /
    ) -> Test: ...

    @abstractmethod
    def strike(
        self,
        scene: Scene[C, R],
        who: C,
        target: C,
        strike: AttackOptions,
        forced: "Outcome | None",
        /,
    ) -> "Outcome":
        """One attack roll, through to its harm."""

    @abstractmethod
    def act(self, scene: Scene[C, R], who: C, name: str, targets: Sequence[C], /) -> None: ...

    def cast(
        self, scene: Scene[C, R], who: C, spell: str, tier: int | None, targets: Sequence[C], /
    ) -> None:
        raise Refusal(f"{self.title} has no spells to /cast. Use /bloodcraft.")

    # Harm and healing

    @abstractmethod
    def damage(
        self, scene: Scene[C, R], targets: Sequence[C], amount: str, kind: str, /
    ) -> None: ...

    @abstractmethod
    def heal(self, scene: Scene[C, R], targets: Sequence[C], amount: str, pool: str, /) -> None: ...

    @abstractmethod
    def rest(self, scene: Scene[C, R], party: Sequence[C], kind: str, /) -> None: ...

    @abstractmethod
    def set_value(self, scene: Scene[C, R], who: C, field: str, value: str, /) -> None: ...

    @abstractmethod
    def stabilize(self, scene: Scene[C, R], who: C, /) -> None: ...

    @abstractmethod
    def revive(self, scene: Scene[C, R], who: C, /) -> None: ...

    @abstractmethod
    def tick_dying(self, scene: Scene[C, R], who: C, rounds: int, /) -> None: ...

    @abstractmethod
    def modifiable(self, campaign: Campaign[C, R], /) -> Mapping[str, str]:
        """What a custom condition can modify, under each name for it."""

    @abstractmethod
    def afflict(self, scene: Scene[C, R], who: C, condition: str, rounds: int | None, /) -> None:
        """Apply one of the game's own conditions."""

    def effects(self, who: C, /) -> list[Effect]:
        """The effects that apply now."""
        return who.effects

    def roll_injury(self, scene: Scene[C, R], who: C, table: str, /) -> None:
        raise self.lacks("injury tables")

    def add_injury(self, scene: Scene[C, R], who: C, name: str, table: str, /) -> None:
        raise self.lacks("injury tables")

    def treat_injury(
        self, scene: Scene[C, R], who: C, name: str, medicine: int | None, litany: str, /
    ) -> None:
        raise self.lacks("injury tables")

    def remove_injury(self, scene: Scene[C, R], who: C, name: str, /) -> None:
        raise self.lacks("injury tables")

    # The round

    @abstractmethod
    def helpless(self, who: C, /) -> str:
        """Why it can do nothing at all, or an empty string."""

    @abstractmethod
    def initiative(self, who: C, /) -> list[Mod]: ...

    @abstractmethod
    def tie_breaks(self, who: C, /) -> list[int]: ...

    @abstractmethod
    def rerolls_initiative(self, rules: R, /) -> bool: ...

    @abstractmethod
    def has_declarations(self, rules: R, /) -> bool: ...

    def shows_foes(self, rules: R, /) -> bool:
        """Whether the foes' picks are shown before the party makes its own."""
        return False

    @abstractmethod
    def round_plan(self, campaign: Campaign[C, R], /) -> list[Step]: ...

    def enter_fight(self, who: C, /) -> None:
        """Give it what it has only in a fight."""

    def leave_fight(self, who: C, /) -> None:
        """Take that away again."""

    def tactical_phase(self, scene: Scene[C, R], /) -> None:
        """What happens as the party is asked to declare."""

    @abstractmethod
    def pick_options(self, campaign: Campaign[C, R], who: C, /) -> list[PickOption]: ...

    @abstractmethod
    def read_pick(
        self, scene: Scene[C, R], who: C, maneuver: str, tier: int | None, detail: str, /
    ) -> Pick: ...

    def apply_pick(self, scene: Scene[C, R], who: C, pick: Pick, /) -> None:
        """What a pick does at the reveal."""

    @abstractmethod
    def start_turn(self, scene: Scene[C, R], who: C, /) -> bool:
        """Whatever happens by itself as its turn starts. False takes the turn from it."""

    @abstractmethod
    def actions_left(self, who: C, /) -> list[str]: ...

    def can_attack(self, who: C, /) -> bool:
        """Whether what is left of its turn holds an attack."""
        return bool(self.actions_left(who))

    def describe_actions(self, who: C, /) -> str:
        """For a game whose turns hold more than one action."""
        return ""

    @abstractmethod
    def offers(self, campaign: Campaign[C, R], members: Sequence[C], /) -> list[TurnOption]:
        """What those whose turn it is can do without typing."""


def opponents(campaign: Campaign[C, Any], who: Creature) -> list[C]:
    """Those standing on the other side whom everyone can see."""
    others = (each for each in campaign.combatants if each.in_party != who.in_party)
    return [each for each in others if each.up and not each.hidden]


def friends(campaign: Campaign[C, Any], who: Creature) -> list[C]:
    others = (each for each in campaign.combatants if each.in_party == who.in_party)
    return [each for each in others if not each.gone and (not each.hidden or each is who)]


def only_target(what: str, targets: Sequence[C]) -> C:
    if len(targets) != 1:
        which = (
            f"Which: {listed((t.name for t in targets), 'or')}?"
            if targets
            else "Name it in targets."
        )
        raise Refusal(f"{what} takes one target. {which}")
    return targets[0]


def check_aim(scene: Scene, who: Creature, targets: Sequence[Creature]) -> None:
    if targets and (bound := scene.game.bound_to(scene, who)) and bound not in targets:
        scene.forbid(f"{who.name} is provoked, and must aim its turn at {bound.name}.")


def act_together(
    scene: Scene, members: Sequence[Creature], name: str, targets: Sequence[Creature]
) -> None:
    wait = scene.waiting_on
    for member in members:
        if scene.waiting_on == wait:  # One member's Delay passes the whole group's turn.
            scene.game.act(scene, member, name, targets)


def action_option(name: str, targets: Sequence[Creature] = ()) -> TurnOption:
    """One of `/action`'s, for each creature whose turn it is."""

    def deed(scene: Scene, members: Sequence[Creature], chosen: Sequence[Creature]) -> None:
        act_together(scene, members[:1] if chosen else members, name, chosen)

    return TurnOption(name.lower(), name, deed, targets, prefix=name)
