"""Whom an ability may be used on, and whom it is used on when nobody is named."""

from collections.abc import Sequence

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.targeting import bound_target, check_aim, friends, opponents
from bot.rules.engine.lasting import uses
from bot.rules.state.creature import Creature
from bot.rules.state.steps import Use
from bot.text.refusal import Refusal
from bot.text.wording import counted, listed


def is_aimed(usable: Usable) -> bool:
    """Whether its user has anyone to choose."""
    does = usable.does
    return does.aim.side != "self" and not does.on_hit and not does.is_story


def candidates(scene: Scene, who: Creature, usable: Usable) -> list[Creature]:
    """Those of its legal side, the likeliest first."""
    does = usable.does
    if not is_aimed(usable):
        return []
    bound = bound_target(scene, who)
    if bound and does.aim.most == 1 and _is_its_turns_aim(scene, who, usable):
        return [bound]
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
    if usable.stored and does.aim.side != "creature":
        found = candidates(scene, who, usable)
        if found and len(found) <= (does.aim.most or len(found)):
            return found
    return None if does.hostile else [who]


def aim(scene: Scene, who: Creature, usable: Usable, named: Sequence[Creature]) -> list[Creature]:
    """The targets of one use, or a refusal of those named."""
    does, name = usable.does, usable.name
    targets = list(named) or by_default(scene, who, usable)
    if targets is None:
        if candidates(scene, who, usable):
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
    if not pools or len(pools) < len(does.outcomes) or does.note or does.attack or not targets:
        return ""
    if not all(each.is_hero and is_full(scene, each, pool) for each in targets for pool in pools):
        return ""
    return f"there is nothing to heal on {listed((each.name for each in targets), most=4)}"


def _check_side(scene: Scene, who: Creature, usable: Usable, targets: Sequence[Creature]) -> None:
    does = usable.does
    if does.attack and any(target is who for target in targets):
        scene.forbid(f"{who.name} would be attacking themselves. Choose another target.")
    if _is_its_turns_aim(scene, who, usable):
        check_aim(scene, who, targets)
    # The game's own powers may be aimed at anyone.
    if not usable.stored or does.aim.side == "creature":
        return
    for target in targets:
        if (target.in_party == who.in_party) != (does.aim.side == "ally"):
            side = "an ally" if does.aim.side == "ally" else "a foe"
            scene.forbid(f"{usable.name} is for {side}, and {target.name} is not one.")
            return
