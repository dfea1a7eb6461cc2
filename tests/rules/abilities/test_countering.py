"""Spell resistance, dispelling, and other phrases that printed spells and monsters need."""

import pytest

from bot.rules.engine.resolution import own_conditions
from tests.rules.abilities.conftest import give, use
from tests.rules.abilities.test_spells import SPELLS
from tests.rules.table import Table, one


def duel(own, theirs="", level=1):
    table = Table("earthblood")
    table.hero("Ash", "level 5, hp 50")
    table.foe("Imp", f"level {level}, hp 50, ac 10, attack 5, damage 1d4")
    for name, line in own.items():
        give(table, "Ash", name, line or SPELLS[name])
    if theirs:
        give(table, "Imp", "Ward", theirs)
    table.begin("Ash", "Imp")
    return table


@pytest.mark.parametrize(
    ("line", "d20", "taken"),
    [
        ("spell, 1 foe, 4 fire", [12], 0),
        ("spell, 1 foe, 4 fire", [13], 4),
        ("spell, 1 foe, 4 fire, caster level 9", [9], 4),
        ("spell, 1 foe, 4 fire, ignores spell resistance", [], 4),
        ("standard, 1 foe, 4 fire", [], 4),
    ],
)
def test_spell_resistance(line, d20, taken):
    table = duel({"Spark": line}, "sr 18")
    use(table.dice(d20=d20), "Ash", "Spark", "Imp")
    assert table["Imp"].hp_lost == taken


@pytest.mark.parametrize(("d20", "left"), [(8, ["Ward"]), (9, [])])
def test_dispelling_is_against_the_casters_level(d20, left):
    table = duel({"Dispel Magic": ""}, "spell, self, +2 ac, 5 rounds", level=3)
    table.end_turn()
    use(table, "Imp", "Ward")
    table.end_turn()
    use(table.dice(d20=d20), "Ash", "Dispel Magic", "Imp")
    assert table.effects("Imp") == left


def test_what_is_no_spell_is_not_dispelled():
    table = duel({"Dispel Magic": ""}, "standard, self, +2 ac, 5 rounds")
    table.end_turn()
    use(table, "Imp", "Ward")
    table.end_turn()
    use(table, "Ash", "Dispel Magic", "Imp")
    assert table.effects("Imp") == ["Ward"]


@pytest.mark.parametrize(("level", "left"), [(4, ["Asleep"]), (5, [])])
def test_sleep_spares_the_mighty(level, left):
    table = duel({"Sleep": ""}, level=level)
    use(table.dice(d20=[2] * len(left)), "Ash", "Sleep", "Imp")
    assert table.effects("Imp") == left


def test_a_spell_can_grant_an_action():
    table = duel({"Flaming Sphere": ""})
    use(table, "Ash", "Flaming Sphere")
    use(table.dice(d20=2, d6=[3, 4]), "Ash", "Rolling Sphere", "Imp")
    assert table["Imp"].hp_lost == 7


@pytest.mark.parametrize(
    ("how", "dice", "taken"), [("melee", {"d4": 2}, 2), ("normal", {"d100": 20}, 0)]
)
def test_a_miss_chance_can_be_for_shots_alone(how, dice, taken):
    table = duel({"Entropic Shield": ""})
    use(table, "Ash", "Entropic Shield")
    table.end_turn()
    table.dice(d20=15, **dice).attack("Imp", "Ash", range=how)
    assert table["Ash"].hp_lost == taken


def test_an_enchanted_weapon_is_magic():
    table = duel({"Edge": "swift spell, self, +1 enhancement attack, 1 min"}, "dr 10/magic")
    use(table, "Ash", "Edge")
    table.dice(d20=15, d3=3).attack("Ash", "Imp")
    assert table["Imp"].hp_lost == 3


def test_a_recharge_on_a_face_is_rolled_each_turn():
    table = duel({"Spark": "standard, 1 foe, 4 fire, recharge 5-6"})
    use(table, "Ash", "Spark", "Imp")
    for face, waits in ((4, 1), (5, 0)):
        table.end_turn()
        table.dice(d6=face).end_turn()
        assert table["Ash"].abilities[0].recharge == waits


def test_a_condition_of_the_tables_own_can_end_with_damage():
    table = duel({"Spark": "standard, 1 foe, 4 fire, while below half hp"})
    modifier = "cannot act, until damaged"
    table.do(lambda s: own_conditions.give(s, one(s, "Imp"), "Entranced", modifier, None))
    assert table.effects("Imp") == ["Entranced"]
    table.dice(d20=15, d3=3).attack("Ash", "Imp")
    assert table.effects("Imp") == []
