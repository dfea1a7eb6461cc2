"""Dice, checks, saves, requests, and answers to pending choices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from bot.rules import choices, requests
from bot.rules.creature import Creature
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.events import DiceRolled, Person
from bot.rules.model import Secret
from bot.rules.options import Attempt
from bot.rules.refusal import Refusal, Stale
from bot.table.intent import intent
from bot.table.macros import layered
from bot.table.seat import PARTY, Seat


@contextmanager
def _secretly(seat: Seat, secret: Secret | None) -> Iterator[None]:
    """The table learns that a player rolled. Of a GM's secret roll it learns nothing."""
    if secret and seat.user and not seat.is_gm:
        how = "blind, for the GM's eyes only" if secret == "blind" else "in secret"
        seat.scene.say(Person(user=seat.user), f" rolls {how}.")
        if secret == "blind":
            seat.scene.say("The result goes to the GM.", to="actor")
    with seat.scene.in_secret(secret):
        yield


@intent()
def roll(seat: Seat, dice: str, macros: Mapping[str, str], secret: Secret | None) -> None:
    assert seat.user
    scene = seat.scene
    results = roll_all(parse(dice, layered(macros, scene.macros)), scene.dice)
    with _secretly(seat, secret):
        scene.emit(DiceRolled(kind="dice", results=results), Person(user=seat.user))


@intent()
def attempt(seat: Seat, attempt: Attempt, who: str | None) -> None:
    rollers = seat.actors(who)
    if attempt.secret and seat.is_gm and any(e.player not in (None, seat.user) for e in rollers):
        attempt = attempt.model_copy(update={"secret": "blind"})  # Kept from its player too.
    for roller in rollers:
        choices.settle_for(seat.scene, roller)
    with _secretly(seat, attempt.secret):
        for roller in _fit(seat, rollers, attempt):
            seat.scene.game.attempt(seat.scene, roller, attempt)


@intent(gm=True)
def request(seat: Seat, attempt: Attempt, targets: str | None) -> None:
    asked = _fit(seat, seat.some(targets or PARTY), attempt)
    if attempt.secret == "blind":
        seat.scene.say("The results will come to you, and the difficulty is not shown.", to="actor")
    requests.open_request(seat.scene, asked, attempt)


@intent()
def roll_requested(seat: Seat, stamp: int) -> None:
    """A player rolls for their own characters, and a GM for whoever is left."""
    request = requests.require(seat.scene, stamp)
    asked = [each for each in seat.scene.each(request.asked) if seat.known.runs(each)]
    waiting = [each for each in asked if each.id not in request.results]
    if not waiting:
        raise Refusal("That roll is already made." if asked else "That roll is not asked of you.")
    seat.request = request.id
    if seat.is_gm:
        seat.scene.authority = "override"
    requests.roll(seat.scene, request, [e for e in waiting if e.player == seat.user] or waiting)


@intent(gm=True)
def reveal_requested(seat: Seat, stamp: int) -> None:
    requests.reveal(seat.scene, requests.require(seat.scene, stamp))


@intent()
def answer(seat: Seat, stamp: int, key: str) -> None:
    scene = seat.scene
    choice = choices.find(scene, stamp)
    if not seat.known.asked([stamp]):
        raise Stale("That choice is no longer open. /status shows how things stand.")
    owner = scene[choice.owner]
    if any(option.gm_only and option.key == key for option in choice.options(scene)):
        seat.require_gm("choose that")
    seat.own([owner])
    request = requests.find(scene, choice.request)
    seat.request = request.id if request else None
    with requests.gathering(scene, request, owner) if request else nullcontext():
        choices.answer(scene, choice, key)


def _fit(seat: Seat, rollers: Sequence[Creature], attempt: Attempt) -> Sequence[Creature]:
    """When many are named for a check, those who cannot act are passed over."""
    able = [each for each in rollers if not seat.scene.game.helpless(each)]
    return able or rollers if attempt.kind == "check" else rollers
