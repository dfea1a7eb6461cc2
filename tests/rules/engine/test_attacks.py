from bot.rules.state.events import Rolled
from bot.rules.state.facts import Damaged
from tests.rules.table import terms


def test_a_groups_attacks_are_spread_over_the_targets_in_turn(ogre):
    ogre.foe("Rat", count=3, role="minion")
    ogre.begin("Rat")
    played = ogre.dice(d20=[15, 15, 15]).take("attack", "Ysolde, Corvin")
    assert played.who(Damaged) == ["Ysolde", "Corvin", "Ysolde"]
    assert (ogre["Ysolde"].vigor, ogre["Corvin"].vigor) == (0, 1)


def test_an_attack_from_the_menu_uses_the_usual_weapon(ghoul):
    ghoul.begin("Torvald")
    played = ghoul.dice(d20=7, d8=5).take("attack", "Ghoul")
    assert terms(played.all(Rolled, "Torvald")[0]) == {"": 7, "BAB": 4, "STR": 3}
    assert played.one(Damaged, "Ghoul").amount == 5 + 3
