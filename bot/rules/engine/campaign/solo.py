"""Solo play: what a fight's end brings where no GM is at hand. All of it is a ruling of ours."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.downtime import Find
from bot.text import limits

Step = Literal["loot", "rest", "level", "fight"]


def settle(scene: Scene, fought: Sequence[Creature], *, won: bool, lost: bool) -> None:
    """After a fight that those were in. Nobody is there to rule on the fallen."""
    if not (solo := scene.downtime.solo):
        return
    if won and not lost:
        spoils = scene.game.stock.spoils
        for item in spoils[min(solo.wins, len(spoils) - 1)]:
            find = Find(id=scene.stamp(), item=item.model_copy(), carrier="Spoils", at_hand=True)
            scene.downtime.loot.insert(0, find)
        del scene.downtime.loot[limits.LOOT :]
        solo.wins, solo.rung, solo.levels = (
            min(each + 1, limits.NUMBER) for each in (solo.wins, solo.rung, solo.levels)
        )
    elif lost:
        scene.downtime.loot, solo.rung = [], max(0, solo.rung - 1)
    solo.rested = False
    kinds = {each.group or each.name for each in fought}
    solo.met = [foe.name for foe in scene.game.stock.foes if foe.name in kinds]
    if fallen := [each for each in fought if each.is_hero and not each.up]:
        scene.say("In solo play, nobody is lost for good.", style="aside")
    for hero in fallen:
        scene.game.harm.revive(scene, hero)


def can_rise(scene: Scene) -> list[Creature]:
    """Those of the party who are below the game's highest level."""
    bounds = scene.game.creature.model_fields["level"].metadata
    highest = next(each.le for each in bounds if hasattr(each, "le"))
    return [hero for hero in scene.party if hero.up and hero.level < highest]


def steps(scene: Scene) -> list[Step]:
    """What is left to do before the next fight, in its best order."""
    if scene.combat or not (solo := scene.downtime.solo) or not scene.party:
        return []
    due: dict[Step, object] = {
        "loot": any(each.at_hand for each in scene.downtime.loot),
        "rest": not solo.rested,
        "level": solo.levels and can_rise(scene),
        "fight": True,
    }
    return [step for step, is_due in due.items() if is_due]
