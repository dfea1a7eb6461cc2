import pytest

from bot.rules.engine.fight import rounds
from bot.rules.state.events import PoolRolled, Rolled
from bot.rules.state.facts import Damaged, Healed, PickLost, Spent
from bot.text.refusal import Forbidden
from tests.rules.table import terms


def taken(played):
    return {played.names(each)[0]: each.amount for each in played.all(Damaged)}


def offer(t, spell):
    """The key of the turn's first option for a spell."""
    return next(key for key, option in t.menu().items() if spell in option.label)


class TestInAFight:
    def test_it_takes_no_roll_or_stamina_and_a_passed_save_halves_before_resistance(self, ogre):
        ogre.spell("Corvin", "Frost", tier=2, amount=3, type="cold", save="sense")
        ogre.foe("Wolf", "level 3, sense 14, resist cold")
        ogre.foe("Elk", "level 3, sense 14")
        ogre.begin_with({"Corvin": "Frost"}, "Corvin")
        played = ogre.dice(d6=[6, 6, 6, 2, 2, 4, 4]).cast("Corvin", "frost", "Ogre, Wolf, Elk")
        assert taken(played) == {"Ogre": 3, "Wolf": 0, "Elk": 1}
        assert {each.need for each in played.all(PoolRolled)} == {2}
        assert (played.all(Rolled), ogre["Corvin"].stamina) == ([], 14)
        assert (ogre["Corvin"].fight.pick.state, ogre["Corvin"].fight.dealt) == ("resolved", 4)
        with ogre.refused(Forbidden):
            ogre.attack("Corvin", "Ogre")

    def test_with_no_wounds_entered_it_deals_the_tier_that_was_declared(self, ogre):
        ogre.spell("Corvin", "Frost", tier=1)
        ogre.open("Corvin")
        ogre.proceed()
        ogre.declare("Corvin", "Frost", 3)
        ogre.proceed()
        with ogre.refused():
            ogre.cast("Corvin", "Frost", "Ogre", tier=5)
        with ogre.refused():
            ogre.cast("Corvin", "Frost")
        assert taken(ogre.cast("Corvin", targets="Ogre")) == {"Ogre": 3}

    def test_it_resolves_only_on_its_owners_turn(self, ogre):
        ogre.spell("Corvin", "Frost")
        ogre.open("Ogre")
        ogre.proceed()
        ogre.declare("Corvin", "Frost")
        with ogre.refused():
            ogre.cast("Corvin", targets="Ogre")
        ogre.proceed()
        with ogre.refused(Forbidden):
            ogre.cast("Corvin", targets="Ogre")

    def test_what_was_not_declared_this_round_cannot_be_cast(self, ogre):
        ogre.spell("Corvin", "Frost")
        ogre.spell("Corvin", "Flame")
        ogre.begin_with({"Corvin": "Frost"}, "Ogre", "Ysolde", "Corvin")
        ogre.end_turn()
        ogre.end_turn()
        with ogre.refused(Forbidden):
            ogre.cast("Corvin", "Flame", "Ogre")
        assert ogre.end_turn().one(PickLost, "Corvin").name == "Frost"
        ogre.to_turns()
        ogre.end_turn()
        ogre.end_turn()
        with ogre.refused(Forbidden):
            ogre.cast("Corvin", "Frost", "Ogre")

    @pytest.mark.parametrize(("effect", "vigor", "wounds"), [("heal", 0, 1), ("vigor", 2, 3)])
    def test_healing_removes_wounds_or_restores_vigor_and_is_for_the_caster_by_default(
        self, ogre, effect, vigor, wounds
    ):
        ogre.spell("Corvin", "Balm", tier=2, effect=effect)
        ogre.begin_with({"Corvin": "Balm"}, "Corvin")
        ogre.set("Corvin", vigor=0, wounds=3)
        ogre.cast("Corvin")
        assert (ogre["Corvin"].vigor, ogre["Corvin"].wounds) == (vigor, wounds)

    def test_a_spell_of_the_story_rolls_its_save_and_wounds_nobody(self, ogre):
        ogre.spell("Corvin", "Charm", tier=2, effect="other", save="heart")
        ogre.begin_with({"Corvin": "Charm"}, "Corvin")
        played = ogre.cast("Corvin", targets="Ogre")
        assert (played.one(PoolRolled, "Ogre", public=True).need, taken(played)) == (2, {})

    @pytest.mark.parametrize("caster", ["psion", "martial artist"])
    def test_some_casters_never_declare_and_keep_their_maneuver(self, ogre, caster):
        ogre.set("Corvin", caster=caster)
        ogre.spell("Corvin", "Spike")
        ogre.open("Corvin")
        ogre.proceed()
        with ogre.refused():
            ogre.declare("Corvin", "Spike")
        ogre.pick({"Corvin": "Empower"})
        assert ogre.damage("Corvin", 3).all(Rolled) == []
        assert taken(ogre.take(offer(ogre, "Spike"), "Ogre")) == {"Ogre": 1}
        assert (ogre.effects("Corvin"), ogre.menu()) == (["Empower"], {})

    def test_two_casters_of_a_group_both_cast_from_the_menu(self, crypt):
        crypt.foe("Adept", "caster druid", count=2)
        crypt.spell("Adept", "Thorns")
        crypt.begin_with({"Adept": "Thorns"}, "Adept")
        crypt.take(offer(crypt, "Thorns"), "Ysolde")
        if crypt.menu():
            crypt.take(offer(crypt, "Thorns"), "Ysolde")
        assert [crypt[f"Adept {n}"].fight.pick.state for n in (1, 2)] == ["resolved"] * 2
        assert crypt["Ysolde"].vigor == 0

    def test_a_provoked_caster_must_aim_at_its_provoker(self, ogre):
        ogre.set("Ogre", caster="psion")
        ogre.spell("Ogre", "Spike")
        ogre.begin_with({"Ysolde": "Provoke"}, "Ysolde", "Ogre")
        ogre.dice(d20=15).attack("Ysolde", "Ogre")
        ogre.end_turn()
        with ogre.refused(Forbidden):
            ogre.cast("Ogre", "Spike", "Corvin")

    def test_a_hero_who_is_not_in_the_running_fight_casts_nothing_into_it(self, ogre):
        ogre.begin("Ysolde")
        ogre.hero("Pell", "caster wizard")
        ogre.spell("Pell", "Frost")
        with ogre.refused(Forbidden):
            ogre.cast("Pell", "Frost", "Ogre")


class TestFateOnASave:
    @pytest.fixture
    def t(self, ogre):
        """The Ogre is about to cast a Tier 2 spell. Ysolde has 1 Fate."""
        ogre.set("Ogre", caster="druid")
        ogre.spell("Ogre", "Thorns", tier=2, save="body")
        ogre.set("Ysolde", fate_points=1)
        ogre.begin_with({"Ogre": "Thorns"}, "Ogre")
        return ogre

    @pytest.mark.parametrize(
        ("then", "vigor"),
        [
            (lambda t: t.answer("Ysolde", "fate"), 1),
            (lambda t: t.answer("Ysolde", "accept"), 0),
            (lambda t: t.end_turn(), 0),
        ],
    )
    def test_it_comes_before_the_wounds(self, t, then, vigor):
        t.dice(d6=[6, 2, 2, 2, 2, 5]).take(offer(t, "Thorns"), "Ysolde")
        assert (t["Ysolde"].vigor, any_holding(t.scene)) == (2, True)
        then(t)
        assert (t["Ysolde"].vigor, t.offered("Ysolde")) == (vigor, [])

    @pytest.mark.parametrize(("faces", "vigor"), [([2], 0), ([6, 6], 1)])
    def test_play_is_not_held_up_where_fate_could_change_nothing(self, t, faces, vigor):
        t.dice(d6=faces).cast("Ogre", targets="Ysolde")
        assert (t["Ysolde"].vigor, t.offered("Ysolde")) == (vigor, [])

    def test_a_standing_answer_spends_it_unasked(self, t):
        t.standing["fate_on_saves"] = "fate"
        t.dice(d6=[6, 2, 2, 2, 2, 5]).cast("Ogre", targets="Ysolde")
        assert (t["Ysolde"].vigor, t["Ysolde"].fate_points) == (1, 0)


class TestOutOfCombat:
    @pytest.fixture
    def t(self, crypt):
        """Mend is Tier 3: DC 15, or d20 11."""
        crypt.spell("Corvin", "Mend", tier=3, effect="heal")
        crypt.set("Corvin", fate_points=2)
        crypt.set("Ysolde", wounds=4)
        return crypt

    @pytest.mark.parametrize(
        ("faces", "answer", "wounds", "stamina", "fate"),
        [
            ([11], None, 1, 14, 2),
            ([10], "pay", 1, 11, 2),
            ([10, 11], "fate", 1, 14, 1),
            ([10], "accept", 4, 14, 2),
        ],
    )
    def test_a_failed_test_may_be_paid_for_or_rerolled(
        self, t, faces, answer, wounds, stamina, fate
    ):
        t.dice(d20=faces).cast("Corvin", "Mend", "Ysolde")
        if answer:
            spent = sum(each.amount for each in t.answer("Corvin", answer).all(Spent))
            assert spent == 14 - stamina + 2 - fate
        caster = t["Corvin"]
        assert (t["Ysolde"].wounds, caster.stamina, caster.fate_points) == (wounds, stamina, fate)
        assert t.offered("Corvin") == []

    def test_a_rerolled_test_stands(self, t):
        t.cast("Corvin", "Light", tier=5)
        t.answer("Corvin", "fate")
        assert t.offered("Corvin") == ["pay", "accept"]

    @pytest.mark.parametrize(
        ("stamina", "fate", "offered"),
        [(3, 0, ["pay", "accept"]), (2, 1, ["fate", "accept"]), (2, 0, [])],
    )
    def test_only_what_can_be_afforded_is_offered(self, t, stamina, fate, offered):
        t.set("Corvin", stamina=stamina, fate_points=fate)
        assert t.cast("Corvin", "Mend", "Ysolde").all(Healed) == []
        assert t.offered("Corvin") == offered

    @pytest.mark.parametrize(
        ("caster", "stat"),
        [("wizard", "Mind"), ("prophet", "Fate"), ("druid", "Sense"), ("invoker", "Heart"),
         ("psion", "Cunning"), ("martial artist", "Body")],
    )  # fmt: skip
    def test_each_caster_tests_its_own_stat(self, t, caster, stat):
        t.set("Corvin", caster=caster, tree="mind", wounds=1, **{stat.lower(): 14})
        assert terms(t.cast("Corvin", "Mend").one(Rolled)) == {"": 2, stat: 2, "Tier": 2}

    def test_conditions_on_checks_and_exhaustion_touch_the_test_but_help_does_not(self, t):
        t.afflict("Corvin", "Sickened")
        t.effect("Corvin", "Muddled", edges={"body save": "advantage"}, **{"mind check": -1})
        t.set("Corvin", exhaustion=2)
        t.act("Ysolde", "Help", "Corvin")
        rolled = t.dice(d20=[18, 4], d8=3).cast("Corvin", "Light", tier=1).one(Rolled)
        assert terms(rolled) == {"": 4, "Mind": 3, "Tier": 2, "Exhaustion": -2, "Muddled": -1}

    def test_the_untrained_and_the_stunned_cast_nothing(self, t):
        t.hero("Pell")
        t.afflict("Corvin", "Stunned")
        for name in ("Pell", "Corvin"):
            with t.refused(Forbidden):
                t.cast(name, "Light", tier=1)

    @pytest.mark.parametrize(("name", "tier"), [("", None), ("Light", None), ("Light", 6)])
    def test_a_spell_needs_a_name_and_a_tier(self, t, name, tier):
        with t.refused():
            t.cast("Corvin", name, tier=tier)


@pytest.mark.parametrize(
    ("who", "name", "options"),
    [
        ("Corvin", "Defend", {}),
        ("Corvin", "Vital Surge", {}),
        ("Corvin", "Cure", {}),
        ("Corvin", "Frost", {"tier": 6}),
        ("Corvin", "Frost", {"tier": 0}),
        ("Corvin", "Frost", {"amount": -1}),
        ("Corvin", "Frost", {"save": "reflex"}),
        ("Ysolde", "Frost", {}),
        ("Ogre", "Cleave", {"kind": "maneuver"}),
    ],
)
def test_a_spell_that_cannot_be_right_is_not_saved(ogre, who, name, options):
    with ogre.refused():
        ogre.spell(who, name, **options)


@pytest.mark.parametrize(
    ("options", "effect"),
    [({}, "other"), ({"amount": 1}, "damage"), ({"type": "fire"}, "damage"), ({"save": "body"}, "damage")],
)  # fmt: skip
def test_a_trees_maneuver_harms_only_if_its_entry_says_how(crypt, options, effect):
    crypt.spell("Ysolde", "Cleave", kind="maneuver", **options)
    assert ("wound" in crypt["Ysolde"].abilities[0].does) == (effect == "damage")


def test_a_spell_is_cast_a_second_time_only_by_the_gms_override(ogre):
    ogre.spell("Corvin", "Frost")
    ogre.begin_with({"Corvin": "Frost"}, "Corvin")
    ogre.cast("Corvin", targets="Ogre")
    with ogre.refused(Forbidden):
        ogre.cast("Corvin", targets="Ogre")
    assert ogre.cast("Corvin", targets="Ogre", by="override").who(Damaged) == ["Ogre"]


def any_holding(scene):
    return bool(rounds.holding(scene))
