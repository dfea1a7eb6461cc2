"""The GM's private preparation."""

from typing import Literal

from bot.rules import fields, inspiration, limits, roster
from bot.rules.bloodcraft import casting
from bot.rules.creature import FoeRole
from bot.rules.events import Said
from bot.rules.refusal import Refusal
from bot.rules.text import choose, choose_word, exact, fold, head, listed, read_name
from bot.table.intent import intent
from bot.table.intents.fights import bestiary, squad
from bot.table.seat import PARTY, Seat, read_creature_name


@intent(gm=True, prep=True)
def save_foe(
    seat: Seat,
    name: str,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    copy: str | None,
) -> None:
    scene, saved = seat.scene, seat.scene.prep.bestiary
    name = read_creature_name(head(name))
    if copy:
        present = {each: scene[ids[0]] for each, ids in seat.names().items()}
        foe = roster.fresh(choose(copy, bestiary(seat) | present, "creature or saved foe"))
    else:
        foe = roster.fresh(exact(name, bestiary(seat)) or scene.game.creature(name=name))
    fields.fill(foe, stats, level)
    foe.name, foe.role = name, role or ("foe" if foe.is_hero else foe.role)
    saved[:] = [each for each in saved if fold(each.name) != fold(name)]
    if len(saved) >= limits.SAVED_FOES:
        raise Refusal(f"A bestiary can hold at most {limits.SAVED_FOES} foes. Remove one first.")
    saved.append(foe)
    gauges = scene.game.gauges(scene, foe)
    scene.emit(
        Said(kind="said", gauges=gauges, audience="actor"),
        f"Saved {name}: {foe.role}, {scene.game.calling(foe)}.",
    )


@intent(gm=True, prep=True)
def remove_foe(seat: Seat, name: str) -> None:
    saved = seat.scene.prep.bestiary
    foe = choose(name, {each.name: each for each in saved}, "foe of your own")
    saved.remove(foe)
    seat.scene.say(f"{foe.name} is out of the bestiary.", to="actor")


@intent(gm=True, prep=True)
def add_to_encounter(
    seat: Seat,
    name: str,
    foe: str,
    count: int,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    hidden: bool,
) -> None:
    encounters = seat.scene.prep.encounters
    name = exact(name, {each: each for each in encounters}) or read_name(head(name))
    squads = encounters.setdefault(name, [])
    squads.append(squad(seat, foe, count, level, stats, role, hidden))
    if len(encounters) > limits.ENCOUNTERS:
        raise Refusal(f"A campaign can hold at most {limits.ENCOUNTERS} encounters.")
    if sum(each.count for each in squads) > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold at most {limits.COMBATANTS} combatants.")
    seat.scene.say(f"{name}: {listed(map(str, squads))}.", to="actor")


@intent(gm=True, prep=True)
def remove_encounter(seat: Seat, name: str, foe: str | None) -> None:
    encounters = seat.scene.prep.encounters
    name = choose_word(name, encounters, "encounter")
    if foe:
        foe = choose_word(foe, (each.sheet.name for each in encounters[name]), f"foe in {name}")
    encounters[name] = [each for each in encounters[name] if foe and each.sheet.name != foe]
    if encounters[name]:
        seat.scene.say(f"{name}: {listed(map(str, encounters[name]))}.", to="actor")
    else:
        del encounters[name]
        seat.scene.say(f"{name} is removed.", to="actor")


@intent(gm=True, undo="skip")
def inspire(seat: Seat, kind: Literal["encounter", "corruption"] | None, who: str | None) -> None:
    scene = seat.scene
    if (kind or ("corruption" if who else "encounter")) == "encounter":
        inspiration.encounter(scene)
        return
    casting.require(scene)
    candidates = seat.some(who or PARTY)
    inspiration.corruption(scene, max(candidates, key=lambda each: each.corruption))
