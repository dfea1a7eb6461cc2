"""What a creature picks, does on its turn, and answers, when it plays itself.

It chooses among the options that a person would be shown. Each is given a worth by rules of thumb,
and the best is taken.
"""

from bot.rules.autoplay import abilities, orders
from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.weighing import JUDGEMENTS, Weighing
from bot.rules.engine import declarations, encounters, reactions, uses
from bot.rules.engine.abilities import Aiming, option
from bot.rules.engine.choices import Choice
from bot.rules.engine.game import Scene
from bot.rules.state.creature import Creature

_HOLDS = 0.85  # The chance that a Declared Maneuver lasts until its owner's turn.
_BESIDES = ("swift", "free")  # Timings that leave the attack, and so come before it.


class Policy:
    def pick(self, scene: Scene, who: Creature) -> str:
        weighing = Weighing(scene, who)
        if (ordered := weighing.orders.maneuver) and _can_pick(scene, who, ordered):
            return ordered
        best, to_beat = weighing.judgement.usual_pick(scene, who)
        # A Declared Maneuver takes the action, and an instant one leaves it for an attack.
        attack = weighing.usual if scene.game.attacks.usual_weapon(who) else weighing.usual / 2
        for each in weighing.judgement.own_picks(scene, who):
            if each.usable:
                worth = weighing.of_usable(each.usable).worth
                if each.usable.does.timing != "instant" and not each.usable.is_item:
                    worth = worth * _HOLDS - attack
                if worth > to_beat:
                    best, to_beat = each.name, worth
        return best

    def move(self, scene: Scene, who: Creature) -> Move | None:
        """Its next move this turn, or None when it has done all that is worth doing."""
        weighing = Weighing(scene, who)
        best, to_beat = None, 0.0
        for each in scene.game.turns.options(scene, [who]):
            besides = each.usable and each.usable.does.timing.startswith(_BESIDES)
            worth, targets = weighing.of_turn_option(each, 0 if besides else to_beat)
            if besides and worth > 0:
                return Move(each, targets)
            if worth > to_beat:
                best, to_beat = Move(each, targets), worth
        return best

    def react(self, scene: Scene, who: Creature, attacker: Creature) -> Move | None:
        """What it does, having been attacked."""
        usables = reactions.abilities(scene, who)
        if not usables or not reactions.can_react(scene, who):
            return None
        weighing = Weighing(scene, who, only=attacker)
        usable = max(usables, key=lambda each: weighing.of_usable(each).worth)
        worth, targets = weighing.of_usable(usable)
        return Move(option(scene, who, usable), targets) if worth > 0 else None

    def answer(self, scene: Scene, choice: Choice) -> str | None:
        """None is the default, which spends nothing and never Overreaches."""
        who = scene[choice.owner]
        if isinstance(choice, Aiming):
            key = _next_target(scene, who, choice)
        else:
            spend = orders.in_force(scene, who).spend is not False
            key = JUDGEMENTS[scene.game.key].answer(scene, choice, spend=spend)
        return key if key and any(key == each.key for each in choice.options(scene)) else None


def _can_pick(scene: Scene, who: Creature, name: str) -> bool:
    rules = declarations.rules_of(scene)
    return rules.FREE_TEXT or any(each.name == name for each in rules.options(scene, who))


def _next_target(scene: Scene, who: Creature, choice: Aiming) -> str | None:
    usable = choice.usable(scene)
    targets = Weighing(scene, who).of_usable(usable, picked=True).targets if usable else ()
    return next((str(each.id) for each in targets if each.id not in choice.at), None)


def unused(scene: Scene) -> list[str]:
    """The abilities and spells in this fight that tactics cannot weigh, and so never use."""
    judgement = JUDGEMENTS[scene.game.key]
    sheets = [*scene.combatants, *(encounters.sheet_of(scene, e) for e in scene.fight.waves)]
    names = (
        usable.name
        for who in sheets
        for usable in uses.known(scene, who)
        if (usable.stored or usable.does.timing != "bloodcraft")
        and (usable.does.is_story or usable.does.timing)
        and not abilities.outlook(judgement, usable)
    )
    return list(dict.fromkeys(names))
