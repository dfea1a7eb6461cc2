"""Engaging, leaving, opportunity attacks, Step and Reach."""

import pytest

from bot.rules.engine.battlefield import positions
from bot.rules.engine.resolution import using
from bot.rules.state.facts import Damaged
from bot.rules.state.orders import Orders
from bot.text.refusal import Forbidden
from tests.rules.engine.battlefield.staging import attackers, engage, moves, place, price, targets
from tests.rules.table import one


def test_an_attack_takes_the_move_that_engages_and_engagement_is_mutual(king):
    place(king, B="Ogre")
    king.begin("Ysolde")
    assert attackers(king.take("attack", "Ogre")) == ["Ysolde"]
    assert king.zone("Ysolde") == "B"
    assert (king.engaged("Ysolde"), king.engaged("Ogre")) == (["Ogre"], ["Ysolde"])
    assert not moves(king)


def test_a_foe_beyond_one_move_is_not_offered_and_costs_no_action(king):
    place(king, C="Ogre")
    king.begin("Ysolde")
    assert not targets(king, "attack")
    with king.refused(Forbidden) as raised:
        king.attack("Ysolde", "Ogre")
    assert "2 zones away" in str(raised.value)
    assert attackers(king.attack("Ysolde", "Ogre", by="override")) == ["Ysolde"]


def test_to_engage_in_ones_own_zone_takes_a_move(king):
    place(king, A="Ogre")
    king.begin("Ysolde")
    king.dice(d20=2).attack("Ysolde", "Ogre")
    assert king.engaged("Ysolde") == ["Ogre"]
    with king.refused(Forbidden):
        king.move("Ysolde", "B")


def test_a_full_attack_needs_its_target_engaged_already(earth):
    place(earth, A="Ghoul")
    earth.begin("Torvald")
    with earth.refused(Forbidden):
        earth.attack("Torvald", "Ghoul", kind="full")


def test_engagement_ends_with_a_fall_and_does_not_come_back(king):
    engage(king, "Ysolde", "Ogre")
    king.begin("Ogre")
    king.damage("Ysolde", 8)
    king.heal("Ysolde", 3)
    assert king["Ysolde"].up
    assert not king.engaged("Ogre")


def test_one_who_changes_sides_is_engaged_no_more(king):
    engage(king, "Ysolde", "Ogre")
    king.set("Ogre", role="ally")
    assert not king.engaged("Ysolde")


@pytest.mark.parametrize("to", ["B", "away"])
def test_leaving_draws_an_attack_from_each_foe_that_is_engaged(king, to):
    king.foe("Rat", count=2)
    place(king, A="Rat")
    engage(king, "Ysolde", "Ogre, Rat 1")
    king.begin("Ysolde")
    assert attackers(king.move("Ysolde", to)) == ["Ogre", "Rat 1"]
    assert not king.engaged("Ysolde")


def test_the_table_is_told_when_a_move_waits_for_the_gm(king):
    engage(king, "Ysolde", "Ogre")
    king.set("Ogre", orders=Orders(react="ask"))
    king.begin("Ysolde")
    (told,) = king.move("Ysolde", "B").happened("move_awaits_gm")
    assert (told.audience, king.offered("Ogre")) == ("table", ["attack", "pass"])


def test_a_foe_has_one_opportunity_attack_a_round(king):
    engage(king, "Ogre", "Ysolde, Corvin")
    king.begin("Ysolde", "Corvin")
    king.move("Ysolde", "E")
    king.end_turn()
    assert not attackers(king.move("Corvin", "E"))


@pytest.mark.parametrize(("condition", "made"), [("stunned", 0), ("nauseated", 0), ("dazed", 1)])
def test_only_a_foe_that_can_react_makes_one(earth, condition, made):
    engage(earth, "Torvald", "Ghoul")
    earth.begin("Torvald")
    earth.afflict("Ghoul", condition)
    assert len(attackers(earth.move("Torvald", "B"))) == made
    assert earth.zone("Torvald") == "B"


def test_one_who_falls_to_it_stays_where_they_were(earth):
    engage(earth, "Maeve", "Ghoul")
    earth.set("Maeve", hp=1)
    earth.begin("Maeve")
    earth.dice(d20=15).move("Maeve", "B")
    assert (earth["Maeve"].life, earth.zone("Maeve")) == ("dying", "A")


def test_one_who_falls_to_it_and_takes_a_second_form_stays_too(earth):
    earth.do(lambda s: s.bestiary.save("Demon", earth.game.creature(name="Demon", role="foe")))
    earth.set("Ghoul", becomes="Demon", hp=1)
    engage(earth, "Torvald", "Ghoul")
    earth.begin("Ghoul")
    earth.move("Ghoul", "B")
    earth.dice(d20=15).answer("Torvald", "attack")
    assert earth.zone("Demon") == "A"


def test_not_even_an_override_walks_the_fallen(earth):
    earth.begin("Ghoul")
    earth.damage("Maeve", 12)
    with earth.refused():
        earth.move("Maeve", "B", override=True)


@pytest.fixture
def leaving(earth):
    """The Ghoul is leaving Torvald in A to attack Maeve in B, and Torvald has been asked."""
    engage(earth, "Torvald", "Ghoul")
    place(earth, B="Maeve")
    earth.begin("Ghoul", "Torvald")
    assert price(earth, "attack", "Maeve") == ["provokes Torvald"]
    assert not attackers(earth.take("attack", "Maeve"))
    return earth


def test_a_hero_is_asked_before_the_move(leaving):
    assert (leaving.offered("Torvald"), leaving.zone("Ghoul")) == (["attack", "pass"], "A")
    assert attackers(leaving.answer("Torvald", "attack")) == ["Torvald", "Ghoul"]
    assert (leaving.zone("Ghoul"), leaving["Torvald"].fight.reacted) == ("B", True)


def test_a_hero_who_passes_keeps_the_reaction(leaving):
    assert attackers(leaving.answer("Torvald", "pass")) == ["Ghoul"]
    assert not leaving["Torvald"].fight.reacted


def test_it_is_made_if_the_question_lapses(leaving):
    assert attackers(leaving.end_turn()) == ["Torvald", "Ghoul"]


def test_one_who_types_the_attack_in_place_of_answering_makes_it_once(leaving):
    played = leaving.attack("Torvald", "Ghoul", kind="opportunity", by="gm")
    assert attackers(played) == ["Torvald", "Ghoul"]


def test_the_mover_cannot_set_out_again_while_it_waits(leaving):
    with leaving.refused():
        leaving.move("Ghoul", "B")
    with leaving.refused():
        leaving.attack("Ghoul", "Torvald", by="gm")


def test_a_target_who_drops_meanwhile_costs_no_action(leaving):
    leaving.damage("Maeve", 12)
    assert not attackers(leaving.answer("Torvald", "pass"))
    assert leaving["Ghoul"].fight.used == ["move"]


def test_a_target_who_is_put_out_of_reach_meanwhile_is_not_attacked(leaving):
    place(leaving, F="Maeve")
    assert not attackers(leaving.answer("Torvald", "pass"))
    assert leaving["Ghoul"].fight.used == ["move"]


def test_a_mover_whom_the_gm_puts_elsewhere_meanwhile_stays_there(leaving):
    place(leaving, C="Ghoul")
    assert (leaving.zone("Ghoul"), leaving.offered("Torvald")) == ("C", [])


def test_the_attack_goes_on_if_the_battlefield_is_taken_away_meanwhile(leaving):
    assert attackers(leaving.zones("none")) == ["Ghoul"]


def test_a_mover_who_is_removed_meanwhile_leaves_nothing_waiting(leaving):
    leaving.remove("Ghoul")
    assert (leaving.offered("Torvald"), leaving.fight.paused) == ([], [])


def test_to_engage_another_foe_of_the_same_melee_leaves_nobody(king):
    king.foe("Rat")
    engage(king, "Corvin", "Ogre, Rat")
    engage(king, "Ysolde", "Ogre")
    king.begin("Ysolde")
    assert attackers(king.take("attack", "Rat")) == ["Ysolde"]
    assert king.engaged("Ysolde") == ["Ogre", "Rat"]


def test_to_engage_a_foe_who_stands_apart_leaves_the_rest(king):
    king.foe("Rat")
    place(king, A="Rat")
    engage(king, "Ysolde", "Ogre")
    king.begin("Ysolde")
    assert attackers(king.take("attack", "Rat")) == ["Ogre", "Ysolde"]
    assert king.engaged("Ysolde") == ["Rat"]


def test_disengage_draws_no_attack_and_takes_the_action(king):
    engage(king, "Ysolde", "Ogre")
    king.begin("Ysolde")
    assert not attackers(king.take(moves(king)["Disengage to B"].key))
    assert (king.zone("Ysolde"), king["Ysolde"].fight.used) == ("B", ["action"])


def test_withdraw_is_two_moves_that_draw_no_attack(earth):
    engage(earth, "Torvald", "Ghoul")
    earth.begin("Torvald")
    assert "Withdraw to D" not in moves(earth)
    assert not attackers(earth.take(moves(earth)["Withdraw to C"].key))
    assert (earth.zone("Torvald"), earth["Torvald"].fight.used) == ("C", ["full-round"])


def test_step_ends_engagement_with_every_foe_that_lacks_reach(king):
    king.foe("Pikeman")
    king.weapon("Pikeman", "Pike", "reach")
    engage(king, "Corvin", "Ogre, Pikeman")
    king.begin_with({"Corvin": "Step"}, "Corvin")
    assert king.engaged("Corvin") == ["Pikeman"]
    assert not king["Ogre"].fight.reacted


def test_reach_strikes_past_an_ally_without_being_engaged(king):
    king.weapon("Ysolde", "Pike", "reach")
    engage(king, "Corvin", "Ogre")
    king.begin("Ysolde")
    assert attackers(king.take("attack", "Ogre")) == ["Ysolde"]
    assert (king.engaged("Ysolde"), king["Ysolde"].fight.moves) == ([], 0)


def test_reach_with_no_ally_in_front_engages_as_any_weapon_does(king):
    king.weapon("Ysolde", "Pike", "reach")
    place(king, A="Ogre")
    king.begin("Ysolde")
    king.take("attack", "Ogre")
    assert king.engaged("Ysolde") == ["Ogre"]


def test_a_reaction_minds_distance_while_picks_are_being_made(king):
    king.give("Ysolde", "Riposte", "reaction, 1 foe, attack")
    king.open("Ysolde")
    scene = king.scene
    assert scene.fight.declaring
    assert not using.reaction_options(scene, one(scene, "Ysolde"))


def test_flanked_is_engaged_by_two_and_does_nothing_by_itself(earth):
    earth.foe("Rat")
    engage(earth, "Maeve", "Ghoul")
    earth.begin("Ghoul")
    assert not positions.is_flanked(earth.scene, earth["Maeve"])
    engage(earth, "Maeve", "Rat")
    assert positions.is_flanked(earth.scene, earth["Maeve"])
    assert not earth.dice(d20=5).attack("Ghoul", "Maeve").all(Damaged)  # 9 against AC 10.


def test_a_hidden_foe_that_strikes_in_melee_is_then_engaged(king):
    king.foe("Lurker", hidden=True)
    place(king, B="Lurker")
    king.begin("Lurker", "Ysolde")
    king.attack("Lurker (hidden)", "Corvin", by="gm")
    assert (king.zone("Lurker"), king.engaged("Corvin")) == ("A", ["Lurker"])
