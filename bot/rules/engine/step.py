"""One step of play: a rule, and whatever follows from it with nobody's say."""

from collections.abc import Callable
from typing import TypeVar

from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import roster, rounds
from bot.rules.engine.resolution import adjusting, reactions, sustaining
from bot.rules.state.events import Asked

T = TypeVar("T")
# Given a player and the name of a preference, what they always answer.
StandingAnswers = Callable[[int, str], str]


def step(scene: Scene, rule: Callable[[], T], standing: StandingAnswers | None = None) -> T:
    """Tables, the random fights and the forecast all play through here."""
    was_on = _awaits_a_wave(scene) and not roster.is_won(scene)
    first_die, number = len(scene.dice.drawn), scene.combat and scene.combat.round
    outcome = rule()
    if scene.harmed:
        stages.run(scene, [stages.AFTER_HARM])
    if standing:
        _give_standing_answers(scene, standing)
    if scene.choices or scene.attacking.over or (scene.combat and scene.combat.paused):
        reactions.follow_up(scene, same_round=number == (scene.combat and scene.combat.round))
    if not scene.unwatched:
        adjusting.record(scene, first_die)
    rounds.keep_moving(scene)
    while scene.combat and scene.combat.sustained and sustaining.sweep(scene):
        rounds.keep_moving(scene)
    # The foes may have gone, with all that they kept up.
    if not scene.combat and (number is not None or scene.may_concentrate):
        sustaining.sweep(scene)
    if scene.combat and scene.combat.battlefield:
        positions.settle(scene)
    if was_on and _awaits_a_wave(scene) and roster.is_won(scene):
        roster.offer_wave(scene)
    return outcome


def _awaits_a_wave(scene: Scene) -> bool:
    return not scene.unwatched and scene.combat is not None and scene.combat.foes_to_come


def _give_standing_answers(scene: Scene, standing: StandingAnswers) -> None:
    for event in scene.events:  # It grows as answers open further choices.
        if not isinstance(event, Asked):
            continue
        choice = next((each for each in choices.pending(scene) if each.id == event.choice), None)
        if choice and choice.standing and (player := scene[choice.owner].player):
            key = standing(player, choice.standing)
            if key in (option.key for option in choice.options(scene)):
                event.words = []
                choices.close(scene, choice, key)
