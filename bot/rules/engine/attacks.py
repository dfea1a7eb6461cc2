"""What every attack shares: who attacks whom, what a hit carries, and the dice kept for Adjust."""

from collections.abc import Sequence

from bot.rules.abilities.tree import Usable
from bot.rules.dice.source import Faces
from bot.rules.engine import choices, effects, impacts, on_hit, reactions, roster, uses
from bot.rules.engine.game import Scene
from bot.rules.engine.menus import TurnOption
from bot.rules.engine.targeting import opponents
from bot.rules.state.creature import Creature, KeptAttacks
from bot.rules.state.events import Attacked, AttackRoll, Outcome
from bot.rules.state.options import AttackOptions
from bot.rules.state.record import NameSnapshot
from bot.text.refusal import Refusal
from bot.text.wording import counted, listed

CALLED: dict[Outcome, str] = {"miss": "Miss", "hit": "Hit", "crit": "Critical hit"}
OTHER_ATTACKS = "Other attacks"  # The menu that holds the less usual ones.
_KINDS = {"full": "Full attack", "mystic": "Mystic Attack", "charge": "Charge"}


def attack(
    scene: Scene, attackers: Sequence[Creature], targets: Sequence[Creature], options: AttackOptions
) -> None:
    """Spread the attackers' rolls over the targets, in turn."""
    if options.kind in ("opportunity", "charge") and options.range in ("normal", "long"):
        raise Refusal("A charge or an opportunity attack is made in melee. Leave range out.")
    planned = [(each, number) for each in attackers for number in _due(scene, each, options)]
    if len(attackers) == 1 and len(targets) > len(planned):
        names = listed((target.name for target in targets), "or")
        raise Refusal(f"{attackers[0].name} cannot attack so many at once. Which: {names}?")
    for target in targets:
        if target.gone:
            raise Refusal(f"{target.name} is already {target.life}. Choose another target.")
        if any(target is each for each in attackers):
            scene.forbid(f"{target.name} would be attacking themselves. Choose another target.")
    rolls = [
        AttackRoll(attacker=attacker.id, target=targets[turn % len(targets)].id, number=number)
        for turn, (attacker, number) in enumerate(planned)
    ]
    _record(scene, _play(scene, rolls, options), options)


def with_ability(
    scene: Scene,
    who: Creature,
    usable: Usable,
    targets: Sequence[Creature],
    options: AttackOptions,
    paid: Faces,
) -> None:
    """One roll at each target, for an ability whose costs drew the faces `paid`."""
    rolls = [AttackRoll(attacker=who.id, target=target.id) for target in targets]
    for roll in rolls:
        _roll(scene, roll, options, usable)
    # Adjust starts again from before the action, and could not repeat a casting's own dice.
    if not uses.timing(scene.game, usable).cast:
        _record(scene, rolls, options, paid)


def remake(scene: Scene, made: Attacked, index: int, outcome: Outcome) -> None:
    """Play an attack again from the state before it, with its own dice and one outcome forced."""
    rolls, options = [roll.model_copy() for roll in made.rolls], made.options
    rolls[index].outcome, rolls[index].forced = outcome, True
    scene.say(f"The GM adjusts the attack: {CALLED[outcome].lower()}.", style="grave")
    if not options.ability:
        _record(scene, _play(scene, rolls, options, again=True), options)
        return
    who, targets = scene[rolls[0].attacker], scene.each(roll.target for roll in rolls)
    choices.default_for(scene, who)
    usable, told = uses.named(scene, who, options.ability), len(scene.events)
    uses.commit(scene, who, usable)
    del scene.events[told:]
    roster.unhide(scene, [who, *targets])
    with scene.taping(made.paid) as paid:
        uses.spend(scene, who, usable, targets)
    for roll in rolls:
        _roll(scene, roll, options, usable)
    _record(scene, rolls, options, paid)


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


def _play(
    scene: Scene, planned: Sequence[AttackRoll], options: AttackOptions, *, again: bool = False
) -> list[AttackRoll]:
    """Make the rolls for as long as a target stands. An action is spent only once it is begun."""
    targets = scene.each(dict.fromkeys(roll.target for roll in planned))
    chosen_fallen = [target.id for target in targets if not target.up]
    together = planned[0].attacker != planned[-1].attacker
    begun: dict[int, tuple[AttackOptions, list[int]]] = {}
    made = []
    for turn, roll in enumerate(planned):
        left = [e for e in targets if e.up or (e.id in chosen_fallen and not e.gone)]
        if not left:
            break
        attacker = scene[roll.attacker]
        if all(each.id != roll.target for each in left):
            roll.target = left[turn % len(left)].id
        if together and (bound := scene.game.attacks.forced_target(scene, attacker)):
            roll.target = bound.id
        if attacker.id not in begun:
            told = len(scene.events)
            due = list(_due(scene, attacker, options))
            begun[attacker.id] = _begin(scene, attacker, [] if together else targets, options), due
            if again:  # Any leave that it needed was given the first time.
                del scene.events[told:]
            roster.unhide(scene, [attacker, *targets])
        own_options, due = begun[attacker.id]
        _roll(scene, roll, own_options)
        due.remove(roll.number)
        made.append(roll)
    for each, (own_options, due) in begun.items():
        if due:
            _keep(scene, scene[each], KeptAttacks(options=own_options, numbers=due))
    return made


def _begin(
    scene: Scene, who: Creature, targets: Sequence[Creature], options: AttackOptions
) -> AttackOptions:
    """Spend its action, or go on with an attack that has had one."""
    choices.default_for(scene, who)
    kept = _kept(who, options)
    if not kept or scene.game.conditions.helpless(who):
        scene.game.attacks.commit(scene, who, targets, options)
        return options
    who.fight.kept = None
    return options.model_copy(update={"kind": kept.options.kind, "weapon": kept.options.weapon})


def _keep(scene: Scene, who: Creature, kept: KeptAttacks) -> None:
    slot = scene.slot_of(who)
    if slot and slot.turn is not None and opponents(scene, who):
        who.fight.kept = kept
        scene.say(who, f" has {counted(len(kept.numbers), 'attack')} left.", style="aside")


def _roll(
    scene: Scene, roll: AttackRoll, options: AttackOptions, usable: Usable | None = None
) -> None:
    attacker, target = scene[roll.attacker], scene[roll.target]
    if target.gone:
        return
    if roll.number != options.number:
        options = options.model_copy(update={"number": roll.number})
    if scene.unwatched:  # Nobody is hidden there, and nothing is adjusted.
        _resolve(scene, roll, options, usable)
    else:
        with scene.taping(roll.drawn) as drawn, effects.as_faced(scene, attacker, [target]):
            _resolve(scene, roll, options, usable)
        roll.drawn = drawn
    if scene.slot_of(attacker):
        attacker.fight.crits += roll.outcome == "crit"
        reacting = usable and uses.timing(scene.game, usable).reaction
        if options.kind != "opportunity" and not reacting:
            attacker.fight.target = target.id


def _resolve(scene: Scene, roll: AttackRoll, options: AttackOptions, usable: Usable | None) -> None:
    attacker, target, rules = scene[roll.attacker], scene[roll.target], scene.game.attacks
    forced, form = roll.outcome if roll.forced else None, target.fight.form
    roll.outcome = rules.roll(scene, attacker, target, options, forced)
    if roll.outcome == "miss":
        return
    if usable and target.outlasts(form):
        impacts.land(scene, [target], impacts.roll(scene, attacker, usable))
    if (attacker.abilities or attacker.effects) and not options.bare and options.kind != "mystic":
        on_hit.follow(scene, attacker, target, rules.weapon_name(attacker, options), form)


def _record(
    scene: Scene, rolls: list[AttackRoll], options: AttackOptions, paid: Faces | None = None
) -> None:
    if scene.unwatched:
        return
    for creature in scene.each(each for roll in rolls for each in (roll.attacker, roll.target)):
        scene.names[creature.id] = NameSnapshot(creature.name, creature.player)
    # The dice include any death timer.
    scene.emit(Attacked(options=options, rolls=rolls, paid=paid or [], audience="screen"))
    for target, attacker in {roll.target: roll.attacker for roll in rolls}.items():
        reactions.suggest(scene, scene[target], scene[attacker])


def turn_option(
    scene: Scene, members: Sequence[Creature], options: AttackOptions, weapon: str
) -> list[TurnOption]:
    """The turn's menu of targets, if anyone is left to attack."""
    bound = scene.game.attacks.forced_target(scene, members[0]) if len(members) == 1 else None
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
