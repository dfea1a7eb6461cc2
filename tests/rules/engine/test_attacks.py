import pytest

from bot.rules.engine.resolution import adjusting
from bot.rules.state.events import Attacked, Rolled
from bot.rules.state.facts import Damaged
from bot.text.refusal import Forbidden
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


def test_one_attacker_is_never_aimed_at_a_guess(ogre):
    ogre.foe("Rat", count=2)
    with ogre.refused():
        ogre.attack("Ysolde", "Rat")


def test_nobody_attacks_the_defeated_or_unasked_themselves(ogre):
    ogre.damage("Ogre", 9)
    with ogre.refused():
        ogre.attack("Ysolde", "Ogre")
    with ogre.refused(Forbidden):
        ogre.attack("Ysolde", "Ysolde")


class TestATargetWhoDrops:
    @pytest.fixture
    def rats(self, crypt):
        """It is three rats' turn, and one more wound drops Ysolde."""
        crypt.foe("Rat", count=3)
        crypt.begin("Rat")
        crypt.set("Ysolde", vigor=0, wounds=5)
        return crypt.dice(d20=[15, 15, 15])

    def test_a_group_does_not_go_on_hitting_a_fallen_hero(self, rats):
        assert rats.take("attack", "Ysolde").who(Damaged) == ["Ysolde"]
        assert (rats["Ysolde"].life, rats["Ysolde"].timer) == ("dying", 2 + 2)

    def test_its_other_attacks_go_to_another_who_was_named(self, rats):
        assert rats.take("attack", "Ysolde, Corvin").who(Damaged) == ["Ysolde", "Corvin", "Corvin"]

    def test_its_other_attacks_are_kept_and_offered_against_those_standing(self, rats):
        rats.take("attack", "Ysolde")
        assert [each.name for each in rats.menu()["attack"].targets] == ["Corvin"]
        assert rats.take("attack", "Corvin").who(Damaged) == ["Corvin", "Corvin"]
        assert rats.menu() == {}

    def test_one_who_was_already_dying_may_be_chosen(self, rats):
        rats.damage("Ysolde", 1)
        assert rats.attack("Rat", "Ysolde").who(Damaged) == ["Ysolde"] * 3
        assert rats["Ysolde"].timer == 2 + 2 - 3

    def test_a_full_attack_keeps_its_later_rolls_at_their_own_penalties(self, ghoul):
        ghoul.set("Torvald", bab=11)
        ghoul.foe("Rat", "hp 1, ac 5")
        ghoul.begin("Torvald")
        assert ghoul.dice(d20=10).take("full", "Rat").who(Damaged) == ["Rat"]
        (rest,) = (key for key, option in ghoul.menu().items() if option.most == 2)
        assert [each.total for each in ghoul.take(rest, "Ghoul").all(Rolled)] == [
            2 + 11 + 3 - 5,
            2 + 11 + 3 - 10,
        ]
        assert not {"attack", "full"} & set(ghoul.menu())


def test_a_provoked_member_of_a_group_attacks_its_provoker(crypt):
    crypt.foe("Rat", count=2)
    crypt.begin_with({"Ysolde": "Provoke"}, "Ysolde", "Rat")
    crypt.dice(d20=15).attack("Ysolde", "Rat 2")
    crypt.end_turn()
    assert crypt.dice(d20=[15, 15]).attack("Rat", "Corvin").who(Damaged) == ["Corvin", "Ysolde"]


def test_an_attack_shows_a_hidden_attacker(ogre):
    ogre.foe("Shade", hidden=True)
    assert ogre.attack("Shade", "Ysolde", by="gm").one(Rolled, "Shade", public=True)
    assert not ogre["Shade"].hidden


class TestAdjust:
    @staticmethod
    def remake(t, attackers, targets, index, outcome):
        before = t.rows
        made = t.attack(attackers, targets).one(Attacked)
        t.rows = before
        return t.dice(d20=[1, 1]).do(lambda scene: adjusting.remake(scene, made, index, outcome))

    @pytest.mark.parametrize(("outcome", "lost", "banked"), [("miss", 0, [6]), ("crit", 2, [])])
    def test_it_remakes_the_outcome_with_the_same_dice(self, ogre, outcome, lost, banked):
        played = self.remake(ogre.dice(d20=10, d6=3), "Ysolde", "Ogre", 0, outcome)
        assert terms(played.one(Rolled)) == {"": 10, "Body": 3, "Tier": 2}
        foe = ogre["Ogre"]
        assert (1 - foe.vigor + foe.wounds, foe.banked) == (lost, banked)

    def test_it_changes_one_roll_of_a_group(self, crypt):
        crypt.foe("Rat", count=2)
        played = self.remake(crypt.dice(d20=[15, 15]), "Rat", "Ysolde, Corvin", 1, "miss")
        assert played.who(Damaged) == ["Ysolde"]
