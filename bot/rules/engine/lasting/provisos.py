"""What a line's tests can ask of a creature, and which limited modifiers count in an attack."""

from bot.rules.abilities.tree import Mechanics
from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import situational
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.options import AttackOptions
from bot.text import plurals
from bot.text.cleaning import fold


def tags(scene: Scene, who: Creature, to: Creature) -> set[str]:
    """All that is true of it, as the other meets it."""
    words, found = scene.game.vocabulary, bearing.own_tags(who)
    helpless = bool(scene.helpless(who, reacting=True))
    off_guard = helpless or who.fight.surprised or bearing.has(words, who, "no dex bonus")
    hold = bearing.with_trait(words, who, "held")
    asked = {
        "in its grip": hold and hold.source == to.id,
        f"level {who.level}": True,
        "helpless": helpless,
        "flat-footed": off_guard or to.condition("invisible"),
        "flanked": _is_flanked(scene, who, to),
    }
    return found | {tag for tag, is_so in asked.items() if is_so}


def _is_flanked(scene: Scene, who: Creature, to: Creature) -> bool:
    """With no battlefield, it is so if another who stands attacked it on their latest turn."""
    if positions.in_play(scene, who):
        return positions.is_flanked(scene, who)
    others = (each for each in scene.side(not who.in_party) if each.up and each is not to)
    return any(who.id in each.fight.targets and not each.hidden for each in others)


def admits(scene: Scene, who: Creature, does: Mechanics, target: Creature | None) -> bool:
    """Whether the line's test is passed. One of the target is, until there is a target."""
    if not (proviso := does.proviso):
        return True
    if not proviso.of_target:
        return proviso.holds(bearing.own_tags(who))
    return target is None or proviso.holds(tags(scene, target, who))


def in_an_attack(
    scene: Scene, attacker: Creature, target: Creature, options: AttackOptions, *, of: Creature
) -> list[Effect]:
    """The limited modifiers of one of the two that count in it, as plain effects."""
    effects = bearing.on(scene.game.vocabulary, of) if of.effects or of.features else []
    for effect in effects:
        if effect.situational:
            break
    else:
        return []
    other = target if of is attacker else attacker
    how = "melee" if scene.game.attacks.span(attacker, options).melee else "ranged"
    judged = options.when if of is attacker else ""
    weapon = fold(scene.game.attacks.weapon_name(attacker, options))
    terms = (term for effect in effects for each in effect.situational for term in each.versus)
    wielded = {
        e for e in terms if e.startswith("with ") and fold(plurals.singular(e[5:])) in weapon
    }
    marks = {plurals.singular(fold(each.name)) for each in other.effects}  # As in `vs Quarry`.
    return situational(
        effects, tags(scene, other, of) | wielded | marks | {how, judged, options.kind or ""}
    )
