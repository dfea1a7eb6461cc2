"""`/character edit`, and all that follows from a field's new value."""

import re

from bot.actions.core import finding, learning, totals
from bot.actions.core.action import action
from bot.actions.core.finding import one
from bot.actions.core.member import Member
from bot.actions.prep import characters, companions, players
from bot.actions.prep.wanted_foes import check_form
from bot.rules.autoplay import orders
from bot.rules.engine.campaign import encounters, levels, recaps
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.reports import report
from bot.rules.games.bloodcraft import casting
from bot.rules.state.creature import Creature, Role
from bot.rules.state.events import Said
from bot.rules.state.facts import Levelled
from bot.sheets import fields
from bot.text.names import choose, exact
from bot.text.refusal import Refusal

OTHER_FIELDS = {
    "name": "The name.",
    "owner": "Its player.",
    "role": "Foe, minion or leader.",
    "companion_of": "The character that it goes with, or none.",
}


@action("/character edit")
def edit(member: Member, field: str, value: str, who: str | None, player: int | None) -> None:
    scene = member.scene
    editable = fields.entries(scene.game.creature)
    name = choose(
        field,
        {key: each.name for key, each in editable.items()} | {f: f for f in OTHER_FIELDS},
        "field",
    )
    if name in characters.OF_BLOODCRAFT:
        casting.require(scene)
    if name == "companion_of":
        _make_companion(member, who, companions.master_named(member, value))
        return
    if name in ("name", "owner"):
        one(finding.sheets(member, who))
    for creature in finding.editing(member, who):
        if name == "name":
            _rename(member, creature, value)
        elif name == "owner":
            players.hand_over(member, creature, player)
        elif name == "role":
            _recast(member, creature, value)
        else:
            _set(member, creature, editable[name], value)
    if name not in OTHER_FIELDS:
        totals.offer(member, finding.sheets(member, who), [name])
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
        companion.name = characters.free_name(member, companion.name, None)
        characters.admit(member, companion, master.owner)
        scene.settings.active = active
    else:
        companion = finding.actor(member, who)
        players.require_owner(member, companion, "make a companion of")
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
    called = game.summary.level_line(creature)
    if field.name == "level":  # Each starts with the level, which has just been said.
        was_called, called = was_called.partition(", ")[2], called.partition(", ")[2]
    if called != was_called:
        words += f" {called[:1].upper()}{called[1:]}."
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
