from fractions import Fraction
from functools import partial

import pytest

from bot.rules.engine import chances
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import adjusting
from bot.rules.state.events import Attacked, Rolled
from bot.rules.state.facts import Damaged, EffectAdded, Fell, Healed, Used
from bot.rules.state.options import UseOptions
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import ac
from tests.rules.table import one, terms

BREATH = "standard, foes, 6d10 fire, reflex dc 19 halves, recharge 1d4 rounds"
VENOM = "on hit with bite, fortitude negates, dc from con, sickened, 1d4 rounds"
IGNITE = "standard, 1 foe, touch attack, 1d6 fire each round, 3 rounds"
LANCE = "bloodcraft, 3 vit, 1 foe, 4d6 vital, vital save halves"


def harm(played):
    return [(played.names(each)[0], each.amount) for each in played.all(Damaged)]


def test_a_war_cry_reaches_every_ally_and_moves_their_rolls(ghoul):
    ghoul.give("Torvald", "War Cry", "standard, allies, +1 attack, +1 saves, 1 min")
    ghoul.begin("Torvald")
    assert ghoul.use("Torvald", "War Cry").who(EffectAdded) == ["Torvald", "Maeve"]
    assert ghoul["Maeve"].effect("War Cry").rounds == 10
    assert ghoul.save("Maeve", "Will").one(Rolled).total == 2 + 2 + 1
    assert "attack" not in ghoul.menu()


def test_a_swift_one_leaves_the_attack_and_its_die_is_rolled_each_time(ghoul):
    ghoul.give("Torvald", "Guide", "swift, 1 ally, +1d4 attack, 1d4 rounds")
    ghoul.begin("Torvald")
    ghoul.dice(d4=3).take(ghoul.offer("Guide").key, "Torvald")
    assert (ghoul["Torvald"].effect("Guide").rounds, ghoul.offer("Guide")) == (3, None)
    assert terms(ghoul.dice(d4=4).take("attack", "Ghoul").one(Rolled))["Guide"] == 4


class TestABreath:
    @pytest.fixture
    def t(self, ghoul):
        ghoul.give("Ghoul", "Breath", BREATH)
        ghoul.begin("Ghoul")
        return ghoul

    def test_it_is_rolled_once_and_each_saves_for_half(self, t):
        played = t.dice(d10=[1, 1, 1, 2, 2, 2], d20=[17, 18]).use("Ghoul", "Breath")
        assert harm(played) == [("Torvald", 4), ("Maeve", 9)]

    def test_resistance_comes_after_the_save(self, t):
        t.give("Torvald", "Shield", "immediate, self, resist fire 5, until next turn")
        t.use("Torvald", "Shield")
        assert harm(t.dice(d20=17).use("Ghoul", "Breath", "Torvald")) == [("Torvald", 12 // 2 - 5)]

    def test_it_comes_back_after_the_turns_rolled_which_are_the_gms_secret(self, t):
        played = t.dice(d10=[1] * 6, d4=2).use("Ghoul", "Breath")
        assert not any(term.sides == 4 for e in played.all(Rolled, public=True) for term in e.terms)
        assert played.one(Used).left is None
        assert [t.next_round() and bool(t.offer("Breath")) for _ in range(2)] == [False, True]

    def test_only_the_gm_sees_it_on_the_card(self, t):
        assert t.offer("Breath").secret

    def test_a_hidden_foe_shows_itself_and_hits_no_hidden_one(self, t):
        t.foe("Shade", hidden=True)
        t.give("Shade (hidden)", "Breath", BREATH)
        assert t.use("Shade (hidden)", "Breath", by="gm").one(Used, public=True)
        assert not t["Shade"].hidden

    def test_one_who_is_not_in_the_fight_cannot_breathe_into_it(self, t):
        t.hero("Pell")
        t.give("Pell", "Breath", BREATH)
        with t.refused(Forbidden):
            t.use("Pell", "Breath", "Ghoul")


def test_adjusting_an_abilitys_attack_keeps_the_roll_for_its_recharge(ghoul):
    ghoul.give("Ghoul", "Spit", "standard, 1 foe, touch attack, 3 acid, recharge 1d4 rounds")
    ghoul.begin("Ghoul")
    before = ghoul.rows
    made = ghoul.dice(d4=3, d20=1).use("Ghoul", "Spit", "Torvald").one(Attacked)
    for outcome, dealt in [("hit", [("Torvald", 3)]), ("miss", [])]:
        ghoul.rows = before
        played = ghoul.dice(d4=1).do(partial(adjusting.remake, made=made, index=0, result=outcome))
        assert (harm(played), ghoul["Ghoul"].abilities[-1].recharge) == (dealt, 3)
        made = played.one(Attacked)


class TestVenom:
    @pytest.fixture
    def t(self, ford):
        ford.foe("Viper", "level 4, con 16, hp 9", attacks="bite +9 (1d4) and 2 claws +9 (1d4)")
        ford.give("Viper", "Venom", VENOM)
        ford.begin("Viper")
        return ford

    @pytest.mark.parametrize(("d20", "held"), [(10 + 2 + 3, []), (10 + 2 + 3 - 1, ["Sickened"])])
    def test_the_bite_alone_carries_it_at_a_dc_from_con(self, t, d20, held):
        played = t.dice(d20=[15, d20, 15, 15], d4=[1, 3, 1, 1]).take("full", "Maeve")
        assert (len(played.all(Used)), t.effects("Maeve")) == (1, held)
        assert [each.rounds for each in t["Maeve"].effects] == [3] * len(held)

    def test_a_miss_carries_nothing(self, t):
        assert t.dice(d20=1).take("attack", "Maeve").all(Used) == []


class TestIgnite:
    @pytest.fixture
    def t(self, ghoul):
        ghoul.give("Maeve", "Ignite", IGNITE)
        ghoul.begin("Maeve", "Ghoul")
        return ghoul

    def test_it_meets_touch_ac_deals_nothing_itself_and_burns_three_times(self, t):
        assert t.dice(d20=10).use("Maeve", "Ignite").all(Damaged) == []
        burns = []
        for face in (1, 2, 3, 4):
            burns += harm(t.dice(d6=face).end_turn())
            t.next_round()
        assert burns == [("Ghoul", 1), ("Ghoul", 2), ("Ghoul", 3)]
        assert t["Maeve"].fight.dealt == 6

    def test_a_miss_does_nothing(self, t):
        t.dice(d20=9).use("Maeve", "Ignite")
        assert t.effects("Ghoul") == []

    def test_a_foe_that_burns_to_death_has_no_turn(self, t):
        t.set("Ghoul", hp=1)
        t.dice(d20=10).use("Maeve", "Ignite")
        assert (t.end_turn().who(Fell), t.acting) == (["Ghoul"], "Torvald")

    def test_it_burns_on_as_time_passes_after_the_fight(self, ford):
        ford.give("Maeve", "Ember", "self, 1 fire each round, 3 rounds")
        ford.use("Maeve", "Ember")
        assert harm(ford.wait(60)) == [("Maeve", 3)]
        assert ford.effects("Maeve") == []


def test_uses_per_day_run_out_and_come_back_with_a_nights_rest(ford):
    ford.give("Torvald", "Hardiness", "standard, self, 1d10 temporary hp, 2 per day")
    left = [ford.dice(d10=face).use("Torvald", "Hardiness").one(Used).left for face in (7, 4)]
    assert (left, ford["Torvald"].temporary_hp) == ([1, 0], 7)
    ford.rest("Torvald", "hour")
    with ford.refused(Forbidden):
        ford.use("Torvald", "Hardiness")
    ford.rest("Torvald")
    assert ford.use("Torvald", "Hardiness").one(Used).left == 1


class TestASpell:
    @pytest.fixture
    def t(self, ford):
        ford.give("Maeve", "Cleanse", "spell, 1 ally, heal 1d8+3, ends sickened, 2 per day")
        ford.damage("Torvald", 10)
        ford.afflict("Torvald", "Sickened")
        return ford

    def test_it_heals_and_ends_the_condition(self, t):
        assert t.dice(d8=5).use("Maeve", "Cleanse", "Torvald").one(Healed).amount == 8
        assert t.effects("Torvald") == []

    @pytest.mark.parametrize(("d20", "hp"), [(15 - 2, 10 + 2 + 3), (15 - 2 - 1, 10)])
    def test_with_significant_corruption_it_needs_the_will_save(self, t, d20, hp):
        t.set("Maeve", corruption=7)
        assert t.dice(d20=d20).use("Maeve", "Cleanse", "Torvald").one(Used).left == 1
        assert t["Torvald"].hp == hp

    def test_it_is_offered_for_the_dying(self, t):
        t.foe("Ghoul")
        t.begin("Maeve")
        t.damage("Torvald", 11)
        t.take(t.offer("Cleanse").key, "Torvald")
        assert t["Torvald"].up


class TestBloodcraftOfItsOwn:
    @pytest.fixture
    def t(self, ghoul):
        ghoul.give("Maeve", "Bone Lance", LANCE)
        return ghoul

    def test_it_rolls_at_its_costs_dc_and_is_saved_against_at_the_vit_dc(self, t):
        played = t.dice(d20=[16 - 5, 10 + 2 + 2], d6=[3] * 4).use("Maeve", "Bone Lance")
        assert (harm(played), t["Maeve"].vit_spent) == ([("Ghoul", 6)], 3)

    def test_it_fizzles_and_is_still_paid_for(self, t):
        assert t.dice(d20=16 - 5 - 1).bloodcraft("Maeve", "bone lance", "Ghoul").all(Damaged) == []
        assert t["Maeve"].vit_spent == 3

    def test_it_misfires_onto_its_caster(self, t):
        assert harm(t.dice(d20=[1, 2], d6=[1, 1, 1, 1, 1]).use("Maeve", "Bone Lance")) == [
            ("Maeve", 4)
        ]

    def test_it_can_overreach(self, t):
        t.set("Maeve", vit_spent=14 - 1)
        t.use("Maeve", "Bone Lance")
        t.dice(d20=19).answer("Maeve", "overreach")
        assert (t["Maeve"].corruption, t["Maeve"].hp, t["Ghoul"].vit_spent) == (2, 12 - 2, 8)


def test_whoever_cannot_act_loses_turn_and_reaction_and_is_flat_footed(ghoul):
    ghoul.give("Ghoul", "Gaze", "1 foe, will dc 15 negates, cannot act, 1 round")
    ghoul.begin("Ghoul", "Torvald", "Maeve")
    ghoul.use("Ghoul", "Gaze", "Torvald")
    with ghoul.refused(Forbidden):
        ghoul.attack("Torvald", "Ghoul", kind="opportunity")
    assert ghoul.attack("Ghoul", "Torvald", by="gm").one(Rolled).against == f"AC {18 - 2}"
    assert ghoul.turns_of_round() == ["Ghoul", "Maeve"]
    assert ghoul.turns_of_round() == ["Ghoul", "Torvald", "Maeve"]


def test_attackers_can_be_given_disadvantage(ghoul):
    ghoul.give("Maeve", "Blur", "self, attackers have disadvantage, 1 min")
    ghoul.use("Maeve", "Blur")
    assert ghoul.dice(d20=[19, 3]).attack("Ghoul", "Maeve").one(Rolled).total == 3 + 4


def test_an_item_with_an_attack_is_used_up_and_lands(ghoul):
    ghoul.carry("Maeve", "Flask", 1, "ranged touch attack, 1d6 fire")
    ghoul.begin("Maeve")
    assert harm(ghoul.dice(d20=10, d6=5).take(ghoul.offer("Flask").key, "Ghoul")) == [("Ghoul", 5)]
    assert ghoul["Maeve"].items == []


def test_a_group_uses_one_on_itself_together_and_one_with_targets_in_turn(ford):
    ford.foe("Wolf", count=3)
    ford.give("Wolf", "Howl", "swift, self, +1 attack, 1 min")
    ford.give("Wolf", "Spit", "1 foe, 1 acid")
    ford.begin("Wolf")
    assert len(ford.take(ford.offer("Howl").key).all(EffectAdded)) == 3
    users = [ford.take(ford.offer("Spit").key, "Maeve").who(Used) for _ in range(3)]
    assert (users, ford.offer("Spit")) == ([["Wolf 1"], ["Wolf 2"], ["Wolf 3"]], None)


def test_its_odds_come_from_the_rolls_that_are_made(ghoul):
    ghoul.give("Ghoul", "Breath", BREATH)
    ghoul.give("Ghoul", "Ignite", IGNITE)
    scene = ghoul.scene
    foe, hero = one(scene, "Ghoul"), [one(scene, "Torvald")]

    def odds(name):
        usable = uses.named(scene, foe, name)
        return chances.of_ability(scene, foe, usable, hero, UseOptions(), knows_foes=True)

    assert odds("Breath").rolls[0].lines["Saves"] == Fraction(4, 20)  # Reflex +2 needs a 17.
    assert odds("Breath").averages == {"6d10 fire": 33}
    assert odds("Ignite").rolls[0].lines["Hit"] == Fraction(13, 20)  # +4 against touch AC 12.


def test_a_hidden_foe_among_its_own_targets_appears_once_and_leaves_its_hidden_group(ghoul):
    ghoul.foe("Shade", count=3, hidden=True)
    ghoul.give("Shade A (hidden)", "Rally", "allies, +1 attack, 3 rounds")
    ghoul.use("Shade A (hidden)", "Rally")
    assert ghoul.fight.slot_of(ghoul["Shade"].id).members == [ghoul["Shade"].id]


def test_ends_dying_stabilizes(ford):
    ford.give("Maeve", "Staunch", "1 ally, ends dying")
    ford.damage("Torvald", 22)
    ford.use("Maeve", "Staunch", "Torvald")
    assert (ford["Torvald"].life, ford["Torvald"].hp) == ("stable", -2)


def test_an_attack_that_no_weapon_of_its_owners_can_make_is_not_offered(ghoul):
    ghoul.give("Maeve", "Bolt", "1 foe, ranged attack, 2d6 fire")
    ghoul.begin("Maeve")
    assert not ghoul.offer("Bolt")
    ghoul.weapon("Maeve", "Sling", "ranged")
    assert ghoul.offer("Bolt")


def test_an_attack_with_no_roll_takes_no_edge(ford):
    ford.foe("Rats", attacks="swarm (1d6)")
    ford.begin("Rats")
    assert "attack.adv" not in ford.menu()
    with ford.refused():
        ford.attack("Rats", "Maeve", edge="advantage")


def test_a_hero_who_burns_down_as_their_turn_starts_makes_no_save_until_the_next(ghoul):
    ghoul.give("Ghoul", "Ember", "standard, 1 foe, 13 fire each round, 1 round")
    ghoul.begin("Ghoul", "Maeve")
    ghoul.use("Ghoul", "Ember", "Maeve")
    assert not ghoul.end_turn().all(Rolled, "Maeve")
    assert (ghoul["Maeve"].life, ghoul["Maeve"].hp) == ("dying", 12 - 13)


@pytest.mark.parametrize(("typed", "natural"), [(None, 15), ("disadvantage", 5)])
def test_an_abilitys_attack_has_its_own_bonus_and_edge(ghoul, typed, natural):
    ghoul.give("Torvald", "Lunge", "standard, 1 foe, attack at -2 with advantage")
    ghoul.begin("Torvald")
    faces = [5] if typed else [5, 15]
    played = ghoul.dice(d20=faces).use("Torvald", "Lunge", "Ghoul", edge=typed)
    assert played.all(Rolled)[0].total == natural + 4 + 3 - 2


def test_dodge_bonuses_add_up_and_the_flat_footed_lose_them(ghoul):
    ghoul.give("Maeve", "Dodge", "passive, +1 dodge bonus to ac")
    ghoul.give("Maeve", "Weave", "passive, +2 dodge ac")
    assert ac(ghoul, "Maeve") == 13
    ghoul.surprise("Maeve")
    assert ac(ghoul, "Maeve") == 10
