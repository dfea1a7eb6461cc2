"""Every phrase of an ability's line is weighed, or the manual says that it is not."""

from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

from bot.rules.abilities import scaling
from bot.rules.abilities.phrases import costs, durations, outcomes, rolls
from bot.rules.autoplay.ability_outlooks import outlook
from bot.rules.autoplay.judgements import JUDGEMENTS
from bot.rules.engine.lasting import uses
from bot.rules.games.registry import GAMES
from bot.text.refusal import Refusal

# The other phrases say when a line is offered and at whom, and tactics take only what is offered.
FORMS = [
    form for kind in (costs, rolls, durations, outcomes) for e in kind.PHRASES for form in e.forms
]
DURATIONS = ("1 min", "2 hours", "until the fight ends", "until rest", "until removed")
LINES = {
    "king": ["1 foe, 1 wound", "self, +1 attack", "1 foe, mind save negates, stunned"],
    "earthblood": ["1 foe, 1d4 acid", "self, +1 attack", "1 foe, will save negates, dazed", "self"],
}
SCORES = {"king": {}, "earthblood": {"charisma": 18}}
MANUAL = Path(__file__).parents[3] / "docs" / "tactics.md"


def judged(game, line):
    """Leaving aside the names of its effects, which any lasting phrase changes."""
    sheet = GAMES[game].creature(name="Anyone", level=5, **SCORES[game])
    usable = uses.unsaved(GAMES[game], "Trick", line)
    usable = usable._replace(does=scaling.for_user(usable.does, sheet))
    found = outlook(JUDGEMENTS[game], sheet, usable)
    return found and found._replace(lasting=())


def is_weighed(form):
    """Whether it changes the outlook of some line. A duration is set beside a single round too."""
    others = ("", ", 1 round") if form in DURATIONS else ("",)
    for game, lines in LINES.items():
        for line, other in product(lines, others):
            with suppress(Refusal):
                found = judged(game, f"{line}, {form}")
                if found != (None if line == "self" else judged(game, line + other)):
                    return True
    return False


def test_the_manual_names_each_phrase_that_is_not_weighed():
    left_out = MANUAL.read_text().partition("### What it leaves out")[2].partition("\n## ")[0]
    assert [e for e in FORMS if not is_weighed(e) and f"`{e}`" not in left_out] == []


@pytest.mark.parametrize("form", ["push", "teleport", "senses life"])
def test_what_the_manual_leaves_out_is_not_weighed(form):
    assert not is_weighed(form)
