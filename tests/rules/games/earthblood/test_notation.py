"""Attacks and defenses as a page prints them."""

import pytest

from bot.rules.games.earthblood import printed
from bot.rules.games.earthblood.notation import defenses
from bot.rules.games.earthblood.notation.attacks import read_routines, write_routines
from bot.rules.games.earthblood.notation.parts import (
    DamageReduction,
    PrintedAttack,
    PrintedDamage,
    Regeneration,
)
from bot.rules.games.earthblood.weapons import Weapon
from bot.sheets import fields
from bot.text.refusal import Refusal

D6 = PrintedDamage("1d6")


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        ("2 claws +9 (1d6)", PrintedAttack("claw", 2, (9,), damage=D6)),
        ("three heads -1 (d6)", PrintedAttack("head", 3, (-1,), damage=D6)),
        ("2 hooves +3 (1d6)", PrintedAttack("hoof", 2, (3,), damage=D6)),
        ("2 branches +3 (1d6)", PrintedAttack("branch", 2, (3,), damage=D6)),
        ("2 cestus +3 (1d6)", PrintedAttack("cestus", 2, (3,), damage=D6)),
        ("two handed axe +3 (1d6)", PrintedAttack("two handed axe", 1, (3,), damage=D6)),
        ("+1 axe +12/+7 (1d6/x3)", PrintedAttack("+1 axe", 1, (12, 7), damage=D6, multiplier=3)),
        ("rapier +4 (1d6/18-20)", PrintedAttack("rapier", 1, (4,), damage=D6, threat=18)),
        ("ray +5 ranged touch (1d6)", PrintedAttack("ray", 1, (5,), True, True, D6)),
        ("swarm (1d6)", PrintedAttack("swarm", damage=D6)),
        ("sting +2 (1d4 str)", PrintedAttack("sting", 1, (2,), riders=("1d4 str",))),
        (
            "bite +2 (1d6 plus 2d6 fire and grab)",
            PrintedAttack(
                "bite", 1, (2,), damage=D6, extra=(PrintedDamage("2d6", ("fire",)),), riders=("grab",)
            ),
        ),
        (
            "maul +2 (1d6 piercing and slashing)",
            PrintedAttack("maul", 1, (2,), damage=PrintedDamage("1d6", ("piercing", "slashing"))),
        ),
    ],
)  # fmt: skip
def test_an_attack_is_read_and_written_back_to_the_same(text, attack):
    assert read_routines(text) == ((attack,),)
    assert read_routines(write_routines([(attack,)])) == ((attack,),)


def test_and_joins_attacks_and_or_parts_routines_even_where_a_comma_was_lost():
    routines = read_routines("bite +4 (1d6) claw +2 (1d4) and tail +1 (1d3) or rock +3 (2d6)")
    assert [[each.name for each in one] for one in routines] == [["bite", "claw", "tail"], ["rock"]]


@pytest.mark.parametrize("text", ["bite", "+4 (1d6)", "bite +4 (1d6/21)", "bite 3 claw +4 (1d6)"])
def test_what_is_not_surely_an_attack_is_refused(text):
    with pytest.raises(Refusal):
        read_routines(text)


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (defenses.read_dr, "DR 5/—", (DamageReduction(5),)),
        (defenses.read_dr, "10/cold iron or good", (DamageReduction(10, ("cold iron", "good")),)),
        (defenses.read_dr, "10/good and silver", (DamageReduction(10, ("good", "silver"), True),)),
        (defenses.read_resistances, "cold and fire 10, acid 5", {"cold": 10, "fire": 10, "acid": 5}),
        (defenses.read_resistances, "electric 5", {"electricity": 5}),
        (defenses.read_kinds, "fire damage, poison sleep, webs", ("fire", "poison", "sleep", "webs")),
        (defenses.read_regeneration, "5 (acid or fire)", Regeneration(5, ("acid", "fire"))),
        (defenses.read_regeneration, "regeneration 2", Regeneration(2)),
    ],
)  # fmt: skip
def test_a_defense_is_read(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (defenses.read_dr, "10/good, silver"),
        (defenses.read_resistances, "fire"),
        (defenses.read_resistances, "fire 10, fire 5"),
        (defenses.read_kinds, "fire 10"),
        (defenses.read_regeneration, "5 (good and silver)"),
    ],
)
def test_a_doubtful_defense_is_refused(read, text):
    with pytest.raises(Refusal):
        read(text)


def test_a_bare_number_is_a_reduction_that_nothing_bypasses():
    assert defenses.read_dr(printed.tidy_dr("5")) == (DamageReduction(5),)


def test_a_defense_among_special_qualities_goes_on_only_while_the_items_are_of_its_kind():
    found, others = defenses.sort_qualities("immunity to cold, poison, scent, fire, DR 5/magic")
    assert (found, others) == ([("immune", "cold, poison"), ("dr", "5/magic")], ["scent", "fire"])


@pytest.mark.parametrize("text", ["19-20/x3", "threat 19-20, crit x3", "x3, crit 19-20"])
def test_a_weapons_critical_is_read_however_it_is_labelled(text):
    weapon = Weapon(name="Axe")
    fields.fill(weapon, text)
    assert (weapon.threat, weapon.multiplier) == (19, 3)
