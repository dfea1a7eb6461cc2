"""Harm, healing, conditions, injuries, rest and the passing of time."""

from collections.abc import Sequence

from bot.rules import aftermath, choices, effects
from bot.rules.creature import Creature
from bot.rules.refusal import Refusal
from bot.rules.text import (
    choose,
    exact,
    find,
    head,
    read_duration,
    read_name,
    read_note,
    refuse_typo,
)
from bot.table.intent import intent
from bot.table.seat import PARTY, Seat

_MODIFIABLE = {name: name for name in ("attack", "ac", "check", "save", "damage", "initiative")}
_MODIFIABLE |= {"attacks": "attack", "hit": "attack", "checks": "check", "saves": "save"}


def _patients(seat: Seat, targets: str) -> Sequence[Creature]:
    patients = seat.own(seat.some(targets))
    if not all(each.up for each in patients):
        seat.require_gm("heal or wound the fallen by hand")
    return patients


@intent()
def damage(seat: Seat, targets: str, amount: str, kind: str | None) -> None:
    victims = _patients(seat, targets)
    if all(victim.gone for victim in victims):
        raise Refusal(f"{victims[0].name} is already {victims[0].life}.")
    with seat.scene.concerning(*victims):
        seat.scene.game.damage(seat.scene, victims, amount, kind or "")


@intent()
def heal(seat: Seat, targets: str, amount: str, pool: str | None) -> None:
    patients = _patients(seat, targets)
    with seat.scene.concerning(*patients):
        seat.scene.game.heal(seat.scene, patients, amount, pool or "")


@intent()
def add_condition(
    seat: Seat, targets: str, name: str, rounds: int | None, modifier: str | None
) -> None:
    scene, creatures = seat.scene, seat.own(seat.some(targets))
    standard = {each: each for each in seat.known.words("condition", None)}
    condition = exact(name, standard) if modifier else find(name, standard, "condition")
    if condition and modifier:
        raise Refusal(f"{condition} has its own numbers. Give yours another name.")
    if condition:
        for creature in creatures:
            scene.game.afflict(scene, creature, condition, rounds)
        return
    if not modifier:
        refuse_typo(name, standard, "For a condition of your own, give it a modifier.")
    modifiable = _MODIFIABLE | dict(scene.game.modifiable(scene))
    custom = effects.custom(read_name(head(name)), read_note(modifier), modifiable)
    for creature in creatures:
        effect = effects.begin(scene, creature, custom, rounds)
        scene.say(creature, f" has {effects.describe(effect, in_full=True)}.")
    if not modifier:
        with scene.concerning(*creatures):
            scene.say("It has no modifier, so it changes no roll.", style="aside")


@intent()
def remove_condition(seat: Seat, targets: str, name: str) -> None:
    creatures = seat.own(seat.some(targets))
    held = {effect.name: effect.name for each in creatures for effect in each.effects}
    if exact(name, {"Dying": True, "Vitally Drained": True}):
        raise Refusal("That follows from the creature's resources. Use /heal or /gm set.")
    if not held:
        raise Refusal("There is no condition there to remove.")
    name = choose(name, held, "condition there")
    for creature in creatures:
        if creature.drop(name):
            seat.scene.say(f"{name} ends for ", creature, ".")


@intent()
def rest(seat: Seat, kind: str | None, who: str | None) -> None:
    scene = seat.scene
    party = seat.actors(who or (PARTY if seat.is_gm else None))
    if any(map(scene.under_way, party)):
        scene.forbid("Nobody can rest in the middle of a fight. /combat end comes first.")
    resting = {each.id for each in party if each.life != "dying"}
    choices.settle(scene, lambda choice: choice.owner in resting)
    with scene.concerning(*party):
        scene.game.rest(scene, party, kind or "")


@intent(gm=True)
def set_value(seat: Seat, targets: str, field: str, value: str) -> None:
    for creature in seat.some(targets):
        # A foe's numbers stay with the GM, and the tracker shows what the table can see.
        with seat.scene.before("table" if creature.is_hero else "screen"):
            seat.scene.game.set_value(seat.scene, creature, field, value)


@intent(gm=True)
def revive(seat: Seat, targets: str) -> None:
    named = seat.some(targets)
    for creature in [each for each in named if not each.up] or named:
        seat.scene.game.revive(seat.scene, creature)


@intent(gm=True)
def pass_time(seat: Seat, amount: str) -> None:
    aftermath.pass_time(seat.scene, read_duration(amount))


@intent()
def roll_injury(seat: Seat, table: str | None, who: str | None) -> None:
    for creature in seat.actors(who):
        with seat.scene.concerning(creature):
            seat.scene.game.roll_injury(seat.scene, creature, table or "")


@intent()
def add_injury(seat: Seat, name: str, table: str | None, who: str | None) -> None:
    for creature in seat.actors(who):
        seat.scene.game.add_injury(seat.scene, creature, name, table or "")


@intent(gm=True)
def treat_injury(
    seat: Seat, name: str, medicine: int | None, litany: str | None, who: str | None
) -> None:
    seat.scene.game.treat_injury(seat.scene, seat.actor(who), name, medicine, litany or "")


@intent()
def remove_injury(seat: Seat, name: str, who: str | None) -> None:
    seat.scene.game.remove_injury(seat.scene, seat.actor(who), name)
