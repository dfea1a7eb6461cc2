"""The GM's private preparation."""

from collections.abc import Sequence
from typing import Literal

from bot.actions.core import finding, totals
from bot.actions.core.action import action
from bot.actions.core.finding import PARTY, read_creature_name
from bot.actions.core.member import Member
from bot.actions.prep.wanted_foes import AN_ENCOUNTER, Wanted, check_form, encounter_squads, squad
from bot.rules.engine.campaign import encounters
from bot.rules.games import inspiration
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature, FoeRole
from bot.rules.state.events import Said
from bot.rules.state.prep import Squad
from bot.rules.state.rows import SAVED_FOE
from bot.sheets import campaign_file, fields, foe_files
from bot.sheets.foe_files import ImportedFoes
from bot.text.cleaning import name_key
from bot.text.names import choose, choose_word, exact, head, read_name, same_name
from bot.text.refusal import Refusal, Stale
from bot.text.wording import counted, listed


@action("/gm bestiary add", gm=True)
def save_foe(
    member: Member,
    name: str,
    level: int | None,
    stats: str | None,
    role: FoeRole | None,
    copy: str | None,
) -> None:
    scene = member.scene
    name = read_creature_name(head(name))
    old = encounters.foe_called(scene, name)
    if old and (level or stats or role):  # A name typed in haste does not respell it.
        name = old.name
    source = _copied(member, copy) if copy else old
    foe = (source or scene.game.creature(name=name)).fresh()
    typed = fields.fill(foe, stats, level)
    foe.name, foe.role = name, role or ("foe" if foe.is_hero else foe.role)
    was_saved = scene.saved_foe(name) is not None
    scene.bestiary.save(foe.name, foe)
    scene.emit(
        Said(gauges=scene.game.summary.gauges(scene, foe), audience="actor"),
        f"Saved {name}: {foe.role}, {scene.game.summary.level_line(foe)}.",
    )
    if was_saved:
        told = f"That {'replaced' if copy else 'changed'} the saved {name}. /undo brings it back."
        scene.say(told, style="aside", to="actor")
    elif old:
        told = f"It takes the place of the ready-made {name}, in encounters too."
        scene.say(told, style="aside", to="actor")
    if "becomes" in typed:
        check_form(member, foe)
    totals.offer(member, [foe], typed)


def read_foes(system: str, source: str | bytes) -> ImportedFoes:
    """In a worker, since even checking thousands of names would keep every table waiting."""
    imported = foe_files.read(system, source)
    for name in list(imported.rows):
        try:
            read_creature_name(name)
        except Refusal as refusal:
            if len(imported.rows) == 1:
                raise
            del imported.rows[name]
            imported.remarks.left_out.append(str(refusal))
    return imported


@action("/gm bestiary import", gm=True)
def import_foes(member: Member, imported: ImportedFoes) -> None:
    scene, saved = member.scene, member.scene.bestiary.names
    if imported.system != scene.game.key:
        raise Stale("The campaign changed while I read that. Send it again.")
    names, replaced, spelt = list(imported.rows), [], set(saved)
    for name, row in imported.rows.items():
        if old := name if name in spelt else saved.same(name):
            replaced.append(old)
            if old != name:
                scene.bestiary.remove(old)
        scene.put_ready(f"{SAVED_FOE}:{name}", row)
    count = f"{counted(len(names), 'foe')}: " if names[1:] else ""
    scene.say(f"Saved {count}{listed(names, most=8)}.", to="actor")
    rewritten = scene.changes()
    changed = [name for name in replaced if f"{SAVED_FOE}:{name}" in rewritten]
    if changed:
        scene.say(f"Replaced {listed(changed, most=8)}. /undo takes it all back.", to="actor")
    if same := len(replaced) - len(changed):
        scene.say(f"Unchanged: {counted(same, 'foe')}.", to="actor")


@action("/campaign import", gm=True)
def import_part(member: Member, imported: campaign_file.ImportedCampaign) -> None:
    """A later file of a large export, which holds only foes and encounters."""
    scene = member.scene
    if (imported.system, imported.name) != (scene.game.key, scene.settings.name):
        raise Refusal(f"That is a later file of {imported.name}'s export. Start with file 1.")
    campaign_file.add_part(scene, imported)
    last = "That was its last file." if imported.parts in imported.held else "Import the next too."
    scene.say(f"More of {imported.name}'s foes and encounters are imported. {last}", to="actor")


def _copied(member: Member, text: str) -> Creature:
    scene, present = member.scene, finding.visible_names(member)
    name = choose_word(
        text, [*encounters.foe_names(scene, text), *present], "creature or saved foe"
    )
    return scene[present[name][0]] if name in present else encounters.choose_foe(scene, name)


@action("/gm bestiary remove", gm=True)
def remove_foe(member: Member, name: str) -> None:
    scene = member.scene
    if (foe := encounters.foe_called(scene, name)) and not scene.saved_foe(name):
        raise Refusal(f"{foe.name} is ready-made, and cannot be removed. Only your own foes can.")
    name = choose_word(name, scene.bestiary.names.likeliest(name), "foe of your own")
    encounters.remove_foe(scene, name)
    scene.say(f"{name} is out of the bestiary.", to="actor")


@action("/gm encounter add", gm=True)
def add_to_encounter(member: Member, name: str, wanted: Wanted) -> None:
    scene = member.scene
    name = scene.encounters.names.same(name) or read_name(head(name))
    squads = scene.encounters.get(name) or []
    stock = None if squads else same_name(name, {e: e for e in scene.game.stock.encounters})
    typed: list[str] = []
    builds_on_it = stock and same_name(wanted.name.removesuffix(AN_ENCOUNTER), {stock: stock})
    zones = encounters.battlefield_of(scene, name)
    if zones and builds_on_it:
        scene.battlefields.save(name, zones)
    elif stock and not scene.battlefields.get(name):
        zones = ""
    is_its_own_name = squads and name_key(wanted.name) == name_key(name)  # So it names a foe.
    added = [] if is_its_own_name else encounter_squads(member, wanted, zones)
    if not added:
        made, typed = squad(member, wanted, zones)
        added = [made]
    squads += added
    encounters.check_size(squads)
    scene.encounters.save(name, squads)
    scene.say(f"{name}: {listed(map(str, squads))}.", to="actor")
    if stock and not builds_on_it:
        scene.say(
            f"It takes the place of the ready-made {stock}. "
            f"To build on that one, /undo, and first add foe:{stock}.",
            style="aside",
            to="actor",
        )
    totals.offer(member, [encounters.sheet_of(scene, added[0])], typed)


def removable(squads: Sequence[Squad[Creature]]) -> dict[str, list[int]]:
    """The positions of an encounter's squads: all of a kind by its name, and each by its words."""
    found: dict[str, list[int]] = {}
    for at, each in enumerate(squads):
        found.setdefault(each.foe, []).append(at)
    for at, each in enumerate(squads):
        if found[name := each.foe][1:]:
            found.setdefault(f"{name} ×1" if str(each) == name else str(each), [at])
    return found


@action("/gm encounter remove", gm=True)
def remove_encounter(member: Member, name: str, foe: str | None) -> None:
    scene = member.scene
    name = choose_word(name, scene.encounters.names, "encounter of your own")
    squads = scene.encounters[name]
    leaving = _leaving(squads, foe, name) if foe else range(len(squads))
    if left := [each for at, each in enumerate(squads) if at not in leaving]:
        scene.encounters.save(name, left)
        scene.say(f"{name}: {listed(map(str, left))}.", to="actor")
    else:
        scene.encounters.remove(name)
        if drawn := scene.battlefields.names.same(name):
            scene.battlefields.remove(drawn)
        scene.say(f"{name} is removed.", to="actor")
    encounters.drop_unused_foes(scene)


def _leaving(squads: Sequence[Squad[Creature]], foe: str, encounter: str) -> list[int]:
    options = removable(squads)
    kinds = {each.foe: options[each.foe] for each in squads}
    return exact(foe, options) or choose(foe, kinds, f"foe in {encounter}")


@action("/gm inspire", gm=True, undo="skip")
def inspire(
    member: Member, kind: Literal["encounter", "corruption"] | None, who: str | None
) -> None:
    scene = member.scene
    if kind == "encounter" and who:
        raise Refusal("An encounter is for the whole party. Leave out who.")
    if (kind or ("corruption" if who else "encounter")) == "encounter":
        inspiration.encounter(scene)
        return
    blood = casting.require(scene)
    candidates = blood.each(each.id for each in finding.some(member, who or PARTY))
    inspiration.corruption(blood, max(candidates, key=lambda each: each.corruption))
