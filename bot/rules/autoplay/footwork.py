"""Where to stand: closing in, keeping out of reach, and drawing no attack for nothing."""

from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import Move
from bot.rules.engine.battlefield import positions, reach, routes
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.targeting import dying_friends
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import turn_menu
from bot.rules.engine.resolution.turn_menu import Destination
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions

# In ordinary attacks.
_PROVOKING = 0.9
_HAZARD = 0.7
CLOSING = 0.2  # What it is worth to get nearer, when nothing is in reach.

_USUAL = AttackOptions()


def risk(scene: Scene, who: Creature, way: Way) -> float:
    """In ordinary attacks."""
    if not way.moves:
        return 0
    return _PROVOKING * len(routes.provoked(scene, who, way)) + _HAZARD * len(
        routes.hazards(scene, way)
    )


def fights_at_range(scene: Scene, who: Creature) -> bool:
    """By its usual weapon, or by its spells where it has no weapon."""
    if not scene.game.attacks.span(who, _USUAL).melee:
        return True
    spells = (each.does for each in uses.own(scene.game, who))
    return not JUDGEMENTS[scene.game.key].is_armed(who) and any(
        does.hostile and not does.attack and does.range != 0 for does in spells
    )


def wants_to_step(scene: Scene, who: Creature) -> bool:
    foes = positions.engaged_with(scene, who) if positions.in_play(scene, who) else []
    is_held = any(reach.has_reach(scene, each) for each in foes)
    return (
        bool(foes) and not is_held and routes.speed(scene, who) > 0 and fights_at_range(scene, who)
    )


def as_a_move(scene: Scene, who: Creature, to: Destination | None) -> Move | None:
    return to and Move(turn_menu.move_option(scene, who, to, [who]), ())


def closing(scene: Scene, who: Creature) -> Move | None:
    """For one who can reach nobody. It leaves no foe that it is engaged with."""
    if positions.engaged_with(scene, who):
        return None
    return as_a_move(scene, who, turn_menu.closing(scene, who, dying_friends(scene, who)))


def afterwards(scene: Scene, who: Creature) -> Move | None:
    """With the move that is left: out of a hazard, or for an archer away from the foes."""
    if not scene.game.movement.moves(who, ""):
        return None
    layout, here = positions.layout_of(scene), positions.zone_of(scene, who)
    is_burning = bool(layout.zones[here].hazard)
    if positions.engaged_with(scene, who) and not is_burning:
        return None
    is_pressed = bool(positions.standing_in(scene, here, in_party=not who.in_party))
    if not is_burning and not (is_pressed and fights_at_range(scene, who)):
        return None
    safe = [
        each
        for each in turn_menu.destinations(scene, who)
        if each.heading.zone
        and not risk(scene, who, each.way)
        and not layout.zones[each.way.zone].out_of_sight
    ]
    safe.sort(key=lambda each: not layout.zones[each.way.zone].cover)
    if is_burning:
        return as_a_move(scene, who, next(iter(safe), None))
    return as_a_move(scene, who, turn_menu.retreat(scene, who, safe))
