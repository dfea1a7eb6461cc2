"""Dice, checks, saves, requests, and answers to pending choices."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from bot.actions import finding
from bot.actions.action import action
from bot.actions.finding import PARTY
from bot.actions.macros import layered
from bot.actions.member import Member
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.engine import choices, requests
from bot.rules.state.creature import Creature
from bot.rules.state.events import DiceRolled, Person
from bot.rules.state.model import Secret
from bot.rules.state.options import CheckOptions
from bot.text.refusal import Refusal, Stale


@contextmanager
def _secretly(member: Member, secret: Secret | None) -> Iterator[None]:
    """The table learns that a player rolled. Of a GM's secret roll it learns nothing."""
    if secret and member.user and not member.is_gm:
        how = "blind, for the GM's eyes only" if secret == "blind" else "in secret"
        member.scene.say(Person(user=member.user), f" rolls {how}.")
        if secret == "blind":
            member.scene.say("The result goes to the GM.", to="actor")
    with member.scene.in_secret(secret):
        yield


@action("/roll")
def roll(member: Member, dice: str, macros: Mapping[str, str], secret: Secret | None) -> None:
    assert member.user
    scene = member.scene
    results = roll_all(parse(dice, layered(macros, scene.macros)), scene.dice)
    with _secretly(member, secret):
        scene.emit(DiceRolled(results=results), Person(user=member.user))


@action("a check or save")
def attempt(member: Member, attempt: CheckOptions, who: str | None) -> None:
    rollers = finding.actors(member, who)
    if (
        attempt.secret
        and member.is_gm
        and any(e.player not in (None, member.user) for e in rollers)
    ):
        attempt = attempt.model_copy(update={"secret": "blind"})  # Kept from its player too.
    for roller in rollers:
        choices.default_for(member.scene, roller)
    with _secretly(member, attempt.secret):
        for roller in _fit(member, rollers, attempt):
            member.scene.game.checks.roll(member.scene, roller, attempt)


@action("/gm request", gm=True)
def request(member: Member, attempt: CheckOptions, targets: str | None) -> None:
    asked = _fit(member, finding.some(member, targets or PARTY), attempt)
    if attempt.secret == "blind":
        member.scene.say(
            "The results will come to you, and the difficulty is not shown.", to="actor"
        )
    requests.open_request(member.scene, asked, attempt)


@action("a requested roll")
def roll_requested(member: Member, stamp: int) -> None:
    """A player rolls for their own characters, and a GM for whoever is left."""
    request = requests.require(member.scene, stamp)
    asked = [each for each in member.scene.each(request.asked) if member.view.runs(each)]
    waiting = [each for each in asked if each.id not in request.results]
    if not waiting:
        raise Refusal("That roll is already made." if asked else "That roll is not asked of you.")
    if member.is_gm:
        member.scene.authority = "override"
    requests.roll(member.scene, request, [e for e in waiting if e.player == member.user] or waiting)


@action("Reveal", gm=True)
def reveal_requested(member: Member, stamp: int) -> None:
    requests.reveal(member.scene, requests.require(member.scene, stamp))


@action("a choice")
def answer(member: Member, stamp: int, key: str) -> None:
    scene = member.scene
    choice = choices.find(scene, stamp)
    if not member.view.asked([stamp]):
        raise Stale("That choice is no longer open. /status shows how things stand.")
    owner = scene[choice.owner]
    if any(option.gm_only and option.key == key for option in choice.options(scene)):
        member.require_gm("choose that")
    member.own([owner])
    request = requests.find(scene, choice.request)
    with requests.gathering(scene, request, owner) if request else nullcontext():
        choices.answer(scene, choice, key)


def _fit(member: Member, rollers: Sequence[Creature], attempt: CheckOptions) -> Sequence[Creature]:
    """When many are named for a check, those who cannot act are passed over."""
    able = [each for each in rollers if not member.scene.game.conditions.helpless(each)]
    return able or rollers if attempt.kind == "check" else rollers
