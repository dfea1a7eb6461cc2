"""The round: its phases, its turns, and rolling over into the next."""

from collections.abc import Sequence

from bot.rules.engine.core import choices, stages
from bot.rules.engine.core.choices import Choice
from bot.rules.engine.core.game import Scene
from bot.rules.engine.core.recorder import Part
from bot.rules.engine.fight import declarations, initiative, roster
from bot.rules.engine.lasting import expiry, ongoing, uses
from bot.rules.state.combat import InitiativeSlot, Opening, Phase
from bot.rules.state.creature import Creature
from bot.rules.state.events import Waiting
from bot.rules.state.steps import Moment
from bot.text.refusal import Forbidden, Refusal


def begin(scene: Scene) -> None:
    if scene.fight.round:
        raise Refusal("The fight has already begun. /combat show says where it stands.")
    if all(creature.hidden for creature in scene.combatants):
        raise Refusal("Nobody is in the fight yet. Use /combat add or /combat join.")
    choices.default_all(scene, lambda choice: choice.lasts != "rest")
    _open_round(scene)
    stages.run(scene, [Moment("fight start")])
    _advance(scene)


def proceed(scene: Scene) -> None:
    """Close whichever declarations are open. Whoever made no pick has none."""
    combat = scene.fight
    if combat.phase == "lull":
        _open_round(scene)
        _advance(scene, rolled_over=True)
        return
    if combat.phase == "instants":
        _close_instants(scene)
        return
    if not combat.declaring:
        step = "/next ends the turn" if combat.round else "/combat begin starts the fight"
        raise Refusal(f"No declarations are open. {step}.")
    _advance(scene)


def end_turn(scene: Scene) -> None:
    if slot := scene.fight.current:
        _close_turn(scene, slot)
    else:  # Whoever had the turn has left the fight.
        choices.default_all(scene, lambda choice: choice.lasts == "turn")
    _advance(scene)


def delay(scene: Scene, slot: InitiativeSlot, after: InitiativeSlot | None) -> None:
    """Put off the present turn: until after another, or until its owner says."""
    slot.turn, slot.delayed = None, True
    if after:
        initiative.move_after(scene, slot, after)
    _advance(scene)


def keep_moving(scene: Scene) -> None:
    """After any action: go on if nobody is left to wait for."""
    combat = scene.combat
    if combat and combat.declaring and not declarations.awaited(scene):
        _advance(scene)
    elif combat and combat.phase == "instants" and not holding(scene):
        _close_instants(scene)
    elif combat and combat.phase == "turns":
        members = slot.members if (slot := combat.current) else []
        for member in members:
            if not scene.helpless(scene[member]):
                return
        if not (members and holding(scene)):
            end_turn(scene)


def holding(scene: Scene) -> list[Choice]:
    """The questions that play waits on: the reveal's, or those that End turn would cut off."""
    pending = choices.pending(scene)
    if not pending or (scene.combat and scene.combat.phase == "instants"):
        return [choice for choice in pending if _is_of_the_reveal(scene, choice)]
    ending = ("turn", "round") if _is_last_turn(scene) else ("turn",)
    return [e for e in pending if e.pauses or (e.holds_up and e.lasts in ending and e.public)]


def _is_last_turn(scene: Scene) -> bool:
    """Of those in sight."""
    order = scene.combat.order if scene.combat else []
    return all(slot.acted or scene.is_hidden(slot) or not able(scene, slot) for slot in order)


def _is_of_the_reveal(scene: Scene, choice: Choice) -> bool:
    in_sight = choice.audience == "table" and not scene[choice.owner].hidden
    is_due = choice.holds_up and choice.lasts != "rest" and choice.request is None
    return in_sight and is_due and bool(choice.options(scene))


def _close_instants(scene: Scene) -> None:
    choices.default_all(scene, lambda choice: _is_of_the_reveal(scene, choice))
    _advance(scene)


def check_turn(scene: Scene, creature: Creature, *, reacting: bool = False) -> bool:
    """Forbid acting out of turn, or from outside a running fight.

    Says whether this spends one of the creature's actions, or if it is `reacting`, its reaction.
    """
    combat = scene.combat
    if not combat or not combat.round:
        return False
    slot = combat.slot_of(creature.id)
    if not slot:
        scene.forbid(f"{creature.name} is not in the fight. /combat join brings them in.")
        return False
    if reacting or slot.turn is not None:
        return True
    step = "Declarations are still open" if combat.declaring else "See /combat show"
    scene.forbid(f"It is not {creature.name}'s turn. {step}.", turn_order=True)
    return False


def forbid_extra(scene: Scene, reason: str) -> None:
    """Refuse more actions than a turn holds. A GM who types one needs no override."""
    if scene.authority == "player":
        raise Forbidden(reason)
    if scene.authority != "settled":
        scene.tell("extra_action")


def forbid_in_fight(scene: Scene, reason: str) -> None:
    """Refuse what takes longer than a fight does, even to one who has left it or never joined."""
    if scene.combat and scene.combat.round:
        scene.forbid(reason)


def react(scene: Scene, creature: Creature, what: str) -> None:
    """Spend the one thing that a creature may do off its turn each round."""
    if not check_turn(scene, creature, reacting=True):
        return
    if creature.fight.surprised:
        scene.forbid(f"{creature.name} is surprised, and has no {what} this round.")
    elif creature.fight.reacted:
        scene.forbid(f"{creature.name} has used this round's {what}.")
    creature.fight.reacted = True


def _advance(scene: Scene, *, rolled_over: bool = False) -> None:
    """Run until somebody has something to choose."""
    combat = scene.fight
    while True:
        if combat.steps:
            if _run_step(scene, combat.steps.pop(0)):
                return
        elif slot := next((slot for slot in combat.order if not slot.acted), None):
            if _open_turn(scene, slot):
                return
        else:
            _close_round(scene)
            if rolled_over or not _anyone_can_act(scene):
                _wait(scene, "lull", "Nobody can act. The GM says when to go on.")
                return
            if not scene.unwatched and roster.anyone_may_end(scene):
                _wait(scene, "lull", "One side is down.")
                return
            _open_round(scene)
            rolled_over = True


def _anyone_can_act(scene: Scene) -> bool:
    """The hidden do not count, since play never waits for them."""
    helpless = scene.helpless
    return any(not each.hidden and not helpless(each) for each in scene.each(scene.fight.members))


def _wait(scene: Scene, phase: Phase, *words: Part) -> None:
    scene.fight.phase, scene.fight.stamp = phase, scene.stamp()
    if not scene.unwatched:
        scene.emit(Waiting(stamp=scene.fight.stamp), *words)


def _open_round(scene: Scene) -> None:
    combat = scene.fight
    combat.round += 1
    scene.tell("round_opens", round=combat.round)
    expiry.round_opens(scene)
    roster.bring_waves(scene)
    combat.steps = scene.game.order.round_plan(scene)
    for slot in combat.order:
        slot.acted = slot.delayed = False
        if "initiative" in combat.steps:
            slot.rank = []
    if "initiative" in combat.steps:
        combat.order.sort(key=lambda slot: scene.settings.roster.index(slot.members[0]))
    elif unrolled := [slot for slot in combat.order if not slot.rank]:
        initiative.roll_for(scene, unrolled)


def _run_step(scene: Scene, step: Opening) -> bool:
    """Says whether play stops here."""
    combat = scene.fight
    if step == "initiative":
        following = [slot for slot in combat.order if scene[slot.members[0]].summoner]
        initiative.roll_for(scene, [slot for slot in combat.order if slot not in following])
        for slot in following:
            summoner = combat.slot_of(scene[slot.members[0]].summoner or 0)
            initiative.move_after(scene, slot, summoner or combat.order[0])
        return False
    if step == "reveal":
        declarations.reveal(scene, scene.combatants, "Picks revealed", take_effect=True)
        combat.phase = "instants"
        if waits := bool(scene.choices and holding(scene)):
            _wait(scene, "instants", "The turns wait for an answer.")
        return waits
    if step == "party":
        if declarations.rules_of(scene).shows_foes(scene):
            foes = [each for each in scene.combatants if not each.in_party]
            declarations.reveal(scene, foes, "The foes' picks", take_effect=False)
        declarations.rules_of(scene).open_phase(scene)
    combat.phase = step
    if not declarations.awaited(scene):
        return False
    _wait(scene, step, "The foes are choosing." if step == "foes" else "Declare in secret.")
    return True


def _open_turn(scene: Scene, slot: InitiativeSlot) -> bool:
    """Says whether play stops here. A hidden turn is left open for the GM, and play goes on."""
    combat = scene.fight
    combat.phase, slot.acted, slot.turn, slot.faced = "turns", True, None, {}
    members = [each for each in scene.each(slot.members) if not each.gone and not each.fight.late]
    if not members:
        return False
    if slot.delayed:  # Its turn began, with all that a beginning brings, before it delayed.
        slot.delayed = False
        able = [member for member in members if not scene.helpless(member)]
    else:
        expiry.turn_opens(scene, slot)
        able = [member for member in members if _wakes_to_turn(scene, member)]
    words = initiative.title(scene, slot), " to act."
    if able and not scene.is_hidden(slot):
        _wait(scene, "turns", *words)
        slot.turn = combat.stamp
        if scene.choices:
            own = [
                e
                for e in choices.pending(scene)
                if e.lasts == "own turn" and scene[e.owner] in able
            ]
            choices.remind(scene, own)
        return True
    if able:
        slot.turn = scene.stamp()
        for each in scene.combatants:
            if stances := [effect.model_copy() for effect in each.effects if effect.stance]:
                slot.faced[each.id] = stances
        scene.emit(Waiting(stamp=slot.turn, audience="gm"), *words)
    _turn_ends(scene, slot)
    return False


def _wakes_to_turn(scene: Scene, creature: Creature) -> bool:
    fight = creature.fight
    fight.used, fight.kept, fight.last_targets, fight.targets = [], None, fight.targets, []
    fight.moves, fight.may_engage = 0, False
    fight.hits = []
    uses.turn_starts(scene, creature)
    was_dying = creature.life == "dying"  # One who falls as this turn starts has until the next.
    if creature.effects or creature.features:
        ongoing.tick(scene, creature)
        if creature.gone:
            return False
    stages.run(scene, [Moment("turn start", creature.id)])
    if creature.gone:
        return False
    able = scene.game.turns.start(scene, creature)
    if was_dying and creature.life == "dying":
        scene.game.harm.tick_dying(scene, creature, 1)
    why = scene.helpless(creature) or ("surprised" if fight.surprised else "")
    if why and creature.life != "dying" and not creature.gone:
        scene.tell("turn_passes", creature, why=why)
    return able and not why


def _close_turn(scene: Scene, slot: InitiativeSlot) -> None:
    choices.default_all(
        scene,
        lambda choice: (
            choice.lasts == "turn" or (choice.lasts == "own turn" and choice.owner in slot.members)
        ),
    )
    for member in scene.each(slot.members):
        member.fight.kept = None
        if member.fight.pick and member.fight.pick.pending:
            declarations.lose(scene, member, "the turn ended")
    _turn_ends(scene, slot)
    slot.turn = None


def _turn_ends(scene: Scene, slot: InitiativeSlot) -> None:
    expiry.turn_ends(scene, slot)
    for member in scene.each(slot.members):
        if member.effects:
            stages.run(scene, [Moment("turn end", member.id)])


def _close_round(scene: Scene) -> None:
    choices.default_all(scene, lambda e: e.lasts != "rest" and not e.outlasts_the_round)
    for creature in scene.combatants:
        fight = creature.fight
        fight.surprised = fight.late = fight.reacted = False
        uses.refresh(scene.game, creature, "round")
        # Play never waits for a hidden turn, so the GM may not have had time to resolve it.
        if creature.hidden and fight.pick and fight.pick.pending:
            continue
        declarations.lose(scene, creature, "the round ended")
        fight.pick = None
    expiry.round_ends(scene)


def ready(scene: Scene, members: Sequence[Creature]) -> list[Creature]:
    """Those who can still attack this turn, or else those who can still do anything."""
    fresh = [
        member for member in members if member.fight.kept or scene.game.turns.can_attack(member)
    ]
    return fresh or [member for member in members if scene.game.turns.actions_left(member)]


def able(scene: Scene, slot: InitiativeSlot) -> list[Creature]:
    """The members of a place who can take its turn."""
    return [each for each in scene.each(slot.members) if declarations.can_declare(scene, each)]
