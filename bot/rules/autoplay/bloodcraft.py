"""Rules of thumb for the eight Bloodcraft effects."""

from typing import Any

from bot.rules.autoplay.outlook import AREA, FAILS_SAVE, HALVED, HITS, Judgement, Outlook
from bot.rules.engine.game import Scene
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import ARMOUR, BLADE, POWERS
from bot.rules.state.creature import Creature

_ROUNDS_LEFT = 3  # For which a boon is expected to matter.
_POINT = 0.05  # What a point of VIT is worth, in ordinary attacks.


def outlook(scene: Scene, judgement: Judgement[Any], who: Creature, name: str) -> Outlook | None:
    """None for one that does nothing in a fight, or that would take an Overreach."""
    scene, power = casting.require(scene), POWERS[name]
    caster = scene[who.id]
    kept_back = 0 if power.does == "heal" else 1  # An empty pool leaves it Vitally Drained.
    if vitality.pool(scene, caster) < power.cost + kept_back:
        return None
    usual, amount = judgement.usual_harm(who), judgement.of_dice(power.dice, 8)
    if power.does == "heal":
        found = Outlook("friends", healing=amount)
    elif power.does == "harm":
        taken = judgement.harm_taken(who)[0]
        regained = min(amount, taken) / 2 if power.leech else 0
        felt = judgement.VITAL if power.type == "vital" else 1
        most = AREA if power.aim == "area" else 1
        found = Outlook("foes", most, harm=(amount * felt + regained) * HALVED)
    elif power.does == "fell":
        found = Outlook("foes", edge=FAILS_SAVE * 5 * usual, only=lambda foe: foe.role != "minion")
    elif name == BLADE:
        edge = HITS * judgement.of_dice(1, 6) * judgement.VITAL * _ROUNDS_LEFT
        found = Outlook("self", edge=edge, lasting=name)
    elif name == ARMOUR:
        found = Outlook("self", edge=usual * power.natural_armour / 12 * _ROUNDS_LEFT, lasting=name)
    else:
        return None
    needed = (
        min(
            30, 10 + 2 * power.cost if scene.rules.bloodcraft_dc == "gentle" else 5 + 5 * power.cost
        )
        - vitality.modifier(caster)
        - caster.bloodcraft
    )
    chance = min(0.95, max(0.05, (21 - needed) / 20))
    return found._replace(chance=chance, price=power.cost * _POINT * usual)
