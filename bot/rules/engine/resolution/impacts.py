"""What an ability does to its targets: rolled once, saved against by each, and then applied."""

from collections.abc import Sequence
from typing import Literal
from zlib import crc32

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Mechanics, Usable
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core import bearing, choices, stages
from bot.rules.engine.core.choices import Choice, Option
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.core.reports import report
from bot.rules.engine.core.stages import Following
from bot.rules.engine.lasting import effects, uses
from bot.rules.engine.resolution import displacing
from bot.rules.engine.rolling.rolls import roll_amount
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Addend, Effect, Until
from bot.rules.state.facts import EffectAdded
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.model import Count, Id
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import Landing, Step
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
        shift=next((each.how for each in does.every(tree.Displace)), None),
        feet=does.range or 0,
        effect=lasting(scene, who, usable.name, does),
        until=does.duration.until if does.duration else None,
    )
    if does.save:
        impact.save, impact.on_save = does.save.stat, does.save.result or "negates"
        if scene.game.vocabulary.dcs:
            impact.dc = rules.difficulty(who, does)
        else:
            impact.tier = rules.difficulty(who, does)
    return impact


def roll(scene: Scene, who: Creature, usable: Usable) -> Impact:
    does, impact = usable.does, unrolled(scene, who, usable)

    def rolled(amount: tree.Amount) -> int:
        return roll_amount(scene, who, usable.name, uses.amount(scene, who, does, amount))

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


def lasting(scene: Scene, who: Creature, name: str, does: Mechanics) -> Effect | None:
    """The effect that it leaves, apart from the conditions that it names."""
    if does.gives:
        dc = scene.game.abilities.difficulty(who, does)
        return scene.game.vocabulary.table[does.gives].given(dc=dc)
    kept = [e for e in does.outcomes if tree.lasts(e) and not isinstance(e, tree.Afflict)]
    if not kept and (does.outcomes or not does.duration):
        return None
    effect = bearing.given_by(scene.game.vocabulary, Effect(name=name), does)
    ticks = [each for each in kept if isinstance(each, tree.Harm | tree.Restore)]
    for at, tick in enumerate(ticks):  # Its user's scores and tier count as they are now.
        mods = uses.amount(scene, who, does, tick.amount)
        addends = tuple(Addend(mod.value, mod.sides) for mod in mods if mod.value)
        effect.ongoing[at] = effect.ongoing[at]._replace(amount=addends)
        effect.source = who.id if isinstance(tick, tree.Harm) else effect.source
    return effect


def towards(targets: Sequence[Creature], impact: Impact) -> list[Step]:
    """The steps that bring it to each target."""
    return [Landing("save" if impact.save else "land", target.id, impact) for target in targets]


def land_on(scene: Scene, targets: Sequence[Creature], impact: Impact) -> None:
    stages.run(scene, towards(targets, impact))


def save(scene: Scene, landing: Landing) -> Following:
    target, impact = scene.get(landing.target), landing.impact
    if not target or target.gone:
        return ()
    form = target.fight.form
    if impact.on_save == "partial":  # The save cannot lessen its damage.
        _hurt(scene, target, impact, impact.damage)
        impact = impact.model_copy(update={"damage": []})
    return scene.game.abilities.save(scene, target, impact) if target.is_still_there(form) else ()


def land(scene: Scene, landing: Landing) -> Following:
    if (target := scene.get(landing.target)) and not target.gone:
        _apply(scene, target, landing.impact, passed=landing.passed)
    return ()


def _apply(scene: Scene, target: Creature, impact: Impact, *, passed: bool) -> None:
    form = target.fight.form
    if not passed:
        _hurt(scene, target, impact, impact.damage)
    elif impact.on_save == "halves":
        _hurt(scene, target, impact, [Portion(n // 2, kind) for n, kind in impact.damage])
    if passed or not target.is_still_there(form):
        return
    # First, since healing may itself end dying.
    for name in impact.ends:
        if effect := target.condition(name) or target.effect(name):
            effects.end(scene, target, effect)
        elif not scene.game.abilities.cure(scene, target, name):
            scene.tell("nothing_to_end", target, name=name)
    for amount, pool in impact.restores:
        scene.game.abilities.restore(scene, target, pool, amount)
    if impact.effect:
        _begin(scene, target, impact.effect, impact)
    for condition in impact.conditions:
        if condition == tree.DYING and not target.gone:
            scene.game.harm.fell(scene, target, scene.get(impact.source))
        else:
            afflict(scene, target, condition, impact.rounds, impact.until)
    if impact.shift and not target.gone:
        _displace(scene, target, impact)


def _displace(scene: Scene, target: Creature, impact: Impact) -> None:
    source = scene.get(impact.source) or target
    if not positions.zone_of(scene, target):
        scene.tell(f"{impact.shift}_unplaced", target)
    elif impact.shift == "teleport":
        question = Teleport(kind="teleport", owner=source.id, who=target.id, feet=impact.feet)
        choices.ask(scene, question, "Where does ", target, " teleport?")
    elif impact.shift and displacing.shove(scene, target, source, impact.shift):
        meet_hazard(scene, target)


class Teleport(Choice):
    kind: Literal["teleport"]
    who: Id
    feet: Count = 0

    summary = "where to teleport"

    def options(self, scene: Scene) -> list[Option]:
        who = scene.get(self.who)
        zones = displacing.destinations(scene, who, self.feet) if who else []
        return [Option(f"{crc32(zone.encode()):08x}", zone) for zone in zones]

    def answer(self, scene: Scene, key: str | None) -> None:
        for zone in (each.label for each in self.options(scene) if each.key == key):
            who = scene[self.who]
            stays = zone == positions.zone_of(scene, who)
            positions.put(scene, who, zone)
            scene.tell("teleports", who, zone=zone)
            if not stays:
                meet_hazard(scene, who)


def meet_hazard(scene: Scene, who: Creature) -> None:
    """That of the zone which it has entered, or starts its turn in."""
    zone = positions.layout_of(scene).zones[positions.zone_of(scene, who)]
    if not zone.hazard or who.gone:
        return
    usable = uses.unsaved(scene.game, zone.name, zone.hazard)
    with scene.visible_to("gm" if who.hidden else "table"):
        scene.tell("hazard", who, zone=zone.name)
        impact = roll(scene, scene.game.creature(name=zone.name), usable)
        impact.source = None
        land_on(scene, [who], impact)


def afflict(
    scene: Scene, who: Creature, condition: str, rounds: int | None, until: Until | None = None
) -> None:
    """Give it one of the game's own conditions, by its id."""
    if who.gone:
        scene.tell("beyond_conditions", who, life=who.life)
        return
    table = scene.game.vocabulary.table
    row = table[condition]
    if row.worsens_to and (who.condition(condition) or who.condition(row.worsens_to)):
        row = table[row.worsens_to]
    effect = row.given(until=until or row.until)
    held = effects.begin(scene, who, effect, rounds, costs_turns=row.cannot_act)
    if not scene.unwatched:
        report(
            scene, who, EffectAdded(effect=held.model_copy(), condition=True, meaning=row.meaning)
        )
    if row.cannot_act:
        scene.game.abilities.incapacitate(scene, who, row.name.lower())


def _hurt(scene: Scene, target: Creature, impact: Impact, damage: Sequence[Portion]) -> None:
    if not damage or target.gone:
        return
    rules, source = scene.game.abilities, scene.get(impact.source)
    dealt = rules.hurt(scene, target, damage, source)
    if impact.leech and dealt and source:
        rules.restore(scene, source, scene.game.vocabulary.pools[0], dealt)


def _begin(scene: Scene, target: Creature, effect: Effect, impact: Impact) -> None:
    gauges = scene.game.summary.gauges
    before = [] if scene.unwatched else gauges(scene, target)
    effect = effect.model_copy(update={"until": impact.until})
    row = scene.game.vocabulary.table.get(effect.condition, effect)
    if "on one weapon" in row.traits:
        effect.weapon = scene.game.attacks.weapon_name(target, AttackOptions())
    held = effects.begin(scene, target, effect, impact.rounds, costs_turns=effect.cannot_act)
    if not scene.unwatched and effect.until != "attack":
        after = gauges(scene, target) if row.modifiers else []
        moved = [gauge.name for gauge in after if gauge not in before]
        report(scene, target, EffectAdded(effect=held.model_copy()), show=moved)
    if effect.cannot_act:
        scene.game.abilities.incapacitate(scene, target, "they cannot act")
    if "senses life" in effect.traits and (felt := reach.sensed(scene, target)):
        scene.tell("senses", target, zones=felt, to="actor")
