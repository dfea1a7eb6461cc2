"""Exact chances in words, and a distribution as a chart."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.dice import odds
from bot.rules.dice.notation import Macros, parse
from bot.rules.dice.odds import Spread
from bot.rules.dice.tips import tips
from bot.rules.engine.chances import AbilityChances, Chances
from bot.rules.engine.core.plans import Mod
from bot.text.wording import listed, shorten
from bot.views.kit import chart
from bot.views.kit.card import Attachment, Card
from bot.views.kit.markup import aside, bold, dotted, escape


def percent(chance: Fraction) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if Fraction(9_999, 10_000) < chance < 1:
        return "over 99.99%"
    return f"{float(100 * chance):.2f}".rstrip("0").rstrip(".") + "%"


def _roughly(chance: Fraction) -> str:
    """In whole percents, of which only a certainty is 0 or 100."""
    whole = round(100 * chance)
    return f"{whole if chance in (0, 1) else min(99, max(1, whole))}%"


def _exactly(chance: Fraction) -> str:
    return f"**{percent(chance)}**" + (f" ({chance})" if 1 < chance.denominator < 100_000 else "")


def _mod(mod: Mod) -> str:
    amount = (
        f"{abs(mod.value) if abs(mod.value) > 1 else ''}d{mod.sides}"
        if mod.sides
        else abs(mod.value)
    )
    return f"{'-' if mod.value < 0 else '+'} {mod.label} {amount}"


def _figures(found: Chances) -> list[str]:
    lines = [f"{escape(label)}: {_exactly(chance)}" for label, chance in found.lines.items()]
    if found.against:
        hits = (f"{target} **{_roughly(chance)}**" for target, chance in found.against.items())
        lines.insert(0, dotted(hits))
    return lines


def _basis(found: Chances) -> str:
    added = " ".join(map(_mod, found.mods))
    basis = f"Dice: {added.removeprefix('+ ')}" if found.pool else f"d20 {added}".strip()
    return aside(escape(dotted([basis, *found.notes])))


def chances(name: str, found: Chances) -> Card:
    title = f"{bold(name)}: {escape(found.title)}"
    return Card([title, *_figures(found), _basis(found)], private=True)


def attacks(name: str, rolls: Sequence[Chances]) -> Card:
    """Every roll of one attack, with the working of the first."""
    lines = []
    for found in rolls:
        lines += [f"{bold(name)}: {escape(found.title)}", *_figures(found)]
    return Card([*lines, *map(_basis, rolls[:1])], private=True)


def ability(name: str, called: str, line: str, found: AbilityChances) -> Card:
    lines = [f"{bold(name)}: {escape(called)}", aside(escape(line))]
    for roll in found.rolls:
        lines += [escape(roll.title[:1].upper() + roll.title[1:]), *_figures(roll), _basis(roll)]
    lines += [f"{escape(what)}: **{mean:g}** on average" for what, mean in found.averages.items()]
    if found.unknown:
        lines.append(aside(f"The saves of {escape(listed(found.unknown))} are the GM's secret."))
    if not lines[2:]:
        lines.append("It has no roll of its own. Name targets for the chances of any save.")
    return Card(lines, private=True)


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
        f"Nine rolls in ten give {spread.percentile(5)} to {spread.percentile(95)}",
    ]


def distribution(dice: str, macros: Macros, *, with_chart: bool) -> Card:
    """It can take a second, so it runs in a worker."""
    roll = odds.admit(parse(dice, macros))
    spread, test = odds.spread(roll), roll.test
    lines = [bold(shorten(spread.roll, 500))]
    if spread.passing is not None:
        lines.append(f"Success: {_exactly(spread.passing)}")
    lines += _summary(spread)
    whole = sum(spread.ways.values())
    marks = sorted({spread.percentile(p) for p in (10, 25, 50, 75, 90)} - {min(spread.ways)})
    above = {m: Fraction(sum(n for t, n in spread.ways.items() if t >= m), whole) for m in marks}
    if above:
        lines.append(aside(dotted(f"{mark}+: {percent(p)}" for mark, p in above.items())))
    lines += [aside(escape(tip)) for tip in tips(dice)]
    if spread.endless:
        lines.append(aside("Each die's explosions are followed to a chance of one in a billion."))
    card = Card(lines)
    if with_chart:
        alt = f"Bar chart of the chance of each total of {shorten(spread.roll, 200)}. "
        card.attachment = Attachment(
            "odds.png", chart.picture(spread, test), alt + ". ".join(_summary(spread)) + "."
        )
    return card
