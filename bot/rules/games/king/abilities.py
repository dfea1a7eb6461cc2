"""KING's side of a table's own abilities and items."""

from collections.abc import Sequence

from bot.rules.abilities.tree import DYING, Amount, Harm, Mechanics, Usable
from bot.rules.engine.core.plans import Mod, Pool, Test
from bot.rules.engine.core.reports import remark, report
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming
from bot.rules.engine.rolling.rolls import make_test
from bot.rules.games.bloodcraft import casting, vitality
from bot.rules.games.bloodcraft.tables import BLOODCRAFT, EFFECTS
from bot.rules.games.king import (
    checks,
    conditions,
    disruption,
    recovery,
    spells,
    wounds,
)
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene, label
from bot.rules.state.facts import Spent
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.options import CheckOptions, UseOptions
from bot.rules.state.steps import Step, Use
from bot.text.refusal import Refusal

_SAVES = {"fortitude": "body", "vital": "vit"}  # For Bloodcraft, which is in Earthblood's terms.
_HIGHEST_TIER = 5


def check_new(scene: KingScene, who: KingCreature, usable: Usable) -> None:
    spells.check_name(usable.name)
    for harm in (each for part in (usable.does, *usable.does.also) for each in part.every(Harm)):
        if harm.type in scene.game.vocabulary.scores:
            raise Refusal(f"KING has no damage to a stat. Write a modifier, as in -1 {harm.type}.")
        if harm.type in ("stamina", "vigor"):
            raise Refusal(f"Only wounds come each round. Write such as drain 1 {harm.type}.")
    if usable.does.timing == "potion":
        raise Refusal("A potion is an item. Give it with /item add, and this line in does.")
    if (
        usable.does.timing == BLOODCRAFT
        or usable.does.cost("vit")
        or usable.does.cost("corruption")
    ):
        casting.require(scene)


def others(scene: KingScene, who: KingCreature) -> list[Usable]:
    return list(EFFECTS.values()) if who.bloodcraft and scene.has_bloodcraft else []


def riders(scene: KingScene, who: KingCreature, weapon: str) -> list[Usable]:
    return casting.blade_riders(scene, who, weapon)


def fits_turn(who: KingCreature, usable: Usable) -> bool:
    timing = usable.does.timing
    undeclared = timing == "spell" and who.casts_undeclared
    return not who.fight.used and (undeclared or timing in ("action", "deed"))


def spend_action(scene: KingScene, who: KingCreature, timing: str) -> None:
    if timing == "reaction":
        conditions.check_able(scene, who)
        rounds.react(scene, who, "reaction")
    elif timing in ("instant", "potion"):  # In a fight these are picks, and never come here.
        conditions.check_able(scene, who)
        rounds.check_turn(scene, who)
    else:
        conditions.spend_action(scene, who)


def begin_casting(scene: KingScene, who: KingCreature, usable: Usable, step: Use) -> Sequence[Step]:
    if usable.does.timing == BLOODCRAFT:
        return casting.begin(scene, who, usable, step)
    if usable.does.timing != "deed":
        return spells.begin(scene, who, usable, step)
    uses.commit(scene, who, usable)
    return aiming.aimed(scene, usable, step).then("pay", "cast")


def roll_casting(scene: KingScene, who: KingCreature, usable: Usable, step: Use) -> Sequence[Step]:
    if usable.does.timing == BLOODCRAFT:
        return casting.roll(scene, who, usable, step)
    if usable.does.timing != "deed":
        return spells.Miscast(kind="miscast", owner=who.id, use=step).roll(scene)
    deed = step.then("take effect") if step.targets and not usable.does.is_story else []
    checks.roll(scene, who, _deed_check(who, usable, step.options), deed=deed)
    return ()


def _deed_check(who: KingCreature, usable: Usable, how: UseOptions) -> CheckOptions:
    return CheckOptions(
        stat=usable.does.check,
        difficulty=str(usable.does.tier or who.tier),
        edge=how.edge,
        activity=how.activity,
        note=usable.name,
    )


def plan(
    scene: KingScene, who: KingCreature, usable: Usable, how: UseOptions
) -> Pool | Test | None:
    timing = usable.does.timing
    if timing == "deed":
        return checks.plan(scene, who, _deed_check(who, uses.at_tier(usable, how.tier), how))
    if timing == BLOODCRAFT:
        return casting.plan(scene, who, usable, how)
    if timing in spells.DECLARED and not scene.under_way(who):
        return spells.test_outside_a_fight(who, uses.at_tier(usable, how.tier))
    return None


def lacks(scene: KingScene, who: KingCreature, resource: str, amount: int) -> bool:
    """Abilities still work with no stamina."""
    match resource:
        case "fate":
            return who.fate_points < amount
        case "vigor":
            return who.vigor < amount
        case "vit":
            return not scene.has_bloodcraft or vitality.pool(scene, who) < amount
        case "wounds":  # Nobody may pay with a wound that would fell them.
            return who.role == "minion" or who.wounds + amount > who.wound_slots
    return False


def pay(scene: KingScene, who: KingCreature, resource: str, amount: int) -> None:
    match resource:
        case "stamina":
            _pay_stamina(scene, who, amount)
        case "vit":
            vitality.pay(scene, who, amount)
        case "corruption":
            vitality.corrupt(scene, who, amount)
        case "wounds":
            paid = max(0, min(amount, who.wound_slots - who.wounds))
            who.wounds += paid
            report(scene, who, Spent(resource="wound" + "s" * (paid != 1), amount=paid), ["Wounds"])
        case "fate":
            paid = min(amount, who.fate_points)
            who.fate_points -= paid
            report(scene, who, Spent(resource="Fate", amount=paid), ["Fate"])
        case "vigor":
            paid = min(amount, who.vigor)
            who.vigor -= paid
            report(scene, who, Spent(resource="Vigor", amount=paid), ["Vigor"])


def _pay_stamina(scene: KingScene, who: KingCreature, amount: int) -> None:
    """Whoever falls short tests Body at their own Tier, and a failure brings Exhaustion."""
    paid = min(amount, who.stamina)
    who.stamina -= paid
    if paid:
        report(scene, who, Spent(resource="stamina", amount=paid), ["Stamina"])
    if paid < amount:
        test = ability_test(who, "Body test, for lack of stamina", "body", who.tier)
        if not make_test(scene, who, test, style="brief")[0]:
            checks.exhaust(scene, who)


def amount(who: KingCreature | None, given: Amount) -> list[Mod]:
    """Each of Bloodcraft's dice is one wound."""
    return [Mod("", sum(addend.number for addend in given.addends))]


def difficulty(who: KingCreature, does: Mechanics) -> int:
    cost = does.cost("vit") if does.timing == BLOODCRAFT else 0
    return min(does.tier or cost or who.tier, _HIGHEST_TIER)


def save_options(scene: KingScene, impact: Impact) -> CheckOptions:
    stat = _SAVES.get(impact.save, impact.save)
    if stat == "vit" and not scene.has_bloodcraft:
        stat = "body"
    return CheckOptions(
        stat=stat,
        kind="save",
        difficulty=str(impact.tier),
        note=impact.name,
        versus=(*impact.versus,),
    )


def save(scene: KingScene, target: KingCreature, impact: Impact) -> Sequence[Step]:
    """The impact waits with the pool, while the target may still spend Fate."""
    checks.roll(scene, target, save_options(scene, impact), against=impact)
    return ()


def hurt(
    scene: KingScene, who: KingCreature, damage: Sequence[Portion], source: KingCreature | None
) -> int:
    form, dealt = who.fight.form, 0
    for count, kind in damage:
        if who.is_still_there(form):
            dealt += wounds.wound(scene, who, count, kind, source)
    return dealt


def contest(
    scene: KingScene, who: KingCreature, target: KingCreature, impact: Impact
) -> tuple[Test, Test]:
    def side(roller: KingCreature, stat: str) -> Test:
        return ability_test(roller, f"{label(stat)} test: {impact.name}", stat, None)

    return side(who, impact.contested), side(target, impact.save)


def drain(scene: KingScene, who: KingCreature, what: str, amount: int) -> None:
    """A foe is told to lose all of it, since how much it had is the GM's secret."""
    field = {"fate": "fate_points", "vit": "vit_spent"}.get(what, what)
    if what == "vit":
        vitality.spend(scene, who, amount)
    else:
        amount = min(amount, getattr(who, field)) if who.is_hero else amount
        setattr(who, field, max(0, getattr(who, field) - amount))
    gauge = "VIT" if what == "vit" else what.title()
    remark(scene, who, f" is drained of {amount} {gauge}.", show=[gauge])


def keeps_concentration(scene: KingScene, who: KingCreature, harm: int, on: str, tier: int) -> bool:
    """As a disruption check, but one for each blow, and with no stamina to pay."""
    if who.caster == "psion":
        return True
    stat = spells.tested_stat(who, "spell") or "mind"
    return bool(
        make_test(scene, who, ability_test(who, f"concentration on {on}", stat, tier or 1))[0]
    )


def is_full(scene: KingScene, who: KingCreature, pool: str) -> bool:
    match pool:
        case "vigor":
            return who.vigor >= who.vigor_cap or not scene.slot_of(who)
        case "stamina":
            return not who.stamina_spent
        case "vit":
            return not who.vit_spent
        case "fate":
            return False
    return not who.wounds


def temporary(who: KingCreature) -> int:
    return 0


def restore(scene: KingScene, who: KingCreature, pool: str, amount: int) -> None:
    recovery.restore(scene, who, pool, amount)


def cure(scene: KingScene, who: KingCreature, name: str) -> bool:
    if name == DYING and who.life == "dying":
        wounds.stabilize(scene, who)
    elif name == "exhaustion" and who.exhaustion:
        who.exhaustion -= 1
        remark(scene, who, " sheds a level of Exhaustion.", show=["Exhaustion"])
    else:
        return False
    return True


def incapacitate(scene: KingScene, who: KingCreature, why: str) -> None:
    """It loses its Declared Maneuver, or the stance of its instant one."""
    disruption.abandon(scene, who, why)
    instant = who.fight.pick.name if who.fight.pick else None
    who.effects = [each for each in who.effects if not (each.stance and each.name == instant)]
