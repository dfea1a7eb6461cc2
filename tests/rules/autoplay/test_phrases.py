"""Every phrase of an ability's line is weighed, or the manual says that it is not."""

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
LINES = {
    "king": ["1 foe, 1 wound", "self, +1 attack", "1 foe, mind save negates, stunned"],
    "earthblood": [
        "1 foe, 1d4 acid",
        "self, +1 attack",
        "1 foe, will save negates, dazed",
    ],
}
MANUAL = Path(__file__).parents[3] / "docs" / "tactics.md"


def judged(game, line):
    """Leaving aside the names of its effects, which any lasting phrase changes."""
    sheet = GAMES[game].creature(name="Anyone", level=5)
    usable = uses.unsaved(GAMES[game], "Trick", line)
    usable = usable._replace(does=scaling.for_user(usable.does, sheet))
    found = outlook(JUDGEMENTS[game], sheet, usable)
    return found and found._replace(lasting=())


def is_weighed(form):
    for game, lines in LINES.items():
        for line in lines:
            try:
                if judged(game, f"{line}, {form}") != judged(game, line):
                    return True
            except Refusal:
                continue
    return False


def test_the_manual_names_each_phrase_that_is_not_weighed():
    left_out = MANUAL.read_text().partition("### What it leaves out")[2].partition("\n## ")[0]
    assert [e for e in FORMS if not is_weighed(e) and f"`{e}`" not in left_out] == []


@pytest.mark.parametrize("form", ["push", "teleport", "senses life"])
def test_what_the_manual_leaves_out_is_not_weighed(form):
    assert not is_weighed(form)
