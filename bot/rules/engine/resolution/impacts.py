"""What an ability is about to do to its targets, with its dice rolled once for them all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.rules.abilities import reading, scaling, tree
from bot.rules.abilities.tree import Mechanics, Usable
from bot.rules.abilities.writing import write
from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import bearing, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod
from bot.rules.engine.lasting import uses
from bot.rules.engine.rolling.rolls import roll_amount
from bot.rules.state.creature import Creature
from bot.rules.state.effect import FEAR, Addend, Effect, Ending
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.steps import Landing, Step
from bot.text import limits, plurals
from bot.text.cleaning import plain
from bot.text.refusal import Refusal
from bot.text.wording import shorten

READIED = " readied"
_AT_WORK = " effect"
_ALSO_CALLED = {"venom": "poison", "plague": "disease", "fever": "disease"}


def of_use(scene: Scene, who: Creature, usable: Usable) -> Impact:
    """As `roll`, but using one that works on a hit only readies it."""
    if not usable.does.on_hit:
        return roll(scene, who, usable)
    name = shorten(usable.name, limits.NAME - len(READIED)) + READIED
    this_round = uses.timing(scene.game, usable).whole_round
    armed = Effect(name=name, armed=usable.name)
    return Impact(name=usable.name, effect=armed, until="round" if this_round else "fight")


def name_of(who: Creature, usable: Usable) -> str:
    """That of the effect which it leaves. It must not take the place of one that granted it."""
    granting = who.effect(usable.name) if usable.does.trigger else None
    is_granted = granting and granting.grants
    own = shorten(usable.name, limits.NAME - len(_AT_WORK)) + _AT_WORK if is_granted else ""
    return usable.does.called or own or usable.name


def unrolled(scene: Scene, who: Creature, usable: Usable) -> Impact:
    """All that needs no dice, which is enough to plan its save."""
    does, words = usable.does, scene.game.vocabulary
    impact = Impact(
        name=usable.name,
        source=who.id,
        effect=lasting(scene, who, name_of(who, usable), does),
        until=does.duration.until if does.duration else None,
    )
    impact.stacks, impact.is_an_echo = does.stacks, bool(does.trigger) or usable.after_a_trigger
    impact.level = does.caster_level or who.level
    if uses.timing(scene.game, usable).verb == "casts":
        impact.is_a_spell, impact.is_resisted = True, does.hostile and not does.unresisted
    for outcome in does.outcomes:
        match outcome:
            case tree.Leech():
                impact.leech = True
            case tree.Cure(condition):
                impact.ends.append(condition)
            case tree.Afflict(condition):
                impact.conditions.append(condition)
            case tree.Displace(how):
                impact.shift, impact.feet = how, does.range or 0
            case tree.Refill(counter, points):
                impact.refills.append(Portion(points, counter))
            case tree.StrikeAgain(count):
                impact.strikes = count
            case tree.Counter():
                impact.counters = True
    if does.save or does.endings:
        difficulty = scene.game.abilities.difficulty(who, does)
        impact.dc, impact.tier = (difficulty, 0) if words.dcs else (0, difficulty)
    if (save := does.save) and save.result != "later":
        impact.save, impact.on_save = save.stat, save.result or "negates"
        impact.contested, impact.versus = save.contested, what_it_is(scene, who, usable)
        impact.total = save.total
    if does.endings or does.then:
        impact.ending = _ending(scene, who, usable, impact)
    is_bloodcraft = uses.timing(scene.game, usable).cost
    impact.needs_life = bool(is_bloodcraft) and (impact.leech or tree.DYING in impact.conditions)
    return impact


def what_it_is(scene: Scene, who: Creature, usable: Usable) -> list[str]:
    """By its damage, its conditions, its user's kind and the words of its name."""
    does, table = usable.does, scene.game.vocabulary.table
    conditions = [each.condition for each in does.every(tree.Afflict)]
    found = [*(each.type for each in does.every(tree.Harm)), *conditions, *who.kind.split()]
    found += [FEAR for each in conditions if each in table and FEAR in table[each].traits]
    found += ["spell", "magic"] * (uses.timing(scene.game, usable).verb in uses.CASTING)
    named = (plurals.singular(each) for each in plain(f"{usable.name} {does.called}").split())
    found += [_ALSO_CALLED.get(each, each) for each in named]
    return [*filter(None, dict.fromkeys(found))][: limits.ENTRIES]


def _ending(scene: Scene, who: Creature, usable: Usable, impact: Impact) -> Ending:
    does = usable.does
    ending = Ending(cause=usable.name, dc=impact.dc, tier=impact.tier)
    ending.then, ending.then_rounds = does.then or ("", 0)
    if does.save and "save ends" in does.endings:
        ending.save, ending.versus = does.save.stat, what_it_is(scene, who, usable)
        ending.saves = does.saves_to_end
    ending.with_a_hold = "while held" in does.endings
    ending.held_by = who.id if "concentration" in does.endings else None
    ending.on_damage = "until damaged" in does.endings
    if "next attack" in does.endings:
        is_own = any(
            isinstance(e, tree.Afflict | tree.Grant) or tree.bears_on_attacks(e)
            for e in does.outcomes
        )
        ending.on_attack = "by it" if is_own else "at it"
    return ending


def roll(scene: Scene, who: Creature, usable: Usable) -> Impact:
    does, impact = usable.does, unrolled(scene, who, usable)

    def rolled(amount: tree.Amount) -> int:
        return roll_amount(scene, who, usable.name, uses.amount(scene, who, does, amount))

    def counted(what: str, amount: tree.Amount) -> int:
        return roll_amount(
            scene, None, what, [Mod("", *each, own=False) for each in amount.addends]
        )

    for outcome in does.outcomes:
        match outcome:
            case tree.Harm(amount, kind, False):
                impact.damage.append(Portion(rolled(amount), kind))
            case tree.Restore(amount, pool, False):
                impact.restores.append(Portion(rolled(amount), pool))
            case tree.Drain(amount, what) | tree.Sap(amount, what):
                impact.drains.append(Portion(rolled(amount), what))
            case tree.Summon(count, name):
                impact.summons.append(Portion(counted("How many", count), name))
    if does.duration and does.duration.rounds:
        impact.rounds = min(counted("Rounds", does.duration.rounds), limits.ROUNDS)
        # It may land after the reveal, once its targets are named or a save is settled.
        if uses.timing(scene.game, usable).whole_round and not does.on_hit:
            impact.until = "round"
    return impact


def lasting(scene: Scene, who: Creature, name: str, does: Mechanics) -> Effect | None:
    """The effect that it leaves, apart from the conditions that it names."""
    if does.gives:
        dc = scene.game.abilities.difficulty(who, does)
        return scene.game.vocabulary.table[does.gives].given(dc=dc)
    if not does.duration and not does.passive:
        return None
    kept = [
        e for e in does.outcomes if tree.lasts(e) and not isinstance(e, tree.Afflict | tree.Summon)
    ]
    has_temporary = any(
        e.pool == "temporary hp" and not e.each_round for e in does.every(tree.Restore)
    )
    holds_them = has_temporary and does.duration != tree.Duration()
    if not kept and not holds_them and does.outcomes:
        return None
    effect = bearing.given_by(scene.game.vocabulary, Effect(name=name), does)
    effect.traits |= {"holds temporary hp"} if holds_them else set()
    effect.source = who.id if "bound to its source" in effect.traits else None
    if effect.grants and (does.aim.side != "self" or does.caster_level):
        effect.grants = _as_granted(scene, who, does, effect.grants)
    ticks = [each for each in kept if isinstance(each, tree.Harm | tree.Restore)]
    for at, tick in enumerate(ticks):  # Its user's scores and tier count as they are now.
        mods = uses.amount(scene, who, does, tick.amount)
        addends = tuple(Addend(mod.value, mod.sides) for mod in mods if mod.value)
        effect.ongoing[at] = effect.ongoing[at]._replace(amount=addends)
        effect.source = who.id if isinstance(tick, tree.Harm) else effect.source
    return effect


def _as_granted(scene: Scene, who: Creature, does: Mechanics, line: str) -> str:
    """With the level and the difficulty of whoever grants it, and not those of its bearer."""
    words, rules = scene.game.vocabulary, scene.game.abilities
    granted = reading.read(words, line)
    if does.caster_level and not granted.caster_level:
        granted = replace(granted, caster_level=does.caster_level)
    granted = scaling.for_user(granted, who)
    if not words.dcs:
        granted = replace(granted, tier=granted.tier or rules.difficulty(who, does))
    elif granted.save and not granted.save.contested:
        granted = replace(granted, dc=rules.difficulty(who, granted))
    try:
        return write(words, reading.read(words, write(words, granted)))
    except Refusal:  # Such as a bonus that has come to nothing.
        return line


def towards(targets: Sequence[Creature], impact: Impact) -> list[Step]:
    """The steps that bring it to each target. `landing` plays them."""
    may_fail = impact.save or impact.needs_life or impact.is_resisted
    stage: Literal["save", "land"] = "save" if may_fail else "land"
    return [Landing(stage, target.id, impact) for target in targets]


def land_on(scene: Scene, targets: Sequence[Creature], impact: Impact) -> None:
    stages.run(scene, towards(targets, impact))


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
