"""The Attack action: who attacks whom, and how often. `strikes` plays each roll."""

from collections.abc import Sequence

from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.menus import TurnOption
from bot.rules.engine.core.stages import Following
from bot.rules.engine.core.targeting import bound_target, opponents
from bot.rules.engine.fight import roster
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
    fallen, together = [each.id for each in targets if not each.up], len(attackers) > 1
    shares, turn = [], 0
    for who in attackers:
        due = list(_due(scene, who, options))
        shares.append(
            AttackAction(
                "begin attack", [who.id], step.targets, options, fallen, together, turn, due
            )
        )
        turn += len(due)
    if not together and len(targets) > turn:
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{attackers[0].name} cannot attack so many at once. Which: {names}?")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is already {target.life}. Choose another target.")
        if target.id in step.attackers:
            scene.forbid(f"{target.name} would be attacking themselves. Choose another target.")
    return shares


def _left(scene: Scene, step: AttackAction) -> list[Creature]:
    """The targets who stand, and those who were down already when they were chosen."""
    return [e for e in scene.each(step.targets) if e.up or (e.id in step.fallen and not e.gone)]


def begin(scene: Scene, step: AttackAction) -> Following:
    """Spend its action, or go on with an attack that has had one. With no target left, neither."""
    who, targets = scene.get(step.attackers[0]), scene.each(step.targets)
    if (
        not who
        or not _left(scene, step)
        or (step.turn and scene.authority == "settled" and scene.helpless(who))
    ):
        return ()
    choices.default_for(scene, who)
    kept = _kept(who, step.options)
    if kept and not scene.helpless(who):
        who.fight.kept = None
        same = {"kind": kept.options.kind, "weapon": kept.options.weapon}
        step.options = step.options.model_copy(update=same)
    else:
        scene.game.attacks.commit(scene, who, [] if step.together else targets, step.options)
    roster.unhide(scene, [who, *targets])
    return _next_strike(scene, step, who)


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


def _keep(scene: Scene, who: Creature, kept: KeptAttacks) -> None:
    slot = scene.slot_of(who)
    if slot and slot.turn is not None and opponents(scene, who):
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
        most=sum(len(_due(scene, member, options)) for member in members),
        prefix=name if options.kind else "",
    )
    return [menu] if targets else []


def other_option(usual: TurnOption, key: str, label: str, options: AttackOptions) -> TurnOption:
    """The same targets for another kind of attack, in the menu of those."""
    return usual._replace(
        key=key,
        label=label,
        take=lambda scene, who, chosen: attack(scene, who, chosen, options),
        folded=True,
        menu=OTHER_ATTACKS,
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
