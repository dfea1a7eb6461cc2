"""Running a fight."""

from bot.rules import fields, initiative, limits, roster, rounds
from bot.rules.campaign import Squad
from bot.rules.creature import Creature, FoeRole
from bot.rules.events import Said
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import as_number, choose, choose_word, exact, find, head, refuse_typo, within
from bot.table.intent import intent
from bot.table.intents.deeds import current
from bot.table.seat import Seat, read_creature_name


def bestiary(seat: Seat) -> dict[str, Creature]:
    """The GM's saved foes, then the ready-made ones that they do not replace."""
    saved = {foe.name: foe for foe in seat.scene.prep.bestiary}
    return saved | {f.name: f for f in seat.scene.game.stock.foes if not exact(f.name, saved)}


def squad(
    seat: Seat,
    name: str,
    count: int = 1,
    level: int | None = None,
    stats: str | None = None,
    role: FoeRole | None = None,
    hidden: bool = False,
) -> Squad[Creature]:
    """Foes from the bestiary, or made up on the spot."""
    game, known = seat.scene.game, bestiary(seat)
    if not (stats or level):  # Reinforcements are like those already in the fight.
        present = {each.group: each for each in seat.scene.combatants if each.group}
        if (kin := exact(name, present)) and not exact(name, known):
            known[kin.group or kin.name] = roster.fresh(kin)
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


def _bring(seat: Seat, arriving: Squad[Creature]) -> None:
    scene = seat.scene
    roster.add(scene, arriving)
    first = scene[scene.settings.roster[-arriving.count]]
    gauges = scene.game.gauges(scene, first)
    scene.emit(
        Said(kind="said", gauges=gauges, audience="screen"),
        first,
        f": {scene.game.calling(first)}.",
    )


@intent(gm=True, prep=True)
def start(seat: Seat, encounter: str | None) -> None:
    prepared = choose(encounter, seat.scene.prep.encounters, "encounter") if encounter else []
    roster.start(seat.scene, seat.channel)
    for arriving in prepared:
        _bring(seat, arriving)


@intent(gm=True, prep=True)
def add(
    seat: Seat,
    name: str,
    count: int,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    hidden: bool,
) -> None:
    current(seat, None)
    _bring(seat, squad(seat, name, count, level, stats, role, hidden))


@intent(gm=True)
def begin(seat: Seat, stamp: int | None = None) -> None:
    current(seat, stamp)
    rounds.begin(seat.scene)


@intent(gm=True)
def proceed(seat: Seat, stamp: int | None = None) -> None:
    current(seat, stamp)
    seat.scene.say("The GM moves on.", style="aside")
    rounds.proceed(seat.scene)


@intent()
def deadline(seat: Seat, stamp: int) -> None:
    current(seat, stamp)
    seat.scene.say("The deadline for declarations has passed.")
    rounds.proceed(seat.scene)


@intent()
def join(seat: Seat, who: str | None) -> None:
    scene = seat.scene
    named = seat.actors(who)
    for hero in [each for each in named if not scene.fight.place_of(each.id)] or named:
        if hero.id in scene.fight.left:  # Or leaving would refill Vigor, and buy a second turn.
            seat.require_gm("bring back someone who left this fight")
        roster.join(scene, hero)


@intent()
def remove(seat: Seat, targets: str) -> None:
    for creature in seat.own(seat.some(targets)):
        withdraw(seat, creature)


def withdraw(seat: Seat, creature: Creature) -> None:
    if creature.life == "dying":
        seat.require_gm("take the dying out of a fight")
    roster.remove(seat.scene, creature)


@intent(gm=True)
def unhide(seat: Seat, targets: str) -> None:
    hidden = [creature for creature in seat.some(targets) if creature.hidden]
    if not hidden:
        raise Refusal("None of those is hidden. /gm screen lists who is.")
    roster.unhide(seat.scene, hidden)


@intent(gm=True)
def surprise(seat: Seat, targets: str, surprised: bool) -> None:
    roster.surprise(seat.scene, seat.some(targets), surprised=surprised)


@intent(gm=True)
def set_initiative(seat: Seat, targets: str, count: str | None, bonus: int | None) -> None:
    scene = seat.scene
    if count is None and bonus is None:
        raise Refusal("Give a fixed count, a lasting bonus, or both. count:roll frees a count.")
    for creature in seat.some(targets):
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


@intent(gm=True)
def end(seat: Seat, fight: int | None = None) -> None:
    if fight and (not seat.scene.combat or seat.scene.combat.id != fight):
        raise Stale("That fight is already over.")
    roster.end(seat.scene)
