"""Making, editing, lending and removing characters."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from bot.rules import fields, files, limits, roster
from bot.rules.bloodcraft import casting
from bot.rules.creature import Creature, Role
from bot.rules.events import Person, Said
from bot.rules.options import SkillEntry, SpellEntry
from bot.rules.refusal import Refusal
from bot.rules.text import choose, exact, fold, head, read_name
from bot.table.intent import intent
from bot.table.intents.fights import withdraw
from bot.table.seat import Seat, one

SAVED = " (saved)"
OTHER_FIELDS = {"name": "The name.", "owner": "Its player.", "role": "Foe, minion or leader."}
_OF_BLOODCRAFT = {"vit", "bloodcraft", "max_vit"}
Listed = Literal["weapon", "spell", "skill"]


def _admit(seat: Seat, hero: Creature, player: int | None) -> None:
    scene = seat.scene
    if len(scene.heroes) >= limits.CHARACTERS:
        raise Refusal(f"A campaign can have at most {limits.CHARACTERS} characters.")
    if player not in (None, seat.user):
        seat.require_gm("make a character for someone else")
    hero.name, hero.id, hero.owner = seat.check_free(hero.name), scene.stamp(), player or seat.user
    assert hero.owner
    scene.add(hero)
    scene.settings.active[hero.owner] = hero.id
    scene.game.settle(scene, hero)
    words = f" ({scene.game.calling(hero)}) joins the party, played by "
    said = Said(kind="said", gauges=scene.game.gauges(scene, hero))
    scene.emit(said, hero, words, Person(user=hero.owner), ".")
    if scene.combat and not scene.combat.round:
        roster.join(scene, hero)
    elif scene.combat:
        scene.say("/combat join brings them into the fight.", style="aside")


@intent()
def create(
    seat: Seat,
    name: str | None,
    level: int | None,
    stats: str | None,
    template: str | None,
    player: int | None,
) -> None:
    game = seat.scene.game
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
        casting.require(seat.scene)
    _admit(seat, hero, player)


@intent()
def import_sheet(seat: Seat, file: bytes, player: int | None) -> None:
    """A file with the name of one's own character replaces that sheet."""
    scene = seat.scene
    sheet = files.read_character(scene.game, file)
    old = exact(sheet.name, {hero.name: hero for hero in scene.heroes})
    if not old or not (seat.is_gm or old.owner == seat.user):
        _admit(seat, sheet, player)
        return
    if scene.place_of(old):
        raise Refusal(f"{old.name} is in the fight. Import the sheet when it is over.")
    if not old.up:
        seat.require_gm("replace the sheet of someone who has fallen")
    for field in ("id", "name", "owner", "borrower", "away"):
        setattr(sheet, field, getattr(old, field))
    for field in scene.game.secret_fields if sheet.life == old.life else ():
        setattr(sheet, field, getattr(old, field))
    if not seat.is_gm and sheet.corruption < old.corruption:
        sheet.corruption = old.corruption
        scene.say("Corruption stays as it was, since only a GM removes it.", to="actor")
    scene.choices[:] = [choice for choice in scene.choices if choice.owner != old.id]
    scene.add(sheet)
    scene.game.settle(scene, sheet)
    scene.emit(
        Said(kind="said", gauges=scene.game.gauges(scene, sheet)),
        sheet,
        "'s sheet is replaced from a file.",
    )


def sheets(seat: Seat, who: str | None) -> Sequence[Creature]:
    """Whose sheets are meant. A GM may also name a foe saved in the bestiary."""
    if who and seat.is_gm:
        saved = {foe.name: foe for foe in seat.scene.prep.bestiary}
        foe = exact(who, {name + SAVED: each for name, each in saved.items()})
        if foe := foe or (None if exact(who, seat.names()) else exact(who, saved)):
            return [foe]
    return seat.actors(who)


def _editing(seat: Seat, who: str | None) -> Iterator[Creature]:
    """Each sheet in turn. What is said of a foe's goes to the GM alone."""
    for creature in sheets(seat, who):
        with seat.scene.before("table" if creature.is_hero else "actor"):
            yield creature
        if creature.id:
            seat.scene.game.settle(seat.scene, creature)


@intent(prep=True)
def edit(seat: Seat, field: str, value: str, who: str | None, player: int | None) -> None:
    scene = seat.scene
    editable = fields.entries(scene.game.creature)
    name = choose(
        field,
        {key: each.name for key, each in editable.items()} | {f: f for f in OTHER_FIELDS},
        "field",
    )
    if name in _OF_BLOODCRAFT:
        casting.require(scene)
    if name in ("name", "owner"):
        one(sheets(seat, who))
    for creature in _editing(seat, who):
        if name == "name":
            _rename(seat, creature, value)
        elif name == "owner":
            _hand_over(seat, creature, player)
        elif name == "role":
            _recast(seat, creature, value)
        else:
            _set(seat, creature, editable[name], value)
    if exact(field, seat.known.words("value", None)) is not None:
        hint = "That is the sheet's own figure. A GM changes what is left with /gm set."
        scene.say(hint, style="aside", to="actor")


def _set(seat: Seat, creature: Creature, field: fields.Entry, value: str) -> None:
    """Say what changed, and all that followed from it."""
    scene, game = seat.scene, seat.scene.game
    if not creature.up:
        seat.require_gm("change the sheet of someone who has fallen")
    was = getattr(creature, field.name)
    calling, gauges = game.calling(creature), game.gauges(scene, creature)
    field.set(creature, value, adjust=True)
    words = f": {field.name} {fields.shown(was)} → {fields.shown(getattr(creature, field.name))}."
    if game.calling(creature) != calling:
        words += f" {game.calling(creature)}."
    scene.emit(said := Said(kind="said"), creature, words)
    if creature.id:
        game.settle(scene, creature)
    said.gauges = [gauge for gauge in game.gauges(scene, creature) if gauge not in gauges]


def _rename(seat: Seat, creature: Creature, name: str) -> None:
    if not creature.id or creature.hidden:
        raise Refusal("A saved or hidden foe keeps its name. Save or add it again under another.")
    old, creature.name = creature.name, seat.check_free(name, but=creature)
    seat.scene.say(f"{old} is now called ", creature, ".")


def _recast(seat: Seat, creature: Creature, role: str) -> None:
    if creature.in_party:
        raise Refusal("Only a foe's role can change. Remove an ally, and add it again.")
    roles: dict[str, Role] = {"foe": "foe", "minion": "minion", "leader": "leader"}
    creature.role = choose(role, roles, "role")
    seat.scene.say(creature, f" is now a {creature.role}.")


def _require_owner(seat: Seat, hero: Creature, deed: str) -> None:
    if not hero.is_hero:
        raise Refusal(f"{hero.name} is no player's character. /combat remove takes it out of play.")
    if hero.owner != seat.user:
        seat.require_gm(f"{deed} someone else's character")


def _hand_over(seat: Seat, hero: Creature, player: int | None) -> None:
    _require_owner(seat, hero, "give away")
    if not player:
        raise Refusal("Mention the new owner in value, with @ and their name.")
    active = seat.scene.settings.active
    if active.get(hero.owner or 0) == hero.id:
        del active[hero.owner or 0]
    hero.owner, hero.borrower = player, None
    active.setdefault(player, hero.id)
    seat.scene.say(hero, " now belongs to ", Person(user=player), ".")


@intent()
def lend(seat: Seat, player: int | None, who: str | None) -> None:
    hero = seat.actor(who)
    if player or hero.borrower != seat.user:
        _require_owner(seat, hero, "lend")
    if not player and not hero.borrower:
        raise Refusal(f"{hero.name} is not lent out. Name a player to lend them to.")
    hero.borrower = None if player == hero.owner else player
    if hero.borrower:
        seat.scene.say(hero, " is lent to ", Person(user=hero.borrower), ".")
    else:
        seat.scene.say(hero, " is back with their owner.")


@intent()
def use(seat: Seat, name: str) -> None:
    assert seat.user
    hero = seat.actor(name)
    if hero not in seat.mine:
        raise Refusal(f"{hero.name} is not yours to play. Name them with who, or /character lend.")
    seat.scene.settings.active[seat.user] = hero.id
    seat.scene.say("You now play ", hero, ".", to="actor")


@intent()
def away(seat: Seat, who: str | None) -> None:
    for hero in seat.actors(who):
        if not hero.is_hero:
            raise Refusal(f"{hero.name} is no player's character. Use /combat remove.")
        hero.away = not hero.away
        if hero.away and seat.scene.place_of(hero):
            withdraw(seat, hero)
        back = "is back." + " /combat join brings them into the fight." * bool(seat.scene.combat)
        seat.scene.say(
            hero, " is away. The same command brings them back." if hero.away else f" {back}"
        )


@intent()
def delete(seat: Seat, name: str) -> None:
    hero = seat.actor(name)
    _require_owner(seat, hero, "delete")
    discard(seat, hero)
    seat.scene.say(hero, " is deleted. /undo brings them back.")


def discard(seat: Seat, hero: Creature) -> None:
    if seat.scene.place_of(hero):
        roster.remove(seat.scene, hero)
    seat.scene.delete(hero)


def _keep(seat: Seat, creature: Creature, kind: Listed, thing: Any, *, first: bool = False) -> None:
    """Add to one of a sheet's lists. The same name again replaces the old entry."""
    things = seat.scene.game.entries(creature, kind)
    names = [fold(each.name) for each in things]
    at = names.index(fold(thing.name)) if fold(thing.name) in names else len(things)
    things[at : at + 1] = []
    if len(things) >= limits.ENTRIES:
        raise Refusal(f"A sheet can have at most {limits.ENTRIES} {kind}s. Remove one first.")
    things.insert(0 if first else at, thing)
    seat.scene.say(creature, f" has {thing}.")


@intent(prep=True)
def add_weapon(seat: Seat, name: str, properties: str, usual: bool, who: str | None) -> None:
    for creature in _editing(seat, who):
        weapon = seat.scene.game.weapon.model_validate({"name": read_name(head(name))})
        fields.fill(weapon, properties)
        _keep(seat, creature, "weapon", weapon, first=usual)
        if usual and not seat.scene.game.usual_weapon(creature):
            raise Refusal(
                f"{creature.name}'s final damage comes before any weapon. "
                "Clear it with /character edit field:damage value:none."
            )
        if (bonus := re.search(r"\+\d+", name)) and str(weapon).count(bonus[0]) == 1:
            hint = f"The {bonus[0]} in its name adds nothing. Give it in properties too."
            seat.scene.say(hint, style="aside")
        if re.search(r"(?i)(bow|sling)\b.*\bmelee", str(weapon)):
            seat.scene.say(
                "It is saved as a melee weapon. Its properties can say otherwise.", style="aside"
            )


@intent(prep=True)
def add_spell(seat: Seat, given: SpellEntry, who: str | None) -> None:
    for creature in _editing(seat, who):
        _keep(seat, creature, "spell", seat.scene.game.read_spell(creature, given))


@intent(prep=True)
def add_skill(seat: Seat, given: SkillEntry, who: str | None) -> None:
    for creature in _editing(seat, who):
        _keep(seat, creature, "skill", seat.scene.game.read_skill(given))


@intent(prep=True)
def remove_entry(seat: Seat, kind: Listed, name: str, who: str | None) -> None:
    for creature in _editing(seat, who):
        things = seat.scene.game.entries(creature, kind)
        thing = choose(name, {each.name: each for each in things}, f"{kind} of {creature.name}'s")
        things.remove(thing)
        seat.scene.say(creature, f" no longer has {thing.name}.")
