"""Putting abilities on sheets, and using them by command or by tap."""

from collections.abc import Sequence

from bot.actions.core import finding, learning
from bot.actions.core.action import action
from bot.actions.core.finding import editing
from bot.actions.core.member import Member
from bot.actions.play.combat import aimed, picked_targets
from bot.actions.prep.library import label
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
from bot.text.names import by_name, choose, exact, find, head, nearest, read_name, same_name
from bot.text.refusal import Refusal, Stale
from bot.text.wording import quote


@action("/character ability add")
def add(member: Member, name: str, does: str | None, who: str | None) -> None:
    """With no line, it is the library's ability or tree of that name."""
    for creature in editing(member, who):
        if does:
            held = [each.name for each in creature.counters] + [e.name for e in creature.items]
            line = member.library.line("ability", does, held)
            learning.learn(member.scene, creature, read_name(head(name)), line)
        elif isinstance(found := _in_library(member, name), Ability):
            learning.learn(member.scene, creature, found.name, found.does)
        else:
            learning.take_tree(member.scene, creature, found)


def _in_library(member: Member, name: str) -> Ability | str:
    library = member.library
    trees = {label(each, "tree"): each for each in library.tree_names}
    found = library.get("ability", name) or exact(name, trees | {e: e for e in trees.values()})
    if found:
        return found
    near = library.likeliest("ability", name).items()
    known: dict[str, Ability | str] = {each: Ability(name=each, does=does) for each, does in near}
    known |= trees
    if found := find(name, known, "ability or tree"):
        return found
    guess = nearest(name, known, 60)
    raise Refusal(
        f"The library has no ability or tree called {quote(name)}. "
        f"{f'Did you mean {guess}? ' if guess else ''}For one of your own, give its line in does."
    )


@action("/character spell add")
def add_spell(member: Member, given: SpellEntry, who: str | None) -> None:
    scene = member.scene
    spells = scene.game.require(scene.game.spells, "spells but Bloodcraft")
    for creature in editing(member, who):
        line = normalise(scene.game.vocabulary, spells.line(creature, given))
        learning.learn(scene, creature, read_name(head(given.name)), line)


@action("/character ability remove")
def remove(member: Member, name: str, who: str | None) -> None:
    for creature in editing(member, who):
        own: dict[str, Ability | str] = {each.name: each for each in creature.abilities}
        own |= {label(each, "tree"): each for each in creature.trees}
        found = choose(name, own, f"ability of {creature.name}'s")
        if isinstance(found, str):
            learning.drop_tree(member.scene, creature, found)
        else:
            creature.abilities.remove(found)
            member.scene.say(creature, f" no longer has {found.name}.")


def user_of(member: Member, name: str, who: str | None) -> tuple[Creature, Usable]:
    """Of a group, the first who can still use it."""
    scene = member.scene
    actors = finding.users_of(member, name, who)
    able = [each for each in actors if not scene.helpless(each)] or actors
    stashed = exact(name, by_name(scene.stash))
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
        (each, in_reach)
        for each in own
        if each.id not in acting
        for option in using.reaction_options(scene, each)
        for in_reach in [turn_menu.with_places(scene, [each], option) if option.usable else option]
        if in_reach.targets or not option.targets
    ]
    if not found:
        raise Refusal(
            "You have nobody who can react now. Each creature has one reaction a round, "
            "and takes it on another's turn."
        )
    return sorted(found, key=lambda pair: pair[1].usable is None)
