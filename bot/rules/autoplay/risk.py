"""The grades of a fight, by how often the party wins it."""

from typing import Literal, NamedTuple

from bot.rules.autoplay.tally import Share

Risk = Literal["easy", "fair", "hard", "deadly"]


class Band(NamedTuple):
    least: float
    most: float

    def distance(self, chance: float) -> float:
        return max(self.least - chance, chance - self.most, 0)


BANDS: dict[Risk, Band] = {
    "easy": Band(0.97, 1),
    "fair": Band(0.85, 0.97),
    "hard": Band(0.5, 0.85),
    "deadly": Band(0.2, 0.5),
}


def grade(won: Share) -> Risk | None:
    """None is worse than deadly."""
    return next((risk for risk, band in BANDS.items() if won.chance >= band.least), None)
