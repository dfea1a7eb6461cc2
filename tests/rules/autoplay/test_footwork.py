"""Where a creature that plays itself goes."""

import pytest

from bot.rules.state.facts import Damaged
from tests.rules.autoplay.test_policy import aim, auto, give, move


@pytest.fixture
def armed(crypt):
    crypt.weapon("Ysolde", "Sword")
    crypt.weapon("Corvin", "Bow", "ranged")
    return crypt


def test_a_fighter_closes_and_strikes(armed):
    armed.foe("Ogre")
    armed.zones("Road, Bank")
    armed.begin("Ysolde")
    auto(armed)
    assert (armed.zone("Ysolde"), armed.engaged("Ysolde")) == ("Bank", ["Ogre"])


def test_a_fighter_does_not_sprint_into_the_foes_with_no_blow_to_strike(armed):
    armed.foe("Ogre")
    armed.zones("Road, Field, Bank")
    armed.begin("Ysolde")
    auto(armed)
    assert (armed.zone("Ysolde"), armed.effects("Ysolde")) == ("Field", ["Dodge"])


def test_an_earthblood_fighter_charges_two_zones(ghoul):
    ghoul.zones("Road, Field, Bank")
    ghoul.begin("Torvald")
    assert move(ghoul, "Torvald") == ("Charge", ["Ghoul"])


def test_a_fighter_whose_foe_falls_engages_the_next(ford):
    ford.foe("Rat", "hp 1, ac 1", count=2)
    ford.zones("Road, Bank", Bank="Torvald")
    ford.begin("Torvald")
    ford.move("Torvald", "Rat 1")
    ford.next_round()
    auto(ford.dice(d20=10))
    assert ford.engaged("Torvald") == ["Rat 2"]


@pytest.mark.parametrize(("foes", "zone"), [(5, "Bridge"), (1, "Bank")])
def test_an_outnumbered_fighter_holds_the_gap(armed, foes, zone):
    armed.foe("Ogre", count=foes)
    armed.zones("Road, Bridge (holds 1), Bank", Bridge="Ysolde")
    armed.begin("Ysolde")
    auto(armed)
    assert armed.zone("Ysolde") == zone


def test_it_does_not_hold_a_gap_for_ever_against_those_who_never_come(armed):
    armed.foe("Ogre", count=5)
    armed.zones("Road, Bridge (holds 1), Bank", Bridge="Ysolde")
    armed.begin("Ysolde")
    for _ in range(3):
        armed.next_round()
    auto(armed)
    assert armed.zone("Ysolde") == "Bank"


def test_an_archer_shoots_and_backs_off_into_cover(armed):
    armed.foe("Ogre")
    armed.zones("Road, Field, Bank; Field, Wall (half cover)", Field="Corvin, Ysolde", Bank="Ogre")
    armed.begin("Corvin")
    assert aim(armed, "Corvin") == ["Ogre"]
    auto(armed)
    assert armed.zone("Corvin") == "Wall"


def test_a_caster_keeps_away_but_within_its_range(ford):
    ford.foe("Ghoul", "hp 90")
    ford.hero("Pip", "level 4")
    give(ford, "Pip", Bolt="standard, 1 foe, 30 ft, 3d6 cold")
    ford.zones("Road, Field, Bank", Bank="Pip", Field="Torvald")
    ford.begin("Pip")
    auto(ford)
    assert ford.zone("Pip") == "Field"


def test_nobody_provokes_an_attack_to_reach_a_likelier_target(armed):
    armed.foe("Ogre")
    armed.foe("Rat", role="minion")
    armed.zones("Road, Bank", Road="Ogre")
    armed.begin("Ogre", "Ysolde")
    armed.dice(d20=1).attack("Ogre", "Ysolde")
    armed.end_turn()
    assert aim(armed, "Ysolde") == ["Ogre"]


def test_an_area_is_aimed_where_it_spares_friends(ford):
    ford.foe("Rat", "hp 50", count=3)
    ford.foe("Bat", "hp 50", count=2)
    give(ford, "Maeve", Blast="standard, 400 ft, 20 ft radius, 6d6 fire")
    ford.zones("Road, Field, Bank", Field="Rat, Torvald")
    ford.begin("Maeve")
    assert auto(ford).who(Damaged) == ["Bat 1", "Bat 2"]


def test_it_leaves_a_hazard_once_it_has_acted(armed):
    armed.foe("Ogre")
    armed.zones("Road, Coals (hazard: 1 fire wound), Field, Bank", Coals="Corvin")
    armed.begin("Corvin")
    auto(armed)
    assert armed.zone("Corvin") == "Road"


def test_a_shot_that_it_has_no_bow_for_is_passed_over(ford):
    ford.foe("Rat", "hp 50")
    give(ford, "Maeve", Snipe="standard, 1 foe, ranged attack, 6d6 piercing")
    ford.zones("Road, Bank")
    ford.begin("Maeve")
    assert move(ford, "Maeve")[0] != "Snipe"
