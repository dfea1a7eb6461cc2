"""A casting: the cost, Overreach, the roll, misfires and the effect."""

import typing
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Aim, Amount, Usable
from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.parts import Bloodcraft
from bot.rules.engine.core.plans import Lean, Mod, Test, circumstance
from bot.rules.engine.core.recorder import joined
from bot.rules.engine.core.reports import remark, report
from bot.rules.engine.fight import roster
from bot.rules.engine.lasting import effects, uses
from bot.rules.engine.resolution import aiming, impacts
from bot.rules.engine.rolling.rolls import make_test, roll_amount, roll_mods, show
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.sheet import BloodCreature, BloodScene
from bot.rules.games.bloodcraft.tables import (
    ARMOUR,
    BLADE,
    BLADE_HIT,
    BLOODCRAFT,
    DRAINED,
    MARK,
    MISFIRES,
    SPELLINGS,
    STATES,
)
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend
from bot.rules.state.facts import EffectAdded, Spent
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.model import Count
from bot.rules.state.options import AttackOptions, CastOptions, UseOptions
from bot.rules.state.steps import Step, Use
from bot.text.names import by_name, choose, exact, head, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import counted

_AREA = Aim("creature", None)
_HEALING = ("hp", "wounds")  # To restore any other pool is a boon.
_BACKLASH = Amount((Addend(1, 6),))


def require(scene: Scene) -> BloodScene:
    """The same scene, now known to have Bloodcraft's sheets."""
    if not scene.has_bloodcraft:
        raise Refusal(
            "This campaign has no Bloodcraft. "
            "A GM can bring it in with /campaign rules rule:bloodcraft value:on."
        )
    return typing.cast(BloodScene, scene)


def _host(scene: BloodScene) -> Bloodcraft[Any]:
    return scene.game.require(scene.game.bloodcraft, "Bloodcraft")


def powers(scene: Scene, caster: Creature) -> dict[str, Usable]:
    """The eight, and those on its own sheet, under each name for them."""
    own = (each for each in uses.own(scene.game, caster) if each.does.timing == BLOODCRAFT)
    return SPELLINGS | by_name(own)


def cost_of(power: Usable) -> int:
    return power.does.cost("vit")


def read_power(scene: BloodScene, caster: BloodCreature, options: CastOptions) -> Usable:
    require(scene)
    named = powers(scene, caster)
    known = named.get(options.effect) or exact(options.effect, named)
    declared = _host(scene).declared_cost(caster, known.name if known else options.effect)
    cost = declared if options.cost is None else options.cost
    if declared and cost != declared:
        raise Refusal(f"That was declared at a cost of {declared}. Leave the cost out.")
    if cost is None:
        try:
            return choose(options.effect, named, "Bloodcraft effect")
        except Refusal as refusal:
            raise Refusal(f"{refusal} To improvise one, give it a cost.") from None
    if known and cost != cost_of(known):
        raise Refusal(f"{known.name} costs {cost_of(known)}. To improvise, use another name.")
    return known or improvised(scene, read_name(head(options.effect)), cost)


def improvised(scene: Scene, name: str, cost: int) -> Usable:
    within(cost, 1, 20, "The cost")
    return uses.unsaved(scene.game, name, f"{BLOODCRAFT}, {cost} vit, creatures")


def plan(scene: BloodScene, caster: BloodCreature, power: Usable, options: UseOptions) -> Test:
    cost = cost_of(power)
    dc = 10 + 2 * cost if scene.rules.bloodcraft_dc == "gentle" else 5 + 5 * cost
    dc = vitality.read_dc(options.difficulty, 10, 30) if options.difficulty else min(dc, 30)
    mods = [*vitality.modifiers(caster), Mod("Bloodcraft", caster.bloodcraft)]
    test = Test(power.name, mods, dc, [Lean("", options.edge)], naturals=True)
    _host(scene).hinder(caster, test)
    test.mods.append(circumstance("Bonus", options.bonus))
    return test


def cast(
    scene: BloodScene, caster: BloodCreature, options: CastOptions, targets: Sequence[BloodCreature]
) -> None:
    """For `/bloodcraft`."""
    how = UseOptions(edge=options.edge, difficulty=options.difficulty, bonus=options.bonus)
    stages.take(scene, uses.step_for(caster, read_power(scene, caster, options), targets, how))


def begin(scene: BloodScene, caster: BloodCreature, power: Usable, step: Use) -> Sequence[Step]:
    """Check and aim a casting, and ask first if it would be an Overreach."""
    plan(require(scene), caster, power, step.options)  # A wrong DC is refused before that question.
    left, cost = vitality.pool(scene, caster), cost_of(power)
    if not left:
        scene.forbid(f"{caster.name} is {DRAINED}, and has no Bloodcraft until some VIT returns.")
    else:
        uses.check(scene, caster, power)
    aiming.aimed(scene, power, step)
    if not _host(scene).commit(scene, caster, power.name):
        return ()
    if left >= cost:
        return step.then("cast")
    short, rules = cost - left, scene.rules
    price = counted(short * rules.overreach_hp, *scene.game.harm_unit)
    choices.ask(
        scene,
        Overreach(kind="overreach", owner=caster.id, use=step, had=left),
        caster,
        f" has {left} VIT, and {power.name} costs {cost}. To Overreach empties the pool, ",
        f"and costs {price} and {short * rules.overreach_corruption} Corruption.",
    )
    return ()


class Overreach(Choice):
    kind: Literal["overreach"]
    use: Use
    had: Count = 0  # The pool when it was asked. Only a GM's leave gets here with none.

    summary = "whether to Overreach"

    def options(self, scene: BloodScene) -> list[Option]:
        caster = scene[self.owner]
        drained = self.had > 0 and vitality.is_drained(scene, caster)
        able = scene.has_bloodcraft and not (drained or scene.helpless(caster))
        stop = Option("stop", "Hold back")
        return [Option("overreach", "Overreach"), stop] if able else [stop]

    def answer(self, scene: BloodScene, key: str | None) -> None:
        caster = scene[self.owner]
        if key == "overreach":
            stages.run(scene, self.use.then("cast"))
        else:
            _host(scene).take_back(caster)
            scene.tell("holds_back", caster, name=self.use.name)


def roll(scene: BloodScene, caster: BloodCreature, power: Usable, step: Use) -> Sequence[Step]:
    """Pay, and make the Bloodcraft roll."""
    test = plan(scene, caster, power, step.options)
    at = [target for target in scene.each(step.targets) if not target.gone]
    roster.unhide_if_seen(scene, [caster, *at])
    uses.spend_unannounced(scene, caster, power)
    short = vitality.spend(scene, caster, cost_of(power))
    if short:
        _overreach(scene, caster, short)
    others = [target for target in at if target is not caster]
    aim = [" on ", *joined(others)] if 0 < len(others) < 4 else []
    passed, rolled = make_test(scene, caster, test, caster, f" works {power.name}", *aim)
    if not short:
        report(scene, caster, Spent(resource="VIT", amount=cost_of(power)), show=["VIT"])
        vitality.report_if_drained(scene, caster)
    if rolled.natural == 1:
        return _misfire(scene, caster, power, at)
    if not passed:
        scene.tell("fizzles", caster, name=power.name)
    return _works(scene, caster, power, at) if passed else ()


def _overreach(scene: BloodScene, caster: BloodCreature, short: int) -> None:
    remark(scene, caster, f" Overreaches by {short}.", show=["VIT"])
    vitality.report_if_drained(scene, caster)
    effects.end(scene, caster, caster.condition(ARMOUR))
    if harm := short * scene.rules.overreach_hp:
        _host(scene).bleed(scene, caster, harm)
    if points := short * scene.rules.overreach_corruption:
        vitality.corrupt(scene, caster, points)


def _works(
    scene: BloodScene, caster: BloodCreature, power: Usable, targets: Sequence[Creature]
) -> list[Step]:
    if power.does.is_story:
        scene.say(f"{power.name} works", *([" on ", *joined(targets)] if targets else []), ".")
    if power.does.note:
        scene.say(power.does.note, style="aside")
    return uses.step_for(caster, power, targets).then("take effect")


def _reverse(
    scene: BloodScene, caster: BloodCreature, power: Usable, targets: Sequence[Creature]
) -> list[Step]:
    """It is aimed at the caster. Healing becomes damage, and a boon meant for the caster fails."""
    does, steps = power.does, []
    harms = tuple(e for e in does.outcomes if tree.is_hostile(e) and not isinstance(e, tree.Leech))
    healing = [e for e in does.every(tree.Restore) if e.pool in _HEALING and not e.each_round]
    if does.is_story or (does.attack and not harms):
        scene.tell("turns_on_caster", caster, name=power.name)
    elif harms or (does.save and not does.outcomes):
        turned = power._replace(does=replace(does, outcomes=harms))
        steps = impacts.towards([caster], impacts.roll(scene, caster, turned))
    elif not healing and any(target is not caster for target in targets):
        steps = _works(scene, caster, power, [caster])
    elif not healing:
        scene.tell("spell_fails", caster, name=power.name)
    for restore in healing:
        steps += _harm_caster(scene, caster, power.name, restore.amount, "")
    return steps


def _harm_caster(
    scene: BloodScene, caster: BloodCreature, name: str, amount: Amount, kind: str
) -> list[Step]:
    rolled = roll_amount(scene, caster, name, scene.game.abilities.amount(caster, amount))
    return impacts.towards([caster], Impact(name=name, damage=[Portion(rolled, kind)]))


def _misfire(
    scene: BloodScene, caster: BloodCreature, power: Usable, targets: Sequence[Creature]
) -> list[Step]:
    rolled = roll_mods(scene, [Mod("", 1, 6, own=False)])
    show(scene, None, rolled, "Misfire", outcome=MISFIRES[rolled.total - 1], passed=False)
    match rolled.total:
        case 1:
            return _reverse(scene, caster, power, targets)
        case 2:
            short = vitality.spend(scene, caster, cost_of(power))
            paid = Spent(resource="VIT", amount=cost_of(power) - short, purpose="more")
            if paid.amount:
                report(scene, caster, paid, show=["VIT"])
                vitality.report_if_drained(scene, caster)
            if short:
                _host(scene).bleed(scene, caster, short)
        case 3:
            rounds = roll_mods(scene, [Mod("", 1, 4, own=False)])
            show(scene, None, rounds, "Rounds stunned", style="brief")
            effects.afflict(scene, caster, "stunned", rounds.total)
        case 4:
            return _stray(scene, caster, power)
        case 5:
            mark = effects.begin(scene, caster, STATES[MARK].given())
            report(
                scene, caster, EffectAdded(effect=mark.model_copy(), meaning=STATES[MARK].meaning)
            )
            vitality.corrupt(scene, caster, 1)
        case 6:
            stages.run(scene, _works(scene, caster, power, targets))
            return _harm_caster(scene, caster, "Backlash", _BACKLASH, "vital")
    return []


def _in_reach(
    creatures: Sequence[BloodCreature], caster: BloodCreature, power: Usable
) -> list[BloodCreature]:
    # The hidden are left out, since the size of the lot would give them away.
    spared = caster if power.does.hostile and power.does.aim == _AREA else None
    return [each for each in creatures if not each.gone and not each.hidden and each is not spared]


def _stray(scene: BloodScene, caster: BloodCreature, power: Usable) -> list[Step]:
    if scene.slot_of(caster) and (lot := _in_reach(scene.combatants, caster, power)):
        scene.audience = "table"  # It strikes someone in sight, which shows a hidden caster.
        roster.unhide(scene, [caster])
        rolled = roll_mods(scene, [Mod("", 1, len(lot), own=False)])
        show(scene, None, rolled, "The lot falls on ", lot[rolled.total - 1], style="brief")
        return _works(scene, caster, power, [lot[rolled.total - 1]])
    scene.say("The GM names whom it strikes.")
    stray = Stray(kind="stray", owner=caster.id, use=uses.step_for(caster, power, []), for_gm=True)
    choices.ask(scene, stray, "Whom does ", caster, f"'s {power.name} strike?")
    return []


class Stray(Choice):
    kind: Literal["stray"]
    use: Use

    summary = "whom a stray casting strikes"

    @property
    def lasts(self) -> choices.Lasts:
        return "rest"

    def options(self, scene: BloodScene) -> list[Option]:
        if not scene.has_bloodcraft:
            return []
        near = _in_reach(scene.party, scene[self.owner], uses.usable_of(scene, self.use))
        options = [Option(str(each.id), each.name, gm_only=True) for each in near]
        return [Option("nobody", "A bystander", gm_only=True), *options]

    def answer(self, scene: BloodScene, key: str | None) -> None:
        caster = scene[self.owner]
        if key == "nobody":
            scene.tell("strikes_a_bystander", caster, name=self.use.name)
        elif key:
            power = uses.usable_of(scene, self.use)
            stages.run(scene, _works(scene, caster, power, [scene[int(key)]]))


def blade_riders(scene: BloodScene, wielder: BloodCreature, weapon: str) -> list[Usable]:
    """What Sanguine Blade adds to a hit, if that was made with the weapon that it is on."""
    blade = wielder.condition(BLADE) if scene.has_bloodcraft else None
    if not blade or weapon != (
        blade.weapon or scene.game.attacks.weapon_name(wielder, AttackOptions())
    ):
        return []
    return [Usable(blade.name, replace(BLADE_HIT, dc=blade.dc))]
