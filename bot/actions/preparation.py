"""The GM's private preparation."""

from typing import Literal

from bot.actions import finding
from bot.actions.action import action
from bot.actions.fights import bestiary, squad
from bot.actions.finding import PARTY, read_creature_name
from bot.actions.member import Member
from bot.rules.games import inspiration
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import FoeRole
from bot.rules.state.events import Said
from bot.sheets import fields
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.names import choose, choose_word, exact, head, read_name
from bot.text.refusal import Refusal
from bot.text.wording import listed


@action("/gm bestiary add", gm=True, prep=True)
def save_foe(
    member: Member,
    name: str,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    copy: str | None,
) -> None:
    scene, saved = member.scene, member.scene.prep.bestiary
    name = read_creature_name(head(name))
    if copy:
        present = {each: scene[ids[0]] for each, ids in finding.visible_names(member).items()}
        foe = (choose(copy, bestiary(member) | present, "creature or saved foe")).fresh()
    else:
        foe = (exact(name, bestiary(member)) or scene.game.creature(name=name)).fresh()
    fields.fill(foe, stats, level)
    foe.name, foe.role = name, role or ("foe" if foe.is_hero else foe.role)
    saved[:] = [each for each in saved if fold(each.name) != fold(name)]
    if len(saved) >= limits.SAVED_FOES:
        raise Refusal(f"A bestiary can hold at most {limits.SAVED_FOES} foes. Remove one first.")
    saved.append(foe)
    gauges = scene.game.summary.gauges(scene, foe)
    scene.emit(
        Said(gauges=gauges, audience="actor"),
        f"Saved {name}: {foe.role}, {scene.game.summary.calling(foe)}.",
    )


@action("/gm bestiary remove", gm=True, prep=True)
def remove_foe(member: Member, name: str) -> None:
    saved = member.scene.prep.bestiary
    foe = choose(name, {each.name: each for each in saved}, "foe of your own")
    saved.remove(foe)
    member.scene.say(f"{foe.name} is out of the bestiary.", to="actor")


@action("/gm encounter add", gm=True, prep=True)
def add_to_encounter(
    member: Member,
    name: str,
    foe: str,
    count: int,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    hidden: bool,
) -> None:
    encounters = member.scene.prep.encounters
    name = exact(name, {each: each for each in encounters}) or read_name(head(name))
    squads = encounters.setdefault(name, [])
    squads.append(squad(member, foe, count, level, stats, role, hidden))
    if len(encounters) > limits.ENCOUNTERS:
        raise Refusal(f"A campaign can hold at most {limits.ENCOUNTERS} encounters.")
    if sum(each.count for each in squads) > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold at most {limits.COMBATANTS} combatants.")
    member.scene.say(f"{name}: {listed(map(str, squads))}.", to="actor")


@action("/gm encounter remove", gm=True, prep=True)
def remove_encounter(member: Member, name: str, foe: str | None) -> None:
    encounters = member.scene.prep.encounters
    name = choose_word(name, encounters, "encounter")
    if foe:
        foe = choose_word(foe, (each.sheet.name for each in encounters[name]), f"foe in {name}")
    encounters[name] = [each for each in encounters[name] if foe and each.sheet.name != foe]
    if encounters[name]:
        member.scene.say(f"{name}: {listed(map(str, encounters[name]))}.", to="actor")
    else:
        del encounters[name]
        member.scene.say(f"{name} is removed.", to="actor")


@action("/gm inspire", gm=True, undo="skip")
def inspire(
    member: Member, kind: Literal["encounter", "corruption"] | None, who: str | None
) -> None:
    scene = member.scene
    if (kind or ("corruption" if who else "encounter")) == "encounter":
        inspiration.encounter(scene)
        return
    blood = casting.require(scene)
    candidates = blood.each(each.id for each in finding.some(member, who or PARTY))
    inspiration.corruption(blood, max(candidates, key=lambda each: each.corruption))
