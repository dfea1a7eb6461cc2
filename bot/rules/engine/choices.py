"""Rules that stop midway for somebody's answer. Each has a default, so none stalls a table."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from bot.rules.engine.scene import Part, Scene
from bot.rules.state.campaign import Campaign
from bot.rules.state.creature import Creature
from bot.rules.state.events import Asked, Audience
from bot.rules.state.model import Id, Model
from bot.text import limits
from bot.text.refusal import Refusal, Stale

# turn: until its owner acts again, or any turn ends. own turn: until its owner's turn ends.
# rest: until its owner rests.
Lasts = Literal["turn", "own turn", "rest"]


class Option(NamedTuple):
    key: str
    label: str
    gm_only: bool = False


class Choice(Model):
    """A pending step. A game lists its kinds in `Game.choices`."""

    id: Id = 0  # New each time that it is asked, so that a double tap answers once.
    first: Id = 0  # Its first id, once it has had another.
    owner: Id
    audience: Audience = "table"  # Who sees what follows from it.
    for_gm: bool = False
    request: Id | None = None

    summary: ClassVar[str]

    @property
    def about(self) -> str:
        return self.summary

    @property
    def lasts(self) -> Lasts:
        return "turn"

    @property
    def holds_up(self) -> bool:
        """Whether a result is waiting on it."""
        return True

    @property
    def standing(self) -> str:
        """The preference that may answer it without asking."""
        return ""

    @property
    def public(self) -> bool:
        return self.audience == "table" and not self.for_gm

    @abstractmethod
    def options(self, campaign: Campaign[Any, Any]) -> list[Option]:
        """What can be answered now."""

    @abstractmethod
    def answer(self, scene: Scene[Any, Any], key: str | None) -> None:
        """Carry out an option, or with None the default. It may `ask` again."""

    def reveal(self, scene: Scene[Any, Any]) -> None:
        """The secret roll that it came with is now public."""
        self.audience = "table"


def ask(scene: Scene, choice: Choice, *question: Part) -> None:
    """Open a choice. A foe's goes to the GM, since its options would show the foe's numbers."""
    choice.first = choice.first or choice.id
    choice.id, choice.audience = scene.stamp(), scene.audience
    choice.for_gm = choice.for_gm or not scene[choice.owner].is_hero
    audience: Audience = "gm" if choice.for_gm else "table"
    scene.emit(Asked(kind="asked", choice=choice.id, audience=audience), *question)
    scene.choices.append(choice)
    if len(scene.choices) > limits.OPEN_CHOICES:
        close(scene, scene.choices[0], None)


def find(campaign: Campaign, stamp: int) -> Choice:
    for choice in campaign.choices:
        if choice.id == stamp:
            return choice
    raise Stale("That choice is already settled. /status has any that are still open.")


def answer(scene: Scene, choice: Choice, key: str) -> None:
    if key not in (option.key for option in choice.options(scene)):
        raise Refusal(f"{scene[choice.owner].name} can no longer do that. See /status.")
    close(scene, choice, key)


def close(scene: Scene, choice: Choice, key: str | None) -> None:
    scene.choices.remove(choice)
    with scene.visible_to(choice.audience, sealed=choice.audience == "secret"):
        choice.answer(scene, key)


def default_all(scene: Scene, due: Callable[[Choice], bool]) -> None:
    """Give the default answer to every choice that is due, and to any that this opens."""
    while choice := next(filter(due, scene.choices), None):
        close(scene, choice, None)


def default_for(scene: Scene, creature: Creature) -> None:
    """The creature is acting again."""
    default_all(scene, lambda choice: choice.owner == creature.id and choice.lasts == "turn")


def remind(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Offer again what these creatures have yet to answer."""
    for choice in scene.choices:
        if choice.lasts == "own turn" and scene[choice.owner] in creatures:
            again = Asked(
                kind="asked", choice=choice.id, audience="gm" if choice.for_gm else "table"
            )
            scene.emit(again, scene[choice.owner], f" has yet to decide: {choice.summary}.")
