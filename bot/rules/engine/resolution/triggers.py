"""What a hit sets off with no reaction. None of it attacks, so none of it sets off more."""

from bot.rules.abilities.reading import read
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core import bearing, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import impacts
from bot.rules.state.creature import Creature
from bot.rules.state.facts import Used
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import Strike


def after_hit(scene: Scene, strike: Strike, attacker: Creature, target: Creature) -> None:
    if attacker.features or attacker.effects:
        _on_hit(scene, strike, attacker, target)
    for usable in uses.when_hit(scene.game, target) if target.features else ():
        aimed = target if usable.does.aim.side == "self" else attacker
        is_due = not usable.does.timing and not usable.does.guards
        if (
            is_due
            and target.is_still_there(strike.form)
            and not aimed.gone
            and target is not attacker
        ):
            set_off(scene, target, usable, aimed)


def set_off(scene: Scene, owner: Creature, usable: Usable, aimed: Creature) -> None:
    """It works by itself, if its owner can pay for it."""
    if not uses.why_not(scene, owner, usable):
        stages.run(scene, uses.step_for(owner, usable, [aimed]).then("pay", "take effect"))


def riders(scene: Scene, attacker: Creature, options: AttackOptions) -> list[Usable]:
    """What works on a hit with that weapon."""
    game = scene.game
    own = [uses.read(game, e) for e in attacker.features if read(game.vocabulary, e.does).on_hit]
    is_charmed = bearing.with_trait(game.vocabulary, attacker, "on one weapon")
    if not (own or is_charmed) or not options.is_with_a_weapon:
        return []
    weapon = game.attacks.weapon_name(attacker, options)
    found = [*game.abilities.riders(scene, attacker, weapon), *own]
    return [e for e in found if e.does.on_hit and uses.is_weapon(e.does.on_hit.weapon, weapon)]


def _on_hit(scene: Scene, strike: Strike, attacker: Creature, target: Creature) -> None:
    for usable in riders(scene, attacker, strike.options):
        aimed = attacker if usable.does.aim.side == "self" else target
        # A limited use is not spent on one whom the hit itself has finished.
        is_there = aimed is attacker or target.is_still_there(strike.form)
        if is_there and _take(scene, attacker, usable, aimed):
            impacts.land_on(scene, [aimed], impacts.roll(scene, attacker, usable))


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
