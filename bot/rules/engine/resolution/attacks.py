"""The Attack action: who attacks whom, and how often. `strikes` plays each roll."""

from collections.abc import Sequence
from contextlib import suppress

from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.battlefield.routes import Way
from bot.rules.engine.core import bearing, choices, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.plans import Span
from bot.rules.engine.core.stages import Following
from bot.rules.engine.core.targeting import bound_target, opponents
from bot.rules.engine.fight import roster
from bot.rules.engine.resolution import moving, opportunity
from bot.rules.state.creature import Creature, KeptAttacks
from bot.rules.state.options import AttackOptions
from bot.rules.state.steps import AttackAction, Strike
from bot.text.refusal import Refusal
from bot.text.wording import counted, listed

OTHER_ATTACKS = "Other attacks"  # The menu that holds the less usual ones.
_KINDS = {"full": "Full attack", "mystic": "Mystic Attack", "charge": "Charge"}


def attack(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], options: AttackOptions
) -> None:
    ids = [each.id for each in attackers], [each.id for each in targets]
    stages.take(scene, AttackAction("attack", *ids, options))


def plan(scene: Scene, step: AttackAction) -> Following:
    """Check the targets, and give each attacker its share of the rolls."""
    attackers, targets, options = scene.each(step.attackers), scene.each(step.targets), step.options
    if options.kind in ("opportunity", "charge") and options.range in ("normal", "long"):
        raise Refusal("A charge or an opportunity attack is made in melee. Leave range out.")
    fallen, together = [e.id for e in targets if not _stands(scene, e)], len(attackers) > 1
    shares, turn = [], 0
    for who in attackers:
        share = AttackAction(
            "begin attack", [who.id], step.targets, options, fallen, together, turn
        )
        share.numbers = list(_due(scene, who, options))
        share.was_able = together and _is_able(scene, who, options)
        shares.append(share)
        turn += len(share.numbers)
    if not together and len(targets) > turn:
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{attackers[0].name} cannot attack so many at once. Which: {names}?")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is already {target.life}. Choose another target.")
        if target.id in step.attackers:
            scene.forbid(f"{target.name} would be attacking themselves. Choose another target.")
    if together and positions.in_play(scene, attackers[0]):
        _check_one_reaches(scene, attackers, targets, options)
    return shares


def _stands(scene: Scene, who: Creature) -> bool:
    """Whether it is up, and has not walked out of the fight."""
    return who.life == "up" and not (scene.combat and who.id in scene.combat.left)


def _is_able(scene: Scene, who: Creature, options: AttackOptions) -> bool:
    if scene.helpless(who):
        return False
    if options.kind == "opportunity":
        return not who.fight.reacted
    return bool(who.fight.kept) or scene.game.turns.can_attack(who)


def needs(scene: Scene, who: Creature, options: AttackOptions) -> tuple[Span, str]:
    """How far the attack reaches, and the action that must be left for it after any move."""
    kept = _kept(who, options)
    span = scene.game.attacks.span(who, kept.options if kept else options)
    return span, "" if kept else options.kind or "attack"


def _check_one_reaches(
    scene: Scene, group: Sequence[Creature], targets: Sequence[Creature], options: AttackOptions
) -> None:
    for who in group:
        if any(reach.within(scene, who, [each], *needs(scene, who, options)) for each in targets):
            return
    scene.forbid(reach.why_not(scene, group[0], targets, *needs(scene, group[0], options)))


def _left(scene: Scene, step: AttackAction) -> list[Creature]:
    """The targets who stand, and those who were down already when they were chosen."""
    targets = scene.each(step.targets)
    return [e for e in targets if _stands(scene, e) or (e.id in step.fallen and not e.gone)]


def begin(scene: Scene, step: AttackAction) -> Following:
    """Spend its action, or go on with an attack that has had one. With no target left, neither."""
    who, too_far = scene.get(step.attackers[0]), ""
    if (
        not who
        or not _left(scene, step)
        or (step.was_able and not _is_able(scene, who, step.options))
    ):
        return ()
    if not opportunity.answers(scene, step):
        choices.default_for(scene, who)
    if positions.in_play(scene, who):
        if step.options.kind != "opportunity" and not step.arrived:
            moving.check_not_moving(scene, who)
            _check_nearest(scene, step, who)
        span, action = needs(scene, who, step.options)
        if way := _way_in(scene, step, who, span, action):
            if way.moves:
                step.arrived = True
                return (moving.step_for(scene, who, way, step),)
        elif step.together and scene.authority != "override":
            return ()
        else:
            too_far = reach.why_not(scene, who, _left(scene, step), span, action)
    targets, kept = scene.each(step.targets), _kept(who, step.options)
    if kept and not scene.helpless(who):
        who.fight.kept = None
        same = {"kind": kept.options.kind, "weapon": kept.options.weapon}
        step.options = step.options.model_copy(update=same)
    else:
        scene.game.attacks.commit(scene, who, [] if step.together else targets, step.options)
    if too_far:  # Last, since not to have the turn or the action is the plainer reason.
        scene.forbid(too_far)
    if who.hidden or any(each.hidden for each in targets):
        _appear(scene, who, targets, step.options)
    return _next_strike(scene, step, who)


def _check_nearest(scene: Scene, step: AttackAction, who: Creature) -> None:
    """Before any move, which would make whoever it chose the nearest."""
    is_bound = who.effects and bearing.with_trait(scene.game.vocabulary, who, "only attacks")
    if step.together or not is_bound:
        return
    nearest = positions.nearest(scene, who)
    if nearest and not all(target in nearest for target in scene.each(step.targets)):
        names = listed((each.name for each in nearest), "or", 4)
        scene.forbid(f"{who.name} is confused, and must attack the nearest: {names}.")


def _appear(scene: Scene, who: Creature, targets: list[Creature], options: AttackOptions) -> None:
    """The hidden engage nobody, so a melee with one of them begins only as it is seen."""
    roster.unhide(scene, [who, *targets])
    if positions.in_play(scene, who):
        way = reach.way_to(scene, who, targets, scene.game.attacks.span(who, options))
        for foe in way.engages if way else ():
            positions.engage(scene, who, foe)


def _way_in(scene: Scene, step: AttackAction, who: Creature, span: Span, action: str) -> Way | None:
    """One of a group keeps its own share of the targets, or else takes one that it can reach."""
    left = _left(scene, step)
    if step.arrived or not step.together:
        return reach.within(scene, who, left, span, "opportunity" if step.arrived else action)
    start = step.turn % len(left)
    in_turn = left[start:] + left[:start]
    bound = bound_target(scene, who)
    shares = [[bound]] if bound else [in_turn[: len(step.numbers)], *([each] for each in in_turn)]
    ways = [(way, each) for each in shares if (way := reach.within(scene, who, each, span, action))]
    if not ways:
        return None
    way, share = min(ways, key=lambda pair: bool(pair[0].leaves))
    step.targets = [each.id for each in share]
    return way


def next_roll(scene: Scene, step: AttackAction) -> Following:
    """A reaction may have stopped the attacker since its last roll."""
    who = scene.get(step.attackers[0])
    return _next_strike(scene, step, who) if who and not scene.helpless(who) else ()


def _next_strike(scene: Scene, step: AttackAction, who: Creature) -> Following:
    """The rolls go to the targets in turn."""
    if not (left := _left(scene, step)):
        _keep(scene, who, KeptAttacks(options=step.options, numbers=step.numbers))
        return ()
    target = step.targets[step.turn % len(step.targets)]
    if all(each.id != target for each in left):
        target = left[step.turn % len(left)].id
    if step.together and (bound := bound_target(scene, who)):
        target = bound.id
    number, options = step.numbers.pop(0), step.options
    if number != options.number:
        options = options.model_copy(update={"number": number})
    strike = Strike("roll to hit", who.id, target, options)
    step.kind, step.turn = "next roll", step.turn + 1
    return (strike, step) if step.numbers else (strike,)


def _kept(who: Creature, options: AttackOptions) -> KeptAttacks | None:
    """Those left from earlier in its turn, unless another kind of attack is asked for."""
    kept = who.fight.kept
    if not kept or options.kind not in (None, kept.options.kind):
        return None
    return kept if options.weapon in ("", kept.options.weapon) else None


def _due(scene: Scene, who: Creature, options: AttackOptions) -> Sequence[int]:
    """Which rolls this attack makes."""
    kept = _kept(who, options)
    return kept.numbers if kept else range(scene.game.attacks.count(who, options))


def rolls(scene: Scene, who: Creature, options: AttackOptions) -> int:
    return len(_due(scene, who, options))


def _keep(scene: Scene, who: Creature, kept: KeptAttacks) -> None:
    slot = scene.slot_of(who)
    if slot and slot.turn is not None and opponents(scene, who):
        if extra := who.fight.kept:  # The blow that left it these has brought it more.
            kept.numbers += extra.numbers
        who.fight.kept = kept
        scene.tell("attacks_left", who, attacks=counted(len(kept.numbers), "attack"))


def turn_option(
    scene: Scene, members: Sequence[Creature], options: AttackOptions, weapon: str
) -> list[TurnOption]:
    """The turn's menu of targets, if anyone is left to attack."""
    bound = bound_target(scene, members[0]) if len(members) == 1 else None
    targets = [bound] if bound else opponents(scene, members[0])
    name = _KINDS.get(options.kind or "", "Attack")
    menu = TurnOption(
        options.kind or "attack",
        f"{name} with {weapon}" if weapon else name,
        lambda scene, who, chosen: attack(scene, who, chosen, options),
        targets,
        most=sum(rolls(scene, each, options) for each in armed(scene, members, options)),
        prefix=name if options.kind else "",
        attack=options,
    )
    return [menu] if targets else []


def armed(scene: Scene, group: Sequence[Creature], options: AttackOptions) -> Sequence[Creature]:
    """Those who have the weapon that it names, since one of a group may have been given its own."""
    if not options.weapon or not group[1:]:
        return group
    found = []
    for who in group:
        with suppress(Refusal):
            scene.game.attacks.weapon_name(who, options)
            found.append(who)
    return found or group


def other_option(usual: TurnOption, key: str, label: str, options: AttackOptions) -> TurnOption:
    """The same targets for another kind of attack, in the menu of those."""
    return usual._replace(
        key=key,
        label=label,
        take=lambda scene, who, chosen: attack(scene, armed(scene, who, options), chosen, options),
        folded=True,
        menu=OTHER_ATTACKS,
        attack=options,
    )


def edge_options(usual: TurnOption, options: AttackOptions) -> list[TurnOption]:
    """An attack again, with advantage and with disadvantage."""
    name = _KINDS.get(options.kind or "", "Attack")
    return [
        other_option(
            usual,
            f"{usual.key}.{edge[:3]}",
            f"{name} with {edge}",
            options.model_copy(update={"edge": edge}),
        )
        for edge in ("advantage", "disadvantage")
    ]


def judged_options(scene: Scene, who: Creature, usual: TurnOption) -> list[TurnOption]:
    """An attack again, for each bonus to it that only the table can judge."""
    given, held = usual.attack, bearing.on(scene.game.vocabulary, who)
    limited = (each for effect in held for each in effect.situational)
    named = dict.fromkeys(e.when for e in limited if e.when and e.what in ("attack", "damage"))
    return [
        other_option(
            usual, f"when{at}", f"Attack when {when}", given.model_copy(update={"when": when})
        )._replace(secret=True)
        for at, when in enumerate(list(named)[:3])
        if given
    ]
