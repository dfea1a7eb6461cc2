"""What a creature can do off its turn."""

from bot.rules.abilities.tree import Restore, Usable
from bot.rules.engine import choices, uses
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature
from bot.rules.state.events import Suggested

MOST_SUGGESTED = 2  # For one creature, on one attack's card.


def can_react(scene: Scene, who: Creature) -> bool:
    fight = who.fight
    if fight.reacted or fight.surprised or not scene.under_way(who):
        return False
    # A save that it has yet to settle may well fell it.
    for choice in choices.pending(scene):
        if choice.owner == who.id and choice.holds_up and choice.lasts == "turn":
            return False
    return scene.game.turns.can_react(who)


def abilities(scene: Scene, who: Creature) -> list[Usable]:
    """Its own reactions that it can pay for."""
    return [
        usable
        for usable in uses.own(scene.game, who)
        if uses.timing(scene.game, usable).reaction and not uses.why_not(scene, who, usable)
    ]


def suggest(scene: Scene, target: Creature, attacker: Creature) -> None:
    """Put a hero's reactions on the card of an attack on them. A foe's are the GM's secret."""
    if not (target.is_hero and target.abilities and can_react(scene, target)):
        return
    for usable in abilities(scene, target)[:MOST_SUGGESTED]:
        at_a_foe = usable.does.aim.side == "foe"
        if at_a_foe and (not attacker.up or attacker.in_party):
            continue
        if not at_a_foe and not usable.does.every(Restore):
            continue  # A guard comes too late for this attack, and would seem to promise otherwise.
        args: list[int | str] = [target.id, usable.key, attacker.id if at_a_foe else 0]
        label = f"{target.name}: {usable.name}"
        scene.emit(Suggested(label=label, verb="use", args=[*args, scene.fight.round]))


def withdraw_spent(scene: Scene) -> None:
    """Take back the suggestions that tactics have since taken, or played past."""

    def is_spent(event: object) -> bool:
        if not isinstance(event, Suggested) or event.verb != "use":
            return False
        hero, *_, made_in = event.args
        return made_in != scene.fight.round or not can_react(scene, scene[int(hero)])

    scene.events[:] = [event for event in scene.events if not is_spent(event)]
