import pytest

from bot.rules.state.facts import Gained, Healed, Spent


def test_a_rest_restores_the_party_and_wakes_the_stable_but_not_the_dying(crypt):
    crypt.damage("Ysolde, Corvin", 6)
    crypt.set("Ysolde", life="stable", fate=14, stamina=5, fate_points=6, exhaustion=2)
    crypt.rest("Ysolde, Corvin")
    hero = crypt["Ysolde"]
    assert (hero.life, hero.wounds, hero.stamina) == ("up", 0, 14)
    assert (hero.fate_points, hero.exhaustion, len(hero.injuries)) == (2, 1, 1)
    assert (crypt["Corvin"].life, crypt["Corvin"].wounds) == ("dying", 5)


def test_a_rest_is_eight_hours_and_a_recovery_ten_minutes(crypt):
    crypt.effect("Ysolde", "Long", 4901, ac=1)
    crypt.effect("Ysolde", "Short", 100, ac=1)
    crypt.effect("Ysolde", "Cursed", ac=-1)
    crypt.act("Corvin", "Help", "Ysolde")
    crypt.rest("Ysolde", "recovery")
    assert "Short" not in crypt.effects("Ysolde")
    crypt.rest("Ysolde")
    left = [(each.name, each.rounds) for each in crypt["Ysolde"].effects]
    assert left == [("Long", 1), ("Cursed", None)]


@pytest.mark.parametrize(("exchange", "cost"), [(1, 3), (2, 5)])
def test_a_recovery_trades_at_the_house_rates(crypt, exchange, cost):
    crypt.house(fate_exchange=exchange, wound_cost=cost)
    crypt.set("Ysolde", fate_points=1, wounds=2)
    crypt.rest("Ysolde", "recovery")
    played = crypt.answer("Ysolde", "wound")
    assert (played.one(Spent).amount, played.one(Healed).amount) == (cost, 1)
    played = crypt.answer("Ysolde", "fate")
    assert (played.one(Spent).amount, played.one(Gained).amount) == (1, exchange)
    hero = crypt["Ysolde"]
    assert (hero.wounds, hero.stamina, hero.fate_points) == (1, 14 - cost + exchange, 0)


@pytest.mark.parametrize(
    ("state", "offered"),
    [
        ({"wounds": 1, "stamina": 3}, ["wound"]),
        ({"wounds": 1, "stamina": 2}, []),
        ({"wounds": 1, "stamina": 2, "fate_points": 1}, ["fate"]),
        ({"fate_points": 1}, []),
        ({"wounds": 5, "life": "stable"}, []),
    ],
)
def test_a_recovery_offers_only_what_can_be_paid_for_and_would_help(crypt, state, offered):
    crypt.set("Ysolde", **state)
    crypt.rest("Ysolde", "recovery")
    assert crypt.offered("Ysolde") == offered


@pytest.mark.parametrize(
    ("pool", "amount", "field", "after", "gained"),
    [
        ("stamina", 3, "stamina", 8, 3),
        ("stamina", "all", "stamina", 14, 9),
        ("vigor", 1, "vigor", 1, 1),
        ("vigor", 5, "vigor", 2, 2),
        ("fate", 2, "fate_points", 3, 2),
    ],
)
def test_each_pool_can_be_refilled_by_hand(ogre, pool, amount, field, after, gained):
    ogre.set("Ysolde", stamina=5, vigor=0, fate_points=1)
    assert ogre.heal("Ysolde", amount, pool).one(Gained, "Ysolde").amount == gained
    assert getattr(ogre["Ysolde"], field) == after


@pytest.mark.parametrize("pool", ["stamina", "vigor"])
def test_how_much_a_foe_regained_is_not_told(ogre, pool):
    ogre.set("Ogre", stamina=0, vigor=0)
    assert ogre.heal("Ogre", 50, pool).one(Gained, public=True).amount is None


@pytest.mark.parametrize(
    "wrong",
    [
        lambda t: t.damage("Ysolde", "1d6"),
        lambda t: t.damage("Ysolde", 0),
        lambda t: t.damage("Ysolde", 1, "2d6"),
        lambda t: t.damage("Ysolde", 1, "slahsing"),
        lambda t: t.heal("Ysolde", "all", "fate"),
        lambda t: t.heal("Ysolde", 1, "vit"),
        lambda t: t.rest("Ysolde", "nap"),
    ],
)
def test_what_king_does_not_have_is_refused(crypt, wrong):
    with crypt.refused():
        wrong(crypt)
