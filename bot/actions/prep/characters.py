"""Making, editing, lending and removing characters."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from bot.actions.core import finding, learning, totals
from bot.actions.core.action import action
from bot.actions.core.finding import one
from bot.actions.core.member import Member
from bot.actions.prep import companions
from bot.actions.prep.fights import check_form, withdraw
from bot.rules.autoplay import orders
from bot.rules.engine.campaign import encounters, levels, recaps
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.engine.fight import roster
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature, Role
from bot.rules.state.events import Person, Said
from bot.rules.state.facts import Levelled
from bot.rules.state.model import Model
from bot.rules.state.options import AttackOptions, SkillEntry
from bot.sheets import fields
from bot.text import limits
from bot.text.names import choose, exact, head, read_name, same_name
from bot.text.refusal import Refusal, Stale

OTHER_FIELDS = {
    "name": "The name.",
    "owner": "Its player.",
    "role": "Foe, minion or leader.",
    "companion_of": "The character that it goes with, or none.",
}
OF_BLOODCRAFT = {"vit", "bloodcraft", "max_vit"}
Listed = Literal["weapon", "skill"]


def admit(member: Member, hero: Creature, player: int | None) -> None:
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
    words = f" ({scene.game.summary.level_line(hero)}) joins the party, played by "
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
        hero.template = hero.name
        hero.name = name or _free_name(member, hero.name, player or member.user)
    elif name:
        hero = game.creature(name=read_name(name))
    else:
        raise Refusal("Give the character a name, or choose a template.")
    typed = fields.fill(hero, stats, level)
    levels.grow(game, hero, 1, typed)
    if OF_BLOODCRAFT.intersection(typed):
        casting.require(member.scene)
    check_form(member, hero)
    admit(member, hero, player)
    if template and not name and hero.name[-1].isdigit():
        hint = "That hero was taken, so yours has a number. /character edit field:name changes it."
        member.scene.say(hint, style="aside")
    totals.offer(member, [hero], list(typed))


def _free_name(member: Member, template: str, player: int | None) -> str:
    """Several players may pick one ready-made hero. One player who taps twice gets only one."""
    name, number = template, 1
    while holder := finding.name_holder(member, name):
        if holder.owner == player and not holder.gone:
            raise Refusal(
                f"There is already someone called {holder.name}, with the same player. "
                "For a second, use /character create with that template and a name."
            )
        number += 1
        name = f"{template} {number}"
    return name


def sheets(member: Member, who: str | None) -> Sequence[Creature]:
    """Whose sheets are meant. A GM may also name a saved foe, or a ready-made one to save."""
    scene = member.scene
    if not (name := finding.saved_foe(member, who)):
        found = finding.actors(member, who, by_turn=False)
        if not all(each.is_hero for each in found):  # A player only runs what they summon.
            member.require_gm("read or change the sheet of what was summoned")
        return found
    if not scene.saved_foe(name):
        scene.bestiary.save(name, encounters.choose_foe(scene, name))
        told = f"{name} is ready-made, so this changes a copy in your bestiary."
        scene.say(told, style="aside", to="actor")
    return [scene.bestiary[name]]


def editing(member: Member, who: str | None) -> Iterator[Creature]:
    """Each sheet in turn. What is said of a foe's goes to the GM alone."""
    for creature in sheets(member, who):
        with member.scene.visible_to("table" if creature.is_hero else "actor"):
            yield creature
        if creature.id:
            member.scene.game.editing.conform(member.scene, creature)


@action("/character edit")
def edit(member: Member, field: str, value: str, who: str | None, player: int | None) -> None:
    scene = member.scene
    editable = fields.entries(scene.game.creature)
    name = choose(
        field,
        {key: each.name for key, each in editable.items()} | {f: f for f in OTHER_FIELDS},
        "field",
    )
    if name in OF_BLOODCRAFT:
        casting.require(scene)
    if name == "companion_of":
        _make_companion(member, who, companions.master_named(member, value))
        return
    if name in ("name", "owner"):
        one(sheets(member, who))
    for creature in editing(member, who):
        if name == "name":
            _rename(member, creature, value)
        elif name == "owner":
            _hand_over(member, creature, player)
        elif name == "role":
            _recast(member, creature, value)
        else:
            _set(member, creature, editable[name], value)
    if name not in OTHER_FIELDS:
        totals.offer(member, sheets(member, who), [name])
    in_play = not finding.saved_foe(member, who)
    if in_play and exact(field, member.view.words("value", None)) is not None:
        hint = "That is the sheet's own figure. A GM changes what is left with /gm set."
        scene.say(hint, style="aside", to="actor")


def _make_companion(member: Member, who: str | None, master: Creature | None) -> None:
    """A saved or ready-made creature becomes a character, with a sheet of its own."""
    scene = member.scene
    if master and (name := finding.saved_foe(member, who)):
        active = dict(scene.settings.active)
        companion = encounters.choose_foe(scene, name).fresh()
        companion.role, companion.becomes = "hero", None
        companion.name = _free_name(member, companion.name, None)
        admit(member, companion, master.owner)
        scene.settings.active = active
    else:
        companion = finding.actor(member, who)
        _require_owner(member, companion, "make a companion of")
    companions.bind(scene, companion, master)


def _set(member: Member, creature: Creature, field: fields.Entry, value: str) -> None:
    """Say what changed, and all that followed from it."""
    scene, game = member.scene, member.scene.game
    if not creature.up:
        member.require_gm("change the sheet of someone who has fallen")
    was = getattr(creature, field.name)
    was_called, gauges = game.summary.level_line(creature), game.summary.gauges(scene, creature)
    if field.name == "notes" and (more := re.fullmatch(r"(?s)\s*\+\s+(\S.*)", value)):
        field.set(creature, f"{was}\n{more[1]}")
        scene.say(creature, f"'s notes gain: {more[1]}")
        return
    field.set(creature, value, adjust=True)
    grown = levels.grow(game, creature, was) if field.name == "level" else []
    if field.name == "becomes":
        check_form(member, creature)
    words = f": {field.name} {fields.shown(was)} → {fields.shown(getattr(creature, field.name))}."
    if game.summary.level_line(creature) != was_called:
        words += f" {game.summary.level_line(creature)}."
    scene.emit(said := Said(), creature, words)
    if creature.id:
        game.editing.conform(scene, creature)
    said.gauges = [gauge for gauge in game.summary.gauges(scene, creature) if gauge not in gauges]
    if field.name == "notes" and was and creature.notes:
        scene.say("To add to notes instead, start with + and a space.", style="aside", to="actor")
    if grown:
        scene.say(creature, f": {'; '.join(grown)}.")
    if field.name == "level":
        note_level(scene, creature, was)
        if creature.is_hero and creature.level > was and not creature.template:
            scene.say(game.stock.to_choose, style="aside")


def gain_level(member: Member, hero: Creature) -> None:
    _set(member, hero, fields.entries(member.scene.game.creature)["level"], "+1")


def note_level(scene: Scene, who: Creature, was: int) -> None:
    if who.is_hero and who.level > was:
        report(scene, who, Levelled(level=who.level))
    elif who.is_hero:
        recaps.correct_level(scene, who)
    learning.follow_level(scene, who, was)


def _rename(member: Member, creature: Creature, name: str) -> None:
    if not creature.id or creature.hidden:
        raise Refusal("A saved or hidden foe keeps its name. Save or add it again under another.")
    old, creature.name = creature.name, finding.check_free(member, name, but=creature)
    orders.retarget(member.scene, old, creature.name)
    member.scene.say(f"{old} is now called ", creature, ".")


def _recast(member: Member, creature: Creature, role: str) -> None:
    roles: dict[str, Role] = {"foe": "foe", "minion": "minion", "leader": "leader"}
    if not creature.id:  # A saved foe is on no side yet.
        roles["ally"] = "ally"
    elif creature.in_party:
        raise Refusal("Only a foe's role can change. Remove an ally, and add it again.")
    creature.role = choose(role, roles, "role")
    article = "an" if creature.role == "ally" else "a"
    member.scene.say(creature, f" is now {article} {creature.role}.")


def _require_owner(member: Member, hero: Creature, verb: str) -> None:
    if not hero.is_hero:
        raise Refusal(f"{hero.name} is no player's character. /combat remove takes it out of play.")
    if hero.owner != member.user:
        member.require_gm(f"{verb} someone else's character")


def _set_players(scene: Scene, hero: Creature, owner: int | None, borrower: int | None) -> None:
    """Whoever no longer has the hero stops acting as it."""
    if (master := scene.get(hero.companion_of)) and owner != master.owner:
        raise Refusal(
            f"{hero.name} is {master.name}'s companion. First use /character edit "
            "field:companion_of value:none."
        )
    for each in (hero, *companions.of(scene, hero)):
        each.owner, each.borrower = owner, borrower
    scene.settings.active = {
        user: each
        for user, each in scene.settings.active.items()
        if each != hero.id or user in (owner, borrower)
    }


def _hand_over(member: Member, hero: Creature, player: int | None) -> None:
    _require_owner(member, hero, "give away")
    if not player:
        raise Refusal("Mention the new owner in value, with @ and their name.")
    _set_players(member.scene, hero, player, None)
    member.scene.settings.active.setdefault(player, hero.companion_of or hero.id)
    member.scene.say(hero, " now belongs to ", Person(user=player), ".")


@action("/character lend")
def lend(member: Member, player: int | None, who: str | None) -> None:
    lent = [] if player or who else [each for each in member.mine if each.borrower]
    lent = [each for each in lent if member.scene.get(each.companion_of) not in lent]
    hero = one(lent or finding.heroes(member, who))
    if player or hero.borrower != member.user:
        _require_owner(member, hero, "lend")
    if not player and not hero.borrower:
        raise Refusal(f"{hero.name} is not lent out. Name a player to lend them to.")
    _set_players(member.scene, hero, hero.owner, None if player == hero.owner else player)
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
    if hero.companion_of:
        raise Refusal(f"{hero.name} is a companion. Name them with who, or play their turn.")
    member.scene.settings.active[member.user] = hero.id
    member.scene.say("You now play ", hero, ".", to="actor")


@action("/character away")
def away(member: Member, who: str | None) -> None:
    named = _coming_or_going(member, who)
    following = [
        e for hero in named for e in companions.of(member.scene, hero) if e.away == hero.away
    ]
    for hero in {each.id: each for each in (*named, *following)}.values():
        if not hero.is_hero:
            raise Refusal(f"{hero.name} is no player's character. Use /combat remove.")
        hero.away = not hero.away
        if hero.away and member.scene.slot_of(hero):
            withdraw(member, hero)
        if hero.away:
            member.scene.say(hero, " is away. The same command brings them back.")
        elif member.scene.combat:
            member.scene.say(hero, " is back. /combat join brings them into the fight.")
        else:
            member.scene.say(hero, " is back.")


def _coming_or_going(member: Member, who: str | None) -> Sequence[Creature]:
    """`party` is those present, and so with nobody present it is those who are away."""
    absent = [hero for hero in member.scene.heroes if hero.away and not hero.gone]
    if who and finding.means_party(who) and absent and not member.scene.party:
        return member.own(absent)
    return finding.heroes(member, who)


def to_delete(member: Member, name: str) -> Creature:
    """Whom the question names, since a player cannot undo once someone else has acted."""
    hero = finding.actor(member, name)
    _require_owner(member, hero, "delete")
    return hero


@action("/character delete")
def delete(member: Member, creature: int) -> None:
    if not (hero := member.scene.get(creature)):
        raise Stale("That character is already deleted.")
    _require_owner(member, hero, "delete")
    discard(member, hero)
    member.scene.say(hero, " is deleted. /undo brings them back.")


def discard(member: Member, hero: Creature) -> None:
    if member.scene.slot_of(hero):
        roster.remove(member.scene, hero)
    for companion in companions.of(member.scene, hero):
        companion.companion_of = None
    member.scene.delete(hero)
    orders.retarget(member.scene, hero.name, None)


def _list_of(member: Member, creature: Creature, kind: Listed) -> list[Any]:
    things: list[Any] | None = getattr(creature, f"{kind}s", None)
    return member.scene.game.require(things, f"{kind}s")


def _keep(
    member: Member, creature: Creature, kind: Listed, thing: Any, *, first: bool = False
) -> None:
    """Add to one of a sheet's lists. The same name again replaces the old entry, and says so."""
    things = _list_of(member, creature, kind)
    old = _entry(member, creature, kind, thing.name)
    at = things.index(old) if old else len(things)
    del things[at : at + 1]
    if len(things) >= limits.ENTRIES:
        raise Refusal(f"A sheet can have at most {limits.ENTRIES} {kind}s. Remove one first.")
    things.insert(0 if first else at, thing)
    member.scene.say(creature, f" has {thing}.")
    if old and str(old) != str(thing):
        member.scene.say(f"It was {old}. /undo brings that back.", style="aside")


def _entry(member: Member, creature: Creature, kind: Listed, name: str) -> Any:
    return same_name(name, {each.name: each for each in _list_of(member, creature, kind)})


def _weapon(
    member: Member, creature: Creature, name: str, damage: str | None, properties: str | None
) -> Model:
    """Over one of the same name, an option that is left out keeps what that one had."""
    old = _entry(member, creature, "weapon", name)
    blank = member.scene.game.weapon.model_validate({"name": read_name(head(name))})
    weapon: Model = old.model_copy(deep=True) if old and not properties else blank
    if old:
        field = fields.entries(type(weapon))["damage"].name
        setattr(weapon, field, getattr(old, field))
    fields.fill(weapon, ", ".join(filter(None, [damage and f"damage {head(damage)}", properties])))
    return weapon


@action("/character weapon add")
def add_weapon(
    member: Member,
    name: str,
    damage: str | None,
    properties: str | None,
    usual: bool,
    who: str | None,
) -> None:
    for creature in editing(member, who):
        weapon = _weapon(member, creature, name, damage, properties)
        _keep(member, creature, "weapon", weapon, first=usual)
        if usual and not same_name(
            member.scene.game.attacks.weapon_name(creature, AttackOptions()), {head(name): name}
        ):
            raise Refusal(
                f"{creature.name}'s final damage or printed attacks come before any weapon. "
                "Clear them with /character edit, and the value none."
            )
        if (bonus := re.search(r"\+\d+", name)) and str(weapon).count(bonus[0]) == 1:
            hint = f"The {bonus[0]} in its name adds nothing. Give it in properties too."
            member.scene.say(hint, style="aside")
        if re.search(r"(?i)(bow|sling)\b.*\bmelee", str(weapon)):
            member.scene.say(
                "It is saved as a melee weapon. Its properties can say otherwise.", style="aside"
            )


@action("/character skill add")
def add_skill(member: Member, given: SkillEntry, who: str | None) -> None:
    skills = member.scene.game.require(member.scene.game.skills, "skills")
    for creature in editing(member, who):
        _keep(member, creature, "skill", skills.read(creature, given))


@action("a removal from a sheet")
def remove_entry(member: Member, kind: Listed, name: str, who: str | None) -> None:
    for creature in editing(member, who):
        things = _list_of(member, creature, kind)
        thing = choose(name, {each.name: each for each in things}, f"{kind} of {creature.name}'s")
        things.remove(thing)
        member.scene.say(creature, f" no longer has {thing.name}.")
