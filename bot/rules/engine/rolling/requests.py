"""One roll asked of several creatures, with the results gathered together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.rules.engine.core import choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Pool
from bot.rules.state.creature import Creature
from bot.rules.state.events import Asked, PoolRolled, Requested, Revealed, Rolled
from bot.rules.state.impact import Impact
from bot.rules.state.options import CheckOptions
from bot.rules.state.record import NameSnapshot, Record
from bot.rules.state.request import Request
from bot.text import limits
from bot.text.refusal import Refusal, Stale
from bot.text.wording import shorten

APPLY = "apply"  # The answer that takes the cost of a blind roll.


def open_request(
    scene: Scene, asked: Sequence[Creature], attempt: CheckOptions, failure: Impact | None = None
) -> None:
    if any(creature.hidden for creature in asked):
        raise Refusal("A request is public, so it cannot name the hidden. Use /check with who.")
    if fallen := next((creature for creature in asked if creature.gone), None):
        raise Refusal(f"{fallen.name} is {fallen.life}, and rolls nothing.")
    plan, *_ = [scene.game.checks.plan(scene, creature, attempt) for creature in asked]
    if failure and not isinstance(plan, Pool) and plan.target is None:
        raise Refusal("Nobody can fail a roll that has no DC. Give a difficulty.")
    title = plan.name
    if attempt.difficulty and attempt.secret != "blind":
        title += f", Tier {plan.need}" if isinstance(plan, Pool) else f", DC {plan.target}"
    request = Request(
        id=scene.stamp(),
        title=shorten(title, limits.NOTE),
        attempt=attempt,
        failure=failure,
        fight=scene.combat.id if scene.combat else 0,
        asked=[creature.id for creature in asked],
    )
    scene.requests[:] = [*scene.requests, request][-limits.OPEN_REQUESTS :]
    scene.emit(Requested(request=request.id), f"The GM calls for: {title}")


def find(scene: Scene, stamp: int | None) -> Request | None:
    return next((request for request in scene.requests if request.id == stamp), None)


def require(scene: Scene, stamp: int) -> Request:
    if request := find(scene, stamp):
        return request
    raise Stale("That request is closed. Roll with /check or /save instead.")


def waiting(scene: Scene, request: Request) -> list[Creature]:
    """Those who have yet to roll. Nobody waits for the dead."""
    asked = scene.each(request.asked)
    return [each for each in asked if each.id not in request.results and not each.gone]


def changed_since(before: Scene, scene: Scene) -> list[int]:
    """The requests that were open then, and now show something else."""
    was = {request.id: _shown(before, request) for request in before.requests}
    return [e.id for e in scene.requests if e.id in was and _shown(scene, e) != was[e.id]]


def _shown(scene: Scene, request: Request) -> object:
    asked = [(each.name, each.gone) for each in scene.identities if each.id in request.asked]
    offered = (each for each in choices.pending(scene) if each.request == request.id)
    offers = [(e.id, e.options(scene), scene[e.owner].player, scene.downtime.solo) for e in offered]
    return request.model_dump(), asked, offers


def roll(scene: Scene, request: Request, creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        choices.default_for(scene, creature)
        with scene.in_secret(request.attempt.secret), gathering(scene, request, creature):
            scene.game.checks.roll(scene, creature, request.attempt, against=request.failure)
    if request.attempt.secret and not waiting(scene, request):
        scene.emit(Requested(request=request.id, audience="gm"))


@contextmanager
def gathering(scene: Scene, request: Request, creature: Creature) -> Iterator[None]:
    """What happens within becomes the creature's result. A new roll replaces the old."""
    told = len(scene.events)
    yield
    new = scene.events[told:]
    if request.failure:  # What it brings the GM, such as a death timer, is sent as ever.
        new = [event for event in new if event.audience == "table"]
    asked = {event.choice for event in new if isinstance(event, Asked)}
    for choice in choices.pending(scene):
        if choice.id in asked:
            choice.request = request.id
    for event in new:
        event.gathered = True
    kept = request.results[creature.id].events if creature.id in request.results else []
    # A consequence may bring rolls of its own, such as an injury's.
    if any(isinstance(event, Rolled | PoolRolled) for event in new[:1]):
        kept = []
    events = [event.model_copy() for event in (*kept, *new) if not isinstance(event, Asked)]
    if rolls := [event for event in events if isinstance(event, Rolled | PoolRolled)]:
        events.sort(key=lambda event: event is not rolls[0])  # The roll leads.
    request.results[creature.id] = Record(events=events)


def reveal(scene: Scene, request: Request) -> None:
    if not request.attempt.secret:
        raise Stale("Those results are already revealed.")
    request.attempt.secret = None
    scene.emit(Revealed())
    scene.emit(Requested(request=request.id), f"Revealed: {request.title}")
    for creature in scene.each(request.results):
        scene.names[creature.id] = NameSnapshot(creature.name, creature.player)
        for event in request.results[creature.id].events:
            if event.sealed:
                event.audience, event.sealed = "table", False
                scene.emit(event.model_copy())  # For the log, where the first telling is secret.
    for choice in [choice for choice in choices.pending(scene) if choice.request == request.id]:
        with gathering(scene, request, scene[choice.owner]):
            choice.reveal(scene)
