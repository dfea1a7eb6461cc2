"""Harm, healing, conditions, injuries, rest and the passing of time."""

from collections.abc import Sequence
from typing import Any

from bot.actions.core import finding
from bot.actions.core.action import action
from bot.actions.core.finding import PARTY
from bot.actions.core.member import Member
from bot.actions.prep import companions
from bot.rules.abilities.tree import DYING
from bot.rules.engine.core import choices
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.parts import Injuries
from bot.rules.engine.fight import aftermath, rounds
from bot.rules.engine.lasting import clock, effects, uses
from bot.rules.engine.resolution import own_conditions
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import DRAINED, MARK
from bot.rules.state.creature import Creature
from bot.text.cleaning import fold
from bot.text.durations import read_duration
from bot.text.names import (
    by_name,
    choose,
    exact,
    find,
    head,
    read_name,
    read_note,
    refuse_typo,
    same_name,
)
from bot.text.refusal import Refusal


def _patients(member: Member, targets: str) -> Sequence[Creature]:
    patients = member.own(finding.some(member, targets))
    if not all(each.up for each in patients):
        member.require_gm("heal or wound the fallen by hand")
    return patients


@action("/damage")
def damage(member: Member, targets: str, amount: str, kind: str | None) -> None:
    victims = _patients(member, targets)
    if all(victim.gone for victim in victims):
        raise Refusal(f"{victims[0].name} is already {victims[0].life}.")
    with member.scene.concerning(*victims):
        member.scene.game.recovery.damage(member.scene, victims, amount, kind or "")


@action("/heal")
def heal(member: Member, targets: str, amount: str, pool: str | None) -> None:
    patients = _patients(member, targets)
    with member.scene.concerning(*patients):
        member.scene.game.recovery.heal(member.scene, patients, amount, pool or "")


@action("/condition add")
def add_condition(
    member: Member, targets: str, name: str, length: int | None, modifier: str | None
) -> None:
    scene, creatures = member.scene, member.own(finding.some(member, targets))
    standard = {each: each for each in member.view.words("condition", None)}
    own = None if modifier or exact(name, standard) else member.library.get("condition", name)
    if own:
        name, modifier = own.name, own.does
    condition = exact(name, standard) if modifier else find(name, standard, "condition")
    row = scene.game.vocabulary.table.get(condition.lower()) if condition else None
    if condition and modifier and not (row and row.ours):
        raise Refusal(f"{condition} has its own numbers. Give yours another name.")
    if condition and not modifier:
        for creature in creatures:
            afflict(scene, creature, condition, length)
        return
    if not modifier:
        known = [*standard, *member.library.likeliest("condition", name)]
        refuse_typo(name, known, "For a condition of your own, give it a modifier.")
    for creature in creatures:
        if row:
            effects.end(scene, creature, creature.condition(row.condition))
        line = own.does if own else read_note(modifier)
        own_conditions.give(scene, creature, condition or read_name(head(name)), line, length)
    with scene.concerning(*creatures):
        if row:
            scene.say(f"It does only that, in place of the usual {row.name}.", style="aside")
        elif not modifier:
            scene.say("It has no modifier, so it changes no roll.", style="aside")


def afflict(scene: Scene, who: Creature, name: str, rounds: int | None) -> None:
    """One of the game's own. Dying and Vitally Drained follow from numbers, so those change."""
    condition = name.lower()
    if who.gone or (condition != DYING and name != DRAINED):
        effects.afflict(scene, who, condition, rounds)
    elif rounds is not None:
        raise Refusal(f"{name} lasts until it is healed, so it takes no rounds.")
    elif condition == DYING:
        scene.game.harm.fell(scene, who)
    else:
        blood = casting.require(scene)
        vitality.drain(blood, blood[who.id])


@action("/condition remove")
def remove_condition(member: Member, targets: str, name: str) -> None:
    creatures = member.own(finding.some(member, targets))
    held = {effect.name: effect.name for each in creatures for effect in each.effects}
    if exact(name, {"Dying": True, "Vitally Drained": True}):
        raise Refusal("That follows from the creature's resources. Use /heal or /gm set.")
    if not held:
        raise Refusal("There is no condition there to remove.")
    name = choose(name, held, "condition there")
    for creature in creatures:
        while effect := creature.effect(name):
            if effect.condition == MARK:
                member.require_gm(f"remove a {effect.name} before a long rest does")
            effects.end(member.scene, creature, effect)


@action("/rest")
def rest(member: Member, kind: str | None, who: str | None, nights: int = 1) -> None:
    party = finding.actors(member, who or (PARTY if member.is_gm else None))
    if not who and not member.is_gm:
        following = (e for e in companions.of(member.scene, party[0]) if e in member.scene.party)
        party = [*party, *following]
    rest_together(member.scene, party, kind, nights)


def rest_together(scene: Scene, party: Sequence[Creature], kind: str | None, nights: int) -> None:
    rounds.forbid_in_fight(scene, "Nobody can rest during a fight. /combat end comes first.")
    resting = {each.id for each in party if each.life != "dying"}
    choices.default_all(scene, lambda choice: choice.owner in resting)
    with scene.concerning(*party):
        clock.rest(scene, party, kind or "", nights)


@action("/gm set", gm=True)
def set_value(member: Member, targets: str, field: str, value: str) -> None:
    scene, creatures = member.scene, finding.some(member, targets)
    ability = _ability_meant(member, creatures, field)
    for creature in creatures:
        # A foe's numbers stay with the GM, and the tracker shows what the table can see.
        with scene.visible_to("table" if creature.is_hero else "screen"):
            if not ability:
                scene.game.editing.set_value(scene, creature, field, value)
            elif own := same_name(ability, by_name(creature.features)):
                uses.set_left(scene, creature, own, value)


def limited_abilities(member: Member, creatures: Sequence[Creature]) -> dict[str, str]:
    """Those with uses to set, each with how it stands."""
    read = (uses.read(member.scene.game, e) for who in creatures for e in who.features)
    return {e.name: uses.status(e) or "ready" for e in read if e.does.limit or e.does.recharge}


def _ability_meant(member: Member, creatures: Sequence[Creature], field: str) -> str | None:
    """The game's own values come first, even by the start of a name."""
    values = member.view.words("value", None)
    if exact(field, values) is not None:
        return None
    if whole := exact(field, {e.name: e.name for who in creatures for e in who.features}):
        return whole
    if any(fold(name).startswith(fold(head(field))) for name in values):
        return None
    limited = {name: name for name in limited_abilities(member, creatures)}
    if not (begun := find(field, limited, "ability")):
        refuse_typo(field, limited, "Give its name in field.")
    return begun


@action("/gm revive", gm=True)
def revive(member: Member, targets: str) -> None:
    named = finding.some(member, targets)
    for creature in [each for each in named if not each.up] or named:
        member.scene.game.harm.revive(member.scene, creature)


@action("/gm time", gm=True)
def pass_time(member: Member, amount: str, rest: bool = True) -> None:
    aftermath.pass_time(member.scene, read_duration(amount), rest=rest)


@action("/injury roll")
def roll_injury(member: Member, table: str | None, who: str | None) -> None:
    for creature in finding.actors(member, who):
        with member.scene.concerning(creature):
            _injuries(member).roll(member.scene, creature, table or "")


@action("/injury add")
def add_injury(member: Member, name: str, table: str | None, who: str | None) -> None:
    for creature in finding.actors(member, who):
        _injuries(member).add(member.scene, creature, name, table or "")


@action("/injury treat", gm=True)
def treat_injury(
    member: Member, name: str, medicine: int | None, litany: str | None, who: str | None
) -> None:
    _injuries(member).treat(member.scene, finding.actor(member, who), name, medicine, litany or "")


@action("/injury treat", gm=True)
def cure_injury(member: Member, key: str, who: str) -> None:
    _injuries(member).cure(member.scene, finding.actor(member, who), key)


@action("/injury remove")
def remove_injury(member: Member, name: str, who: str | None) -> None:
    _injuries(member).remove(member.scene, finding.actor(member, who), name)


def _injuries(member: Member) -> Injuries[Any]:
    game = member.scene.game
    return game.require(game.injuries, "injury tables")
