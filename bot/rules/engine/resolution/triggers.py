"""What works by itself. None of it attacks, and its damage sets off no more, so it cannot loop."""

from contextlib import AbstractContextManager

from bot.rules.abilities import tree
from bot.rules.abilities.tree import Usable
from bot.rules.engine.core import bearing, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.stages import Following
from bot.rules.engine.lasting import effects, provisos, uses
from bot.rules.engine.resolution import aiming, impacts, sustaining
from bot.rules.state.creature import Creature
from bot.rules.state.facts import Used
from bot.rules.state.impact import Impact
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import Cue, Landing, Moment, Step, Strike, Use


def due(
    scene: Scene, who: Creature, event: str, other: Creature | None, strike: Strike | None = None
) -> list[tuple[Usable, Use]]:
    """What the event sets off that it can pay for, each with the step that would use it."""
    found = []
    for usable in uses.triggered(scene.game, who, event):
        if fits(scene, who, usable, other, strike) and not uses.why_not(scene, who, usable):
            step = _aimed(scene, who, usable, other, strike)
            found += [(usable, step)] if step else []
    return found


def fits(
    scene: Scene, who: Creature, usable: Usable, other: Creature | None, strike: Strike | None
) -> bool:
    """Whether that is the kind of attack that its trigger names, and its test is passed."""
    does, trigger = usable.does, usable.does.trigger
    assert trigger
    if strike and trigger.how:
        is_melee = scene.game.attacks.span(scene[strike.attacker], strike.options).melee
        if trigger.how not in ("melee" if is_melee else "ranged", *strike.how):
            return False
    if strike and trigger.weapon:
        weapon = scene.game.attacks.weapon_name(scene[strike.attacker], strike.options)
        if not uses.is_weapon(trigger.weapon, weapon):
            return False
    if strike and strike.attacker == who.id and does.proviso and does.proviso.of_target:
        return does.proviso.holds(strike.tags)
    return provisos.admits(scene, who, does, other if does.aim.most else None)


def _aimed(
    scene: Scene, who: Creature, usable: Usable, other: Creature | None, strike: Strike | None
) -> Use | None:
    does = usable.does
    if not does.aim.most:
        return aiming.at_all_near(scene, who, usable)
    ward = scene.get(strike.target) if strike else None
    target = {"self": who, "ally": ward}.get(does.aim.side, other)
    if (
        not target
        or (target.gone and target is not who)
        or (target is who) != (does.aim.side == "self")
    ):
        return None
    # The range of one that guards an ally is to the ally, whomever it strikes.
    is_for_an_ally = does.trigger and does.trigger.event == "ally struck" and not does.attack
    if not aiming.is_at_hand(scene, who, usable, (is_for_an_ally and ward) or target):
        return None
    return uses.step_for(who, usable, [target])


def set_off(
    scene: Scene,
    who: Creature,
    event: str,
    other: Creature | None,
    strike: Strike | None = None,
    *,
    guards: bool | None = None,
) -> list[Step]:
    """Play what works by itself, and give the step that offers its reactions, if it has any."""
    has_a_reaction = False
    for usable, step in due(scene, who, event, other, strike):
        if who.hidden and event == "turn" and (usable.does.also or step.targets != [who.id]):
            continue  # As with its aura: only the GM says when it is seen.
        has_a_reaction |= bool(usable.does.timing)
        if (
            not usable.does.timing
            and guards in (None, usable.does.guards)
            and not uses.why_not(scene, who, usable)
        ):
            with _audience(scene, who, step):
                stages.run(scene, step.then("pay", "take effect"))
    return [Cue("cue", event, [who.id], other.id if other else 0, strike)] * has_a_reaction


def _audience(scene: Scene, who: Creature, step: Use) -> AbstractContextManager[None]:
    """One who is hurt unseen, and answers on someone in sight, is seen to."""
    if not who.hidden:
        return scene.visible_to("table")
    is_seen = not all(each.hidden for each in scene.each(step.targets))
    return scene.in_the_open() if is_seen else scene.visible_to("gm")


def after_strike(scene: Scene, strike: Strike, attacker: Creature, target: Creature) -> list[Step]:
    """What the roll's result sets off in each of the two."""
    cues: list[Step] = []
    is_there = target.is_still_there(strike.form) and target is not attacker
    if attacker.features or attacker.effects:
        if strike.result != "miss":
            _on_hit(scene, strike, attacker, target)
        if strike.result != "hit" and strike.options.is_with_a_weapon:
            cues += set_off(scene, attacker, strike.result, target, strike)
    if is_there and (target.features or target.effects) and target.is_still_there(strike.form):
        if strike.result == "miss":
            cues += set_off(scene, target, "missed", attacker, strike)
        else:  # Its reactions to a hit were offered before the harm.
            set_off(scene, target, "struck", attacker, strike, guards=False)
    return cues


def riders(scene: Scene, attacker: Creature, options: AttackOptions) -> list[Usable]:
    """What works on a hit with that weapon."""
    game = scene.game
    own = uses.triggered(game, attacker, "hit")
    is_charmed = bearing.with_trait(game.vocabulary, attacker, "on one weapon")
    if not (own or is_charmed) or not options.is_with_a_weapon:
        return []
    weapon = game.attacks.weapon_name(attacker, options)
    found = [*game.abilities.riders(scene, attacker, weapon), *own]
    return [e for e in found if e.does.on_hit and uses.is_weapon(e.does.on_hit.weapon, weapon)]


def _on_hit(scene: Scene, strike: Strike, attacker: Creature, target: Creature) -> None:
    for usable in riders(scene, attacker, strike.options):
        aimed = attacker if usable.does.aim.side == "self" else target
        # A limited use is not spent on one whom the hit itself has finished.
        is_there = aimed is attacker or target.is_still_there(strike.form)
        if (
            (is_there or usable.does.also)
            and not _is_needless(attacker, aimed, usable.does)
            and fits(scene, attacker, usable, target, strike)
            and _take(scene, attacker, usable, aimed)
        ):
            if is_there:
                impacts.land_on(scene, [aimed], impacts.roll(scene, attacker, usable))
            stages.run(scene, aiming.further_parts(uses.step_for(attacker, usable, []), usable))


def _is_needless(who: Creature, target: Creature, does: tree.Mechanics) -> bool:
    """As a grab is of one whom it holds already, or of one whom the hit has felled."""
    if not (does.save and does.save.contested) or does.timing or does.also:
        return False
    if not target.up:  # Only the GM decides to finish off the fallen.
        return True
    had = {tree.Afflict(each.condition) for each in target.effects if each.source == who.id}
    return bool(does.outcomes) and had.issuperset(does.outcomes)


def _take(scene: Scene, attacker: Creature, usable: Usable, aimed: Creature) -> bool:
    """Says whether this hit carries it, and takes the use or the readying that it needs."""
    if not usable.stored:
        return True
    if not usable.does.timing:
        if uses.why_not(scene, attacker, usable):
            return False
        uses.spend(scene, attacker, usable, [aimed])
        return True
    readied = next((each for each in attacker.effects if each.armed == usable.name), None)
    if readied:
        attacker.effects.remove(readied)
        about = [attacker] if aimed is attacker else [attacker, aimed]
        scene.emit(Used(name=usable.name, verb="lands"), about=about)
    return readied is not None


def after_harm(scene: Scene, step: Moment) -> Following:
    """Harm ends some things, threatens concentration, and sets off what waits for it."""
    harmed, cues = list(scene.harmed), list[Step]()
    scene.harmed.clear()
    fallen: set[int] = set()
    for each in harmed:
        who, source = scene.get(each.who), scene.get(each.source)
        if not who:
            continue
        effects.expire_these(scene, who, each.ends)
        sustaining.threaten(scene, who, each.amount)
        if who.up and not each.is_an_echo:
            cues += set_off(scene, who, "damaged", source)
        elif each.was_up and not who.up and who.id not in fallen:
            fallen.add(who.id)
            is_seen = not who.hidden  # Or what the kill brings would tell of it.
            set_off(scene, who, "falls", source)
            if is_seen and source and source.up and source.in_party != who.in_party:
                cues += set_off(scene, source, "kill", who)
    return cues


def turn_starts(scene: Scene, step: Moment) -> Following:
    who = scene[step.who]
    if scene.fight.battlefield:
        impacts.meet_hazard(scene, who)
    for owner, usable in _auras(scene):
        if owner.life == "up" and not who.gone:
            _meet_aura(scene, owner, usable, who)
    if who.up:
        set_off(scene, who, "turn", None)
    return ()


def fight_starts(scene: Scene, step: Moment) -> Following:
    """An aura that only gives modifiers holds from the first, for those who act late as well."""
    for owner, usable in _auras(scene):
        for who in scene.combatants if _is_steady(usable.does) else ():
            if not who.gone:
                _meet_aura(scene, owner, usable, who)
    return ()


def _auras(scene: Scene) -> list[tuple[Creature, Usable]]:
    standing = (each for each in scene.combatants if each.life == "up" and not each.hidden)
    owners = (each for each in standing if _may_radiate(scene, each))
    return [(e, usable) for e in owners for usable in uses.triggered(scene.game, e, "aura")]


def _may_radiate(scene: Scene, who: Creature) -> bool:
    """Every turn asks this of everyone, and looking for the word is far quicker than reading."""
    key = "aura", who.id, who.fight.form, len(who.abilities), len(who.items)
    if key not in scene.from_sheets:
        scene.from_sheets[key] = any("aura" in e.does.lower() for e in (*who.abilities, *who.items))
    granted = (each.grants for each in who.effects if each.grants)
    return scene.from_sheets[key] or any("aura" in line.lower() for line in granted)


def _is_steady(does: tree.Mechanics) -> bool:
    return all(map(tree.lasts, does.outcomes)) and not (does.save or does.every(tree.Afflict))


def _meet_aura(scene: Scene, owner: Creature, usable: Usable, who: Creature) -> None:
    does = usable.does
    if does.aim.side != "creature" and (who.in_party == owner.in_party) != (
        does.aim.side == "ally"
    ):
        return
    if (who is owner and does.hostile) or not aiming.is_at_hand(scene, owner, usable, who):
        return
    named = [impacts.name_of(owner, usable), *(each.condition for each in does.every(tree.Afflict))]
    is_spent = (
        all(map(tree.lasts, does.outcomes)) and not does.stacks and any(map(who.effect, named))
    )
    if (
        is_spent
        or aiming.would_be_wasted(scene, usable, [who])
        or not provisos.admits(scene, owner, does, who)
    ):
        return
    with scene.visible_to("gm" if who.hidden else "table"):
        if not (is_steady := _is_steady(does)):
            scene.tell("aura", who, owner, name=usable.name)
        impact = impacts.roll(scene, owner, usable)
        impact.quietly = is_steady
        impacts.land_on(scene, [who], impact)


def turn_ends(scene: Scene, step: Moment) -> Following:
    """It saves once against each thing that a save would end."""
    who = scene[step.who]
    endings = {e.ending.cause: e.ending for e in who.effects if e.ending and e.ending.save}
    for name, ending in endings.items() if not who.gone else ():
        impact = Impact(name=name, save=ending.save, on_save="negates", frees=name)
        impact.dc, impact.tier, impact.versus = ending.dc, ending.tier, ending.versus
        with scene.visible_to("gm" if who.hidden else "table"):
            stages.run(scene, [Landing("save", who.id, impact)])
    return ()
