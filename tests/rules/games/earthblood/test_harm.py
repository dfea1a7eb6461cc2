import pytest

from bot.rules.engine.fight import aftermath
from bot.rules.state.facts import Damaged, Died, Fell, Healed, Stabilized, Tallied, Woke


def state(who):
    return who.life, who.hp


def test_nonlethal_staggers_at_current_hp_and_knocks_out_at_the_maximum(ford):
    ford.damage("Torvald", 5)
    ford.damage("Torvald", 14, "nonlethal")
    assert not ford["Torvald"].staggered
    ford.damage("Torvald", 1, "nonlethal")
    assert ford["Torvald"].staggered
    assert not ford.damage("Torvald", 4, "nonlethal").all(Fell)
    assert ford.damage("Torvald", 1, "nonlethal").one(Fell).life == "unconscious"
    assert ford.heal("Torvald", 3).all(Woke)
    assert (ford["Torvald"].hp, ford["Torvald"].nonlethal) == (18, 17)


def test_healing_that_eases_only_nonlethal_damage_says_how_much(ford):
    ford.damage("Torvald", 4, "nonlethal")
    assert ford.heal("Torvald", 9).one(Healed).amount == 4


def test_vital_damage_spills_from_the_pool_to_hp(ford):
    ford.damage("Torvald", 13, "vital")
    assert (ford["Torvald"].vit_spent, ford["Torvald"].hp) == (10, 17)


def test_the_dying_save_first_and_new_damage_restarts_the_loss(ghoul):
    assert ghoul.damage("Torvald", 20).one(Fell).life == "dying"
    ghoul.dice(d20=[7, 8]).begin("Torvald", "Maeve")  # Fortitude +2, against DC 10.
    assert (state(ghoul["Torvald"]), ghoul.acting) == (("dying", -1), "Maeve")
    assert ghoul.next_round().all(Stabilized)
    ghoul.dice().next_round()
    assert state(ghoul["Torvald"]) == ("stable", -1)
    ghoul.damage("Torvald", 1)
    assert state(ghoul["Torvald"]) == ("dying", -2)
    ghoul.heal("Torvald", 3)
    assert state(ghoul["Torvald"]) == ("up", 1)


def test_a_hit_that_takes_nothing_leaves_the_stable_stable(ford):
    ford.hero("Pell", "hp 5, immune fire")
    ford.damage("Pell", 6)
    ford.gm_set("Pell", "stable", "yes")
    ford.damage("Pell", 9, "fire")
    assert state(ford["Pell"]) == ("stable", -1)


@pytest.mark.parametrize(("rule", "floor"), [("minus_con", -14), ("minus_10", -10)])
def test_death(ford, rule, floor):
    ford.house(death_at=rule)
    ford.damage("Torvald", 20 - floor - 1)
    assert ford["Torvald"].life == "dying"
    assert ford.do(lambda scene: aftermath.pass_time(scene, 600)).all(Died)
    for pool in ("hp", "vit", "nonlethal", "temporary"):
        assert not ford.heal("Torvald", 50, pool).all(Healed)
    assert (state(ford["Torvald"]), ford["Torvald"].temporary_hp) == (("dead", floor), 0)


def test_a_foe_is_defeated_at_zero(ghoul):
    assert not ghoul.damage("Ghoul", 29).all(Fell)
    assert ghoul.damage("Ghoul", 1).one(Fell).life == "defeated"


def test_a_recap_counts_hp_lost_and_no_overkill_vital_or_nonlethal_damage(ghoul):
    ghoul.set("Ghoul", hp_lost=27)
    ghoul.begin("Torvald")
    ghoul.damage("Torvald", 12, "vital")
    ghoul.damage("Torvald", 5, "nonlethal")
    ghoul.dice(d20=15, d8=8).attack("Torvald", "Ghoul")
    tally = ghoul.end_fight().one(Tallied, "Torvald")
    assert (tally.dealt, tally.taken) == (3, 2)


def test_temporary_hp_go_first_do_not_add_up_and_are_not_healed(ford):
    ford.heal("Torvald", 6, "temporary")
    ford.heal("Torvald", 4, "temp")
    assert ford["Torvald"].temporary_hp == 6
    ford.damage("Torvald", 3, "nonlethal")
    fact = ford.damage("Torvald", 8).one(Damaged)
    assert (list(fact.absorbed.values()), fact.lost) == ([6], 2)
    ford.heal("Torvald", 10)
    assert (ford["Torvald"].hp, ford["Torvald"].temporary_hp) == (20, 0)


def test_the_table_is_not_told_what_a_foes_temporary_hp_took(ghoul):
    ghoul.set("Ghoul", temporary_hp=3)
    fact = ghoul.damage("Ghoul", 8).one(Damaged, public=True)
    assert (fact.absorbed, fact.gauges, ghoul["Ghoul"].hp) == ({}, [], 25)


@pytest.mark.parametrize(
    ("stats", "kind", "regained"),
    [
        ("regeneration 5 (acid or fire)", "cold", [5, 5, 2]),
        ("regeneration 5 (acid or fire)", "fire", [0, 5, 5]),
        ("regeneration 5 (silver)", "silver", [0, 5, 5]),
        ("regeneration 5", "fire", [5, 5, 2]),
        ("fast healing 3", "fire", [3, 3, 3]),
    ],
)
def test_regeneration_and_fast_healing_come_as_its_turn_starts(ford, stats, kind, regained):
    ford.foe("Troll", f"hp 60, {stats}")
    ford.begin("Torvald", "Troll")
    ford.damage("Troll", 12, kind)
    for amount in regained:
        had = ford["Troll"].hp
        ford.end_turn()
        assert ford["Troll"].hp - had == amount
        ford.next_round()


def test_fire_that_is_resisted_does_not_stop_regeneration(ford):
    ford.foe("Troll", "hp 60, regeneration 5 (fire), resist fire 10", hp_lost=20)
    ford.damage("Troll", 10, "fire")
    ford.begin("Troll")
    assert ford["Troll"].hp == 45


def test_a_defeated_foe_does_not_regenerate_but_a_dying_hero_does(ford):
    ford.foe("Troll", "hp 10, regeneration 5")
    ford.foe("Rat")
    ford.set("Torvald", fast_healing=2)
    ford.damage("Troll, Torvald", 23)
    ford.begin("Troll", "Torvald", "Maeve")
    assert [state(ford["Troll"])[0], state(ford["Torvald"])] == ["defeated", ("stable", -1)]


@pytest.mark.parametrize("condition", ["Dying", "Vitally Drained"])
def test_a_condition_that_follows_from_a_resource_takes_no_rounds(ford, condition):
    with ford.refused():
        ford.afflict("Torvald", condition, 2)


def test_one_who_is_stable_is_dying_again_when_felled_and_gains_no_hp(ford):
    ford.damage("Torvald", 23)
    ford.gm_set("Torvald", "stable", "yes")
    ford.afflict("Torvald", "Dying")
    assert (ford["Torvald"].life, ford["Torvald"].hp) == ("dying", -3)


def test_a_foes_healing_is_told_as_it_was_given(ghoul):
    ghoul.damage("Ghoul", 2)
    assert ghoul.heal("Ghoul", 9).one(Healed, public=True).amount == 9
    assert ghoul.heal("Ghoul", "all").one(Healed, public=True).amount is None


@pytest.mark.parametrize(
    ("amount", "kind", "hp"), [(50, "", 1), (21, "", 1), (20, "nonlethal", 20)]
)
def test_the_revived_stand_with_at_least_one_hp_and_no_bruises(ford, amount, kind, hp):
    ford.damage("Torvald", amount, kind)
    woke = ford.revive("Torvald").one(Woke)
    hero = ford["Torvald"]
    assert (hero.life, hero.hp, hero.nonlethal) == ("up", hp, 0)
    assert (woke.revived, woke.gauges) == (True, [("HP", hp, 20)])
    with ford.refused():
        ford.revive("Torvald")


def test_the_hp_that_the_dying_lose_is_told_as_one(ford):
    ford.damage("Torvald", 21)
    assert (ford.wait(6).one(Damaged).amount, ford["Torvald"].hp) == (1, -2)
