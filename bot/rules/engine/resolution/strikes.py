"""One attack roll and what comes of it, in stages. `reactions` has those that come between."""

from bot.rules.abilities.tree import MISS_CHANCE
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core import bearing
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.plans import Mod, Test, edge_of
from bot.rules.engine.core.recorder import Part
from bot.rules.engine.core.reports import note_miss, report
from bot.rules.engine.core.stages import Following
from bot.rules.engine.lasting import effects, provisos, uses
from bot.rules.engine.resolution import adjusting, cues, impacts, reactions, triggers
from bot.rules.engine.rolling.rolls import CALLED, Sum, roll_mods, roll_test, show
from bot.rules.state.creature import Creature
from bot.rules.state.effect import Effect
from bot.rules.state.facts import Turned
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import AttackResult, Strike
from bot.text import limits

_VERBS = {"opportunity": " makes an opportunity attack on ", "charge": " charges "}
_ANY_AC = limits.NUMBER


def roll_to_hit(scene: Scene, strike: Strike) -> Following:
    attacker, target = scene.get(strike.attacker), scene.get(strike.target)
    if not attacker or not target or target.gone or (strike.was_able and scene.helpless(attacker)):
        return ()
    strike.form, strike.attacker_form = target.fight.form, attacker.fight.form
    if positions.in_play(scene, attacker):
        span = scene.game.attacks.span(attacker, strike.options)
        if not span.melee:
            strike.options = reach.as_placed(scene, attacker, target, strike.options)
        # It may have come out of hiding, or only just arrived.
        elif not span.reach or not positions.engaged_with(scene, target):
            positions.engage(scene, attacker, target)
    if scene.unwatched:  # Nobody is hidden there, and nothing is adjusted.
        _roll(scene, strike, attacker, target, None)
    else:
        noted = adjusting.note_roll(scene, strike)
        with effects.with_lapsed_stances(scene, attacker, [target]):
            _roll(scene, strike, attacker, target, noted.outcome if noted.forced else None)
        noted.outcome = strike.result
    if strike.result == "miss":
        return (strike.then("harm"),)
    return (strike.then("offer reactions" if target.features or target.effects else "call allies"),)


def _roll(
    scene: Scene, strike: Strike, attacker: Creature, target: Creature, forced: AttackResult | None
) -> None:
    test = scene.game.attacks.take_aim(scene, attacker, target, strike.options)
    if attacker.features or attacker.effects or target.features or target.effects:
        _note_circumstances(scene, strike, attacker, target, test)
    strike.result, strike.hits_ac, strike.crits_ac = forced or "hit", _ANY_AC, _ANY_AC
    if not test.rolled:
        scene.tell("hits_with_no_roll", attacker, target, weapon=test.name)
        return
    rolled = roll_test(scene, test)
    threat = False
    if not forced:
        strike.hits_ac = _highest_ac(rolled)
        strike.result = strike.against(test.target or 0)
        threat = strike.result == "hit" and rolled.natural >= (test.crit_from or 20)
    if threat and not test.confirm:
        strike.result = "crit"
    if not scene.unwatched:
        called = CALLED[strike.result]
        if test.confirm and not forced:
            called += ", and a threat" * threat + " (a fumble)" * (rolled.natural == 1)
        verb = _VERBS.get(strike.options.kind or "", " attacks ")
        title: list[Part] = [attacker, verb, target, test.name and f" with {test.name}"]
        result, passed = strike.result, strike.result != "miss"
        show(
            scene,
            attacker,
            rolled,
            *title,
            test=test,
            outcome=called,
            passed=passed,
            target=target,
            result=result,
        )
    if not forced and strike.result != "miss" and _misses_after_all(scene, strike):
        strike.result, strike.hits_ac = "miss", -_ANY_AC
        report(scene, target, Turned(result="miss"))
    elif threat and test.confirm:
        _confirm(scene, strike, attacker, test)


def _note_circumstances(
    scene: Scene, strike: Strike, attacker: Creature, target: Creature, test: Test
) -> None:
    """For triggers and tests, which are judged by how things were at the roll."""
    strike.how = ["advantage"] * (edge_of(test.edges) == "advantage")
    if uses.has_a_test(scene.game, attacker):
        strike.tags = sorted(provisos.tags(scene, target, attacker))


def miss_chance(scene: Scene, attacker: Creature, target: Creature, options: AttackOptions) -> int:
    """In percent."""
    if not (target.effects or target.features):
        return 0
    held = bearing.on(scene.game.vocabulary, target)
    held += provisos.in_an_attack(scene, attacker, target, options, of=target)
    return min(95, max((each.modifiers.get(MISS_CHANCE, 0) for each in held), default=0))


def _misses_after_all(scene: Scene, strike: Strike) -> bool:
    chance = miss_chance(scene, scene[strike.attacker], scene[strike.target], strike.options)
    if not chance:
        return False
    rolled = roll_mods(scene, [Mod("", 1, 100, own=False)])
    show(scene, None, rolled, f"{chance}% miss chance", style="brief")
    return rolled.total <= chance


def call_allies(scene: Scene, strike: Strike) -> Following:
    """The target's friends may guard it, take the hit, or strike back."""
    attacker, target = scene.get(strike.attacker), scene.get(strike.target)
    strike.kind, strike.allies_called = "harm", True
    if not attacker or not target or strike.result == "miss" or target.hidden:
        return (strike,)
    return cues.before(scene, strike, "ally struck", target.in_party, attacker)


def take_the_hit(scene: Scene, strike: Strike) -> Following:
    if (guardian := scene.get(strike.guardian)) and guardian.up:
        strike.target, strike.form, strike.reaction = guardian.id, guardian.fight.form, ""
        if attacker := scene.get(strike.attacker):
            strike.tags = sorted(provisos.tags(scene, guardian, attacker))
        scene.tell("takes_the_hit", guardian)
    return (strike.then("harm"),)


def _confirm(scene: Scene, strike: Strike, attacker: Creature, test: Test) -> None:
    rolled = roll_test(scene, test)
    strike.crits_ac = _highest_ac(rolled)
    strike.result = "crit" if strike.crits_ac >= (test.target or 0) else "hit"
    called = CALLED["crit"] if strike.result == "crit" else "Not confirmed"
    test.notes, test.purpose = [], ""
    show(
        scene,
        attacker,
        rolled,
        "To confirm",
        test=test,
        outcome=called,
        passed=True,
        style="brief",
        result=strike.result,
    )


def _highest_ac(rolled: Sum) -> int:
    """A natural 20 hits any AC, and a natural 1 none."""
    return {20: _ANY_AC, 1: -_ANY_AC}.get(rolled.natural, rolled.total)


def harm(scene: Scene, strike: Strike) -> Following:
    """The weapon's damage and the ability's, or what a miss leaves behind."""
    attacker, target = scene.get(strike.attacker), scene.get(strike.target)
    if not attacker or not target or not target.is_still_there(strike.form):
        return (strike.then("follow through"),)
    if attacker.fight.form != strike.attacker_form:  # The weapon that hit is gone.
        scene.tell("cut_short")
        return ()
    if scene.slot_of(attacker):  # First, since what its target's fall sets off asks who is near.
        _count(scene, strike, attacker)
    if strike.result == "miss" and not target.is_hero:
        note_miss(scene, target, strike.hits_ac - strike.options.cover_bonus)
    spent = [(who, _spent(scene, strike, who)) for who in (attacker, target) if who.effects]
    scene.game.attacks.land(scene, attacker, target, strike.options, strike.result)
    for who, ended in spent:
        effects.expire_these(scene, who, ended)
    if strike.result == "miss" or not strike.ability or not target.is_still_there(strike.form):
        return (strike.then("follow through"),)
    impact = impacts.roll(scene, attacker, uses.usable_of(scene, strike.ability))
    return (*impacts.towards([target], impact), strike.then("follow through"))


def _spent(scene: Scene, strike: Strike, who: Creature) -> list[Effect]:
    """Its effects that end with the next attack that they bear on, if this is that attack."""
    how = "by it" if who.id == strike.attacker else "at it"
    due = [e for e in who.effects if e.ending and e.ending.on_attack == how and not e.grants]
    if not any(each.situational for each in due):
        return due
    both = scene[strike.attacker], scene[strike.target]
    counted = {e.name for e in provisos.in_an_attack(scene, *both, strike.options, of=who)}
    return [
        e for e in due if e.name in counted or e.modifiers or e.dice or e.edges or not e.situational
    ]


def follow_through(scene: Scene, strike: Strike) -> Following:
    """What a hit sets off by itself, and then any reaction that was kept for after it."""
    attacker, target = scene.get(strike.attacker), scene.get(strike.target)
    if not target:
        return ()
    cued = triggers.after_strike(scene, strike, attacker, target) if attacker else []
    if target.effects:
        target.effects = [effect for effect in target.effects if effect.until != "attack"]
    if not attacker:
        return ()
    if attacker.effects:  # What was granted for one attack has now had its chance.
        effects.expire(
            scene, attacker, lambda e: bool(e.grants and e.ending and e.ending.on_attack)
        )
    has_any = target.features or target.effects
    if target.fight.reacted or not (has_any and uses.reactions(scene.game, target)):
        return cued
    scene.attacking.over.append((target.id, attacker.id))
    return [*reactions.strike_back(scene, strike, target, attacker), *cued]


def _count(scene: Scene, strike: Strike, attacker: Creature) -> None:
    fight = attacker.fight
    fight.crits += strike.result == "crit"
    reacting = strike.options.kind == "opportunity" or (
        strike.ability and uses.timing(scene.game, uses.usable_of(scene, strike.ability)).reaction
    )
    if not reacting and strike.result != "miss" and attacker.features:
        weapon = scene.game.attacks.weapon_name(attacker, strike.options)[: limits.NOTE]
        fight.hits = [*fight.hits, (strike.target, weapon)][-limits.COMBATANTS :]
        strike.how = [*strike.how, *["second"] * (fight.hits.count(fight.hits[-1]) == 2)]
    if not reacting and strike.target not in fight.targets:
        fight.targets = [*fight.targets, strike.target][-limits.COMBATANTS :]
