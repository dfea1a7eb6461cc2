import pytest

from bot.rules.games.earthblood import editing
from bot.rules.games.earthblood.weapons import read_damage
from bot.rules.state.events import Rolled, Said


@pytest.mark.parametrize(
    ("field", "value", "attribute", "now", "capped"),
    [
        ("hp", "-5", "hp", 15, False),
        ("hp", "=-5", "hp", -5, False),
        ("hp", "30", "hp", 20, True),
        ("nonlethal", "-3", "nonlethal", 0, True),
        ("temporary", "+4", "temporary_hp", 4, False),
    ],
)
def test_a_gm_sets_a_value_and_is_told_of_a_cap(ford, field, value, attribute, now, capped):
    played = ford.gm_set("Torvald", field, value)
    assert (getattr(ford["Torvald"], attribute), bool(played.all(Said))) == (now, capped)


def test_hp_set_by_the_gm_raise_the_dead(ford):
    ford.damage("Torvald", 50)
    ford.gm_set("Torvald", "hp", "3")
    assert ford["Torvald"].up


def test_every_suggestion_is_one_that_is_taken(ford):
    ford.foe("Troll", "hp 999, attacks claw +9 (1d6) or rock +3 ranged (2d6), skills Spot +6")

    def words(which):
        found = editing.words(ford.scene, which, ford["Troll"])
        assert found
        return found

    for damage in words("weapon damage"):
        assert read_damage(damage) == damage
    for kind in words("damage"):
        ford.damage("Troll", 1, kind)
    for pool in words("pool"):
        ford.heal("Troll", 1, pool)
    for weapon in words("weapon"):
        ford.attack("Troll", "Torvald", weapon=weapon)
    assert "Spot" in words("check")


def test_a_condition_gets_its_numbers_from_its_id(ford):
    ford.hero("Pell", effects=[{"name": "Shaken", "condition": "shaken"}])
    assert ford.effects("Pell") == ["Shaken"]
    assert ford.dice(d20=10).save("Pell", "Will").one(Rolled).total == 10 - 2
