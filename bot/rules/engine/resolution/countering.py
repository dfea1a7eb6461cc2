"""Magic against magic: spell resistance, and dispelling. Both are rulings of ours."""

from bot.rules.abilities.tree import SPELL_RESISTANCE
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, Test
from bot.rules.engine.lasting import effects
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.state.creature import Creature
from bot.rules.state.impact import Impact

_TO_DISPEL = 11  # Plus the level of the spell's caster.


def _level_check(impact: Impact, against: str, dc: int) -> Test:
    mods = [Mod("Level", impact.level)]
    return Test(f"{impact.name} against {against}", mods, dc, target_is_secret=True)


def resistance_check(scene: Scene, target: Creature, impact: Impact) -> Test | None:
    """What the caster must pass, if the target has spell resistance and the spell meets it."""
    if not impact.is_resisted or impact.source == target.id:
        return None
    held = bearing.on(scene.game.vocabulary, target)
    dc = max((each.modifiers.get(SPELL_RESISTANCE, 0) for each in held), default=0)
    return _level_check(impact, SPELL_RESISTANCE, dc) if dc > 0 else None


def is_resisted(scene: Scene, target: Creature, impact: Impact) -> bool:
    test = resistance_check(scene, target, impact)
    if not test or not (caster := scene.get(impact.source)) or make_test(scene, caster, test)[0]:
        return False
    scene.tell("withstands", target, name=impact.name)
    return True


def dispel(scene: Scene, target: Creature, impact: Impact) -> None:
    spells = {each.name: each.cast_at for each in target.effects if each.cast_at}
    if not spells:
        scene.tell("nothing_to_end", target, name="spell")
    caster = scene.get(impact.source) or target
    for name, level in spells.items():
        test = _level_check(impact, name, _TO_DISPEL + level)
        if not scene.game.vocabulary.dcs or make_test(scene, caster, test)[0]:
            ended = [each for each in target.effects if each.cast_at and each.name == name]
            effects.expire_these(scene, target, ended)
