"""Running a fight."""

from collections.abc import Sequence

from bot.actions.core import finding, totals
from bot.actions.core.action import action
from bot.actions.core.finding import current
from bot.actions.core.member import Member
from bot.actions.prep import companions, wanted_foes
from bot.actions.prep.wanted_foes import Wanted
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.fight import initiative, roster, rounds
from bot.rules.state.creature import Creature, FoeRole
from bot.rules.state.events import Said
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.names import (
    choose_name,
    choose_word,
    same_name,
    split_list,
)
from bot.text.numbers import as_number, within
from bot.text.refusal import Refusal, Stale


def _zones(member: Member) -> str:
    drawn = member.scene.fight.battlefield
    return drawn.line if drawn else ""


def _bring(member: Member, arriving: Squad[Creature]) -> list[Creature]:
    """Those who came in. A squad that waits for its round brings nobody yet."""
    scene = member.scene
    before = len(scene.settings.roster)
    roster.add(scene, arriving)
    came = scene.each(scene.settings.roster[before:])
    for first in came[:1]:
        said = Said(gauges=scene.game.summary.gauges(scene, first), audience="screen")
        scene.emit(said, first, f": {scene.game.summary.level_line(first)}.")
    return came


@action("/combat start", gm=True)
def start(member: Member, encounter: str | None) -> None:
    scene = member.scene
    if not encounter:
        start_against(member, [], "")
        return
    name = choose_name(encounter, encounters.encounter_names(scene, encounter), "encounter")
    start_against(member, encounters.squads_of(scene, name), encounters.battlefield_of(scene, name))


@action("/combat start", gm=True)
def start_against(member: Member, squads: Sequence[Squad[Creature]], zones: str) -> None:
    roster.start(member.scene, member.channel, zones)
    _bring_all(member, squads)
    if away := [hero for hero in member.scene.heroes if hero.away and not hero.gone]:
        member.scene.say("Away: ", *joined(away, 8), ". /combat join enters.", style="aside")


def _bring_all(member: Member, squads: Sequence[Squad[Creature]]) -> None:
    for arriving in squads:
        sheet = encounters.sheet_of(member.scene, arriving)
        if sheet.becomes:
            wanted_foes.check_form(member, completed := sheet.model_copy(deep=True))
            if completed.becomes != sheet.becomes:
                arriving.sheet = completed
        _bring(member, arriving)


@action("/combat add", gm=True)
def add(
    member: Member,
    name: str,
    count: int = 1,
    level: int | None = None,
    stats: str | None = None,
    role: FoeRole | None = None,
    hidden: bool = False,
    round: int | None = None,
    say: str | None = None,
    zone: str | None = None,
) -> None:
    current(member, None)
    wanted = Wanted(name, count, level, stats, role, hidden, round, say, zone)
    if squads := wanted_foes.encounter_squads(member, wanted, _zones(member)):
        _bring_all(member, squads)
    else:
        arriving, typed = wanted_foes.squad(member, wanted, _zones(member))
        came = _bring(member, arriving) or [encounters.sheet_of(member.scene, arriving)]
        totals.offer(member, came, typed)


@action("Begin")
def begin(member: Member, stamp: int | None = None) -> None:
    member.require_gm_unless_solo()
    current(member, stamp)
    rounds.begin(member.scene)


@action("Proceed", gm=True)
def proceed(member: Member, stamp: int | None = None) -> None:
    current(member, stamp)
    member.scene.say("The GM moves on.", style="aside")
    rounds.proceed(member.scene)


@action("/combat join")
def join(member: Member, who: str | None, zone: str | None = None) -> None:
    scene = member.scene
    named, came = finding.actors(member, who) if who else _outside(member), set[int]()
    for hero in [each for each in named if not scene.fight.slot_of(each.id)] or named:
        if hero.id in scene.fight.left:  # Or leaving would refill Vigor, and buy a second turn.
            member.require_gm("bring back someone who left this fight")
        if hero.id not in came:
            roster.join(scene, hero, wanted_foes.zone_meant(member, zone, _zones(member)))
        for companion in companions.of(scene, hero):
            if not (companion.gone or scene.slot_of(companion) or companion.id in scene.fight.left):
                roster.join(scene, companion, wanted_foes.zone_meant(member, zone, _zones(member)))
                came.add(companion.id)


def _outside(member: Member) -> Sequence[Creature]:
    """One's own hero who is not in the fight, the active one before any other."""
    own = [*finding.usual(member, by_turn=False), *member.mine]
    outside = [each for each in own if not member.scene.slot_of(each) and not each.gone]
    return outside[:1] or finding.actors(member, None)


@action("/combat remove")
def remove(member: Member, targets: str) -> None:
    present = [name for name in split_list(targets) if not _call_off(member, name)]
    if present or not split_list(targets):
        for creature in member.own(finding.some(member, ", ".join(present))):
            withdraw(member, creature)


def waves(member: Member) -> dict[str, list[Squad[Creature]]]:
    """The squads still to come, under the names that call them off. Players know of none."""
    found: dict[str, list[Squad[Creature]]] = {}
    for wave in member.scene.combat.waves if member.is_gm and member.scene.combat else []:
        found.setdefault(f"{wave.foe} (round {wave.round})", []).append(wave)
    return found


def _call_off(member: Member, name: str) -> bool:
    for wave in (called_off := same_name(name, waves(member)) or []):
        member.scene.fight.waves.remove(wave)
        member.scene.say(f"Called off: {wave}.", to="actor")
    return bool(called_off)


def withdraw(member: Member, creature: Creature) -> None:
    if not creature.up and not creature.gone:  # Or leaving would be a way to rest, or not to die.
        member.require_gm("take the fallen out of a fight")
    roster.remove(member.scene, creature)


@action("/combat unhide", gm=True)
def unhide(member: Member, targets: str) -> None:
    hidden = [creature for creature in finding.some(member, targets) if creature.hidden]
    if not hidden:
        raise Refusal("None of those is hidden. /gm screen lists who is.")
    roster.unhide(member.scene, hidden)


@action("/combat surprise", gm=True)
def surprise(member: Member, targets: str, surprised: bool) -> None:
    roster.surprise(member.scene, finding.some(member, targets), surprised=surprised)


@action("/combat initiative", gm=True)
def set_initiative(member: Member, targets: str, count: str | None, bonus: int | None) -> None:
    scene = member.scene
    if count is None and bonus is None:
        raise Refusal("Give a fixed count, a lasting bonus, or both. count:roll frees a count.")
    for creature in finding.some(member, targets):
        if bonus is not None:
            creature.initiative = within(bonus, -limits.BONUS, limits.BONUS, "A bonus")
            scene.say(creature, f" has {bonus:+} to initiative from now on.")
        if count is not None:
            fixed = as_number(count)
            if fixed is None:
                choose_word(count, ["roll"], "count")
            told = " rolls initiative again." if fixed is None else f" has initiative {fixed}."
            scene.say(creature, told)
            initiative.set_count(scene, creature, fixed)


@action("the end of the fight")
def end(member: Member, fight: int | None = None) -> None:
    if fight and (not member.scene.combat or member.scene.combat.id != fight):
        raise Stale("That fight is already over.")
    scene = member.scene
    if not (member.mine and roster.anyone_may_end(scene)):
        member.require_gm("use that")
    if not member.is_gm and roster.is_won(scene) and roster.wave_is_in_sight(scene):
        scene.say("It is not over yet.")
        roster.hasten_wave(scene)
        return
    roster.end(scene, by_gm=member.is_gm)
    encounters.drop_unused_foes(scene)
