import pytest

from bot.actions.play import abilities
from bot.rules.engine.lasting import uses
from bot.rules.state.events import Rolled
from bot.rules.state.options import UseOptions
from bot.text.refusal import Forbidden


def turns(table, count):
    names = []
    for _ in range(count):
        names.append(table.acting)
        table.end_turn()
    return names


@pytest.mark.parametrize("named", [True, False])
def test_delay_takes_a_later_count_and_keeps_it(ghoul, named):
    ghoul.begin("Torvald", "Maeve", "Ghoul")
    ghoul.act("Torvald", "Delay", "Maeve" if named else "")
    if not named:
        ghoul.act("Torvald", "Act Now")
    assert turns(ghoul, 6) == ["Maeve", "Torvald", "Ghoul"] * 2


def test_acting_now_comes_before_whoever_followed_that_turn_before(ghoul):
    ghoul.begin("Torvald", "Maeve", "Ghoul")
    ghoul.act("Torvald", "Delay", "Ghoul")
    ghoul.act("Maeve", "Delay")
    ghoul.act("Maeve", "Act Now")
    assert ghoul.order == ["Ghoul", "Maeve", "Torvald"]


def test_a_group_delays_as_one_even_when_last(ford):
    ford.foe("Rat", count=3)
    ford.begin("Torvald", "Maeve", "Rat")
    turns(ford, 2)
    ford.take("delay")
    assert (ford.fight.round, ford.acting) == (2, "Torvald")


def test_one_who_has_begun_to_act_cannot_delay(ghoul):
    ghoul.begin("Torvald")
    ghoul.act("Torvald", "Move")
    with ghoul.refused(Forbidden):
        ghoul.act("Torvald", "Delay")


@pytest.mark.parametrize(("face", "life"), [(13, "stable"), (12, "dying")])
def test_a_dc_15_heal_check_stabilises(ford, face, life):
    ford.afflict("Torvald", "Dying")
    ford.dice(d20=face).act("Maeve", "Stabilize")
    assert ford["Torvald"].life == life


def test_wounds_are_treated_once_between_rests_and_it_takes_an_hour(ford):
    ford.damage("Torvald", 15)
    ford.afflict("Torvald", "Shaken", 600)
    ford.dice(d20=13, d4=3).act("Maeve", "Treat Wounds", "Torvald")
    assert (ford["Torvald"].hp, ford.effects("Torvald")) == (8, [])
    with ford.refused(Forbidden):
        ford.act("Maeve", "Treat Wounds", "Torvald")
    ford.rest("Torvald")
    ford.dice(d20=12).act("Maeve", "Treat Wounds", "Torvald")
    assert (ford["Torvald"].hp, ford["Torvald"].treated) == (12, True)


@pytest.mark.parametrize("damage", [0, 40])
def test_neither_the_unhurt_nor_the_dead_are_treated_even_by_the_gms_leave(ford, damage):
    ford.damage("Torvald", damage)
    with ford.refused():
        ford.act("Maeve", "Treat Wounds", "Torvald", by="override")


def test_the_dying_are_stabilised_before_they_are_treated(ford):
    ford.damage("Torvald", 21)
    with ford.refused(Forbidden):
        ford.act("Maeve", "Treat Wounds", "Torvald")


@pytest.mark.parametrize(("points", "saves"), [(6, []), (7, [False])])
def test_significant_corruption_asks_a_dc_15_will_save_of_other_magic(ford, points, saves):
    ford.set("Maeve", corruption=points)
    played = ford.dice(d20=12).act("Maeve", "Other Magic")
    assert [each.passed for each in played.all(Rolled)] == saves


@pytest.mark.parametrize(
    ("name", "targets"), [("Move", "Maeve"), ("Stabilize", ""), ("Act Now", "")]
)
def test_an_action_that_would_do_nothing_with_what_it_was_given_is_refused(ghoul, name, targets):
    ghoul.begin("Torvald")
    with ghoul.refused():
        ghoul.act("Torvald", name, targets)


def test_the_table_does_not_see_a_foes_save_bonus_against_corruption(ghoul):
    ghoul.set("Ghoul", corruption=7, will=5)
    assert ghoul.act("Ghoul", "Other Magic").one(Rolled, public=True).masked


@pytest.mark.parametrize(("timing", "dc"), [("spell", 15), ("standard", None)])
def test_the_odds_of_a_spell_alone_include_the_save_against_corruption(ford, timing, dc):
    ford.set("Maeve", corruption=7)
    ford.run(abilities.add, "Glow", f"{timing}, self, +1 ac, 1 round", "Maeve")
    scene, maeve = ford.scene, ford["Maeve"]
    test = scene.game.abilities.plan(scene, maeve, uses.named(scene, maeve, "Glow"), UseOptions())
    assert (test and test.target) == dc
