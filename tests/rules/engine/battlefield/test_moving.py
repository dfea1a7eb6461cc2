"""How far a turn goes in each game, and what a zone's traits do to a move."""

import pytest

from bot.rules.state.facts import Damaged
from bot.text.refusal import Forbidden
from tests.rules.engine.battlefield.staging import attackers, engage, moves, place, targets


def zones_offered(t):
    return [label.removeprefix("Move to ") for label in moves(t) if label.startswith("Move to ")]


def test_nobody_moves_before_the_fight_begins_or_out_of_turn(king):
    with king.refused():
        king.move("Ysolde", "B")
    king.begin("Corvin", "Ysolde")
    with king.refused(Forbidden):
        king.move("Ysolde", "B")


def test_a_king_turn_has_one_move_and_a_sprint_for_the_action(king):
    king.begin("Ysolde")
    assert zones_offered(king) == ["B", "C"]
    with king.refused(Forbidden):
        king.move("Ysolde", "D")
    king.move("Ysolde", "B")
    assert not king["Ysolde"].fight.used
    assert king.move("Ysolde", "C").happened("sprints")
    assert (king.zone("Ysolde"), king["Ysolde"].fight.used) == ("C", ["action"])
    with king.refused(Forbidden):
        king.move("Ysolde", "D")


def test_a_king_move_may_follow_the_action_and_is_not_saved_up(king):
    king.begin("Ysolde")
    king.act("Ysolde", "Sprint")
    king.next_round()
    king.act("Ysolde", "Dodge")
    assert zones_offered(king) == ["B"]


def test_a_gm_can_override_a_move_that_is_too_far(king):
    king.begin("Ysolde")
    king.move("Ysolde", "E", override=True)
    assert king.zone("Ysolde") == "E"


@pytest.mark.parametrize(
    ("speed", "reached"), [(0, ""), (15, "B"), (20, "BC"), (50, "BC"), (60, "BCDE")]
)
def test_each_whole_30_ft_of_speed_is_a_zone_for_each_move(king, speed, reached):
    king.set("Ysolde", speed=speed)
    king.begin("Ysolde")
    assert zones_offered(king) == list(reached)


@pytest.mark.parametrize(
    ("line", "reached"), [("+30 ft speed", "BCDE"), ("half speed", "B"), ("cannot move", "")]
)
def test_a_line_changes_speed(king, line, reached):
    king.give("Ysolde", "Pace", f"passive, {line}")
    king.begin("Ysolde")
    assert zones_offered(king) == list(reached)


def test_the_pinned_cannot_move(king):
    king.begin("Ysolde")
    king.afflict("Ysolde", "pinned")
    with king.refused():
        king.move("Ysolde", "B")


@pytest.mark.parametrize(
    ("zone", "used"), [("B", ["move"]), ("C", ["move", "move"]), ("E", ["full-round"])]
)
def test_earthblood_has_a_move_action_or_two_and_a_run_of_four(earth, zone, used):
    earth.begin("Torvald")
    assert zones_offered(earth) == list("BCDE")
    earth.move("Torvald", zone)
    assert (earth.zone("Torvald"), earth["Torvald"].fight.used) == (zone, used)


@pytest.mark.parametrize(
    ("condition", "reached"), [("fatigued", "BC"), ("exhausted", "B"), ("nauseated", "B")]
)
def test_a_condition_shortens_an_earthblood_turn(earth, condition, reached):
    earth.afflict("Torvald", condition)
    earth.begin("Torvald")
    assert zones_offered(earth) == list(reached)


def test_a_charge_is_up_to_two_moves_and_ends_in_the_attack(earth):
    place(earth, D="Ghoul")
    earth.begin("Torvald")
    with earth.refused(Forbidden):
        earth.attack("Torvald", "Ghoul", kind="charge")
    place(earth, C="Ghoul")
    assert attackers(earth.attack("Torvald", "Ghoul", kind="charge")) == ["Torvald"]
    assert (earth.zone("Torvald"), earth.engaged("Torvald")) == ("C", ["Ghoul"])
    assert not moves(earth)


def test_a_charge_needs_a_move(earth):
    engage(earth, "Torvald", "Ghoul")
    earth.begin("Torvald")
    with earth.refused(Forbidden):
        earth.attack("Torvald", "Ghoul", kind="charge")


def test_a_charge_that_is_stopped_has_cost_its_moves(earth):
    earth.zones("A, B (hazard: cannot move, 1 round), C", C="Ghoul")
    earth.begin("Torvald")
    assert not attackers(earth.attack("Torvald", "Ghoul", kind="charge"))
    assert (earth.zone("Torvald"), earth["Torvald"].fight.used) == ("B", ["move", "move"])


@pytest.mark.parametrize(("face", "zone"), [(11, "A"), (12, "B")])
def test_the_entangled_move_only_by_passing_dc_15(earth, face, zone):
    earth.afflict("Torvald", "entangled")
    earth.begin("Torvald")
    earth.dice(d20=face).move("Torvald", "B")  # STR +3.
    assert (earth.zone("Torvald"), earth["Torvald"].fight.used) == (zone, ["move"])


def test_the_entangled_never_move_unasked(earth):
    place(earth, B="Ghoul")
    earth.afflict("Torvald", "entangled")
    earth.begin("Torvald")
    assert not targets(earth, "attack")


def test_the_frightened_are_offered_flight_first(earth):
    place(earth, C="Torvald", D="Ghoul")
    earth.afflict("Torvald", "frightened")
    earth.begin("Torvald")
    assert next(iter(earth.menu().values())).label == "Flee to A"


def test_the_confused_attack_the_nearest(earth):
    place(earth, B="Ghoul")
    earth.afflict("Torvald", "confused")
    earth.dice(d10=7).begin("Torvald")
    assert targets(earth, "attack") == ["Maeve"]
    with earth.refused(Forbidden):
        earth.attack("Torvald", "Ghoul")


def test_difficult_ground_takes_two_moves_to_enter_and_one_to_leave(king):
    king.zones("A, B (difficult), C")
    king.begin("Ysolde")
    assert zones_offered(king) == ["B"]
    assert king.move("Ysolde", "B").happened("sprints")
    king.next_round()
    assert not king.move("Ysolde", "C").happened("sprints")


def test_a_narrow_zone_holds_so_many_of_each_side(king):
    king.zones("A, B (holds 1), C", B="Corvin")
    king.begin("Ysolde")
    assert zones_offered(king) == ["C"]  # A friend lets her by.
    with king.refused():
        king.move("Ysolde", "B")
    with king.refused():
        place(king, B="Ysolde")
    place(king, B="Ogre")
    assert king.zone("Ogre") == king.zone("Corvin") == "B"


def test_one_in_a_zone_that_the_other_side_fills_can_only_go_back(king):
    king.zones("A, B (holds 1), C", B="Ogre")
    king.begin("Ysolde")
    assert zones_offered(king) == ["B"]
    king.move("Ysolde", "B")
    assert zones_offered(king) == ["A"]
    king.damage("Ogre", 99)
    assert zones_offered(king) == ["A", "C"]


def test_flying_ignores_difficult_and_narrow_zones(king):
    king.zones("A, B (holds 1, difficult), C", B="Corvin, Ogre")
    king.set("Ysolde", flying=True)
    king.begin("Ysolde")
    assert zones_offered(king) == ["B", "C"]
    assert not king.move("Ysolde", "B").happened("sprints")
    assert king.zone("Ysolde") == king.zone("Corvin") == "B"


def test_one_who_gets_up_in_a_full_zone_does_not_overfill_it(king):
    king.zones("A, B (holds 1), C", B="Corvin")
    king.begin("Ysolde")
    king.damage("Corvin", 8)
    king.move("Ysolde", "B")
    king.heal("Corvin", 3)
    assert king["Corvin"].up
    assert sorted([king.zone("Ysolde"), king.zone("Corvin")]) == ["A", "B"]


def test_a_hazard_meets_whoever_enters_it_or_starts_a_turn_there(earth):
    earth.zones("A, B (hazard: 3 fire), C")
    earth.begin("Torvald")
    assert earth.move("Torvald", "B").one(Damaged, "Torvald").amount == 3
    earth.next_round()
    earth.move("Torvald", "C")
    assert earth["Torvald"].hp == 20 - 3 - 3


def test_a_way_goes_round_a_hazard_where_that_is_no_further(earth):
    earth.zones("A, B (hazard: 3 fire), D; A, C, D")
    earth.begin("Torvald")
    assert not earth.move("Torvald", "D").all(Damaged)


def test_one_whom_a_hazard_fells_stops_there_and_the_turn_passes(earth):
    earth.zones("A, B (hazard: 40 fire), C", C="Maeve", A="Ghoul")
    earth.begin("Ghoul", "Torvald")
    assert not attackers(earth.attack("Ghoul", "Maeve", kind="charge"))
    assert (earth.zone("Ghoul"), earth["Ghoul"].up, earth.acting) == ("B", False, "Torvald")


def test_a_group_moves_as_one_and_those_stay_who_do_not_fit(king):
    king.zones("A, B (holds 2), C")
    king.foe("Rat", count=3)
    king.begin("Rat")
    king.move("Rat", "B")
    assert [king.zone(f"Rat {n}") for n in (1, 2, 3)] == ["B", "B", "C"]
    assert king["Rat 3"].fight.moves == 0


def test_a_group_parts_when_it_is_sent_at_different_targets(king):
    king.foe("Rat", count=2)
    place(king, B="Rat", C="Corvin")
    king.begin("Rat")
    king.take("attack", "Ysolde, Corvin")
    assert (king.engaged("Ysolde"), king.engaged("Corvin")) == (["Rat 1"], ["Rat 2"])


def test_a_weapon_that_one_of_a_group_has_is_used_by_that_one(earth):
    earth.foe("Rat", "attack +1, damage 1d4", count=2)
    earth.weapon("Rat 1", "Knife", "damage 1d4")
    earth.weapon("Rat 1", "Sling", "damage 1d4, ranged 30/60")
    place(earth, C="Rat 1", D="Rat 2", F="Maeve")
    earth.set("Rat", speed=0)
    earth.begin("Rat")
    sling = next(each for each in earth.menu().values() if each.label == "Attack with Sling")
    assert attackers(earth.take(sling.key, "Torvald")) == ["Rat 1"]


def test_of_a_group_only_those_who_are_engaged_spend_an_action_to_disengage(king):
    king.foe("Rat", count=2)
    place(king, A="Rat")
    engage(king, "Ysolde", "Rat 1")
    king.begin("Rat")
    king.take(moves(king)["Disengage to B"].key)
    assert king.zone("Rat 1") == king.zone("Rat 2") == "B"
    assert (king["Rat 1"].fight.used, king["Rat 2"].fight.used) == (["action"], [])


def test_stabilize_goes_to_the_dying_first(king):
    place(king, C="Corvin")
    king.begin("Ysolde")
    king.damage("Corvin", 8)
    with king.refused(Forbidden):
        king.act("Ysolde", "Stabilize")
    place(king, B="Corvin")
    king.act("Ysolde", "Stabilize")
    assert (king.zone("Ysolde"), king["Ysolde"].fight.used) == ("B", ["action"])


def test_a_move_into_a_zone_may_still_end_by_engaging_one_foe(king):
    king.foe("Rat", count=2)
    king.zones("A, B, C, D", B="Rat")
    king.begin("Ysolde")
    king.move("Ysolde", "B")
    king.dice(d20=2).attack("Ysolde", "Rat 2")
    assert king.engaged("Ysolde") == ["Rat 2"]
    king.next_round()
    king.move("Ysolde", "away")
    with king.refused(Forbidden):
        king.attack("Ysolde", "Rat 1")
