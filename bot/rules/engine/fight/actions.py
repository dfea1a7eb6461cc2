"""Taking one of a game's named actions, alone or as a group."""

from collections.abc import Sequence

from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.plans import MELEE
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Trait

_ONLY_FOR: dict[str, Trait] = {"Stand up": "prone", "Escape": "held", "Escape Pin": "held"}


def act_together(
    scene: Scene,
    members: Sequence[Creature],
    name: str,
    targets: Sequence[Creature],
    activity: str = "",
) -> None:
    wait = scene.waiting_on
    for member in members:
        if scene.waiting_on == wait:  # One member's Delay passes the whole group's turn.
            scene.game.actions.act(scene, member, name, targets, activity)


def action_option(name: str, targets: Sequence[Creature] = ()) -> TurnOption:
    """One of `/action`'s, for each creature whose turn it is."""

    def take(scene: Scene, members: Sequence[Creature], chosen: Sequence[Creature]) -> None:
        if needs := _ONLY_FOR.get(name):
            members = [e for e in members if bearing.with_trait(scene.game.vocabulary, e, needs)]
        elif chosen and positions.in_play(scene, members[0]):
            members = [e for e in members if reach.within(scene, e, chosen, MELEE, "attack")]
        act_together(scene, members[:1] if chosen else members, name, chosen)

    return TurnOption(name.lower(), name, take, targets, prefix=name)
