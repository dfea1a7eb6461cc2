"""Tests of a target or of a user, and those that only the table can judge."""

import pytest

from bot.actions.play import health
from bot.rules.state.events import PoolRolled, Rolled
from tests.rules.abilities.conftest import ac, burns, hit, miss, react
from tests.rules.table import terms


@pytest.fixture
def t(either):
    either.begin("Ana", "Ben", "Ogre", "Imp")
    return either


class TestASneakAttack:
    @pytest.fixture(autouse=True)
    def _sneak(self, t):
        t.give("Ben", "Sneak", "on hit, if target is flat-footed or flanked, 3 fire damage")

    def test_needs_another_to_have_attacked_that_target(self, t):
        miss(t, "Ana", "Ogre")
        t.end_turn()
        assert burns(hit(t, "Ben", "Ogre")) == {"Ogre": 3}
        assert [burns(hit(t, "Ben", "Imp")) for _ in range(2)] == [{}, {}]

    def test_needs_that_other_to_stand(self, t):
        miss(t, "Ana", "Ogre")
        t.damage("Ana", 42)
        assert burns(hit(t, "Ben", "Ogre")) == {}

    def test_works_on_the_helpless(self, t):
        t.run(health.add_condition, "Ogre", "Held", 2, "cannot act")
        assert burns(hit(t, "Ben", "Ogre")) == {"Ogre": 3}


def test_on_hit_with_advantage(t):
    t.give("Ana", "Edge", "on hit with advantage, 1 fire damage")
    assert burns(hit(t, "Ana", "Ogre")) == {}
    assert burns(hit(t, "Ana", "Ogre", edge="advantage")) == {"Ogre": 1}


def test_to_be_hurt_is_to_have_lost_half(ghoul):
    ghoul.give("Torvald", "Fury", "passive, if hurt, +1 ac")
    ghoul.damage("Torvald", 9)
    assert ac(ghoul, "Torvald") == 18
    ghoul.damage("Torvald", 1)
    assert ac(ghoul, "Torvald") == 19


@pytest.mark.parametrize(("wounds", "result"), [(2, "hit"), (3, "crit")])
def test_a_wider_crit_while_hurt(ogre, wounds, result):
    ogre.give("Ysolde", "Fury", "passive, if hurt, +1 crit")
    ogre.begin("Ysolde")
    ogre.set("Ysolde", wounds=wounds)
    assert ogre.dice(d20=19).attack("Ysolde", "Ogre").one(Rolled).result == result


@pytest.mark.parametrize(
    "give",
    [
        lambda t, line: t.give("Ana", "Bane", f"passive, {line}"),
        lambda t, line: t.carry("Ana", "Bane", does=f"worn, {line}"),
        lambda t, line: t.run(health.add_condition, "Ana", "Bane", None, line),
    ],
)
def test_a_bonus_against_a_kind(t, give):
    give(t, "+2 attack vs undead")
    t.set("Ogre", kind="undead")
    assert terms(hit(t, "Ana", "Ogre").all(Rolled)[0])["Bane"] == 2
    assert "Bane" not in terms(hit(t, "Ana", "Imp").all(Rolled)[0])


def test_a_bonus_against_whoever_bears_a_mark(t):
    t.give("Ana", "Hunter", "+2 attack vs Quarry")
    t.run(health.add_condition, "Ogre", "Quarry", None, None)
    assert terms(hit(t, "Ana", "Ogre").all(Rolled)[0]).get("Hunter") == 2
    assert "Hunter" not in terms(hit(t, "Ana", "Imp").all(Rolled)[0])


@pytest.mark.parametrize(("name", "bonus"), [("Venom", 2), ("Curse", None)])
def test_a_bonus_to_saves_against_poison(ghoul, name, bonus):
    ghoul.give("Maeve", "Hardy", "passive, +2 saves vs poison")
    ghoul.give("Ghoul", name, "1 foe, fortitude negates, sickened, save ends")
    ghoul.begin("Ghoul", "Maeve")
    assert terms(ghoul.use("Ghoul", name, "Maeve").one(Rolled)).get("Hardy") == bonus
    ghoul.end_turn()
    assert terms(ghoul.end_turn().one(Rolled)).get("Hardy") == bonus


def test_the_table_may_judge_that_a_pool_grows(crypt):
    crypt.give("Ysolde", "Light Step", "passive, +1 cunning checks when sneaking")
    assert len(crypt.dice(d6=[6, 2]).check("Ysolde", "cunning").one(PoolRolled).faces) == 2
    assert react(crypt.dice(d6=6), "Ysolde").one(PoolRolled).passed


@pytest.mark.parametrize(("natural", "offered"), [(10, False), (11, True), (13, False)])
def test_the_table_is_asked_only_where_the_bonus_could_matter(ford, natural, offered):
    ford.give("Torvald", "Light Step", "passive, +2 dex checks when sneaking")
    ford.dice(d20=natural).check("Torvald", "dex", difficulty="15")
    assert bool(ford.offered("Torvald")) == offered
    assert not offered or react(ford, "Torvald").one(Rolled).passed


def test_a_bonus_against_whoever_has_a_mark(t):
    t.give("Ana", "Hunter", "passive, if target has Quarry, +2 attack, +1 crit")
    t.effect("Ogre", "Quarry")
    found = [terms(hit(t, "Ana", e).all(Rolled)[0]).get("Hunter") for e in ("Ogre", "Imp")]
    assert found == [2, None]
