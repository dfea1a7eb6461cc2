"""Making, editing, lending and removing characters."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from bot.actions import finding
from bot.actions.action import action
from bot.actions.fights import withdraw
from bot.actions.finding import one
from bot.actions.member import Member
from bot.rules.engine import choices, roster
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.state.creature import Creature, Role
from bot.rules.state.events import Person, Said
from bot.rules.state.options import SkillEntry, SpellEntry
from bot.sheets import fields, files
from bot.text import limits
from bot.text.cleaning import fold
from bot.text.names import choose, exact, head, read_name
from bot.text.refusal import Refusal

SAVED = " (saved)"
OTHER_FIELDS = {"name": "The name.", "owner": "Its player.", "role": "Foe, minion or leader."}
_OF_BLOODCRAFT = {"vit", "bloodcraft", "max_vit"}
Listed = Literal["weapon", "spell", "skill"]


def _admit(member: Member, hero: Creature, player: int | None) -> None:
    scene = member.scene
    if len(scene.heroes) >= limits.CHARACTERS:
        raise Refusal(f"A campaign can have at most {limits.CHARACTERS} characters.")
    if player not in (None, member.user):
        member.require_gm("make a character for someone else")
    hero.name, hero.id, hero.owner = (
        finding.check_free(member, hero.name),
        scene.stamp(),
        player or member.user,
    )
    assert hero.owner
    scene.add(hero)
    scene.settings.active[hero.owner] = hero.id
    scene.game.editing.conform(scene, hero)
    words = f" ({scene.game.summary.calling(hero)}) joins the party, played by "
    said = Said(gauges=scene.game.summary.gauges(scene, hero))
    scene.emit(said, hero, words, Person(user=hero.owner), ".")
    if scene.combat and not scene.combat.round:
        roster.join(scene, hero)
    elif scene.combat:
        scene.say("/combat join brings them into the fight.", style="aside")


@action("/character create")
def create(
    member: Member,
    name: str | None,
    level: int | None,
    stats: str | None,
    template: str | None,
    player: int | None,
) -> None:
    game = member.scene.game
    if template:
        hero = choose(template, {h.name: h for h in game.stock.heroes}, "template").model_copy(
            deep=True
        )
        hero.name = name or hero.name
    elif name:
        hero = game.creature(name=read_name(name))
    else:
        raise Refusal("Give the character a name, or choose a template.")
    if _OF_BLOODCRAFT.intersection(fields.fill(hero, stats, level)):
        casting.require(member.scene)
    _admit(member, hero, player)


@action("/character import")
def import_sheet(member: Member, file: bytes, player: int | None) -> None:
    """A file with the name of one's own character replaces that sheet."""
    scene = member.scene
    sheet = files.read_character(scene.game, file)
    old = exact(sheet.name, {hero.name: hero for hero in scene.heroes})
    if not old or not (member.is_gm or old.owner == member.user):
        _admit(member, sheet, player)
        return
    if scene.slot_of(old):
        raise Refusal(f"{old.name} is in the fight. Import the sheet when it is over.")
    if not old.up:
        member.require_gm("replace the sheet of someone who has fallen")
    for field in ("id", "name", "owner", "borrower", "away"):
        setattr(sheet, field, getattr(old, field))
    for field in scene.game.creature.secret_fields if sheet.life == old.life else ():
        setattr(sheet, field, getattr(old, field))
    if not member.is_gm:
        vitality.keep_corruption(scene, old, sheet)
    scene.choices[:] = [choice for choice in choices.pending(scene) if choice.owner != old.id]
    scene.add(sheet)
    scene.game.editing.conform(scene, sheet)
    scene.emit(
        Said(gauges=scene.game.summary.gauges(scene, sheet)),
        sheet,
        "'s sheet is replaced from a file.",
    )


def sheets(member: Member, who: str | None) -> Sequence[Creature]:
    """Whose sheets are meant. A GM may also name a foe saved in the bestiary."""
    if who and member.is_gm:
        saved = {foe.name: foe for foe in member.scene.prep.bestiary}
        foe = exact(who, {name + SAVED: each for name, each in saved.items()})
        if foe := foe or (None if exact(who, finding.visible_names(member)) else exact(who, saved)):
            return [foe]
    return finding.actors(member, who)


def _editing(member: Member, who: str | None) -> Iterator[Creature]:
    """Each sheet in turn. What is said of a foe's goes to the GM alone."""
    for creature in sheets(member, who):
        with member.scene.visible_to("table" if creature.is_hero else "actor"):
            yield creature
        if creature.id:
            member.scene.game.editing.conform(member.scene, creature)


@action("/character edit", prep=True)
def edit(member: Member, field: str, value: str, who: str | None, player: int | None) -> None:
    scene = member.scene
    editable = fields.entries(scene.game.creature)
    name = choose(
        field,
        {key: each.name for key, each in editable.items()} | {f: f for f in OTHER_FIELDS},
        "field",
    )
    if name in _OF_BLOODCRAFT:
        casting.require(scene)
    if name in ("name", "owner"):
        one(sheets(member, who))
    for creature in _editing(member, who):
        if name == "name":
            _rename(member, creature, value)
        elif name == "owner":
            _hand_over(member, creature, player)
        elif name == "role":
            _recast(member, creature, value)
        else:
            _set(member, creature, editable[name], value)
    if exact(field, member.view.words("value", None)) is not None:
        hint = "That is the sheet's own figure. A GM changes what is left with /gm set."
        scene.say(hint, style="aside", to="actor")


def _set(member: Member, creature: Creature, field: fields.Entry, value: str) -> None:
    """Say what changed, and all that followed from it."""
    scene, game = member.scene, member.scene.game
    if not creature.up:
        member.require_gm("change the sheet of someone who has fallen")
    was = getattr(creature, field.name)
    calling, gauges = game.summary.calling(creature), game.summary.gauges(scene, creature)
    field.set(creature, value, adjust=True)
    words = f": {field.name} {fields.shown(was)} → {fields.shown(getattr(creature, field.name))}."
    if game.summary.calling(creature) != calling:
        words += f" {game.summary.calling(creature)}."
    scene.emit(said := Said(), creature, words)
    if creature.id:
        game.editing.conform(scene, creature)
    said.gauges = [gauge for gauge in game.summary.gauges(scene, creature) if gauge not in gauges]


def _rename(member: Member, creature: Creature, name: str) -> None:
    if not creature.id or creature.hidden:
        raise Refusal("A saved or hidden foe keeps its name. Save or add it again under another.")
    old, creature.name = creature.name, finding.check_free(member, name, but=creature)
    member.scene.say(f"{old} is now called ", creature, ".")


def _recast(member: Member, creature: Creature, role: str) -> None:
    if creature.in_party:
        raise Refusal("Only a foe's role can change. Remove an ally, and add it again.")
    roles: dict[str, Role] = {"foe": "foe", "minion": "minion", "leader": "leader"}
    creature.role = choose(role, roles, "role")
    member.scene.say(creature, f" is now a {creature.role}.")


def _require_owner(member: Member, hero: Creature, deed: str) -> None:
    if not hero.is_hero:
        raise Refusal(f"{hero.name} is no player's character. /combat remove takes it out of play.")
    if hero.owner != member.user:
        member.require_gm(f"{deed} someone else's character")


def _hand_over(member: Member, hero: Creature, player: int | None) -> None:
    _require_owner(member, hero, "give away")
    if not player:
        raise Refusal("Mention the new owner in value, with @ and their name.")
    active = member.scene.settings.active
    if active.get(hero.owner or 0) == hero.id:
        del active[hero.owner or 0]
    hero.owner, hero.borrower = player, None
    active.setdefault(player, hero.id)
    member.scene.say(hero, " now belongs to ", Person(user=player), ".")


@action("/character lend")
def lend(member: Member, player: int | None, who: str | None) -> None:
    hero = finding.actor(member, who)
    if player or hero.borrower != member.user:
        _require_owner(member, hero, "lend")
    if not player and not hero.borrower:
        raise Refusal(f"{hero.name} is not lent out. Name a player to lend them to.")
    hero.borrower = None if player == hero.owner else player
    if hero.borrower:
        member.scene.say(hero, " is lent to ", Person(user=hero.borrower), ".")
    else:
        member.scene.say(hero, " is back with their owner.")


@action("/character use")
def use(member: Member, name: str) -> None:
    assert member.user
    hero = finding.actor(member, name)
    if hero not in member.mine:
        raise Refusal(f"{hero.name} is not yours to play. Name them with who, or /character lend.")
    member.scene.settings.active[member.user] = hero.id
    member.scene.say("You now play ", hero, ".", to="actor")


@action("/character away")
def away(member: Member, who: str | None) -> None:
    for hero in finding.actors(member, who):
        if not hero.is_hero:
            raise Refusal(f"{hero.name} is no player's character. Use /combat remove.")
        hero.away = not hero.away
        if hero.away and member.scene.slot_of(hero):
            withdraw(member, hero)
        back = "is back." + " /combat join brings them into the fight." * bool(member.scene.combat)
        member.scene.say(
            hero, " is away. The same command brings them back." if hero.away else f" {back}"
        )


@action("/character delete")
def delete(member: Member, name: str) -> None:
    hero = finding.actor(member, name)
    _require_owner(member, hero, "delete")
    discard(member, hero)
    member.scene.say(hero, " is deleted. /undo brings them back.")


def discard(member: Member, hero: Creature) -> None:
    if member.scene.slot_of(hero):
        roster.remove(member.scene, hero)
    member.scene.delete(hero)


def _list_of(member: Member, creature: Creature, kind: Listed) -> list[Any]:
    things: list[Any] | None = getattr(creature, f"{kind}s", None)
    return member.scene.game.require(things, f"{kind}s")


def _keep(
    member: Member, creature: Creature, kind: Listed, thing: Any, *, first: bool = False
) -> None:
    """Add to one of a sheet's lists. The same name again replaces the old entry."""
    things = _list_of(member, creature, kind)
    names = [fold(each.name) for each in things]
    at = names.index(fold(thing.name)) if fold(thing.name) in names else len(things)
    things[at : at + 1] = []
    if len(things) >= limits.ENTRIES:
        raise Refusal(f"A sheet can have at most {limits.ENTRIES} {kind}s. Remove one first.")
    things.insert(0 if first else at, thing)
    member.scene.say(creature, f" has {thing}.")


@action("/character weapon add", prep=True)
def add_weapon(member: Member, name: str, properties: str, usual: bool, who: str | None) -> None:
    for creature in _editing(member, who):
        weapon = member.scene.game.weapon.model_validate({"name": read_name(head(name))})
        fields.fill(weapon, properties)
        _keep(member, creature, "weapon", weapon, first=usual)
        if usual and not member.scene.game.attacks.usual_weapon(creature):
            raise Refusal(
                f"{creature.name}'s final damage comes before any weapon. "
                "Clear it with /character edit field:damage value:none."
            )
        if (bonus := re.search(r"\+\d+", name)) and str(weapon).count(bonus[0]) == 1:
            hint = f"The {bonus[0]} in its name adds nothing. Give it in properties too."
            member.scene.say(hint, style="aside")
        if re.search(r"(?i)(bow|sling)\b.*\bmelee", str(weapon)):
            member.scene.say(
                "It is saved as a melee weapon. Its properties can say otherwise.", style="aside"
            )


@action("/character spell add", prep=True)
def add_spell(member: Member, given: SpellEntry, who: str | None) -> None:
    spells = member.scene.game.require(member.scene.game.spells, "spells but Bloodcraft")
    for creature in _editing(member, who):
        _keep(member, creature, "spell", spells.read(creature, given))


@action("/character skill add", prep=True)
def add_skill(member: Member, given: SkillEntry, who: str | None) -> None:
    skills = member.scene.game.require(member.scene.game.skills, "skills")
    for creature in _editing(member, who):
        _keep(member, creature, "skill", skills.read(given))


@action("a removal from a sheet", prep=True)
def remove_entry(member: Member, kind: Listed, name: str, who: str | None) -> None:
    for creature in _editing(member, who):
        things = _list_of(member, creature, kind)
        thing = choose(name, {each.name: each for each in things}, f"{kind} of {creature.name}'s")
        things.remove(thing)
        member.scene.say(creature, f" no longer has {thing.name}.")
