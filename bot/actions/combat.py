"""What creatures do: declare, attack, cast, act, and end their turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.actions.action import intent
from bot.actions.member import Member
from bot.rules.engine import attacks, declarations, rounds
from bot.rules.engine.actions import act_together
from bot.rules.engine.effects import as_faced
from bot.rules.engine.game import Scene
from bot.rules.games.bloodcraft import casting
from bot.rules.state.combat import Combat
from bot.rules.state.creature import Creature
from bot.rules.state.options import AttackOptions, CastOptions
from bot.text.names import read_note
from bot.text.refusal import Refusal, Stale

EVERYONE = 0


@contextmanager
def _aimed(scene: Scene, actors: Sequence[Creature], at: Sequence[Creature]) -> Iterator[None]:
    """What a deed needs when the hidden may be in it."""
    with scene.concerning(*actors, *at), as_faced(scene, actors[0], at):
        yield


def current(member: Member, stamp: int | None) -> Combat:
    """The fight, if the click was for what it now waits on."""
    combat = member.scene.combat
    if stamp is not None and (not combat or combat.stamp != stamp):
        raise Stale("That button is from an earlier moment. /combat show has the present ones.")
    return member.scene.fight


@intent()
def declare(
    member: Member, maneuver: str, tier: int | None, detail: str | None, who: str | None
) -> None:
    scene = member.scene
    if who or not member.is_gm or not (pickers := member.known.pickers(prompt=True)):
        creatures = member.actors(who)
    else:
        creatures = scene.each(figure.id for picker in pickers for figure in picker.figures)
        creatures = [each for each in creatures if not each.fight.pick] or creatures
    if len(creatures) > 1:
        creatures = [e for e in creatures if declarations.can_declare(scene, e)] or creatures
    declarations.declare(scene, creatures, read_note(maneuver), tier, read_note(detail))


@intent()
def pick(member: Member, stamp: int, first: int, maneuver: str) -> None:
    """From a picker: for the place that `first` leads, or for everyone still without a pick."""
    current(member, stamp)
    pickers = member.known.pickers(anyone=first != EVERYONE)
    if first == EVERYONE:
        figures = [figure for picker in pickers for figure in picker.figures if not figure.pick]
    else:
        figures = [
            f for p in pickers if first in (each.id for each in p.figures) for f in p.figures
        ]
    if not figures:
        raise Stale("There is nobody for you to declare for now. /combat show says where we are.")
    if not (maneuver := read_note(maneuver)):
        raise Refusal("Write what you mean to do.")
    creatures = member.scene.each(figure.id for figure in figures)
    declarations.declare(member.scene, creatures, maneuver, None, "")


@intent()
def attack(member: Member, targets: str, strike: AttackOptions, who: str | None) -> None:
    scene, attackers = member.scene, member.actors(who)
    if len(attackers) > 1:
        able = [each for each in attackers if not scene.game.conditions.helpless(each)] or attackers
        attackers = able if strike.kind == "opportunity" else rounds.ready(scene, able) or able
    attacks.attack(scene, attackers, member.some(targets), strike)


@intent()
def cast(
    member: Member, spell: str | None, tier: int | None, targets: str | None, who: str | None
) -> None:
    scene, caster, at = member.scene, member.actor(who), member.targets(targets)
    if not scene.game.spells:
        raise Refusal(f"{scene.game.title} has no spells to /cast. Use /bloodcraft.")
    with _aimed(scene, [caster], at):
        scene.game.spells.cast(scene, caster, read_note(spell), tier, at)


@intent()
def bloodcraft(member: Member, working: CastOptions, targets: str | None, who: str | None) -> None:
    casting.require(member.scene)
    caster, at = member.actor(who), member.targets(targets)
    with _aimed(member.scene, [caster], at):
        casting.cast(member.scene, caster, working, at)


@intent()
def action(member: Member, name: str, targets: str | None, who: str | None) -> None:
    actors, at = member.actors(who), member.targets(targets)
    with member.scene.concerning(*actors, *at):
        act_together(member.scene, actors, name, at)


@intent()
def take_option(member: Member, stamp: int, key: str, chosen: list[int]) -> None:
    """A turn's menu or button. With no target chosen from a menu, it means all of them."""
    scene = member.scene
    offer, members = member.offer(stamp, key)
    allowed = {target.id for target in offer.targets}
    if not allowed.issuperset(set(chosen) - {EVERYONE}) or bool(allowed) != bool(chosen):
        raise Stale("That target is no longer on offer. /combat show has the present menu.")
    targets = offer.targets if EVERYONE in chosen else scene.each(chosen)
    with _aimed(scene, members, targets):
        offer.take(scene, members, targets)


@intent()
def act_now(member: Member, creature: int) -> None:
    if not (who := member.scene.get(creature)):
        raise Stale("That creature has left the fight.")
    member.scene.game.actions.act(member.scene, member.own([who])[0], "Act Now", [])


@intent()
def end_turn(member: Member, stamp: int | None = None) -> None:
    combat = current(member, stamp)
    if combat.phase == "lull":
        member.require_gm("go on from here")
        rounds.proceed(member.scene)
        return
    if not combat.round:
        raise Refusal("The fight has not begun. A GM starts it with /combat begin.")
    if not combat.current:
        raise Refusal("Declarations are still open. A GM can close them with /combat proceed.")
    members = member.scene.each(combat.current.members)
    if not member.known.runs(members[0]):
        raise Refusal(f"It is {members[0].name}'s turn. Only its player or a GM can end it.")
    rounds.end_turn(member.scene)
