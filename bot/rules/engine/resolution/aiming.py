"""Whom an ability may be used on, and whom it is used on when nobody is named."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.abilities.writing import proviso_phrase
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import ANYWHERE, Span
from bot.rules.engine.core.targeting import bound_target, check_aim, friends, opponents
from bot.rules.engine.lasting import provisos, uses
from bot.rules.state.creature import Creature
from bot.rules.state.steps import Use
from bot.text.refusal import Refusal
from bot.text.wording import counted, listed


def is_aimed(usable: Usable) -> bool:
    """Whether its user has anyone to choose."""
    does = usable.does
    return does.aim.side != "self" and not does.on_hit and not does.is_story


def minds_distance(scene: Scene, who: Creature, usable: Usable) -> bool:
    """What is declared for later may be aimed at anyone, since both may move before then."""
    if not is_aimed(usable) or not positions.in_play(scene, who):
        return False
    if not scene.fight.declaring:
        return True
    timing = uses.timing(scene.game, usable)
    return timing.whole_round or not timing.declared


def span_of(scene: Scene, who: Creature, usable: Usable) -> Span:
    own = reach.span_of(usable.does)
    if own is None and usable.does.attack:
        with suppress(Refusal):  # It has no weapon that fits, which `uses.why_not` tells.
            return scene.game.attacks.span(who, uses.attack_options(scene, who, usable, None))
    return ANYWHERE if own is None else own


def way_to(scene: Scene, who: Creature, usable: Usable, targets: Sequence[Creature]) -> Way | None:
    return reach.within(scene, who, targets, span_of(scene, who, usable), usable.does.timing)


def candidates(scene: Scene, who: Creature, usable: Usable) -> list[Creature]:
    """Those of its legal side whom it can reach, the likeliest first."""
    found = of_its_side(scene, who, usable)
    if found and minds_distance(scene, who, usable):
        return [each for each in found if way_to(scene, who, usable, [each])]
    return found


def is_at_hand(scene: Scene, who: Creature, usable: Usable, target: Creature) -> bool:
    """Whether it reaches that creature with no move."""
    if target is who or not positions.in_play(scene, who):
        return True
    way = reach.way_to(scene, who, [target], span_of(scene, who, usable))
    return way is not None and not way.moves


def at_all_near(scene: Scene, who: Creature, usable: Usable) -> Use | None:
    """Its use on all whom it can take from where its user is, when nobody chooses.

    With no battlefield, an area around it holds those who have just traded blows with it.
    """
    step, area = uses.step_for(who, usable, []), usable.does.area
    if area and positions.in_play(scene, who):
        fill_area(scene, who, usable, step)
        return step if step.targets or step.zone else None
    found = [e for e in of_its_side(scene, who, usable) if is_at_hand(scene, who, usable, e)]
    if area and usable.does.hostile:
        found = [e for e in found if e.id in who.fight.targets or who.id in e.fight.targets]
    step.targets = [each.id for each in found]
    return step if found else None


def further_parts(step: Use, usable: Usable) -> list[Use]:
    if not usable.does.also:
        return []
    parts = range(1, len(usable.does.also) + 1)
    return [replace(step, kind="aim part", targets=[], zone="", part=each) for each in parts]


def of_its_side(scene: Scene, who: Creature, usable: Usable) -> list[Creature]:
    """Those who also pass its test."""
    found = _by_side(scene, who, usable)
    return (
        [e for e in found if provisos.admits(scene, who, usable.does, e)]
        if usable.does.proviso
        else found
    )


def _by_side(scene: Scene, who: Creature, usable: Usable) -> list[Creature]:
    does = usable.does
    if not is_aimed(usable):
        return []
    bound = bound_target(scene, who)
    if bound and _is_its_turns_aim(scene, who, usable):
        is_one_choice = does.aim.most == 1 or (does.area and positions.in_play(scene, who))
        if is_one_choice:
            return [bound]
        if does.aim.side == "foe":
            return sorted(opponents(scene, who), key=lambda each: each is not bound)
    if does.aim.side == "foe":
        return opponents(scene, who)
    allies = friends(scene, who) if scene.slot_of(who) else scene.party
    if not does.every(tree.Restore) and not does.every(tree.Cure):
        allies = [each for each in allies if each.up]
    if does.attack:
        allies = [each for each in allies if each is not who]
    if does.aim.side == "ally":
        return allies
    foes = opponents(scene, who) if scene.slot_of(who) else []
    return foes + [each for each in allies if each is not who] if does.hostile else allies + foes


def _is_its_turns_aim(scene: Scene, who: Creature, usable: Usable) -> bool:
    """Whether it is aimed at foes as part of its user's turn."""
    does, timing = usable.does, uses.timing(scene.game, usable)
    on_its_turn = not (timing.reaction or timing.whole_round) and scene.slot_of(who) is not None
    return on_its_turn and does.hostile and does.aim.side != "ally"


def by_default(scene: Scene, who: Creature, usable: Usable) -> list[Creature] | None:
    """Its targets where none is named, or None if its user must choose."""
    does = usable.does
    if not is_aimed(usable):
        return [] if does.is_story else [who]
    if does.aim.side == "creature" and does.save and not (does.outcomes or does.duration):
        return []  # It only calls for a save, which someone who has no sheet may make.
    is_placed = minds_distance(scene, who, usable)
    if is_placed and does.area:
        is_around = does.area.shape == "around"
        return in_its_area(scene, who, usable, who) if is_around else None
    if usable.stored and does.aim.side != "creature":
        found = candidates(scene, who, usable)
        if is_placed and does.aim.most != 1:  # Those in reach from here, with no move unasked.
            found = [e for e in found if (way := way_to(scene, who, usable, [e])) and not way.moves]
        if found and len(found) <= (does.aim.most or len(found)):
            return found
    return None if does.hostile else [who]


def in_its_area(
    scene: Scene, who: Creature, usable: Usable, centre: Creature, way: Way | None = None
) -> list[Creature]:
    """Those in sight whom it catches, and the centre even if that is hidden."""
    caught = reach.caught(scene, who, usable.does, centre, way)
    caught = [each for each in caught if provisos.admits(scene, who, usable.does, each)]
    return [each for each in caught if not each.hidden or each is centre]


def fill_area(scene: Scene, who: Creature, usable: Usable, step: Use) -> str:
    """Give the step all that its area catches. Says why not, if it misses one who was named."""
    named = scene.each(step.targets)
    centre = named[0] if named else who
    caught = in_its_area(scene, who, usable, centre)
    spared = [
        e
        for e in named
        if not any(e is each for each in reach.caught(scene, who, usable.does, centre))
    ]
    if missed := [each for each in spared if each is not who and positions.zone_of(scene, each)]:
        return f"{usable.name} cannot catch {missed[0].name} there. Name one creature in its area."
    step.targets = [each.id for each in caught]
    step.zone = positions.zone_of(scene, centre) if reach.fills_a_zone(usable.does) else ""
    return ""


def aim(scene: Scene, who: Creature, usable: Usable, named: Sequence[Creature]) -> list[Creature]:
    """The targets of one use, or a refusal of those named."""
    does, name = usable.does, usable.name
    targets = list(named) or by_default(scene, who, usable)
    if targets is None:
        if of_its_side(scene, who, usable):
            raise Refusal(f"Whom does {name} strike? Name them in targets.")
        raise Refusal(f"{name} needs a target, and there is no foe in sight. Name one in targets.")
    if (does.aim.side == "self" or does.on_hit) and any(each is not who for each in targets):
        where = "on whoever is hit next" if does.on_hit else f"on {who.name} alone"
        raise Refusal(f"{name} works {where}. Leave out the targets.")
    if does.aim.most and len(targets) > does.aim.most:
        most = "one target" if does.aim.most == 1 else counted(does.aim.most, "target")
        raise Refusal(f"{name} takes {most}. Which: {listed((t.name for t in targets), 'or')}?")
    if all(target.gone for target in targets) and targets:
        raise Refusal(f"{targets[0].name} is {targets[0].life}. Choose another target.")
    if is_aimed(usable):
        _check_side(scene, who, usable, targets)
    # A pick is let be, since somebody may be hurt by the time that it resolves.
    is_pick = scene.under_way(who) and scene.fight.declaring
    if who.is_hero and not is_pick and (why := would_be_wasted(scene, usable, targets)):
        scene.forbid(f"{name} would be wasted: {why}.")
    return targets


def aimed(scene: Scene, usable: Usable, step: Use) -> Use:
    """The step, with the targets that it will have in place of those that were named."""
    targets = aim(scene, scene[step.user], usable, scene.each(step.targets))
    step.targets = [target.id for target in targets]
    return step


def would_be_wasted(scene: Scene, usable: Usable, targets: Sequence[Creature]) -> str:
    """Why, if it only heals and they lack nothing. What a foe lacks is a secret, and is let be."""
    does, is_full = usable.does, scene.game.abilities.is_full
    pools = [each.pool for each in does.every(tree.Restore) if not each.each_round]
    does_more = len(pools) < len(does.outcomes) or does.note or does.attack or does.also
    if not pools or does_more or not targets:
        return ""
    if not all(each.is_hero and is_full(scene, each, pool) for each in targets for pool in pools):
        return ""
    return f"there is nothing to heal on {listed((each.name for each in targets), most=4)}"


def _check_side(scene: Scene, who: Creature, usable: Usable, targets: Sequence[Creature]) -> None:
    does = usable.does
    if does.attack and any(target is who for target in targets):
        scene.forbid(f"{who.name} would be attacking themselves. Choose another target.")
    if _is_its_turns_aim(scene, who, usable):
        check_aim(scene, who, targets, several=does.aim.most != 1)
    if does.proviso and does.proviso.of_target and not (does.area or does.waits):
        for target in [each for each in targets if not provisos.admits(scene, who, does, each)][:1]:
            test = proviso_phrase(scene.game.vocabulary, does.proviso)
            scene.forbid(f"{usable.name} works only {test}, and {target.name} is not.")
    # The game's own powers may be aimed at anyone.
    if not usable.stored or does.aim.side == "creature":
        return
    for target in targets:
        if (target.in_party == who.in_party) != (does.aim.side == "ally"):
            side = "an ally" if does.aim.side == "ally" else "a foe"
            scene.forbid(f"{usable.name} is for {side}, and {target.name} is not one.")
            return
