"""A game, as a record of the parts in `parts.py`, and the Scene in which its rules run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from bot.rules.abilities.tree import Usable
from bot.rules.abilities.vocabulary import Vocabulary
from bot.rules.dice.source import Dice
from bot.rules.engine.core import bearing, parts
from bot.rules.engine.core.parts import Own
from bot.rules.engine.core.recorder import Recorder
from bot.rules.state.campaign import R
from bot.rules.state.creature import C, Creature
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import Model
from bot.rules.state.orders import Orders
from bot.rules.state.prep import Stock
from bot.rules.state.rows import Rows
from bot.rules.state.shapes import RowShapes
from bot.text.refusal import Refusal

Part = TypeVar("Part")


class Scene(Recorder[C, R]):
    """A campaign in play under one game's rules. Every rule takes one first."""

    def __init__(self, game: "Game[Any]", rows: Rows, dice: Dice, stamp: Callable[[], int]) -> None:
        super().__init__(game.shapes, rows, dice, stamp)
        self.game = game
        self.routes: dict[int, Any] | None = None  # See `routes.remembered`.
        self.from_sheets: dict[tuple[object, ...], Any] = {}  # What is worked out only once.

    def helpless(self, who: Creature, *, reacting: bool = False) -> str:
        """Why it can take no action, or with `reacting` no reaction. Empty if it can."""
        if who.life == "up" and not who.effects:
            return ""
        return bearing.helpless(self.game.vocabulary, who, reacting=reacting)

    def orders_of(self, who: Creature) -> Orders:
        """Its standing orders. A foe follows those for all foes, wherever its own are silent."""
        if who.in_party:
            return who.orders
        shared, own = self.settings.foe_orders, who.orders.given
        return shared.model_copy(update=own) if own else shared

    @property
    def has_bloodcraft(self) -> bool:
        return bool(self.game.bloodcraft and self.game.bloodcraft.is_played(self))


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
    stages: Mapping[str, Callable[[Any, Any], Any]]  # See `path.py`.
    vocabulary: Vocabulary
    powers: Mapping[str, Usable]  # What it gives everyone who can use it, and no sheet holds.

    summary: parts.Summary[Own, Scene[Own, Any]]
    editing: parts.Editing[Own, Scene[Own, Any]]
    checks: parts.Checks[Own, Scene[Own, Any]]
    attacks: parts.Attacks[Own, Scene[Own, Any]]
    actions: parts.Actions[Own, Scene[Own, Any]]
    movement: parts.Movement[Own, Scene[Own, Any]]
    harm: parts.Harm[Own, Scene[Own, Any]]
    recovery: parts.Recovery[Own, Scene[Own, Any]]
    order: parts.Order[Own, Scene[Own, Any]]
    turns: parts.Turns[Own, Scene[Own, Any]]
    abilities: parts.Abilities[Own, Scene[Own, Any]]
    declarations: parts.Declarations[Own, Scene[Own, Any]] | None = None
    spells: parts.Spells[Own, Scene[Own, Any]] | None = None
    skills: parts.Skills[Own] | None = None
    totals: parts.Totals[Own] | None = None
    injuries: parts.Injuries[Own, Scene[Own, Any]] | None = None
    bloodcraft: parts.Bloodcraft[Own, Scene[Own, Any]] | None = None

    @cached_property
    def shapes(self) -> RowShapes:
        return RowShapes(self.creature, self.house_rules, self.choice)

    def require(self, part: Part | None, what: str) -> Part:
        """One of the optional parts, or a refusal that names it."""
        if part is None:
            raise Refusal(f"{self.title} has no {what}. /help lists what this campaign can use.")
        return part
