"""What creatures do: declare, attack, cast, act, and end their turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.rules import attacks, declarations, rounds
from bot.rules.bloodcraft import casting
from bot.rules.combat import Combat
from bot.rules.creature import Creature
from bot.rules.effects import as_faced
from bot.rules.game import act_together
from bot.rules.options import Strike, Working
from bot.rules.refusal import Refusal, Stale
from bot.rules.scene import Scene
from bot.rules.text import read_note
from bot.table.intent import intent
from bot.table.seat import Seat

EVERYONE = 0


@contextmanager
def _aimed(scene: Scene, actors: Sequence[Creature], at: Sequence[Creature]) -> Iterator[None]:
    """What a deed needs when the hidden may be in it."""
    with scene.concerning(*actors, *at), as_faced(scene, actors[0], at):
        yield


def current(seat: Seat, stamp: int | None) -> Combat:
    """The fight, if the click was for what it now waits on."""
    combat = seat.scene.combat
    if stamp is not None and (not combat or combat.stamp != stamp):
        raise Stale("That button is from an earlier moment. /combat show has the present ones.")
    return seat.scene.fight


@intent()
def declare(
    seat: Seat, maneuver: str, tier: int | None, detail: str | None, who: str | None
) -> None:
    scene = seat.scene
    if who or not seat.is_gm or not (pickers := seat.known.pickers(prompt=True)):
        creatures = seat.actors(who)
    else:
        creatures = scene.each(figure.id for picker in pickers for figure in picker.figures)
        creatures = [each for each in creatures if not each.fight.pick] or creatures
    if len(creatures) > 1:
        creatures = [e for e in creatures if declarations.can_declare(scene, e)] or creatures
    declarations.declare(scene, creatures, read_note(maneuver), tier, read_note(detail))


@intent()
def pick(seat: Seat, stamp: int, first: int, maneuver: str) -> None:
    """From a picker: for the place that `first` leads, or for everyone still without a pick."""
    current(seat, stamp)
    pickers = seat.known.pickers(anyone=first != EVERYONE)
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
    creatures = seat.scene.each(figure.id for figure in figures)
    declarations.declare(seat.scene, creatures, maneuver, None, "")


@intent()
def attack(seat: Seat, targets: str, strike: Strike, who: str | None) -> None:
    scene, attackers = seat.scene, seat.actors(who)
    if len(attackers) > 1:
        able = [each for each in attackers if not scene.game.helpless(each)] or attackers
        attackers = able if strike.kind == "opportunity" else rounds.ready(scene, able) or able
    attacks.attack(scene, attackers, seat.some(targets), strike)


@intent()
def cast(
    seat: Seat, spell: str | None, tier: int | None, targets: str | None, who: str | None
) -> None:
    scene, caster, at = seat.scene, seat.actor(who), seat.targets(targets)
    with _aimed(scene, [caster], at):
        scene.game.cast(scene, caster, read_note(spell), tier, at)


@intent()
def bloodcraft(seat: Seat, working: Working, targets: str | None, who: str | None) -> None:
    casting.require(seat.scene)
    caster, at = seat.actor(who), seat.targets(targets)
    with _aimed(seat.scene, [caster], at):
        casting.cast(seat.scene, caster, working, at)


@intent()
def action(seat: Seat, name: str, targets: str | None, who: str | None) -> None:
    actors, at = seat.actors(who), seat.targets(targets)
    with seat.scene.concerning(*actors, *at):
        act_together(seat.scene, actors, name, at)


@intent()
def take_offer(seat: Seat, stamp: int, key: str, chosen: list[int]) -> None:
    """A turn's menu or button. With no target chosen from a menu, it means all of them."""
    scene = seat.scene
    offer, members = seat.offer(stamp, key)
    allowed = {target.id for target in offer.targets}
    if not allowed.issuperset(set(chosen) - {EVERYONE}) or bool(allowed) != bool(chosen):
        raise Stale("That target is no longer on offer. /combat show has the present menu.")
    targets = offer.targets if EVERYONE in chosen else scene.each(chosen)
    with _aimed(scene, members, targets):
        offer.deed(scene, members, targets)


@intent()
def act_now(seat: Seat, creature: int) -> None:
    if not (who := seat.scene.get(creature)):
        raise Stale("That creature has left the fight.")
    seat.scene.game.act(seat.scene, seat.own([who])[0], "Act Now", [])


@intent()
def end_turn(seat: Seat, stamp: int | None = None) -> None:
    combat = current(seat, stamp)
    if combat.phase == "lull":
        seat.require_gm("go on from here")
        rounds.proceed(seat.scene)
        return
    if not combat.round:
        raise Refusal("The fight has not begun. A GM starts it with /combat begin.")
    if not combat.current:
        raise Refusal("Declarations are still open. A GM can close them with /combat proceed.")
    members = seat.scene.each(combat.current.members)
    if not seat.known.runs(members[0]):
        raise Refusal(f"It is {members[0].name}'s turn. Only its player or a GM can end it.")
    rounds.end_turn(seat.scene)
