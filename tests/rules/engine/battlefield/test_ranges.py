"""Ranges, cover, areas, and being pushed, pulled or teleported."""

import pytest

from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged
from bot.text.refusal import Forbidden
from tests.rules.engine.battlefield.staging import attackers, engage, place, price, targets

LONG = ", ".join("ABCDEFGHIJKL")


def rooted(t, who):
    """Begin at the turn of one who has no move, so that only range counts."""
    t.set(who, speed=0)
    t.begin(who)


def furthest(t, foe, is_offered):
    """In zones from A."""
    found = None
    for zones, name in enumerate("ABCDEFGHIJKL"):
        place(t, **{name: foe})
        found = zones if is_offered() else found
    return found


def offers(t, name, target):
    return any(e.prefix == name and t[target].id in (e.placed or ()) for e in t.menu().values())


@pytest.mark.parametrize(("power", "zones"), [("Life Leech", 1), ("Rend Life", 2)])
def test_a_range_reaches_one_zone_for_each_whole_30_ft(earth, power, zones):
    earth.zones(LONG)
    earth.set("Maeve", bloodcraft=10)
    rooted(earth, "Maeve")
    assert furthest(earth, "Ghoul", lambda: offers(earth, power, "Ghoul")) == zones


def test_a_mystic_attack_reaches_four_zones(king):
    king.zones(LONG)
    rooted(king, "Corvin")
    assert furthest(king, "Ogre", lambda: targets(king, "mystic")) == 4


@pytest.mark.parametrize(("feet", "zones"), [("25 ft, ", 0), ("89 ft, ", 2), ("", 11)])
def test_a_line_with_no_range_works_at_any_distance(king, feet, zones):
    king.zones(LONG)
    king.give("Ysolde", "Hex", f"action, 1 foe, {feet}1 wound")
    rooted(king, "Ysolde")
    assert furthest(king, "Ogre", lambda: offers(king, "Hex", "Ogre")) == zones


@pytest.mark.parametrize(
    ("weapon", "normal", "long"), [("ranged 80/320", 2, 10), ("ranged", 4, 11), ("thrown", 1, 2)]
)
def test_a_weapon_has_a_normal_and_a_long_range(king, weapon, normal, long):
    king.zones(LONG)
    king.weapon("Ysolde", "Missile", weapon)
    rooted(king, "Ysolde")

    def is_near():
        return targets(king, "attack") and not price(king, "attack", "Ogre")

    assert furthest(king, "Ogre", lambda: targets(king, "attack")) == long
    assert furthest(king, "Ogre", is_near) == normal


def test_touch_is_an_ally_in_ones_own_zone(earth):
    earth.set("Torvald", hp=5)
    place(earth, C="Torvald")
    earth.begin("Maeve")
    with earth.refused(Forbidden):
        earth.bloodcraft("Maeve", "Vital Surge", "Torvald")
    place(earth, B="Torvald")
    earth.dice(d20=19, d8=4).bloodcraft("Maeve", "Vital Surge", "Torvald")
    assert (earth.zone("Maeve"), earth["Torvald"].hp) == ("B", 5 + 4 + 2)


def test_touch_engages_a_foe(king):
    king.give("Ysolde", "Chill", "action, 1 foe, touch, 1 wound")
    place(king, B="Ogre")
    king.begin("Ysolde")
    king.use("Ysolde", "Chill", "Ogre")
    assert king.engaged("Ysolde") == ["Ogre"]


def least_that_hits(t, **options):
    """The face of the d20 with which Torvald hits the Ghoul."""
    rows = t.rows
    for face in range(2, 20):
        t.rows = rows
        if t.dice(d20=[face, 2]).attack("Torvald", "Ghoul", weapon="Bow", **options).all(Damaged):
            return face
    return None


@pytest.fixture
def archer(earth):
    """With BAB 4 and DEX +2 against AC 14, Torvald's bow hits on 8."""
    earth.weapon("Torvald", "Bow", "damage 1d8, ranged 60/120")
    rooted(earth, "Torvald")
    return earth


@pytest.mark.parametrize(
    ("line", "zone", "options", "face"),
    [
        ("A, B", "B", {}, 8),
        ("A, B (half cover)", "B", {}, 8 + 2),
        ("A, B (three-quarters cover)", "B", {}, 8 + 5),
        ("A (half cover), B", "B", {}, 8),
        ("A (half cover), B", "A", {}, 8),
        ("A, B (three-quarters cover)", "B", {"cover": "half"}, 8 + 2),
        ("A, B, C, D", "D", {}, 8 + 2),
        ("A, B, C, D", "D", {"range": "normal"}, 8),
    ],
)
def test_cover_and_range_come_from_the_zones_unless_typed(archer, line, zone, options, face):
    archer.zones(line, **{zone: "Ghoul"})
    assert least_that_hits(archer, **options) == face


def test_a_target_engaged_with_an_ally_has_a_creature_in_the_way(archer):
    place(archer, B="Maeve")
    engage(archer, "Maeve", "Ghoul")
    assert least_that_hits(archer) == 8 + 2


def test_cover_is_nothing_against_melee(earth):
    earth.zones("A, B (three-quarters cover)")
    earth.begin("Torvald")
    assert earth.dice(d20=7).attack("Torvald", "Ghoul").all(Damaged)


@pytest.mark.parametrize("line", ["A, B (out of sight)", "A (out of sight), B"])
def test_nothing_is_aimed_into_or_out_of_a_zone_out_of_sight(archer, line):
    archer.zones(line)
    with archer.refused(Forbidden):
        archer.attack("Torvald", "Ghoul", weapon="Bow")
    place(archer, A="Ghoul")
    assert least_that_hits(archer) == 8


@pytest.fixture
def crowd(king):
    """Ysolde is in A. In B, Corvin is engaged with the Ogre, and a Rat stands apart."""
    king.foe("Rat")
    place(king, B="Corvin, Rat")
    engage(king, "Corvin", "Ogre")
    rooted(king, "Ysolde")
    return king


def caught(t, area, target):
    t.give("Ysolde", "Blast", f"action, {area}, 1 wound")
    return sorted(t.use("Ysolde", "Blast", target).who(Damaged))


@pytest.mark.parametrize(
    ("area", "target", "hurt"),
    [
        ("60 ft, 20 ft radius", "Rat", ["Corvin", "Ogre", "Rat"]),
        ("foes, 60 ft, 20 ft radius", "Rat", ["Ogre", "Rat"]),
        ("60 ft, 10 ft radius", "Ogre", ["Corvin", "Ogre"]),
        ("60 ft, 10 ft radius", "Rat", ["Rat"]),
        ("30 ft cone", "Rat", ["Corvin", "Ogre", "Rat"]),
        ("60 ft line", "Ogre", ["Corvin", "Ogre", "Rat"]),
    ],
)
def test_what_an_area_catches(crowd, area, target, hurt):
    assert caught(crowd, area, target) == hurt


@pytest.mark.parametrize(("area", "is_hurt"), [("20 ft radius", True), ("30 ft cone", False)])
def test_a_cone_spares_its_user_and_a_radius_does_not(crowd, area, is_hurt):
    place(crowd, B="Ysolde")
    assert ("Ysolde" in caught(crowd, area, "Rat")) == is_hurt


def test_a_cone_goes_no_further_than_its_length(crowd):
    place(crowd, C="Rat")
    with crowd.refused(Forbidden):
        caught(crowd, "30 ft cone", "Rat")


def test_an_area_is_offered_once_for_each_zone_with_the_friends_that_it_catches(crowd):
    crowd.give("Ysolde", "Blast", "action, 60 ft, 20 ft radius, 1 wound")
    (placed,) = next(e for e in crowd.menu().values() if e.prefix == "Blast").placed.values()
    assert (placed.zone, [each.name for each in placed.friends]) == ("B", ["Corvin"])


def test_an_area_catches_a_hidden_foe_and_the_table_is_not_told(crowd):
    crowd.foe("Lurker", hidden=True)
    place(crowd, B="Lurker")
    assert "Lurker (hidden)" in caught(crowd, "60 ft, 20 ft radius", "Rat")
    assert crowd["Lurker (hidden)"].hidden
    assert not any(
        crowd.last.all(kind, "Lurker (hidden)", public=True) for kind in (Damaged, Rolled)
    )


def test_with_no_battlefield_an_area_takes_whoever_is_chosen(crowd):
    crowd.zones("none")
    assert caught(crowd, "60 ft, 20 ft radius", "Rat, Ogre") == ["Ogre", "Rat"]


def test_vital_burst_is_its_casters_zone(earth):
    earth.foe("Rat", "hp 30")
    place(earth, A="Ghoul", B="Rat")
    earth.begin("Maeve")
    played = earth.dice(d20=19).bloodcraft("Maeve", "Vital Burst")
    assert sorted(played.who(Damaged)) == ["Ghoul", "Torvald"]


def test_blood_sense_counts_the_living_within_60_ft_for_its_caster_alone(earth):
    earth.foe("Lurker", count=2, hidden=True)
    place(earth, C="Lurker", D="Ghoul")
    earth.begin("Maeve")
    (told,) = earth.dice(d20=19).bloodcraft("Maeve", "Blood Sense").happened("senses")
    assert (told.values["zones"], told.audience) == ("1 in A, none in B and 2 in C", "actor")


@pytest.mark.parametrize(("how", "zone"), [("push", "D"), ("pull", "B")])
def test_a_push_or_a_pull_is_one_zone_and_provokes_nothing(king, how, zone):
    king.give("Ysolde", "Gust", f"action, 1 foe, {how}")
    place(king, C="Corvin")
    engage(king, "Corvin", "Ogre")
    king.begin("Ysolde")
    assert not attackers(king.use("Ysolde", "Gust", "Ogre"))
    assert (king.zone("Ogre"), king.engaged("Corvin"), king.offered("Corvin")) == (zone, [], [])


@pytest.mark.parametrize(
    ("beyond", "zone", "hurt"), [("hazard: 1 wound", "C", 1), ("holds 1", "B", 0)]
)
def test_a_push_goes_into_a_hazard_and_not_into_a_full_zone(king, beyond, zone, hurt):
    king.foe("Rat")
    king.zones(f"A, B, C ({beyond})", B="Ogre", C="Rat")
    king.give("Ysolde", "Gust", "action, 1 foe, push")
    king.begin("Ysolde")
    assert len(king.use("Ysolde", "Gust", "Ogre").all(Damaged)) == hurt
    assert king.zone("Ogre") == zone


def test_a_teleport_goes_to_any_zone_in_range_and_provokes_nothing(king):
    king.give("Ysolde", "Blink", "action, self, 60 ft, teleport")
    engage(king, "Ysolde", "Ogre")
    king.begin("Ysolde")
    king.use("Ysolde", "Blink")
    assert len(king.offered("Ysolde")) == 3  # A, B and C.
    assert not attackers(king.answer("Ysolde", king.offered("Ysolde")[-1]))
    assert (king.zone("Ysolde"), king.engaged("Ogre")) == ("C", [])
