"""Drawing a battlefield, and moving on it."""

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import current
from bot.actions.core.member import Member
from bot.rules.engine.battlefield import layout, positions
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.engine.resolution import moving
from bot.rules.state.creature import Creature
from bot.rules.state.steps import Heading
from bot.text.cleaning import name_key
from bot.text.names import choose, choose_name, exact, head, same_name
from bot.text.refusal import Refusal
from bot.text.wording import listed


def _line(scene: Scene, ready_made: str | None, zones: str | None) -> str:
    """The zones that were asked for, as they are said back. Empty for none."""
    if ready_made and zones:
        raise Refusal("Give a ready-made layout or zones of your own, and not both.")
    if not (typed := ready_made or zones):
        raise Refusal(f"Choose a layout, or give zones such as: {layout.EXAMPLE}")
    known = layout.READY_MADE | {layout.NONE: ""}
    # The two options lie side by side on a phone, and a comma or `none` leaves no doubt.
    if name_key(typed) == layout.NONE or (ready_made and "," not in head(typed)):
        return choose(typed, known, "layout")
    return str(layout.read(scene.game.vocabulary, typed))


@action("/combat battlefield", gm=True)
def draw(
    member: Member, ready_made: str | None, zones: str | None, stamp: int | None = None
) -> None:
    scene, line = member.scene, _line(member.scene, ready_made, zones)
    had_one = current(member, stamp).battlefield is not None
    placed = positions.draw(scene, line)
    scene.tell("battlefield" if line else "no_battlefield", zones=line)
    if had_one or scene.fight.round:
        moving.tell_where(scene, [each for each in placed if not each.gone])
    elif line:
        drawn = positions.layout_of(scene)
        party, foes = drawn.home(in_party=True), drawn.home(in_party=False)
        told = f"The party starts in {party}, and foes in {foes}. /combat place changes that."
        scene.say(told, style="aside")


@action("/gm encounter battlefield", gm=True)
def prepare(member: Member, name: str, ready_made: str | None, zones: str | None) -> None:
    scene, line = member.scene, _line(member.scene, ready_made, zones)
    name = choose_name(name, encounters.encounter_names(scene, name), "encounter")
    scene.battlefields.save(name, line or layout.NONE)
    scene.say(
        f"{name} is fought on: {line}." if line else f"{name} has no battlefield.", to="actor"
    )
    drawn = layout.read(scene.game.vocabulary, line).zones if line else {}
    squads = encounters.squads_of(scene, name)
    lost = [each.foe for each in squads if each.zone and not same_name(each.zone, drawn)]
    if line and lost:
        told = f"The zone given for {listed(lost, most=4)} is gone, so they start in the usual one."
        scene.say(told, style="aside", to="actor")


@action("/combat place", gm=True)
def place(member: Member, targets: str, zone: str) -> None:
    scene = member.scene
    moving.place(scene, finding.some(member, targets), positions.layout_of(scene).named(zone))


@action("a move")
def move(member: Member, to: str, who: str | None) -> None:
    scene, movers = member.scene, finding.actors(member, who)
    zones = positions.layout_of(scene).zones
    if outside := [each for each in movers if not scene.slot_of(each)]:
        raise Refusal(f"{outside[0].name} is not in the fight. /combat join brings them in.")
    if not scene.fight.round:
        raise Refusal("The fight has not begun. Until then a GM places people with /combat place.")
    headings = {name: Heading("set out", 0, zone=name) for name in zones}
    headings[layout.AWAY] = Heading("set out", 0)
    heading = exact(to, headings)
    if not heading:
        for name, ids in finding.visible_names(member).items():
            if there := [each for each in scene.each(ids) if scene.slot_of(each) and not each.gone]:
                headings.setdefault(name, _towards(scene, movers[0], there))
        heading = choose(to, headings, "zone or foe")
    with scene.concerning(*movers):
        moving.move(scene, movers, heading)


def _towards(scene: Scene, who: Creature, creatures: list[Creature]) -> Heading:
    """The nearest of them. To go up to a friend, or to one who is down, is to go to their zone."""
    apart = positions.layout_of(scene).apart[positions.zone_of(scene, who)]
    target = min(creatures, key=lambda each: (not each.up, apart[positions.zone_of(scene, each)]))
    if positions.can_engage(who, target):
        return Heading("set out", 0, foe=target.id)
    return Heading("set out", 0, zone=positions.zone_of(scene, target))
