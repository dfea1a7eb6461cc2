"""The actions other than attacking and casting."""

from collections.abc import Sequence

from bot.rules.engine import choices, effects
from bot.rules.engine.rolls import roll_test, show
from bot.rules.engine.targeting import only_target
from bot.rules.games.king import checks, conditions, spells
from bot.rules.games.king.ability_tests import ability_test
from bot.rules.games.king.sheet import KingCreature, KingScene
from bot.rules.games.king.tables import ACTIONS
from bot.rules.state.creature import Effect
from bot.rules.state.options import CheckOptions
from bot.text.names import choose
from bot.text.refusal import Refusal

_NAMES = {name: name for name in ACTIONS} | {"Stabilise": "Stabilize"}


def act(scene: KingScene, who: KingCreature, name: str, targets: Sequence[KingCreature]) -> None:
    action = choose(name, _NAMES, "action")
    if action == "Manifest":
        _manifest(scene, who, targets)
        return
    choices.default_for(scene, who)
    conditions.spend_action(scene, who)
    match action:
        case "Dodge" | "Disengage" if not scene.under_way(who):
            raise Refusal(f"{action} matters only in a fight.")
        case "Dodge":
            dodge = Effect(name="Dodge", edges={"attackers": "disadvantage"}, until="turn")
            effects.stance(scene, who, dodge)
            scene.say(who, " dodges: attackers have disadvantage until their next turn.")
        case "Disengage":
            effects.stance(scene, who, Effect(name="Disengaged", until="round"))
            scene.say(who, " disengages, and moves with no opportunity attacks.")
        case "Sprint":
            scene.say(who, " sprints, up to 60 ft in all.")
        case "Use Item":
            scene.say(who, " uses an item.")
        case "Help":
            ally = only_target(action, targets)
            if ally is who:
                raise Refusal("Help is for an ally. Name someone else.")
            helped = Effect(name="Helped", edges={"check": "advantage"}, until="check")
            effects.begin(scene, ally, helped)
            scene.say(who, " helps ", ally, ", whose next check has advantage.")
        case "Stabilize":
            dying = [hero for hero in scene.party if hero.life == "dying"]
            _stabilize(scene, who, only_target(action, targets or dying))
        case "Escape Pin":
            _escape(scene, who, only_target(action, targets))


def _manifest(scene: KingScene, who: KingCreature, targets: Sequence[KingCreature]) -> None:
    if who.caster != "psion":
        raise Refusal(f"Manifest is a Psion's casting, and {who.name} is none. Use /cast.")
    if len(powers := [spell for spell in who.spells if spell.kind == "spell"]) != 1:
        raise Refusal("Which power? Name it with /cast.")
    spells.cast(scene, who, powers[0].name, None, targets)


def _stabilize(scene: KingScene, who: KingCreature, patient: KingCreature) -> None:
    if patient.life != "dying":
        raise Refusal(f"{patient.name} is not dying.")
    scene.say(who, " tries to stabilize ", patient, ".")
    checks.roll(
        scene, who, CheckOptions(stat="body", difficulty=str(patient.tier)), patient=patient
    )


def _escape(scene: KingScene, who: KingCreature, holder: KingCreature) -> None:
    """Each side tests the better of Body and Cunning. A tie changes nothing."""
    if holder is who:
        raise Refusal("Name whoever holds the pin in targets.")
    totals = []
    for side in (who, holder):
        stat = "body" if side.body >= side.cunning else "cunning"
        test = ability_test(side, "Escape Pin", stat, None)
        rolled = roll_test(scene, test)
        show(scene, side, rolled, side, test=test, style="brief")
        totals.append(rolled.total)
    if totals[0] > totals[1]:
        who.drop("Pinned")
        scene.say("Success: ", who, " escapes the pin.")
    else:
        scene.say("Failure: ", who, " stays pinned.")
