"""An impact at one target: the save or the contest, and then what it does."""

from collections.abc import Sequence
from typing import Literal
from zlib import crc32

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core import bearing, choices
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import Option
from bot.rules.engine.core.reports import note_defence, report
from bot.rules.engine.core.stages import Following
from bot.rules.engine.lasting import counters, effects
from bot.rules.engine.resolution import countering, displacing, impacts, sustaining
from bot.rules.engine.rolling.rolls import wins_contest
from bot.rules.state.creature import IMMUNE, Creature, KeptAttacks
from bot.rules.state.effect import FEAR, Effect
from bot.rules.state.facts import EffectAdded
from bot.rules.state.impact import Impact, Portion
from bot.rules.state.model import Count, Id
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import Landing
from bot.text import limits
from bot.text.wording import counted

_AFFLICTIONS = ("poison", "disease")  # One who is immune to these is spared all that they do.
_LIFE = "life"  # What the unliving are known to lack.


def save(scene: Scene, landing: Landing) -> Following:
    target, impact, rules = scene.get(landing.target), landing.impact, scene.game.abilities
    if not target or target.gone:
        return ()
    if impact.needs_life and not target.is_living:
        scene.tell("gm_will_say", target, name=impact.name)
        question = Unliving(kind="unliving", owner=target.id, impact=impact, for_gm=True)
        choices.ask(scene, question, target, f" has no CON. Does {impact.name} work on it?")
        return ()
    if countering.is_resisted(scene, target, impact):
        return ()
    if not impact.save:
        return (Landing("land", target.id, impact),)
    spared = _immunities(scene, target).intersection(_AFFLICTIONS, impact.versus)
    if spared and all(kind in ("", *spared) for _, kind in impact.damage):
        scene.tell("immune", target, name=min(spared))
        note_defence(scene, target, min(spared))
        return ()
    if impact.contested:
        source = scene.get(impact.source) or scene.game.creature(name=impact.name)
        own, theirs = rules.contest(scene, source, target, impact)
        if wins_contest(scene, (source, own), (target, theirs)):
            return (Landing("land", target.id, impact),)
        scene.tell("withstands", target, name=impact.name)
        return ()
    form = target.fight.form
    if impact.on_save == "partial":  # The save cannot lessen its damage.
        _hurt(scene, target, impact, impact.damage)
        _drain(scene, target, impact.drains)
        impact = impact.model_copy(update={"damage": [], "drains": []})
    return rules.save(scene, target, impact) if target.is_still_there(form) else ()


class Unliving(Choice):
    kind: Literal["unliving"]
    impact: Impact

    summary = "whether Bloodcraft works on what is not alive"

    def options(self, scene: Scene) -> list[Option]:
        return [Option("works", "It works", True), Option("nothing", "It does nothing", True)]

    def answer(self, scene: Scene, key: str | None) -> None:
        if key == "works":
            impacts.land_on(
                scene, [scene[self.owner]], self.impact.model_copy(update={"needs_life": False})
            )
        else:
            scene.tell("no_life_to_take", scene[self.owner], name=self.impact.name)
            note_defence(scene, scene[self.owner], _LIFE)


def known_to_work(scene: Scene, who: Creature, usable: Usable, foe: Creature) -> tuple[bool, bool]:
    """Whether any of it might, and whether what lasts might, by what the table has seen."""
    spared = {kind for kind, points in foe.fight.stopped.items() if points >= IMMUNE}
    if not spared:
        return True, True
    does, impact = usable.does, impacts.unrolled(scene, who, usable)
    ills = spared.intersection(_AFFLICTIONS, impact.versus)
    is_harmless = ills and all(each.type in ("", *ills) for each in does.every(tree.Harm))
    if is_harmless or (impact.needs_life and _LIFE in spared):
        return False, False
    lasting = [*impact.conditions, *(each.score for each in does.every(tree.Sap))]
    return True, bool(impact.effect) or not lasting or not spared.issuperset(lasting)


def _immunities(scene: Scene, who: Creature) -> set[str]:
    words = scene.game.vocabulary
    found = (each.type for each in bearing.defences(words, who) if each.kind == "immune")
    return {words.spellings.get(each, each) for each in found}


def land(scene: Scene, landing: Landing) -> Following:
    target, impact = scene.get(landing.target), landing.impact
    if not target or (target.gone and not impact.summons):
        return ()
    form = target.fight.form
    if impact.frees:
        _count_save(scene, target, impact.frees, landing.passed)
    elif not landing.passed:
        _hurt(scene, target, impact, impact.damage)
        if target.is_still_there(form) or impact.summons:
            _apply(scene, target, impact)
    elif impact.on_save == "halves" and _evades(scene, target, impact):
        scene.tell("evades", target)
    elif impact.on_save == "halves":
        _hurt(scene, target, impact, [Portion(n // 2, kind) for n, kind in impact.damage])
        _drain(scene, target, [Portion(n // 2, what) for n, what in impact.drains if n > 1])
    return ()


def _count_save(scene: Scene, target: Creature, cause: str, passed: bool) -> None:
    """Against all that one use left. It ends with enough passed in a row."""
    ended = []
    for effect in target.effects:
        if (ending := effect.ending) and ending.cause == cause and ending.save:
            effect.ending = ending.model_copy(update={"passed": (ending.passed + 1) * passed})
            ended += [effect] * (effect.ending.passed >= ending.saves)
    effects.expire_these(scene, target, ended)


def _drain(scene: Scene, target: Creature, drains: Sequence[Portion]) -> None:
    for amount, what in drains:
        if not target.gone:
            scene.game.abilities.drain(scene, target, what, amount)


def _evades(scene: Scene, target: Creature, impact: Impact) -> bool:
    words = scene.game.vocabulary
    is_dodged = impact.save in words.evaded and not scene.helpless(target, reacting=True)
    return is_dodged and bearing.has(words, target, "evasion")


def _hurt(scene: Scene, target: Creature, impact: Impact, damage: Sequence[Portion]) -> None:
    if not damage or target.gone:
        return
    rules, source = scene.game.abilities, scene.get(impact.source)
    scene.is_an_echo = impact.is_an_echo
    dealt = rules.hurt(scene, target, damage, source)
    scene.is_an_echo = False
    if impact.leech and dealt and source:
        rules.restore(scene, source, scene.game.vocabulary.pools[0], dealt)


def _apply(scene: Scene, target: Creature, impact: Impact) -> None:
    rules = scene.game.abilities
    # First, since healing may itself end dying.
    for name in impact.ends:
        if effect := target.condition(name) or target.effect(name):
            effects.end(scene, target, effect)
        elif name == tree.SPELLS:
            countering.dispel(scene, target, impact)
        elif not rules.cure(scene, target, name):
            scene.tell("nothing_to_end", target, name=name)
    temporary = rules.temporary(target)
    for amount, pool in impact.restores:
        rules.restore(scene, target, pool, amount)
    for amount, name in impact.refills:
        counters.add(scene, target, name, amount)
    if impact.effect and _has_room(target, impact):
        is_outdone = rules.temporary(target) == temporary
        effect = _without_temporary_hp(target, impact.effect) if is_outdone else impact.effect
        _begin(scene, target, effect, impact)
    for condition in impact.conditions:
        if _has_room(target, impact):
            _afflict(scene, target, condition, impact)
    _drain(scene, target, impact.drains)
    for count, name in impact.summons:
        sustaining.summon(scene, target, name, count, impact)
    if impact.ending and (impact.effect or impact.conditions):
        sustaining.concentrate(scene, impact)
    if impact.strikes:
        _strike_again(scene, target, impact.strikes)
    if impact.counters:
        target.fight.countered = True
    if impact.shift and not target.gone:
        _displace(scene, target, impact)


def _has_room(target: Creature, impact: Impact) -> bool:
    """A trigger comes in the midst of something else, which its refusal would stop."""
    is_brief = impact.quietly or impact.until == "attack"
    return not impact.is_an_echo or len(target.effects) < limits.EFFECTS + is_brief * limits.STANCES


def _without_temporary_hp(target: Creature, effect: Effect) -> Effect:
    """Its target kept those that it had, so they end with this only if it gave them before."""
    trait = "holds temporary hp"
    gave_them = (trait in each.traits for each in target.effects if each.key == effect.key)
    if trait not in effect.traits or any(gave_them):
        return effect
    return effect.model_copy(update={"traits": effect.traits - {trait}})


def _afflict(scene: Scene, target: Creature, condition: str, impact: Impact) -> None:
    if condition == tree.DYING:
        if not target.gone:
            scene.game.harm.fell(scene, target, scene.get(impact.source))
        return
    row = scene.game.vocabulary.table[condition]
    if _immunities(scene, target) & {condition, FEAR if FEAR in row.traits else condition}:
        scene.tell("immune", target, name=f"being {row.name.lower()}")
        note_defence(scene, target, condition)
        return
    has_an_end = impact.rounds or (impact.ending and not impact.ending.with_a_hold)
    is_physical = row.traits & {"held", "prone"} and not has_an_end
    source = impact.source if is_physical else None
    effects.afflict(
        scene,
        target,
        condition,
        impact.rounds,
        until=impact.until,
        ending=impact.ending,
        source=source,
        cast_at=impact.cast_at,
    )
    if source and scene.combat:
        scene.combat.sustained = True


def _begin(scene: Scene, target: Creature, effect: Effect, impact: Impact) -> None:
    gauges = scene.game.summary.gauges
    before = [] if scene.unwatched else gauges(scene, target)
    how = {"until": impact.until, "ending": impact.ending, "stance": impact.quietly}
    effect = effect.model_copy(update=how | {"cast_at": impact.cast_at})
    row = scene.game.vocabulary.table.get(effect.condition, effect)
    if "on one weapon" in row.traits:
        effect.weapon = scene.game.attacks.weapon_name(target, AttackOptions())
    if impact.stacks:
        effects.stack(target, effect, impact.stacks)
    held = effects.begin(scene, target, effect, impact.rounds, costs_turns=effect.cannot_act)
    if not scene.unwatched and effect.until != "attack" and not impact.quietly:
        after = gauges(scene, target) if row.modifiers else []
        moved = [gauge.name for gauge in after if gauge not in before]
        report(scene, target, EffectAdded(effect=held.model_copy()), show=moved)
    if effect.cannot_act:
        scene.game.abilities.incapacitate(scene, target, "they cannot act")
    if "senses life" in effect.traits and (felt := reach.sensed(scene, target)):
        scene.tell("senses", target, zones=felt, to="actor")


def _strike_again(scene: Scene, who: Creature, count: int) -> None:
    slot, kept = scene.slot_of(who), who.fight.kept or KeptAttacks(options=AttackOptions())
    if slot and slot.turn is not None:
        kept.numbers = [*kept.numbers, *[0] * count][: limits.ENTRIES]
        who.fight.kept = kept
        scene.tell("attacks_left", who, attacks=counted(len(kept.numbers), "attack"))


def _displace(scene: Scene, target: Creature, impact: Impact) -> None:
    source = scene.get(impact.source) or target
    if not positions.zone_of(scene, target):
        scene.tell(f"{impact.shift}_unplaced", target)
    elif impact.shift == "teleport":
        question = Teleport(kind="teleport", owner=source.id, who=target.id, feet=impact.feet)
        choices.ask(scene, question, "Where does ", target, " teleport?")
    elif impact.shift and displacing.shove(scene, target, source, impact.shift):
        impacts.meet_hazard(scene, target)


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
                impacts.meet_hazard(scene, who)
