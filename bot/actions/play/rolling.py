"""Dice, checks, saves, requests, and answers to pending choices."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import PARTY
from bot.actions.core.macros import layered
from bot.actions.core.member import Member
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.rules.engine.core import choices
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.resolution import consequences
from bot.rules.engine.rolling import contests, requests
from bot.rules.state.creature import Creature
from bot.rules.state.events import DiceRolled, Person, PoolRolled, Requested, Rolled
from bot.rules.state.model import Secret
from bot.rules.state.options import CheckOptions
from bot.text.cleaning import fold
from bot.text.names import exact, head
from bot.text.refusal import Forbidden, Refusal, Stale

_STAT_WORDS = 3  # As in Knowledge: Bloodcraft check.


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
def attempt(
    member: Member, attempt: CheckOptions, who: str | None, against: str | None = None
) -> None:
    with ExitStack() as visits:
        rollers = _saved(member, who, visits) or finding.actors(member, who)
        _attempt(member, attempt, rollers, _rival(member, against, visits) if against else None)


def _saved(member: Member, name: str | None, visits: ExitStack) -> list[Creature]:
    """A copy of the saved foe that a GM means, which is in play until the visit ends."""
    found = finding.stand_in(member, name)
    for foe in found:
        visits.callback(member.scene.delete, foe)
    return found


def _rival(member: Member, text: str, visits: ExitStack) -> tuple[Creature, str]:
    """Whom `Reeve Maud sense` names, and with what they resist. The longest name wins."""
    words, refusals = head(text).replace(",", " ").split(), []
    for end in range(len(words), max(0, len(words) - _STAT_WORDS - 1), -1):
        name = re.sub(r"['’]s$|:$", "", " ".join(words[:end]))
        try:
            named = _saved(member, name, visits) or finding.some(member, name)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return finding.one(named), " ".join(words[end:])
    raise refusals[-1] if refusals else Refusal("Name whom the contest is against.")


def _resists_with(member: Member, rival: Creature, stat: str) -> CheckOptions:
    answer = _as_named(member, CheckOptions.typed(stat=stat), rival)
    if _names_a_save(member, answer.stat):
        answer.kind = "save"
    if not (member.is_gm or rival.is_hero):  # Or a refusal would name the foe's own skills.
        member.scene.game.checks.plan(member.scene, member.scene.game.creature(name="Foe"), answer)
    return answer


def _attempt(
    member: Member,
    attempt: CheckOptions,
    rollers: Sequence[Creature],
    against: tuple[Creature, str] | None,
) -> None:
    attempt = _as_named(member, attempt, rollers[0])
    if (
        attempt.secret
        and member.is_gm
        and any(e.player not in (None, member.user) for e in rollers)
    ):
        attempt = attempt.model_copy(update={"secret": "blind"})  # Kept from its player too.
    for roller in rollers:
        choices.default_for(member.scene, roller)
    with _secretly(member, attempt.secret):
        if against:
            _contest(member, attempt, rollers, *against)
            return
        for roller in _fit(member, rollers, attempt):
            member.scene.game.checks.roll(member.scene, roller, attempt)


def _contest(
    member: Member, attempt: CheckOptions, rollers: Sequence[Creature], rival: Creature, stat: str
) -> None:
    if attempt.difficulty:
        raise Refusal("A contest is against the other's roll. Leave difficulty out.")
    if rival.gone:
        raise Refusal(f"{rival.name} is {rival.life}, and rolls nothing.")
    if not (others := [each for each in rollers if each is not rival]):
        raise Refusal(f"{rival.name} cannot be on both sides. Name someone else in against.")
    answer = _resists_with(member, rival, stat or attempt.stat)
    # Even a hero's own roll would tell the table that somebody is there.
    with member.scene.concerning(rival), member.scene.concerning(*others):
        contests.hold(member.scene, _fit(member, others, attempt), attempt, rival, answer)


@action("/gm request", gm=True)
def request(
    member: Member, attempt: CheckOptions, targets: str | None, fail: str | None = None
) -> None:
    if fail and attempt.secret:
        raise Refusal("A consequence would show who failed. Leave out secret, or fail.")
    named = finding.some(member, targets or PARTY)
    attempt = _as_named(member, attempt, named[0])
    if "kind" not in attempt.model_fields_set and _names_a_save(member, attempt.stat):
        attempt = attempt.model_copy(update={"kind": "save"})
    asked = _fit(member, named, attempt)
    if not targets or finding.means_party(targets):  # Nobody waits on those who may not try.
        asked = [each for each in asked if _may_try(member, each, attempt)] or asked
    if left_out := [each for each in named if each not in asked]:
        told = ["Not asked, as they cannot try it: ", *joined(left_out, 8), "."]
        member.scene.say(*told, style="aside", to="actor")
    if attempt.secret == "blind":
        member.scene.say(
            "The results will come to you, and the difficulty is not shown.", to="actor"
        )
    written_out = partial(member.library.line, "ability")
    failure = consequences.of_failing(member.scene, fail, written_out) if fail else None
    if failure and attempt.kind == "save":  # So that evasion counts, and a bonus against its kind.
        attempt = attempt.model_copy(update={"versus": (*failure.versus,)})
        plan = member.scene.game.checks.plan(member.scene, asked[0], attempt)
        failure.save = plan.name.split()[0].lower()
    requests.open_request(member.scene, asked, attempt, failure)


def _may_try(member: Member, who: Creature, attempt: CheckOptions) -> bool:
    copy = member.on_a_copy().scene
    try:
        copy.game.checks.roll(copy, copy[who.id], attempt)
    except Forbidden:
        return False
    return True


def _as_named(member: Member, attempt: CheckOptions, who: Creature) -> CheckOptions:
    """`Body save` is that save, whichever command it was given to."""
    found = re.fullmatch(r"(?i)(.+) (check|save|saving throw)", attempt.stat)
    if not found or exact(attempt.stat, member.view.words("check", who)) is not None:
        return attempt
    kind = "check" if fold(found[2]) == "check" else "save"
    return attempt.model_copy(update={"stat": found[1], "kind": kind})


def _names_a_save(member: Member, stat: str) -> bool:
    """Whether it can only be a save, as Fortitude can."""
    saves, checks = member.view.words("save", None), member.view.words("check", None)
    if exact(stat, checks) is not None:
        return False
    if exact(stat, saves) is not None:
        return True
    begins = [name for name in (*saves, *checks) if fold(name).startswith(fold(stat))]
    return bool(begins) and not any(name in checks for name in begins)


@action("a requested roll")
def roll_requested(member: Member, stamp: int) -> None:
    """For one's own. A GM who has none among those asked can only mean the rest."""
    request = requests.require(member.scene, stamp)
    asked = member.scene.each(request.asked)
    if member.is_gm:
        own = [each for each in asked if each.player in (member.user, None)]
    else:
        own = [each for each in asked if member.view.runs(each)]
    if not own and member.is_gm:
        roll_the_rest(member, stamp)
        return
    if not own:
        raise Refusal("That roll is not asked of you.")
    waiting = [each for each in requests.waiting(member.scene, request) if each in own]
    if not waiting:
        unrolled = [each for each in own if each.id not in request.results]
        why = (
            f"{unrolled[0].name} is {unrolled[0].life}."
            if unrolled
            else "That roll is already made."
        )
        raise Refusal(f"{why} Roll for the rest is for the others." if member.is_gm else why)
    played = [each for each in waiting if each.player == member.user]
    rollers = waiting if member.is_gm else played or waiting
    requests.roll(member.scene, request, _fit(member, rollers, request.attempt))


@action("a requested roll", gm=True)
def roll_the_rest(member: Member, stamp: int) -> None:
    """For everyone who has yet to roll, and is in a state to."""
    request = requests.require(member.scene, stamp)
    able = _able(member, requests.waiting(member.scene, request), request.attempt)
    if not able:
        raise Refusal("That roll is already made, by everyone who can make it.")
    member.scene.authority = "override"
    requests.roll(member.scene, request, able)


@action("Reveal", gm=True)
def reveal_requested(member: Member, stamp: int) -> None:
    requests.reveal(member.scene, requests.require(member.scene, stamp))


@action("the costs of a blind roll", gm=True)
def apply_costs(member: Member, stamp: int) -> None:
    scene = member.scene
    request = requests.require(scene, stamp)
    if not (due := [each for each in choices.pending(scene) if each.request == stamp]):
        raise Stale("Those costs are already applied.")
    for choice in due:
        if any(option.key == requests.APPLY for option in choice.options(scene)):
            with requests.gathering(scene, request, scene[choice.owner]):
                choices.close(scene, choice, requests.APPLY)
    scene.emit(Requested(request=stamp, audience="gm"))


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
    rolled = any(isinstance(event, Rolled | PoolRolled) for event in scene.events)
    if rolled and request and request.attempt.secret and not requests.waiting(scene, request):
        # The GMs have been sent the results, and one of those has now changed.
        scene.emit(Requested(request=request.id, audience="gm"))


def _able(member: Member, rollers: Sequence[Creature], attempt: CheckOptions) -> list[Creature]:
    """The dead roll nothing, and the helpless only saves."""
    helpless = member.scene.helpless
    return [e for e in rollers if not e.gone and (attempt.kind == "save" or not helpless(e))]


def _fit(member: Member, rollers: Sequence[Creature], attempt: CheckOptions) -> Sequence[Creature]:
    """Those who cannot roll are passed over. If that is all of them, the rules will say why."""
    return _able(member, rollers, attempt) or rollers
