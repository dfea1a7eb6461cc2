"""The actions other than attacking and casting."""

from collections.abc import Sequence

from bot.rules.engine.core import choices
from bot.rules.engine.core.plans import Test
from bot.rules.engine.core.targeting import only_target
from bot.rules.engine.fight import rounds
from bot.rules.engine.lasting import effects, uses
from bot.rules.engine.resolution import moving
from bot.rules.engine.rolling.rolls import wins_contest
from bot.rules.games.king import checks, conditions, spells
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.games.king.tables import ACTIONS, STATES
from bot.rules.state.facts import Used
from bot.rules.state.options import CheckOptions
from bot.text import limits
from bot.text.names import choose
from bot.text.refusal import Refusal

_NAMES = {name: name for name in ACTIONS} | {"Stabilise": "Stabilize"}
_HELP_ROUNDS = 100  # Ten minutes. In a fight, Help lasts until the fight ends.


def act(
    scene: KingScene,
    who: KingCreature,
    name: str,
    targets: Sequence[KingCreature],
    activity: str = "",
) -> None:
    action = choose(name, _NAMES, "action")
    if targets and action in ("Dodge", "Disengage", "Sprint", "Stand up"):
        raise Refusal(f"{action} takes no target. Leave targets out.")
    if activity and action != "Stabilize":
        raise Refusal(f"{action} rolls no injury's die. Leave activity out.")
    if action == "Manifest":
        _manifest(scene, who, targets)
        return
    if action == "Stabilize":
        dying = [hero for hero in scene.party if hero.life == "dying"]
        if not (targets := targets or dying):
            raise Refusal("Nobody is dying.")
        if moving.go_to(scene, who, only_target(action, targets), action, activity):
            return
    choices.default_for(scene, who)
    if action == "Stand up":
        _stand_up(scene, who)
        return
    conditions.spend_action(scene, who)
    match action:
        case "Dodge" | "Disengage" if not scene.under_way(who):
            raise Refusal(f"{action} matters only in a fight.")
        case "Dodge":
            effects.stance(scene, who, "dodging")
            scene.tell("dodges", who)
        case "Disengage":
            effects.stance(scene, who, "disengaged")
            scene.tell("disengages", who)
        case "Sprint":
            who.fight.moves = min(who.fight.moves + 1, limits.BONUS)
            scene.tell("sprints", who)
        case "Use Item":
            scene.emit(Used(name="an item"), about=[who, *targets])
        case "Help":
            _help(scene, who, only_target(action, targets))
        case "Stabilize":
            _stabilize(scene, who, only_target(action, targets), activity)
        case "Escape Pin":
            pin = who.condition("pinned")
            holders = scene.each([pin.source]) if pin and pin.source else []
            _escape(scene, who, only_target(action, targets or holders))


def _manifest(scene: KingScene, who: KingCreature, targets: Sequence[KingCreature]) -> None:
    if who.caster != "psion":
        raise Refusal(f"Manifest is a Psion's casting, and {who.name} is none. Use /cast.")
    if len(powers := [e for e in uses.own(scene.game, who) if e.does.timing == "spell"]) != 1:
        raise Refusal("Which power? Name it with /cast.")
    spells.cast(scene, who, powers[0].name, None, targets)


def _stand_up(scene: KingScene, who: KingCreature) -> None:
    if not (prone := who.condition("prone")):
        raise Refusal(f"{who.name} is not prone.")
    conditions.check_able(scene, who)
    if rounds.check_turn(scene, who):
        if who.fight.moves < 0:
            rounds.forbid_extra(scene, f"{who.name} has had this turn's move. End the turn.")
        who.fight.moves = max(-1, who.fight.moves - 1)
    effects.end(scene, who, prone)


def _help(scene: KingScene, who: KingCreature, ally: KingCreature) -> None:
    if ally is who:
        raise Refusal("Help is for an ally. Name someone else.")
    if not ally.up:
        raise Refusal(f"{ally.name} is {ally.life}, and makes no check to help with.")
    ally.drop(ally.condition("helped"))
    if scene.under_way(ally):
        effects.stance(scene, ally, "helped")
    else:
        effects.begin(scene, ally, STATES["helped"].given(), _HELP_ROUNDS)
    scene.tell("helps", who, ally)


def _stabilize(scene: KingScene, who: KingCreature, patient: KingCreature, activity: str) -> None:
    if patient.life != "dying":
        raise Refusal(f"{patient.name} is not dying.")
    scene.tell("tends", who, patient)
    check = CheckOptions(stat="body", difficulty=str(patient.tier), activity=activity)
    checks.roll(scene, who, check, patient=patient)


def _escape(scene: KingScene, who: KingCreature, holder: KingCreature) -> None:
    if holder is who:
        raise Refusal("Name whoever holds the pin in targets.")
    if escapes := wins_contest(scene, (who, _struggle(who)), (holder, _struggle(holder))):
        who.drop(who.condition("pinned"))
    scene.tell("escapes" if escapes else "stays_pinned", who)


def _struggle(who: KingCreature) -> Test:
    """Each side tests the better of Body and Cunning."""
    return ability_test(who, "Escape Pin", "body" if who.body >= who.cunning else "cunning", None)
