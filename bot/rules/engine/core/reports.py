"""Recording what befell a creature, with as much of its numbers as each audience may know."""

from collections.abc import Sequence
from typing import cast

from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Harmed, Part
from bot.rules.state.creature import IMMUNE, Creature
from bot.rules.state.effect import ALL
from bot.rules.state.events import Said
from bot.rules.state.facts import AnyFact, Damaged, Fact, Measured
from bot.text import limits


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
    source = scene.get(fact.source)
    count_harm(scene, who, source, fact.lost, fact.amount)
    if _is_seen(scene, who):
        who.fight.seen_taken = min(who.fight.seen_taken + fact.amount, limits.NUMBER)
        if source and _is_seen(scene, source):
            source.fight.seen_dealt = min(source.fight.seen_dealt + fact.amount, limits.NUMBER)
    report(scene, who, fact, show)


def _is_seen(scene: Scene, who: Creature) -> bool:
    return scene.audience == "table" and not who.hidden and scene.slot_of(who) is not None


def note_casting(scene: Scene, who: Creature) -> None:
    who.fight.seen_casting |= _is_seen(scene, who)


def note_miss(scene: Scene, who: Creature, total: int) -> None:
    """Of a roll that missed it, after cover."""
    total -= sum(each.modifiers.get("ac", 0) for each in bearing.shown(scene.game.vocabulary, who))
    if total > who.fight.seen_missed and _is_seen(scene, who):
        who.fight.seen_missed = total


def note_defence(scene: Scene, who: Creature, kind: str, stopped: int = IMMUNE) -> None:
    """The table has seen it stop so much of that kind, and expects the same of all its like.

    A vulnerability stops less than nothing. What a condition gives is on the tracker, and may end.
    """
    given = (each for effect in who.effects for each in effect.defences)
    if any(each.kind == "dr" or each.type in (ALL, *kind.split("/")) for each in given):
        return
    if not _is_seen(scene, who) or len(kind) > limits.NOTE:
        return
    for each in scene.side(who.in_party):
        is_alike = each is who or (who.group and each.group == who.group)
        if is_alike and len(each.fight.stopped) < limits.ENTRIES:
            each.fight.stopped[kind] = max(-IMMUNE, min(stopped, IMMUNE))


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
