"""Rules that stop midway for somebody's answer. Each has a default, so none stalls a table."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, cast

from bot.rules.engine.core import stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.recorder import Part
from bot.rules.engine.core.stages import Following
from bot.rules.state.choice import StoredChoice
from bot.rules.state.creature import Creature
from bot.rules.state.events import Asked, Audience
from bot.rules.state.steps import Answer
from bot.text import limits
from bot.text.refusal import Refusal, Stale

# turn: until its owner acts again, or any turn ends. own turn: until its owner's turn ends.
# round: until the round ends. rest: until its owner rests.
Lasts = Literal["turn", "own turn", "round", "rest"]


class Choice(StoredChoice):
    """A pending step. A game lists its kinds in `Game.choice`."""

    summary: ClassVar[str]

    @property
    def about(self) -> str:
        return self.summary

    @property
    def lasts(self) -> Lasts:
        return "turn"

    @property
    def outlasts_the_round(self) -> bool:
        """Whether it comes as a turn ends, and so would be lost unseen after a round's last."""
        return False

    @property
    def holds_up(self) -> bool:
        """Whether a result is waiting on it."""
        return True

    @property
    def pauses(self) -> bool:
        """Whether an action has stopped for it, so that play waits even where it is a secret."""
        return False

    @property
    def standing(self) -> str:
        """The preference that may answer it without asking."""
        return ""

    def is_moot(self, scene: Scene[Any, Any]) -> bool:
        """Whether it has lost its point, and so is closed unasked."""
        return False

    @abstractmethod
    def options(self, scene: Scene[Any, Any]) -> list[Option]:
        """What can be answered now."""

    @abstractmethod
    def answer(self, scene: Scene[Any, Any], key: str | None) -> None:
        """Carry out an option, or with None the default. It may `ask` again."""

    def reveal(self, scene: Scene[Any, Any]) -> None:
        """The secret roll that it came with is now public."""
        self.audience = "table"


def pending(scene: Scene) -> list[Choice]:
    """The open choices. A game's row shapes hold only its own kinds of `Choice`."""
    return cast("list[Choice]", scene.choices)


def ask(scene: Scene, choice: Choice, *question: Part) -> None:
    """Open a choice. A foe's goes to the GM, since its options would show the foe's numbers."""
    choice.first = choice.first or choice.id
    choice.id, choice.audience = scene.stamp(), scene.audience
    owner = scene[choice.owner]
    choice.for_gm = choice.for_gm or not (owner.is_hero or owner.player)
    audience: Audience = "gm" if choice.for_gm else "table"
    scene.emit(Asked(choice=choice.id, audience=audience), *question)
    scene.choices.append(choice)
    if len(scene.choices) > limits.OPEN_CHOICES:
        close(scene, pending(scene)[0], None)


def find(scene: Scene, stamp: int) -> Choice:
    for choice in pending(scene):
        if choice.id == stamp:
            return choice
    raise Stale("That choice is already settled. /status has any that are still open.")


def answer(scene: Scene, choice: Choice, key: str) -> None:
    if key not in (option.key for option in choice.options(scene)):
        raise Refusal(f"{scene[choice.owner].name} can no longer do that. See /status.")
    stages.take(scene, Answer("answer", choice.id, key))


def take_answer(scene: Scene, given: Answer) -> Following:
    close(scene, find(scene, given.question), given.key)
    return ()


def close(scene: Scene, choice: Choice, key: str | None) -> None:
    scene.choices.remove(choice)
    with scene.visible_to(choice.audience, sealed=choice.audience == "secret"):
        choice.answer(scene, key)


def default_all(scene: Scene, due: Callable[[Choice], bool]) -> None:
    """Give the default answer to every choice that is due, and to any that this opens."""
    while scene.choices and (choice := next(filter(due, pending(scene)), None)):
        close(scene, choice, None)


def default_for(scene: Scene, creature: Creature) -> None:
    """The creature is acting again. A refusal after the default would show how that goes."""
    for choice in pending(scene) if scene.authority == "player" else ():
        if choice.owner == creature.id and choice.pauses:
            raise Refusal(f"{creature.name} must first say {choice.summary}. See /combat show.")
    default_all(scene, lambda choice: choice.owner == creature.id and choice.lasts == "turn")


def default_for_a_reaction(scene: Scene, creature: Creature) -> None:
    """One that is offered another reaction may take this in its place, which settles that offer."""
    default_all(scene, lambda e: e.owner == creature.id and e.lasts == "turn" and not e.pauses)


def remind(scene: Scene, due: Sequence[Choice]) -> None:
    """Offer these again, unless this very action asked them."""
    just_asked = [event.choice for event in scene.events if isinstance(event, Asked)]
    for choice in due:
        if choice.id not in just_asked:
            again = Asked(choice=choice.id, audience="gm" if choice.for_gm else "table")
            scene.emit(again, scene[choice.owner], f" has yet to decide: {choice.summary}.")
