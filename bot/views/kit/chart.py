"""A distribution as a bar chart that reads on a phone."""

import io
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.rules.dice.odds import Spread
from bot.rules.dice.tree import Match

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_SIZE = _WIDTH, _HEIGHT = 900, 520
_LEFT, _TOP, _RIGHT, _BOTTOM = 105, 70, _WIDTH - 45, _HEIGHT - 90
_INK, _PAPER, _GRID, _BAR, _MISS = "#f2f3f5", "#2b2d31", "#45484f", "#e0a93b", "#9aa1ae"
_MOST_BARS = 120


class Bars(NamedTuple):
    ways: Mapping[int, int]  # How often each number comes up.
    passing: Mapping[int, int]  # The part of that which is drawn solid.
    whole: int
    caption: str
    legend: tuple[str, str] | None  # For the solid, and for the hollow.


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least so large."""
    steps: Iterator[int] = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _bar(draw: "ImageDraw", box: tuple[float, ...], *, passing: bool) -> None:
    """A failure is hollow, so that colour is not the only signal."""
    draw.rectangle(
        box, fill=_BAR if passing else _PAPER, outline=None if passing else _MISS, width=2
    )


def picture(spread: Spread, test: Match | None) -> bytes:
    passing = {total: ways for total, ways in spread.ways.items() if not test or test(total)}
    legend = ("Success", "Failure") if test else None
    return drawn(Bars(spread.ways, passing, sum(spread.ways.values()), "Total", legend))


def drawn(bars: Bars) -> bytes:
    from PIL import Image, ImageDraw, ImageFont  # Here, so that only a worker pays its memory.

    whole, likeliest = bars.whole, max(bars.ways.values())
    visible = [total for total, ways in bars.ways.items() if ways * 1000 >= likeliest]
    low, high = min(visible), max(visible)
    step = (high - low) // _MOST_BARS + 1
    ways, passing = Counter[int](), Counter[int]()
    for total, count in bars.ways.items():
        if low <= total <= high:
            ways[(total - low) // step] += count
            passing[(total - low) // step] += bars.passing.get(total, 0)
    tallest, width = max(ways.values()), (_RIGHT - _LEFT) / (max(ways) + 1)

    image = Image.new("RGB", _SIZE, _PAPER)
    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(26)

    def height(count: float) -> float:
        return _BOTTOM - count / tallest * (_BOTTOM - _TOP)

    peak = tallest * 1000 / whole  # In tenths of a percent.
    for mark in range(0, int(peak) + 1, _round_step(peak / 5)):
        level = _BOTTOM - mark / peak * (_BOTTOM - _TOP)
        draw.line((_LEFT, level, _RIGHT, level), _GRID)
        draw.text((_LEFT - 12, level), f"{mark / 10:g}%", _INK, anchor="rm")
    for at, count in ways.items():
        left, right = _LEFT + (at + 0.08) * width, _LEFT + (at + 0.92) * width
        if passing[at] < count:
            _bar(draw, (left, height(count), right, height(passing[at])), passing=False)
        if passing[at]:
            _bar(draw, (left, height(passing[at]), right, _BOTTOM), passing=True)
    room = (_RIGHT - _LEFT) // (30 + max(draw.textlength(f"{end:,}") for end in (low, high)))
    gap = _round_step((high - low + 1) / room)
    for total in range(low + -low % gap, high + 1, gap):
        middle = _LEFT + (total - low + 0.5) / step * width
        draw.text((middle, _BOTTOM + 12), f"{total:,}", _INK, anchor="mt")
    caption = bars.caption if step == 1 else f"{bars.caption}, in steps of {step:,}"
    draw.text(((_LEFT + _RIGHT) / 2, _HEIGHT - 14), caption, _INK, anchor="ms")
    draw.text((14, 32), "Chance", _INK, anchor="lm")
    for at, name in enumerate(bars.legend or ()):
        left = _RIGHT - 320 + 180 * at
        _bar(draw, (left, 20, left + 24, 44), passing=at == 0)
        draw.text((left + 34, 32), name, _INK, anchor="lm")

    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
