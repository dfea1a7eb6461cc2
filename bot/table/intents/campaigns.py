"""Starting, ruling, pacing, importing and leaving a campaign."""

from typing import Any

from bot.rules import fields, files, limits
from bot.rules.campaign import Settings
from bot.rules.events import Person
from bot.rules.refusal import Refusal
from bot.rules.scene import joined
from bot.rules.text import choose, duration, fold, read_duration, read_name
from bot.table import macros
from bot.table.intent import intent
from bot.table.intents.characters import discard
from bot.table.seat import Seat

_SHORTEST_PACE, _LONGEST_PACE = 60, 30 * 86400


@intent(undo="clear")
def start(seat: Seat, name: str | None) -> None:
    assert seat.user
    if seat.replaces:
        raise Refusal(
            f"This channel already holds {seat.replaces.known.name}. "
            "Use another channel or a thread, or have its GM use /campaign delete."
        )
    scene = seat.scene
    name = read_name(name) if name else f"A game of {scene.game.title}"
    scene.put("settings", Settings(name=name, gms=[seat.user]))
    scene.say(name, style="heading")
    scene.say(f"A campaign of {scene.game.title}, run by ", Person(user=seat.user), ".")


@intent(undo="clear")
def import_campaign(seat: Seat, file: files.CampaignFile[Any, Any], replace: bool) -> None:
    assert seat.user
    old = seat.replaces
    if old:
        old.require_gm("import over a campaign")
        if old.scene.creatures and not replace:
            raise Refusal(
                f"That would replace {old.known.name} for good. Add replace:True to do so."
            )
    seat.scene.say(
        "The file is imported. It holds your secrets, so keep it to yourself.", to="actor"
    )
    seat.scene.say(f"{file.name} is imported", style="heading")
    files.install(seat.scene, file, old.scene.settings.gms if old else [seat.user], seat.channel)


@intent(gm=True)
def set_rule(seat: Seat, rule: str, value: str) -> None:
    scene = seat.scene
    field = choose(rule, fields.entries(scene.game.house_rules), "house rule")
    field.set(scene.rules, value)
    scene.say(f"House rule: {field.name} is now {getattr(scene.rules, field.name)}.")
    scene.say(field.description, style="aside")
    for creature in scene.creatures:
        scene.game.settle(scene, creature)


@intent(undo="clear")
def set_gms(
    seat: Seat, add: int | None, remove: int | None, only: int | None, manager: bool
) -> None:
    if not manager:
        seat.require_gm("change the GMs, apart from a member with Manage Server")
    settings = seat.scene.settings
    if remove and remove not in settings.gms:
        raise Refusal("That member is not a GM here.")
    gms = [only] if only else [gm for gm in settings.gms if gm != remove]
    settings.gms = list(dict.fromkeys([*gms, add] if add else gms))
    if not 1 <= len(settings.gms) <= limits.GMS:
        raise Refusal(f"A campaign needs from 1 to {limits.GMS} GMs.")
    assert seat.user
    people = joined([Person(user=gm) for gm in settings.gms])
    seat.scene.say(Person(user=seat.user), " changed who runs this campaign. Now: ", *people, ".")


@intent(gm=True)
def set_pace(seat: Seat, reminder: str | None, deadline: str | None) -> None:
    settings = seat.scene.settings
    settings.reminder = settings.reminder if reminder is None else _read_pace(reminder)
    settings.deadline = settings.deadline if deadline is None else _read_pace(deadline)
    seat.scene.say(f"Reminder: {duration(settings.reminder) or 'off'}.")
    seat.scene.say(f"Deadline for declarations: {duration(settings.deadline) or 'off'}.")


def _read_pace(text: str) -> int:
    if fold(text) in ("off", "none", "never", "0"):
        return 0
    if not _SHORTEST_PACE <= (seconds := read_duration(text)) <= _LONGEST_PACE:
        raise Refusal("A reminder or deadline runs from 1 minute to 30 days, or is off.")
    return seconds


@intent(gm=True)
def save_macro(seat: Seat, name: str, dice: str) -> None:
    seat.scene.say(f"Campaign macro saved: {macros.save(seat.scene.macros, name, dice)}")


@intent(gm=True)
def delete_macro(seat: Seat, name: str) -> None:
    seat.scene.say(f"Campaign macro {macros.delete(seat.scene.macros, name)} is deleted.")


@intent(undo="clear")
def erase(seat: Seat) -> None:
    """Take out the person and their characters. Its own journal entry goes too."""
    scene, settings = seat.scene, seat.scene.settings
    owned = [hero for hero in scene.heroes if hero.owner == seat.user]
    seat.erased = [hero.id for hero in owned]
    for hero in owned:
        discard(seat, hero)
    for hero in scene.heroes:
        hero.borrower = None if hero.borrower == seat.user else hero.borrower
    settings.gms = [gm for gm in settings.gms if gm != seat.user]
    scene.settings.active.pop(seat.user or 0, None)
    scene.events.clear()
    scene.say("A member erased their data, so earlier actions can no longer be undone.")
