"""What Bloodcraft needs from the game that it is cast in."""

from abc import ABC, abstractmethod
from typing import Generic

from bot.rules.engine.game import C, R
from bot.rules.engine.rolls import Mod, Test
from bot.rules.engine.scene import Scene
from bot.rules.state.campaign import Campaign
from bot.rules.state.damage import PendingDamage


class Host(ABC, Generic[C, R]):
    @abstractmethod
    def commit(self, scene: Scene[C, R], caster: C, effect: str) -> bool:
        """Check that it may cast now, and spend the action. False if the casting is lost."""

    @abstractmethod
    def take_back(self, caster: C) -> None:
        """Return the action of a casting that was called off."""

    @abstractmethod
    def hinder(self, campaign: Campaign[C, R], caster: C, test: Test) -> None:
        """Add the game's own modifiers to the Bloodcraft roll."""

    @abstractmethod
    def measure(self, scene: Scene[C, R], caster: C, what: str, mods: list[Mod]) -> int:
        """How much harm or healing these dice come to."""

    @abstractmethod
    def land(self, scene: Scene[C, R], target: C, blow: PendingDamage) -> None:
        """Roll the target's save, if there is one, and apply the blow."""

    @abstractmethod
    def mend(self, scene: Scene[C, R], target: C, amount: int) -> None: ...

    @abstractmethod
    def bleed(self, scene: Scene[C, R], caster: C, amount: int) -> None:
        """Take the price of an empty pool, which nothing absorbs."""

    def declared_cost(self, caster: C, effect: str) -> int | None:
        """The cost of an improvised effect, where declaring it already gave one."""
        return None
