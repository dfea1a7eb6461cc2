"""How a creature fights, by its own sheet. Each is worked out once for a scene."""

from typing import NamedTuple

from bot.rules.abilities.tree import Usable
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.autoplay.outlook import HITS, VIGOR, Blow
from bot.rules.engine.battlefield import reach
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import ANYWHERE, Span
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions


class Habits(NamedTuple):
    blow: Blow  # Of its usual attack.
    is_armed: bool  # Whether that is worth an action.
    span: Span  # How far off it fights: by that, or by its spells.
    ac: int


def of(scene: Scene, who: Creature) -> Habits:
    key = who.id, who.fight.form
    if key not in scene.from_sheets:
        scene.from_sheets[key] = _of(scene, who)
    found: Habits = scene.from_sheets[key]
    return found


def _of(scene: Scene, who: Creature) -> Habits:
    judgement = JUDGEMENTS[scene.game.key]
    usual = judgement.usual_attack(who)
    blow, span = blows(scene, who, usual)[0], scene.game.attacks.span(who, usual)
    dealt = blow.chance * sum(amount for amount, kind in blow.harm if kind != VIGOR)
    is_armed = dealt >= HITS * judgement.usual_harm(who) / 2
    if span.melee:
        spells = (e.does for e in uses.known(scene, who) if _keeps_it_back(scene, e, is_armed))
        span = max((reach.span_of(each) or ANYWHERE for each in spells), default=span)
    return Habits(blow, is_armed, span, judgement.armour_class(_sheet(who)))


def _keeps_it_back(scene: Scene, usable: Usable, is_armed: bool) -> bool:
    """One who has a good weapon is a caster only by a spell that it can cast again and again."""
    does = usable.does
    if does.waits or does.attack or not aiming.is_aimed(usable):
        return False
    if not is_armed:
        return does.hostile
    return not does.limit and uses.timing(scene.game, usable).verb in uses.CASTING


def blows(scene: Scene, who: Creature, given: AttackOptions) -> tuple[Blow, ...]:
    key = who.id, who.fight.form, given.kind, given.weapon, given.range
    if key not in scene.from_sheets:
        scene.from_sheets[key] = JUDGEMENTS[scene.game.key].blows(_sheet(who), given)
    found: tuple[Blow, ...] = scene.from_sheets[key]
    return found


def _sheet(who: Creature) -> Creature:
    """Without its conditions, which come and go."""
    return who.model_copy(update={"effects": []}) if who.effects else who
