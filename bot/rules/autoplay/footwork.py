"""Where to stand: fighters engage or hold a gap, and the others keep away and take cover."""

from bot.rules.autoplay import habits
from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.sizing import Sizing
from bot.rules.engine.battlefield import positions, reach, routes
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import ZONE_FEET, Span
from bot.rules.engine.core.targeting import dying_friends, friends
from bot.rules.engine.resolution import turn_menu
from bot.rules.engine.resolution.turn_menu import Destination
from bot.rules.state.creature import Creature
from bot.rules.state.options import COVER_BONUS
from bot.rules.state.steps import Heading

# In ordinary attacks.
_PROVOKING = 0.75
_HAZARD = 0.7
_POST = 1.2
_ZONE = 0.3  # For each between a fighter and its foes.
_EXPOSED = (0.5, 0.25, 0.0)  # For a shooter in their zone, next to it, and further off.
_LONG_RANGE, _OUT_OF_RANGE = 0.3, 0.7
_COVER = 0.05  # For each point of it.
_STRAYING = 0.4  # For each zone past the first between it and its nearest friend.
_WORTH_A_MOVE = 0.05

_WARY = 3  # In zones.
_PATIENCE = 3  # The last round in which it waits at a gap for foes who do not come.


def risk(sizing: Sizing, way: Way) -> float:
    """What it costs to go that way."""
    if not way.moves:
        return 0
    scene, who = sizing.scene, sizing.who
    cost = _PROVOKING * len(routes.provoked(scene, who, way)) if way.leaves else 0
    if way.path:
        cost += _HAZARD * len(routes.hazards(scene, way))
        if (gap := post(sizing)) and way.zone != gap and way.engages:
            cost += _POST
    return cost * sizing.usual


def post(sizing: Sizing) -> str:
    """The narrow zone that an outnumbered fighter would hold, if its foes must come through one."""
    scene, who = sizing.scene, sizing.who
    layout = positions.layout_of(scene)
    if not layout.narrow or len(sizing.foes) <= len(sizing.standing) or who.flying:
        return ""
    here, held = positions.zone_of(scene, who), sizing.held
    for zone in layout.narrow:
        apart = layout.apart[zone.name]
        if apart[here] > 1 or zone.hazard or not habits.of(scene, who).span.melee:
            continue
        if here == zone.name and here in held:
            return here
        is_ahead = all(layout.apart[here][each] == apart[here] + apart[each] for each in held)
        has_room = positions.has_room(scene, zone.name, who)
        if is_ahead and has_room and scene.fight.round <= _PATIENCE:
            return zone.name
    return ""


def _standing(sizing: Sizing, span: Span, zone: str, gap_held: str) -> float:
    """How good a place that is to wait for its next turn in."""
    scene, layout, gap = sizing.scene, positions.layout_of(sizing.scene), sizing.gap(zone)
    worth = -_HAZARD * bool(layout.zones[zone].hazard)
    if span.melee:
        return worth + (_POST if zone == gap_held else -_ZONE * gap)
    if not any(reach.in_range(scene, zone, {each}, span) for each in sizing.held):
        return worth - _OUT_OF_RANGE - _ZONE * gap
    apart, places = layout.apart[zone], positions.places(scene)
    friends = [apart[places[each.id]] for each in sizing.standing if each is not sizing.who]
    worth -= _STRAYING * max(0, min(friends, default=0) - 1)
    worth -= _EXPOSED[min(gap, 2)] + _LONG_RANGE * (gap > span.normal // ZONE_FEET)
    return worth + _COVER * COVER_BONUS[layout.zones[zone].cover] * bool(gap)


def _better_place(sizing: Sizing, moves: int) -> Way | None:
    scene, who = sizing.scene, sizing.who
    span, gap_held = habits.of(scene, who).span, post(sizing)
    here, best = positions.zone_of(scene, who), None
    to_beat = _standing(sizing, span, here, gap_held) + _WORTH_A_MOVE
    for zone, way in routes.to_zones(scene, who).items():
        if way.moves > moves:
            break
        if (worth := _standing(sizing, span, zone, gap_held)) > to_beat:
            worth -= risk(sizing, way) / sizing.usual
            if worth > to_beat:
                best, to_beat = way, worth
    return best


def _going(sizing: Sizing, way: Way | None) -> Move | None:
    if not way:
        return None
    who, foe = sizing.who, way.engages[0] if way.engages else None
    label = f"Move up to {foe.name}" if foe else f"Move to {way.zone}"
    heading = Heading("set out", who.id, "" if foe else way.zone, foe.id if foe else 0)
    return as_a_move(sizing.scene, who, Destination(label, heading, way))


def as_a_move(scene: Scene, who: Creature, to: Destination | None) -> Move | None:
    return to and Move(turn_menu.move_option(scene, who, to, [who]), ())


def wants_to_step(sizing: Sizing) -> bool:
    scene, who = sizing.scene, sizing.who
    foes = positions.engaged_with(scene, who)
    if not foes or habits.of(scene, who).span.melee or not routes.speed(scene, who):
        return False
    ways = routes.to_zones(scene, who).values()
    return any(way.moves == 1 and sizing.gap(way.zone) for way in ways)


def is_free(scene: Scene, who: Creature) -> bool:
    """Whether it has a move left that could be worth making. It stays in a melee that is safe."""
    if not scene.game.movement.moves(who, ""):
        return False
    zone = positions.layout_of(scene).zones[positions.zone_of(scene, who)]
    return bool(zone.hazard or who.effects or not positions.engaged_with(scene, who))


def is_far(sizing: Sizing) -> bool:
    """Whether it is a fighter who can reach no foe this turn, and has nobody to stay for."""
    scene, who = sizing.scene, sizing.who
    gap, pick = sizing.gap(positions.zone_of(scene, who)), who.fight.pick
    if gap < 2 or (pick and pick.pending) or not habits.of(scene, who).span.melee:
        return False
    is_needed = any(each.share_lost >= 0.5 for each in friends(scene, who))
    zones = scene.game.movement.moves(who, "charge") * max(1, routes.speed(scene, who) // ZONE_FEET)
    return gap > zones and not is_needed


def advance(sizing: Sizing) -> Move | None:
    """Towards the foes, with a move that leaves it its action."""
    scene, who = sizing.scene, sizing.who
    gap = sizing.gap(positions.zone_of(scene, who))
    way = _better_place(sizing, reach.moves_before(scene, who, "attack")) if gap else None
    return _going(sizing, way) if way and sizing.gap(way.zone) < gap else None


def closing(sizing: Sizing) -> Move | None:
    """For one who can do nothing from here, unless it has come near enough for its next turn."""
    scene, who = sizing.scene, sizing.who
    if positions.engaged_with(scene, who) or post(sizing) == positions.zone_of(scene, who):
        return None
    # To run on would give them the first blow, and its friends no time to come up.
    if who.fight.may_engage and sizing.foes and sizing.gap(positions.zone_of(scene, who)) <= _WARY:
        return None
    return as_a_move(scene, who, turn_menu.closing(scene, who, dying_friends(scene, who)))


def afterwards(sizing: Sizing) -> Move | None:
    """With the move that is left once it has acted."""
    scene, who = sizing.scene, sizing.who
    moves = reach.moves_before(scene, who, "")
    if not moves or not sizing.foes:
        return None
    if not positions.engaged_with(scene, who) and habits.of(scene, who).span.melee:
        here = positions.zone_of(scene, who)
        near = (e.who for e in sizing.sized.values() if positions.zone_of(scene, e.who) == here)
        if (foe := next(near, None)) and not positions.layout_of(scene).zones[here].hazard:
            return _going(sizing, routes.up_to(scene, who, [foe]))
    return _going(sizing, _better_place(sizing, moves))
