import pytest

from bot.rules.state.events import Rolled
from tests.rules.table import terms


def targets(t, key):
    return [each.name for each in t.menu()[key].targets]


@pytest.mark.parametrize(
    ("who", "armed", "keys"),
    [
        ("Ysolde", False, ["attack", "dodge"]),
        ("Corvin", False, ["mystic", "dodge"]),
        ("Corvin", True, ["attack", "mystic", "dodge"]),
    ],
)
def test_a_turn_offers_the_attacks_that_its_creature_has(ogre, who, armed, keys):
    if armed:
        ogre.weapon(who, "Staff")
    ogre.begin(who)
    assert [key for key, option in ogre.menu().items() if not option.menu] == keys


@pytest.mark.parametrize(("who", "key"), [("Ysolde", "attack"), ("Corvin", "mystic")])
@pytest.mark.parametrize(("edge", "kept"), [("adv", 15), ("dis", 4)])
def test_an_attack_with_an_edge_takes_no_typing(ogre, who, key, edge, kept):
    ogre.begin(who)
    played = ogre.dice(d20=[4, 15]).take(f"{key}.{edge}", "Ogre")
    assert terms(played.one(Rolled, who))[""] == kept


def test_only_foes_who_stand_in_sight_are_offered(ogre):
    ogre.foe("Imp")
    ogre.foe("Shade", hidden=True)
    ogre.foe("Squire", role="ally")
    ogre.begin("Ysolde")
    ogre.damage("Imp", 9)
    assert targets(ogre, "attack") == ["Ogre"]


def test_the_menu_gains_stabilize_when_a_friend_falls(ogre):
    ogre.begin("Ysolde")
    ogre.damage("Corvin", 8)
    assert targets(ogre, "stabilize") == ["Corvin"]
    ogre.dice(d6=[6, 6]).take("stabilize", "Corvin")
    assert ogre["Corvin"].life == "stable"


@pytest.mark.parametrize(
    ("effect", "likely"), [("damage", ["Ogre", "Ysolde"]), ("heal", ["Ysolde", "Corvin", "Ogre"])]
)
def test_a_declared_spell_comes_first_with_its_likely_targets(ogre, effect, likely):
    ogre.spell("Corvin", "Rune", effect=effect)
    ogre.begin_with({"Corvin": "Rune"}, "Corvin")
    assert targets(ogre, next(iter(ogre.menu()))) == likely


def test_vigor_is_full_as_a_fight_starts_and_goes_with_banked_dice_as_it_ends(ogre):
    assert (ogre["Ysolde"].vigor, ogre["Ogre"].vigor) == (2, 1)
    ogre.set("Ysolde", banked=[6])
    ogre.damage("Corvin", 8)
    ogre.end_fight()
    assert (ogre["Ysolde"].vigor, ogre["Ysolde"].banked) == (0, [])
    ogre.foe("Imp")
    assert (ogre["Ysolde"].vigor, ogre["Corvin"].vigor) == (2, 0)


def test_a_second_weapon_takes_no_typing(ogre):
    ogre.weapon("Ysolde", "Club")
    ogre.weapon("Ysolde", "Runeblade", "magical 2")
    ogre.begin("Ysolde")
    rolled = ogre.dice(d20=5, d6=1).take("weapon2", "Ogre").one(Rolled, "Ysolde")
    assert (rolled.total, rolled.outcome) == (5 + 1 + 2 + 2, "Miss")
