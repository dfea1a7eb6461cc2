"""Interleaved rounds, so that a noisy machine slows every contender alike."""

import os
from statistics import median

ROUNDS = 11
SCALE = float(os.environ.get("SCALE", "1"))  # Below 1 for a trial, whose figures mean little.


def scaled(count):
    return max(1, round(count * SCALE))


async def interleave(contenders, rounds=ROUNDS):
    """Each contender plays a round and gives its rate. The first round only warms up."""
    names = list(contenders)
    rates = {name: [] for name in names}
    for number in range(rounds + 1):
        for name in names[::-1] if number % 2 else names:
            rates[name].append(await contenders[name]())
    return {name: found[1:] for name, found in rates.items()}


def ratio(rates, others):
    return median(rate / other for rate, other in zip(rates, others, strict=True))


def report(work, figure, beside, target, holds):
    print(
        f"{work:<44}{figure:>12}  {beside:<32}{target:<20}{'holds' if holds else 'MISSES'}",
        flush=True,
    )


def note(work, figure, beside=""):
    """A figure that has no target."""
    print(f"{work:<44}{figure:>12}  {beside}", flush=True)


def compare(work, rates, peer, peer_rates):
    beside = f"{ratio(rates, peer_rates):.2f}x {peer} {median(peer_rates):,.0f}/s"
    note(work, f"{median(rates):,.0f}/s", beside)
