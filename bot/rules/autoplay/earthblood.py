"""Rules of thumb for Earthblood, in hit points."""

from bot.rules.abilities.tree import Amount, Mechanics
from bot.rules.autoplay.outlook import HITS, OTHER_WEAPON, Outlook
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.menus import PickOption, TurnOption
from bot.rules.games.earthblood import attacks, checks
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.state.options import AttackOptions, CheckOptions

_USUAL = AttackOptions()
_STRANGER = EarthCreature(name="Anyone")  # A real target's defenses are not known.
_STABILIZE = CheckOptions(stat="Heal", difficulty="15")
_FURTHER_ATTACK = 0.6  # Its worth beside the first of a full attack.
_MODIFIER = 2  # Of a score that its owner has built an ability on.
VITAL = 0.4  # It empties the VIT pool before it touches HP.
POINT_OF_HARM = 0.2
HEALED, BUFFER = "hp", "temporary hp"


def mean(amount: Amount) -> float:
    return amount.mean + (_MODIFIER if amount.score else 0)


def can_afford(who: EarthCreature, does: Mechanics) -> bool:
    return 2 * does.cost("hp") <= who.hp


def is_armed(who: EarthCreature) -> bool:
    return True


def comes_besides(who: EarthCreature, timing: str) -> bool:
    return timing == "free" or (timing.startswith("swift") and not who.staggered)


def room_in_buffer(who: EarthCreature) -> float:
    """Temporary HP do not add up."""
    return 0 if who.temporary_hp else who.full_hp


def usual_harm(who: EarthCreature) -> float:
    return HITS * (4 + 1.5 * who.level)


def harm_taken(who: EarthCreature) -> tuple[int, int]:
    return max(who.hp_lost, who.nonlethal), who.full_hp


def attack(scene: EarthScene, who: EarthCreature, option: TurnOption) -> Outlook | None:
    is_usual = option.key in ("attack", "full")
    given = _USUAL if is_usual else option.attack
    if not given or given.edge or not (is_usual or scene.fight.battlefield):
        return None
    first = HITS * max(1, attacks.usual_harm(who, _STRANGER, given, "hit"))
    harm = first * (1 + _FURTHER_ATTACK * (option.most - 1))
    return Outlook("foes", harm=harm if is_usual else harm * OTHER_WEAPON)


def stabilizing(scene: EarthScene, who: EarthCreature, patient: EarthCreature) -> float:
    bonus = sum(mod.value for mod in checks.plan(scene, who, _STABILIZE).mods)
    return min(0.95, max(0.05, (6 + bonus) / 20))


def own_picks(scene: EarthScene, who: EarthCreature) -> list[PickOption]:
    return []


def usual_pick(scene: EarthScene, who: EarthCreature) -> tuple[str, float]:
    """A declaration binds nobody here."""
    return "Attack", 0


def answer(scene: EarthScene, choice: Choice, *, spend: bool) -> str | None:
    return None
