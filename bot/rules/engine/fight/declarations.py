"""Secret picks, and their reveal."""

from collections.abc import Sequence
from typing import Any

from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import PickOption
from bot.rules.engine.core.parts import Declarations
from bot.rules.engine.core.recorder import Group
from bot.rules.engine.core.reports import report
from bot.rules.state.creature import Creature, Pick
from bot.rules.state.events import Revealed
from bot.rules.state.facts import Declared, PickLost, PickShown
from bot.text.refusal import Refusal

PASS = "No Maneuver"


def rules_of(scene: Scene) -> Declarations[Any]:
    return scene.game.require(scene.game.declarations, "declarations")


def can_declare(scene: Scene, creature: Creature) -> bool:
    sitting_out = creature.fight.surprised or creature.fight.late
    return not sitting_out and not scene.helpless(creature)


def declarers(scene: Scene) -> list[Creature]:
    """Whoever the open phase is for, hidden foes too."""
    combat = scene.combat
    if not combat or not combat.declaring:
        return []
    return [each for each in scene.side(combat.phase == "party") if can_declare(scene, each)]


def awaited(scene: Scene) -> list[Creature]:
    """Whoever play is waiting for. It never waits for the hidden."""
    return [each for each in declarers(scene) if not each.fight.pick and not each.hidden]


def options_for(scene: Scene, group: Sequence[Creature]) -> list[PickOption]:
    """A group picks as one, so of its members' own it is offered what all of them could pick."""
    options = rules_of(scene).options
    found = options(scene, group[0])
    for member in group[1:]:
        if not any(each.usable for each in found):
            break
        names = {each.name for each in options(scene, member)}
        found = [each for each in found if not each.usable or each.name in names]
    return found


def declare(
    scene: Scene,
    creatures: Sequence[Creature],
    maneuver: str,
    tier: int | None,
    detail: str,
    at: Sequence[Creature] = (),
) -> None:
    combat = scene.fight
    if not rules_of(scene).is_played(scene):
        raise Refusal("This campaign has no declarations. See /campaign rules.")
    if combat.round == 0:
        raise Refusal("The fight has not begun. Declarations open with each round.")
    for creature in creatures:
        _check_moment(scene, creature)
        pick = rules_of(scene).read(scene, creature, maneuver, tier, detail)
        pick.at, creature.fight.pick = [target.id for target in at], pick
    if not scene.unwatched:
        slots = ([each for each in creatures if each.id in slot.members] for slot in combat.order)
        groups = [Group(some) for some in slots if some]
        scene.emit(Declared(pick=pick.model_copy(), audience="actor"), about=groups)
    if not combat.declaring:
        reveal(scene, creatures, "A late pick", take_effect=True)


def _check_moment(scene: Scene, creature: Creature) -> None:
    combat, name = scene.fight, creature.name
    if not scene.slot_of(creature):
        raise Refusal(f"{name} is not in this fight. /combat join brings them in.")
    if not can_declare(scene, creature):
        why = scene.helpless(creature) or ("new" if creature.fight.late else "surprised")
        raise Refusal(f"{name} is {why}, and makes no pick this round.")
    if creature.fight.pick and not combat.declaring:
        raise Refusal(f"{name} has had this round's pick: {creature.fight.pick}.")
    if creature.hidden:
        return
    if not combat.declaring:
        scene.forbid("This round's picks are already revealed. Declare when the next one opens.")
    elif creature.in_party and combat.phase == "foes":
        scene.forbid("The foes are choosing first. You will be asked in a moment.")
    elif not creature.in_party and combat.phase == "party" and rules_of(scene).shows_foes(scene):
        scene.forbid("The foes' picks for this round are already shown.")


def reveal(scene: Scene, creatures: Sequence[Creature], heading: str, *, take_effect: bool) -> None:
    """Show these creatures' picks together."""
    picks = {each.id: each.fight.pick for each in creatures if each.fight.pick}
    if not scene.unwatched:
        _show(scene, picks, heading)
    for pick in picks.values():
        pick.shown = True
    for creature, pick in picks.items() if take_effect else ():
        if can_declare(scene, scene[creature]):
            rules_of(scene).take_effect(scene, scene[creature], pick)


def _show(scene: Scene, picks: dict[int, Pick], heading: str) -> None:
    """A line goes to each group that agrees."""
    fresh = {each: pick for each, pick in picks.items() if not pick.shown}
    if any(not scene[each].hidden for each in fresh):
        scene.emit(Revealed(), heading)
    for slot in scene.fight.order:
        members = [member for member in scene.each(slot.members) if member.id in fresh]
        able = [member for member in scene.each(slot.members) if can_declare(scene, member)]
        if members == able and len({str(fresh[member.id]) for member in members}) == 1:
            scene.emit(PickShown(pick=fresh[members[0].id].model_copy()), about=[Group(members)])
        else:
            for member in members:
                report(scene, member, PickShown(pick=fresh[member.id].model_copy()))


def lose(scene: Scene, creature: Creature, why: str) -> None:
    """An unresolved Declared Maneuver is lost. One still secret goes without a word."""
    pick: Pick | None = creature.fight.pick
    if pick and not pick.shown:
        creature.fight.pick = None
    elif pick and pick.pending:
        pick.state = "lost"
        report(scene, creature, PickLost(name=pick.name, why=why))
