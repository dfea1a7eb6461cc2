"""What every attack shares: who swings at whom, and keeping the dice for Adjust."""

from collections.abc import Sequence

from bot.rules.dice.source import Tape
from bot.rules.engine import choices, effects, roster
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import opponents
from bot.rules.state.creature import Creature
from bot.rules.state.events import Attacked, AttackRoll, NameSnapshot, Outcome
from bot.rules.state.options import AttackOptions
from bot.text.refusal import Refusal
from bot.text.wording import listed

CALLED: dict[Outcome, str] = {"miss": "Miss", "hit": "Hit", "crit": "Critical hit"}


def attack(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], strike: AttackOptions
) -> None:
    """Spread the attackers' rolls over the targets, in turn."""
    if strike.kind in ("opportunity", "charge") and strike.range in ("normal", "long"):
        raise Refusal("A charge or an opportunity attack is made in melee. Leave range out.")
    rolls = [
        (each, number)
        for each in attackers
        for number in range(scene.game.attacks.count(each, strike))
    ]
    if len(attackers) == 1 and len(targets) > len(rolls):
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{attackers[0].name} cannot attack so many at once. Which: {names}?")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is already {target.life}. Choose another target.")
        if target in attackers:
            scene.forbid(f"{target.name} would be attacking themselves. Choose another target.")
    _prepare(scene, attackers, targets, strike)
    swings = []
    standing = [target for target in targets if target.up]
    for turn, (attacker, number) in enumerate(rolls):
        # Blows meant for one who has just fallen go to the next, and are not wasted on the dying.
        left = [target for target in targets if target.up or target not in standing]
        left = [target for target in left if not target.gone]
        if not left:
            continue
        aimed = targets[turn % len(targets)]
        target = aimed if aimed in left else left[turn % len(left)]
        if len(attackers) > 1:
            target = scene.game.attacks.forced_target(scene, attacker) or target
        swings.append(AttackRoll(attacker=attacker.id, target=target.id, number=number))
        _swing(scene, swings[-1], strike)
    _finish(scene, swings, strike)


def remake(scene: Scene, made: Attacked, index: int, outcome: Outcome) -> None:
    """Play an attack again from the state before it, with its own dice and one outcome forced."""
    swings = [swing.model_copy() for swing in made.swings]
    swings[index].outcome, swings[index].forced = outcome, True
    scene.say(f"The GM adjusts the attack: {CALLED[outcome].lower()}.", style="grave")
    attackers = scene.each(dict.fromkeys(swing.attacker for swing in swings))
    targets = scene.each(dict.fromkeys(swing.target for swing in swings))
    told = len(scene.events)
    _prepare(scene, attackers, targets, made.strike)
    del scene.events[told:]
    for swing in swings:
        if not scene[swing.target].gone:
            _swing(scene, swing, made.strike)
    _finish(scene, swings, made.strike)


def _prepare(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], strike: AttackOptions
) -> None:
    for attacker in attackers:
        choices.default_for(scene, attacker)
        scene.game.attacks.commit(scene, attacker, targets if not attackers[1:] else [], strike)
    roster.unhide(scene, [*attackers, *targets])


def _swing(scene: Scene, swing: AttackRoll, strike: AttackOptions) -> None:
    attacker, target = scene[swing.attacker], scene[swing.target]
    outer, scene.dice = scene.dice, Tape(scene.dice, swing.drawn)
    forced = swing.outcome if swing.forced else None
    strike = strike.model_copy(update={"number": swing.number})
    with effects.as_faced(scene, attacker, [target]):
        swing.outcome = scene.game.attacks.roll(scene, attacker, target, strike, forced)
    swing.drawn, scene.dice = scene.dice.drawn, outer
    if scene.slot_of(attacker):
        attacker.fight.crits += swing.outcome == "crit"
        if strike.kind != "opportunity":
            attacker.fight.target = target.id


def _finish(scene: Scene, swings: list[AttackRoll], strike: AttackOptions) -> None:
    for creature in scene.each(each for swing in swings for each in (swing.attacker, swing.target)):
        scene.names[creature.id] = NameSnapshot(creature.name, creature.player)
    # The dice include any death timer.
    scene.emit(Attacked(kind="attacked", strike=strike, swings=swings, audience="screen"))


def tally(scene: Scene, source: Creature | None, target: Creature, harm: int) -> None:
    """Keep count for the fight's recap."""
    if scene.slot_of(target):
        target.fight.taken += harm
    if source and source is not target and scene.slot_of(source):
        source.fight.dealt += harm


def offer(
    scene: Scene, members: Sequence[Creature], strike: AttackOptions, weapon: str
) -> list[TurnOption]:
    """The turn's menu of targets, if anyone is left to attack."""
    bound = scene.game.attacks.forced_target(scene, members[0]) if len(members) == 1 else None
    targets = [bound] if bound else opponents(scene, members[0])
    name = {"full": "Full attack", "mystic": "Mystic Attack"}.get(strike.kind or "", "Attack")
    menu = TurnOption(
        strike.kind or "attack",
        name + (f" with {weapon}" if weapon else ""),
        lambda scene, who, chosen: attack(scene, who, chosen, strike),
        targets,
        most=sum(scene.game.attacks.count(member, strike) for member in members),
        prefix=name if strike.kind else "",
    )
    return [menu] if targets else []
