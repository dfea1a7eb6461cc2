"""Effects run out as turns, rounds, fights and nights go by."""

from bot.rules.engine.core.game import Scene
from bot.rules.engine.lasting import effects
from bot.rules.state.combat import InitiativeSlot, standing_of
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect


def round_opens(scene: Scene) -> None:
    for creature in scene.creatures:
        for effect in creature.effects:
            if effect.rounds:
                effect.rounds -= 1


def round_ends(scene: Scene) -> None:
    for creature in scene.creatures:
        effects.expire(scene, creature, _ends_with_the_round)


def _ends_with_the_round(effect: Effect) -> bool:
    """One that began as a round opened has had its last whole round when 1 is left."""
    return effect.until == "round" or effect.rounds in (
        (0, 1) if effect.at == effects.TOP_OF_THE_ROUND else (0,)
    )


def turn_opens(scene: Scene, slot: InitiativeSlot) -> None:
    def reached(effect: Effect) -> bool:
        if effect.rounds != 0 or not effect.at:
            return False
        return standing_of(slot.rank[: len(effect.at)]) <= standing_of(effect.at)

    members = scene.each(slot.members)
    # A hidden turn ends nobody else's effect early, which would give it away.
    for creature in members if members[0].hidden else scene.creatures:
        for effect in creature.effects:
            if effect.rounds == 0:
                effects.expire(scene, creature, reached)
                break
    for member in members:
        if member.effects:
            effects.expire(scene, member, lambda effect: effect.until == "turn")
        for effect in member.effects:
            if effect.turns:
                effect.turns -= 1


def turn_ends(scene: Scene, slot: InitiativeSlot) -> None:
    for member in scene.each(slot.members):
        effects.expire(scene, member, lambda effect: effect.turns == 0)


def fight_ends(scene: Scene, creature: Creature) -> None:
    table = scene.game.vocabulary.table

    def is_over(effect: Effect) -> bool:
        is_shaken_off = table.get(effect.condition, effect).traits & {"held", "prone"}
        is_saved_against = effect.ending and (effect.ending.save or effect.ending.with_a_hold)
        is_brief = effect.stance or effect.until == "fight" or effects.rounds_left(effect) == 0
        return bool(is_brief or is_saved_against or (is_shaken_off and effect.source))

    effects.expire(scene, creature, is_over)
    for effect in creature.effects:
        effect.at = []


def rested(scene: Scene, creature: Creature, nights: int = 1) -> None:
    """It has had so many long rests."""
    table = scene.game.vocabulary.table
    for effect in creature.effects:
        if "heals nightly" in effect.traits:
            effect.stacked, effect.cannot_act = max(0, effect.stacked - nights), False
            effect.modifiers = dict.fromkeys(effect.modifiers, -effect.stacked)

    def is_over(effect: Effect) -> bool:
        traits = table.get(effect.condition, effect).traits
        is_healed = "heals nightly" in traits and not effect.stacked
        is_kept_up = effect.ending and (effect.ending.held_by or effect.ending.save)
        return bool(effect.until or is_healed or is_kept_up) or not traits.isdisjoint(
            ("ends with rest", "concentrating")
        )

    effects.expire(scene, creature, is_over)


def count_down(scene: Scene, creature: Creature, rounds: int) -> None:
    for effect in creature.effects:
        if effect.rounds is not None:
            effect.rounds = max(0, effect.rounds - rounds)
        if effect.turns is not None:
            effect.turns = max(0, effect.turns - rounds)
    # As when a fight ends, there are no turns in which to repeat a save.
    effects.expire(
        scene,
        creature,
        lambda e: effects.rounds_left(e) == 0 or bool(rounds and e.ending and e.ending.save),
    )
