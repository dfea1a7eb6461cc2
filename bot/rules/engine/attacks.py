"""What every attack shares: who swings at whom, and keeping the dice for Adjust."""

from collections.abc import Sequence

from bot.rules.dice.source import Tape
from bot.rules.engine import choices, effects, roster
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import opponents
from bot.rules.state.creature import Creature
from bot.rules.state.events import Attacked, AttackRoll, Outcome
from bot.rules.state.options import AttackOptions
from bot.rules.state.record import NameSnapshot
from bot.text.refusal import Refusal
from bot.text.wording import listed

CALLED: dict[Outcome, str] = {"miss": "Miss", "hit": "Hit", "crit": "Critical hit"}


def attack(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], options: AttackOptions
) -> None:
    """Spread the attackers' rolls over the targets, in turn."""
    if options.kind in ("opportunity", "charge") and options.range in ("normal", "long"):
        raise Refusal("A charge or an opportunity attack is made in melee. Leave range out.")
    planned = [
        (each, number)
        for each in attackers
        for number in range(scene.game.attacks.count(each, options))
    ]
    if len(attackers) == 1 and len(targets) > len(planned):
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{attackers[0].name} cannot attack so many at once. Which: {names}?")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is already {target.life}. Choose another target.")
        if target in attackers:
            scene.forbid(f"{target.name} would be attacking themselves. Choose another target.")
    _prepare(scene, attackers, targets, options)
    rolls = []
    standing = [target for target in targets if target.up]
    for turn, (attacker, number) in enumerate(planned):
        # Blows meant for one who has just fallen go to the next, and are not wasted on the dying.
        left = [target for target in targets if target.up or target not in standing]
        left = [target for target in left if not target.gone]
        if not left:
            continue
        aimed = targets[turn % len(targets)]
        target = aimed if aimed in left else left[turn % len(left)]
        if len(attackers) > 1:
            target = scene.game.attacks.forced_target(scene, attacker) or target
        rolls.append(AttackRoll(attacker=attacker.id, target=target.id, number=number))
        _roll(scene, rolls[-1], options)
    _finish(scene, rolls, options)


def remake(scene: Scene, made: Attacked, index: int, outcome: Outcome) -> None:
    """Play an attack again from the state before it, with its own dice and one outcome forced."""
    rolls = [roll.model_copy() for roll in made.rolls]
    rolls[index].outcome, rolls[index].forced = outcome, True
    scene.say(f"The GM adjusts the attack: {CALLED[outcome].lower()}.", style="grave")
    attackers = scene.each(dict.fromkeys(roll.attacker for roll in rolls))
    targets = scene.each(dict.fromkeys(roll.target for roll in rolls))
    told = len(scene.events)
    _prepare(scene, attackers, targets, made.options)
    del scene.events[told:]
    for roll in rolls:
        if not scene[roll.target].gone:
            _roll(scene, roll, made.options)
    _finish(scene, rolls, made.options)


def _prepare(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], options: AttackOptions
) -> None:
    for attacker in attackers:
        choices.default_for(scene, attacker)
        scene.game.attacks.commit(scene, attacker, targets if not attackers[1:] else [], options)
    roster.unhide(scene, [*attackers, *targets])


def _roll(scene: Scene, roll: AttackRoll, options: AttackOptions) -> None:
    attacker, target = scene[roll.attacker], scene[roll.target]
    outer, scene.dice = scene.dice, Tape(scene.dice, roll.drawn)
    forced = roll.outcome if roll.forced else None
    options = options.model_copy(update={"number": roll.number})
    with effects.as_faced(scene, attacker, [target]):
        roll.outcome = scene.game.attacks.roll(scene, attacker, target, options, forced)
    roll.drawn, scene.dice = scene.dice.drawn, outer
    if scene.slot_of(attacker):
        attacker.fight.crits += roll.outcome == "crit"
        if options.kind != "opportunity":
            attacker.fight.target = target.id


def _finish(scene: Scene, rolls: list[AttackRoll], options: AttackOptions) -> None:
    for creature in scene.each(each for roll in rolls for each in (roll.attacker, roll.target)):
        scene.names[creature.id] = NameSnapshot(creature.name, creature.player)
    # The dice include any death timer.
    scene.emit(Attacked(options=options, rolls=rolls, audience="screen"))


def turn_option(
    scene: Scene, members: Sequence[Creature], options: AttackOptions, weapon: str
) -> list[TurnOption]:
    """The turn's menu of targets, if anyone is left to attack."""
    bound = scene.game.attacks.forced_target(scene, members[0]) if len(members) == 1 else None
    targets = [bound] if bound else opponents(scene, members[0])
    name = {"full": "Full attack", "mystic": "Mystic Attack"}.get(options.kind or "", "Attack")
    menu = TurnOption(
        options.kind or "attack",
        name + (f" with {weapon}" if weapon else ""),
        lambda scene, who, chosen: attack(scene, who, chosen, options),
        targets,
        most=sum(scene.game.attacks.count(member, options) for member in members),
        prefix=name if options.kind else "",
    )
    return [menu] if targets else []
