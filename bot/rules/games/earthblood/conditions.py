"""The conditions: what they do to abilities, to AC, and to the actions of a turn."""

from collections.abc import Iterable, Mapping
from typing import Literal

from bot.rules.engine import declarations, effects, rounds
from bot.rules.engine.plans import Mod, circumstance, from_effects
from bot.rules.engine.reports import report
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import (
    ABILITIES,
    CONDITIONS,
    FIELDS,
    SAVES,
    SIZES,
    SKILLS,
    Ability,
)
from bot.rules.state.effect import Effect, Until, in_force, keeps_from_acting
from bot.rules.state.facts import EffectAdded

Cost = Literal["standard", "move", "full-round", "swift"]
_REPLACED_BY = {"Shaken": "Frightened", "Fatigued": "Exhausted"}
MODIFIABLE = {
    **{name: name.lower() for name in (*ABILITIES, *SAVES, *SKILLS, "skill", "bloodcraft", "crit")},
    **{name: ability for ability, name in FIELDS.items()},
    **{f"{name} save{end}": name.lower() for name in SAVES for end in ("", "s")},
    **dict.fromkeys(("natural armour", "natural armor"), "natural armour"),
    "skills": "skill",
}


def active(who: EarthCreature) -> list[Effect]:
    if len(who.effects) < 2:
        return who.effects
    names = {each.name for each in who.effects}
    return [each for each in in_force(who.effects) if _REPLACED_BY.get(each.name) not in names]


def begin(
    scene: EarthScene,
    who: EarthCreature,
    condition: str,
    length: int | None,
    until: Until | None = None,
) -> None:
    if condition == "Fatigued" and (who.effect("Fatigued") or who.effect("Exhausted")):
        condition = "Exhausted"
    effect = Effect(name=condition, modifiers=CONDITIONS[condition].modifiers, until=until)
    effect = effects.begin(
        scene, who, effect, length, costs_turns=condition in ("Stunned", "Dazed")
    )
    meaning = CONDITIONS[condition].effect
    report(scene, who, EffectAdded(effect=effect.model_copy(), condition=True, meaning=meaning))
    if helpless(who):
        declarations.lose(scene, who, condition.lower())


def ability(who: EarthCreature, which: Ability) -> list[Mod]:
    """The modifier, then what each condition takes from it by changing the score."""
    mods = vitality.modifiers(who) if which == "vit" else [Mod(which.upper(), who.modifier(which))]
    if not who.effects or who.lacks(which):
        return mods
    score = who.score(which)
    for change in from_effects(active(who), which):
        changed = max(0, score + change.value)
        if changed // 2 != score // 2:
            mods.append(circumstance(change.label, changed // 2 - score // 2))
        score = changed
    return mods


def total(mods: Iterable[Mod]) -> int:
    """The sum of the numbers, leaving dice aside."""
    return sum(mod.value for mod in mods if not mod.sides)


def is_flat_footed(who: EarthCreature) -> bool:
    return who.fight.surprised or helpless(who) not in ("", "dazed")


def armour_class(who: EarthCreature, *, touch: bool = False, flat_footed: bool = False) -> int:
    """A final AC from the sheet moves with conditions, just as its parts would."""
    flat_footed = flat_footed or is_flat_footed(who)
    written, dex = who.modifier("dex"), total(ability(who, "dex"))
    ac = 10 + written + who.dodge + who.deflection
    if touch:
        ac = who.touch or min(ac, who.ac or ac)
    else:
        ac = who.ac or ac + who.armour + who.shield + who.natural + SIZES[who.size]
    if flat_footed and who.flat_footed and not touch:
        ac = who.flat_footed + min(0, dex) - min(0, written)
    elif flat_footed or who.effect("Blinded"):
        ac += min(0, dex) - written - (who.dodge if flat_footed else 0)
    else:
        ac += dex - written
    return ac + total(ac_changes(who, touch))


def ac_changes(who: EarthCreature, touch: bool) -> list[Mod]:
    keys = ("ac",) if touch else ("ac", "natural armour")
    return [mod for mod in from_effects(active(who), *keys) if mod.value]


def helpless(who: EarthCreature) -> str:
    if who.life != "up":
        return who.life
    if not who.effects:
        return ""
    if keeps_from_acting(who.effects):
        return "unable to act"
    return next((name.lower() for name in ("Stunned", "Dazed") if who.effect(name)), "")


def actions_left(who: EarthCreature) -> list[str]:
    if helpless(who):
        return []
    used = who.fight.used
    taken = len(used) - used.count("swift")
    if who.effect("Nauseated"):
        return [] if taken else ["move"]
    if not taken:
        left = ["standard", "move"] if who.staggered else ["standard", "move", "full-round"]
    elif taken > 1 or "full-round" in used or who.staggered:
        left = []
    else:
        left = ["move"] if "standard" in used else ["standard", "move"]
    return left if "swift" in used else [*left, "swift"]


def check_able(scene: EarthScene, who: EarthCreature, cost: Cost | Literal["immediate"]) -> None:
    why = helpless(who)
    if why and (why, cost) != ("dazed", "immediate"):  # The dazed still threaten.
        scene.forbid(f"{who.name} is {why}, and cannot act.")
    elif who.fight.surprised and cost == "immediate":
        scene.forbid(f"{who.name} is surprised, and cannot react this round.")
    elif who.effect("Nauseated") and cost != "move":
        scene.forbid(f"{who.name} is nauseated, and has a move action only.")
    elif who.staggered and cost == "full-round":
        scene.forbid(f"{who.name} is staggered, and has one action a turn, never a full round.")


def spend(scene: EarthScene, who: EarthCreature, cost: Cost) -> None:
    check_able(scene, who, cost)
    if rounds.check_turn(scene, who):
        if cost not in actions_left(who):
            reason = f"{who.name} has no {cost} action left this turn. End the turn."
            rounds.forbid_extra(scene, reason)
        who.fight.used = [*who.fight.used[-5:], cost]


def check_fresh(scene: EarthScene, who: EarthCreature, doing: str) -> None:
    if tired := who.effect("Exhausted") or who.effect("Fatigued"):
        scene.forbid(f"{who.name} is {tired.name.lower()}, and cannot {doing}.")


def modifiable(scene: EarthScene) -> Mapping[str, str]:
    return MODIFIABLE
