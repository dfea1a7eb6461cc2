import pytest

from bot.rules.state.events import Said
from bot.rules.state.facts import Measured, TimerTicked


@pytest.mark.parametrize(
    ("field", "value", "attribute", "after"),
    [
        ("vigor", "0", "vigor", 0),
        ("vigor", "-1", "vigor", 1),
        ("vigor", "+9", "vigor", 2),
        ("wounds", "+2", "wounds", 2),
        ("wounds", "-2", "wounds", 0),
        ("stamina", "-9", "stamina", 5),
        ("stamina", "14", "stamina", 14),
        ("fate", "+4", "fate_points", 4),
        ("exhaustion", "2", "exhaustion", 2),
    ],
)
def test_a_value_is_set_or_adjusted_within_its_bounds(ogre, field, value, attribute, after):
    measured = ogre.gm_set("Ysolde", field, value).one(Measured, "Ysolde")
    assert getattr(ogre["Ysolde"], attribute) == after
    assert (measured.by_hand, [gauge.value for gauge in measured.gauges]) == (True, [after])


@pytest.mark.parametrize(
    ("who", "field", "value"),
    [
        ("Ysolde", "wounds", 6),
        ("Ysolde", "vigor", 3),
        ("Ysolde", "stamina", 15),
        ("Ysolde", "stable", "yes"),
        ("Ysolde", "timer", "+1"),
        ("Ysolde", "banked", "d7"),
        ("Ysolde", "corruption", 1),
        ("Ogre", "timer", 3),
    ],
)
def test_a_value_that_cannot_be_is_refused(ogre, who, field, value):
    with ogre.refused():
        ogre.gm_set(who, field, value)


@pytest.mark.parametrize(("field", "value"), [("vigor", 1), ("banked", "d6")])
def test_vigor_and_banked_dice_exist_only_in_a_fight(crypt, field, value):
    with crypt.refused():
        crypt.gm_set("Ysolde", field, value)


def test_setting_a_value_rolls_nothing_and_dying_follows_it(crypt):
    assert crypt.gm_set("Ysolde", "wounds", 5).drawn == []
    assert (crypt["Ysolde"].life, crypt["Ysolde"].injuries) == ("up", [])
    played = crypt.gm_set("Ysolde", "timer", 7)
    assert (played.drawn, played.one(TimerTicked).audience) == ([], "gm")
    crypt.gm_set("Ysolde", "timer", "-2")
    crypt.gm_set("Ysolde", "wounds", 5)
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == ("dying", 5)
    crypt.gm_set("Ysolde", "wounds", "-2")
    assert (crypt["Ysolde"].life, crypt["Ysolde"].timer) == ("up", 0)
    crypt.gm_set("Ysolde", "timer", 0)
    assert (crypt["Ysolde"].life, crypt["Ysolde"].wounds) == ("dead", 5)


@pytest.mark.parametrize(("who", "life"), [("Ysolde", "stable"), ("Ogre", "defeated")])
def test_an_open_slot_stands_the_fallen_up(ogre, who, life):
    ogre.set(who, life=life, wounds=ogre[who].wound_slots)
    ogre.gm_set(who, "wounds", "-1")
    assert ogre[who].life == "up"


def test_the_gm_banks_dice_and_empties_the_bank(ogre):
    ogre.gm_set("Ogre", "banked", "d8")
    ogre.gm_set("Ogre", "banked", "1d4")
    assert ogre["Ogre"].banked == [8, 4]
    ogre.gm_set("Ogre", "banked", "none")
    assert ogre["Ogre"].banked == []


@pytest.mark.parametrize(
    ("state", "after"),
    [
        ({"level": 1, "wounds": 5}, ("up", 1, 4, 0)),
        ({"level": 5, "wounds": 5, "life": "dying", "timer": 3}, ("dying", 0, 6, 3)),
        ({"wounds": 2, "life": "stable"}, ("stable", 0, 5, 0)),
        ({"wounds": 5, "life": "unconscious"}, ("stable", 0, 5, 0)),
        ({"life": "dying"}, ("dying", 0, 5, 2 + 2)),
    ],
)
def test_resources_follow_a_sheet_that_has_changed(ogre, state, after):
    ogre.set("Ysolde", **state)
    ogre.do(lambda scene: scene.game.editing.conform(scene, scene.heroes[0]))
    hero = ogre["Ysolde"]
    assert (hero.life, hero.vigor, hero.wounds, hero.timer) == after


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [("vigor", "+9", 1), ("wounds", "-1", 1), ("wounds", "+5", 0), ("stamina", "-14", 0)],
)
def test_the_gm_is_told_when_an_adjustment_stops_short(ogre, field, value, told):
    assert len(ogre.gm_set("Ysolde", field, value).all(Said)) == told


def test_a_timer_that_stops_short_stays_secret(crypt):
    crypt.gm_set("Ysolde", "timer", 3)
    played = crypt.gm_set("Ysolde", "timer", "+100")
    assert (played.one(Said).audience, crypt["Ysolde"].timer) == ("screen", 100)


def test_a_full_bank_refuses_another_die(ogre):
    ogre.set("Ogre", banked=[12] * 20)
    with ogre.refused():
        ogre.gm_set("Ogre", "banked", "d3")


def test_a_creatures_own_weapons_spells_and_injuries_are_suggested(crypt):
    crypt.weapon("Corvin", "Staff")
    crypt.spell("Corvin", "Frost")
    crypt.injure("Corvin", "Nicked Artery")
    words = crypt.game.editing.words
    offered = [
        [*words(crypt.scene, each, crypt["Corvin"])] for each in ("weapon", "spell", "injury")
    ]
    assert offered == [["Staff"], ["Frost"], ["Nicked Artery"]]
