"""Each ready-made encounter, against the party that its blurb names."""

import re

from bot.rules.autoplay.risk import BANDS
from bot.rules.engine.campaign.encounters import battlefield_of, squads_of
from bot.rules.games.registry import GAMES
from tests.benchmarks.forecast import PARTIES, party, play, staged
from tests.benchmarks.rounds import report, scaled

FIGHTS = scaled(150)


def meant_for(game, encounter):
    """Its grade, and the party that the grade is for."""
    blurb = GAMES[game].stock.blurbs[encounter]
    grade, heroes, level = re.match(r"(\w+) for (\d) heroe?s? of level (\d+)\.", blurb).groups()
    return grade, party(game, PARTIES[game][: int(heroes)], int(level))


def measure(game, encounter, fights):
    grade, scene = meant_for(game, encounter)
    return grade, play(
        game, staged(scene, squads_of(scene, encounter), battlefield_of(scene, encounter)), fights
    )


async def main():
    for game in GAMES.values():
        for encounter in game.stock.encounters:
            grade, tally = measure(game.key, encounter, FIGHTS)
            won, (least, most) = tally.ended("won"), BANDS[grade.lower()]
            report(
                f"{game.key}: {encounter}",
                f"wins {won.chance:.0%}",
                f"someone dies {tally.share(tally.any_died).chance:.0%}, {tally.rounds(50)} rounds",
                f"{grade}, {least:.0%} to {most:.0%}",
                least - won.margin <= won.chance <= most + won.margin,
            )
