"""What creatures do: declare, attack, cast, act, and end their turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import current
from bot.actions.core.member import Member
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.fight import declarations, rounds
from bot.rules.engine.fight.actions import act_together
from bot.rules.engine.lasting.effects import with_lapsed_stances
from bot.rules.engine.resolution import attacks
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions, CastOptions
from bot.text.names import read_note
from bot.text.refusal import Refusal, Stale

# On a menu of targets, in place of a creature's id: all who are offered, or those of one side.
# Only menus that an earlier release posted have the first.
EVERYONE, THE_FOES, THE_PARTY = 0, -1, -2
# On a picker for several: those still without a pick, and those with one as well.
THE_REST, ALL = 0, -1


@contextmanager
def aimed(scene: Scene, actors: Sequence[Creature], at: Sequence[Creature]) -> Iterator[None]:
    """What an action needs when the hidden may be in it."""
    with scene.concerning(*actors, *at), with_lapsed_stances(scene, actors[0], at):
        yield


def picked_targets(option: TurnOption, chosen: Sequence[int]) -> list[Creature] | None:
    """Those whom a menu's choices stand for. None if one of them is no longer on offer."""
    offered = {each.id: [each] for each in option.targets}
    offered[EVERYONE] = list(option.targets)
    offered[THE_FOES] = [each for each in option.targets if not each.in_party]
    offered[THE_PARTY] = [each for each in option.targets if each.in_party]
    if not all(map(offered.get, chosen)):
        return None
    return list({each.id: each for choice in chosen for each in offered[choice]}.values())


def turn_option(member: Member, stamp: int, key: str) -> tuple[TurnOption, Sequence[Creature]]:
    """What a turn's control stands for, and who would do it."""
    if not (turn := member.view.turn(stamp)):
        raise Stale("That turn is over. /combat show has the present one.")
    members = member.own(member.scene.each(each.id for each in turn.creatures))
    for option in turn.options:
        if option.key == key:
            return option, rounds.ready(member.scene, members) or members
    if member.scene.fight.paused:
        raise Stale("An attack is waiting for an answer. /combat show has the question.")
    raise Stale("That is no longer possible this turn. End the turn, or type the command.")


@action("a declaration")
def declare(
    member: Member, maneuver: str, tier: int | None, detail: str | None, who: str | None
) -> None:
    scene, wait = member.scene, member.scene.waiting_on
    if who or not member.is_gm or not (pickers := member.view.pickers(prompt=True)):
        creatures = finding.users_of(member, maneuver, who)
    else:
        creatures = scene.each(each.id for picker in pickers for each in picker.creatures)
        creatures = [each for each in creatures if not each.fight.pick] or creatures
    if len(creatures) > 1:
        creatures = [e for e in creatures if declarations.can_declare(scene, e)] or creatures
    declarations.declare(scene, creatures, read_note(maneuver), tier, read_note(detail))
    others = [each for each in declarations.awaited(scene) if each.player == member.user]
    if others and scene.waiting_on == wait:
        told = ["Still to declare: ", *joined(others, 4), ". Name them in who."]
        scene.say(*told, style="aside", to="actor")


def picking(member: Member, stamp: int, first: int) -> list[Creature]:
    """Whom a picker's control is for: the group that `first` leads, THE_REST or ALL."""
    current(member, stamp)
    pickers = member.view.pickers(anyone=first not in (THE_REST, ALL))
    chosen = [
        each.id
        for picker in pickers
        for each in picker.creatures
        if first == ALL
        or (first == THE_REST and not each.pick)
        or any(first == other.id for other in picker.creatures)
    ]
    if not chosen:
        raise Stale("There is nobody for you to declare for now. /combat show says where we are.")
    return member.scene.each(chosen)


@action("a declaration")
def pick(member: Member, stamp: int, first: int, maneuver: str) -> None:
    creatures = picking(member, stamp, first)
    if not (maneuver := read_note(maneuver)):
        raise Refusal("Write what you mean to do.")
    declarations.declare(member.scene, creatures, maneuver, None, "")


@action("an attack")
def attack(member: Member, targets: str, options: AttackOptions, who: str | None) -> None:
    scene, attackers = member.scene, finding.actors(member, who)
    if len(attackers) > 1:
        able = [each for each in attackers if not scene.helpless(each)] or attackers
        attackers = able if options.kind == "opportunity" else rounds.ready(scene, able) or able
    attacks.attack(scene, attackers, finding.some(member, targets), options)


@action("a spell")
def cast(
    member: Member, spell: str | None, tier: int | None, targets: str | None, who: str | None
) -> None:
    scene, at = member.scene, finding.targets(member, targets)
    if not scene.game.spells:
        raise Refusal(
            f"{scene.game.title} has no /cast. Cast a spell from your sheet with /use, "
            "and work Bloodcraft with /bloodcraft."
        )
    caster = finding.one(finding.users_of(member, spell or "", who))
    with aimed(scene, [caster], at):
        scene.game.spells.cast(scene, caster, read_note(spell), tier, at)


@action("a Bloodcraft casting")
def bloodcraft(member: Member, options: CastOptions, targets: str | None, who: str | None) -> None:
    scene = casting.require(member.scene)
    caster, at = finding.actor(member, who), finding.targets(member, targets)
    with aimed(member.scene, [caster], at):
        casting.cast(scene, scene[caster.id], options, scene.each(each.id for each in at))


@action("an action")
def take_action(
    member: Member, name: str, targets: str | None, who: str | None, activity: str | None = None
) -> None:
    actors, at = finding.actors(member, who), finding.targets(member, targets)
    with member.scene.concerning(*actors, *at):
        act_together(member.scene, actors, name, at, read_note(activity))


@action("an action")
def take_option(member: Member, stamp: int, key: str, chosen: list[int]) -> None:
    """A turn's menu or button. With no target chosen from a menu, it means all of them."""
    scene = member.scene
    option, members = turn_option(member, stamp, key)
    targets = picked_targets(option, chosen)
    if targets is None or bool(option.targets) != bool(chosen):
        raise Stale("That target is no longer on offer. /combat show has the present menu.")
    scene.called = option.label
    with aimed(scene, members, targets):
        option.take(scene, members, targets)


@action("Act now")
def act_now(member: Member, creature: int) -> None:
    if not (who := member.scene.get(creature)):
        raise Stale("That creature has left the fight.")
    member.scene.game.actions.act(member.scene, member.own([who])[0], "Act Now", [])


@action("End turn")
def end_turn(member: Member, stamp: int | None = None) -> None:
    combat = current(member, stamp)
    if combat.phase == "lull":
        if member.view.anyone_may_end and not member.is_gm:
            raise Refusal("One side is down, so no round follows. /combat end ends the fight.")
        member.require_gm_unless_solo("go on from here")
        rounds.proceed(member.scene)
        return
    if not combat.round:
        raise Refusal("The fight has not begun. A GM starts it with /combat begin.")
    if combat.phase == "instants":
        raise Refusal("The turns wait for an answer. A GM can move on with /combat proceed.")
    if not combat.current:
        raise Refusal("Declarations are still open. A GM can close them with /combat proceed.")
    members = member.scene.each(combat.current.members)
    if not member.view.runs(members[0]):
        who = "their player or a GM" if members[0].player else "a GM"
        raise Refusal(f"It is {members[0].name}'s turn. Only {who} can end it.")
    rounds.end_turn(member.scene)
