import pytest


def phase(t):
    """Who is asked, and whether the order is known."""
    return t.fight.phase, bool(t.fight.order[0].rank)


def counts(t):
    return dict(zip(t.order, (slot.rank[0] for slot in t.fight.order), strict=True))


def test_initiative_is_d8_and_the_mind_die_anew_each_round(ogre):
    ogre.dice(d8=[2, 3, 4, 8], d3=1).begin()
    assert list(counts(ogre).items()) == [("Ogre", 8), ("Corvin", 3 + 4), ("Ysolde", 2 + 1)]
    ogre.set("Ogre", initiative=-2)
    ogre.effect("Corvin", "Quick", initiative=4)
    ogre.finish_round()
    played = ogre.dice(d8=[8, 1, 1, 3], d3=3).proceed()
    assert played.sides == [8, 3, 8, 8, 8]
    assert list(counts(ogre).items()) == [("Ysolde", 11), ("Corvin", 2 + 4), ("Ogre", 3 - 2)]


def test_ties_go_to_mind_then_the_party_then_a_lot_that_holds(ogre):
    ogre.hero("Pell")
    ogre.foe("Imp")
    ogre.fix_count(ogre.order, 5)
    ogre.dice(d1000=[1, 2]).begin()
    order = ["Corvin", "Ysolde", "Pell", "Imp", "Ogre"]
    for name in order:
        assert (ogre.order, ogre.acting) == (order, name)
        ogre.end_turn()


@pytest.mark.parametrize(
    ("order", "role", "hidden", "known_to_foes", "known_to_party"),
    [
        ("initiative_first", "foe", False, False, True),
        ("initiative_first", "leader", False, True, True),
        ("initiative_first", "leader", True, False, True),
        ("tactics_first", "foe", False, False, False),
        ("tactics_first", "leader", False, False, False),
    ],
)
def test_who_declares_knowing_the_order(ogre, order, role, hidden, known_to_foes, known_to_party):
    ogre.house(phase_order=order)
    ogre.foe("Chief", role=role, hidden=hidden)
    ogre.open("Ysolde")
    assert phase(ogre) == ("foes", known_to_foes)
    ogre.proceed()
    assert phase(ogre) == ("party", known_to_party)
    ogre.declare("Ysolde", "Empower")
    ogre.proceed()
    assert (phase(ogre), ogre.effects("Ysolde")) == (("turns", True), ["Empower"])


def test_a_fallen_leaders_picks_stand_and_a_new_one_counts_from_next_round(ogre):
    ogre.foe("Chief", role="leader")
    ogre.begin_with({"Ogre": "Defend"}, "Ysolde")
    ogre.damage("Chief", 9)
    assert ogre.effects("Ogre") == ["Defend"]
    ogre.finish_round()
    ogre.foe("Heir", role="leader")
    assert phase(ogre) == ("foes", False)
    ogre.finish_round()
    assert phase(ogre) == ("foes", True)


def test_a_newcomer_has_full_vigor_and_acts_next_round(ogre):
    ogre.begin("Ysolde")
    ogre.hero("Pell", "level 5")
    ogre.join("Pell")
    assert ogre["Pell"].vigor == 3
    assert ogre.turns_of_round() == ["Ysolde", "Corvin", "Ogre"]
    assert ogre.turns_of_round() == ["Ysolde", "Corvin", "Ogre", "Pell"]


def test_a_newcomer_who_is_given_a_count_acts_on_it(ogre):
    ogre.begin("Ysolde")
    ogre.foe("Imp")
    ogre.fix_count("Imp", 1)
    assert ogre.turns_of_round() == ["Ysolde", "Corvin", "Ogre", "Imp"]


def test_a_newcomer_whose_given_count_has_passed_waits_for_it(ogre):
    ogre.begin("Ysolde")
    ogre.foe("Imp")
    ogre.fix_count("Imp", 60)
    assert ogre.turns_of_round() == ["Ysolde", "Corvin", "Ogre"]
    assert ogre.turns_of_round() == ["Imp", "Ysolde", "Corvin", "Ogre"]
