"""Whether a target is in reach, what would get there, and what an area catches.

Commands, menus, tactics and `/odds` all ask here.
"""

from collections.abc import Sequence

from bot.rules.abilities.tree import Area, Mechanics
from bot.rules.engine.battlefield import positions, routes
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import MELEE, ZONE_FEET, Span
from bot.rules.state.creature import Creature
from bot.rules.state.options import OPPORTUNITY_ATTACK, AttackOptions, Cover
from bot.text.wording import counted, listed

WHOLE_ZONE = 20  # The least radius that fills a zone.
_SENSED = 60


def moves_before(scene: Scene, who: Creature, action: str) -> int:
    """How far it may move by itself and still take that action. A check is never made unasked."""
    slot = scene.slot_of(who)
    if not slot or slot.turn is None:
        return 0
    if who.effects and bearing.with_trait(scene.game.vocabulary, who, "check to move"):
        return 0
    return scene.game.movement.moves(who, action)


def way_to(scene: Scene, who: Creature, targets: Sequence[Creature], span: Span) -> Way | None:
    """The shortest to where all these are in reach, however many moves it takes."""
    places = positions.places(scene)
    here, others = places[who.id], [e for e in targets if e is not who and e.id in places]
    zones = {places[each.id] for each in others}
    if not span.melee:
        if in_range(scene, here, zones, span):
            return Way(0, here)
        ways = routes.to_zones(scene, who).values()
        return next((way for way in ways if in_range(scene, way.zone, zones, span)), None)
    if zones <= {here}:
        for each in others:
            if not _is_at_hand(scene, who, each, span):
                break
        else:
            return Way(0, here)
    way = routes.up_to(scene, who, others) if len(zones) == 1 else None
    if way and span.reach and all(_is_held(scene, who, each) for each in others):
        return way._replace(engages=())
    return way


def within(
    scene: Scene, who: Creature, targets: Sequence[Creature], span: Span, action: str
) -> Way | None:
    """As `way_to`, if it can go that way now and still take the action."""
    way = way_to(scene, who, targets, span)
    if way and action == "charge" and not way.moves:
        return None
    return way if way and (not way.moves or way.moves <= moves_before(scene, who, action)) else None


def in_range(scene: Scene, here: str, zones: set[str], span: Span) -> bool:
    layout = positions.layout_of(scene)
    for there in zones:
        is_unseen = layout.zones[here].out_of_sight or layout.zones[there].out_of_sight
        if there != here and (is_unseen or layout.apart[here][there] > span.long // ZONE_FEET):
            return False
    return True


def _is_at_hand(scene: Scene, who: Creature, target: Creature, span: Span) -> bool:
    """Of one in its own zone. Only a foe who stands in sight has to be engaged."""
    if positions.are_engaged(scene, who, target) or not positions.can_engage(who, target):
        return True
    slot = scene.slot_of(who) if who.fight.may_engage else None
    if slot and slot.turn is not None and not positions.engaged_with(scene, who):
        return True
    return span.reach and _is_held(scene, who, target)


def _is_held(scene: Scene, who: Creature, target: Creature) -> bool:
    """Whether another of its side is engaged with the target."""
    engaged = positions.engaged_with(scene, target)
    return any(each is not who and each.in_party == who.in_party for each in engaged)


def has_reach(scene: Scene, who: Creature) -> bool:
    return scene.game.attacks.span(who, OPPORTUNITY_ATTACK).reach


def why_not(
    scene: Scene, who: Creature, targets: Sequence[Creature], span: Span, action: str
) -> str:
    """How far they are, and what would get there."""
    here, layout = positions.zone_of(scene, who), positions.layout_of(scene)
    far = [each for each in targets if not within(scene, who, [each], span, action)]
    if not far:
        names = listed((each.name for each in targets), most=4)
        return f"{who.name} cannot reach {names} at once. Choose among those who stand together."
    target, there = far[0], positions.zone_of(scene, far[0])
    if not there:
        return f"{target.name} is not on the battlefield."
    way, zones = way_to(scene, who, [target], span), layout.apart[here][there]
    if way and not way.moves:
        return f"{who.name} is already at {target.name}, and has no room to charge."
    where = f"{counted(zones, 'zone')} away" if zones else f"and not engaged with {who.name}"
    unseen = not span.melee and (
        layout.zones[here].out_of_sight or layout.zones[there].out_of_sight
    )
    said = f"{target.name} is in {there}, {where}{' and out of sight' * unseen}."
    if not span.melee and not unseen:
        said += f" That reaches {counted(span.long // ZONE_FEET, 'zone')}."
    return f"{said} {why_not_there(scene, who, way, moves_before(scene, who, action))}"


def why_not_there(scene: Scene, who: Creature, way: Way | None, moves: int) -> str:
    if not routes.speed(scene, who):
        return f"{who.name} cannot move."
    if not way:
        return f"{who.name} has no way there: a narrow zone is full, or is held against them."
    said = f"It takes {counted(way.moves, 'move')} to get there"
    if moves < way.moves <= scene.game.movement.moves(who, ""):
        return f"{said}, so use /move to:{way.zone} first."
    return f"{said}, and {who.name} has {moves or 'none'} for it."


def as_placed(
    scene: Scene, who: Creature, target: Creature, options: AttackOptions, here: str = ""
) -> AttackOptions:
    """With the cover and the range that the battlefield gives, from its own zone or from `here`."""
    there = positions.zone_of(scene, target)
    if not there or not positions.in_play(scene, who):
        return options
    span = scene.game.attacks.span(who, options)
    if span.melee:
        return options
    cover, is_far = cover_and_range(scene, who, target, span, here or positions.zone_of(scene, who))
    if not cover and not is_far:
        return options
    return options.model_copy(update={"found_cover": cover, "found_far": is_far})


def cover_and_range(
    scene: Scene, who: Creature, target: Creature, span: Span, here: str
) -> tuple[Cover | None, bool]:
    """The target's cover against a shot from that zone, and whether it is at long range."""
    layout, there = positions.layout_of(scene), positions.zone_of(scene, target)
    zones = layout.apart[here][there]
    cover = layout.zones[there].cover if zones else None
    if not cover and _is_held(scene, who, target):
        cover = "creature in the way"
    return cover, zones > span.normal // ZONE_FEET


def span_of(does: Mechanics) -> Span | None:
    """Of a line's own range or area. None where it gives neither."""
    area = does.area
    if area and area.shape == "around":
        return MELEE if _is_small(area) else Span()
    feet = area.feet if area and area.shape != "radius" else does.range
    return None if feet is None else Span(feet, feet) if feet else MELEE


def _is_small(area: Area) -> bool:
    return area.shape in ("radius", "around") and area.feet < WHOLE_ZONE


def fills_a_zone(does: Mechanics) -> bool:
    return does.area is not None and not _is_small(does.area)


def caught(
    scene: Scene, who: Creature, does: Mechanics, centre: Creature, way: Way | None = None
) -> list[Creature]:
    """Whom its area catches when it is aimed at `centre`, the hidden too, after going that way."""
    area, side = does.area, does.aim.side
    assert area
    if not _is_small(area):
        zone = positions.zone_of(scene, centre)
        found = [each for each in positions.in_zone(scene, zone) if each is not who]
        found += [who] if zone == (way.zone if way else positions.zone_of(scene, who)) else []
    elif area.shape == "around":
        engaged = (e for e in scene.combatants if e.up and positions.are_engaged(scene, who, e))
        staying = [] if way and way.leaves else list(engaged)
        found = [who, centre, *staying]
    else:
        found = [centre, *positions.engaged_with(scene, centre)]
    spares_user = area.shape in ("cone", "line") or (area.shape == "around" and does.hostile)
    return [
        each
        for each in {each.id: each for each in found}.values()
        if not (each is who and spares_user)
        and (side == "creature" or (each.in_party == who.in_party) == (side == "ally"))
    ]


def sensed(scene: Scene, who: Creature) -> str:
    """How many others are alive in each zone near it, the hidden included."""
    if not (here := positions.zone_of(scene, who)):
        return ""
    apart = positions.layout_of(scene).apart[here]
    near = (zone for zone, zones in apart.items() if zones <= _SENSED // ZONE_FEET)
    there = {zone: positions.in_zone(scene, zone) for zone in near}
    alive = {
        zone: sum(e.is_living and e is not who for e in found) for zone, found in there.items()
    }
    return listed(f"{count or 'none'} in {zone}" for zone, count in alive.items())
