"""A bonus that only the table can judge, offered on the d20 roll that it could change."""

from typing import Literal

from pydantic import Field

from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.plans import Mod, Test
from bot.rules.engine.rolling.rolls import Sum, roll_mods, show
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend
from bot.rules.state.events import Term
from bot.rules.state.impact import Impact
from bot.rules.state.model import Count, Note
from bot.rules.state.steps import Landing


def offer(scene: Scene, who: Creature, test: Test, rolled: Sum, against: Impact | None) -> bool:
    """Says whether it has asked. What it was rolled against then waits for the answer."""
    if scene.unwatched or scene.audience != "table" or test.passes(rolled.natural, rolled.total):
        return False
    question = Boost(kind="boost", owner=who.id, natural=rolled.natural, total=rolled.total)
    question.dc, question.against = test.target, against
    question.bonuses = {e.label: e.mod and Addend(e.mod.value, e.mod.sides) for e in test.judged}
    return question.ask(scene)


class Boost(Choice):
    kind: Literal["boost"]
    natural: Count
    total: int
    dc: int | None = None
    bonuses: dict[Note, Addend | None] = Field(default_factory=dict)  # None is advantage.
    against: Impact | None = None

    summary = "whether a bonus applies"

    @property
    def outlasts_the_round(self) -> bool:
        return bool(self.against and self.against.frees)

    @property
    def holds_up(self) -> bool:
        return self.against is not None

    def ask(self, scene: Scene) -> bool:
        most = sum(number * max(1, sides) for number, sides in filter(None, self.bonuses.values()))
        could_pass = self.natural > 1 and self.total + most >= (self.dc or 0)
        if asks := bool(self.bonuses) and (could_pass or None in self.bonuses.values()):
            choices.ask(scene, self)
        return asks

    def options(self, scene: Scene) -> list[Option]:
        found = [Option(f"{len(self.bonuses)}.{at}", e) for at, e in enumerate(self.bonuses)]
        return [*found, Option("accept", "Accept")] if self.against else found

    def answer(self, scene: Scene, key: str | None) -> None:
        passed = False
        if key and key != "accept":
            passed = self._apply(scene, list(self.bonuses)[int(key[-1])])
            if not passed and self.ask(scene):
                return
        if self.against:
            stages.run(scene, [Landing("land", self.owner, self.against, passed)])

    def _apply(self, scene: Scene, label: str) -> bool:
        who, bonus = scene[self.owner], self.bonuses.pop(label)
        if bonus:
            rolled = Sum(
                [(Term("", self.total), False), *roll_mods(scene, [Mod("", *bonus)]).terms]
            )
        else:
            faces, rest = (self.natural, scene.die(20)), self.total - self.natural
            self.natural = max(faces)
            rolled = Sum([(Term("", self.natural, 20, faces), True), (Term("", rest), True)])
        self.total, test = rolled.total, Test(label, [], self.dc, naturals=True)
        passed = test.passes(self.natural, self.total)
        outcome = {True: "Success", False: "Failure", None: ""}[passed]
        show(scene, who, rolled, who, f": {label}", test=test, outcome=outcome, passed=passed)
        return bool(passed)
