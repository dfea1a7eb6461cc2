"""Parse, roll and render, beside the d20 library."""

import timeit

import d20

from bot.actions.core.entropy import SystemDice
from bot.rules.dice.notation import parse
from bot.rules.dice.rolling import roll_all
from bot.views.narration.dice import lines
from tests.benchmarks.rounds import compare, interleave

DICE = SystemDice()


def rate(work, times):
    async def one_round():
        return times / timeit.timeit(work, number=times)

    return one_round


async def main():
    for text, times in (("1d20+5", 5000), ("4d6kh3", 5000), ("8d6+3", 5000), ("100d6", 1000)):
        rates = await interleave(
            {
                "ours": rate(
                    lambda text=text: "\n".join(lines(roll_all(parse(text), DICE))), times
                ),
                "d20": rate(lambda text=text: str(d20.roll(text)), times),
            }
        )
        compare(text, rates["ours"], "d20", rates["d20"])
