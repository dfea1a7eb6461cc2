"""A move, in stages: it is paid for, draws its attacks, and then enters each zone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.rules.engine.battlefield import positions, reach, routes
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import MELEE
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.core.stages import Following
from bot.rules.engine.fight import rounds
from bot.rules.engine.resolution import impacts
from bot.rules.state.creature import Creature
from bot.rules.state.events import Happened
from bot.rules.state.steps import Act, AttackAction, Chance, Heading, Move, Use
from bot.text.refusal import Refusal

_IN_A_LINE = 8  # Creatures who are named together.


def step_for(
    scene: Scene, who: Creature, way: Way, purpose: Use | AttackAction | Act | None = None
) -> Move:
    engages, leaves = [each.id for each in way.engages], [each.id for each in way.leaves]
    step = Move(
        "move", who.id, way.moves, list(way.path), engages, leaves, purpose, scene.authority
    )
    step.start, step.form = positions.zone_of(scene, who), who.fight.form
    if purpose and leaves:  # Only an opportunity attack can make it wait.
        step.aims = [_as_it_stands(scene, each) for each in scene.each(purpose.targets)]
    return step


def _as_it_stands(scene: Scene, who: Creature) -> tuple[int, str, bool]:
    return who.id, positions.zone_of(scene, who), who.up


def check_not_moving(scene: Scene, who: Creature) -> None:
    for paused in scene.fight.paused:
        if any(isinstance(step, Move) and step.mover == who.id for step in paused.steps):
            raise Refusal(f"{who.name}'s move waits for an answer. /combat show has the question.")


def move(scene: Scene, members: Sequence[Creature], heading: Heading) -> None:
    """For its own sake. Of a group, those go who can."""
    able = [each for each in members if not _why_not(scene, each, heading)] or members[:1]
    together = len(able) > 1
    stages.take(scene, *(replace(heading, mover=each.id, together=together) for each in able))


def way_of(scene: Scene, who: Creature, heading: Heading) -> Way | None:
    if heading.zone:
        return routes.to_zones(scene, who).get(heading.zone)
    if heading.foe:
        return routes.up_to(scene, who, [foe]) if (foe := scene.get(heading.foe)) else None
    return routes.away(scene, who)


def _why_not(scene: Scene, who: Creature, heading: Heading) -> str:
    rules, engaged = scene.game.movement, positions.engaged_with(scene, who)
    if heading.zone == positions.zone_of(scene, who):
        return f"{who.name} is already in {heading.zone}."
    if foe := next((each for each in engaged if each.id == heading.foe), None):
        return f"{who.name} is already engaged with {foe.name}."
    if not (heading.zone or heading.foe or engaged):
        return f"{who.name} is engaged with nobody. Name a zone to move to."
    way = way_of(scene, who, heading)
    moves = rules.moves(who, rules.CAREFUL if heading.careful else "")
    if why := scene.helpless(who):
        return f"{who.name} is {why}, and cannot move."
    return "" if way and way.moves <= moves else reach.why_not_there(scene, who, way, moves)


def set_out(scene: Scene, heading: Heading) -> Following:
    who = scene.get(heading.mover)
    if not who or not positions.in_play(scene, who):
        return ()
    why_not = _why_not(scene, who, heading)
    if why_not and heading.together:
        return ()
    choices.default_for(scene, who)
    check_not_moving(scene, who)
    if not who.up:  # Not even by a GM's leave.
        raise Refusal(f"{who.name} is {who.life}. A GM moves the fallen with /combat place.")
    rounds.check_turn(scene, who)
    if not (way := way_of(scene, who, heading)):
        raise Refusal(why_not)
    if why_not:
        scene.forbid(why_not)
    if heading.careful and (way.leaves or not heading.together):
        scene.game.actions.act(scene, who, scene.game.movement.CAREFUL, [])
    return (step_for(scene, who, way),)


def go_to(scene: Scene, who: Creature, target: Creature, name: str, activity: str = "") -> bool:
    """For an action that needs its target at hand. True if it is taken after a move, instead."""
    if not positions.in_play(scene, who):
        return False
    way = reach.within(scene, who, [target], MELEE, "attack")
    if not way:
        rounds.check_turn(scene, who)
        scene.forbid(reach.why_not(scene, who, [target], MELEE, "attack"))
    elif way.moves:
        purpose = Act("act", who.id, name, [target.id], activity)
        stages.take(scene, step_for(scene, who, way, purpose))
    return bool(way and way.moves)


def act(scene: Scene, step: Act) -> Following:
    targets = scene.each(step.targets)
    scene.game.actions.act(scene, scene[step.actor], step.name, targets, step.activity)
    return ()


def begin(scene: Scene, step: Move) -> Following:
    who = scene[step.mover]
    if not scene.game.movement.spend(scene, who, step.moves):
        return ()
    step.kind = "enter"
    if not step.leaves:
        return (step,)
    foes = routes.provoked(scene, who, Way(0, "", leaves=scene.each(step.leaves)))
    return (*(Chance("chance", foe.id, who.id) for foe in foes), step)


def enter(scene: Scene, step: Move) -> Following:
    """An attack may have stopped it, and during a pause the GM may have changed anything."""
    who = scene.get(step.mover)
    if not who or not scene.slot_of(who) or not _can_go_on(scene, who, step):
        return ()
    if scene.fight.battlefield and not _cross(scene, who, step):
        return ()
    if not (purpose := step.purpose):
        return ()
    if scene.fight.battlefield and step.aims:
        now = (_as_it_stands(scene, each) for each in scene.each(purpose.targets))
        purpose.targets = [aim[0] for aim in now if aim in step.aims]
        if not purpose.targets:
            scene.tell("target_lost", who)
            return ()
    if isinstance(purpose, AttackAction) and purpose.options.kind == "charge":
        # It was paid for as a move, in case it was stopped. The charge now pays for it all.
        who.fight.used = [each for each in who.fight.used if each != "move"]
    with scene.by_authority(step.authority):
        return scene.game.stages[purpose.kind](scene, purpose)  # type: ignore[no-any-return]


def _cross(scene: Scene, who: Creature, step: Move) -> bool:
    """Says whether it got all the way."""
    layout = positions.layout_of(scene)
    if not _is_open(scene, who, step):
        scene.tell("way_barred", who, zone=positions.zone_of(scene, who))
        return False
    positions.disengage(scene, who.id, step.leaves)
    for zone in step.path:
        positions.put(scene, who, zone, walking=True)
        if layout.zones[zone].hazard or zone == step.path[-1]:
            _tell(scene, who, zone, step)
        impacts.meet_hazard(scene, who)
        if not _can_go_on(scene, who, step):
            return False
    for foe in scene.each(step.engages):
        positions.engage(scene, who, foe)
    who.fight.may_engage = bool(step.path) and not (step.purpose or step.engages)
    if not step.purpose:
        foes = [each for each in positions.engaged_with(scene, who) if each.id in step.engages]
        if foes or not step.path:
            scene.tell("engages" if foes else "moves_away", who, *foes[:1])
    return True


def _is_open(scene: Scene, who: Creature, step: Move) -> bool:
    """Whether the way that it chose is still there."""
    neighbours = positions.layout_of(scene).neighbours
    if positions.zone_of(scene, who) != step.start:
        return False
    if not all(there in neighbours[here] for here, there in pairwise([step.start, *step.path])):
        return False
    return not step.path or positions.has_room(scene, step.path[-1], who)


def _can_go_on(scene: Scene, who: Creature, step: Move) -> bool:
    if not who.is_still_there(step.form):
        return False
    is_able = not scene.helpless(who) and routes.speed(scene, who) > 0
    return is_able or (step.authority == "override" and who.up)


def _tell(scene: Scene, who: Creature, zone: str, step: Move) -> None:
    """Those of a group who go the same way share a line, unless one had to break away."""
    for event in () if step.leaves or not who.group else scene.events:
        if not isinstance(event, Happened) or event.what not in ("moves", "move"):
            continue
        first = scene.get(event.subjects[0])
        is_kin = (
            first and first is not who and (first.group, first.hidden) == (who.group, who.hidden)
        )
        if is_kin and event.values["zone"] == zone and not event.subjects[_IN_A_LINE:]:
            scene.note_names(who)
            event.what, event.subjects = "move", [*event.subjects, who.id]
            return
    scene.tell("moves", who, zone=zone)


def step_back(scene: Scene, who: Creature) -> None:
    """Clear of every foe that lacks Reach, with no attack drawn."""
    if not positions.in_play(scene, who) or not routes.speed(scene, who):
        return
    foes = positions.engaged_with(scene, who)
    if left := [each for each in foes if not reach.has_reach(scene, each)]:
        positions.disengage(scene, who.id, [each.id for each in left])
        scene.tell("steps_clear", who)
    if holding := [each for each in foes if each not in left]:
        scene.tell("still_in_reach", who, holding[0])


def place(scene: Scene, creatures: Sequence[Creature], zone: str) -> None:
    """By the GM's word, which costs nothing and sets nothing off."""
    for who in creatures:
        if not scene.slot_of(who):
            raise Refusal(f"{who.name} is not in the fight.")
        if positions.takes_room(who) and not positions.has_room(scene, zone, who):
            holds = positions.layout_of(scene).zones[zone].holds
            raise Refusal(f"{zone} holds {holds} of each side, and has no room for {who.name}.")
        positions.put(scene, who, zone)
    tell_where(scene, creatures)


def tell_where(scene: Scene, creatures: Sequence[Creature]) -> None:
    together: dict[tuple[str, bool], list[Creature]] = {}
    for who in creatures:
        together.setdefault((positions.zone_of(scene, who), who.hidden), []).append(who)
    for (zone, _), found in together.items():
        scene.say(*joined(found, _IN_A_LINE), f" {'are' if found[1:] else 'is'} in {zone}.")
