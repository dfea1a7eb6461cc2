"""What lasts only while another creature keeps it up: concentration, a hold and a summons."""

from bot.rules.engine.battlefield import positions
from bot.rules.engine.campaign import encounters
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.fight import roster
from bot.rules.engine.lasting import effects
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect, Ending
from bot.rules.state.impact import Impact
from bot.rules.state.prep import Squad
from bot.text import limits
from bot.text.wording import shorten


def mark_of(who: Creature) -> Effect | None:
    """The effect that says what it concentrates on."""
    return next((each for each in who.effects if "concentrating" in each.traits), None)


def concentrate(scene: Scene, impact: Impact) -> None:
    """Something that its source keeps up has taken hold. A mark on the source says what."""
    ending, source = impact.ending, scene.get(impact.source)
    if scene.combat:
        scene.combat.sustained = True
    if not ending or not ending.held_by or not source:
        return
    if (old := mark_of(source)) and old.ending and old.ending.cause != ending.cause:
        let_go(scene, source)
    mark = Effect(
        name=shorten(f"Concentrating on {ending.cause}", limits.NAME),
        traits=frozenset({"concentrating"}),
        ending=Ending(cause=ending.cause, tier=ending.tier),
    )
    if len(source.effects) < limits.EFFECTS:
        effects.begin(scene, source, mark, impact.rounds and min(impact.rounds + 1, limits.ROUNDS))


def let_go(scene: Scene, who: Creature) -> None:
    """It concentrates no more."""
    if mark := mark_of(who):
        effects.let_go(scene, who, mark)
        _dismiss(scene)


def threaten(scene: Scene, who: Creature, harm: int) -> None:
    mark = mark_of(who)
    if mark and mark.ending:
        rules, ending = scene.game.abilities, mark.ending
        if not who.up or not rules.keeps_concentration(scene, who, harm, ending.cause, ending.tier):
            let_go(scene, who)


def summon(scene: Scene, who: Creature, name: str, count: int, impact: Impact) -> None:
    """As many come as there is room for."""
    sheet = encounters.summonable(scene, who, name)
    if not sheet or encounters.why_no_summons(scene, who):
        scene.tell("nothing_summoned", who)
        return
    own = sum(each.summoner == who.id and not each.gone for each in scene.combatants)
    if (count := min(count, limits.SUMMONED - own, roster.room(scene))) < 1:
        scene.tell("nothing_summoned", who)
        return
    role = "ally" if who.in_party else "minion" if sheet.role == "minion" else "foe"
    zone = positions.zone_of(scene, who)
    squad = Squad.of(sheet.fresh(), count=count, role=role, hidden=who.hidden, zone=zone)
    for creature in roster.add_summoned(scene, squad, who):
        mark = Effect(name="Summoned", traits=frozenset({"summoned"}), until=impact.until)
        mark.ending, mark.cast_at = impact.ending, impact.cast_at
        effects.begin(scene, creature, mark, impact.rounds, costs_turns=True)
    concentrate(scene, impact)


def sweep(scene: Scene) -> bool:
    """End whatever is kept up no more. Says whether anything was."""
    creatures, words = scene.creatures, scene.game.vocabulary
    marks = {each.id: mark for each in creatures if each.effects and (mark := mark_of(each))}
    kept = {
        (each, mark.ending.cause)
        for each, mark in marks.items()
        if mark.ending and not scene.helpless(scene[each])
    }
    before = _size(scene)
    holders: set[int] = set()
    is_needed = False

    def is_let_go(effect: Effect) -> bool:
        ending = effect.ending
        return bool(ending and ending.held_by and (ending.held_by, ending.cause) not in kept)

    for who in creatures:
        effects.expire(scene, who, is_let_go)
        holders |= {
            e.ending.held_by for e in who.effects if e.ending and e.ending.held_by and not who.gone
        }
        held = bearing.with_trait(words, who, "held")
        if held and held.source and not _still_holds(scene, scene.get(held.source), who):
            effects.end(scene, who, held)
        if not bearing.with_trait(words, who, "held"):
            effects.expire(scene, who, lambda e: bool(e.ending and e.ending.with_a_hold))
        is_needed |= bool(held or who.summoner)
    for each in marks.keys() - holders:
        scene[each].drop(marks[each])
    _dismiss(scene)
    if scene.combat:
        scene.combat.sustained = is_needed or bool(marks)
    return _size(scene) != before


def _dismiss(scene: Scene) -> None:
    """The summoned leave when their time or their summoner has, and follow it between players."""
    for who in [each for each in scene.creatures if each.summoner]:
        summoner = scene.get(who.summoner)
        is_kept = bearing.with_trait(scene.game.vocabulary, who, "summoned")
        if summoner and scene.slot_of(summoner) and is_kept:
            who.borrower = summoner.player
        else:
            roster.remove(scene, who)


def _size(scene: Scene) -> int:
    return sum(1 + len(each.effects) for each in scene.creatures)


def _still_holds(scene: Scene, holder: Creature | None, who: Creature) -> bool:
    if not holder or scene.helpless(holder, reacting=True):
        return False
    if scene.slot_of(who) and not scene.slot_of(holder):
        return False
    return positions.zone_of(scene, holder) == positions.zone_of(scene, who)
