"""Playing picks, turns and choices by a policy, through the same `step` as a person's."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.policy import Policy
from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import MOST_WORK
from bot.rules.engine.fight import declarations, rounds
from bot.rules.engine.lasting.effects import with_lapsed_stances
from bot.rules.engine.step import StandingAnswers, step
from bot.rules.state.combat import InitiativeSlot
from bot.rules.state.creature import Creature
from bot.text.refusal import Refusal, TooMuchWork

MOST_MOVES = 24  # Of one creature in one turn.


def is_decided(scene: Scene) -> bool:
    """Whether one side has nobody in sight left standing. To play on for a wave would betray it."""
    return len({each.in_party for each in scene.combatants if each.up and not each.hidden}) < 2


def needs_answer(choice: Choice) -> bool:
    """Whether the fight hangs on it. The rest are offers, or the GM's own business."""
    return choice.holds_up and choice.lasts != "rest" and choice.request is None


class Driver:
    """`plays` says whose choices it answers as they come up."""

    def __init__(
        self,
        scene: Scene,
        plays: Callable[[Creature], bool],
        policy: Policy | None = None,
        standing: StandingAnswers | None = None,
    ) -> None:
        self.scene = scene
        self.plays = plays
        self.policy = policy or Policy()
        self.standing = standing

    def step(self, rule: Callable[[], object]) -> None:
        step(self.scene, rule, self.standing)
        self.answer_choices()

    @property
    def is_tired(self) -> bool:
        """Whether to leave the rest for another action, well before this one would be refused."""
        return not self.scene.unwatched and 2 * self.scene.work_done > MOST_WORK

    def answer_choices(self) -> None:
        scene = self.scene
        while scene.choices and (choice := next(filter(self._owns, choices.pending(scene)), None)):
            key = self.policy.answer(scene, choice)
            step(scene, partial(choices.close, scene, choice, key), self.standing)

    def _owns(self, choice: Choice) -> bool:
        return needs_answer(choice) and self.plays(self.scene[choice.owner])

    def declare(self, creatures: Sequence[Creature]) -> None:
        """Make their picks. Those who agree declare together, as a group would."""
        picks: dict[tuple[str, int | None], list[Creature]] = {}
        for creature in creatures:
            name = self.policy.pick(self.scene, creature)
            tier = self.policy.tier(self.scene, creature, name)
            picks.setdefault((name, tier), []).append(creature)
            if self.is_tired:
                break
        self.step(partial(self._declare, picks))

    def _declare(self, picks: dict[tuple[str, int | None], list[Creature]]) -> None:
        for (name, tier), creatures in picks.items():
            try:
                declarations.declare(self.scene, creatures, name, tier, "")
            except TooMuchWork:
                raise
            except Refusal:  # An order that the rules no longer allow must not stall the round.
                declarations.declare(self.scene, creatures, declarations.PASS, None, "")

    def act(self, slot: InitiativeSlot, members: Sequence[Creature]) -> bool:
        """Take these members' actions in an open turn. False if some are left for later."""
        scene, turn = self.scene, slot.turn
        for member in members:
            if self.is_tired:
                return False
            for _ in range(MOST_MOVES):
                if (
                    scene.fight.paused
                    or slot.turn != turn
                    or not declarations.can_declare(scene, member)
                ):
                    break
                if not (move := self.policy.move(scene, member)):
                    break
                if not self._step_move(member, move):
                    break
        return True

    def _step_move(self, who: Creature, move: Move) -> bool:
        """Says whether the rules allowed it. A refusal must not cost a person their own action."""
        try:
            step(self.scene, partial(self._take, who, move), self.standing)
        except TooMuchWork:
            raise
        except Refusal:
            return False
        self.answer_choices()
        return True

    def _take(self, who: Creature, move: Move) -> None:
        scene, (option, targets) = self.scene, move
        if not who.hidden:
            option.take(scene, [who], targets)
            return
        with scene.concerning(who, *targets), with_lapsed_stances(scene, who, targets):
            option.take(scene, [who], targets)

    def end_turn(self) -> None:
        self.step(partial(rounds.end_turn, self.scene))
