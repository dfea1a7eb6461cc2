"""The conditions: what they do to abilities, to AC, and to the actions of a turn."""

from collections.abc import Iterable
from typing import Literal

from bot.rules.engine.core import bearing
from bot.rules.engine.core.plans import Mod, from_effects
from bot.rules.engine.fight import rounds
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import (
    SIZES,
    Ability,
)
from bot.rules.games.earthblood.vocabulary import VOCABULARY
from bot.rules.state.effect import DODGE, Effect, Trait

Cost = Literal["standard", "move", "full-round", "swift"]


def active(who: EarthCreature) -> list[Effect]:
    return bearing.on(VOCABULARY, who) if who.effects or who.features else []


def having(who: EarthCreature, trait: Trait) -> Effect | None:
    """The condition that gives it this trait."""
    return bearing.with_trait(VOCABULARY, who, trait) if who.effects else None


def ability(who: EarthCreature, which: Ability) -> list[Mod]:
    """The modifier, and then what changes it."""
    mods = vitality.modifiers(who) if which == "vit" else [Mod(which.upper(), who.modifier(which))]
    return mods + score_changes(who, which) if who.effects or who.features else mods


def score_changes(who: EarthCreature, which: Ability) -> list[Mod]:
    """What each effect does to the modifier, by changing the score."""
    changes = from_effects(active(who), which)
    if not changes or who.lacks(which):
        return []
    mods, score = [], who.score(which)
    for change in changes:
        changed = max(0, score + change.value)
        if changed // 2 != score // 2:
            mods.append(change._replace(value=changed // 2 - score // 2))
        score = changed
    return mods


def total(mods: Iterable[Mod]) -> int:
    """The sum of the numbers, leaving dice aside."""
    return sum(mod.value for mod in mods if not mod.sides)


def is_flat_footed(who: EarthCreature) -> bool:
    """Surprised, or unable to react. A condition with a rule of its own for AC goes by that."""
    if who.fight.surprised or not who.up:
        return True
    return bool(who.effects) and any(effect.cannot_act for effect in who.effects)


def armour_class(who: EarthCreature, *, touch: bool = False, flat_footed: bool = False) -> int:
    """A final AC from the sheet moves with conditions, just as its parts would."""
    flat_footed = flat_footed or is_flat_footed(who)
    written, dex = who.modifier("dex"), total(ability(who, "dex"))
    ac = 10 + written + who.dodge + who.deflection
    if touch:
        ac = who.touch or min(ac, who.ac or ac)
    else:
        shield = 0 if who.shield > 0 and who.hands_full else who.shield
        ac = who.ac or ac + who.armour + shield + who.natural + SIZES[who.size]
    if flat_footed and who.flat_footed and not touch:
        ac = who.flat_footed + min(0, dex) - min(0, written)
    elif flat_footed or having(who, "no dex bonus"):
        ac += min(0, dex) - written - (who.dodge if flat_footed else 0)
    else:
        ac += dex - written
    return ac + total(ac_changes(who, touch, flat_footed=flat_footed))


def ac_changes(who: EarthCreature, touch: bool, *, flat_footed: bool = False) -> list[Mod]:
    keys = ("ac",) if touch else ("ac", "natural armour")
    if not (held := active(who)):
        return []
    is_off_guard = flat_footed or is_flat_footed(who)
    found = from_effects(
        [e for e in held if not (is_off_guard and e.kinds.get("ac") == DODGE)], *keys
    )
    for key, own in () if touch else (("armour", who.armour), ("shield", who.shield)):
        # It counts only for as much as it is better than what is worn.
        found += [
            m._replace(value=max(0, m.value - own) if m.value > 0 else m.value)
            for m in from_effects(held, key)
        ]
    return [mod for mod in found if mod.value]


def helpless(who: EarthCreature) -> str:
    return bearing.helpless(VOCABULARY, who)


def actions_left(who: EarthCreature) -> list[str]:
    used = who.fight.used
    if who.life != "up" or (who.effects and helpless(who)):
        return []
    if who.effects and having(who, "only moves"):
        return [] if used else ["move"]
    if who.nonlethal and who.staggered:
        return [] if used else ["standard", "move", "swift"]
    taken = len(used) - used.count("swift")
    if not taken:
        left = ["standard", "move", "full-round"]
    elif taken > 1 or "full-round" in used:
        left = []
    else:
        left = ["move"] if "standard" in used else ["standard", "move"]
    return left if "swift" in used else [*left, "swift"]


def check_able(scene: EarthScene, who: EarthCreature, cost: Cost | Literal["immediate"]) -> None:
    if why := scene.helpless(who, reacting=cost == "immediate"):
        scene.forbid(f"{who.name} is {why}, and cannot act.")
    elif who.fight.surprised and cost == "immediate":
        scene.forbid(f"{who.name} is surprised, and cannot react this round.")
    elif cost != "move" and (sick := having(who, "only moves")):
        scene.forbid(f"{who.name} is {sick.name.lower()}, and has a move action only.")
    elif who.staggered and cost == "full-round":
        scene.forbid(f"{who.name} is staggered, and has one action a turn, never a full round.")


def check_clear_headed(scene: EarthScene, who: EarthCreature) -> None:
    """For whatever is neither an attack nor a move."""
    if having(who, "only attacks"):
        scene.forbid(f"{who.name} is confused, and must attack the nearest creature this turn.")


def spend(scene: EarthScene, who: EarthCreature, cost: Cost) -> None:
    check_able(scene, who, cost)
    if rounds.check_turn(scene, who):
        if cost not in actions_left(who):
            reason = f"{who.name} has no {cost} action left this turn. End the turn."
            rounds.forbid_extra(scene, reason)
        who.fight.used = [*who.fight.used[-5:], cost]


def check_fresh(scene: EarthScene, who: EarthCreature, doing: str) -> None:
    if tired := having(who, "cannot run"):
        scene.forbid(f"{who.name} is {tired.name.lower()}, and cannot {doing}.")
