"""Putting abilities on sheets, and using them by command or by tap."""

from collections.abc import Sequence

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.actions.play.combat import aimed, picked_targets
from bot.actions.prep.characters import editing
from bot.rules.abilities.reading import normalise
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming, turn_menu, using
from bot.rules.state.ability import Ability
from bot.rules.state.creature import Creature
from bot.rules.state.options import SpellEntry, UseOptions
from bot.text import limits
from bot.text.names import choose, exact, head, read_name, same_name
from bot.text.refusal import Refusal, Stale


@action("/character ability add")
def add(member: Member, name: str, does: str, who: str | None) -> None:
    for creature in editing(member, who):
        _keep(member.scene, creature, name, does)


@action("/character spell add")
def add_spell(member: Member, given: SpellEntry, who: str | None) -> None:
    spells = member.scene.game.require(member.scene.game.spells, "spells but Bloodcraft")
    for creature in editing(member, who):
        _keep(member.scene, creature, given.name, spells.line(creature, given))


def _keep(scene: Scene, creature: Creature, name: str, does: str) -> None:
    held = [each.name for each in creature.counters] + [each.name for each in creature.items]
    name, line = read_name(head(name)), normalise(scene.game.vocabulary, does, held=held)
    old = same_name(name, {each.name: each for each in creature.abilities})
    ability = old.model_copy(update={"does": line}) if old else Ability(name=name, does=line)
    ability.name = name
    scene.game.abilities.check_new(scene, creature, uses.read(scene.game, ability))
    if same_name(name, {item.name: item for item in creature.items if item.does}):
        raise Refusal(f"{creature.name} has an item called {name}. Give this another name.")
    if old:
        creature.abilities[creature.abilities.index(old)] = ability
    elif len(creature.abilities) < limits.ABILITIES:
        creature.abilities.append(ability)
    else:
        raise Refusal(f"A sheet can have at most {limits.ABILITIES} abilities. Remove one first.")
    scene.say(creature, f" has {name}: {line}")
    if old and old.does != line:
        scene.say(f"It was: {old.does}. /undo brings that back.", style="aside")
    _warn_of_weapon(scene, creature, uses.read(scene.game, ability))


def _warn_of_weapon(scene: Scene, who: Creature, usable: Usable) -> None:
    does = usable.does
    weapon = does.on_hit.weapon if does.on_hit else does.attack.weapon if does.attack else ""
    carried = scene.game.editing.words(scene, "weapon", who)
    if weapon and not any(uses.is_weapon(weapon, each) for each in carried):
        scene.say(who, f" has no {weapon} yet, so it cannot work until they do.", style="aside")


@action("/character ability remove")
def remove(member: Member, name: str, who: str | None) -> None:
    for creature in editing(member, who):
        own = {each.name: each for each in creature.abilities}
        ability = choose(name, own, f"ability of {creature.name}'s")
        creature.abilities.remove(ability)
        member.scene.say(creature, f" no longer has {ability.name}.")


def user_of(member: Member, name: str, who: str | None) -> tuple[Creature, Usable]:
    """Of a group, the first who can still use it."""
    scene = member.scene
    actors = finding.users_of(member, name, who)
    able = [each for each in actors if not scene.helpless(each)] or actors
    stashed = exact(name, {item.name: item for item in scene.stash})
    if stashed and able[0].is_hero and not _has(scene, able[0], stashed.name):
        raise Refusal(f"{stashed.name} is in the stash. Take one from /item list first.")
    found = [(each, uses.named(scene, each, name)) for each in rounds.ready(scene, able) or able]
    return next((pair for pair in found if not uses.why_not(scene, *pair)), found[0])


def _has(scene: Scene, who: Creature, name: str) -> bool:
    own = [*(each.name for each in uses.known(scene, who)), *(item.name for item in who.items)]
    return same_name(name, {each: each for each in own}) is not None


@action("/use")
def use(member: Member, name: str, targets: str | None, who: str | None, how: UseOptions) -> None:
    user, usable = user_of(member, name, who)
    _use(member.scene, user, usable, finding.targets(member, targets), how)


def _use(
    scene: Scene, user: Creature, usable: Usable, at: Sequence[Creature], how: UseOptions
) -> None:
    likely = at or aiming.by_default(scene, user, usable) or []
    with aimed(scene, [user], likely):
        using.use(scene, user, usable, at, how)


def targets_wait(scene: Scene, user: Creature, usable: Usable) -> bool:
    """Whether using it now only declares it, or goes by the targets that were declared."""
    timing, pick = uses.timing(scene.game, usable), user.fight.pick
    if scene.under_way(user) and scene.fight.declaring:
        return timing.declared and not timing.whole_round
    if scene.under_way(user) and timing.whole_round:  # Too late to pick it, on anyone.
        return True
    return bool(pick and pick.at and pick.name == usable.name)


def offer(member: Member, creature: int, key: str, made_in: int = 0) -> tuple[Creature, TurnOption]:
    """What a button on a sheet or a card stands for. `made_in` is the round of a reaction's."""
    scene, who = member.scene, member.scene.get(creature)
    if not who or not member.view.admits(who):
        raise Stale("That creature is no longer here.")
    member.own([who])
    if made_in and (not scene.combat or scene.combat.round != made_in):
        raise Stale("That was for an earlier round. React is on the present turn's card.")
    if key == using.OPPORTUNITY:
        return who, using.opportunity(scene, who)
    if not (usable := using.by_key(scene, who, key)):
        raise Stale(f"{who.name} no longer has that. /character sheet shows what they have.")
    option = turn_menu.with_places(scene, [who], using.option(scene, who, usable))
    return who, option._replace(targets=[]) if targets_wait(scene, who, usable) else option


@action("/use")
def take(member: Member, creature: int, key: str, chosen: list[int], made_in: int) -> None:
    scene, (who, option) = member.scene, offer(member, creature, key, made_in)
    if (targets := picked_targets(option, chosen)) is None:
        raise Stale("That target is no longer on offer. Tap the button again.")
    if option.usable:
        _use(scene, who, option.usable, targets, UseOptions())
    elif targets:
        with aimed(scene, [who], targets):
            option.take(scene, [who], targets)
    else:
        raise Refusal("There is no foe in sight to attack.")


def check_before_aiming(member: Member, creature: int, option: TurnOption) -> None:
    """A player is not asked on whom, only to be refused. A GM is, and may then override.

    It is tried on a copy of the campaign, until one target will do or the target is no matter.
    """
    refusals: list[Refusal] = []
    for target in [] if member.is_gm else option.targets:
        try:
            take(member.on_a_copy(), creature, option.key, [target.id], 0)
        except Refusal as refusal:
            if refusals and str(refusal) == str(refusals[-1]):
                break
            refusals.append(refusal)
        else:
            return
    if refusals:
        raise refusals[0]


def reactions(member: Member) -> list[tuple[Creature, TurnOption]]:
    """What this person's creatures could do now, off their turns. A GM's are the foes."""
    scene = member.scene
    if not scene.combat or not scene.combat.round:
        raise Stale("No fight is under way.")
    acting = scene.combat.current.members if scene.combat.current else []
    own = [e for e in scene.combatants if member.view.runs(e) and e.player in (member.user, None)]
    found = [
        (each, option)
        for each in own
        if each.id not in acting
        for option in using.reaction_options(scene, each)
    ]
    if not found:
        raise Refusal(
            "You have nobody who can react now. Each creature has one reaction a round, "
            "and takes it on another's turn."
        )
    return sorted(found, key=lambda pair: pair[1].usable is None)
