"""The lists on a sheet that a game gives it: weapons and skills."""

import re
from typing import Any, Literal

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.member import Member
from bot.rules.state.creature import Creature
from bot.rules.state.model import Model
from bot.rules.state.options import AttackOptions, SkillEntry
from bot.sheets import fields
from bot.text import limits
from bot.text.names import by_name, choose, head, read_name, same_name
from bot.text.refusal import Refusal

Listed = Literal["weapon", "skill"]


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
    return same_name(name, by_name(_list_of(member, creature, kind)))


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
    for creature in finding.editing(member, who):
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
    for creature in finding.editing(member, who):
        _keep(member, creature, "skill", skills.read(creature, given))


@action("a removal from a sheet")
def remove_entry(member: Member, kind: Listed, name: str, who: str | None) -> None:
    for creature in finding.editing(member, who):
        things = _list_of(member, creature, kind)
        thing = choose(name, by_name(things), f"{kind} of {creature.name}'s")
        things.remove(thing)
        member.scene.say(creature, f" no longer has {thing.name}.")
