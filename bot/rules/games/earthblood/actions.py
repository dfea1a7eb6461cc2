"""The actions other than attacking and Bloodcraft."""

from collections.abc import Sequence

from bot.rules.engine.battlefield import positions
from bot.rules.engine.core import choices
from bot.rules.engine.core.plans import Mod, Test
from bot.rules.engine.core.targeting import only_target
from bot.rules.engine.fight import initiative, rounds
from bot.rules.engine.lasting import effects, ongoing, uses
from bot.rules.engine.resolution import moving, using
from bot.rules.engine.rolling.rolls import make_test, roll_mods, show, wins_contest
from bot.rules.games.bloodcraft import vitality
from bot.rules.games.earthblood import checks, conditions, harm
from bot.rules.games.earthblood.sheet import EarthCreature, EarthScene
from bot.rules.games.earthblood.tables import ACTIONS, LINES, MOVES
from bot.rules.state.options import CheckOptions
from bot.text import limits
from bot.text.durations import HOUR
from bot.text.names import choose
from bot.text.refusal import Refusal

_NAMES = {name: name for name in ACTIONS} | {
    "Stabilise": "Stabilize",
    "Total defense": "Total defence",
}
TO_BREAK_FREE = "15"  # The game gives no DC, so this is a ruling of ours.
_PLAIN: dict[str, conditions.Cost] = {
    "Move": "move",
    "Standard": "standard",
    "Full-round": "full-round",
    "Swift": "swift",
}


def act(
    scene: EarthScene,
    who: EarthCreature,
    name: str,
    targets: Sequence[EarthCreature],
    activity: str = "",
) -> None:
    action = choose(name, _NAMES, "action")
    if activity:
        raise Refusal("Earthblood has no injury dice. Leave activity out.")
    if targets and action not in ("Delay", "Stabilize", "Treat Wounds", "Grapple", "Trip"):
        raise Refusal(f"{action} takes no target. Leave targets out.")
    choices.default_for(scene, who)
    if action in LINES:
        using.use(scene, who, uses.unsaved(scene.game, action, LINES[action]), targets)
        return
    if action not in ("Move", "Immediate", "Stand up"):
        conditions.check_clear_headed(scene, who)
    match action:
        case "Delay":
            _delay(scene, who, only_target(action, targets) if targets else None)
        case "Act Now":
            _act_now(scene, who)
        case "Stabilize":
            dying = [hero for hero in scene.party if hero.life == "dying"]
            if not (targets or dying):
                raise Refusal("Nobody is dying.")
            _stabilize(scene, who, only_target(action, targets or dying))
        case "Stand up":
            if not (prone := conditions.having(who, "prone")):
                raise Refusal(f"{who.name} is not prone.")
            conditions.spend(scene, who, "move")
            effects.end(scene, who, prone)
        case "Escape":
            _escape(scene, who)
        case "Withdraw":
            conditions.spend(scene, who, "full-round")
            if scene.under_way(who):
                effects.stance(scene, who, "withdrawing")
            scene.tell("withdraws", who)
        case "Treat Wounds":
            _treat(scene, who, only_target(action, targets or [who]))
        case "Other Magic":
            conditions.spend(scene, who, "standard")
            works = overcomes_corruption(scene, who)
            scene.tell("works_other_magic" if works else "choked", who, name="magic")
        case "Run":
            conditions.check_fresh(scene, who, "run")
            conditions.spend(scene, who, "full-round")
            scene.tell("runs", who)
        case "Immediate":
            conditions.check_able(scene, who, "immediate")
            rounds.react(scene, who, "immediate action")
            scene.tell("takes_action", who, action="an immediate")
        case _:
            conditions.spend(scene, who, _PLAIN[action])
            scene.tell("takes_action", who, action=f"a {_PLAIN[action]}")
    if positions.in_play(scene, who):
        who.fight.moves = min(who.fight.moves + MOVES.get(action, 0), limits.BONUS)
    elif action == "Move" and conditions.having(who, "check to move"):
        scene.say("Entangled: moving takes a STR or Escape Artist check.", style="aside")


def corruption_save(scene: EarthScene, who: EarthCreature) -> Test | None:
    """From Significant Corruption on, magic other than Bloodcraft needs a Will save."""
    if who.corruption < vitality.SIGNIFICANT:
        return None
    save = CheckOptions(stat="Will", kind="save", difficulty="15", note="against Corruption")
    return checks.plan(scene, who, save)


def overcomes_corruption(scene: EarthScene, who: EarthCreature) -> bool:
    test = corruption_save(scene, who)
    return not test or bool(make_test(scene, who, test)[0])


def _delay(scene: EarthScene, who: EarthCreature, after: EarthCreature | None) -> None:
    slot = scene.slot_of(who)
    if not slot or slot is not scene.fight.current:
        raise Refusal(f"{who.name} can delay only on their own turn.")
    if who.fight.used:
        scene.forbid(f"{who.name} has already begun to act, and cannot delay.")
    other = scene.slot_of(after) if after else None
    if after and (not other or other.acted or after.hidden):
        raise Refusal(f"{after.name} has no turn still to come this round. Name someone who has.")
    scene.tell(
        "delays_until" if after else "delays", initiative.title(scene, slot), *filter(None, [after])
    )
    rounds.delay(scene, slot, other)


def _act_now(scene: EarthScene, who: EarthCreature) -> None:
    slot = scene.slot_of(who)
    if not slot or not slot.delayed or not scene.fight.current:
        raise Refusal(f"{who.name} is not delaying.")
    initiative.move_after(scene, slot, scene.fight.current)
    scene.tell("acts_next", initiative.title(scene, slot))


def best_at_escaping(scene: EarthScene, who: EarthCreature, dc: str = "") -> Test:
    tries = (CheckOptions(stat=each, difficulty=dc) for each in ("str", "Escape Artist"))
    return max((checks.plan(scene, who, e) for e in tries), key=lambda e: conditions.total(e.mods))


def _escape(scene: EarthScene, who: EarthCreature) -> None:
    if not (hold := conditions.having(who, "held")):
        raise Refusal(f"Nothing holds {who.name}.")
    conditions.spend(scene, who, "standard")
    if holder := scene.get(hold.source):
        theirs = checks.plan(scene, holder, CheckOptions(stat="str"))
        escapes = wins_contest(scene, (who, best_at_escaping(scene, who)), (holder, theirs))
    else:
        escapes = bool(make_test(scene, who, best_at_escaping(scene, who, TO_BREAK_FREE))[0])
    if escapes:
        effects.end(scene, who, hold)
    else:
        scene.tell("stays_entangled", who)


def _stabilize(scene: EarthScene, who: EarthCreature, patient: EarthCreature) -> None:
    if patient.life != "dying":
        raise Refusal(f"{patient.name} is not dying.")
    if moving.go_to(scene, who, patient, "Stabilize"):
        return
    conditions.spend(scene, who, "standard")
    scene.tell("tends", who, patient)
    if checks.roll(scene, who, CheckOptions(stat="Heal", difficulty="15"), may_change=False):
        harm.stabilize(scene, patient)


def _treat(scene: EarthScene, who: EarthCreature, patient: EarthCreature) -> None:
    rounds.forbid_in_fight(scene, "Treating wounds takes an hour. End the fight first.")
    if patient.gone:
        raise Refusal(f"{patient.name} is {patient.life}, and beyond treating.")
    if not (patient.hp_lost or patient.nonlethal):
        raise Refusal(f"{patient.name} has no wounds to treat.")
    if patient.treated:
        scene.forbid(f"{patient.name}'s wounds were already treated today.")
    if patient.life == "dying":
        scene.forbid(f"{patient.name} is dying, and has no hour to spare. Stabilize them first.")
    patient.treated = True
    scene.tell("treats", who, patient)
    if checks.roll(scene, who, CheckOptions(stat="Heal", difficulty="15"), may_change=False):
        rolled = roll_mods(scene, [Mod("", 1, 4)])
        show(scene, None, rolled, "Healing", style="brief")
        harm.mend(scene, patient, rolled.total)
    for each in [who] if patient is who else [who, patient]:
        ongoing.time_passes(scene, each, HOUR)
