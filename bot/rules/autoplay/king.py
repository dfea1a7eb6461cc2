"""Rules of thumb for KING, in wounds."""

from functools import partial
from math import comb

from bot.rules.abilities.tree import Amount, Mechanics
from bot.rules.autoplay.outlook import HITS, OTHER_WEAPON, Outlook
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import PickOption, TurnOption
from bot.rules.games.king import checks, maneuvers, summary
from bot.rules.games.king.checks import OpenPool
from bot.rules.games.king.disruption import Disrupted
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.state.options import CheckOptions

_ATTACK = HITS + 0.05  # A crit deals a second wound.
_BRACE = 0.5  # The Vigor is sure, but matters only to one who is then hit.
_STANCE = 0.1
VITAL = 1.0
POINT_OF_HARM = 1 / _ATTACK
HEALED, BUFFER = "wounds", "vigor"


def mean(amount: Amount) -> float:
    """Each of Bloodcraft's dice is one wound."""
    return sum(addend.number for addend in amount.addends)


def can_afford(who: KingCreature, does: Mechanics) -> bool:
    return does.cost("stamina") <= who.stamina


def is_armed(who: KingCreature) -> bool:
    return bool(who.weapons)


def comes_besides(who: KingCreature, timing: str) -> bool:
    return False


def room_in_buffer(who: KingCreature) -> float:
    return who.vigor_cap - who.vigor


def usual_harm(who: KingCreature) -> float:
    return _ATTACK


def harm_taken(who: KingCreature) -> tuple[int, int]:
    return who.wounds, who.wound_slots


def _feels_mystic_attack(scene: KingScene, foe: KingCreature) -> bool:
    return foe.role == "minion" or summary.health(scene, foe) == "unhurt"


def attack(scene: KingScene, who: KingCreature, option: TurnOption) -> Outlook | None:
    if option.key == "attack":
        return Outlook("foes", harm=_ATTACK * option.most)
    if option.key.startswith("weapon") and scene.fight.battlefield:
        return Outlook("foes", harm=_ATTACK * option.most * OTHER_WEAPON)
    if option.key == "mystic":
        return Outlook("foes", harm=HITS, only=partial(_feels_mystic_attack, scene))
    return None


def stabilizing(scene: KingScene, who: KingCreature, patient: KingCreature) -> float:
    pool = checks.plan(scene, who, CheckOptions(stat="body", difficulty=str(patient.tier)))
    dice, each = pool.dice + min(who.fate_points, 3), (7 - pool.lowest) / 6
    return sum(
        comb(dice, passes) * each**passes * (1 - each) ** (dice - passes)
        for passes in range(pool.need, dice + 1)
    )


def own_picks(scene: KingScene, who: KingCreature) -> list[PickOption]:
    return maneuvers.own_options(scene, who)


def usual_pick(scene: KingScene, who: KingCreature) -> tuple[str, float]:
    """Defend ends as its owner's turn starts, so it is no use to one who goes before every foe."""
    if who.vigor < who.vigor_cap and scene.orders_of(who).brace is not False:
        return "Brace", _BRACE
    if scene.rules.stance_lasts == "whole_round":
        return "Defend", _STANCE
    for slot in scene.fight.order:
        if not slot.rank or who.id in slot.members:
            return "Empower" if slot.rank else "Defend", _STANCE
        if any(
            each.up and not each.hidden and each.in_party != who.in_party
            for each in scene.each(slot.members)
        ):
            break
    return "Defend", _STANCE


def answer(scene: KingScene, choice: Choice, *, spend: bool) -> str | None:
    if not spend:
        return None
    if isinstance(choice, Disrupted):
        return "pay"
    if isinstance(choice, OpenPool):
        short = choice.need - choice.successes
        return "fate" if 0 < short <= scene[choice.owner].fate_points else None
    return None
