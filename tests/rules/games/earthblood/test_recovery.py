import pytest


@pytest.mark.parametrize(
    ("kind", "hp", "vit"),
    [("night", 6, 14), ("day", 10, 14), ("settled night", 6, 8), ("Settled Day", 10, 8)],
)
def test_each_kind_of_rest(ford, kind, hp, vit):
    ford.set("Maeve", hp_lost=10, vit_spent=13, nonlethal=1, temporary_hp=3)
    ford.afflict("Maeve", "Exhausted")
    ford.afflict("Maeve", "Shaken", 9000)
    ford.afflict("Maeve", "Blinded")
    ford.rest("Maeve", kind)
    maeve = ford["Maeve"]
    assert (maeve.hp, 14 - maeve.vit_spent, maeve.nonlethal, maeve.temporary_hp) == (hp, vit, 0, 0)
    assert ford.effects("Maeve") == ["Blinded"]


def test_an_hour_eases_exhaustion_and_heals_nothing(ford):
    ford.damage("Torvald", 5)
    ford.afflict("Torvald", "Exhausted")
    ford.rest("Torvald", "hour")
    assert (ford.effects("Torvald"), ford["Torvald"].hp) == (["Fatigued"], 15)


def test_the_dying_get_nothing_from_a_rest(ford):
    ford.damage("Torvald", 21)
    ford.rest("Torvald")
    assert (ford["Torvald"].life, ford["Torvald"].hp) == ("dying", -1)


def test_dice_are_rolled_once_for_all_the_targets(ford):
    assert ford.dice(d6=[3, 4]).damage("Torvald, Maeve", "2d6+1").sides == [6, 6]
    assert (ford["Torvald"].hp, ford["Maeve"].hp) == (12, 4)


@pytest.mark.parametrize(
    ("kind", "lost"),
    [
        ("l", (3, 0, 0)),
        ("N", (0, 3, 0)),
        ("non-lethal", (0, 3, 0)),
        ("non lethal", (0, 3, 0)),
        ("v", (0, 0, 3)),
        ("Fire damage", (3, 0, 0)),
        ("negative energy", (3, 0, 0)),
        ("nonlethal cold", (0, 3, 0)),
    ],
)
def test_a_type_as_people_type_it(ford, kind, lost):
    ford.damage("Torvald", 3, kind)
    hero = ford["Torvald"]
    assert (hero.hp_lost, hero.nonlethal, hero.vit_spent) == lost


@pytest.mark.parametrize(
    ("amount", "kind"),
    [(3, "fier"), (3, "fire and cold"), (3, "vital nonlethal"), ("2d6 fire", "")],
)
def test_doubtful_damage_is_refused(ford, amount, kind):
    with ford.refused():
        ford.damage("Torvald", amount, kind)


def test_temporary_hp_need_an_amount(ford):
    with ford.refused():
        ford.heal("Torvald", "all", "temporary")


def test_half_an_odd_pool_rounds_down(ford):
    ford.hero("Pell", "vit 15", vit_spent=15)
    ford.rest("Pell", "settled night")
    assert ford["Pell"].vit_spent == 15 - 7


@pytest.mark.parametrize("amount", ["2 1d6", "1d6; 1d4", "1d20 vs 10"])
def test_an_amount_is_one_plain_roll(ford, amount):
    with ford.refused():
        ford.damage("Torvald", amount)
