"""Arriving, leaving, hiding, and drawing the zones again in mid-fight."""

from bot.actions.core.forecast_batch import SeededDice
from bot.actions.play import battlefield
from bot.rules.engine.battlefield import positions
from bot.rules.state.events import Said
from tests.rules.engine.battlefield.staging import attackers, engage, moves, place
from tests.rules.table import Table, one


def test_the_party_arrives_in_the_first_zone_and_foes_in_the_last(king):
    king.foe("Hound", role="ally")
    king.foe("Rat", round=2)
    king.begin("Ysolde")
    king.dice(d1000=[1, 2, 3]).finish_round()
    assert [king.zone(each) for each in ("Ysolde", "Hound", "Ogre", "Rat")] == list("AAFF")


def test_those_who_do_not_fit_arrive_in_the_nearest_zone_with_room(king):
    king.zones("A, B, C (holds 2)")
    king.foe("Rat", count=2)
    assert [king.zone(each) for each in ("Ogre", "Rat 1", "Rat 2")] == list("CCB")


def test_nobody_is_crowded_into_a_hazard_or_past_the_gap(king):
    king.zones("A, B (holds 1), C (hazard: 1 wound), D", B="Ogre")
    king.foe("Rat")
    king.do(lambda scene: positions.arrive(scene, one(scene, "Rat"), "B"))
    assert king.zone("Rat") == "D"


def test_placing_costs_nothing_and_sets_nothing_off(king):
    king.zones("A, B (hazard: 1 wound), C")
    engage(king, "Ysolde", "Ogre")
    king.begin("Ysolde")
    before = king["Ysolde"]
    assert not attackers(king.run(battlefield.place, "Ysolde", "B"))
    assert (king.zone("Ysolde"), king.engaged("Ogre"), king["Ysolde"]) == ("B", [], before)


def test_one_who_leaves_the_fight_leaves_the_battlefield(king):
    engage(king, "Ysolde", "Ogre")
    king.remove("Ogre")
    field = king.fight.battlefield
    assert (len(field.places), field.engaged) == (2, {})


def test_redrawing_keeps_whoever_it_can_and_says_where_the_rest_stand(king):
    place(king, C="Corvin", B="Ysolde")
    engage(king, "Ysolde", "Ogre")
    king.begin()
    played = king.zones("Gate, b, Keep")
    assert [king.zone(each) for each in ("Ysolde", "Ogre", "Corvin")] == ["b", "b", "Gate"]
    assert king.engaged("Ysolde") == ["Ogre"]
    (told,) = played.all(Said)
    assert told.words == [king["Corvin"].id, " is in Gate."]


def test_a_zone_that_is_redrawn_narrower_keeps_those_who_are_engaged(king):
    place(king, B="Ysolde, Corvin")
    engage(king, "Corvin", "Ogre")
    king.begin()
    king.zones("A, B (holds 1), C")
    assert (king.zone("Ysolde"), king.engaged("Corvin")) == ("A", ["Ogre"])


def test_redrawing_opens_no_way_past_those_who_hold_a_gap(king):
    king.zones("A, B (holds 1), C", B="Ogre")
    king.begin("Ysolde")
    king.move("Ysolde", "B")
    king.zones("A, B (holds 1), C, D")
    assert "Move to C" not in moves(king)
    king.zones("Z, B (holds 1), C")  # The way that she came is gone, and she is not stranded.
    assert "Move to Z" in moves(king)


def test_a_hidden_foe_changes_no_menu(king):
    def menu():
        return [(e.label, e.hint, e.placed) for e in king.menu().values()]

    king.zones("A, B (holds 1), C")
    king.begin("Corvin")
    without = menu()
    king.foe("Lurker", hidden=True)
    place(king, B="Lurker")
    assert menu() == without
    assert not king.move("Corvin", "C").happened("way_barred")


def test_a_foe_that_appears_in_a_full_zone_is_the_one_to_make_room(king):
    king.zones("A, B (holds 1), C")
    king.foe("Lurker", hidden=True)
    place(king, B="Lurker")
    place(king, B="Ogre")
    engage(king, "Ogre", "Ysolde")
    king.begin("Ysolde")
    king.do(lambda scene: setattr(one(scene, "Lurker (hidden)"), "hidden", False))
    assert (king.zone("Lurker (hidden)"), king.engaged("Ogre")) == ("C", ["Ysolde"])


def test_a_hundred_combatants_on_twelve_zones_stay_within_the_bound_on_work():
    t = Table("earthblood", SeededDice(1))
    for number in range(20):
        t.hero(f"Hero {number}", "hp 200")
    t.foe("Rat", "hp 200, attack +1, damage 1d2", count=80)
    t.zones("A, B (hazard: 1 fire), C; B, D (holds 9), E, F, G, H, I, J, K, L", B="Rat")

    def never_ask(scene):
        for hero in scene.heroes:
            hero.orders = hero.orders.model_copy(update={"react": "always"})

    t.do(never_ask)
    t.begin("Rat")
    assert len(attackers(t.take("attack", [f"Hero {n}" for n in range(20)]))) >= 80
    t.next_round()
    assert len(attackers(t.take(moves(t)["Move to C"].key))) >= 20
    assert len(positions.in_zone(t.scene, "C")) == 80
