"""Torvald has STR +3. Every d8 shows 4, and every d6 shows 3."""

import pytest

from bot.rules.games.earthblood.attacks import usual_harm
from bot.rules.state.facts import Damaged
from bot.rules.state.options import AttackOptions


def hit(table, properties, *, crit=False, **options):
    table.weapon("Torvald", "Tool", properties)
    table.dice(d20=[20, 20] if crit else 15, d8=4, d6=3)
    return table.attack("Torvald", "Ghoul", weapon="Tool", **options).one(Damaged)


@pytest.mark.parametrize(
    ("properties", "usual", "critical"),
    [
        ("1d8", 7, 11),
        ("1d8 x3", 7, 15),
        ("1d8+1", 8, 13),
        ("1d8+1d6", 10, 14),
        ("1d8+1d6+1", 11, 16),
        ("1d8 slashing + 1d6 fire", 10, 14),
        ("1d8 + 1d6+2 fire", 12, 16),
        ("1d8 two-handed", 8, 12),
        ("1d8 bow two-handed", 7, 11),
        ("1d8 thrown", 7, 11),
        ("1d8 ranged", 4, 8),
        ("1d8 finesse", 7, 11),
    ],
)
@pytest.mark.parametrize("crit", [False, True])
def test_a_crit_multiplies_the_weapon_and_not_str_or_later_dice(
    ghoul, properties, usual, critical, crit
):
    assert hit(ghoul, properties, crit=crit).amount == (critical if crit else usual)


def test_the_flat_part_of_a_final_damage_is_not_multiplied(ghoul):
    assert ghoul.dice(d20=[20, 20], d8=5).attack("Ghoul", "Torvald").one(Damaged).amount == 12


@pytest.mark.parametrize(("strength", "damage"), [(1, 1), (6, 2)])
def test_a_hit_deals_at_least_one_and_two_hands_do_not_worsen_a_penalty(ghoul, strength, damage):
    ghoul.set("Torvald", strength=strength)
    assert hit(ghoul, "1d8 two-handed").amount == damage


def test_a_nonlethal_hit_is_tallied_but_its_fire_still_burns(ghoul):
    fact = hit(ghoul, "1d8 + 1d6 fire", nonlethal=True)
    assert (ghoul["Ghoul"].nonlethal, ghoul["Ghoul"].hp, fact.lost) == (7, 27, 3)


def test_the_mean_of_a_hit_counts_defenses(ghoul):
    ghoul.weapon("Torvald", "Brand", "2d6 + 2d6 fire")
    ghoul.set("Ghoul", dr="4/silver", resist="fire 5")
    options = AttackOptions(weapon="Brand")
    assert usual_harm(ghoul["Torvald"], ghoul["Ghoul"], options, "hit") == (7 + 3 - 4) + (7 - 5)
