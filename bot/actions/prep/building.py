"""What a GM asks of the encounter builder, and saving what it built."""

from collections import Counter
from typing import NamedTuple

from bot.actions.core.action import action
from bot.actions.core.build_batch import Wanted
from bot.actions.core.member import Member
from bot.actions.prep import forecasting
from bot.actions.prep.forecasting import Question
from bot.rules.autoplay.risk import Risk
from bot.rules.engine.battlefield import layout as layouts
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.cleaning import clean
from bot.text.names import choose_word, head, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal, Stale
from bot.text.wording import counted, listed, shorten

MOST_KEPT = 4  # Kinds of foe. With those that join them, a button can still remember them all.
MOST_FOES = 30
SOURCE = 200


class Order(NamedTuple):
    """It fits a button's id, unless its words are long."""

    risk: Risk
    keep: str = ""  # As a Question's foes.
    size: int = 0  # How many foes in all, if that is fixed.
    source: str = ""
    layout: str = ""  # As a Question's.
    name: str = ""
    unlike: str = ""  # The tag of a foe that was offered last time.


def order(
    member: Member,
    risk: Risk,
    name: str | None = None,
    keep: str | None = None,
    count: int | None = None,
    source: str | None = None,
    layout: str | None = None,
) -> Order:
    member.require_gm("build an encounter")
    scene, kept = member.scene, Counter[str]()
    for squad in encounters.read_squads(scene, keep) if keep else []:
        if squad.role == "ally":
            raise Refusal(f"{squad.foe} is an ally. Keep only foes, and add allies afterwards.")
        kept[squad.foe] += squad.count
    if len(kept) > MOST_KEPT:
        raise Refusal(f"keep can name at most {MOST_KEPT} kinds of foe; that has {len(kept)}.")
    if count is not None and within(count, 1, MOST_FOES, "The count") < kept.total():
        raise Refusal(
            f"count is all the foes, and keep already has {counted(kept.total(), 'foe')}."
        )
    if len(source := clean(source or "")) > SOURCE:
        raise Refusal(f"from can have at most {SOURCE} characters; that has {len(source)}.")
    if name:
        name = scene.encounters.names.same(name) or read_name(head(name))
        if not scene.encounters.names.same(name):
            _check_room(scene)
    drawn = choose_word(layout, [*layouts.READY_MADE, layouts.NONE], "layout") if layout else ""
    foes = forecasting.tagged(kept.items())
    return Order(risk, foes, count or 0, source, drawn and forecasting.tag(drawn), name or "")


def _check_room(scene: Scene) -> None:
    if len(scene.encounters.names) >= limits.ENCOUNTERS:
        raise Refusal(f"A campaign can have {limits.ENCOUNTERS} encounters. Remove one first.")


def wanted(scene: Scene, asked: Order) -> Wanted:
    if not any(hero.up for hero in scene.party):
        raise Refusal("No hero is present and standing, so there is nobody to build a fight for.")
    question = Question(foes=asked.keep, layout=asked.layout)
    kept = tuple((each.foe, each.count) for each in forecasting.squads_in(scene, question))
    zones = _zones(scene, question, asked.name)
    rows, size = scene.every_row(), asked.size or None
    last = tuple(e for e in forecasting.foe_names(scene) if forecasting.tag(e) == asked.unlike)
    return Wanted(scene.game.key, rows, asked.risk, kept, size, asked.source, zones, last)


def _zones(scene: Scene, question: Question, name: str) -> str:
    """An encounter that is built again keeps its battlefield, unless it is given another."""
    if question.layout or not scene.encounters.names.same(name):
        return forecasting.zones_of(scene, question)
    return encounters.battlefield_of(scene, name)


@action("/gm encounter build", gm=True)
def save(member: Member, question: Question, name: str = "") -> None:
    scene = member.scene
    squads = list(forecasting.squads_in(scene, question))
    zones = _zones(scene, question, name)
    name = name or _name(scene, squads, zones)
    was_saved = scene.encounters.names.same(name)
    scene.encounters.save(name, squads)
    if zones or scene.battlefields.get(name):
        scene.battlefields.save(name, zones or layouts.NONE)
    encounters.drop_unused_foes(scene)
    scene.say(f"Saved {name}: {listed(map(str, squads))}.", to="actor")
    if was_saved:
        scene.say(f"That replaced {name}. /undo brings it back.", style="aside", to="actor")
    elif name in scene.game.stock.encounters:
        scene.say(f"It takes the place of the ready-made {name}.", style="aside", to="actor")


def _name(scene: Scene, squads: list[Squad[Creature]], zones: str) -> str:
    """A second tap on Save makes no second copy."""
    stem = f"{shorten(squads[0].foe, limits.NAME - len(' Fight 100'))} Fight"
    name, number = stem, 1
    while saved := scene.encounters.names.same(name):
        if (scene.encounters[saved], encounters.battlefield_of(scene, saved)) == (squads, zones):
            raise Stale(f"That is already saved, as {saved}.")
        number += 1
        name = f"{stem} {number}"
    return name
