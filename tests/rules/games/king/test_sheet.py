import pytest

from bot.rules.games.king.sheet import KingCreature
from bot.sheets import fields


@pytest.mark.parametrize(
    ("scores", "modifier", "die"),
    [
        ((1,), -5, -8), ((2, 3), -4, -6), ((4, 5), -3, -4), ((6, 7), -2, -3), ((8, 9), -1, -3),
        ((10, 11), 0, 0), ((12, 13), 1, 3), ((14, 15), 2, 4), ((16, 17), 3, 6), ((18, 19), 4, 8),
        ((20, 21), 5, 10), ((22,), 6, 12),
    ],
)  # fmt: skip
def test_a_score_gives_a_modifier_and_a_die(scores, modifier, die):
    for score in scores:
        hero = KingCreature(name="X", body=score)
        assert (hero.modifier("body"), hero.die("body").value * hero.die("body").sides) == (
            modifier,
            die,
        )


def test_level_gives_tier_vigor_slots_and_stamina():
    heroes = [KingCreature(name="X", level=level) for level in range(1, 11)]
    assert [hero.vigor_cap for hero in heroes] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert [hero.wound_slots for hero in heroes] == [4, 4, 5, 5, 6, 6, 7, 7, 8, 8]
    assert [hero.stamina for hero in heroes] == [7, 10, 14, 17, 21, 24, 28, 31, 35, 38]


@pytest.mark.parametrize(
    ("armour", "ac"), [("none", 12), ("light", 13), ("medium", 15), ("heavy", 15)]
)
def test_armour_class_never_has_the_tier(armour, ac):
    assert KingCreature(name="X", level=9, sense=14, armour=armour).armour_class == ac
    assert KingCreature(name="X", sense=14, armour=armour, shield=True).armour_class == ac + 2


def test_fate_starts_at_its_modifier_and_never_below_zero():
    assert [KingCreature(name="X", fate=score).fate_points for score in (4, 10, 16)] == [0, 0, 3]


def test_a_sheet_may_override_ac_slots_and_stamina():
    hero = KingCreature(name="X", level=9, shield=True, ac=9, slots=2, max_stamina=0)
    assert (hero.armour_class, hero.wound_slots, hero.stamina) == (9, 2, 0)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("tier 3 body 16", "level", 5),
        ("heavy armour body 16", "armour", "heavy"),
        ("body tree mind 12", "tree", "body"),
        ("martial artist mind 12", "caster", "martial artist"),
    ],
)
def test_a_sheet_is_read_as_people_say_it(text, field, value):
    hero = KingCreature(name="X")
    fields.fill(hero, text)
    assert getattr(hero, field) == value
