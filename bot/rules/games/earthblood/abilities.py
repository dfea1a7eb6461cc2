"""Earthblood's side of a table's own abilities and items."""

import typing
from collections.abc import Sequence

from bot.rules.abilities.tree import DYING, LEVEL, Amount, Mechanics, Usable
from bot.rules.engine.core.plans import Mod, Test
from bot.rules.engine.core.reports import note_defence, remark, report
from bot.rules.engine.fight import declarations, rounds
from bot.rules.engine.lasting import effects, uses
from bot.rules.engine.resolution import aiming
from bot.rules.engine.rolling import boosts
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import BLOODCRAFT, EFFECTS, SPELLINGS
from bot.rules.games.earthblood import actions, checks, conditions, harm, recovery
from bot.rules.games.earthblood.defenses import Damage
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import ABILITIES, Ability
from bot.rules.state.effect import Effect
from bot.rules.state.facts import EffectAdded
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.options import CheckOptions, UseOptions
from bot.rules.state.steps import Landing, Step, Use
from bot.text.names import exact
from bot.text.refusal import Refusal

COSTS: dict[str, conditions.Cost] = {
    "standard": "standard",
    "move": "move",
    "swift": "swift",
    "full-round": "full-round",
    "spell": "standard",
    "swift spell": "swift",
    "full-round spell": "full-round",
    BLOODCRAFT: "standard",
}


def check_new(scene: EarthScene, who: EarthCreature, usable: Usable) -> None:
    if exact(usable.name, SPELLINGS):
        raise Refusal(f"{usable.name} is already a Bloodcraft effect. Give this another name.")


def others(scene: EarthScene, who: EarthCreature) -> list[Usable]:
    return list(EFFECTS.values()) if who.bloodcraft else []


def riders(scene: EarthScene, who: EarthCreature, weapon: str) -> list[Usable]:
    return casting.blade_riders(scene, who, weapon)


def fits_turn(who: EarthCreature, usable: Usable) -> bool:
    timing = usable.does.timing
    if timing != "free" and timing not in COSTS:
        return False
    if who.effects and any(conditions.having(who, each) for each in ("only moves", "only attacks")):
        return False
    return timing == "free" or COSTS[timing] in conditions.actions_left(who)


def spend_action(scene: EarthScene, who: EarthCreature, timing: str) -> None:
    if timing == "immediate":
        conditions.check_able(scene, who, "immediate")
        rounds.react(scene, who, "immediate action")
        return
    if timing == "move" and (sick := conditions.having(who, "only moves")):
        scene.forbid(f"{who.name} is {sick.name.lower()}, and can do nothing but move.")
    conditions.check_clear_headed(scene, who)
    if timing == "free":
        conditions.check_able(scene, who, "swift")
        rounds.check_turn(scene, who)
    else:
        conditions.spend(scene, who, COSTS[timing])


def begin_casting(
    scene: EarthScene, who: EarthCreature, usable: Usable, step: Use
) -> Sequence[Step]:
    if usable.does.timing == BLOODCRAFT:
        return casting.begin(scene, who, usable, step)
    uses.commit(scene, who, usable)
    return aiming.aimed(scene, usable, step).then("pay", "cast")


def roll_casting(
    scene: EarthScene, who: EarthCreature, usable: Usable, step: Use
) -> Sequence[Step]:
    if usable.does.timing == BLOODCRAFT:
        return casting.roll(scene, who, usable, step)
    if actions.overcomes_corruption(scene, who):
        return step.then("take effect")
    scene.tell("choked", who, name=usable.name)
    return ()


def plan(scene: EarthScene, who: EarthCreature, usable: Usable, how: UseOptions) -> Test | None:
    if usable.does.timing == BLOODCRAFT:
        return casting.plan(scene, who, usable, how)
    return actions.corruption_save(scene, who) if "spell" in usable.does.timing else None


def lacks(scene: EarthScene, who: EarthCreature, resource: str, amount: int) -> bool:
    """Nobody may pay their last hit point."""
    return vitality.pool(scene, who) < amount if resource == "vit" else who.hp <= amount


def pay(scene: EarthScene, who: EarthCreature, resource: str, amount: int) -> None:
    if resource == "vit":
        vitality.pay(scene, who, amount)
    elif resource == "corruption":
        vitality.corrupt(scene, who, amount)
    else:
        harm.pay(scene, who, amount)


def amount(who: EarthCreature | None, given: Amount) -> list[Mod]:
    mods = [Mod("", *addend, own=False) for addend in given.addends]
    if who and given.score:
        mods += conditions.ability(who, typing.cast(Ability, given.score))
    return mods


def difficulty(who: EarthCreature, does: Mechanics) -> int:
    """10 + half the level + an ability's modifier, unless the line gives a number."""
    if does.dc and isinstance(does.dc, int):
        return does.dc
    usual = "vit" if does.timing == BLOODCRAFT else max(ABILITIES, key=who.score)
    score = typing.cast(Ability, does.dc or usual)
    return max(1, 10 + who.level // 2 + conditions.total(conditions.ability(who, score)))


def save_options(scene: EarthScene, impact: Impact) -> CheckOptions:
    dc = str(min(impact.dc, 100))
    return CheckOptions(
        stat=impact.save.title(),
        kind="save",
        difficulty=dc,
        note=impact.name,
        versus=(*impact.versus,),
    )


def save(scene: EarthScene, target: EarthCreature, impact: Impact) -> Sequence[Step]:
    test = checks.plan(scene, target, save_options(scene, impact))
    passed, rolled = make_test(scene, target, test)
    if test.judged and boosts.offer(scene, target, test, rolled, impact):
        return ()
    return [Landing("land", target.id, impact, bool(passed))]


def hurt(
    scene: EarthScene, who: EarthCreature, damage: Sequence[Portion], source: EarthCreature | None
) -> int:
    hit = [Damage(points, (kind,) if kind else ()) for points, kind in damage]
    return harm.strike(scene, who, hit, source)


def contest(
    scene: EarthScene, who: EarthCreature, target: EarthCreature, impact: Impact
) -> tuple[Test, Test]:
    """A printed total has its owner's base attack bonus in it, so the target adds its own."""
    own = checks.plan(scene, who, CheckOptions(stat=impact.contested, note=impact.name))
    theirs = checks.plan(scene, target, CheckOptions(stat=impact.save, note=impact.name))
    if impact.total is not None:
        own.mods = checks.with_total(own.mods, impact.total)
        theirs.mods = [*theirs.mods, Mod("BAB", target.bab)]
    return own, theirs


def drain(scene: EarthScene, who: EarthCreature, what: str, amount: int) -> None:
    if what == "vit":
        vitality.spend(scene, who, amount)
        remark(scene, who, f" is drained of {amount} VIT.", show=["VIT"])
        vitality.report_if_drained(scene, who)
    elif what == LEVEL:
        if _sap(scene, who, "Negative levels", amount, who.level, ("attack", "save", "check")):
            harm.fell(scene, who)
    elif who.lacks(score := typing.cast(Ability, what)):
        scene.tell("immune", who, name=f"{score.upper()} damage")
        note_defence(scene, who, score)
    elif effect := _sap(scene, who, f"{score.upper()} damage", amount, who.score(score), (score,)):
        effect.cannot_act = True
        scene.tell("sapped", who, score=score.upper())
        incapacitate(scene, who, "they are helpless")


def _sap(
    scene: EarthScene, who: EarthCreature, name: str, amount: int, most: int, keys: Sequence[str]
) -> Effect | None:
    """Add to what it has lost. Gives the effect if that is now all it had."""
    old = who.effect(name)
    lost = min(amount + (old.stacked if old else 0), most)
    who.drop(old)
    effect = Effect(name=name, stacked=lost, modifiers=dict.fromkeys(keys, -lost))
    effect.traits = frozenset({"heals nightly"})
    report(scene, who, EffectAdded(effect=effects.begin(scene, who, effect).model_copy()))
    return effect if lost == most else None


def keeps_concentration(
    scene: EarthScene, who: EarthCreature, harm: int, on: str, tier: int
) -> bool:
    return checks.save(scene, who, "Will", max(10, harm // 2), f"concentration on {on}")


def is_full(scene: EarthScene, who: EarthCreature, pool: str) -> bool:
    lacking = {"hp": who.hp_lost + who.nonlethal, "vit": who.vit_spent, "nonlethal": who.nonlethal}
    return lacking.get(pool) == 0


def temporary(who: EarthCreature) -> int:
    return who.temporary_hp


def restore(scene: EarthScene, who: EarthCreature, pool: str, amount: int) -> None:
    recovery.restore(scene, who, pool.removesuffix(" hp"), amount)


def cure(scene: EarthScene, who: EarthCreature, name: str) -> bool:
    if name == "temporary hp" and who.temporary_hp:
        who.temporary_hp = 0
        remark(scene, who, " loses the temporary HP that were left.", show=["HP"])
        return True
    if is_dying := name == DYING and who.life == "dying":
        harm.stabilize(scene, who)
    return is_dying


def incapacitate(scene: EarthScene, who: EarthCreature, why: str) -> None:
    declarations.lose(scene, who, why)
    if who.condition("stunned") and who.wielded and scene.slot_of(who) and not who.dropped:
        who.dropped = True
        scene.tell("drops_weapon", who, name=who.wielded.name)
