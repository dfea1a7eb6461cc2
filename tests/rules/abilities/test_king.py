import pytest

from bot.rules.engine import chances
from bot.rules.engine.lasting import uses
from bot.rules.engine.resolution import adjusting
from bot.rules.state.events import Asked, Attacked, PoolRolled, Rolled, Suggested
from bot.rules.state.facts import Damaged, EffectAdded, Gained, Spent, Used
from bot.rules.state.options import UseOptions
from bot.text.refusal import Forbidden
from tests.rules.abilities.conftest import ac, picks
from tests.rules.table import one

RAGE = "instant, self, 2 stamina, +1 crit, resist slashing, 3 rounds"
TAKEDOWN = "instant, on hit, body save negates, -2 ac, 1 round"
RIPOSTE = "reaction, 1 foe, attack, 1 stamina"


class TestAnInstant:
    @pytest.fixture
    def raging(self, ogre):
        ogre.give("Ysolde", "Rage", RAGE)
        ogre.begin_with({"Ysolde": "Rage"}, "Ysolde")
        return ogre

    def test_it_is_paid_for_and_works_at_the_reveal(self, raging):
        assert raging.last.one(Used, "Ysolde").name == "Rage"
        assert (raging["Ysolde"].stamina, raging.effects("Ysolde")) == (14 - 2, ["Rage"])

    def test_it_widens_crits_and_halves_slashing(self, raging):
        assert raging.dice(d20=19).attack("Ysolde", "Ogre").one(Damaged).amount == 2
        assert raging.damage("Ysolde", 3, "slashing").one(Damaged).amount == 1
        assert raging.damage("Ysolde", 1, "fire").one(Damaged).amount == 1

    def test_three_rounds_count_the_one_in_which_it_began(self, raging):
        held = [raging.next_round() and raging.effects("Ysolde") for _ in range(3)]
        assert held == [["Rage"], ["Rage"], []]

    def test_it_stays_secret_and_unpaid_until_the_reveal(self, ogre):
        ogre.give("Ysolde", "Rage", RAGE)
        ogre.open("Ysolde")
        ogre.proceed()
        assert not [e for e in ogre.use("Ysolde", "Rage").events if e.audience == "table"]
        assert (ogre["Ysolde"].stamina, ogre["Ysolde"].fight.pick.name) == (14, "Rage")

    def test_it_cannot_be_used_once_the_turns_have_begun(self, ogre):
        ogre.give("Ysolde", "Rage", RAGE)
        ogre.begin("Ysolde")
        with ogre.refused(Forbidden):
            ogre.use("Ysolde", "Rage")

    def test_it_needs_no_tree(self, ogre):
        ogre.give("Ogre", "Rage", RAGE)
        ogre.begin_with({"Ogre": "Rage"})
        assert ogre.effects("Ogre") == ["Rage"]

    @pytest.mark.parametrize(("d20", "exhaustion"), [(2, 1), (13 - 2 - 2, 0)])
    def test_short_of_stamina_it_works_and_a_failed_body_test_exhausts(
        self, crypt, d20, exhaustion
    ):
        crypt.give("Ysolde", "Rage", RAGE)
        crypt.set("Ysolde", stamina=1)
        crypt.dice(d20=d20).use("Ysolde", "Rage")
        hero = crypt["Ysolde"]
        assert (hero.stamina, hero.exhaustion, crypt.effects("Ysolde")) == (0, exhaustion, ["Rage"])


class TestAnInstantWithTargets:
    @pytest.fixture
    def t(self, ogre):
        ogre.hero("Pell")
        ogre.give("Corvin", "Bless", "instant, 2 allies, +1 ac, 1 stamina")
        return ogre

    def test_the_reveal_asks_on_whom_and_takes_them_one_at_a_time(self, t):
        t.begin_with({"Corvin": "Bless"}, "Ogre")
        assert t.offered("Corvin") == [str(t[each].id) for each in ("Ysolde", "Corvin", "Pell")]
        t.answer("Corvin", str(t["Pell"].id))
        assert (t.effects("Pell"), t.offered("Corvin")[-1]) == ([], "done")
        assert t.answer("Corvin", str(t["Ysolde"].id)).who(EffectAdded) == ["Pell", "Ysolde"]
        assert t["Corvin"].stamina == 14 - 1

    def test_targets_named_with_the_pick_are_not_asked_for(self, t):
        t.open("Ogre")
        t.proceed()
        t.use("Corvin", "Bless", "Pell")
        assert t.to_turns().who(EffectAdded) == ["Pell"]
        assert t.offered("Corvin") == []

    def test_unanswered_a_boon_goes_to_its_user(self, t):
        t.begin_with({"Corvin": "Bless"}, "Corvin")
        assert t.proceed().who(EffectAdded) == ["Corvin"]


class TestOnHit:
    @pytest.fixture
    def readied(self, ogre):
        ogre.give("Ysolde", "Takedown", TAKEDOWN)
        ogre.begin_with({"Ysolde": "Takedown"}, "Ysolde")
        return ogre

    def test_a_hit_forces_a_save_at_its_users_tier(self, readied):
        played = readied.dice(d20=15).attack("Ysolde", "Ogre")
        assert played.one(PoolRolled, "Ogre", public=True).need == 2
        assert (ac(readied, "Ogre"), readied.effects("Ysolde")) == (12 - 2, [])

    def test_a_miss_leaves_it_ready_until_the_round_ends(self, readied):
        assert readied.attack("Ysolde", "Ogre").all(PoolRolled) == []
        assert readied.effects("Ysolde") == ["Takedown readied"]
        readied.finish_round()
        assert (readied.effects("Ysolde"), ac(readied, "Ogre")) == ([], 12)

    def test_one_with_no_timing_works_on_every_hit_of_its_weapon(self, ogre):
        ogre.weapon("Ogre", "Rusty axe")
        ogre.weapon("Ogre", "Club")
        ogre.give("Ogre", "Filth", "on hit with axe, 1 poison wound")
        kinds = lambda weapon: [  # noqa: E731
            each.type
            for each in ogre.dice(d20=15).attack("Ogre", "Ysolde", weapon=weapon).all(Damaged)
        ]
        assert (kinds("Rusty axe"), kinds("Club")) == (["", "poison"], [""])
        with ogre.refused():
            ogre.use("Ogre", "Filth")


class TestLimits:
    def test_once_per_rest_comes_back_with_a_rest_and_not_a_recovery(self, crypt):
        crypt.give("Ysolde", "Second Wind", "action, self, heal 1 wound, once per rest")
        crypt.set("Ysolde", wounds=2)
        assert crypt.use("Ysolde", "Second Wind").one(Used).left == 0
        assert crypt["Ysolde"].wounds == 1
        crypt.rest("Ysolde", "recovery")
        with crypt.refused(Forbidden):
            crypt.use("Ysolde", "Second Wind")
        crypt.rest("Ysolde")
        crypt.set("Ysolde", wounds=1)
        assert crypt.use("Ysolde", "Second Wind").one(Used)

    def test_entering_it_again_gives_no_use_back(self, crypt):
        for _ in range(2):
            crypt.give("Ysolde", "Second Wind", "heal 1 wound, once per rest")
            crypt.use("Ysolde", "Second Wind", by="override")
        crypt.give("Ysolde", "second wind", "heal 2 wounds, once per rest")
        assert [(each.name, each.used) for each in crypt["Ysolde"].abilities] == [
            ("second wind", 1)
        ]

    def test_per_fight_comes_back_as_the_fight_ends(self, ogre):
        ogre.give("Ysolde", "Shout", "action, self, +1 attack, once per fight")
        ogre.begin("Ysolde")
        ogre.use("Ysolde", "Shout")
        ogre.next_round()
        assert not ogre.offer("Shout")
        ogre.end_fight()
        assert ogre["Ysolde"].abilities[0].used == 0

    def test_fate_that_is_not_there_cannot_be_paid(self, crypt):
        crypt.give("Ysolde", "Luck", "1 fate, +2 attack, 1 round")
        with crypt.refused(Forbidden):
            crypt.use("Ysolde", "Luck")
        crypt.set("Ysolde", fate_points=1)
        assert crypt.use("Ysolde", "Luck").one(Spent).amount == 1
        assert crypt["Ysolde"].fate_points == 0

    @pytest.mark.parametrize(
        "options", [{"tier": 2}, {"edge": "advantage"}, {"activity": "Running"}]
    )
    def test_an_option_that_it_has_no_use_for_is_refused(self, crypt, options):
        crypt.give("Ysolde", "Shout", "action, +1 attack")
        with crypt.refused():
            crypt.use("Ysolde", "Shout", **options)


class TestAReaction:
    @pytest.fixture
    def t(self, ogre):
        ogre.give("Ysolde", "Riposte", RIPOSTE)
        ogre.begin("Ogre")
        return ogre

    def test_an_attack_on_its_owner_offers_it_against_the_attacker(self, t):
        assert t.attack("Ogre", "Ysolde").one(Asked, public=True)
        assert t.offered("Ysolde") == [f"0.{t['Ogre'].id}", "pass"]
        assert t.attack("Ogre", "Corvin", by="gm").all(Asked) == []

    def test_it_takes_the_rounds_one_reaction_and_no_action(self, t):
        assert t.dice(d20=15).use("Ysolde", "Riposte", "Ogre").who(Damaged) == ["Ogre"]
        assert (t["Ysolde"].stamina, t["Ysolde"].fight.used) == (14 - 1, [])
        with t.refused(Forbidden):
            t.attack("Ysolde", "Ogre", kind="opportunity")
        assert t.attack("Ogre", "Ysolde").all(Suggested) == []

    def test_a_foes_is_not_shown_to_the_table(self, t):
        t.give("Ogre", "Riposte", RIPOSTE)
        t.end_turn()
        assert t.attack("Ysolde", "Ogre").all(Suggested) == []

    def test_the_gm_can_adjust_it(self, t):
        before = t.rows
        made = t.use("Ysolde", "Riposte", "Ogre").one(Attacked)
        t.rows = before
        played = t.do(lambda scene: adjusting.remake(scene, made, 0, "crit"))
        assert (played.one(Damaged).amount, t["Ysolde"].stamina) == (2, 14 - 1)
        assert t["Ysolde"].fight.reacted


class TestADeed:
    def test_it_is_a_check_at_the_tier_that_is_named(self, crypt):
        crypt.give("Ysolde", "Feat of Strength", "deed, body")
        pool = crypt.use("Ysolde", "Feat", tier=3).one(PoolRolled)
        assert (len(pool.faces), pool.need) == (3 + 2, 3)
        assert crypt.use("Ysolde", "Feat").one(PoolRolled).need == 2

    def test_the_rest_of_its_line_follows_once_fate_has_made_it_a_success(self, ogre):
        ogre.give("Ysolde", "Hurl", "deed, body, 1 foe, 2 wounds")
        ogre.set("Ysolde", fate_points=1)
        ogre.begin("Ysolde")
        assert ogre.dice(d6=[6, 2, 2, 2, 2]).use("Ysolde", "Hurl").all(Damaged) == []
        assert ogre.dice(d6=6).answer("Ysolde", "fate").one(Damaged, "Ogre").amount == 2


class TestAPotion:
    @pytest.fixture
    def t(self, ogre):
        ogre.carry("Ysolde", "Red Draught", 2, "heal 2 wounds")
        ogre.set("Ysolde", wounds=3)
        return ogre

    def test_drink_potion_lists_it_and_uses_one_up(self, t):
        assert "Drink Potion" not in picks(t, "Ysolde")
        t.begin_with({"Ysolde": next(each for each in picks(t, "Ysolde") if "Red" in each)})
        assert (t["Ysolde"].wounds, t["Ysolde"].items[0].count) == (1, 1)

    def test_in_a_fight_it_is_taken_in_no_other_way(self, t):
        t.begin("Ysolde")
        assert not t.offer("Red Draught")
        with t.refused(Forbidden):
            t.use("Ysolde", "Red Draught")

    def test_outside_a_fight_it_is_simply_used(self, t):
        t.end_fight()
        t.use("Ysolde", "Red")
        assert t.use("Ysolde", "Red").one(Used).left == 0
        assert (t["Ysolde"].wounds, t["Ysolde"].items) == (0, [])

    def test_with_a_friend_down_the_reveal_asks_who_gets_it(self, t):
        t.damage("Corvin", 8)
        t.begin_with({"Ysolde": "Drink Potion"}, "Ysolde")
        t.answer("Ysolde", str(t["Corvin"].id))
        assert (t["Corvin"].up, t["Ysolde"].wounds) == (True, 3)

    def test_one_given_away_before_the_reveal_is_not_drunk(self, t):
        t.open("Ysolde")
        t.proceed()
        t.declare("Ysolde", "Drink Potion")
        t.set("Ysolde", items=[])
        t.to_turns()
        assert t["Ysolde"].wounds == 3


def test_bloodcraft_of_its_own_is_declared_at_its_cost_and_each_wound_counts(ogre):
    ogre.house(bloodcraft="on")
    ogre.give("Corvin", "Bone Lance", "bloodcraft, 3 vit, 1 foe, 2 vital wounds, vital save halves")
    ogre.begin_with({"Corvin": "Bone Lance"}, "Corvin")
    assert ogre["Corvin"].fight.pick.tier == 3
    played = ogre.dice(d20=16).take("aim", "Ogre")
    assert (played.one(Damaged).amount, ogre["Corvin"].vit_spent) == (2, 3)


def test_a_foes_attacks_are_all_made_with_one_action(ogre):
    ogre.set("Ogre", attacks=3)
    ogre.begin("Ogre")
    played = ogre.dice(d20=[15] * 3).take("attack", "Ysolde, Corvin")
    assert played.who(Damaged) == ["Ysolde", "Corvin", "Ysolde"]
    assert (ogre.menu(), len(played.all(Rolled))) == ({}, 3)


def test_advantage_is_on_the_turns_menu(ogre):
    ogre.begin("Ysolde")
    assert ogre.dice(d20=[3, 15]).take("attack.adv", "Ogre").who(Damaged) == ["Ogre"]


def test_healing_each_round_comes_as_each_turn_starts(ogre):
    ogre.give("Ysolde", "Grit", "action, self, restore 1 vigor each round, 2 rounds")
    ogre.house(vigor_regain="roll")
    ogre.begin("Ysolde")
    ogre.use("Ysolde", "Grit")
    ogre.set("Ysolde", vigor=0)
    gained = [len(ogre.next_round().all(Gained, "Ysolde")) for _ in range(3)]
    assert (gained, ogre["Ysolde"].vigor) == ([1, 1, 0], 2)


def test_its_odds_come_from_the_save_that_is_rolled(ogre):
    ogre.give("Corvin", "Ward", "spell, tier 1, 1 foe, mind save negates, -1 ac, 1 round")
    ogre.begin("Corvin")
    scene = ogre.scene
    caster, foe = one(scene, "Corvin"), [one(scene, "Ogre")]
    usable = uses.named(scene, caster, "Ward")
    odds = chances.of_ability(scene, caster, usable, foe, UseOptions(), knows_foes=True)
    assert [float(each.lines["Saves"]) for each in odds.rolls] == [1 / 6]  # One die, and only a 6.
    secret = chances.of_ability(scene, caster, usable, foe, UseOptions(), knows_foes=False)
    assert (secret.rolls, secret.unknown) == ([], ["Ogre"])


def test_a_spell_that_only_forces_a_save_needs_no_target_outside_a_fight(crypt):
    crypt.spell("Corvin", "Daze", effect="other", save="mind")
    assert crypt.dice(d20=19).cast("Corvin", "Daze").one(Used).name == "Daze"


def test_a_line_is_not_cast_below_its_own_tier(crypt):
    crypt.give("Corvin", "Ward", "spell, tier 2, 1 ally, +2 ac, 3 rounds")
    with crypt.refused(Forbidden):
        crypt.use("Corvin", "Ward", tier=1)


def test_a_use_per_fight_counts_before_the_fight_begins(ogre):
    ogre.give("Ysolde", "Shout", "action, self, +1 attack, once per fight")
    ogre.use("Ysolde", "Shout")
    ogre.begin("Ysolde")
    assert not ogre.offer("Shout")


def test_a_pick_that_can_no_longer_be_paid_for_is_not_used(ogre):
    ogre.give("Ysolde", "Luck", "instant, 1 fate, +2 attack")
    ogre.set("Ysolde", fate_points=1)
    ogre.open("Ysolde")
    ogre.proceed()
    ogre.declare("Ysolde", "Luck")
    ogre.set("Ysolde", fate_points=0)
    assert (ogre.to_turns().all(Used), ogre.effects("Ysolde")) == ([], [])


def test_a_guard_is_not_offered_on_an_attack_that_it_cannot_change(ogre):
    ogre.give("Ysolde", "Parry", "reaction, self, +4 ac, until next turn")
    ogre.begin("Ogre")
    assert ogre.attack("Ogre", "Ysolde").all(Suggested) == []


def test_a_hero_who_burns_down_as_their_turn_starts_keeps_the_whole_timer_until_the_next(ogre):
    ogre.give("Ogre", "Ignite", "action, 1 foe, 1 fire wound each round, 1 round")
    ogre.begin("Ogre", "Ysolde")
    ogre.set("Ysolde", vigor=0, wounds=ogre["Ysolde"].wound_slots)
    ogre.use("Ogre", "Ignite", "Ysolde")
    ogre.dice(d4=3).end_turn()
    assert (ogre["Ysolde"].life, ogre["Ysolde"].timer) == ("dying", 3 + ogre["Ysolde"].tier)
    ogre.next_round()
    ogre.end_turn()
    assert ogre["Ysolde"].timer == 2 + ogre["Ysolde"].tier
