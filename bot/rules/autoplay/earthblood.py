"""Rules of thumb for Earthblood, in hit points."""

from bot.rules.abilities.tree import Amount, Mechanics
from bot.rules.autoplay.outlook import HITS, Blow
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import PickOption
from bot.rules.engine.core.plans import Mod, d20_chance
from bot.rules.games.earthblood import (
    abilities,
    attacks,
    checks,
    conditions,
    damage,
    defenses,
    harm,
    routines,
)
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.options import AttackOptions, CheckOptions

_USUAL = AttackOptions()
_STABILIZE = CheckOptions(stat="Heal", difficulty="15")
_AGAINST_DYING = CheckOptions(stat="Fortitude", kind="save")
_MODIFIER = 2  # Of a score that its owner has built an ability on.
_CHARGE = 1  # It adds 2 to the roll, and takes as much from the AC.
VITAL = 0.3  # It empties the VIT pool before it touches HP.
FOCUS = 0.15
HEALED, BUFFER = "hp", "temporary hp"
LOOKS = {"bruised": (0.8, 0.0), "wounded": (0.65, 1.2), "badly wounded": (0.25, 0.5)}


def _mean(mods: list[Mod]) -> float:
    return sum(mod.mean for mod in mods)


def mean(amount: Amount) -> float:
    return amount.mean + (_MODIFIER if amount.score else 0)


def halved(amount: float) -> float:
    return amount / 2


def fails_save(who: EarthCreature, does: Mechanics) -> float:
    return 1 - d20_chance(2 + who.level // 2, abilities.difficulty(who, does))


def best_tier(who: EarthCreature, does: Mechanics) -> int:
    return does.tier


def can_afford(who: EarthCreature, does: Mechanics) -> bool:
    return 2 * does.cost("hp") <= who.hp


def comes_besides(who: EarthCreature, timing: str) -> bool:
    return timing == "free" or (timing.startswith("swift") and not who.staggered)


def usual_attack(who: EarthCreature) -> AttackOptions:
    return _USUAL


def has_other_weapons(who: EarthCreature) -> bool:
    return len(who.weapons) + len(routines.printed_routines(who.attacks)) + bool(who.damage) > 1


def blows(who: EarthCreature, given: AttackOptions) -> tuple[Blow, ...]:
    found = []
    for roll in routines.chosen(who, given):
        bonus = _mean(attacks.bonus(who, roll, given)) + _CHARGE * (given.kind == "charge")
        chance = max(0.2, d20_chance(bonus, usual_ac(who) - 3 * roll.touch))
        dealt = tuple(
            (max(1, _mean(mods)), defenses.kind_of(types, roll.qualities))
            for mods, types in damage.planned(who, roll)
        )
        found.append(Blow(chance if roll.rolled else 1, dealt or ((1, ""),)))
    return tuple(found)


def room_in_buffer(who: EarthCreature) -> float:
    """Temporary HP do not add up."""
    return 0 if who.temporary_hp else who.full_hp


def usual_harm(who: EarthCreature) -> float:
    return HITS * (4 + 1.5 * who.level)


def usual_toughness(who: EarthCreature) -> float:
    return 2 + 7 * who.level


def harm_taken(who: EarthCreature) -> tuple[int, int]:
    return max(who.hp_lost, who.nonlethal), who.full_hp


def left(who: EarthCreature) -> int:
    return max(1, who.hp + who.temporary_hp)


def armour_class(who: EarthCreature) -> int:
    return conditions.armour_class(who)


def usual_ac(who: EarthCreature) -> float:
    return 12 + 0.7 * who.level


def danger(scene: EarthScene, patient: EarthCreature) -> float:
    """It dies only by failing every save between here and death."""
    fails = 1 - d20_chance(_mean(checks.plan(scene, patient, _AGAINST_DYING).mods), 10)
    return fails ** max(1, patient.hp - harm.death_at(scene, patient))


def reopening(friend: EarthCreature) -> float:
    return 0


def stabilizing(scene: EarthScene, who: EarthCreature, patient: EarthCreature) -> float:
    return d20_chance(_mean(checks.plan(scene, who, _STABILIZE).mods), 15)


def own_picks(scene: EarthScene, who: EarthCreature) -> list[PickOption]:
    return []


def usual_pick(scene: EarthScene, who: EarthCreature, pressure: float) -> tuple[str, float]:
    """A declaration binds nobody here."""
    return "Attack", 0


def answer(scene: EarthScene, choice: Choice, *, spend: bool) -> str | None:
    return None
