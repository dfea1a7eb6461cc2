"""Interleaved rounds, so that a noisy machine slows every contender alike."""

from statistics import median

ROUNDS = 11


async def interleave(contenders):
    """Each contender plays a round and gives its rate. The first round only warms up."""
    names = list(contenders)
    rates = {name: [] for name in names}
    for number in range(ROUNDS + 1):
        for name in names[::-1] if number % 2 else names:
            rates[name].append(await contenders[name]())
    return {name: median(found[1:]) for name, found in rates.items()}


def report(work, figure, beside, target, holds):
    print(
        f"{work:<44}{figure:>12}  {beside:<30}{target:<14}{'holds' if holds else 'MISSES'}",
        flush=True,
    )


def compare(work, rate, peer, peer_rate, least):
    ratio = rate / peer_rate
    report(
        work,
        f"{rate:,.0f}/s",
        f"{ratio:.2f}x {peer} {peer_rate:,.0f}/s",
        f">= {least}x",
        ratio >= least,
    )
