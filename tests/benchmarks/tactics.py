"""Mirror matches: the ready-made party against copies of itself, with two ways of playing."""

import itertools
import random

from bot.rules.autoplay.outlook import Move
from bot.rules.autoplay.policy import Policy
from bot.rules.autoplay.tally import Share
from bot.rules.engine.battlefield.layout import READY_MADE
from bot.rules.engine.fight import declarations
from bot.rules.games.registry import GAMES
from bot.rules.state.prep import Squad
from tests.benchmarks import released
from tests.benchmarks.forecast import party, play, staged
from tests.benchmarks.rounds import note, report, scaled

LEVELS = (1, 5, 9)
EACH = scaled(20)  # For each level and ready-made battlefield, on each side.
AGAINST_RANDOM = scaled(300)
LEAST_OVER_RELEASED, LEAST_OVER_RANDOM = 0.65, 0.7


class RandomPlay(Policy):
    """It takes any option that it is offered, at any of that option's targets."""

    def __init__(self):
        self.random = random.Random(1)

    def pick(self, scene, who):
        return self.random.choice(declarations.rules_of(scene).options(scene, who)).name

    def move(self, scene, who):
        options = [each for each in scene.game.turns.options(scene, [who]) if each.key != "delay"]
        if not options or not (who.fight.kept or scene.game.turns.can_attack(who)):
            return None
        option = self.random.choice(options)
        return Move(option, self.random.sample(option.targets, min(1, len(option.targets))))


class Sides(Policy):
    def __init__(self, party, foes):
        self.of = {True: party, False: foes}

    def pick(self, scene, who):
        return self.of[who.in_party].pick(scene, who)

    def tier(self, scene, who, name):
        return self.of[who.in_party].tier(scene, who, name)

    def move(self, scene, who):
        return self.of[who.in_party].move(scene, who)

    def answer(self, scene, choice):
        return self.of[scene[choice.owner].in_party].answer(scene, choice)


def mirror(game, level=1, zones=""):
    scene = party(game, level=level)
    copies = [hero.fresh() for hero in scene.heroes]
    for copy in copies:
        copy.name = f"False {copy.name}"
    return staged(scene, [Squad.of(copy) for copy in copies], zones)


def wins(game, rows, rival, each, seed=1):
    """Of so many as the party, and as many as its copies. An undecided fight is not won."""
    as_party = play(game, rows, each, Sides(Policy(), rival), seed)
    as_foes = play(game, rows, each, Sides(rival, Policy()), seed)
    return as_party.ended("won").fights, as_foes.ended("lost").fights


def against_the_release(game, rival):
    seeds, total = itertools.count(1), 0
    for level in LEVELS:
        fields = (mirror(game, level, zones) for zones in READY_MADE.values())
        found = [wins(game, rows, rival, EACH, next(seeds)) for rows in fields]
        as_party, as_foes = (sum(side) / (EACH * len(found)) for side in zip(*found, strict=True))
        sides = f"{as_party:.0%} as the party, {as_foes:.0%} as its foes"
        note(f"{game}: level {level}", f"wins {(as_party + as_foes) / 2:.0%}", sides)
        total += sum(map(sum, found))
    won = Share(total, 2 * EACH * len(LEVELS) * len(READY_MADE))
    report(
        f"{game}: against the last release",
        f"wins {won.chance:.0%}",
        f"±{100 * won.margin:.0f}, {won.total} mirror matches",
        f">= {LEAST_OVER_RELEASED:.0%}",
        won.chance >= LEAST_OVER_RELEASED,
    )


async def main():
    for game in GAMES:
        won = sum(wins(game, mirror(game), RandomPlay(), AGAINST_RANDOM // 2)) / AGAINST_RANDOM
        report(
            f"{game}: against random play",
            f"wins {won:.0%}",
            f"{AGAINST_RANDOM} mirror matches",
            f">= {LEAST_OVER_RANDOM:.0%}",
            won >= LEAST_OVER_RANDOM,
        )
    if not (rival := released.load()):
        print(f"Skipped: the released tactics are in commit {released.RELEASE}, and git lacks it.")
        return
    for game in GAMES:
        against_the_release(game, rival())
