"""`/character import`, and what it says and offers when it replaces a sheet."""

from collections.abc import Iterable

from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.actions.prep.characters import admit
from bot.actions.prep.edits import note_level
from bot.rules.engine.campaign import items
from bot.rules.engine.core import choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import describing
from bot.rules.games.bloodcraft import vitality
from bot.rules.state.ability import Ability, Item
from bot.rules.state.creature import Creature
from bot.rules.state.events import Said
from bot.sheets import fields, files
from bot.text import limits
from bot.text.names import by_name, same_name
from bot.text.refusal import Refusal, Stale
from bot.text.wording import listed, shorten, times

# Who a character is at this table. No file changes it.
_IDENTITY = ("id", "name", "owner", "borrower", "away", "companion_of", "traded")
_LISTS = ("abilities", "items", "counters")
_LONGEST_VALUE = 60


@action("/character import")
def import_sheet(member: Member, file: bytes, player: int | None) -> None:
    """A file with the name of one's own character replaces that sheet."""
    scene = member.scene
    sheet = files.read_character(scene.game, file)
    old = same_name(sheet.name, by_name(scene.heroes))
    if not old or player not in (None, old.owner) or not (member.is_gm or old.owner == member.user):
        admit(member, sheet, player)  # It refuses a name that is taken.
        return
    if scene.slot_of(old):
        raise Refusal(f"{old.name} is in the fight. Import the sheet when it is over.")
    if not old.up:
        member.require_gm("replace the sheet of someone who has fallen")
    _copy(old, sheet, _IDENTITY)
    if sheet.life == old.life:
        _copy(old, sheet, old.secret_fields)
    if not member.is_gm:
        vitality.keep_corruption(scene, old, sheet)
    sheet.template = sheet.template or old.template
    in_file, sheet.items = sheet.items, _carried(old, sheet)
    traded = items.keep_trades(old, sheet)
    scene.choices[:] = [choice for choice in choices.pending(scene) if choice.owner != old.id]
    _replace(scene, old, sheet, "'s sheet is replaced from a file.")
    if {(e.name, e.count) for e in in_file} != {(e.name, e.count) for e in sheet.items}:
        listing = listed(times(each.name, each.count) for each in in_file) or "none"
        told = f"Items stay as they are carried. The file has {listing}. /item add gives more."
        scene.say(told, style="aside")
    if traded:
        scene.say(
            f"Weapons that changed hands stay where they are: {listed(traded)}.", style="aside"
        )
    note_level(scene, sheet, old.level)


def can_keep_state(member: Member, interaction: int) -> bool:
    """Whether that import changed what had happened to a character, and not only its sheet."""
    old = _replaced_by(member, interaction)
    new = member.scene.get(old.id) if old else None
    return bool(old and new and _with_state_of(old, new) != new)


@action("keeping a character's present state")
def keep_present_state(member: Member, interaction: int) -> None:
    """After an import: the file's sheet, with the harm and conditions from before it."""
    scene = member.scene
    old = _replaced_by(member, interaction)
    if not old or not (imported := scene.get(old.id)):
        raise Stale("That character has changed since the import. A GM can use /gm set or /undo.")
    if imported.owner != member.user:
        member.require_gm("change someone else's character")
    _replace(scene, imported, _with_state_of(old, imported), " keeps what had happened to them.")


def _with_state_of(old: Creature, sheet: Creature) -> Creature:
    kept = sheet.model_copy(deep=True)
    _copy(old, kept, _state_fields(old))
    for ability in kept.abilities:
        if was := same_name(ability.name, by_name(old.abilities)):
            ability.used, ability.recharge = was.used, was.recharge
    counters = by_name(kept.counters)
    for counted in old.counters:
        if counter := same_name(counted.name, counters):
            counter.value = min(counted.value, counter.most or counted.value)
        elif len(kept.counters) < limits.ENTRIES:
            kept.counters.append(counted.model_copy())
    return kept


def _carried(old: Creature, sheet: Creature) -> list[Item]:
    """A file changes only what items do, or gold that was given away would come back."""
    in_file, kept = by_name(sheet.items), []
    for item in old.items:
        new = item.model_copy(update={"does": (same_name(item.name, in_file) or item).does})
        new.stowed = new.stowed and new.is_wearable
        kept.append(new)
    return kept


def _replaced_by(member: Member, interaction: int) -> Creature | None:
    """The character as it was before that import, if nothing has changed it since."""
    if not (entry := member.journal.undoable(interaction)):
        return None
    for key, row in entry.snapshot.items():
        if row and key.startswith("creature:"):
            old: Creature = member.scene.shapes.of(key).validate_json(row)
            return None if member.journal.changed_since(entry, key) else old
    return None


def _copy(source: Creature, target: Creature, names: Iterable[str]) -> None:
    for name in names:
        setattr(target, name, getattr(source, name))


def _state_fields(who: Creature) -> list[str]:
    of_the_sheet = {
        *_IDENTITY,
        *_LISTS,
        "orders",
        "trees",
        "template",
        *who.sheet_lists,
        *who.editable_fields(),
    }
    return [name for name in type(who).model_fields if name not in of_the_sheet]


def _replace(scene: Scene, old: Creature, new: Creature, words: str) -> None:
    scene.add(new)
    scene.game.editing.conform(scene, new)
    scene.emit(Said(gauges=scene.game.summary.gauges(scene, new)), new, words)
    changes = [*_field_changes(old, new), *_state_changes(scene, old, new)]
    for line in [listed(changes, most=40), *_list_changes(scene, old, new)]:
        if line:
            scene.say(line[0].upper() + line[1:] + ".")
    if new == old:
        scene.say("Nothing differs.", style="aside")


def _field_changes(old: Creature, new: Creature) -> list[str]:
    def shown(who: Creature, field: str) -> str:
        return shorten(fields.shown(getattr(who, field)), _LONGEST_VALUE)

    changed = [name for name in old.editable_fields() if getattr(old, name) != getattr(new, name)]
    return [f"{name} {shown(old, name)} → {shown(new, name)}" for name in changed]


def _state_changes(scene: Scene, old: Creature, new: Creature) -> list[str]:
    before, after = (
        {gauge.name: gauge.value for gauge in scene.game.summary.gauges(scene, who)}
        for who in (old, new)
    )
    changes = [
        f"{name} {before.get(name, 0)} → {after.get(name, 0)}"
        for name in before | after
        if before.get(name, 0) != after.get(name, 0)
    ]
    if old.life != new.life:
        changes.append(f"{old.life} → {new.life}")
    if old.orders != new.orders:
        changes.append("other tactics")
    return changes


def _list_changes(scene: Scene, old: Creature, new: Creature) -> list[str]:
    """What each of the sheet's lists loses, gains, and holds in another form."""
    before, after = _lists(scene, old), _lists(scene, new)
    lines = []
    for title, was in before.items():
        now = after[title]
        parts = {
            "loses": [_in_brief(name, was[name]) for name in was if name not in now],
            "gains": [name for name in now if name not in was],
            "changes": [
                f"{shorten(was[name], _LONGEST_VALUE)} → {shorten(now[name], _LONGEST_VALUE)}"
                for name in was
                if name in now and was[name] != now[name]
            ],
        }
        if told := [f"{verb} {listed(names, most=25)}" for verb, names in parts.items() if names]:
            lines.append(f"{title}: {'; '.join(told)}")
    return lines


def _in_brief(name: str, entry: str) -> str:
    return entry if len(entry) <= _LONGEST_VALUE else name


def _lists(scene: Scene, who: Creature) -> dict[str, dict[str, str]]:
    """Each entry in words, by its name."""
    lists = {
        title: {each.name: str(each) for each in getattr(who, title)} for title in who.sheet_lists
    }
    lists["abilities"] = {each.name: _ability(each) for each in who.abilities}
    lists["counters"] = {each.name: str(each) for each in who.counters}
    lists["trees"] = {each: each for each in who.trees}
    lists["items"] = {each.name: items.describe(each) for each in who.items}
    lists["conditions"] = {each.name: describing.describe(each) for each in who.effects}
    ailments = scene.game.summary.ailments(scene, who)
    lists["injuries and ailments"] = {line.partition(":")[0]: line for line in ailments}
    return lists


def _ability(ability: Ability) -> str:
    used = f", {ability.used} used" if ability.used else ""
    recharging = ", recharging" if ability.recharge else ""
    return f"{ability.name}{used}{recharging} ({ability.does})"
