"""Recording what befell a creature, with as much of its numbers as each audience may know."""

from collections.abc import Sequence
from typing import cast

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Harmed, Part
from bot.rules.state.creature import Creature
from bot.rules.state.events import Said
from bot.rules.state.facts import AnyFact, Damaged, Fact, Measured


def report(scene: Scene, who: Creature, fact: AnyFact | Said, show: Sequence[str] = ()) -> None:
    """`show` names the gauges that changed. A foe's stay with the GM."""
    if scene.unwatched:
        return
    summary = scene.game.summary
    gauges = [gauge for gauge in summary.gauges(scene, who) if gauge.name in show] if show else []
    in_the_open = who.is_hero or who.hidden or scene.audience in ("gm", "screen")
    if in_the_open:
        fact.gauges = gauges
    elif gauges and who.up and isinstance(fact, Fact):
        fact.health = summary.health(scene, who)
    words = [who, *fact.words] if isinstance(fact, Said) else []
    scene.emit(fact, *cast("list[Part]", words), about=[who])
    if gauges and who.up and not in_the_open:
        scene.emit(Measured(gauges=gauges, audience="screen"), about=[who])


def remark(scene: Scene, who: Creature, words: str, show: Sequence[str]) -> None:
    """As `report`, for a sentence that follows the creature's name."""
    report(scene, who, Said(words=[words]), show)


def report_damage(scene: Scene, who: Creature, fact: Damaged, show: Sequence[str]) -> None:
    count_harm(scene, who, scene.get(fact.source), fact.lost, fact.amount)
    report(scene, who, fact, show)


def count_harm(
    scene: Scene, who: Creature, source: Creature | None, lost: int, amount: int = 1
) -> None:
    """Add to what the fight's recap says was taken and dealt, and note what it may set off."""
    if amount and (who.effects or who.features or (source and (source.effects or source.features))):
        ends = [each for each in who.effects if each.ending and each.ending.on_damage]
        scene.harmed.append(
            Harmed(who.id, source.id if source else None, amount, who.up, scene.is_an_echo, ends)
        )
    if scene.slot_of(who):
        who.fight.taken += lost
    if source and source is not who and scene.slot_of(source):
        source.fight.dealt += lost
