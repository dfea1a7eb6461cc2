"""Who the table is waiting on, and the alarms that such a wait gets."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import xor
from typing import NamedTuple

from bot.actions.core.member import Member
from bot.rules.autoplay import orders, table
from bot.rules.autoplay.driver import is_decided
from bot.rules.engine.core import choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import declarations, rounds
from bot.rules.engine.rolling.requests import waiting
from bot.rules.state.creature import Creature
from bot.rules.state.request import Request
from bot.storage.alarms import Alarm, Kind

REMINDERS: tuple[Kind, ...] = ("reminder", "reminder 2", "reminder 3")


class Reminder(NamedTuple):
    channel: int
    people: list[int]
    choices: list[int]  # Those that await an answer.
    requests: list[int]  # Those that await a roll.
    play: bool  # Whether the fight itself waits, on a turn or on picks.
    is_last: bool


def _combined(stamps: Iterable[int]) -> int:
    """One stamp that changes when any of several comes or goes."""
    return reduce(xor, stamps, 0)


def _open_choices(scene: Scene) -> list[Choice]:
    if scene.combat and scene.combat.round:
        return table.holding(scene)
    return [each for each in choices.pending(scene) if each.holds_up and each.public]


def _open_requests(scene: Scene) -> list[Request]:
    """The newest, if anyone has yet to roll.

    The GM has moved on from any before it, and from one made before a fight began or ended.
    """
    fight = scene.combat.id if scene.combat else 0
    return [e for e in scene.requests[-1:] if e.fight == fight and _yet_to_roll(scene, e)]


def _yet_to_roll(scene: Scene, request: Request) -> list[Creature]:
    return [each for each in waiting(scene, request) if not each.away]


def late_rollers(scene: Scene) -> tuple[Request, list[Creature]] | None:
    """The request that the clock would roll, and for whom. The helpless roll only saves."""
    for request in _open_requests(scene):
        is_a_save = request.attempt.kind == "save"
        if able := [e for e in _yet_to_roll(scene, request) if is_a_save or not scene.helpless(e)]:
            return request, able
    return None


def turn_stamp(scene: Scene) -> int:
    """A question that holds the turn up gives its owner a full wait of their own."""
    return _combined([scene.waiting_on, *(choice.id for choice in table.holding(scene))])


def _wait_stamp(scene: Scene) -> int:
    play = scene.waiting_on if scene.combat and scene.combat.round else 0
    awaited: list[Choice | Request] = [*_open_choices(scene), *_open_requests(scene)]
    return _combined([play, *(each.id for each in awaited)])


def _reminders(scene: Scene) -> tuple[Kind, ...]:
    """Those that would come before the clock ends this wait."""
    settings, declaring = scene.settings, scene.combat and scene.combat.declaring
    if declaring and settings.deadline:
        return REMINDERS[: (settings.deadline - 1) // settings.reminder]
    if settings.turn and (table.can_be_overdue(scene) or late_rollers(scene)):
        return REMINDERS[: (settings.turn - 1) // settings.reminder]
    return REMINDERS


def alarms(campaign: int, scene: Scene, now: int) -> list[Alarm]:
    """The alarms that the present wait would get, were it to begin now."""
    combat, settings = scene.combat, scene.settings
    found = []
    if settings.reminder and _reminders(scene) and (stamp := _wait_stamp(scene)):
        found.append(Alarm(campaign, "reminder", now + settings.reminder, stamp))
    if combat and combat.declaring and settings.deadline:
        found.append(Alarm(campaign, "deadline", now + settings.deadline, combat.stamp))
    elif settings.turn and table.can_be_overdue(scene):
        found.append(Alarm(campaign, "turn", now + settings.turn, turn_stamp(scene)))
    if settings.turn and (late := late_rollers(scene)):
        found.append(Alarm(campaign, "request", now + settings.turn, late[0].id))
    return found


def _people(scene: Scene, creatures: Sequence[Creature]) -> list[int]:
    """The GMs answer for foes, and for those whose players have left them to tactics."""
    found: list[int] = []
    for creature in creatures:
        present = creature.player and not creature.away and not orders.is_auto(scene, creature)
        found += [creature.player] if creature.player and present else scene.settings.gms
    return found


def _to_move(scene: Scene) -> list[int]:
    combat = scene.fight
    if combat.phase == "lull" or is_decided(scene):
        return scene.settings.gms
    if combat.phase == "instants":
        return _people(scene, scene.each(choice.owner for choice in table.holding(scene)))
    slot = combat.current
    return _people(scene, rounds.able(scene, slot) if slot else declarations.awaited(scene))


def reminder(member: Member, alarm: Alarm) -> Reminder | None:
    """None if play has moved on since the alarm was set."""
    scene = member.scene
    if alarm.stamp != _wait_stamp(scene) or not scene.settings.reminder:
        return None
    asked, requests = _open_choices(scene), _open_requests(scene)
    owing = scene.each(choice.owner for choice in asked)
    owing += [each for request in requests for each in _yet_to_roll(scene, request)]
    people = _people(scene, owing)
    play = bool(scene.combat and scene.combat.round) and not asked
    if play:
        people += _to_move(scene)
    return Reminder(
        scene.combat.channel if scene.combat else 0,
        list(dict.fromkeys(people)),
        [choice.id for choice in asked],
        [request.id for request in requests],
        play,
        alarm.kind not in _reminders(scene)[:-1],
    )


def next_reminder(member: Member, alarm: Alarm, now: int) -> Alarm | None:
    """Each is set as the one before it is sent, so that a bot that was away sends only one."""
    later = _reminders(member.scene)[REMINDERS.index(alarm.kind) + 1 :]
    if not later:
        return None
    return alarm._replace(kind=later[0], due=now + member.scene.settings.reminder)
