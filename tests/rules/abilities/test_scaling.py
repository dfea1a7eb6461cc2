"""Numbers that follow from a user's level, Tier or scores."""

import pytest

from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged, Healed
from tests.rules.abilities.conftest import burns, hit
from tests.rules.table import terms


def test_per_tier(ogre):
    ogre.give("Ysolde", "Bolt", "1 foe, 1 lightning wound per tier")
    assert ogre.use("Ysolde", "Bolt", "Ogre").one(Damaged).amount == 2


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (4, 4), (10, 10), (12, 10)])
def test_dice_per_level_up_to_a_maximum(ghoul, level, dice):
    ghoul.set("Maeve", level=level)
    ghoul.give("Maeve", "Blast", "1 foe, 1d6 fire per level (max 10d6)")
    assert ghoul.use("Maeve", "Blast", "Ghoul").sides == [6] * dice


def test_plus_level(ford):
    ford.give("Maeve", "Cure", "1 ally, heal 1d8+level")
    ford.damage("Torvald", 15)
    assert ford.dice(d8=5).use("Maeve", "Cure", "Torvald").one(Healed).amount == 5 + 4


def test_a_score_is_that_of_whoever_gave_the_bonus(ghoul):
    ghoul.give("Maeve", "Inspire", "1 ally, +wis attack, 1 min/level")
    ghoul.use("Maeve", "Inspire", "Torvald")
    assert ghoul["Torvald"].effect("Inspire").rounds == 40
    ghoul.begin("Torvald")
    assert terms(ghoul.attack("Torvald", "Ghoul").one(Rolled))["Inspire"] == 2


def test_targets_per_level(either):
    either.give("Ana", "Rays", "1 foe per 2 levels, 1 fire damage")
    with either.refused():
        either.use("Ana", "Rays", "Ogre, Imp")
    either.set("Ana", level=4)
    assert burns(either.use("Ana", "Rays", "Ogre, Imp")) == {"Ogre": 1, "Imp": 1}


def test_what_is_granted_has_the_level_of_whoever_granted_it(either):
    either.set("Ben", level=1)
    either.give("Ana", "Flames", "1 ally, 1 min, grants: when hit, 1 fire damage per level")
    either.use("Ana", "Flames", "Ben")
    either.begin("Ogre")
    assert burns(hit(either, "Ogre", "Ben")) == {"Ogre": 3}
