"""What a hit carries besides its own damage.

Nothing here makes an attack, so one ability can never set off another without end.
"""

from bot.rules.abilities.tree import Usable
from bot.rules.engine import impacts, uses
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.facts import Used


def follow(scene: Scene, attacker: Creature, target: Creature, weapon: str, form: int) -> None:
    """`form` is the one that the target had when it was hit."""
    own = (uses.read(scene.game, ability) for ability in attacker.abilities)
    for usable in [*scene.game.abilities.riders(scene, attacker), *own]:
        on_hit = usable.does.on_hit
        if not on_hit or not uses.is_weapon(on_hit.weapon, weapon):
            continue
        aimed = attacker if usable.does.aim.side == "self" else target
        # A limited use is not spent on one whom the hit itself has finished.
        if (aimed is attacker or target.outlasts(form)) and _take(scene, attacker, usable, aimed):
            impacts.land(scene, [aimed], impacts.roll(scene, attacker, usable))


def _take(scene: Scene, attacker: Creature, usable: Usable, aimed: Creature) -> bool:
    """Says whether this hit carries it, and takes the use or the readying that it needs."""
    if not usable.stored:
        return True
    if not usable.does.timing:
        if uses.why_not(scene, attacker, usable):
            return False
        uses.spend(scene, attacker, usable, [aimed])
        return True
    readied = next((each for each in attacker.effects if each.armed == usable.name), None)
    if readied:
        attacker.effects.remove(readied)
        about = [attacker] if aimed is attacker else [attacker, aimed]
        scene.emit(Used(name=usable.name, verb="lands"), about=about)
    return readied is not None
