"""What an ability does to its targets: rolled once, saved against by each, and then applied."""

from collections.abc import Sequence

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Does, Usable
from bot.rules.abilities.writing import unit_of
from bot.rules.engine import effects, uses
from bot.rules.engine.game import Scene
from bot.rules.engine.plans import Mod
from bot.rules.engine.reports import report
from bot.rules.engine.rolls import roll_amount
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend, Defence, Effect, Ongoing
from bot.rules.state.facts import EffectAdded
from bot.rules.state.impact import Impact, Portion
from bot.text import limits
from bot.text.wording import shorten

READIED = " readied"


def of_use(scene: Scene, who: Creature, usable: Usable) -> Impact:
    """As `roll`, but using one that works on a hit only readies it."""
    if not usable.does.on_hit:
        return roll(scene, who, usable)
    name = shorten(usable.name, limits.NAME - len(READIED)) + READIED
    this_round = uses.timing(scene.game, usable).whole_round
    armed = Effect(name=name, armed=usable.name)
    return Impact(name=usable.name, effect=armed, until="round" if this_round else "fight")


def unrolled(scene: Scene, who: Creature, usable: Usable) -> Impact:
    """All that needs no dice, which is enough to plan its save."""
    does, rules = usable.does, scene.game.abilities
    impact = Impact(
        name=usable.name,
        source=who.id,
        leech=bool(does.every(tree.Leech)),
        ends=[each.condition for each in does.every(tree.Cure)],
        conditions=[each.condition for each in does.every(tree.Afflict)],
        effect=lasting(scene, who, usable.name, does),
        until=does.duration.until if does.duration else None,
    )
    if does.save:
        impact.save, impact.on_save = does.save.stat, does.save.result or "negates"
        if rules.VOCABULARY.dcs:
            impact.dc = rules.difficulty(who, does)
        else:
            impact.tier = rules.difficulty(who, does)
    return impact


def roll(scene: Scene, who: Creature, usable: Usable) -> Impact:
    does, impact = usable.does, unrolled(scene, who, usable)

    def rolled(amount: tree.Amount) -> int:
        return roll_amount(scene, who, usable.name, scene.game.abilities.amount(who, amount))

    for outcome in does.outcomes:
        if isinstance(outcome, tree.Harm) and not outcome.each_round:
            impact.damage.append(Portion(rolled(outcome.amount), outcome.type))
        elif isinstance(outcome, tree.Restore) and not outcome.each_round:
            impact.restores.append(Portion(rolled(outcome.amount), outcome.pool))
    if does.duration and does.duration.rounds:
        mods = [Mod("", *addend, own=False) for addend in does.duration.rounds.addends]
        impact.rounds = min(roll_amount(scene, None, "Rounds", mods), limits.ROUNDS)
        # It may land after the reveal, once its targets are named or a save is settled.
        if uses.timing(scene.game, usable).whole_round and not does.on_hit:
            impact.until = "round"
    return impact


def lasting(scene: Scene, who: Creature, name: str, does: Does) -> Effect | None:
    """The effect that it leaves, apart from the game's own conditions."""
    kept = [e for e in does.outcomes if tree.lasts(e) and not isinstance(e, tree.Afflict)]
    if not kept and (does.outcomes or not does.duration):
        return None
    effect = Effect(name=name)
    for outcome in kept:
        match outcome:
            case tree.Modify(what, by) if by.sides:
                effect.dice[what] = by
            case tree.Modify(what, by):
                effect.modifiers[what] = by.number
            case tree.GiveEdge(what, edge):
                effect.edges[what] = edge
            case tree.Defend(kind, against, amount):
                effect.defences.append(Defence(kind, against, amount))
            case tree.CannotAct():
                effect.cannot_act = True
            case tree.Harm():
                effect.ongoing.append(_ongoing(scene, who, outcome))
                effect.source = who.id
            case tree.Restore():
                effect.ongoing.append(_ongoing(scene, who, outcome))
    return effect


def _ongoing(scene: Scene, who: Creature, outcome: tree.Harm | tree.Restore) -> Ongoing:
    rules = scene.game.abilities
    words, mods = rules.VOCABULARY, rules.amount(who, outcome.amount)
    addends = tuple(Addend(mod.value, mod.sides) for mod in mods if mod.value)
    unit = "" if words.dice else unit_of(words, outcome.amount)
    if isinstance(outcome, tree.Harm):
        return Ongoing(addends, type=outcome.type, unit=unit)
    return Ongoing(addends, pool=outcome.pool, unit=unit if outcome.pool in words.unit else "")


def land(scene: Scene, targets: Sequence[Creature], impact: Impact) -> None:
    """Each target saves, if there is a save, and takes what comes of it."""
    for target in targets:
        rest, form = impact, target.fight.form
        if impact.save and impact.on_save == "partial" and not target.gone:
            _hurt(scene, target, impact, impact.damage)  # The save cannot lessen it.
            rest = impact.model_copy(update={"damage": []})
        if not target.outlasts(form):
            continue
        if rest.save:
            scene.game.abilities.save(scene, target, rest)
        else:
            apply(scene, target, rest, passed=False)


def apply(scene: Scene, target: Creature, impact: Impact, *, passed: bool) -> None:
    form = target.fight.form
    if not passed:
        _hurt(scene, target, impact, impact.damage)
    elif impact.on_save == "halves":
        _hurt(scene, target, impact, [Portion(n // 2, kind) for n, kind in impact.damage])
    if passed or not target.outlasts(form):
        return
    # First, since healing may itself end dying.
    for name in impact.ends:
        if target.effect(name):
            effects.end(scene, target, name)
        elif not scene.game.abilities.cure(scene, target, name):
            scene.say(target, f" has no {name} to end.", style="aside")
    for amount, pool in impact.restores:
        scene.game.abilities.restore(scene, target, pool, amount)
    if impact.effect:
        _begin(scene, target, impact.effect, impact)
    for condition in impact.conditions:
        if condition == tree.DYING:
            scene.game.harm.afflict(scene, target, condition, None, None, scene.get(impact.source))
        else:
            scene.game.harm.afflict(scene, target, condition, impact.rounds, impact.until)


def _hurt(scene: Scene, target: Creature, impact: Impact, damage: Sequence[Portion]) -> None:
    if not damage or target.gone:
        return
    rules, source = scene.game.abilities, scene.get(impact.source)
    dealt = rules.hurt(scene, target, damage, source)
    if impact.leech and dealt and source:
        rules.restore(scene, source, rules.VOCABULARY.pools[0], dealt)


def _begin(scene: Scene, target: Creature, effect: Effect, impact: Impact) -> None:
    gauges = scene.game.summary.gauges
    before = [] if scene.unwatched else gauges(scene, target)
    effect = effect.model_copy(update={"until": impact.until})
    held = effects.begin(scene, target, effect, impact.rounds, costs_turns=effect.cannot_act)
    if not scene.unwatched:
        after = gauges(scene, target) if effect.modifiers else []
        moved = [gauge.name for gauge in after if gauge not in before]
        report(scene, target, EffectAdded(effect=held.model_copy()), show=moved)
    if effect.cannot_act:
        scene.game.abilities.incapacitate(scene, target)
