"""Starting, ruling, pacing, importing and leaving a campaign."""

from collections.abc import Iterator

from bot.actions.core import macros
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.fight import declarations
from bot.rules.state.events import Person
from bot.rules.state.settings import Settings
from bot.sheets import campaign_file, fields
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.durations import duration, read_duration
from bot.text.names import choose, read_name
from bot.text.refusal import Refusal

_SHORTEST_PACE, _LONGEST_PACE = 60, 30 * 86400


def refuse_to_replace(old: Member) -> None:
    raise Refusal(
        f"This channel already holds {old.view.name}. "
        "Use another channel or a thread, or have its GM use /campaign delete."
    )


def check_taking_thread(parent: Member, thread: int) -> None:
    """Whoever founds a campaign in a thread is sent the secrets of all that is done there."""
    if not parent.is_gm:
        raise Refusal(
            f"This thread is part of {parent.view.name}, so only its GM can start a campaign here. "
            "Use another channel."
        )
    if parent.scene.combat and parent.scene.combat.channel == thread:
        raise Refusal(
            f"{parent.view.name} has a fight on in this thread. End it, or use another thread."
        )


def check_replacing(old: Member, *, replace: bool) -> None:
    old.require_gm("import over a campaign")
    if old.scene.holds_work and not replace:
        raise Refusal(f"That would replace {old.view.name} for good. Add replace:True to do so.")


@action("/campaign start", undo="clear")
def start(member: Member, name: str | None) -> None:
    assert member.user
    scene = member.scene
    name = read_name(name) if name else f"A game of {scene.game.title}"
    scene.put("settings", Settings(name=name, gms=[member.user]))
    scene.say(name, style="heading")
    scene.say(f"A campaign of {scene.game.title}, run by ", Person(user=member.user), ".")


@action("/campaign import", undo="clear")
def import_campaign(member: Member, file: campaign_file.ImportedCampaign) -> None:
    assert member.user
    member.scene.say(
        "The file is imported. It holds your secrets, so keep it to yourself.", to="actor"
    )
    member.scene.say(f"{file.name} is imported", style="heading")
    campaign_file.install(
        member.scene, file, member.scene.settings.gms or [member.user], member.channel
    )


@action("/campaign rules", gm=True)
def set_rule(member: Member, rule: str, value: str) -> None:
    scene = member.scene
    field = choose(rule, fields.entries(scene.game.house_rules), "house rule")
    field.set(scene.rules, value)
    scene.say(f"House rule: {field.name} is now {getattr(scene.rules, field.name)}.")
    scene.say(field.description, style="aside")
    for creature in scene.creatures:
        scene.game.editing.conform(scene, creature)


@action("/campaign gm", undo="clear")
def set_gms(
    member: Member, add: int | None, remove: int | None, only: int | None, manager: bool
) -> None:
    if not manager:
        member.require_gm("change the GMs, apart from a member with Manage Server")
    settings = member.scene.settings
    if remove and remove not in settings.gms:
        raise Refusal("That member is not a GM here.")
    if remove and remove in (add, only):
        raise Refusal("That names one member both to be a GM and to be one no longer. Give one.")
    gms = [only] if only else [gm for gm in settings.gms if gm != remove]
    gms = list(dict.fromkeys([*gms, add] if add else gms))
    if gms == settings.gms:  # Or it would end all undo, for nothing.
        raise Refusal("The GMs are just so already. /campaign info names them.")
    settings.gms = gms
    if not 1 <= len(settings.gms) <= limits.GMS:
        raise Refusal(f"A campaign needs from 1 to {limits.GMS} GMs.")
    assert member.user
    people = joined([Person(user=gm) for gm in settings.gms])
    member.scene.say(
        Person(user=member.user), " changed who runs this campaign. Now: ", *people, "."
    )


@action("/campaign pace", gm=True)
def set_pace(member: Member, reminder: str | None, deadline: str | None, turn: str | None) -> None:
    settings = member.scene.settings
    settings.reminder = settings.reminder if reminder is None else _read_pace(reminder)
    settings.deadline = settings.deadline if deadline is None else _read_pace(deadline)
    settings.turn = settings.turn if turn is None else _read_pace(turn)
    for line in describe_pace(member.scene):
        member.scene.say(line)
    for line in _idle_clocks(member.scene):
        member.scene.say(line, style="aside")


def describe_pace(scene: Scene) -> list[str]:
    settings = scene.settings
    return [
        f"Reminder: {duration(settings.reminder) or 'off'}.",
        f"Deadline for declarations: {duration(settings.deadline) or 'off'}.",
        f"Tactics play an overdue turn or roll after: {duration(settings.turn) or 'off'}.",
    ]


def _idle_clocks(scene: Scene) -> Iterator[str]:
    """Of those that are set, and would never go off."""
    settings, declared = scene.settings, declarations.rules_of(scene).is_played(scene)
    if settings.deadline and not declared:
        yield "This campaign has no declarations, so the deadline does nothing. turn times a turn."
    waits = {"Turns": settings.turn, "Declarations": settings.deadline if declared else 0}
    for wait, limit in waits.items():
        if 0 < limit <= settings.reminder:
            yield f"{wait} are overdue before their first reminder. Make reminder shorter for one."


def _read_pace(text: str) -> int:
    if fold(text) in ("off", "none", "never", "0"):
        return 0
    if not _SHORTEST_PACE <= (seconds := read_duration(text)) <= _LONGEST_PACE:
        raise Refusal("A reminder or deadline runs from 1 minute to 30 days, or is off.")
    return seconds


@action("/macro save", gm=True)
def save_macro(member: Member, name: str, dice: str) -> None:
    member.scene.say(f"Campaign macro saved: {macros.save(member.scene.macros, name, dice)}")


@action("/macro delete", gm=True)
def delete_macro(member: Member, name: str) -> None:
    member.scene.say(f"Campaign macro {macros.delete(member.scene.macros, name)} is deleted.")
