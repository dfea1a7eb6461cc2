"""The last release's tactics, read from git and fitted to today's engine.

Their choices are their own. They knew no battlefield, so they are given what a turn's card gives a
person: only the targets in reach, no area that the card warns would catch a friend, and when they
have nothing to do, what the card then puts first: a charge or another weapon, or the move that
closes in.
"""

import subprocess
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from bot.rules.autoplay.footwork import as_a_move
from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.policy import Policy
from bot.rules.engine.battlefield import positions, reach
from bot.rules.engine.core.targeting import dying_friends
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import aiming, turn_menu
from bot.rules.engine.resolution.cues import Prompt
from bot.rules.engine.resolution.reactions import Reaction

RELEASE = "37a959c"
MODULES = ("outlook", "orders", "abilities", "king", "earthblood", "weighing", "policy")
RENAMED = {
    "bot.rules.autoplay": "released",
    "bot.rules.engine import declarations, reactions, uses": "bot.rules.engine.fight import declarations",
    "bot.rules.engine import declarations": "bot.rules.engine.fight import declarations",
    "engine.game import Scene, Who": "engine.game import Scene; from bot.rules.engine.core.parts import Who",
    "engine.abilities": "engine.resolution.using",
    "engine.impacts": "engine.resolution.impacts",
    **{f"engine.{e} ": f"engine.core.{e} " for e in ("choices", "game", "menus", "plans")},
    "engine.targeting import": "engine.core.targeting import bound_target,",
    "scene.game.attacks.forced_target": "bound_target",
    "Does": "Mechanics",
    "rules.VOCABULARY": "scene.game.vocabulary",
    "name == BLADE": "does.gives == BLADE",
    "_CONDITION.get(condition,": "_CONDITION.get(condition.title(),",
    "mean_damage(who, _STRANGER, _USUAL)": "usual_harm(who, _STRANGER, _USUAL, 'hit')",
    "scene.game.turns.options(scene, [who])": "offered(scene, who)",
}


@cache
def load():
    """Its `Policy`, or None in a copy that has no git history."""
    package = sys.modules["released"] = ModuleType("released")
    for name in MODULES:
        command = ["git", "show", f"{RELEASE}:bot/rules/autoplay/{name}.py"]
        try:
            shown = subprocess.run(
                command, cwd=Path(__file__).parent, capture_output=True, text=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        source = shown.stdout
        for old, new in RENAMED.items():
            source = source.replace(old, new)
        module = sys.modules[f"released.{name}"] = ModuleType(f"released.{name}")
        exec(compile(source, f"{RELEASE}:{name}.py", "exec"), vars(module))
        setattr(package, name, module)
    package.policy.offered = _offered
    package.policy.Weighing = _within_reach(package.weighing.Weighing)
    return _on_a_battlefield(package.policy.Policy)


def _offered(scene, who, *, others=False):
    found = scene.game.turns.options(scene, [who], others=others)
    placed = ((e, e if e.usable else turn_menu.with_places(scene, [who], e)) for e in found)
    return [now for was, now in placed if now.targets or not was.targets]


def _can_aim(scene, who, usable, targets):
    if not aiming.is_aimed(usable) or not positions.in_play(scene, who):
        return True
    way = reach.way_to(scene, who, targets, aiming.span_of(scene, who, usable))
    is_later = scene.fight.declaring and not uses.timing(scene.game, usable).whole_round
    if not way or way.moves > (is_later or reach.moves_before(scene, who, usable.does.timing)):
        return False
    is_harmful = usable.does.area and usable.does.hostile
    caught = aiming.in_its_area(scene, who, usable, targets[0], way) if is_harmful else ()
    return not any(each.in_party == who.in_party for each in caught)


def _within_reach(released):
    class Weighing(released):
        def of_usable(self, usable, *arguments, **options):
            self.usable = usable
            plan, together = super().of_usable(usable, *arguments, **options), []
            for each in plan.targets[: 1 if usable.does.area else None]:
                if _can_aim(self.scene, self.who, usable, [*together, each]):
                    together.append(each)
            return plan._replace(targets=together)

        def _on(self, target, outlook):
            in_reach = _can_aim(self.scene, self.who, self.usable, [target])
            return super()._on(target, outlook) if in_reach else 0

    return Weighing


def _on_a_battlefield(released):
    class Released(released):
        def tier(self, scene, who, name):
            return None

        def move(self, scene, who):
            if not (who.fight.kept or scene.game.turns.can_attack(who)):
                return None
            is_placed = positions.in_play(scene, who)
            if is_placed and (flight := turn_menu.flees(scene, who)):
                return as_a_move(scene, who, flight)
            own = super().move(scene, who)
            if not is_placed or (own and own.option.key != "dodge"):
                return own
            if other := next((e for e in _offered(scene, who, others=True) if e.attack), None):
                foes = sys.modules["released.policy"].Weighing(scene, who).foes
                return Move(other, [each for each in foes if each in other.targets][:1])
            nearer = turn_menu.closing(scene, who, dying_friends(scene, who))
            return as_a_move(scene, who, nearer) or own

        def answer(self, scene, choice):
            """Reactions were no questions then, so today's tactics answer those for both sides."""
            is_new = isinstance(choice, Reaction | Prompt)
            return (Policy() if is_new else super()).answer(scene, choice)

    return Released
