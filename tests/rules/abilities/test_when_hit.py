"""`when hit` and `passive`: an attack that waits for an answer, and what is always on."""

import pytest

from bot.actions.play import health, tactics
from bot.rules.engine.fight import roster
from bot.rules.engine.resolution import adjusting
from bot.rules.state.events import Attacked, Rolled
from bot.rules.state.facts import Damaged, Turned, Used
from bot.rules.state.orders import Orders
from tests.rules.abilities.conftest import ac, react
from tests.rules.table import one

PARRY = "immediate, when hit, +3 ac"


@pytest.fixture
def t(ghoul):
    """The Ghoul is to act. It hits Torvald's AC of 18 from a natural 14, for 1d8+2."""
    ghoul.give("Torvald", "Parry", PARRY)
    ghoul.begin("Ghoul", "Torvald", "Maeve")
    return ghoul


class TestAParry:
    @pytest.mark.parametrize(("natural", "asked"), [(13, 0), (14, 1), (16, 1), (17, 0)])
    def test_it_is_offered_only_against_a_hit_that_it_could_turn(self, t, natural, asked):
        played = t.dice(d20=natural).attack("Ghoul", "Torvald")
        assert len(t.offered("Torvald")) == 2 * asked
        assert len(played.all(Damaged)) == (natural == 17)

    def test_it_turns_the_hit_and_lasts_for_that_attack_alone(self, t):
        t.dice(d20=16).attack("Ghoul", "Torvald")
        played = react(t, "Torvald")
        assert (played.one(Turned).result, played.all(Damaged)) == ("miss", [])
        assert (t["Torvald"].fight.reacted, ac(t, "Torvald"), t.fight.paused) == (True, 18, [])

    @pytest.mark.parametrize("how", [lambda t: t.answer("Torvald", "pass"), lambda t: t.end_turn()])
    def test_to_pass_or_to_move_on_takes_the_hit_and_keeps_the_reaction(self, t, how):
        t.dice(d20=16).attack("Ghoul", "Torvald")
        assert how(t.dice(d8=5)).one(Damaged, "Torvald").amount == 5 + 2
        assert not t["Torvald"].fight.reacted

    def test_it_cannot_turn_a_natural_20_but_can_spoil_its_confirmation(self, t):
        t.dice(d20=[20, 15]).attack("Ghoul", "Torvald")
        played = react(t.dice(d8=5), "Torvald")
        assert (played.one(Turned).result, played.one(Damaged).amount) == ("hit", 5 + 2)

    def test_the_rest_of_a_groups_attack_waits_and_then_goes_on(self, ford):
        ford.give("Torvald", "Parry", PARRY)
        ford.foe("Rat", "attack +4, damage 1", count=3)
        ford.begin("Rat")
        assert len(ford.dice(d20=15).attack("Rat", "Torvald").all(Rolled, public=True)) == 1
        played = react(ford.dice(d20=[15, 15]), "Torvald")
        assert (len(played.all(Damaged)), ford.offered("Torvald")) == (2, [])

    def test_the_rest_goes_on_if_the_one_who_was_asked_leaves(self, ford):
        ford.give("Torvald", "Parry", PARRY)
        ford.foe("Rat", "attack +4, damage 1", count=2)
        ford.begin("Rat")
        ford.dice(d20=[15, 15]).attack("Rat", "Torvald, Maeve")
        assert ford.remove("Torvald").who(Damaged) == ["Torvald", "Maeve"]
        assert not ford.fight.paused

    def test_the_question_goes_once_its_owner_can_no_longer_react(self, t):
        t.dice(d20=16).attack("Ghoul", "Torvald")
        assert t.afflict("Torvald", "Stunned").one(Damaged, "Torvald")
        assert not t.scene.choices

    def test_the_hit_is_dropped_with_its_attacker(self, t):
        t.foe("Rat")
        t.dice(d20=16).attack("Ghoul", "Torvald")
        assert (t.remove("Ghoul").all(Damaged), t.scene.choices) == ([], [])

    def test_it_lands_before_the_fight_ends(self, t):
        t.dice(d20=16).attack("Ghoul", "Torvald")
        assert t.do(roster.end).one(Damaged, "Torvald")

    def test_it_is_typed_only_while_it_is_offered(self, t):
        with t.refused():
            t.use("Torvald", "Parry")
        t.dice(d20=16).attack("Ghoul", "Torvald")
        assert t.use("Torvald", "Parry").one(Turned)

    @pytest.mark.parametrize(("order", "turned"), [("always", 1), ("never", 0)])
    def test_a_standing_answer_asks_nothing(self, t, order, turned):
        t.run(tactics.give_orders, None, None, None, None, "Torvald", order)
        played = t.dice(d20=16).attack("Ghoul", "Torvald")
        assert (len(played.all(Turned)), len(played.all(Damaged))) == (turned, 1 - turned)

    def test_a_hit_that_the_gm_has_forced_cannot_be_turned(self, t):
        rows = t.rows
        made = t.dice(d20=2).attack("Ghoul", "Torvald").one(Attacked)
        t.rows = rows
        assert t.do(lambda scene: adjusting.remake(scene, made, 0, "hit")).one(Damaged)


class TestAFoe:
    """Torvald hits its AC of 14 from a natural 7."""

    @pytest.fixture(autouse=True)
    def _with_a_parry(self, t):
        t.give("Ghoul", "Parry", PARRY)
        t.end_turn()

    def test_it_takes_a_reaction_that_helps_and_no_other(self, t):
        assert t.dice(d20=12).attack("Torvald", "Ghoul").all(Used) == []
        assert t.dice(d20=9).attack("Torvald", "Ghoul", by="gm").one(Turned, public=True)

    def test_while_the_gm_is_asked_the_table_is_not_told_that_it_was_hit(self, t):
        t.set("Ghoul", orders=Orders(react="ask"))
        played = t.dice(d20=9).attack("Torvald", "Ghoul")
        assert [each.kind for each in played.record.seen().events] == ["happened"]
        played = t.answer("Ghoul", "pass")
        assert [each.kind for each in played.record.seen().events][:1] == ["rolled"]
        assert played.one(Damaged, "Ghoul")

    def test_a_quick_end_turn_does_not_get_past_its_guard(self, t):
        t.set("Ghoul", orders=Orders(react="ask"))
        t.dice(d20=9).attack("Torvald", "Ghoul")
        assert t.end_turn().all(Damaged) == []


def test_a_defence_is_offered_only_against_its_own_type(ghoul):
    ghoul.give("Torvald", "Absorb", "immediate, when hit, resist fire 5")
    ghoul.foe("Imp", "attack +20, damage 7 fire")
    ghoul.begin("Ghoul", "Imp")
    assert ghoul.dice(d20=18).attack("Ghoul", "Torvald").one(Damaged)
    ghoul.end_turn()
    ghoul.attack("Imp", "Torvald")
    assert react(ghoul, "Torvald").one(Damaged).amount == 7 - 5


def test_a_blow_in_return_comes_after_the_harm_and_not_from_the_fallen(ghoul):
    ghoul.give("Torvald", "Rebuke", "immediate, when hit, 3 fire")
    ghoul.begin("Ghoul")
    rows = ghoul.dice(d20=18).attack("Ghoul", "Torvald") and ghoul.rows
    assert react(ghoul, "Torvald").who(Damaged) == ["Torvald", "Ghoul"]
    ghoul.rows = rows
    ghoul.set("Torvald", hp_lost=19)
    assert react(ghoul, "Torvald").who(Damaged) == ["Torvald"]


def test_what_needs_no_reaction_works_on_every_hit_and_sets_nothing_off(ghoul):
    for who in ("Torvald", "Ghoul"):
        ghoul.give(who, "Thorns", "when hit, 1 piercing")
    for _ in range(2):
        assert ghoul.dice(d20=18).attack("Ghoul", "Torvald").who(Damaged) == ["Torvald", "Ghoul"]


def test_reactions_to_reactions_end(ghoul):
    for who in ("Torvald", "Ghoul"):
        ghoul.give(who, "Riposte", "immediate, when hit, attack")
    ghoul.set("Torvald", orders=Orders(react="always"))
    ghoul.begin("Ghoul")
    played = ghoul.dice(d20=[18] * 9).attack("Ghoul", "Torvald")
    assert played.who(Damaged) == ["Torvald", "Ghoul", "Torvald"]


def test_a_turned_blow_is_a_miss_for_the_body_rule(ogre):
    ogre.give("Ogre", "Parry", "reaction, when hit, 1 stamina, +3 ac")
    ogre.begin("Ysolde")
    ogre.dice(d20=8, d6=2).attack("Ysolde", "Ogre")  # 8 + 2 + Tier 2 meets AC 12.
    assert (ogre["Ogre"].banked, ogre["Ogre"].vigor, ogre["Ogre"].stamina) == ([6], 1, 6)


def test_two_attackers_are_one_chance_that_names_each(crypt):
    crypt.give("Ysolde", "Riposte", "reaction, 1 foe, attack")
    crypt.foe("Rat", count=2)
    crypt.begin("Rat")
    crypt.attack("Rat", "Ysolde")
    scene = crypt.scene
    (question,) = scene.choices
    labels = [option.label for option in question.options(scene)]
    assert labels == ["Riposte → Rat 1", "Riposte → Rat 2", "Pass"]


class TestAPassive:
    def test_it_holds_until_it_is_taken_off_the_sheet(self, ogre):
        ogre.give("Ysolde", "Iron Skin", "passive, +1 ac, resist fire")
        assert ac(ogre, "Ysolde") == 14
        assert ogre.damage("Ysolde", 2, "fire").one(Damaged).amount == 1
        with ogre.refused():
            ogre.use("Ysolde", "Iron Skin")
        ogre.do(lambda scene: one(scene, "Ysolde").abilities.clear())
        assert ac(ogre, "Ysolde") == 13

    def test_a_foes_is_kept_from_the_table(self, ghoul):
        ghoul.give("Ghoul", "Grave Luck", "passive, +2 ac, +1 attack, advantage on attacks, +2 dex")
        for pair in (("Ghoul", "Torvald"), ("Torvald", "Ghoul")):
            played = ghoul.dice(d20=[9, 9]).attack(*pair)
            assert "Grave Luck" not in str(played.record.seen().events)
        assert not played.one(Rolled).passed  # 16 against 14 + 2 + 1.

    def test_what_comes_each_round_does_so_in_a_fight_and_out_of_one(self, ghoul):
        ghoul.give("Torvald", "Troll Blood", "passive, heal 2 each round")
        ghoul.damage("Torvald", 10)
        ghoul.wait(12)
        ghoul.begin("Torvald")
        assert ghoul["Torvald"].hp == 10 + 2 * 3


@pytest.mark.parametrize(
    "line",
    [
        "passive, +1 ac, 3 rounds",
        "passive, 1 ally, +1 ac",
        "passive, swift, +1 ac",
        "passive, 1d6 fire",
        "passive, stunned",
        "standard, when hit, +3 ac",
        "when hit, attack",
        "when hit, on hit, 1 fire",
        "immediate, when hit, allies, +1 ac",
        "immediate, when hit, attackers have disadvantage",
        "self, +1 ac, this attack",
    ],
)
def test_a_line_that_could_not_do_what_it_says_is_refused(ford, line):
    with ford.refused():
        ford.give("Torvald", "Odd", line)


def test_a_name_does_nothing(ghoul, ogre):
    ghoul.give("Torvald", "Dazed", "self, +1 ac, 3 rounds")
    ghoul.use("Torvald", "Dazed")
    assert ghoul.attack("Torvald", "Ghoul").one(Rolled)
    ghoul.run(health.add_condition, "Torvald", "Sanguine Blade", None, None)
    assert ghoul.dice(d20=15).attack("Torvald", "Ghoul").one(Damaged)

    ogre.give("Ysolde", "Dodge", "reaction, self, +1 ac, 2 rounds")
    ogre.begin("Ysolde", "Ogre")
    ogre.act("Ysolde", "Dodge")
    ogre.end_turn()
    ogre.use("Ysolde", "Dodge")
    roll = ogre.dice(d20=[18, 3]).attack("Ogre", "Ysolde").all(Rolled)[0]
    assert (roll.terms[0].value, roll.against) == (3, "AC 14")
