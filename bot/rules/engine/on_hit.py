"""What a hit carries besides its own damage.

Nothing here makes an attack, so one ability can never set off another without end.
"""

from bot.rules.abilities.tree import Usable
from bot.rules.engine import impacts, uses
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.facts import Used


def follow(scene: Scene, attacker: Creature, target: Creature, weapon: str) -> None:
    for rider in scene.game.abilities.riders(scene, attacker):
        _land(scene, attacker, target, rider)
    for ability in attacker.abilities:
        usable = uses.read(scene.game, ability)
        if not _is_carried(usable, weapon) or not _matters(usable, target):
            continue
        if not usable.does.timing and not uses.why_not(scene, attacker, usable):
            uses.spend(scene, attacker, usable, _aimed_at(usable, attacker, target))
            _land(scene, attacker, target, usable)
        elif readied := [each for each in attacker.effects if each.armed == usable.name]:
            attacker.effects.remove(readied[0])
            about = [attacker] if usable.does.aim.side == "self" else [attacker, target]
            scene.emit(Used(name=usable.name, verb="lands"), about=about)
            _land(scene, attacker, target, usable)


def _is_carried(usable: Usable, weapon: str) -> bool:
    on_hit = usable.does.on_hit
    return on_hit is not None and uses.is_weapon(on_hit.weapon, weapon)


def _matters(usable: Usable, target: Creature) -> bool:
    """A limited use is not spent on one whom the hit itself has finished."""
    return usable.does.aim.side == "self" or not target.gone


def _aimed_at(usable: Usable, attacker: Creature, target: Creature) -> list[Creature]:
    return [attacker if usable.does.aim.side == "self" else target]


def _land(scene: Scene, attacker: Creature, target: Creature, usable: Usable) -> None:
    if _matters(usable, target):
        impact = impacts.roll(scene, attacker, usable)
        impacts.land(scene, _aimed_at(usable, attacker, target), impact)
