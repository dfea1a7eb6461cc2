import pytest

from bot.rules.engine.fight import roster
from bot.rules.state.events import Rolled
from tests.rules.table import one


def targets(table, key="attack"):
    return [each.name for each in table.menu()[key].targets]


@pytest.mark.parametrize(
    ("face", "acting", "hp"),
    [(1, "Maeve", 13), (2, "Maeve", 20), (6, "Maeve", 20), (7, "Torvald", 20), (10, "Torvald", 20)],
)
def test_the_confused_roll_on_their_own_turn(ghoul, face, acting, hp):
    ghoul.afflict("Torvald", "Confused")
    ghoul.dice(d10=face, d8=4).begin("Torvald", "Maeve")
    assert (ghoul.acting, ghoul["Torvald"].hp) == (acting, hp)


def test_the_nearest_to_a_confused_hero_may_be_a_friend(ghoul):
    ghoul.begin("Torvald")
    assert targets(ghoul) == ["Ghoul"]
    ghoul.afflict("Torvald", "Confused")
    ghoul.dice(d10=7).next_round()
    assert targets(ghoul) == ["Ghoul", "Maeve"]


def test_a_menu_offers_what_the_actions_left_allow(ghoul):
    ghoul.set("Torvald", bab=6)
    ghoul.begin("Torvald")
    assert {"attack", "full", "delay"} <= set(ghoul.menu())
    ghoul.act("Torvald", "Move")
    assert {"attack", "full", "delay"} & set(ghoul.menu()) == {"attack"}
    ghoul.take("attack", "Ghoul")
    assert "attack" not in ghoul.menu()


def test_stabilize_is_offered_once_a_friend_is_dying(ghoul):
    ghoul.begin("Torvald")
    assert "stabilize" not in ghoul.menu()
    ghoul.damage("Maeve", 12)
    assert targets(ghoul, "stabilize") == ["Maeve"]


@pytest.mark.parametrize(
    ("key", "totals"), [("attack", [11]), ("full", [11, 11, 6]), ("routine2", [5])]
)
def test_each_printed_routine_is_on_the_menu(ford, key, totals):
    ford.foe("Troll", "attacks 2 claws +9 (1d6+6) and bite +4 (1d6+3) or rock +3 ranged (2d6)")
    ford.begin("Troll")
    assert [each.total for each in ford.take(key, "Torvald").all(Rolled)] == totals


def test_one_nauseated_member_does_not_stop_a_groups_attack(ford):
    ford.foe("Rat", count=3)
    ford.afflict("Rat 1", "Nauseated")
    ford.begin("Rat")
    assert ford.take("attack", "Torvald").who(Rolled) == ["Rat 2", "Rat 3"]


@pytest.mark.parametrize(("condition", "offered"), [("Shaken", True), ("Fatigued", False)])
def test_a_charge_is_on_the_menu_of_all_but_the_tired(ghoul, condition, offered):
    ghoul.afflict("Torvald", condition)
    ghoul.begin("Torvald")
    assert ("charge" in ghoul.menu()) is offered


def test_a_group_is_offered_only_the_attacks_that_all_of_it_can_make(ford):
    ford.foe("Wolf", "hp 9, bab 6", count=2)
    ford.begin("Wolf")
    assert {"charge", "full"} <= set(ford.menu())
    ford.afflict("Wolf 2", "Fatigued")
    assert {"charge", "full"} & set(ford.menu()) == {"full"}
    ford.damage("Wolf 2", 4)
    ford.damage("Wolf 2", 5, "nonlethal")
    assert "full" not in ford.menu()


def test_nor_a_full_round_once_one_of_it_has_moved(ford):
    ford.foe("Wolf", "bab 6", count=2)
    ford.begin("Wolf")
    ford.act("Wolf 2", "Move")
    assert not {"charge", "full"} & set(ford.menu())


def test_one_who_appears_during_a_late_turn_is_not_offered_delay(ford):
    ford.foe("Lurker", hidden=True)
    ford.begin("Lurker (hidden)")
    ford.do(lambda scene: roster.unhide(scene, scene.combatants))
    scene = ford.scene
    offered = scene.game.turns.options(scene, [one(scene, "Lurker")])
    assert "Delay" not in [each.label for each in offered]
    assert "Delay" in [each.label for each in ford.menu().values()]
