"""Running a fight."""

from bot.actions import finding
from bot.actions.action import action
from bot.actions.combat import current
from bot.actions.finding import read_creature_name
from bot.actions.member import Member
from bot.rules.engine import initiative, roster, rounds
from bot.rules.state.creature import Creature, FoeRole
from bot.rules.state.events import Said
from bot.rules.state.prep import Squad
from bot.sheets import fields
from bot.text import limits
from bot.text.names import choose, choose_word, exact, find, head, refuse_typo
from bot.text.numbers import as_number, within
from bot.text.refusal import Refusal, Stale


def bestiary(member: Member) -> dict[str, Creature]:
    """The GM's saved foes, then the ready-made ones that they do not replace."""
    saved = {foe.name: foe for foe in member.scene.prep.bestiary}
    return saved | {f.name: f for f in member.scene.game.stock.foes if not exact(f.name, saved)}


def squad(
    member: Member,
    name: str,
    count: int = 1,
    level: int | None = None,
    stats: str | None = None,
    role: FoeRole | None = None,
    hidden: bool = False,
) -> Squad[Creature]:
    """Foes from the bestiary, or made up on the spot."""
    game, known = member.scene.game, bestiary(member)
    if not (stats or level):  # Reinforcements are like those already in the fight.
        present = {each.group: each for each in member.scene.combatants if each.group}
        if (kin := exact(name, present)) and not exact(name, known):
            known[kin.group or kin.name] = (kin).fresh()
    # With numbers of its own, a short name is a new foe and not the start of a saved one.
    saved = exact(name, known) if stats or level else find(name, known, "saved foe")
    if not (saved or stats or level):
        refuse_typo(name, known, "For a new foe, give a level or stats.")
    sheet = (
        saved.model_copy(deep=True)
        if saved
        else game.creature(name=read_creature_name(head(name)), role="foe")
    )
    fields.fill(sheet, stats, level=level)
    within(count, 1, limits.COMBATANTS, "The count")
    usual = "foe" if sheet.role == "hero" else sheet.role
    model: type[Squad[Creature]] = Squad.__class_getitem__(game.creature)  # type: ignore[assignment]
    return model(sheet=sheet, count=count, role=role or usual, hidden=hidden)


def _bring(member: Member, arriving: Squad[Creature]) -> None:
    scene = member.scene
    roster.add(scene, arriving)
    first = scene[scene.settings.roster[-arriving.count]]
    gauges = scene.game.summary.gauges(scene, first)
    scene.emit(
        Said(gauges=gauges, audience="screen"),
        first,
        f": {scene.game.summary.calling(first)}.",
    )


@action("/combat start", gm=True, prep=True)
def start(member: Member, encounter: str | None) -> None:
    prepared = choose(encounter, member.scene.prep.encounters, "encounter") if encounter else []
    roster.start(member.scene, member.channel)
    for arriving in prepared:
        _bring(member, arriving)


@action("/combat add", gm=True, prep=True)
def add(
    member: Member,
    name: str,
    count: int,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    hidden: bool,
) -> None:
    current(member, None)
    _bring(member, squad(member, name, count, level, stats, role, hidden))


@action("Begin", gm=True)
def begin(member: Member, stamp: int | None = None) -> None:
    current(member, stamp)
    rounds.begin(member.scene)


@action("Proceed", gm=True)
def proceed(member: Member, stamp: int | None = None) -> None:
    current(member, stamp)
    member.scene.say("The GM moves on.", style="aside")
    rounds.proceed(member.scene)


@action("the deadline")
def deadline(member: Member, stamp: int) -> None:
    current(member, stamp)
    member.scene.say("The deadline for declarations has passed.")
    rounds.proceed(member.scene)


@action("/combat join")
def join(member: Member, who: str | None) -> None:
    scene = member.scene
    named = finding.actors(member, who)
    for hero in [each for each in named if not scene.fight.slot_of(each.id)] or named:
        if hero.id in scene.fight.left:  # Or leaving would refill Vigor, and buy a second turn.
            member.require_gm("bring back someone who left this fight")
        roster.join(scene, hero)


@action("/combat remove")
def remove(member: Member, targets: str) -> None:
    for creature in member.own(finding.some(member, targets)):
        withdraw(member, creature)


def withdraw(member: Member, creature: Creature) -> None:
    if creature.life == "dying":
        member.require_gm("take the dying out of a fight")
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
            initiative.set_count(scene, creature, fixed)
            scene.say(
                creature, " rolls initiative again." if fixed is None else f" acts on {fixed}."
            )


@action("the end of the fight", gm=True)
def end(member: Member, fight: int | None = None) -> None:
    if fight and (not member.scene.combat or member.scene.combat.id != fight):
        raise Stale("That fight is already over.")
    roster.end(member.scene)
