"""Exact chances in words, and a distribution as a chart."""

import io
from fractions import Fraction

from bot.rules.chances import Chances
from bot.rules.dice.odds import Spread
from bot.rules.dice.tree import Match
from bot.rules.rolls import Mod
from bot.rules.text import shorten
from bot.views.card import Attachment, Card
from bot.views.markup import aside, bold, dotted, escape

_MOST_BARS = 120
_INK, _PAPER, _BAR, _MISS = "#f2f3f5", "#2b2d31", "#e0a93b", "#6d7482"


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if Fraction(9_999, 10_000) < chance < 1:
        return "over 99.99%"
    return f"{float(100 * chance):.2f}".rstrip("0").rstrip(".") + "%"


def _exactly(chance: Fraction) -> str:
    return f"**{percent(chance)}**" + (f" ({chance})" if 1 < chance.denominator < 100_000 else "")


def _mod(mod: Mod) -> str:
    amount = (
        f"{abs(mod.value) if abs(mod.value) > 1 else ''}d{mod.sides}"
        if mod.sides
        else abs(mod.value)
    )
    return f"{'-' if mod.value < 0 else '+'} {mod.label} {amount}"


def chances(name: str, found: Chances) -> Card:
    added = " ".join(map(_mod, found.mods))
    basis = f"Dice: {added.removeprefix('+ ')}" if found.pool else f"d20 {added}".strip()
    lines = [f"{bold(name)}: {escape(found.title)}"]
    lines += [f"{label}: {_exactly(chance)}" for label, chance in found.lines.items()]
    return Card([*lines, aside(escape(dotted([basis, *found.notes])))], private=True)


def _summary(spread: Spread) -> list[str]:
    totals = list(spread.ways)
    reach = (
        f"From {totals[0]} up, without end"
        if spread.endless
        else f"From {totals[0]} to {totals[-1]}"
    )
    return [
        f"Average {float(spread.mean):,.2f}".rstrip("0").rstrip(".")
        + f", median {spread.percentile(50)}",
        reach,
        f"At least nine rolls in ten give {spread.percentile(5)} to {spread.percentile(95)}",
    ]


def distribution(spread: Spread, test: Match | None, *, with_chart: bool) -> Card:
    """Slow with a chart, so it runs off the event loop."""
    lines = [bold(spread.roll)]
    lines += [] if spread.passing is None else [f"Success: {_exactly(spread.passing)}"]
    lines += _summary(spread)
    whole = sum(spread.ways.values())
    marks = sorted({spread.percentile(p) for p in (10, 25, 50, 75, 90)} - {min(spread.ways)})
    above = {m: Fraction(sum(n for t, n in spread.ways.items() if t >= m), whole) for m in marks}
    lines += [aside(dotted(f"{mark}+: {percent(p)}" for mark, p in above.items()))] * bool(above)
    if spread.endless:
        lines.append(aside("Each die's explosions are followed to a chance of one in a billion."))
    card = Card(lines)
    if with_chart:
        alt = f"Bar chart of the chance of each total of {shorten(spread.roll, 200)}. "
        card.attachment = Attachment(
            "odds.png", _chart(spread, test), alt + ". ".join(_summary(spread)) + "."
        )
    return card


def _chart(spread: Spread, test: Match | None) -> bytes:
    # Imported here, since it costs 50 MB that most bots never need.
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    whole, tallest = sum(spread.ways.values()), max(spread.ways.values())
    visible = [total for total, ways in spread.ways.items() if ways * 1000 >= tallest]
    low, high = visible[0], visible[-1]
    step = (high - low) // _MOST_BARS + 1
    bars: dict[bool, dict[int, float]] = {True: {}, False: {}}
    for total, ways in spread.ways.items():
        if low <= total <= high:
            side, at = bars[not test or test(total)], low + (total - low) // step * step
            side[at] = side.get(at, 0) + ways / whole

    figure = Figure(figsize=(6, 3.4), dpi=130, facecolor=_PAPER, layout="constrained")
    axes = figure.add_subplot(facecolor=_PAPER)
    passing, failing = bars[True], bars[False]
    axes.bar(list(passing), list(passing.values()), 0.85 * step, color=_BAR, label="Success")
    if failing:
        under = [passing.get(at, 0) for at in failing]
        axes.bar(
            list(failing),
            list(failing.values()),
            0.85 * step,
            under,
            color=_MISS,
            hatch="//",
            label="Failure",
        )
        figure.legend(
            loc="outside upper center", ncols=2, frameon=False, labelcolor=_INK, fontsize=12
        )
    axes.set_xlabel("Total" if step == 1 else f"Total, in steps of {step:,}", color=_INK, size=12)
    axes.set_ylabel("Chance", color=_INK, size=12)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=8, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(colors=_INK, labelsize=12)
    axes.spines[:].set_visible(False)
    picture = io.BytesIO()
    FigureCanvasAgg(figure).print_png(picture)  # type: ignore[no-untyped-call]
    return picture.getvalue()
