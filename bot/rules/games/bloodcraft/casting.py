"""A casting: the cost, Overreach, the roll, misfires and the effect."""

import typing
from collections.abc import Sequence
from typing import Any, Literal

from bot.rules.engine import choices, effects, roster
from bot.rules.engine.choices import Choice, Option
from bot.rules.engine.game import Bloodcraft, Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.plans import Mod, Test, circumstance
from bot.rules.engine.recorder import joined
from bot.rules.engine.reports import remark, report
from bot.rules.engine.rolls import make_test, roll_mods, show
from bot.rules.engine.targeting import check_aim, friends, opponents
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.bloodcraft.sheet import BloodCreature, BloodScene
from bot.rules.games.bloodcraft.tables import ARMOUR, BLADE, DRAINED, MARK, MISFIRES, POWERS, Power
from bot.rules.state.creature import Effect
from bot.rules.state.damage import PendingDamage
from bot.rules.state.facts import EffectAdded, Spent
from bot.rules.state.model import Count, Id, many, stored_as
from bot.rules.state.options import CastOptions
from bot.text import limits
from bot.text.names import choose, exact, head, read_name
from bot.text.numbers import within
from bot.text.refusal import Refusal
from bot.text.wording import counted, listed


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


def read_power(scene: BloodScene, caster: BloodCreature, options: CastOptions) -> Power:
    require(scene)
    known = exact(options.effect, POWERS)
    declared = _host(scene).declared_cost(caster, options.effect)
    cost = declared if options.cost is None else options.cost
    if declared and cost != declared:
        raise Refusal(f"That was declared at a cost of {declared}. Leave the cost out.")
    if cost is None:
        try:
            return choose(options.effect, POWERS, "Bloodcraft effect")
        except Refusal as refusal:
            raise Refusal(f"{refusal} To improvise one, give it a cost.") from None
    if known and cost != known.cost:
        raise Refusal(f"{known.name} costs {known.cost}. To improvise, use another name.")
    name = read_name(head(options.effect))
    return known or Power(name=name, cost=within(cost, 1, 20, "The cost"))


def plan(scene: BloodScene, caster: BloodCreature, options: CastOptions) -> Test:
    power = read_power(scene, caster, options)
    dc = 10 + 2 * power.cost if scene.rules.bloodcraft_dc == "gentle" else 5 + 5 * power.cost
    dc = vitality.read_dc(options.difficulty, 10, 30) if options.difficulty else min(dc, 30)
    mods = [*vitality.modifiers(caster), Mod("Bloodcraft", caster.bloodcraft)]
    test = Test(power.name, mods, dc, [("", options.edge)], naturals=True)
    _host(scene).hinder(caster, test)
    test.mods.append(circumstance("Bonus", options.bonus))
    return test


def cast(
    scene: BloodScene, caster: BloodCreature, options: CastOptions, targets: Sequence[BloodCreature]
) -> None:
    power = read_power(scene, caster, options)
    plan(scene, caster, options)  # A wrong DC is refused now, and not after an Overreach.
    targets = _aim(power, caster, targets)
    if power.aim in ("foe", "area"):
        check_aim(scene, caster, targets)
    choices.default_for(scene, caster)
    left = vitality.pool(scene, caster)
    if not left:
        scene.forbid(f"{caster.name} is {DRAINED}, and has no Bloodcraft until some VIT returns.")
    if not _host(scene).commit(scene, caster, power.name):
        return
    options = options.model_copy(update={"effect": power.name, "cost": power.cost})
    if left >= power.cost:
        _resolve(scene, caster, options, targets)
        return
    short, rules = power.cost - left, scene.rules
    price = counted(short * rules.overreach_hp, *scene.game.harm_unit)
    choices.ask(
        scene,
        Overreach(
            kind="overreach", owner=caster.id, casting=options, at=[t.id for t in targets], had=left
        ),
        caster,
        f" has {left} VIT, and {power.name} costs {power.cost}. To Overreach empties the pool, ",
        f"and costs {price} and {short * rules.overreach_corruption} Corruption.",
    )


def _aim(
    power: Power, caster: BloodCreature, targets: Sequence[BloodCreature]
) -> Sequence[BloodCreature]:
    if power.aim == "self" and any(target is not caster for target in targets):
        raise Refusal(f"{power.name} works on the caster alone. Leave out the targets.")
    if power.aim in ("friend", "foe") and len(targets) > 1:
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{power.name} takes one target. Which: {names}?")
    if power.aim == "area":
        targets = [target for target in targets if target is not caster]
    if power.aim in ("foe", "area") and not targets:
        raise Refusal(f"{power.name} needs targets other than the caster. Name them in targets.")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is {target.life}. Choose another target.")
    return targets or ([] if power.aim == "any" else [caster])


class Overreach(Choice):
    kind: Literal["overreach"]
    casting: CastOptions = stored_as("working", "casting")
    at: list[Id] = many(limits.CHARACTERS + limits.COMBATANTS)

    had: Count = 0  # The pool when it was asked. Only a GM's leave gets here with none.

    summary = "whether to Overreach"

    def options(self, scene: BloodScene) -> list[Option]:
        caster = scene[self.owner]
        drained = self.had > 0 and vitality.is_drained(scene, caster)
        able = scene.has_bloodcraft and not (drained or scene.game.conditions.helpless(caster))
        return [Option("overreach", "Overreach")] * able + [Option("stop", "Hold back")]

    def answer(self, scene: BloodScene, key: str | None) -> None:
        caster = scene[self.owner]
        if key == "overreach":
            _resolve(scene, caster, self.casting, [t for t in scene.each(self.at) if not t.gone])
        else:
            _host(scene).take_back(caster)
            scene.say(caster, f" holds back from {self.casting.effect}.")


def _resolve(
    scene: BloodScene, caster: BloodCreature, options: CastOptions, at: Sequence[BloodCreature]
) -> None:
    power, test = read_power(scene, caster, options), plan(scene, caster, options)
    roster.unhide_if_seen(scene, [caster, *at])
    short = vitality.spend(scene, caster, power.cost)
    if short:
        _overreach(scene, caster, short)
    others = [target for target in at if target is not caster]
    aim = [" on ", *joined(others)] if 0 < len(others) < 4 else []
    passed, natural = make_test(scene, caster, test, caster, f" works {power.name}", *aim)
    if not short:
        report(scene, caster, Spent(resource="VIT", amount=power.cost), show=["VIT"])
        vitality.report_if_drained(scene, caster)
    if natural == 1:
        _misfire(scene, caster, power, at)
    elif passed:
        _take_effect(scene, caster, power, at)
    else:
        scene.say(f"{power.name} fizzles.")


def _overreach(scene: BloodScene, caster: BloodCreature, short: int) -> None:
    remark(scene, caster, f" Overreaches by {short}.", show=["VIT"])
    vitality.report_if_drained(scene, caster)
    effects.end(scene, caster, ARMOUR)
    if harm := short * scene.rules.overreach_hp:
        _host(scene).bleed(scene, caster, harm)
    if points := short * scene.rules.overreach_corruption:
        vitality.corrupt(scene, caster, points)


def _take_effect(
    scene: BloodScene,
    caster: BloodCreature,
    power: Power,
    targets: Sequence[BloodCreature],
    *,
    backwards: bool = False,
) -> None:
    host = _host(scene)
    dice = [Mod("", power.dice, 8, own=False)]
    if power.does == "heal":
        amount = max(1, host.measure(scene, caster, power.name, dice + vitality.modifiers(caster)))
        for target in targets:
            if backwards:
                host.land(scene, target, PendingDamage(name=power.name, amount=amount))
            else:
                host.mend(scene, target, amount)
    elif power.does in ("harm", "fell"):
        damage = PendingDamage(
            name=power.name,
            source=caster.id,
            amount=host.measure(scene, caster, power.name, dice) if power.dice else 0,
            type=power.type,
            save=power.save,
            dc=power.dc,
            tier=power.cost,
            leech=power.leech and not backwards,
            fells=power.does == "fell",
        )
        for target in targets:
            host.land(scene, target, damage)
    elif backwards and power.does == "story":
        scene.say(f"{power.name} turns on ", caster, ". The GM says how.")
    elif backwards:
        scene.say(f"{power.name} fails.")
    elif power.does == "boon":
        boon = Effect(name=power.name, dc=vitality.save_dc(caster) if power.name == BLADE else 0)
        if power.natural_armour:
            boon.modifiers["natural armour"] = power.natural_armour
        for target in targets:
            held = effects.begin(scene, target, boon, power.rounds)
            added = EffectAdded(effect=held.model_copy(), meaning=power.result)
            report(scene, target, added, show=["AC"] if boon.modifiers else [])
    else:
        scene.say(f"{power.name} works", *([" on ", *joined(targets)] if targets else []), ".")


def _misfire(
    scene: BloodScene, caster: BloodCreature, power: Power, targets: Sequence[BloodCreature]
) -> None:
    host = _host(scene)
    rolled = roll_mods(scene, [Mod("", 1, 6, own=False)])
    show(scene, None, rolled, "Misfire", outcome=MISFIRES[rolled.total - 1], passed=False)
    match rolled.total:
        case 1:
            _take_effect(scene, caster, power, [caster], backwards=True)
        case 2:
            short = vitality.spend(scene, caster, power.cost)
            paid = Spent(resource="VIT", amount=power.cost - short, purpose="more")
            if paid.amount:
                report(scene, caster, paid, show=["VIT"])
                vitality.report_if_drained(scene, caster)
            if short:
                host.bleed(scene, caster, short)
        case 3:
            rounds = roll_mods(scene, [Mod("", 1, 4, own=False)])
            show(scene, None, rounds, "Rounds stunned", style="brief")
            scene.game.harm.afflict(scene, caster, "Stunned", rounds.total)
        case 4:
            _stray(scene, caster, power)
        case 5:
            mark = effects.begin(scene, caster, Effect(name=MARK, until="rest"))
            meaning = "-2 to the VIT modifier until a long rest."
            report(scene, caster, EffectAdded(effect=mark.model_copy(), meaning=meaning))
            vitality.corrupt(scene, caster, 1)
        case 6:
            _take_effect(scene, caster, power, targets)
            amount = host.measure(scene, caster, "Backlash", [Mod("", 1, 6, own=False)])
            host.land(scene, caster, PendingDamage(name="Backlash", amount=amount, type="vital"))


def _in_reach(
    creatures: Sequence[BloodCreature], caster: BloodCreature, effect: str
) -> list[BloodCreature]:
    # The hidden are left out, since the size of the lot would give them away.
    spared = caster if effect in POWERS and POWERS[effect].aim == "area" else None
    return [each for each in creatures if not each.gone and not each.hidden and each is not spared]


def _stray(scene: BloodScene, caster: BloodCreature, power: Power) -> None:
    if scene.slot_of(caster) and (lot := _in_reach(scene.combatants, caster, power.name)):
        scene.audience = "table"  # It strikes someone in sight, which shows a hidden caster.
        roster.unhide(scene, [caster])
        rolled = roll_mods(scene, [Mod("", 1, len(lot), own=False)])
        show(scene, None, rolled, "The lot falls on ", lot[rolled.total - 1], style="brief")
        _take_effect(scene, caster, power, [lot[rolled.total - 1]])
        return
    scene.say("The GM names whom it strikes.")
    options = CastOptions(effect=power.name, cost=power.cost)
    stray = Stray(kind="stray", owner=caster.id, casting=options, for_gm=True)
    choices.ask(scene, stray, "Whom does ", caster, f"'s {power.name} strike?")


class Stray(Choice):
    kind: Literal["stray"]
    casting: CastOptions = stored_as("working", "casting")

    summary = "whom a stray casting strikes"

    @property
    def lasts(self) -> choices.Lasts:
        return "rest"

    def options(self, scene: BloodScene) -> list[Option]:
        if not scene.has_bloodcraft:
            return []
        near = _in_reach(scene.party, scene[self.owner], self.casting.effect)
        options = [Option(str(each.id), each.name, gm_only=True) for each in near]
        return [Option("nobody", "A bystander", gm_only=True), *options]

    def answer(self, scene: BloodScene, key: str | None) -> None:
        if key == "nobody":
            scene.say(f"{self.casting.effect} strikes a bystander.")
        elif key:
            caster = scene[self.owner]
            _take_effect(scene, caster, read_power(scene, caster, self.casting), [scene[int(key)]])


def blade_save(scene: BloodScene, wielder: BloodCreature) -> PendingDamage | None:
    """The save that a hit with a Sanguine Blade forces, if the wielder has one."""
    blade = wielder.effect(BLADE) if scene.has_bloodcraft else None
    if not blade:
        return None
    return PendingDamage(name=BLADE, save="vital", dc=blade.dc, tier=POWERS[BLADE].cost, sickens=10)


def turn_option(
    scene: BloodScene, caster: BloodCreature, name: str, *, folded: bool = False
) -> TurnOption:
    """A casting as a button, or as a menu of those it would be aimed at."""
    aim = POWERS[name].aim if name in POWERS else "self"
    near = friends(scene, caster) if aim == "friend" else opponents(scene, caster)
    if aim == "area":
        near += [each for each in friends(scene, caster) if each is not caster]
    return TurnOption(
        f"blood{list(POWERS).index(name) if name in POWERS else ''}",
        name,
        lambda scene, who, targets: cast(scene, who[0], CastOptions(effect=name), targets),
        [] if aim == "self" else near,
        most=len(near) if aim == "area" else 1,
        folded=folded,
        prefix=name,
        hint=f"{POWERS[name].cost} VIT. {POWERS[name].result}" if name in POWERS else "",
    )
